"""A game and the changes that can be made to it. A `Game` never changes; each method returns another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from companion.core import limits
from companion.core.box import Box
from companion.core.clock import Clock, Times
from companion.core.errors import CompanionError, Missing, Refused, Unreadable
from companion.core.notation import parse_move, split_moves
from companion.core.receipts import Receipt
from companion.core.renaming import Renamer
from companion.core.replay import Replay, enter
from companion.core.result import Result
from companion.core.schema import INVENTED, RowPath, dotted
from companion.core.setup import RESULT_ONLY, Details, Renaming, Setup
from companion.core.table import Rules, S, Table
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.core.undo_history import Change, KeptPlan, Pass, Swap

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Game(Generic[S]):
    """A game: its rules, set-up, box and lines of moves, with its history of undo and redo."""

    rules: Rules[S]
    setup: Setup
    box: Box
    house: Mapping[str, str]
    lines: tuple[str, ...] = ()
    undos: tuple[Change, ...] = ()
    """Every change that can be undone, except new moves. Those need no record: undo takes back the last line."""
    redos: tuple[Change, ...] = ()
    named: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The printed values of the tiles that the user has named in any game, as {verb: {tile name: notation}}."""
    latest: Change | None = None
    """The most recent change, which produced this `Game` from the previous one."""
    entered: Sequence[Receipt] = ()
    """The receipts of the lines that the latest change entered."""
    earlier: list[Replay[S]] = field(default_factory=list, repr=False)
    """At most one replay from a previous `Game`, reused so that shared moves are not replayed. Emptied on use."""
    passed: tuple[Pass, ...] = ()
    entered_by: tuple[str, ...] = ()
    """For each line, the player on whose own device it was entered, or "". Empty if no player entered any."""
    plans: tuple[KeptPlan, ...] = ()
    details: Details = field(default_factory=Details)
    times: Times = ()
    clock: Clock = field(default_factory=Clock)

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

    @cached_property
    def replay(self) -> Replay[S]:
        start = Table(self.rules, self.setup, self.box, self.house, self.rules.start(self.setup, self.box))
        return Replay(start, self.lines, self.earlier.pop() if self.earlier else None)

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

    def but(self, **fields: object) -> Game[S]:
        """Return a copy with these fields changed, which reuses this game's replay where it can."""
        same_start = all(fields[name] == getattr(self, name) for name in ("box", "house", "setup") if name in fields)
        played = [self.__dict__["replay"]] if "replay" in self.__dict__ else list(self.earlier)
        changes: dict[str, Any] = {"latest": None, "entered": (), **fields, "earlier": played if same_start else []}
        return replace(self, **changes)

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

    def _is_booked(self, kept: KeptPlan) -> bool:
        """Return whether the plan's player has since made a move with the planned verb."""
        try:
            verb = parse_move(split_moves(kept.line)[0], self.replay.table, partial=True).verb
        except Unreadable:
            return False
        moves = (receipt.move for receipt in self.replay.receipts[kept.after :])
        return any(move and move.player == kept.player and move.verb is verb for move in moves)

    def _plans_after(self, change: Change) -> tuple[KeptPlan, ...]:
        """Return the plans as they are after `change`. A played plan returns on an undo, but is dropped by an edit."""
        is_at_the_end = change.start + len(change.removed) == len(self.lines)
        is_edit = (change.removed and change.added) or ((change.removed or change.added) and not is_at_the_end)
        plans = [kept for kept in self.plans if not (is_edit and self._is_booked(kept))]
        return tuple(kept._replace(after=change.shifted(kept.after)) for kept in plans)

    def _dismissed_after(self, change: Change) -> tuple[Pass, ...]:
        """Return the questions that stay dismissed after `change`. Undoing a move reopens those dismissed after it."""
        if change.moves == change.start:
            return tuple(each for each in self.passed if each.after <= change.start)
        return tuple(each._replace(after=change.shifted(each.after)) for each in self.passed)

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

    def undo(self) -> Game[S]:
        undos = self.undos
        while undos and undos[-1].moves >= len(self.lines):
            change, undos = undos[-1], undos[:-1]
            if self._can_apply(change.inverse):  # it may not, in a file that was edited by hand
                return self._undone(change, undos)
        if not self.lines:
            raise Refused("There is nothing to undo.")
        count = len(self.lines)
        authors = _unless_blank(self.entered_by[-1:])
        change = Change(f"move {count}", count, count - 1, (), self.lines[-1:], by="".join(authors), added_by=authors)
        return self._undone(change, undos)

    def _undone(self, change: Change, undos: tuple[Change, ...]) -> Game[S]:
        change = change._replace(added_times=self._times_at(change.start, change.added))
        return self._applied(change.inverse, undos=undos, redos=(*self.redos, change))

    def redo(self) -> Game[S]:
        if not self.redos or not self._can_apply(change := self.redos[-1]):
            raise Refused("There is nothing to redo.")
        undos = self.undos if change.is_one_new_move else (*self.undos, change)
        return self._applied(change, undos=undos, redos=self.redos[:-1])

    def take_back(self, change: Change, start: int, what: str) -> Game[S]:
        """Reverse one earlier change, whose lines now begin at index `start`, and keep all later changes."""
        moves = len(self.lines) - len(change.added) + len(change.removed)
        return self._recorded(change.inverse._replace(what=what, moves=moves, start=start, is_take_back=True))

    def made_by(self, player: str) -> Game[S]:
        """Return the game with `player` recorded as the author of the latest change and of the lines that it added."""
        if self.latest is None:
            return self
        for swap in self.latest.swaps_in("rename"):
            if swap.path[1] == "player" and swap.old == player:
                player = str(swap.new)
        change = self.latest._replace(by=player)
        if not (change.is_take_back or change.is_amendment or change.added_by):  # these keep their lines' authors
            change = change._replace(added_by=(player,) * len(change.added))
        undos = self.undos
        if undos and undos[-1] == self.latest:
            undos = (*undos[:-1], change)
        entered_by = self._authors_with(change, replacing=len(change.added))
        return self.but(undos=undos, entered_by=entered_by, latest=change, entered=self.entered)

    def _authors_with(self, change: Change, replacing: int) -> tuple[str, ...]:
        """Return `entered_by` with `replacing` entries from `change.start` on replaced by the added lines' authors."""
        if not (self.entered_by or change.added_by):
            return ()
        old = self.entered_by or ("",) * len(self.lines)
        new = change.added_by or ("",) * len(change.added)
        return _unless_blank(old[: change.start] + new + old[change.start + replacing :])

    def _times_at(self, start: int, lines: Sequence[str]) -> Times:
        return _unless_blank(self.times[start : start + len(lines)])

    def _times_after(self, change: Change) -> Times:
        old = self.times or (0,) * len(self.lines)
        new = change.added_times or (0,) * len(change.added)
        return _unless_blank(old[: change.start] + new + old[change.start + len(change.removed) :])

    def _clock_after(self, change: Change) -> Clock:
        """Return the clock after `change`. A last turn that is taken back goes on from its time, and a redo ends it."""
        if change.start + len(change.removed) < len(self.lines) or not (change.removed_times or change.added_times):
            return self.clock
        seconds = self.clock.seconds + sum(change.removed_times) - sum(change.added_times)
        return self.clock._replace(seconds=max(0, seconds), is_nudged=False)

    def _can_apply(self, change: Change) -> bool:
        """Return whether the lines and names that `change` replaces match those that the game has now."""
        if not all(map(self._has_names_of, change.swaps)):
            return False
        if len(self.lines) != change.inverse.moves or not 0 <= change.start <= len(self.lines):
            return False
        return self.lines[change.start : change.start + len(change.removed)] == change.removed

    def _has_names_of(self, swap: Swap) -> bool:
        if swap.path[0] == "setup":
            return bool(getattr(self.setup, swap.path[1]) == swap.old)
        if swap.path[0] == "rename":
            _, old, new, among = swap.renaming(self.setup)
            return old in among and all(fold(name) != fold(new) for name in among if name != old)
        return True

    def _recorded(self, change: Change, *, redos: tuple[Change, ...] = (), **fields: object) -> Game[S]:
        """Apply `change` as a new step of undo. `redos` replaces the redo steps, and `fields` any other fields."""
        authors = self.entered_by[change.start : change.start + len(change.removed)]
        change = change._replace(
            removed_by=_unless_blank(authors), removed_times=self._times_at(change.start, change.removed)
        )
        return self._applied(change, undos=(*self.undos, change), redos=redos, **fields)

    def _applied(self, change: Change, **fields: object) -> Game[S]:
        if change.moves > limits.MOVES:
            raise Unreadable(f"A game can have {limits.MOVES:,} moves at most.")
        lines = self.lines[: change.start] + change.added + self.lines[change.start + len(change.removed) :]
        if rows := {path[1:]: new for path, _, new in change.swaps_in("box")}:
            fields["box"] = self.box.with_stored(rows)
        if house := {path[-1]: new for path, _, new in change.swaps_in("rules")}:
            fields["house"] = self.rules.checked_house({**self.house, **house})
        fields["entered_by"] = self._authors_with(change, replacing=len(change.removed))
        fields["times"] = self._times_after(change)
        fields.setdefault("clock", self._clock_after(change))
        fields["plans"] = self._plans_after(change)
        fields["passed"] = self._dismissed_after(change)
        fields["details"] = self.details._replace(**_new_values(change, "details"))
        if change.changes_seats:  # some questions and plans go by the seat
            setup = self.rules.checked_setup(self.setup._replace(**_new_values(change, "setup")))
            fields.update(setup=setup, passed=(), plans=())
        game = self.but(lines=lines, latest=change, **fields)
        for swap in change.swaps_in("rename"):
            renaming = swap.renaming(game.setup)
            game = game._renamed(renaming, change._replace(by=renaming.player(change.by)))
        return game

    def _renamed(self, renaming: Renaming, change: Change) -> Game[S]:
        renamer, player = Renamer(self.rules, self.setup, renaming), renaming.player
        players, genres = tuple(map(player, self.setup.players)), tuple(map(renaming.genre, self.setup.genres))
        return self.but(
            latest=change,
            setup=self.setup._replace(players=players, genres=genres),
            lines=renamer.lines(self.lines),
            undos=renamer.steps(self.undos),
            redos=renamer.steps(self.redos),
            entered_by=tuple(map(player, self.entered_by)),
            passed=tuple(each._replace(question=renamer.sentence(each.question)) for each in self.passed),
            plans=tuple(each._replace(player=player(each.player), line=renamer.line(each.line)) for each in self.plans),
        )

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


def _new_values(change: Change, group: str) -> dict[str, Any]:
    return {swap.path[1]: swap.new for swap in change.swaps_in(group)}


def _unless_blank(notes: tuple[T, ...]) -> tuple[T, ...]:
    """Return the lines' authors or times, or () if all are blank, so that the file need not store them."""
    return notes if any(notes) else ()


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
