"""Taps on one band's switches and steppers from two devices."""

from companion.conversation.page import Revision
from companion.conversation.play.game_place import GamePlace
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.blocks import At
from companion.core.changes import Change
from companion.core.game import AnyGame
from companion.core.receipts import Receipt
from companion.core.table import Setting
from companion.core.values import Number


class Switches:
    """The yes-or-no cells as one device has been shown them. Two people who tap the same one mean the same thing."""

    def __init__(self, place: GamePlace) -> None:
        self._place = place
        self._settings: dict[At, Setting] = {}
        self._turned_elsewhere: dict[At, Revision] = {}

    def follow(self, settings: dict[At, Setting]) -> None:
        by = self._place.shared.changed_by
        for at, old in self._settings.items():
            if settings[at].value == old.value:
                continue
            if by and by.device is self._place.device:
                self._turned_elsewhere.pop(at, None)
            else:
                self._turned_elsewhere[at] = self._place.shared.revision
        self._settings = settings

    def begin_round(self) -> None:
        self._turned_elsewhere.clear()

    def meant_by_tap(self, at: At) -> str:
        """Returns the opposite of what the tapped page showed."""
        was_on = self._settings[at].value
        if self._place.seen < self._turned_elsewhere.get(at, 0):
            was_on = not was_on
        return "no" if was_on else "yes"

    def confirm_turning_back(self, at: At, word: str) -> Task[None]:
        """Asks before a tap reverses what another device has entered in this round."""
        if at not in self._turned_elsewhere:
            return
        setting, name = self._settings[at], self._place.table.name(at[1] - 1)
        if word != (now := setting.say(setting.value)):
            detail = [f"Someone else has set {name}'s {setting.label} to {now}."]
            yield from confirm_or_withdraw(f"Change it to {word}?", detail, yes="Yes, change it", no="No, leave it")


def step_built_on(game: AnyGame, change: Change) -> tuple[int, Setting, int] | None:
    """Returns the seat, the figure and the size of a stepper's tap from which later taps have counted on.

    Each tap is saved as the figure that it came to, so removing that one would change nothing.
    """
    if not change.is_one_new_move or game.lines[change.start : change.start + 1] != change.added:
        return None
    own, *later = game.replay.receipts[change.start :]
    if not (own.move and own.move.player and own.move.verb.name == "set" and own.changes):
        return None
    seat, figure = game.table.seat_of(own.move.player), own.changes[0].figure
    setting = next(each for each in game.rules.settings(game.table, seat) if each.label == figure)
    if not isinstance(setting.kind, Number):
        return None
    steps = [step for receipt in (own, *later) if (step := _set_by(receipt, own.move.player, figure))]
    if len(steps) > 1 and all(abs(step) == setting.kind.usual.step for step in steps):
        return seat, setting, steps[0]
    return None


def _set_by(receipt: Receipt, player: str, figure: str) -> int:
    """Returns how far a `set` has moved that figure."""
    if not (receipt.move and receipt.move.verb.name == "set"):
        return 0
    changes = [each for each in receipt.changes[:1] if (each.player, each.figure) == (player, figure)]
    return sum(int(each.after) - int(each.before) for each in changes)
