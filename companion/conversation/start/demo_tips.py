"""The three things that a demo suggests before its first move: a card, a plan, and the phones."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.messages import Advice, Message, line
from companion.conversation.visibility import visible_plan
from companion.core.blocks import Span
from companion.core.game import AnyGame

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice
    from companion.conversation.shared_game import SharedGame

_Words = tuple[str | Span | Advice, ...]


class _Card(NamedTuple):
    """A card of the player to move."""

    invitation: str
    how: str


_CARDS = {
    "fest": _Card("Play the card in Tarja's hand", "pick Project, then Night Market"),
    "hair": _Card("Let Axl's Talent Riff Machine add 2 to a Song", "pick Song, then a 5"),
}


def things_to_try(shared: SharedGame, device: BaseDevice) -> Message:
    """Each can be done on this device. There are none for any other game, or on a screen that only watches."""
    if not shared.file.record.demo or shared.revision or device.only_watches:
        return ()
    from companion.store.demo import is_as_it_opens

    game = shared.game
    if not is_as_it_opens(game):
        return ()
    return (
        line(Span("Try: ", "lead"), *_card(game, device)),
        line(Span("Or:  ", "lead"), *_plan(shared, device)),
        line(Span("Or:  ", "lead"), *_phones(device)),
    )


def _card(game: AnyGame, device: BaseDevice) -> _Words:
    card, on_turn = _CARDS[game.rules.game], game.table.name(game.table.state.turn)
    if device.player in (None, on_turn):
        return (Span(card.invitation, "strong"), f": {card.how}.")
    return (Span(card.invitation, "strong"), f": open the Menu, and enter for {on_turn}.")


def _plan(shared: SharedGame, device: BaseDevice) -> _Words:
    planners = [name for name in shared.game.setup.players if visible_plan(name, shared, device)]
    if device.player in planners:
        return (Span("See the plan that you have kept", "strong"), ": ", Advice.WHAT_IF, ".")
    if device.player is None and planners:
        invitation = f"See the plan that {planners[0]} has kept"
        return (Span(invitation, "strong"), ": ", Advice.WHAT_IF, ", then Another player.")
    return (Span("Work out a move, and book nothing", "strong"), ": ", Advice.WHAT_IF, ".")


def _phones(device: BaseDevice) -> _Words:
    """A device that cannot let phones in is shown the score instead."""
    if device.session.make_server and not device.IS_PHONE:
        return (Span("Take a seat with your phone", "strong"), ": ", Advice.PHONES, ", and scan the code.")
    return (Span("See who is ahead", "strong"), ": ", Advice.SCORE, ".")
