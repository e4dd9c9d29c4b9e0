"""What a placement would earn, found by making it on a copy of the table."""

from typing import NamedTuple

from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.receipts import Receipt
from companion.core.replay import apply, attempt
from companion.core.text.english import counted
from companion.hair import sums
from companion.hair.cards import known_rewards
from companion.hair.shows import is_by_hand
from companion.hair.state import Table, band_of

OUTCOMES = {**sums.QUALITIES, **sums.RESULTS}
_NO_REWARD = ((),)


class Earnings(NamedTuple):
    main: str = ""
    """What the location itself gives: "+5 Volume", "Hit!". Empty while the box lacks what it needs."""
    extras: tuple[str, ...] = ()
    """Whatever comes with that, from a chart or a card."""
    drama: int = 0
    buys: tuple[int, ...] = ()
    """The Volume that each better grade would take, as far as the band has it."""
    is_allowed: bool = True

    @property
    def hint(self) -> str:
        """For beside a die. The Awesome and Fans of a Song or a Show are left to the preview."""
        is_graded = self.main in OUTCOMES.values()
        return " ".join(filter(None, [self.main, *(() if is_graded else self.extras), *say_drama(self.drama)]))


def say_drama(cards: int) -> list[str]:
    if cards <= 0:
        return []
    return ["+Drama" if cards == 1 else f"+{cards} Drama"]


def completed(table: Table, move: Move) -> Move:
    """The placement with a stand-in for each answer that is still to come, so that it can be tried."""
    if move.verb.name == "gear" and not move["name"]:
        return move.but(name="roadie")
    card = move.values.get("card")
    if is_by_hand(move) and not move["result"]:
        return move.but(result="sucked")
    if card and not is_by_hand(move) and not move["reward"] and _may_lack_a_reward(table, move):
        return move.but(reward=_NO_REWARD)
    return move


def _may_lack_a_reward(table: Table, move: Move) -> bool:
    has_songs = bool(band_of(table, move).songs)
    lacks_setlist = has_songs and table.box.get("shows", move["card"], "setlist") is None
    return lacks_setlist or len(known_rewards(table.box, move["card"])) < len(sums.RESULTS)


def tried(table: Table, move: Move) -> Receipt:
    return attempt(table, completed(table, move))


def earnings(table: Table, move: Move) -> Earnings:
    after, seat = table.copy(), table.seat_of(move.player)
    try:
        receipt = apply(after, completed(table, move), is_new=True)
    except CompanionError:
        return Earnings()

    def newly_owed(kind: str) -> int:
        return after.state.count_owed(seat, kind) - table.state.count_owed(seat, kind)

    waiting = sum(table.state.boosts.values()) - sum(after.state.boosts.values())
    still_waiting = max(0, waiting - len(move["found"]))
    gains = {figure: _signed(_net_change(receipt, move, figure), figure) for figure in ("Volume", "Awesome", "Fans")}
    for kind, count, name in (
        ("Flyers", newly_owed("flyers"), "Flyer"),
        ("Boosts", newly_owed("boosts") - still_waiting, "Boost"),
    ):
        gains[kind] = counted(count, name) if count else ""
    if own := {"practice": "Volume", "print": "Flyers", "party": "Boosts"}.get(move.verb.name):
        main = gains.pop(own) or "nothing"
    elif move.verb.name == "gear":
        main = "Gear"
    else:
        main = "" if is_by_hand(move) else OUTCOMES[receipt.outcome]
    extras = [gain for gain in gains.values() if gain] if main else []
    if still_waiting:
        extras.append(f"+{still_waiting} waiting")
    drama = _net_change(receipt, move, "Drama cards")
    return Earnings(main, tuple(extras), drama, tuple(receipt.buys.values()), not receipt.breaches)


def _signed(amount: int, figure: str) -> str:
    return f"{amount:+} {figure}".replace("-", "−") if amount else ""


def _net_change(receipt: Receipt, move: Move, figure: str) -> int:
    """How far the move takes one of its player's own figures."""
    steps = [change for change in receipt.changes if (change.player, change.figure) == (move.player, figure)]
    return sum(int(change.after) - int(change.before) for change in steps)
