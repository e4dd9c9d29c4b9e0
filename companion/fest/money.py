"""Paying and collecting."""

from collections.abc import Iterable
from typing import Literal, get_args

from companion.core.limits import clamp
from companion.core.receipts import Receipt
from companion.core.text.english import listed
from companion.fest import changes
from companion.fest.state import Play, Player
from companion.fest.sums import MONEY_CAP

Earning = Literal["collected", "sale", "ticket price"]
"""The reasons for money that is the point of a move, as against a benefit or a refresh on the way."""


def collect(play: Play, player: Player, amount: int, why: str = "") -> None:
    """Money stays between 0 and its limit. A negative amount is a loss."""
    before, player.money = player.money, clamp(player.money + amount, 0, MONEY_CAP)
    if player.money != before:
        changes.record(play, player, "money", before, player.money, why)
    if before + amount > MONEY_CAP:
        lost = play.receipt.lost
        lost[player.name] = lost.get(player.name, 0) + before + amount - MONEY_CAP


def warn_of_losses(play: Play) -> None:
    if losses := [f"{name} loses {amount}" for name, amount in play.receipt.lost.items()]:
        play.note(f"Money stops at {MONEY_CAP}: {listed(losses)}", "warn")


def earn(play: Play, player: Player, amount: int, why: Earning) -> None:
    """Collects the money that is the point of the move."""
    collect(play, player, amount, why)


def earned(receipt: Receipt, player: str | None) -> int:
    """How much of what the player earned in a move fitted under the limit."""
    return sum(
        int(change.after) - int(change.before)
        for change in receipt.changes
        if (change.player, change.figure) == (player, "money") and change.why in get_args(Earning)
    )


def collect_each(play: Play, why: str, amounts: Iterable[tuple[Player, int]]) -> None:
    for player, amount in amounts:
        collect(play, player, amount, why)


def pay(play: Play, price: int, what: str, working: str = "", *, why: str = "") -> None:
    """The whole price must be in hand. A negative one is an income.

    `what` and `working` explain the price in a refusal, and `why` stands beside the change on the receipt.
    """
    player = play.state.players[play.seat]
    play.receipt.price, play.receipt.short = price, max(0, price - player.money)
    if price > player.money:
        cost = f"{price} ({working})" if working else str(price)
        play.breach(
            "money", f"{player.name} has {player.money} money, and {what} costs {cost}.", "Collect money instead"
        )
    collect(play, player, -price, why)
