"""What one device has done in a game, so that its Undo takes back just that."""

from typing import NamedTuple

from companion.core.changes import Change, KeptPlan, Pass
from companion.core.game import AnyGame


class PlanChange(NamedTuple):
    """A plan that was kept or dropped, once so many moves had been made."""

    player: str
    old: KeptPlan | None
    new: KeptPlan | None
    after: int


Action = Change | Pass | PlanChange


class OwnActions:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        """The latest comes last."""
        self.has_done_more = False
        """Since the latest action, the device has done something that cannot be undone, such as answering the box."""

    @property
    def latest(self) -> Action | None:
        return self.actions[-1] if self.actions else None

    def note(self, before: AnyGame, after: AnyGame) -> None:
        """Add what the device has done to make one game of the other."""
        done = _actions_between(before, after)
        self.actions += done
        self.has_done_more = not done

    def forget(self, action: Action) -> None:
        """Drop an action that has been taken back, and those after it."""
        keys = [key_of(each) for each in reversed(self.actions)]
        if key_of(action) in keys:
            del self.actions[-1 - keys.index(key_of(action)) :]
        self.has_done_more = False

    def follow_renaming(self, before: AnyGame, after: AnyGame) -> None:
        """Spell the actions as the game now does."""
        lines = dict(zip(before.lines, after.lines, strict=True))
        for old, new in zip(before.undos, after.undos, strict=False):
            lines |= dict(zip((*old.removed, *old.added), (*new.removed, *new.added), strict=False))
        passes = dict(zip(before.passed, after.passed, strict=False))
        plans = dict(zip(before.plans, after.plans, strict=False))

        def renamed(action: Action) -> Action:
            if isinstance(action, Change):
                removed, added = (
                    tuple(lines.get(line, line) for line in each) for each in (action.removed, action.added)
                )
                return action._replace(removed=removed, added=added)
            if isinstance(action, Pass):
                return passes.get(action, action)
            plan = plans.get(action.new) if action.new else None
            return action._replace(player=plan.player, new=plan) if plan else action

        self.actions = list(map(renamed, self.actions))


def key_of(action: Action) -> tuple[object, ...]:
    """Return what an action is known by. A change has other words and authors once it is a step of undo."""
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
