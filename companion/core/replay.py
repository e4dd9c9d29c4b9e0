"""Applies moves to a table. Entering a new move and replaying a saved one both go through `apply`."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic

from companion.core import default_player, limits
from companion.core.errors import Ambiguous, CompanionError, Fault, Missing, Refused, Unreadable
from companion.core.moves import Move
from companion.core.notation import parse_move, split_moves
from companion.core.progress import tracked
from companion.core.receipts import NamedTile, Receipt
from companion.core.table import AnyTable, Play, S, Table
from companion.core.text.user_text import checked_length

_CHECKPOINT_EVERY = 50
_REPLAYING = "Replaying moves"


def apply(table: AnyTable, move: Move, line_player: str | None = None, *, is_new: bool = False) -> Receipt:
    """Apply a move to the table's state. After an exception the state is half changed, and must be thrown away."""
    if move.verb.default_player is default_player.nobody:
        move = move.by(None)
    elif move.player is None:
        move = move.by(move.verb.default_player(table, move, line_player))
    table.memo.clear()
    play = Play(table, move, is_new=is_new)
    play.receipt.chapter = table.rules.chapter(table)
    try:
        move.verb.apply(play)
        table.rules.after_move(play)
    except Missing as missing:
        missing.breaches = () if move.forced else play.receipt.breaches
        raise
    play.add_explanations()
    if is_new:
        play.add_surprises(table.rules.bounds(table).surprises(move))
    play.receipt.move = play.move
    play.receipt.format = max(play.receipt.format, play.move.format)
    return play.receipt


def attempt(table: AnyTable, move: Move) -> Receipt:
    """Try a move on a copy of the table and return its receipt. An error is put in the receipt instead of raised."""
    try:
        return apply(table.copy(), move, is_new=True)
    except CompanionError as error:
        breaches = error.breaches if isinstance(error, Missing) else ()
        return Receipt(str(move), move, breaches=list(breaches), error=error)


def is_legal(table: AnyTable, move: Move) -> bool:
    """Return whether the rules allow a move. One that is ambiguous or needs an unknown box value counts as allowed."""
    receipt = attempt(table, move)
    if receipt.breaches:
        return False
    return receipt.error is None or isinstance(receipt.error, Missing | Ambiguous)


def enter(table: AnyTable, lines: Sequence[str], *, force: bool = False, prefix: bool = False) -> list[Receipt]:
    """Validate new lines on a copy of the table, and return their receipts. Each `line` is the notation to save.

    The first move that fails raises its error, which says which move it was.
    """
    table = table.copy()
    receipts: list[Receipt] = []
    for number, line in enumerate(tracked(lines, "Entering moves"), 1):
        line_player = None
        for text in split_moves(line):
            if len(receipts) >= limits.MOVES:
                raise Unreadable(f"A game can have {limits.MOVES:,} moves at most.")
            try:
                receipt = _enter_move(table, text, line_player, force=force, prefix=prefix)
            except CompanionError as error:
                error.move = text
                error.line = number if len(lines) > 1 else None
                if isinstance(error, Ambiguous):
                    error.position = len(receipts)
                raise
            line_player = receipt.player or line_player
            _remember_tile(table, receipt)
            receipts.append(receipt)
    return receipts


def _enter_move(table: AnyTable, text: str, line_player: str | None, *, force: bool, prefix: bool) -> Receipt:
    move = parse_move(text, table, prefix=prefix)
    if force:
        move = replace(move, forced=True)
    receipt = apply(table, move, line_player, is_new=True)
    if receipt.flags:
        raise Refused.of(receipt.breaches)
    receipt.line = checked_length(str(receipt.move), "A move")
    return receipt


def _remember_tile(table: AnyTable, receipt: Receipt) -> None:
    """Record a named tile's printed values, for the lines that follow and for later games."""
    move = receipt.move
    if move is None or not move.values.get(move.verb.known_by):
        return
    verb = move.verb
    name = move[verb.known_by]
    if not table.box.tiles_without_cards({verb.name: {name: ""}})[verb.name]:
        return
    printed = [field for field in verb.fields if field.printed and field.name in move.values]
    text = " ".join(f"{field.name}={field.kind.write(move[field.name])}" for field in printed)
    receipt.named_tiles.append(NamedTile(verb.name, name, text))
    tiles = {**table.named.get(verb.name, {}), name: text}
    table.named = {**table.named, verb.name: tiles}


def one_move_per_line(lines: Iterable[str]) -> tuple[str, ...]:
    """Split lines at `;` into one move each. A later move keeps a leading `;`, which means "by the same player"."""
    single: list[str] = []
    for line in lines:
        try:
            moves = split_moves(line) if ";" in line else []
        except Unreadable:
            moves = []
        if len(moves) > 1:
            single.append(moves[0])
            single.extend(f"; {move}" for move in moves[1:])
        else:
            single.append(line)
    return tuple(single)


class Replay(Generic[S]):
    """Lines played from the start. It never fails: a line that cannot be applied does nothing and is flagged.

    Moves change one state in place, because a copy for each would be slow. An earlier table is made again from the
    nearest checkpoint before it: a pickled state, kept under the count of moves that led to it. There is one

    - at the start, and after every 50th move, so that no table is more than 50 moves away;
    - at the end, where the next move will start;
    - after the latest move that failed. Such a move leaves the state half changed, and the table from before it has to
      be made again. Without this checkpoint, each of a run of failing moves would replay up to 50 others.
    """

    def __init__(self, start: Table[S], lines: Sequence[str], earlier: Replay[S] | None = None) -> None:
        """Play `lines` from `start`. Leading lines shared with `earlier`, a replay from `start`, are not replayed."""
        self._start = start
        self.lines = tuple(lines)
        self.receipts: list[Receipt] = []
        self._checkpoints = {0: pickle.dumps(start.state)}
        self._failure_checkpoint = 0
        if earlier:
            shared = _shared_length(self.lines, earlier.lines)
            self._checkpoints = {count: state for count, state in earlier._checkpoints.items() if count <= shared}
            self.receipts = earlier.receipts[:shared]
        self.table = self.table_after(len(self.receipts))
        for line in tracked(self.lines[len(self.receipts) :], _REPLAYING):
            self._play(line)
        self._save_checkpoint()

    def _play(self, line: str) -> None:
        receipt = self._receipt_for(line)
        receipt.line = line
        self.receipts.append(receipt)
        if receipt.error and receipt.move:
            self._move_failure_checkpoint()
        elif len(self.receipts) % _CHECKPOINT_EVERY == 0:
            self._save_checkpoint()

    def _receipt_for(self, line: str) -> Receipt:
        """Apply a line and return its receipt. If the line fails, the table is left as it was."""
        move = None
        try:
            texts = split_moves(line)
            if not texts:
                return Receipt(line)
            move = parse_move(texts[0], self.table)
            goes_on = line.startswith(";") and self.receipts  # from the line before, and with its player
            return apply(self.table, move, self.receipts[-1].player if goes_on else None)
        except Exception as failure:  # noqa: BLE001 - a mistake in one rule must not lock the players out of their game
            error = failure if isinstance(failure, CompanionError) else Fault.of(failure)
            error.__traceback__ = error.__context__ = None  # their frames would keep a whole table alive
            if move:
                self.table = self.table_after(len(self.receipts))
            return Receipt(line, move, chapter=self.table.rules.chapter(self.table), error=error)

    def _save_checkpoint(self) -> None:
        self._checkpoints[len(self.receipts)] = pickle.dumps(self.table.state)

    def _move_failure_checkpoint(self) -> None:
        """Save a checkpoint after a failed move, and delete the previous failure's so that memory stays bounded."""
        is_also_regular = self._failure_checkpoint % _CHECKPOINT_EVERY == 0
        if not is_also_regular:
            del self._checkpoints[self._failure_checkpoint]
        self._failure_checkpoint = len(self.receipts)
        self._save_checkpoint()

    def table_after(self, count: int) -> Table[S]:
        """Return a new table as it stood after `count` moves."""
        nearest = next(at for at in range(count, -1, -1) if at in self._checkpoints)
        table = replace(self._start, state=pickle.loads(self._checkpoints[nearest]))
        for receipt in self.receipts[nearest:count]:
            _apply_again(table, receipt)
        return table

    def walk(self) -> Iterator[tuple[Receipt, Table[S]]]:
        """Yield each receipt with the table after its move. The same table object is changed from step to step."""
        table = self.table_after(0)
        for receipt in tracked(self.receipts, _REPLAYING):
            _apply_again(table, receipt)
            yield receipt, table

    @cached_property
    def flagged(self) -> list[int]:
        """The numbers, from 1, of the moves that failed, or that broke a rule without being forced."""
        numbered = enumerate(self.receipts, 1)
        # The first two tests only spare working out the flags of every move.
        return [number for number, each in numbered if (each.error or each.breaches) and each.flags]

    @property
    def missing(self) -> list[Missing]:
        """The errors of the moves that failed because the box lacks a value."""
        return [receipt.error for receipt in self.receipts if isinstance(receipt.error, Missing)]


def _apply_again(table: AnyTable, receipt: Receipt) -> None:
    if receipt.move and not receipt.error:
        apply(table, receipt.move)


def _shared_length(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """Return the length of the two lists' common prefix."""
    shorter = min(len(ours), len(theirs))
    if ours[:shorter] == theirs[:shorter]:
        return shorter
    return next(at for at in range(shorter) if ours[at] != theirs[at])
