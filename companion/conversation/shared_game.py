"""An open game, shared by every device at the table. All their changes go through it."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from companion.conversation.box.deal import Deal
from companion.conversation.mend.log_entries import TableBoard, table_board
from companion.conversation.page import Revision
from companion.conversation.play.own_actions import OwnActions
from companion.conversation.score.reveal import Reveal
from companion.core.changes import Change
from companion.core.errors import Overtaken
from companion.core.game import AnyGame, Operation
from companion.core.schema import Path as RowPath
from companion.store.doubts import is_being_scored
from companion.store.games import GameFile
from companion.store.record import Record

if TYPE_CHECKING:
    from companion.fest.pages.tie_break import TieBreak

SAME_MOMENT_SECONDS = 1.5
OVERTAKEN = "The game changed meanwhile, so nothing was done. Look again, and repeat it if it still holds."


class Author(NamedTuple):
    """Who makes a change."""

    device: object
    player: str | None
    """None for the whole table."""


def _history(game: AnyGame) -> tuple[tuple[str, ...], tuple[Change, ...], tuple[Change, ...]]:
    """What a revision stands for."""
    return game.lines, game.undos, game.redos


def inputs_of(game: AnyGame) -> tuple[object, ...]:
    """All that a game's figures come from, and its details."""
    return game.lines, game.box, game.house, game.setup, game.details


class SharedGame:
    """Not thread-safe: every device must call it from the same thread."""

    def __init__(self, file: GameFile) -> None:
        self.file = file
        self.revision: Revision = 0
        self.revision_before_commit: Revision = 0
        """The revision as the latest change found it under the lock."""
        self.rematch: SharedGame | None = None
        """The game that a device has started after this one, for the others to join."""
        self.changed_by: Author | None = None
        """Who last changed the books; None if it came from another program."""
        self.changed_at = 0.0
        """When that was, by `time.monotonic`."""
        self.reveal: Reveal | None = None
        """The latest, which may be over."""
        self.deal = Deal()
        self.tie_breaks: list[TieBreak] = []
        """One for each open scorepad."""
        self._history = _history(file.game)
        self._known = file.game
        """The game as it was after the last change."""
        self.called_to_scorepad_after: int | None = None
        """How many moves there were when the table last went to the scorepad."""
        self._board: tuple[AnyGame, TableBoard] | None = None
        self._new_records: tuple[Record, tuple[str, ...]] | None = None
        self._actions: WeakKeyDictionary[object, OwnActions] = WeakKeyDictionary()
        self._listeners: list[Callable[[], None]] = []

    @property
    def game(self) -> AnyGame:
        return self.file.game

    @property
    def is_in_use(self) -> bool:
        return bool(self._listeners)

    def is_saved_at(self, path: Path) -> bool:
        """However either path is spelt."""
        return self.file.path.resolve() == path.resolve()

    @property
    def is_revealing(self) -> bool:
        return self.reveal is not None and self.reveal.shown is not None

    @property
    def has_secret_totals(self) -> bool:
        """From the start of the scoring to the end of the reveal."""
        return self.is_revealing or is_being_scored(self.game)

    def was_just_changed_by_other_than(self, device: object) -> bool:
        """Return whether another device has changed the books so lately that both may be entering the same thing."""
        is_other = self.changed_by is not None and self.changed_by.device is not device
        return is_other and time.monotonic() - self.changed_at < SAME_MOMENT_SECONDS

    def table_board(self) -> TableBoard:
        """Worked out once for all devices."""
        game = self.game
        if self._board is None or self._board[0] is not game:
            self._board = game, table_board(game, game.table, len(game.lines))
        return self._board[1]

    @property
    def players_who_left(self) -> list[str]:
        """Only in a game that has the move for it."""
        table = self.game.table
        return [band.name for band in table.state.bands if band.has_left] if "leave" in table.verbs else []

    def new_records(self) -> tuple[str, ...]:
        """A sentence for each kind of record that the game has set, once its winner is out. Worked out once for all."""
        from companion.conversation.score.records import announcements, new_records_of

        if self.has_secret_totals:
            return ()
        if self._new_records is None or self._new_records[0] is not self.file.record:
            self._new_records = self.file.record, tuple(announcements(new_records_of(self.file)))
        return self._new_records[1]

    def subscribe(self, on_change: Callable[[], None]) -> Callable[[], None]:
        """Calls `on_change` after every change. Returns the function that ends this."""
        self._listeners.append(on_change)
        return partial(self._listeners.remove, on_change)

    def refresh(self) -> None:
        """Takes in what another program has done to the file."""
        if self.file.refresh():
            self._changed(None)

    def preview(self, change: Operation, *, seen: Revision | None = None) -> AnyGame:
        """What the change would give. Nothing is written."""
        if seen not in (None, self.revision):
            raise Overtaken(OVERTAKEN)
        return self.file.preview(change)

    def commit(self, change: Operation, *, by: Author, seen: Revision | None) -> AnyGame:
        """Saves a change. With `seen`, it raises Overtaken unless that is still the revision under the file's lock."""
        return self._noted(by, self._saved(self.file.change, _made_by(by, change), by, seen))

    def commit_rows(
        self, change: Operation, rows: Mapping[RowPath, object], *, by: Author, seen: Revision | None
    ) -> AnyGame:
        """Like `commit`, for a change that puts these rows in the box. The user's own box learns them too."""
        return self._noted(by, self._saved(partial(self.file.answer_by, rows=rows), _made_by(by, change), by, seen))

    def _noted(self, by: Author, changed: AnyGame) -> AnyGame:
        self.actions_of(by.device).note(self.file.before, changed)
        return changed

    def actions_of(self, device: object) -> OwnActions:
        return self._actions.setdefault(device, OwnActions())

    def commit_step(self, step: Operation, *, by: Author, seen: Revision) -> AnyGame:
        """Like `commit`, for an undo, a redo or a take-back. Where a box row changes, the user's own box follows."""
        return self._saved(self.file.step, step, by, seen)

    def _saved(
        self, write: Callable[[Operation], AnyGame], change: Operation, by: Author, seen: Revision | None
    ) -> AnyGame:
        def under_the_lock(game: AnyGame) -> AnyGame:
            self._count_revision()
            self.revision_before_commit = self.revision
            if seen not in (None, self.revision):
                raise Overtaken(OVERTAKEN)
            return change(game)

        known = self.game
        author: Author | None = None
        try:
            changed = write(under_the_lock)
            author = by
            return changed
        finally:
            if author or self.game is not known:  # a change that failed has still read the file again
                self._changed(author)

    def _count_revision(self) -> None:
        if _history(self.game) != self._history:
            self._history = _history(self.game)
            self.revision += 1

    def _changed(self, by: Author | None) -> None:
        self._count_revision()
        before, self._known = self._known, self.game
        if before.setup != self.game.setup and len(before.lines) == len(self.game.lines):
            for actions in self._actions.values():
                actions.follow_renaming(before, self.game)
        if inputs_of(self.game) != inputs_of(before) or by is None:  # a pass leaves the books and their author alone
            self.changed_by, self.changed_at = by, time.monotonic()
        self.tell_all()

    def tell_all(self) -> None:
        for listener in list(self._listeners):
            listener()


def _made_by(author: Author, change: Operation) -> Operation:
    def signed(game: AnyGame) -> AnyGame:
        changed = change(game)
        if author.player and changed is not game:
            return changed.made_by(author.player)
        return changed

    return signed
