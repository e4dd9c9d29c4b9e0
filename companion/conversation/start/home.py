"""The first page: every job, and the latest games."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.page import Headline
from companion.conversation.place import Place
from companion.conversation.task import Task, ask
from companion.core.setup import DEPTH_TITLES
from companion.forms.steps import Flow, Option, choose
from companion.game_type import GameType
from companion.games import GAMES
from companion.store.doubts import outcome
from companion.store.recent import latest_games
from companion.store.record import Record, Saved

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice
    from companion.conversation.session import ConnectedDevices

_LATEST = 3


class Start(NamedTuple):
    command: str
    """The id to pick."""
    title: str
    summary: str


class Shelf(NamedTuple):
    game: GameType
    starts: tuple[Start, ...]


class LatestGame(NamedTuple):
    command: str
    title: str
    progress: str = ""
    """Its depth, and how it stands. Empty for a file that cannot be read."""
    players: tuple[str, ...] = ()
    verb: str = "Resume"


class HomeBoard(NamedTuple):
    shelves: tuple[Shelf, ...]
    latest: tuple[LatestGame, ...]
    has_unchecked_results: bool
    """The first page waits for no replay. Once it is drawn, the command `check_results` checks them."""
    opened_last: str
    """The command that resumes the game which was open last this evening, if it is listed."""


def _shelf(game: GameType) -> Shelf:
    starts = [Start(f"new {game.key} {job.depth}", job.title, job.summary) for job in game.jobs]
    return Shelf(game, (*starts, Start(f"demo {game.key}", "Demo", "invented numbers")))


def _is_unchecked(saved: Saved) -> bool:
    return bool(saved.record and saved.record.result and not saved.record.is_sure)


def _state(record: Record) -> str:
    if record.is_disputed:
        return "result disputed"
    state = outcome(record.result) if record.result else f"move {len(record.lines)}"
    return f"{state}, in doubt" if record.doubt else state


def _latest(number: int, saved: Saved, connected: ConnectedDevices) -> LatestGame:
    record, command = saved.record, f"resume {number}"
    if record is None:
        return LatestGame(command, f"{saved.path.name} cannot be read")
    state = "versions differ" if saved.is_parted else _state(record)
    if record.is_being_scored or connected.keeps_winner_of(record):
        state = "being scored"
    progress = f"{DEPTH_TITLES.get(record.setup.depth, '')} · {state}"
    return LatestGame(
        command, GAMES[record.game].title, progress, record.setup.players, "Open" if record.result else "Resume"
    )


def _which_box() -> Flow[tuple[str, int]]:

    game = yield from choose("Which game's box?", [Option(game.title, game.key) for game in GAMES.values()])
    players = yield from choose(
        "For how many players?", [Option(str(count), count) for count in GAMES[game].rules().seats]
    )
    return game, players


class HomePlace(Place):
    NAME = "home"
    LISTS_GAMES = True

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self.resumed()

    def resumed(self) -> None:
        self._recent = latest_games(self.device.session.home, _LATEST)
        self._has_unchecked = any(map(_is_unchecked, self._recent))

    def went_back(self) -> None:
        """Only on a phone can there be anything before the home page."""
        if len(self.device.places) > 1:
            self.leave()

    def headline(self) -> Headline:
        return Headline("Table Companion · unofficial")

    def board(self) -> HomeBoard:
        connected = self.device.session.connected
        latest = tuple(_latest(number, saved, connected) for number, saved in enumerate(self._recent, 1))
        listed = zip(latest, self._recent, strict=True)
        opened_last = next((game.command for game, saved in listed if connected.was_opened_last(saved.path)), "")
        return HomeBoard(tuple(map(_shelf, GAMES.values())), latest, self._has_unchecked, opened_last)

    def commands(self) -> list[Offer]:
        offers = [*super().commands(), Offer("check_results", "Check the results", self._check_results)]
        for number, saved in enumerate(self._recent, 1):
            offers.append(Offer(f"resume {number}", "Resume", partial(self._resume, saved.path)))
        return offers

    def resting(self) -> Asking:
        offers = [
            Offer("history", "History", partial(self.device.show, "history"), needs_laptop=True),
            Offer("people", "People", partial(self.device.show, "people"), needs_laptop=True),
            Offer("box", "Your box", self._open_box, needs_laptop=True),
        ]
        if self.device.session.make_server:
            offers.insert(0, Offer("phones", "Phones", partial(self.device.show, "phones"), needs_laptop=True))
        if records := [saved.record for saved in self._recent if saved.record]:
            offers.append(Offer("rematch", "Rematch", partial(self._rematch, records[0])))
        offers.append(Offer("sums", "Sums", partial(self.device.show, "sums")))
        offers.append(Offer("rules", "Rules"))
        offers.append(Offer("backup", "Backup", partial(self.device.show, "backup"), needs_laptop=True))
        return Asking("What shall it be?", offers)

    def _check_results(self) -> None:
        from companion.store.history import completed

        self._recent = [completed(saved) if _is_unchecked(saved) else saved for saved in self._recent]
        self._has_unchecked = False

    def _resume(self, path: Path) -> Task[None]:
        current = self.device.session.connected.game
        if current and not current.is_saved_at(path):
            yield from self.device.confirm_other_game()
        self.device.open_game(self.device.session.games.resume(path))

    def _rematch(self, record: Record) -> Task[None]:
        from companion.conversation.start.rematch import rematch

        return rematch(self.device, record)

    def _open_box(self) -> Task[None]:
        game, players = yield from ask(_which_box)
        self.device.show("users_box", game=game, players=players)
