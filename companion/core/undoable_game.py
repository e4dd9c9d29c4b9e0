"""A game's fields, and how a `Change` is applied to them, undone and redone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from companion.core import limits
from companion.core.box import Box
from companion.core.clock import Clock, Times
from companion.core.errors import Refused, Unreadable
from companion.core.notation import parse_move, split_moves
from companion.core.receipts import Receipt
from companion.core.renaming import Renamer
from companion.core.replay import Replay
from companion.core.setup import Details, Renaming, Setup
from companion.core.table import Rules, S, Table
from companion.core.text.matching import fold
from companion.core.undo_history import Change, KeptPlan, Pass, Swap

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class UndoableGame(Generic[S]):
    """A game's rules, set-up, box and lines of moves, with its history. Its subclass `Game` makes the changes."""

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

    @cached_property
    def replay(self) -> Replay[S]:
        start = Table(self.rules, self.setup, self.box, self.house, self.rules.start(self.setup, self.box))
        return Replay(start, self.lines, self.earlier.pop() if self.earlier else None)

    def but(self, **fields: object) -> Self:
        """Return a copy with these fields changed, which reuses this game's replay where it can."""
        same_start = all(fields[name] == getattr(self, name) for name in ("box", "house", "setup") if name in fields)
        played = [self.__dict__["replay"]] if "replay" in self.__dict__ else list(self.earlier)
        changes: dict[str, Any] = {"latest": None, "entered": (), **fields, "earlier": played if same_start else []}
        return replace(self, **changes)

    def undo(self) -> Self:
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

    def _undone(self, change: Change, undos: tuple[Change, ...]) -> Self:
        change = change._replace(added_times=self._times_at(change.start, change.added))
        return self._applied(change.inverse, undos=undos, redos=(*self.redos, change))

    def redo(self) -> Self:
        if not self.redos or not self._can_apply(change := self.redos[-1]):
            raise Refused("There is nothing to redo.")
        undos = self.undos if change.is_one_new_move else (*self.undos, change)
        return self._applied(change, undos=undos, redos=self.redos[:-1])

    def take_back(self, change: Change, start: int, what: str) -> Self:
        """Reverse one earlier change, whose lines now begin at index `start`, and keep all later changes."""
        moves = len(self.lines) - len(change.added) + len(change.removed)
        return self._recorded(change.inverse._replace(what=what, moves=moves, start=start, is_take_back=True))

    def made_by(self, player: str) -> Self:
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

    def _recorded(self, change: Change, *, redos: tuple[Change, ...] = (), **fields: object) -> Self:
        """Apply `change` as a new step of undo. `redos` replaces the redo steps, and `fields` any other fields."""
        authors = self.entered_by[change.start : change.start + len(change.removed)]
        change = change._replace(
            removed_by=_unless_blank(authors), removed_times=self._times_at(change.start, change.removed)
        )
        return self._applied(change, undos=(*self.undos, change), redos=redos, **fields)

    def _applied(self, change: Change, **fields: object) -> Self:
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

    def _renamed(self, renaming: Renaming, change: Change) -> Self:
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

    def _is_booked(self, kept: KeptPlan) -> bool:
        """Return whether the plan's player has since made a move with the planned verb. A free one is another move."""
        try:
            planned = parse_move(split_moves(kept.line)[0], self.replay.table, partial=True)
        except Unreadable:
            return False
        moves = (receipt.move for receipt in self.replay.receipts[kept.after :] if receipt.move)
        made = (move for move in moves if move.player == kept.player and move.verb is planned.verb)
        return any(planned.values.get("free") or not move.values.get("free") for move in made)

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


def _new_values(change: Change, group: str) -> dict[str, Any]:
    return {swap.path[1]: swap.new for swap in change.swaps_in(group)}


def _unless_blank(notes: tuple[T, ...]) -> tuple[T, ...]:
    """Return the lines' authors or times, or () if all are blank, so that the file need not store them."""
    return notes if any(notes) else ()
