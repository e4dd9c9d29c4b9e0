"""What a card's outcome does to a band. It loses what it can, and must choose an outcome that is possible."""

from typing import cast

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.table import Owed
from companion.hair import sums
from companion.hair.books import Books, OwedKind
from companion.hair.vocabulary import GIVES, loss_in, say_loss


def resolve(books: Books, outcomes: Benefit, source: str) -> None:
    """Books the only outcome that is open to the band, or else owes the choice."""
    sides = _open_sides(books, outcomes)
    if closed := tuple(side for side in outcomes if side not in sides):
        sides = sides or _gains_alone(outcomes)
        books.play.note(f"Not possible: {GIVES.say(closed)}")
    if len(sides) > 1:
        books.play.owe(Owed(books.seat, "choice", options=sides, source=source))
    elif sides:
        book(books, sides[0], source)


def _open_sides(books: Books, outcomes: Benefit) -> Benefit:
    """Those that can be carried out in full. Failing any, those that can in part."""
    if len(outcomes) < 2:
        return outcomes
    losses = {side: [loss for loss in map(loss_in, side) if loss] for side in outcomes}
    whole = [side for side in outcomes if all(_held(books, loss) >= loss.amount for loss in losses[side])]
    return tuple(whole or [side for side in outcomes if any(_held(books, loss) for loss in losses[side])])


def _gains_alone(outcomes: Benefit) -> Benefit:
    """What is left of the outcomes for a band that can lose nothing."""
    gains = (tuple(gain for gain in side if not loss_in(gain)) for side in outcomes)
    return tuple(dict.fromkeys(filter(None, gains)))


def _held(books: Books, loss: Gain) -> int:
    """How much the band has of what a loss takes."""
    band, state = books.band, books.play.state
    if loss.kind in sums.RATINGS:
        return band.picks[loss.kind]
    if loss.kind == "flyers":
        return sum(state.tops(place).count(books.seat) for place in state.flyers)
    return {
        "awesome": band.awesome,
        "fans": band.fans,
        "volume": band.volume,
        "groupie": band.groupies,
        "song": band.song_count,
        "gear": len(band.gear),
        "talent": len(band.talents),
        "rocker": len(sums.ROCKERS),
        "manager": 1,
    }[loss.kind]


def book(books: Books, outcome: Bundle, source: str) -> None:
    for gain in outcome:
        if loss := loss_in(gain):
            _lose(books, loss, source)
        elif gain.kind == "gear" and not gain.details:
            books.owe("gear", gain.amount)
        else:
            books.bundle((gain,), source)


def _lose(books: Books, loss: Gain, source: str) -> None:
    """What the player has to pick or to draw is owed."""
    count = min(loss.amount, _held(books, loss))
    owed: dict[str, OwedKind] = {"rocker": "rocker", "manager": "manager", "flyers": "unpost", "talent": "talent"}
    if not count:
        books.play.note(f"Not possible: {say_loss(loss)}")
    elif loss.kind == "rocker" and loss.details:
        books.owe(cast(OwedKind, loss.details[0]), 1)
    elif loss.kind == "manager" and not books.band.manager:
        books.play.chore("Replace the Manager")
    elif loss.kind in owed:
        books.owe(owed[loss.kind], count)
    else:
        books.lose((loss,), source)


def note_booked(books: Books, outcomes: Benefit, card: str) -> None:
    """Keeps what a card has just booked by itself, for `ask_if_twice`."""
    books.band.just_booked += tuple((card, gain) for side in outcomes for gain in side)


def ask_if_twice(books: Books, by_hand: Bundle) -> None:
    """Asks about what is booked by hand, if a card has just booked the same."""
    for card, gain in books.band.just_booked:
        if gain in by_hand:
            books.play.add_surprises([f"{card} has booked that by itself already: {GIVES.gains.say(gain)}."])
