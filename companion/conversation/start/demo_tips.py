"""The three tips that a demo shows until its first move: try a card, try a "What if?" plan, and join by phone."""

from companion.conversation.messages import Advice, Message, line
from companion.conversation.place import BaseDevice
from companion.conversation.shared_game import SharedGame
from companion.conversation.visibility import visible_plan
from companion.core.blocks import Span
from companion.store.demo import has_only_demo_moves

_Tip = tuple[str, tuple[str | Advice, ...]]
"""A demo tip: what to try, and the instructions for doing it on this device."""


def tips_for_demo(shared: SharedGame, device: BaseDevice) -> Message:
    """Return the tips for a demo in which nothing has been played yet. Return () for other games and for watchers."""
    if not shared.file.record.demo or shared.revision or device.only_watches or not has_only_demo_moves(shared.game):
        return ()
    tips = _card_tip(shared, device), _plan_tip(shared, device), _phones_tip(device)
    return tuple(
        line(Span(lead, "lead"), Span(what, "strong"), ": ", *how)
        for lead, (what, how) in zip(("Try: ", "Or:  ", "Or:  "), tips, strict=True)
    )


def _card_tip(shared: SharedGame, device: BaseDevice) -> _Tip:
    table, (what, how) = shared.game.table, shared.type.demo_tip
    on_turn = table.name(table.state.turn)
    return what, (
        how
        if device.player in (None, on_turn)
        else f"open the Menu, tap “Enter for another player”, and pick {on_turn}.",
    )


def _plan_tip(shared: SharedGame, device: BaseDevice) -> _Tip:
    planners = [name for name in shared.game.setup.players if visible_plan(name, shared, device)]
    if device.player in planners:
        return "See the plan that you have kept", (Advice.WHAT_IF, ".")
    if device.player is None and planners:
        return f"See the plan that {planners[0]} has kept", (Advice.WHAT_IF, ", then Another player.")
    return "See what a move would do", (Advice.WHAT_IF, ".")


def _phones_tip(device: BaseDevice) -> _Tip:
    """Return a tip to join by phone or, on a phone or where phones are unavailable, a tip to view the score."""
    if device.session.make_server and not device.IS_PHONE:
        return "Take a seat with your phone", (Advice.PHONES, ", and scan the code.")
    return "See who is ahead", (Advice.SCORE, ".")
