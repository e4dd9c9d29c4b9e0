"""A game and the changes that can be made to it. A `Game` never changes; each method returns another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from companion.core.box import Box
from companion.core.clock import Clock
from companion.core.errors import CompanionError, Missing, Unreadable
from companion.core.receipts import Receipt
from companion.core.replay import enter
from companion.core.result import Result
from companion.core.schema import INVENTED, RowPath, dotted
from companion.core.setup import RESULT_ONLY
from companion.core.table import S, Table
from companion.core.text.english import counted, listed
from companion.core.undo_history import Change, KeptPlan, Pass, Swap
from companion.core.undoable_game import UndoableGame

T = TypeVar("T")


class Game(UndoableGame[S]):
    """A game, with the ways to read it and to change it. Its fields, and undo and redo, are in `UndoableGame`."""

    @property
    def surprises(self) -> list[str]:
        """The warnings about probable typos in the moves that the latest change entered."""
        return [surprise for receipt in self.entered for surprise in receipt.surprises]

    @property
    def format(self) -> int:
        """The earliest file format that can hold the game and its undo history."""
        steps = (*self.undos, *self.redos)
        if self.times or any(change.removed_times or change.added_times for change in steps):
            return 3  # earlier releases would take the times for an edit by hand
        rows = [swap.path[1:] for change in steps for swap in change.swaps_in("box")]
        dates = [end for step in steps for at, *ends in step.swaps if at == ("details", "date") for end in ends]
        if self.setup.depth == RESULT_ONLY or any(isinstance(each, str) for each in dates):  # a month is text
            return 3
        formats = [self.box.format, self.details.format, *(receipt.format for receipt in self.replay.receipts)]
        if any(map(self.box.schema.is_later, rows)) or any(change.is_amendment for change in steps):
            formats.append(2)
        return max(formats)

    @property
    def table(self) -> Table[S]:
        return replace(self.replay.table, named=self.box.tiles_without_cards(self.named))

    def table_before(self, number: int) -> Table[S]:
        """Return the table as it stood before the move with this number, counted from 1."""
        table, named = self.replay.table_after(number - 1), self.box.tiles_without_cards(self.named)
        booked = [receipt.move for receipt in self.replay.receipts[:number] if receipt.move]
        return replace(table, named=named, is_earlier=True, booked=booked)

    @cached_property
    def result(self) -> Result | None:
        return self.table.result_if_known()

    def view(self) -> dict[str, Any]:
        """Return the state as `show --json` prints it."""
        table = self.table
        view = self.rules.view(table)
        owed = [
            {
                "player": table.name(each.seat),
                "kind": each.kind,
                "count": each.count,
                "options": [self.rules.benefits.write((option,)) for option in each.options],
            }
            for each in table.state.owed
        ]
        return {
            "game": self.rules.game,
            "depth": self.setup.depth,
            "moves": len(self.lines),
            "flagged": self.replay.flagged,
            "owed": owed,
            "phase": table.state.phase,
            "turn": table.name(table.state.turn),
            **view,
            "needs": list(dict.fromkeys([*view.get("needs", ()), *(error.key for error in self.replay.missing)])),
            "rules": dict(self.house),
            "invented": self.box.invented,
        }

    def enter(self, lines: Sequence[str], *, force: bool = False, prefix: bool = False) -> Game[S]:
        """Return the game with new moves at its end. If any move fails, raise its error."""
        if not (receipts := enter(self.table, lines, force=force, prefix=prefix)):
            raise Unreadable("There is no move to enter.")
        what, added = counted(len(receipts), "move"), tuple(receipt.line for receipt in receipts)
        if any(receipt.reopens_game for receipt in receipts):
            return self._reopened(what, len(self.lines), (), receipts)
        change = self._replacing(what, len(self.lines), (), added)
        return self._applied(change, redos=(), entered=receipts, clock=self.clock.restarted())

    def with_clock(self, clock: Clock, seconds: int = 0) -> Game[S]:
        """Return the game with another clock, and with any `seconds` as the time of its last line. Undo has no step."""
        times = (*(self.times or (0,) * len(self.lines))[:-1], seconds) if seconds else self.times
        return self.but(clock=clock, times=times, latest=self.latest, entered=self.entered)

    def as_one_step(self, what: str) -> Game[S]:
        """Return the game with the moves that were just entered as one step of undo, which is called `what`."""
        if self.latest is None or len(self.entered) < 2 or self.undos[-1:] == (self.latest,):
            return self
        change = self.latest._replace(what=what)
        return self.but(undos=(*self.undos, change), latest=change, entered=self.entered)

    def edit(
        self, number: int, line: str | None, *, insert: bool = False, force: bool = False, prefix: bool = False
    ) -> Game[S]:
        """Replace move `number` (from 1) by a line, or `insert` the line before it. With no line, delete the move."""
        last = len(self.lines) + 1 if insert else len(self.lines)
        if not 1 <= number <= last:
            if self.lines:
                raise Unreadable(f"There is no move {number}: they are numbered from 1 to {len(self.lines)}.")
            raise Unreadable(f"There is no move {number}: the game has none yet.")
        receipts = [] if line is None else enter(self.table_before(number), [line], force=force, prefix=prefix)
        if line is not None and not receipts:
            raise Unreadable("The new line holds no move. To remove a move, delete it.")
        added = tuple(receipt.line for receipt in receipts)
        removed = () if insert else self.lines[number - 1 : number]
        what = f"the change to move {number}" if added else f"the deletion of move {number}"
        if insert:
            what = f"the insertion before move {number}"
        if any(receipt.reopens_game for receipt in receipts):
            edited = self._reopened(what, number - 1, removed, receipts)
        else:
            change = self._replacing(what, number - 1, removed, added)
            if added and (seconds := self._times_at(number - 1, removed)):
                change = change._replace(added_times=(0,) * (len(added) - 1) + seconds)
            edited = self._recorded(change, entered=receipts)
        return self.checked_successor(edited)

    def checked_successor(self, changed: Game[S]) -> Game[S]:
        """Return `changed`, an edit of this game, or raise `Missing` if it newly needs an unknown box value."""
        known = {error.part for error in self.replay.missing}
        if lacking := [error for error in changed.replay.missing if error.part not in known]:
            raise lacking[0]
        return changed

    def _reopened(self, what: str, at: int, removed: tuple[str, ...], receipts: Sequence[Receipt]) -> Game[S]:
        """Replace the lines `removed` at index `at` by new moves that resume a finished game, as one undo step.

        A resuming move also deletes the latest move that ended the game. If that is an old move, the change starts
        there, and the old moves after it are removed and added again.
        """
        start, old, new = at, list(self.replay.receipts[:at]), list[Receipt]()
        for receipt in receipts:
            if receipt.reopens_game:
                moves = new if any(each.ends_game for each in new) else old
                ending = max(number for number, each in enumerate(moves) if each.ends_game)
                del moves[ending]
                if moves is old:
                    start = min(start, ending)
            new.append(receipt)
        added = tuple(receipt.line for receipt in (*old[start:], *new))
        removed = self.lines[start:at] + removed
        return self._recorded(self._replacing(f"{what} after the end", start, removed, added), entered=new)

    def _replacing(self, what: str, start: int, removed: tuple[str, ...], added: tuple[str, ...]) -> Change:
        return Change(what, len(self.lines) + len(added) - len(removed), start, removed, added)

    def passing(self, question: str) -> Game[S]:
        """Return the game with a menu's optional question, given by its id, dismissed so that it is not asked again."""
        return self.but(passed=(*self.unpassing(question).passed, Pass(question, len(self.lines))))

    def unpassing(self, question: str) -> Game[S]:
        """Return the game with `question` no longer dismissed, so that menus ask it again."""
        return self.but(passed=tuple(each for each in self.passed if each.question != question))

    def keeping(self, player: str, line: str | None, *, is_private: bool = False) -> Game[S]:
        """Return the game with `line` saved as the player's planned move. None removes their plan."""
        others = tuple(each for each in self.plans if each.player != player)
        return self.but(
            plans=others if line is None else (*others, KeptPlan(player, line, len(self.lines), is_private))
        )

    def plan_of(self, player: str | None) -> str | None:
        """Return the notation of the player's planned move, or None if they have no plan pending."""
        return kept.line if (kept := self.kept_plan(player)) else None

    def kept_plan(self, player: str | None) -> KeptPlan | None:
        """Return the player's plan, or None if there is none or its move has been made."""
        return next((kept for kept in self.plans if kept.player == player and not self._is_booked(kept)), None)

    def amended(self, change: Change) -> Game[S]:
        """Apply an undoable change to a name, the seats or the details. Keep the redo history if it still applies."""
        keeps_redos = not any(step.is_amendment for step in self.redos) and not change.changes_seats
        return self._recorded(change, redos=self.redos if keeps_redos else ())

    def rewind(self, count: int) -> Game[S]:
        """Return the game with only its first `count` moves, as one step of undo."""
        return self._recorded(Change(f"going back to move {count}", count, count, self.lines[count:]))

    def answer(self, rows: Mapping[RowPath, object]) -> Game[S]:
        """Return the game with these rows set in its box, as one undo step. Rows under `rules` set house rules too."""
        if not (swaps := self._swaps(rows)):
            return self.but()
        names = dict.fromkeys(_row_name(self.box, at) for at in rows)
        return self._recorded(Change(f"the answer for {listed(names)}", len(self.lines), swaps=swaps))

    def rewritten(self, what: str, lines: Mapping[int, str], rows: Mapping[RowPath, object]) -> Game[S]:
        """Return the game with these rows set, and these lines by their indexes, as one undo step called `what`.

        Each line keeps its author and its time.
        """
        start, end = min(lines, default=0), max(lines, default=-1) + 1
        removed, added = self.lines[start:end], tuple(lines.get(at, self.lines[at]) for at in range(start, end))
        change = self._replacing(what, start, removed, added)._replace(
            swaps=self._swaps(rows),
            added_by=(self.entered_by or ("",) * end)[start:end],
            added_times=self._times_at(start, removed),
        )
        return self._recorded(change)

    def _swaps(self, rows: Mapping[RowPath, object]) -> tuple[Swap, ...]:
        box, after = self.box, self.box.with_rows(rows)
        paths = dict.fromkeys([*rows, *box.parts, *after.parts, *box.schema.in_series])  # a row may be put together
        swaps = [Swap(("box", *at), box.stored(at, box.own(at)), box.stored(at, after.own(at))) for at in paths]
        swaps += [Swap(at, self.house[at[1]], new) for at, new in rows.items() if at[0] == "rules" and new]
        return tuple(swap for swap in swaps if swap.old != swap.new)

    def with_known_rows(self, rows: Mapping[RowPath, object]) -> Game[S]:
        """Return the game with these rows added to its box, without recording an undo step."""
        house = {**self.house, **{at[1]: str(value) for at, value in rows.items() if at[0] == "rules"}}
        return self.but(box=self.box.with_rows(rows), house=house)

    def borrow(self, key: str, lender: Box) -> Game[S] | None:
        """Return the game with the box rows for `key` copied from `lender`, or None if there are none to copy."""
        if not (rows := self.box.rows_to_borrow(key, lender)):
            return None
        if lender.invented:
            rows[INVENTED.path] = True
        return self.with_known_rows(rows)

    def borrow_any(self, keys: Iterable[str], lender: Box) -> Game[S] | None:
        """Call `borrow` for each of `keys`, and return the first game that results, or None if none does."""
        return next(filter(None, (self.borrow(key, lender) for key in keys)), None)

    def read_borrowing(self, read: Callable[[Table[S]], T], lender: Callable[[], Box]) -> tuple[Game[S], T]:
        """Call `read(table)`, copying a row from `lender()` and retrying each time it raises `Missing`.

        Return the game with the copied rows, and what `read` returned.
        """
        game = self
        while True:
            try:
                return game, read(game.table)
            except Missing as missing:
                richer = game.borrow(missing.key, lender()) if missing.game else None
                if richer is None:
                    raise
                game = richer

    def with_needs_from(self, lender: Box) -> Game[S]:
        """Return the game after copying from `lender` the missing box rows that its state or result needs now."""
        game = self
        while richer := game._with_one_need_from(lender):
            game = richer
        return game if game is self else game.but(latest=self.latest, entered=self.entered)

    def _with_one_need_from(self, lender: Box) -> Game[S] | None:
        keys = list(self.view()["needs"])
        try:
            self.rules.result(self.table)
        except Missing as missing:
            if missing.game:
                keys.append(missing.key)
        except CompanionError:
            pass
        return self.borrow_any(keys, lender)


AnyGame = Game[Any]
Operation = Callable[[AnyGame], AnyGame]
"""A function that takes a game and returns a changed copy."""


def _row_name(box: Box, at: RowPath) -> str:
    """Return a box row's name for an undo message: the title of its single value or its card, or else its key."""
    if part := box.schema.part(at):
        return f"“{part.title}”"
    if box.schema.card(at[:-1]):
        return f"“{box.schema.question(dotted(at[:-1]))[0]}”"
    return dotted(at)
