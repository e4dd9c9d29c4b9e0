"""The one-off sums of both games. They need no game, and book nothing."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.box.answers import with_users_box
from companion.conversation.page import Headline
from companion.conversation.place import Place
from companion.conversation.start.home import Shelf, Start
from companion.conversation.task import Task, ask
from companion.core.result import Calculation
from companion.forms.steps import Flow, Option, Step, Takes, choose, put
from companion.forms.sum_forms import Figures, SumForm, fill
from companion.games import GAMES
from companion.store import boxes, files, paths

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice
    from companion.core.box import Box

MOST_CHANGES = 10
"""A sum with more figures than this has one choice that leads to them all."""
_SCORE = Start("fest score", "Final score", "add up a game")


class Sheet(NamedTuple):
    """The sum in hand."""

    game: str
    title: str
    summary: str
    how: str
    worked: Calculation | None = None
    """None until it has all its figures."""
    is_invented: bool = False


class SumsBoard(NamedTuple):
    shelves: tuple[Shelf, ...]
    sheet: Sheet | None
    """None while the sums are listed."""


class _Figure(NamedTuple):
    name: str
    label: str
    said: str


class SumsPlace(Place):
    NAME = "sums"

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._forms = {f"{game} {form.key}": (game, form) for game in GAMES for form in GAMES[game].sums()}
        self._sheet: Sheet | None = None
        self._in_hand: SumForm | None = None
        self._figures: Figures = {}
        self._listed: list[_Figure] = []
        self._is_invented = False

    def follow_game(self) -> None:
        """A sum that was left before its answer leaves nothing behind."""
        if self._sheet and not (self._sheet.worked or self.tasks.form):
            self._put_away()

    def _put_away(self) -> None:
        self._sheet, self._in_hand, self._figures, self._listed = None, None, {}, []
        self.rule = (None, "")

    def headline(self) -> Headline:
        if self._sheet is None:
            return Headline("Sums", "nothing is booked")
        game = GAMES[self._sheet.game]
        aside = "INVENTED demo box" if self._sheet.is_invented else "a one-off sum"
        return Headline(f"{game.title} · {self._sheet.title}", aside, game.key)

    def board(self) -> SumsBoard:
        return SumsBoard(tuple(Shelf(game, self._starts(key)) for key, game in GAMES.items()), self._sheet)

    def _starts(self, game: str) -> tuple[Start, ...]:
        starts = [Start(key, form.title, form.summary) for key, (of, form) in self._forms.items() if of == game]
        return (*starts, _SCORE) if game == "fest" else tuple(starts)

    def resting(self) -> Asking:
        if self._sheet is None:
            starts = [start for game in GAMES for start in self._starts(game)]
            offers = [Offer(start.command, start.title, partial(self._start, start.command)) for start in starts]
            return Asking("Which sum?", offers, "which")
        others = Offer("others", "Other sums", self._put_away)
        if self._in_hand is None:
            return Asking("Another sum?", [others], "worked", default="others", has_step_back=True)
        again = Offer("again", "New figures", partial(self._begin, self._sheet.game, self._in_hand))
        return Asking("Change a figure?", [*self._changes(), again, others], "worked", has_step_back=True)

    def _changes(self) -> list[Offer]:
        if len(self._listed) > MOST_CHANGES:
            return [Offer("change", "Change a figure…", self._change_any)]
        return [
            Offer(f"change {number}", figure.label, partial(self._work, self._figures, figure.name), figure.said)
            for number, figure in enumerate(self._listed, 1)
        ]

    def went_back(self) -> None:
        if self._sheet:
            self._put_away()
        else:
            self.leave()

    def _start(self, command: str) -> Task[None]:
        return self._score() if command == _SCORE.command else self._begin(*self._forms[command])

    def _begin(self, game: str, form: SumForm) -> Task[None]:
        self._sheet, self._in_hand = Sheet(game, form.title, form.summary, form.how), form
        self.rule, self._is_invented = (game, ""), False
        return self._work({})

    def _change_any(self) -> Task[None]:
        options = [Option(figure.label, figure.name, figure.said) for figure in self._listed]
        name = yield from ask(partial(choose, "Which figure?", options, hint="or type to search"))
        yield from self._work(self._figures, name)

    def _work(self, known: Figures, again: str = "") -> Task[None]:
        """Asks for what the sum lacks, and for the figure named `again`. The answer in view stays until there is a new one."""
        form, sheet = self._in_hand, self._sheet
        assert form
        assert sheet
        self.say()
        box = partial(self._box, sheet.game)
        figures = yield from ask(partial(fill, form, known, box, again))
        worked = yield from with_users_box(self, partial(form.work, figures, box))
        givens = [each for each in form.givens(figures, box) if each.name in figures]
        self._listed = [_Figure(each.name, each.label, each.say(figures)) for each in givens]
        self._figures, self._sheet = figures, sheet._replace(worked=worked, is_invented=self._is_invented)

    def _box(self, game: str) -> Box:
        box = boxes.users_box(self.device.session.home, game)
        self._is_invented = box.invented
        return box

    def _score(self) -> Task[None]:
        """A whole table's scores are the scorepad's job. The laptop can also read them from a file."""
        self._sheet = sheet = Sheet(
            "fest", _SCORE.title, _SCORE.summary, "Seven categories for each player, and then the tie-breaks."
        )
        self.say()
        scored = yield from ask(partial(_where_from, has_files=not self.device.IS_PHONE))
        if scored is None:
            self.device.show("setup", game="fest", depth="scorepad")
            return
        worked = yield from with_users_box(self, partial(self._score_file, scored))
        self._sheet = sheet._replace(worked=worked, is_invented=self._is_invented)

    def _score_file(self, path: Path) -> Calculation:
        from companion.fest import calculators
        from companion.fest.files import score_file

        verdict, self._is_invented, notes = score_file(path, self.device.session.home, None, {})
        return calculators.score(verdict, notes)


def _where_from(*, has_files: bool) -> Flow[Path | None]:
    """The file to score, or None for the scorepad."""
    options = [Option("Open the scorepad", False, "a new game, for the whole table")]
    if has_files:
        options.append(Option("Score a file…", True, "a sheet or a saved game"))
    if not (yield from choose("The scorepad adds up every player's score.", options, 0)):
        return None
    prompt = "Which file? Type its name, or drag it here."
    return (yield from put(Step(prompt, [], _file_to_score, "then Enter", default=-1, takes=Takes.TEXT)))


def _file_to_score(typed: str) -> Path:
    """Any other file is refused while its name can still be mended."""
    path = paths.typed_path(typed)
    files.read(path, "sheet", "game", game="fest")
    return path
