"""The "Calculator" page: one-off calculators, such as for an artist's price, that need no saved game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.conversation.box.answers import with_users_box_answers
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.task import Task, ask
from companion.core.blocks import Block, Item, Items, Section, SideBySide, Span, Text
from companion.core.box import Box
from companion.core.result import Calculation
from companion.forms.steps import Flow, Option, ask_text, choose
from companion.forms.sum_forms import Figures, SumForm, fill
from companion.game_type import GameType
from companion.games import GAMES
from companion.store import boxes, toml_files, user_paths

_MOST_CHANGES = 10
"""The most inputs that get a choice each. A calculator with more gets a single "Change a figure…" choice."""


class _Sum(NamedTuple):
    game: GameType
    title: str
    summary: str
    how: str
    """An explanation of the calculation, shown until there is a result."""
    form: SumForm | None = None
    """The calculator's form. None for "Final score", which reads a file or opens the scorepad instead."""
    place: str = ""
    """The name of a place that opens instead of a form."""


class _WorkedSum(NamedTuple):
    calculation: Calculation
    is_invented: bool
    """Whether the calculation used the demo box."""
    figures: Figures = {}
    changes: tuple[Option[str], ...] = ()
    """An option for each input that can be changed, with the input's name as `value` and its value as `hint`."""


def _all_sums() -> dict[str, _Sum]:
    sums: dict[str, _Sum] = {}
    for key, game in GAMES.items():
        sums |= {f"{key} {form.key}": _Sum(game, form.title, form.summary, form.how, form) for form in game.sums()}
        for job in game.quick_jobs:
            sums[f"{key} {job.place}"] = _Sum(game, job.title, job.summary, "", place=job.place)
        if game.scoring:
            sums[f"{key} score"] = _Sum(game, "Final score", "count the points", game.scoring.how)
    return sums


_SUMS = _all_sums()


class SumsPlace(Place):
    NAME = "sums"
    CONTROLS = Controls(
        help="Press the key beside what you want to know, and answer its questions. The answer comes with the steps that lead to it. Then change any one"
        " figure to see what it would do. Nothing here changes a game.",
        keys={
            **{choice: str(number) for number, choice in enumerate(_SUMS, 1)},
            **{f"change {number}": str(number % 10) for number in range(1, _MOST_CHANGES + 1)},
            **{"change": "c", "again": "+", "others": "o"},
        },
        phone_foot=("again", "others"),
    )

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._sum: _Sum | None = None
        self._answer: _WorkedSum | None = None

    def follow_game(self) -> None:
        """Return to the list of calculators if the user cancelled one before it had a result."""
        if self._sum and not (self._answer or self.tasks.form):
            self._close_sum()

    def _close_sum(self) -> None:
        self._sum, self._answer, self.rule = None, None, (None, "")

    def headline(self) -> Headline:
        if self._sum is None:
            return Headline("Calculator", "your game stays as it is")
        aside = "made-up numbers" if self._answer and self._answer.is_invented else "no game is needed"
        return Headline(f"{self._sum.game.title} · {self._sum.title}", aside, self._sum.game.key)

    def blocks(self) -> list[Block]:
        if self._sum is None:
            return [SideBySide([_list_of_sums(game) for game in GAMES.values()])]
        game, lines = self._sum.game.key, [Text(self._sum.how)]
        if self._answer:
            worked = self._answer.calculation
            lines = [
                Text(Span(worked.answer, "strong", game=game), is_large=True),
                Text(""),
                *map(Text, worked.working),
            ]
            lines += [Text(Span(f"⚠ {surprise}", "warning")) for surprise in worked.surprises]
        return [Section(self._sum.title, lines, self._sum.summary, "framed", game)]

    def question(self) -> Question:
        if self._sum is None or self._answer is None:
            choices = [Choice(key, each.title, partial(self._begin, each)) for key, each in _SUMS.items()]
            return Question("What would you like to work out?", choices, "which")
        others = Choice("others", "Something else", self._close_sum)
        if self._sum.form is None:
            return Question("Work out something else?", [others], "worked", default="others")
        work = partial(self._calculate, self._sum.game.key, self._sum.form, self._answer.figures)
        changes = [
            Choice(f"change {number}", figure.label, partial(work, figure.value), figure.hint)
            for number, figure in enumerate(self._answer.changes, 1)
        ]
        if len(changes) > _MOST_CHANGES:
            changes = [Choice("change", "Change a number…", partial(_change_any, self._answer.changes, work))]
        again = Choice("again", "New numbers", partial(self._begin, self._sum))
        return Question("Change a number?", [*changes, again, others], "worked")

    def went_back(self) -> None:
        if self._sum:
            self._close_sum()
        else:
            self.leave()

    def _begin(self, picked: _Sum) -> Task[None] | None:
        if picked.place:
            self.device.show(picked.place)
            return None
        self._sum, self._answer, self.rule = picked, None, (picked.game.key, "")
        return self._calculate(picked.game.key, picked.form, {}) if picked.form else self._score(picked.game)

    def _calculate(self, game: str, form: SumForm, known: Figures, again: str = "") -> Task[None]:
        """Ask for the inputs not in `known` and the one named `again`, and calculate. The old result stays up."""
        is_invented = bool(known and self._answer and self._answer.is_invented)

        def box() -> Box:
            nonlocal is_invented
            users_box = boxes.users_box(self.device.session.home, game)
            is_invented = users_box.invented
            return users_box

        self.say()
        figures = yield from ask(partial(fill, form, known, box, again))
        worked = yield from with_users_box_answers(self, partial(form.work, figures, box))
        changes = tuple(Option(each.label, each.name, each.say(figures)) for each in form.inputs(figures, box))
        self._answer = _WorkedSum(worked, is_invented, figures, changes)

    def _score(self, game: GameType) -> Task[None]:
        """Open the scorepad for a new game or, on the laptop, score a file."""
        assert game.scoring
        self.say()
        if path := (yield from ask(partial(_file_or_scorepad, game.key, has_files=not self.device.IS_PHONE))):
            score_file = partial(game.scoring.score_file(), path, self.device.session.home)
            self._answer = _WorkedSum(*(yield from with_users_box_answers(self, score_file)))
        else:
            job = next(job for job in game.jobs if job.place == game.scoring.place)
            self.device.show("setup", game=game.key, job=job)


def _list_of_sums(game: GameType) -> Section:
    items = [Item(each.title, note=each.summary, choice=key) for key, each in _SUMS.items() if each.game is game]
    return Section(game.title, [Items(items)], look="framed", game=game.key)


def _change_any(figures: tuple[Option[str], ...], work: Callable[[str], Task[None]]) -> Task[None]:
    yield from work((yield from ask(partial(choose, "Which number?", figures, hint="or type to search", id="figure"))))


def _file_or_scorepad(game: str, *, has_files: bool) -> Flow[Path | None]:
    """Ask for the file to score. Return None if the scorepad is wanted."""

    def read(typed: str) -> Path:
        path = user_paths.typed_path(typed)
        toml_files.read(path, "sheet", "game", game=game)  # refuses a wrong file while its name can be corrected
        return path

    options = [Option("Open the scorepad", False, "a new game, for the whole table", id="scorepad")]
    if has_files:
        options.append(Option("Score a file…", True, "a sheet or a saved game", id="file"))
    if not (yield from choose("The scorepad adds up every player's score.", options, 0, id="source")):
        return None
    prompt = "Which file? Type its name, or drag it here."
    return (yield from ask_text(prompt, read, id="file"))
