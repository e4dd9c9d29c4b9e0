"""Paying and collecting."""

from collections.abc import Iterable

from companion.core.limits import held
from companion.fest.state import Play, Player
from companion.fest.sums import MONEY_CAP


def _moved(player: Player, amount: int) -> str:
    before, player.money = player.money, held(player.money + amount, 0, MONEY_CAP)
    return f"{before} → {player.money}{' (the most)' if before + amount > MONEY_CAP else ''}"


def collect(play: Play, player: Player, amount: int, why: str = "") -> None:
    play.note(f"{player.name} collects {amount}{f' ({why})' if why else ''}, {_moved(player, amount)}")


def earn(play: Play, player: Player, amount: int, why: str) -> None:
    """Collects the money that is the point of the move. What of it fits under the limit is the receipt's gist."""
    before = player.money
    collect(play, player, amount, why)
    play.receipt.outcome = f"+{player.money - before}"


def collect_each(play: Play, why: str, amounts: Iterable[tuple[Player, int]]) -> None:
    play.note(
        f"{why}: " + ", ".join(f"{player.name} +{amount} ({_moved(player, amount)})" for player, amount in amounts)
    )


def pay(play: Play, price: int, what: str, working: str = "") -> None:
    """The whole price must be in hand. A negative one is an income."""
    player = play.state.players[play.seat]
    why = f" ({working})" if working else ""
    if price > player.money:
        play.breach(
            "money", f"{player.name} has {player.money} money, and {what} costs {price}{why}.", "Collect money instead"
        )
    if price < 0:
        collect(play, player, -price, working)
    elif price:
        play.note(f"{player.name} pays {price}{why}, {_moved(player, -price)}")
