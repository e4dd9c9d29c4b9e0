"""What a player's phone adds to the latest move: what the ones before it have paid that player."""

from companion.conversation.messages import Message
from companion.core.blocks import LabelledReceipt, Span
from companion.core.game import AnyGame
from companion.core.receipts import Receipt, Summary, summarize

_MOVES_LOOKED_AT = 20
_MOST_TOLD = 3


def earlier_for(player: str, game: AnyGame) -> Message:
    """Return what the moves before the latest have paid the player since their own last one, newest first.

    Their own move's receipt stays too, until somebody else takes a turn.
    """
    receipts = game.replay.receipts
    found: list[Summary] = []
    has_turn_passed = False
    for receipt in reversed(receipts[-_MOVES_LOOKED_AT:]):
        is_latest = receipt is receipts[-1]
        if receipt.move and receipt.move.player == player:
            if not (is_latest or has_turn_passed):
                found.append(summarize([receipt])._replace(owed=(), next_up=()))
            break
        has_turn_passed = has_turn_passed or bool(receipt.move and receipt.move.verb.action)
        if not is_latest and any(change.player == player for change in receipt.changes):
            found.append(_share_of(player, receipt))
    return tuple(LabelledReceipt(Span("Before that:", "quiet"), each) for each in found[:_MOST_TOLD])


def _share_of(player: str, receipt: Receipt) -> Summary:
    own = tuple(owner for owner in summarize([receipt]).owners if owner.player == player)
    return summarize([])._replace(headlines=(receipt.sentence,), owners=own)
