"""Every saved game: reopen it, copy it, delete it with a way back."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.messages import Advice, line, remark
from companion.conversation.page import Headline, Pointed
from companion.conversation.place import Place
from companion.conversation.playlog.filtering import Filtering
from companion.conversation.playlog.stats import StatsPlace
from companion.conversation.start.rematch import rematch
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.errors import CompanionError
from companion.core.limits import clamp
from companion.core.setup import DEPTH_TITLES
from companion.core.text.english import counted
from companion.forms.steps import confirm
from companion.game_type import GameType
from companion.games import GAMES
from companion.playlog import exports
from companion.playlog.folder import keep
from companion.store import history, trash
from companion.store.doubts import names_with_totals
from companion.store.history import GameSummary, counting_entries, warnings_of, without_secret
from companion.store.index import index, trash_index
from companion.store.record import Record, Saved

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class PastGame(NamedTuple):
    day: str
    game: GameType
    depth: str
    labels: tuple[str, ...]
    outcome: str
    is_finished: bool
    players: tuple[str, ...]
    """With their totals, in a finished game."""
    place: str = ""
    about: str = ""
    """The place and the note."""


class DamagedFile(NamedTuple):
    name: str


class HistoryBoard(NamedTuple):
    games: tuple[PastGame | DamagedFile, ...]
    """The same object until the list is read again."""
    at: int
    doubt: str
    """What speaks against the result of the game that is picked."""


def _listed(entry: GameSummary) -> PastGame:
    players = names_with_totals(entry.result) if entry.result else entry.players
    game, depth = GAMES[entry.game], DEPTH_TITLES.get(entry.depth, "")
    return PastGame(
        entry.day, game, depth, entry.marks, entry.outcome, bool(entry.result), players, entry.place, entry.about
    )


class HistoryPlace(Place):
    NAME = "history"
    LISTS_GAMES = True

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self._home = device.session.home
        self._is_trash = False
        self._at = 0
        self._filtering = Filtering()
        self._read()

    def _read(self) -> None:
        self._index = trash_index(self._home) if self._is_trash else index(self._home)
        entries, damaged = (
            without_secret(self._index.entries, self.device.session.connected.secret_play),
            self._index.damaged,
        )
        self._entries = entries if self._is_trash else self._filtering.wanted.applied(entries)
        games = list(map(_listed, self._entries))
        self._games: tuple[PastGame | DamagedFile, ...] = (*games, *(DamagedFile(each.path.name) for each in damaged))
        self._point_at(self._at)

    def _point_at(self, row: int) -> None:
        """Only the game that is picked is read in full."""
        rows: list[GameSummary | Saved] = [*self._entries, *self._index.damaged]
        self._at = clamp(row, 0, max(0, len(rows) - 1))
        picked = rows[self._at] if rows else None
        self._picked = history.saved_of(picked) if isinstance(picked, GameSummary) else picked

    def _filtered(self) -> None:
        self._at = 0
        self.say()
        self._read()

    def resumed(self) -> None:
        self._read()

    def failed(self, error: CompanionError) -> None:
        super().failed(error)
        self._read()

    def pointed(self, reply: Pointed) -> None:
        if not self.tasks.form:  # a question about one game must not come to stand under another
            self._point_at(reply.row)

    def headline(self) -> Headline:
        if self._is_trash:
            return Headline("Trash", counted(len(self._games), "game"), "between")
        count = counted(len(self._games), "game")
        if self._filtering.wanted.is_set:
            count = f"{len(self._entries)} of {counted(len(self._index.entries), 'game')}"
        return Headline(self._filtering.titled("History"), count, "between")

    def board(self) -> HistoryBoard:
        doubt = self._entry.doubt if self._entry and not self._is_trash else ""
        return HistoryBoard(self._games, self._at, doubt)

    @property
    def _entry(self) -> GameSummary | None:
        """The game that is picked. None for a damaged file."""
        return self._entries[self._at] if self._at < len(self._entries) else None

    def resting(self) -> Asking:
        flip = Offer("trash", "Back to the history" if self._is_trash else "Trash", self._flip)
        filters = [] if self._is_trash else self._filtering.offers(self._index.entries, self._filtered)
        if self._picked is None:
            back = Offer("back", "Back", self.leave)
            if self._filtering.wanted.is_set and not self._is_trash:
                return Asking("No game fits the filter", [*filters, flip, back], default="unfilter")
            prompt = "The trash is empty" if self._is_trash else "No game has been saved yet"
            return Asking(prompt, [flip, back], default="trash")
        path, record, problem, _ = self._picked
        if self._is_trash:
            return Asking(
                path.name, [Offer("restore", "Restore", partial(self._restore, path)), flip], default="restore"
            )
        offers = self._offers_for(self._entry, record) if self._entry and record else []
        offers += [
            Offer("delete", "Delete", partial(self._delete, path)),
            Offer("stats", "Stats", lambda: self.device.open(StatsPlace(self.device, self._filtering))),
            Offer("export", "Export these" if self._filtering.wanted.is_set else "Export all", self._export),
            *filters,
            flip,
        ]
        return Asking(problem or path.name, offers, "game", default="open" if record else None)

    def _offers_for(self, entry: GameSummary, record: Record) -> list[Offer]:
        device, session, path = self.device, self.device.session, entry.path
        offers = [
            Offer("open", "Open", lambda: device.open_game(session.games.resume(path))),
            Offer("recap", "Recap", lambda: device.show("recap", session.games.resume(path))),
            Offer("rematch", "Rematch", partial(rematch, device, record)),
            Offer("details", "Details", lambda: device.show("details", session.games.resume(path))),
            Offer("copy", "Copy", partial(self._copy, path)),
        ]
        if entry.is_being_scored:
            offers = [offer for offer in offers if offer.id not in ("recap", "copy")]
        if entry.rivals:
            offers.insert(1, Offer("keep", "Keep this version", partial(self._keep, path)))
        if record.is_disputed:
            offers.append(Offer("accept", "Accept the moves' result", partial(self._accept, path)))
        return offers

    def _done(self, *parts: Span | Advice) -> None:
        self.say(line(*parts))
        self._read()

    def _copy(self, path: Path) -> None:
        history.copy_game(self._home, path)
        self._done(Span("Copied.", "good"))

    def _confirm(self, question: str, detail: str, yes: str) -> Task[bool]:
        self.say()
        return ask(partial(confirm, question, yes, "Leave it", [detail], -1))

    def _delete(self, path: Path) -> Task[None]:
        question = "Delete this version of the game?" if self._entry and self._entry.rivals else "Delete this game?"
        if (yield from self._confirm(question, "It goes to the trash, from which you can restore it.", "Delete it")):
            trash.delete_game(self._home, path)
            self._done(Span("Deleted.", "good"), Advice.RESTORE)

    def _keep(self, path: Path) -> Task[None]:
        if (yield from self._confirm("Keep this version of the game?", "Any other goes to the trash.", "Keep it")):
            trash.keep_version(self._home, path)
            self._done(Span("Kept. The other version is in the trash.", "good"))

    def _restore(self, path: Path) -> None:
        trash.restore_game(self._home, path)
        self._done(Span("Restored.", "good"))

    def _accept(self, path: Path) -> Task[None]:
        if (yield from self._confirm("Let the game count by its moves?", "That replaces its saved result.", "Accept")):
            history.accept_game(self._home, path)
            self._done(Span("The game now counts by its moves.", "good"))

    def _flip(self) -> None:
        self._is_trash = not self._is_trash
        self.say()
        self._read()

    def _to_export(self) -> tuple[list[GameSummary], str]:
        """The games that fit the filter as they are now, and a caution if one is held back."""
        entries = self._filtering.wanted.applied(index(self._home).entries)
        told = without_secret(entries, self.device.session.connected.secret_play)
        has_secret = any(entry.is_being_scored for entry in told)
        return told, " A game that is being scored is left out until its reveal." if has_secret else ""

    def _export(self) -> None:
        entries, caution = self._to_export()
        if doubted := len(warnings_of(entries)):
            caution += f" {counted(doubted, 'game is', 'games are')} marked here; one that is disputed, or whose versions differ, is left out."
        records = [saved.record for saved in map(history.saved_of, counting_entries(entries)) if saved.record]
        if not records:
            self.say(remark(f"No finished game counts yet.{caution}", "warning"))
            return
        sheet = keep(self._home, "games.csv", exports.csv_text(records).encode("utf-8-sig"))
        other = keep(self._home, "games-semicolons.csv", exports.csv_text(records, semicolons=True).encode("utf-8-sig"))
        plays = keep(self._home, "games.bgsplay", json.dumps(exports.bgsplay(records), indent=2).encode())
        saved = f"{sheet}, {other.name} (if Excel shows one column) and {plays.name} (for BG Stats)."
        self.say(line(Span("✓ Saved ", "good"), saved, Span(caution, "warning")))
