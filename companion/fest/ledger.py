"""Changes a player's money, tokens and other values, and records each change on the move's receipt."""

from typing import Literal

from companion.core.limits import NUMBER, clamp
from companion.core.receipts import FigureChange, Receipt
from companion.core.text.english import listed
from companion.fest.rulebook import MONEY_CAP, TRACKS, Track, Unlock, say_step
from companion.fest.state import Play, Player, track_value

Figure = Literal["money", "sponsors", "hand", "hype", "venue"]
LABELS: dict[Figure, str] = {
    "money": "money",
    "sponsors": "sponsor income",
    "hand": "projects in hand",
    "hype": "hype",
    "venue": "venue VP",
}
TAKEN, SOLD, COMPLETED = "card taken", "sold", "completed"
"""The reasons for which an action changes the projects in a hand."""
_EARNED = "earned"
"""The id of receipt notes for money from the action itself, as opposed to a benefit or a refresh."""
_RANGES = {"money": (0, MONEY_CAP), "venue": (-NUMBER, NUMBER)}
_UNLOCK_LABELS: dict[Unlock, str] = {"slots": "top time slots", "mud": "mud"}


def record(play: Play, change: FigureChange, id: str = "") -> None:
    """Add a change such as "money 5 → 8" to the receipt."""
    text = f"{change.figure} {change.before} → {change.after}"
    if change.player:
        text = f"{change.player}'s {text}"
    play.changed(change, f"{text} ({change.why})" if change.why else text, id)


def add(play: Play, player: Player, figure: Figure, amount: int, why: str = "", id: str = "") -> None:
    """Add `amount`, which may be negative, to a player's `figure`, clamp it to its range, and record the change."""
    before = getattr(player, figure)
    after = clamp(before + amount, *_RANGES.get(figure, ()))
    if after != before:
        setattr(player, figure, after)
        record(play, FigureChange(player.name, LABELS[figure], before, after, why, figure), id)
        if figure == "sponsors":
            play.explain("sponsors")
    if figure == "money" and before + amount > MONEY_CAP:
        play.receipt.lost[player.name] = play.receipt.lost.get(player.name, 0) + before + amount - MONEY_CAP


def warn_of_lost_money(play: Play) -> None:
    if losses := [f"{name} loses {amount}" for name, amount in play.receipt.lost.items()]:
        play.note(f"Money stops at {MONEY_CAP}: {listed(losses)}", "warn")


def earn(play: Play, player: Player, money: int, why: str) -> None:
    add(play, player, "money", money, why, _EARNED)


def earned(receipt: Receipt, player: str | None) -> int:
    """Return the money that `player` got from a move's action, excluding benefits, refreshes and any over the cap."""
    changes = (note.change for note in receipt.find(_EARNED))
    return sum(int(each.after) - int(each.before) for each in changes if each and each.player == player)


def pay(play: Play, price: int, purchase: str, working: str = "", *, why: str) -> None:
    """Charge the moving player `price`. If they have too little, record a breach that explains the price."""
    player = play.state.players[play.seat]
    play.receipt.price, play.receipt.short = price, max(0, price - player.money)
    if price > player.money:
        cost = f"{price} ({working})" if working else price
        gap = f"{player.name} has {player.money} money, and {purchase} costs {cost}."
        play.breach("money", gap, "Collect money instead")
    add(play, player, "money", -price, why)


def pay_ticket_price(play: Play, player: Player) -> None:
    earn(play, player, track_value(play.box, player, "ticket"), "ticket price")


def pay_others_ticket_price(play: Play) -> None:
    for seat, player in enumerate(play.state.players):
        if seat != play.seat:
            pay_ticket_price(play, player)
            play.explain("stereo", seat)


def move_token(play: Play, player: Player, track: Track, step: int, why: str = "") -> None:
    """Move a player's track token to `step`. Record the printed values, or the steps if those are unknown."""
    before = getattr(player, track)
    if step == before:
        return
    setattr(player, track, step)
    values = play.box.known(("tracks", track, "values"))
    figure, was, now = TRACKS[track], values.at(before), values.at(step)
    if was is None or now is None:
        figure, was, now = f"{TRACKS[track]} token", say_step(before), say_step(step)
    record(play, FigureChange(player.name, figure, was, now, why, track, step - before))
    play.explain("tracks")


def set_unlocked(play: Play, player: Player, unlock: Unlock, *, is_unlocked: bool) -> None:
    if getattr(player, unlock) == is_unlocked:
        return
    setattr(player, unlock, is_unlocked)
    if is_unlocked:
        record(play, FigureChange(player.name, _UNLOCK_LABELS[unlock], "locked", "unlocked", key=unlock, moved=1))
        play.explain(unlock)
    else:
        record(play, FigureChange(player.name, _UNLOCK_LABELS[unlock], "unlocked", "locked", key=unlock, moved=-1))
