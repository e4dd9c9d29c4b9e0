"""Hair Band's part of a plan: whose turn it is taken to be, and what it does to the band's Awesome."""

from collections.abc import Sequence

from companion.core.owed import lapse
from companion.core.plans import ScoreChange, Sums
from companion.core.receipts import Receipt
from companion.hair import reach, sums
from companion.hair.books import Books
from companion.hair.held import known_uses
from companion.hair.reset import reset
from companion.hair.state import Play, Table

CURRENCY, POINTS = "Volume", "Awesome"


def give_turn(play: Play) -> list[str]:
    """A band with no die left in this round has its next turn in the next."""
    state, band = play.state, play.state.bands[play.seat]
    if state.phase in ("setup", "over"):
        return []
    assumptions = []
    if state.turn_open:
        lapse(play, state.owed_by(state.turn))
        Books(play, state.turn).cut_volume()
    has_a_die = len(band.placed) < sums.DICE or play.seat in (state.fourth or ())
    if state.phase != "dice" or not has_a_die:
        lapse(play, state.owed)
        reset(play)
        assumptions.append(f"Worked out for round {state.round}, without what is left of this one")
    state.turn, state.turn_open, state.last = play.seat, False, None
    return assumptions


def score_change(before: Table, after: Table, seat: int) -> ScoreChange:
    awesome = after.state.bands[seat].awesome - before.state.bands[seat].awesome
    return ScoreChange({POINTS: awesome} if awesome else {})


def outlook(after: Table, receipts: Sequence[Receipt]) -> list[str]:
    """Where the plan leaves the band's Record Deal."""
    players = [receipt.move.player for receipt in receipts if receipt.move and receipt.move.player]
    return [reach.say_needs(after.state.bands[after.seat_of(player)]) for player in players[:1]]


def glance(table: Table, seat: int) -> list[Sums]:
    band = table.state.bands[seat]
    has = (f"{band.volume} Volume", f"{band.awesome} Awesome", f"{band.fans} Fans")
    cards = tuple(dict.fromkeys(f"{use.title}: {use.effect}" for use in known_uses(table, band)))
    found = [Sums(band.name, has), Sums("The deal still takes", tuple(reach.needs(band)) or ("nothing",))]
    return [*found, Sums("Cards", cards)] if cards else found
