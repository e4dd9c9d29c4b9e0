"""Booking what a card or a token gives or takes, and settling what is owed."""

from collections.abc import Sequence
from typing import cast

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.owed import say_option
from companion.core.table import Owed
from companion.core.text.english import counted, listed, printed_name
from companion.hair import flyers, rulebook
from companion.hair.ledger import Books, OwedKind
from companion.hair.state import Play
from companion.hair.values import BENEFITS, GIVES, as_outcome, loss_in, say_loss

_PIECES = {"groupie": "Groupie", "drama": "Drama card", "song": "Song", "note": "reminder"}
_MOST_LISTED = 4
"""A headline names no more gains or losses than this."""


def _say_gain(gain: Gain) -> str:
    if gain.kind == "song" and gain.details:
        return f"a {rulebook.song_name(*gain.details)}"
    if gain.kind == "gear":
        return f"the Gear {printed_name(gain.details[0])}" if gain.details else f"{gain.amount} Gear"
    if gain.kind == "kickass":
        return "the Kick Ass requirement"
    if gain.kind in _PIECES:
        return f"a {_PIECES[gain.kind]}" if gain.amount == 1 else counted(gain.amount, _PIECES[gain.kind])
    return BENEFITS.gains.say(gain)


def _in_brief(things: Sequence[str]) -> str:
    if len(things) > _MOST_LISTED:
        return listed([*things[: _MOST_LISTED - 1], "more"])
    return listed(things)


def gain(play: Play) -> None:
    things, books, benefits = [], Books(play), play.move["benefits"]
    for benefit in benefits:
        if len(benefit) > 1:
            things.append("a choice")
        elif benefit:
            things += [_say_gain(each) for each in benefit[0]]
    play.headline(f"{play.name} gained {_in_brief(things) or 'nothing'}")
    for benefit in benefits:
        ask_if_twice(books, tuple(each for side in benefit for each in side))
    books.benefits(benefits)


def lose(play: Play) -> None:
    """The headline says what the band really lost, which can be less than the card asks."""
    losses: list[Gain] = []
    for benefit in play.move["benefits"]:
        if len(benefit) > 1:
            raise Unreadable("A loss cannot be a choice: enter the side that the player chose.")
        if benefit:
            ask_if_twice(Books(play), as_outcome(benefit[0]))
            losses += Books(play).lose(benefit[0])
    if losses:
        play.headline(f"{play.name} lost {_in_brief([_say_gain(each) for each in losses])}")
    else:
        play.headline(f"{play.name} had nothing to lose")


def take(play: Play, owed: Owed | None, bundle: Bundle) -> None:
    """Gives the chosen side. A Song type goes to the latest Song that has none."""
    songs = play.state.bands[play.seat].songs
    if any(map(loss_in, bundle)):
        play.headline(f"{play.name} chose: {say_option(play.table, bundle)}")
    if owed:
        flyers.note_taken(play, owed, bundle)
    for gain in bundle:
        if gain.kind not in rulebook.SONG_TYPES:
            book(Books(play), (gain,), owed.source if owed else "")
        elif untyped := [at for at, song in enumerate(songs) if song.type is None]:
            songs[untyped[-1]] = songs[untyped[-1]]._replace(type=gain.kind)


def skip(play: Play, owed: Owed) -> None:
    play.state.settle(owed)
    books = Books(play, owed.seat)
    band = books.band
    if owed.kind == "volume":
        books.cut_volume()
        play.note(f"The rulebook wants Volume over {rulebook.MAX_VOLUME} spent, not cut", "warn")
    elif owed.kind == "drop" and len(band.gear) > rulebook.MAX_GEAR:
        gap = f"{band.name} carries {len(band.gear)} Gear, and there is room for {rulebook.MAX_GEAR}."
        play.breach("gear", gap, f"Return {listed(map(printed_name, band.gear), 'or')}")


def boost(play: Play) -> None:
    tokens, owed = play.move["tokens"], play.state.owed_by(play.seat, "boosts")
    play.headline(f"{play.name} drew {counted(len(tokens), 'Boost token')}")
    due = owed[0].count if owed else 0
    if len(tokens) > due:
        gap = f"{play.name} is owed {counted(due, 'Boost token')}, not {len(tokens)}."
        play.breach("boost", gap, "Enter one item for each token")
    if owed:
        play.state.settle(owed[0], len(tokens))
    Books(play).benefits(tokens, "Boost")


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
    if loss.kind in rulebook.RATINGS:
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
        "rocker": len(rulebook.ROCKERS),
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
