"""The home page: it offers each way to start a game, and lists the latest saved games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.places import HOME
from companion.conversation.task import Task, ask
from companion.core.blocks import Block, Item, Items, Section, SideBySide, Span, Text
from companion.core.lazy import Lazy
from companion.forms.steps import Flow, Option, choose
from companion.game_type import WHOLE_GAME, GameType
from companion.games import GAMES
from companion.store.game_record import Record, Saved
from companion.store.recent import latest_games
from companion.store.results import outcome

if TYPE_CHECKING:
    from companion.conversation.visibility import Viewer

TITLE = "Table Companion · unofficial"
_REMATCH: Lazy[Callable[[BaseDevice, Record], Task[None]]] = Lazy("companion.conversation.start.rematch:rematch")
_CHECKED_AND_DATED: Lazy[Callable[[Saved], Saved]] = Lazy("companion.store.summarising:checked_and_dated")
_VIEWER: Lazy[type["Viewer"]] = Lazy("companion.conversation.visibility:Viewer")
_RESUME_KEYS = {"resume 1": "r", "resume 2": "s", "resume 3": "t"}
_STARTS = [
    *(f"new {game.key} {job.id}" for game in GAMES.values() for job in game.jobs if not job.key),
    *(f"demo {key}" for key in GAMES),
]


class HomePlace(Place):
    NAME = HOME
    LISTS_GAMES = True
    CONTROLS = Controls(
        help="Press the key beside what you want, or click it. If the game is new to you, begin with Learn a game."
        " Everything is saved as you go, and can be resumed from here.",
        keys={
            **{command: str(number) for number, command in enumerate(_STARTS, 1)},
            **{job.place: job.key for game in GAMES.values() for job in game.quick_jobs},
            **{f"new {game.key} {job.id}": job.key for game in GAMES.values() for job in game.jobs if job.key},
            **_RESUME_KEYS,
            "unfinished": "g",
            "learn": "h",
            "result": "a",
            **{"phones": "p", "history": "8", "people": "e", "box": "9", "sums": "0", "rules": "l", "backup": "b"},
        },
        phone_labels={"backup": "Back up, or add a file"},
        phone_foot=("sums", "people", "box", "backup"),
    )

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self.resumed()

    def resumed(self) -> None:
        latest = latest_games(self.device.session.home, len(_RESUME_KEYS))
        self._may_have_more = len(latest) == len(_RESUME_KEYS)
        if self.device.IS_PHONE:
            latest = list(filter(partial(_is_listed_for, _VIEWER().at(self.device, latest)), latest))
        self._latest = dict(zip(_RESUME_KEYS, latest, strict=False))
        """The latest saved games, keyed by the id of the command that resumes each."""
        self._has_unchecked_results = any(map(_is_unchecked, latest))

    def went_back(self) -> None:
        """Stay, since no page comes before this one."""

    def headline(self) -> Headline:
        return Headline(TITLE)

    def blocks(self) -> list[Block]:
        posters = SideBySide([self._poster(game) for game in GAMES.values()])
        items = [self._item(command, saved) for command, saved in self._latest.items()]
        if not self._is_laptop:
            return [Section("Latest games", [Items(items)]), posters] if items else [posters]
        listed = Items(items) if items else Text(Span("Your games will be listed here.", "quiet"))
        return [posters, Section("Latest games", [listed], look="framed")]

    def _poster(self, game: GameType) -> Section:
        """Return a game's ways to start. A phone has the whole game first, since its last row may be out of view."""
        items = [Item(job.title, note=job.summary, choice=job.place) for job in game.quick_jobs]
        for job in game.jobs:
            at = 0 if job is WHOLE_GAME and self.device.IS_PHONE else len(items)
            items.insert(at, Item(job.title, note=job.summary, choice=f"new {game.key} {job.id}"))
        items.append(Item("Demo", note="a made-up game", choice=f"demo {game.key}"))
        return Section(game.title, [Items(items)], look="poster", game=game.key)

    @property
    def _is_laptop(self) -> bool:
        return not self.device.IS_PHONE

    def _item(self, command: str, saved: Saved) -> Item:
        record = saved.record
        if record is None:
            return Item("Resume", Span(f"{saved.path.name} cannot be read", "bad"), choice=command)
        title, players = GAMES[record.game].title, ", ".join(record.setup.players)
        progress = f"{GAMES[record.game].depth_name(record.setup.depth)} · {self._progress(saved, record)}"
        if not self._is_laptop:
            return Item((f"{title}: ", players), note=progress, choice=command)
        about = (title, Span(f" {progress} · ", "quiet"), players)
        return Item("Open" if record.result else "Resume", about, choice=command)

    def _progress(self, saved: Saved, record: Record) -> str:
        if record.is_being_scored or self.device.session.connected.hides_winner_of(record):
            return "being scored"
        if saved.has_version_conflict:
            return "versions differ"
        if record.is_disputed:
            return "result disputed"
        state = outcome(record.result) if record.result else f"move {len(record.lines)}"
        return f"{state}, in doubt" if record.doubt else state

    def commands(self) -> list[Choice]:
        """Add a Resume command per listed game, and `check_results`, which front ends run after the first draw."""
        commands = super().commands()
        if self._has_unchecked_results:
            commands.append(Choice("check_results", "Check the results", self._check_results))
        resuming = [Choice(each, "Resume", partial(self._resume, saved)) for each, saved in self._latest.items()]
        return [*commands, *resuming]

    def question(self) -> Question:
        """Offer the other pages, with the last opened game as default. A choice with no `act` runs its command."""
        show, session = self.device.show, self.device.session
        choices = [
            Choice("learn", "Learn a game", partial(show, "learn")),
            Choice("result", "Add a result", partial(show, "result")),
            Choice("history", "History", needs_laptop=True),
            Choice("people", "People", partial(show, "people"), needs_owner=True),
            Choice("box", "Your box", self._open_box, needs_owner=True),
        ]
        if self._may_have_more:
            choices.insert(0, Choice("unfinished", "Unfinished games", partial(show, "unfinished")))
        if session.make_server:
            choices.insert(0, Choice("phones", "Phones", needs_laptop=True))
        if records := [saved.record for saved in self._latest.values() if saved.record]:
            choices.append(Choice("rematch", "Rematch", lambda: _REMATCH()(self.device, records[0])))
        backup = Choice("backup", "Backup", partial(show, "backup"), needs_owner=True)
        choices += [
            Choice("sums", "Calculator", needs_laptop=True),
            Choice("rules", "Rules", needs_laptop=True),
            backup,
        ]
        last = (command for command, saved in self._latest.items() if session.connected.was_opened_last(saved.path))
        prompt = "Start a game, and every phone joins it" if self.device.IS_GUEST else "What would you like to do?"
        return Question(prompt, choices, default=next(last, None))

    def _check_results(self) -> None:
        self._latest |= {
            command: _CHECKED_AND_DATED()(saved) for command, saved in self._latest.items() if _is_unchecked(saved)
        }
        self._has_unchecked_results = False

    def _resume(self, saved: Saved) -> Task[None]:
        """Open a listed game. A guest is only shown a past one, and the table stays where it is."""
        is_past = saved.record and saved.record.result and not self.device.session.connected.was_opened_last(saved.path)
        if is_past and self.device.IS_GUEST:
            self.device.show("saved_game", path=saved.path)
        else:
            yield from resume(self.device, saved.path)

    def _open_box(self) -> Task[None]:
        game, players = yield from ask(_which_box)
        self.device.show("users_box", game=game, players=players)


def resume(device: BaseDevice, path: Path) -> Task[None]:
    """Open a saved game. A phone asks first if that takes the others away from a game in progress."""
    current = device.session.connected.game
    if current and not current.is_saved_at(path):
        yield from device.confirm_other_game()
    device.open_game(device.session.games.resume(path))


def _is_listed_for(viewer: "Viewer", saved: Saved) -> bool:
    record = saved.record
    return record is not None and viewer.may_list(record.setup.players, is_finished=record.result is not None)


def _is_unchecked(saved: Saved) -> bool:
    return bool(saved.record and saved.record.result and not saved.record.is_result_trusted)


def _which_box() -> Flow[tuple[str, int]]:
    game = yield from choose("Which game's box?", [Option(each.title, key) for key, each in GAMES.items()], id="game")
    counts = [Option(str(count), count) for count in GAMES[game].rules().seats]
    return game, (yield from choose("For how many players?", counts, id="players"))
