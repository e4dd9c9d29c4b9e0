"""Every saved game: reopen it, copy it, delete it with a way back."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.games import GAMES, GameInfo
from companion.conversation.kinds.asking import Asking, Offer
from companion.conversation.kinds.place import Place
from companion.conversation.messages import Advice, Span, line, remark
from companion.conversation.page import Headline, Pointed
from companion.conversation.places.stats import StatsPlace
from companion.core.depths import DEPTH_TITLES
from companion.core.errors import CompanionError
from companion.core.limits import clamp
from companion.core.text.english import counted
from companion.keepsakes import exports
from companion.keepsakes.folder import keep
from companion.store import history
from companion.store.doubts import outcome
from companion.store.recent import Saved
from companion.store.record import Record

if TYPE_CHECKING:
    from companion.conversation.device import Device


class PastGame(NamedTuple):
    day: str
    game: GameInfo
    depth: str
    labels: tuple[str, ...]
    outcome: str
    is_finished: bool
    players: tuple[str, ...]
    """With their totals, in a finished game."""


class DamagedFile(NamedTuple):
    name: str


class HistoryBoard(NamedTuple):
    games: tuple[PastGame | DamagedFile, ...]
    """The same object until the list is read again."""
    at: int
    doubt: str
    """What speaks against the result of the game that is picked."""


def _listed(saved: Saved, *, is_secret: bool) -> PastGame | DamagedFile:
    record = saved.record
    if record is None:
        return DamagedFile(saved.path.name)
    result, players = record.result, record.setup.players
    state = outcome(result)
    if is_secret:
        result, state = None, "being scored"
    if result:
        players = tuple(f"{each.name} {each.total}" for each in result.standings)
    depth, labels = DEPTH_TITLES.get(record.setup.depth, ""), tuple(history.labels(record))
    return PastGame(history.day(record), GAMES[record.game], depth, labels, state, bool(result), players)


class HistoryPlace(Place):
    NAME = "history"
    LISTS_GAMES = True

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._home = device.evening.home
        self._is_trash = False
        self._at = 0
        self._read()

    def _read(self) -> None:
        self._saved = history.trashed(self._home) if self._is_trash else history.history(self._home)
        gathering = self.device.evening.gathering
        self._games = tuple(_listed(saved, is_secret=gathering.keeps_winner_of(saved.path)) for saved in self._saved)
        self._point_at(self._at)

    def _point_at(self, row: int) -> None:
        self._at = clamp(row, 0, max(0, len(self._saved) - 1))

    def resumed(self) -> None:
        self._read()

    def failed(self, error: CompanionError) -> None:
        super().failed(error)
        self._read()

    def pointed(self, reply: Pointed) -> None:
        self._point_at(reply.row)

    def headline(self) -> Headline:
        return Headline("Trash" if self._is_trash else "History", counted(len(self._saved), "game"), "between")

    def board(self) -> HistoryBoard:
        record = self._saved[self._at].record if self._saved else None
        return HistoryBoard(self._games, self._at, record.doubt if record else "")

    def resting(self) -> Asking:
        flip = Offer("trash", "Back to the history" if self._is_trash else "Trash", self._flip)
        if not self._saved:
            prompt = "The trash is empty" if self._is_trash else "No game has been saved yet"
            return Asking(prompt, [flip, Offer("back", "Back", self.leave)], default="trash")
        path, record, problem = self._saved[self._at]
        if self._is_trash:
            return Asking(
                path.name, [Offer("restore", "Restore", partial(self._restore, path)), flip], default="restore"
            )
        offers = self._offers_for(path, record) if record else []
        offers += [
            Offer("delete", "Delete", partial(self._delete, path)),
            Offer("stats", "Stats", lambda: self.device.open(StatsPlace(self.device))),
            Offer("export", "Export all", self._export),
            flip,
        ]
        return Asking(problem or path.name, offers, "game", default="open" if record else None)

    def _offers_for(self, path: Path, record: Record) -> list[Offer]:
        device, evening = self.device, self.device.evening
        offers = [
            Offer("open", "Open", lambda: device.open_game(evening.resume(path))),
            Offer("recap", "Recap", lambda: device.show("recap", evening.resume(path))),
            Offer("rematch", "Rematch", lambda: device.open_game(evening.start(record.game, record.setup))),
            Offer("copy", "Copy", partial(self._copy, path)),
        ]
        if record.is_disputed:
            offers.append(Offer("accept", "Accept the moves' result", partial(self._accept, path)))
        return offers

    def _done(self, *parts: Span | Advice) -> None:
        self.say(line(*parts))
        self._read()

    def _copy(self, path: Path) -> None:
        history.copy_game(self._home, path)
        self._done(Span("Copied.", "good"))

    def _delete(self, path: Path) -> None:
        history.delete_game(self._home, path)
        self._done(Span("Deleted.", "good"), Advice.RESTORE)

    def _restore(self, path: Path) -> None:
        history.restore_game(self._home, path)
        self._done(Span("Restored.", "good"))

    def _accept(self, path: Path) -> None:
        history.accept_game(self._home, path)
        self._done(Span("The game now counts by its moves.", "good"))

    def _flip(self) -> None:
        self._is_trash = not self._is_trash
        self.say()
        self._read()

    def _export(self) -> None:
        caution = ""
        if doubted := len(history.warnings(self._saved)):
            caution = f" {counted(doubted, 'game is', 'games are')} marked here; a disputed one is left out."
        if not (records := history.counting(self._saved)):
            self.say(remark(f"No finished game counts yet.{caution}", "warning"))
            return
        sheet = keep(self._home, "games.csv", exports.csv_text(records).encode("utf-8-sig"))
        other = keep(self._home, "games-semicolons.csv", exports.csv_text(records, semicolons=True).encode("utf-8-sig"))
        plays = keep(self._home, "games.bgsplay", json.dumps(exports.bgsplay(records), indent=2).encode())
        saved = f"{sheet}, {other.name} (if Excel shows one column) and {plays.name} (for BG Stats)."
        self.say(line(Span("✓ Saved ", "good"), saved, Span(caution, "warning")))
