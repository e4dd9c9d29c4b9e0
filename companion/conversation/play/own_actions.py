"""Tracks which of a game's changes each device or player made, so that their Undo reverses only their own."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.core.errors import Refused, Unreadable
from companion.core.game import AnyGame
from companion.core.notation import parse_head
from companion.core.undo_history import Change, KeptPlan, Pass
from companion.core.values import Reading


class PlanChange(NamedTuple):
    """An undoable record that a player saved, replaced or dropped their "What if?" plan."""

    player: str
    old: KeptPlan | None
    new: KeptPlan | None
    after: int
    """The game's number of moves when the plan changed."""


Action = Change | Pass | PlanChange


class OwnActions:
    """The things that one device has done in one game and could undo."""

    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.has_untracked_change = False
        """Whether the device's last change is missing from `actions`, like a box answer, which has no undo."""

    @property
    def latest(self) -> Action | None:
        return self.actions[-1] if self.actions else None

    def note(self, before: AnyGame, after: AnyGame) -> None:
        """Record the actions that this device performed, by comparing the game `before` and `after` its change."""
        done = _actions_between(before, after)
        self.actions += done
        self.has_untracked_change = not done

    def forget(self, action: Action) -> None:
        """Drop an action that has been taken back, and all later ones."""
        keys = [key_of(each) for each in reversed(self.actions)]
        if key_of(action) in keys:
            del self.actions[-1 - keys.index(key_of(action)) :]
        self.has_untracked_change = False

    def follow_renaming(self, before: AnyGame, after: AnyGame) -> None:
        """Rewrite the recorded actions with the new name, after a player or a genre was renamed."""
        lines = dict(zip(before.lines, after.lines, strict=True))
        for old, new in zip(before.undos, after.undos, strict=False):
            lines |= dict(zip((*old.removed, *old.added), (*new.removed, *new.added), strict=False))
        passes = dict(zip(before.passed, after.passed, strict=False))
        plans = dict(zip(before.plans, after.plans, strict=False))

        def respelled(old_lines: Sequence[str]) -> tuple[str, ...]:
            return tuple(lines.get(line, line) for line in old_lines)

        def renamed(action: Action) -> Action:
            if isinstance(action, Change):
                return action._replace(removed=respelled(action.removed), added=respelled(action.added))
            if isinstance(action, Pass):
                return passes.get(action, action)
            plan = plans.get(action.new) if action.new else None
            return action._replace(player=plan.player, new=plan) if plan else action

        self.actions = list(map(renamed, self.actions))


def key_of(action: Action) -> tuple[object, ...]:
    """Return a key to compare actions by. It leaves out a change's description and authors, which undo rewrites."""
    if isinstance(action, Change):
        return action.start, action.removed, action.added, tuple(swap.path for swap in action.swaps)
    return action


def _actions_between(before: AnyGame, after: AnyGame) -> list[Action]:
    if (change := after.latest) and after.undos != before.undos:
        return [change]
    if change and after.lines != before.lines:  # undo takes new moves back one by one
        return [Change("", at + 1, at, added=(line,)) for at, line in enumerate(change.added, change.start)]
    actions: list[Action] = [each for each in after.passed[-1:] if each not in before.passed]
    for player in after.setup.players if after.plans != before.plans else ():
        if (old := before.kept_plan(player)) != (new := after.kept_plan(player)):
            actions.append(PlanChange(player, old, new, len(after.lines)))
    return actions


class OwnChange(NamedTuple):
    """A change that `latest_change` has found in a game's history."""

    change: Change
    start: int
    """The index of the change's first move in the game now, after any later insertions and deletions."""
    is_latest: bool
    """Whether nobody has changed anything since, so that a plain undo takes it back."""
    is_own: Callable[[Change], bool]
    """The predicate that was passed to `latest_change`, kept so that the search can be repeated."""


def latest_change(game: AnyGame, is_own: Callable[[Change], bool]) -> OwnChange | None:
    """Return the newest change that satisfies `is_own` and can still be reversed, or None.

    Reversals are skipped, as are changes that were later edited or reversed. The search stops at a change of seats.
    """
    since: list[Change] = []
    for change in _newest_first(game):
        if change.changes_seats and since:
            return None
        if is_own(change) and not change.is_take_back and (start := _start_after(change, since[::-1])) is not None:
            return OwnChange(change, start, not since, is_own)
        if change.changes_seats:  # what came before it was done at another table
            return None
        since.append(change)
    return None


def author_of(change: Change, game: AnyGame) -> str | None:
    """Return the player on whose device a change was made, or else the player whose move it enters, if any."""
    if change.by or not change.is_one_new_move:
        return change.by or None
    try:
        return parse_head(change.added[0], Reading(game.table))[1]
    except Unreadable:
        return None


def _newest_first(game: AnyGame) -> Iterator[Change]:
    """Yield a game's changes in the order in which repeated undo would take them back."""
    while True:
        try:
            earlier = game.but(redos=()).undo()
        except Refused:
            return
        is_renaming = earlier.redos[-1].swaps_in("rename")
        yield game.undos[len(earlier.undos)] if is_renaming else earlier.redos[-1]
        game = game.but(undos=game.undos[: len(earlier.undos)]) if is_renaming else earlier  # the names stay today's


def _start_after(change: Change, later_changes: Sequence[Change]) -> int | None:
    """Return where `change`'s moves start after `later_changes`, or None if those altered its moves or box rows."""
    start, paths = change.start, {swap.path for swap in change.swaps}
    for later in later_changes:
        if any(swap.path in paths for swap in later.swaps):
            return None
        if later.is_take_back and not change.added and later.start == start and later.added == change.removed:
            return None  # a deletion that was taken back already
        if change.swaps or later.start >= start + len(change.added):
            continue
        if later.start + len(later.removed) > start:
            return None
        start += len(later.added) - len(later.removed)
    return start
