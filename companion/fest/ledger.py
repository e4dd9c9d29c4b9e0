"""Changing a figure of the books, and saying so on the receipt. Figures go by the labels of their corrections."""

from collections.abc import Iterable
from typing import Literal, get_args

from companion.core.limits import NUMBER, clamp
from companion.core.receipts import FigureChange, Receipt
from companion.core.text.english import counted, listed
from companion.fest.rulebook import MONEY_CAP, TRACKS, Track, Unlock, say_step
from companion.fest.state import Play, Player

_UNLOCKS: dict[Unlock, str] = {"slots": "top time slots", "mud": "mud"}


def record(play: Play, player: Player | None, figure: str, before: int | str, after: int | str, why: str = "") -> None:
    """Puts a change on the receipt, as data and as "Simone's money 20 → 12 (artist)". With no player it is the table's."""
    name = player.name if player else None
    text = f"{name}'s {figure} {before} → {after}" if name else f"{figure} {before} → {after}"
    play.changed(FigureChange(name, figure, before, after, why), f"{text} ({why})" if why else text)


def add_sponsors(play: Play, player: Player, amount: int, why: str = "") -> None:
    before, player.sponsors = player.sponsors, clamp(player.sponsors + amount)
    if player.sponsors != before:
        record(play, player, "sponsor income", before, player.sponsors, why)


def add_to_hand(play: Play, player: Player, amount: int, why: str = "") -> None:
    before, player.hand = player.hand, clamp(player.hand + amount)
    if player.hand != before:
        record(play, player, "projects in hand", before, player.hand, why)


def add_venue_vp(play: Play, player: Player, amount: int) -> None:
    before, player.venue = player.venue, clamp(player.venue + amount, -NUMBER)
    if player.venue != before:
        record(play, player, "venue VP", before, player.venue)


def move_hype(play: Play, player: Player, space: int, why: str = "") -> None:
    before, player.hype = player.hype, space
    if space != before:
        record(play, player, "hype", before, space, why)


def move_token(play: Play, player: Player, track: Track, step: int, why: str = "") -> None:
    """The change is in printed values. Where those do not show how far the token goes, the steps are given."""
    before = getattr(player, track)
    setattr(player, track, step)
    if step == before:
        return
    values = play.box.known(("tracks", track, "values"))
    was, now = values.at(before), values.at(step)
    if was is None or now is None:
        record(play, player, f"{TRACKS[track]} token", say_step(before), say_step(step), why)
        return
    if was == now or values.in_order().count(now) > 1:
        direction = "up" if step > before else "down"
        why = f"{direction} {counted(abs(step - before), 'step')}"
    record(play, player, TRACKS[track], was, now, why)


def set_unlocked(play: Play, player: Player, unlock: Unlock, *, is_unlocked: bool) -> None:
    if getattr(player, unlock) == is_unlocked:
        return
    setattr(player, unlock, is_unlocked)
    if is_unlocked:
        record(play, player, _UNLOCKS[unlock], "locked", "unlocked", "take the token")
    else:
        record(play, player, _UNLOCKS[unlock], "unlocked", "locked", "return the token")


Earning = Literal["collected", "sale", "ticket price"]
"""The reasons for money that is the point of a move, as against a benefit or a refresh on the way."""


def collect(play: Play, player: Player, amount: int, why: str = "") -> None:
    """Money stays between 0 and its limit. A negative amount is a loss."""
    before, player.money = player.money, clamp(player.money + amount, 0, MONEY_CAP)
    if player.money != before:
        record(play, player, "money", before, player.money, why)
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
