"""A game is its list of moves. One path, `apply`, serves both entry and replay."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Generic

from companion.core import limits, whose
from companion.core.errors import Ambiguous, CompanionError, Fault, Missing, Refused, Unreadable
from companion.core.moves import Move
from companion.core.notation import parse_move, split_moves
from companion.core.receipts import NamedTile, Receipt
from companion.core.table import AnyTable, Play, S, Table
from companion.core.text.user_text import checked_length

_CHECKPOINT_EVERY = 50


def apply(table: AnyTable, move: Move, line_player: str | None = None, *, is_new: bool = False) -> Receipt:
    """Changes the table's state. After an exception the state is half changed, and must be thrown away."""
    if move.verb.whose is whose.nobody:
        move = move.by(None)
    elif move.player is None:
        move = move.by(move.verb.whose(table, move, line_player))
    play = Play(table, move, is_new=is_new)
    play.receipt.chapter = table.rules.chapter(table)
    move.verb.apply(play)
    table.rules.after_move(play)
    if is_new:
        play.add_surprises(table.rules.bounds(table).surprises(move))
    play.receipt.move = play.move
    return play.receipt


def attempt(table: AnyTable, move: Move) -> Receipt:
    """What the move would come to, with any error in the receipt. The table stays as it is."""
    try:
        return apply(table.copy(), move, is_new=True)
    except CompanionError as error:
        return Receipt(str(move), move, error=error)


def is_legal(table: AnyTable, move: Move) -> bool:
    """False only where the rules are known to refuse: a move that needs an answer first may yet be legal."""
    receipt = attempt(table, move)
    return not receipt.breaches and (receipt.error is None or isinstance(receipt.error, Missing | Ambiguous))


def enter(table: AnyTable, lines: Sequence[str], *, force: bool = False, prefix: bool = False) -> list[Receipt]:
    """Tries new lines on a copy of the table. Each receipt's `line` is the spelling to save."""
    table = table.copy()
    receipts: list[Receipt] = []
    for number, line in enumerate(lines, 1):
        line_player = None
        for text in split_moves(line):
            if len(receipts) >= limits.MOVES:
                raise Unreadable(f"A game can have {limits.MOVES:,} moves at most.")
            try:
                move = parse_move(text, table, prefix=prefix)
                receipt = apply(table, replace(move, forced=True) if force else move, line_player, is_new=True)
                if receipt.flags:
                    raise Refused.of(receipt.breaches)
                receipt.line = checked_length(str(receipt.move), "A move")
            except CompanionError as error:
                error.move, error.line = text, number if len(lines) > 1 else None
                if isinstance(error, Ambiguous):
                    error.position = len(receipts)
                raise
            assert receipt.move
            line_player = receipt.move.player or line_player
            _learn(table, receipt)
            receipts.append(receipt)
    return receipts


def _learn(table: AnyTable, receipt: Receipt) -> None:
    """Notes a named tile's printed values, for the lines that follow and for later games."""
    move = receipt.move
    if move and (name := move.values.get(move.verb.known_by)):
        printed = [field for field in move.verb.fields if field.printed and field.name in move.values]
        text = " ".join(f"{field.name}={field.kind.write(move[field.name])}" for field in printed)
        receipt.named_tiles.append(NamedTile(move.verb.name, name, text))
        table.named = {**table.named, move.verb.name: {**table.named.get(move.verb.name, {}), name: text}}


def one_to_a_line(lines: Iterable[str]) -> tuple[str, ...]:
    """Splits what a hand wrote with `;`. The later moves keep that sign in front, and so stay with the line's player."""
    split: list[str] = []
    for line in lines:
        try:
            texts = split_moves(line) if ";" in line else []
        except Unreadable:
            texts = []
        split += [texts[0], *(f"; {text}" for text in texts[1:])] if texts[1:] else [line]
    return tuple(split)


class Replay(Generic[S]):
    """Lines played from the start. It never fails: a line that cannot be applied does nothing and is flagged."""

    def __init__(self, start: Table[S], lines: Sequence[str], earlier: Replay[S] | None = None) -> None:
        """What `earlier`, a replay from the same start, has in common with these lines is not played again."""
        self._start = start
        self.lines = tuple(lines)
        self.receipts: list[Receipt] = []
        self._checkpoints = {0: pickle.dumps(start.state)}
        if earlier:
            shared = _shared(self.lines, earlier.lines)
            self._checkpoints = {at: state for at, state in earlier._checkpoints.items() if at <= shared}
            self.receipts = earlier.receipts[:shared]
        self._after_error = 0
        self.table = self.table_after(len(self.receipts))
        for line in self.lines[len(self.receipts) :]:
            self._play(line)
        self._checkpoints[len(self.lines)] = pickle.dumps(self.table.state)

    def _play(self, line: str) -> None:
        number, move = len(self.receipts), None
        try:
            texts = split_moves(line)
            move = parse_move(texts[0], self.table) if texts else None
            before = self.receipts[-1].move if line.startswith(";") and self.receipts else None
            receipt = apply(self.table, move, before.player if before else None) if move else Receipt(line)
        except Exception as failure:  # noqa: BLE001 - a mistake in one rule must not lock the players out of their game
            error = failure if isinstance(failure, CompanionError) else Fault.of(failure)
            error.__traceback__ = error.__context__ = None  # their frames would keep a whole table alive
            if move:
                self.table = self.table_after(number)
            receipt = Receipt(line, move, chapter=self.table.rules.chapter(self.table), error=error)
        receipt.line = line
        self.receipts.append(receipt)
        if receipt.error and move:  # the next error is then rolled back from here, and not from far behind
            if self._after_error % _CHECKPOINT_EVERY:
                del self._checkpoints[self._after_error]
            self._after_error = number + 1
        if number + 1 == self._after_error or (number + 1) % _CHECKPOINT_EVERY == 0:
            self._checkpoints[number + 1] = pickle.dumps(self.table.state)

    def table_after(self, count: int) -> Table[S]:
        """A table of its own, as it stood after so many moves."""
        at = next(at for at in range(count, -1, -1) if at in self._checkpoints)
        table = replace(self._start, state=pickle.loads(self._checkpoints[at]))
        for receipt in self.receipts[at:count]:
            _again(table, receipt)
        return table

    def walk(self) -> Iterator[tuple[Receipt, Table[S]]]:
        """Each receipt with the table after it. The one table changes from step to step."""
        table = self.table_after(0)
        for receipt in self.receipts:
            _again(table, receipt)
            yield receipt, table

    @property
    def flagged(self) -> list[int]:
        return [n for n, each in enumerate(self.receipts, 1) if (each.error or each.breaches) and each.flags]

    @property
    def missing(self) -> list[Missing]:
        return [receipt.error for receipt in self.receipts if isinstance(receipt.error, Missing)]


def _again(table: AnyTable, receipt: Receipt) -> None:
    if receipt.move and not receipt.error:
        apply(table, receipt.move)


def _shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    count = min(len(ours), len(theirs))
    return count if ours[:count] == theirs[:count] else next(at for at in range(count) if ours[at] != theirs[at])
