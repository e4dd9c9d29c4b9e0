"""What a player's phone adds to the latest move: what the ones before it have paid that player."""

from companion.conversation.messages import LabelledReceipt, Message, Span
from companion.core.game import AnyGame
from companion.core.receipts import Receipt, Summary, summarize

_MOVES_LOOKED_AT = 20
_MOST_TOLD = 3


def earlier_for(player: str, game: AnyGame) -> Message:
    """The others' moves that changed the player's figures since their own last one, newest first, but for the latest."""
    receipts = game.replay.receipts
    found: list[Receipt] = []
    for receipt in reversed(receipts[-_MOVES_LOOKED_AT:]):
        if receipt.move and receipt.move.player == player:
            break
        if receipt is not receipts[-1] and any(change.player == player for change in receipt.changes):
            found.append(receipt)
    return tuple(LabelledReceipt(Span("Before that:", "quiet"), _share_of(player, each)) for each in found[:_MOST_TOLD])


def _share_of(player: str, receipt: Receipt) -> Summary:
    own = tuple(owner for owner in summarize([receipt]).owners if owner.player == player)
    return summarize([])._replace(headlines=(receipt.sentence,), owners=own)
