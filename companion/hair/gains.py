"""Booking what a card or a token gives or takes, and settling what is owed."""

from collections.abc import Sequence

from companion.core.benefits import Bundle, Gain
from companion.core.errors import Unreadable
from companion.core.owed import say_option
from companion.core.table import Owed
from companion.core.text.english import counted, listed, printed_name
from companion.hair import flyer_rewards, outcomes, sums
from companion.hair.books import SONG_TYPE_CHOICE, Books, say_owed
from companion.hair.kinds import BENEFITS
from companion.hair.state import Play
from companion.hair.vocabulary import as_outcome, loss_in

__all__ = ["SONG_TYPE_CHOICE", "Books", "boost", "gain", "lose", "say_owed", "skip", "take"]

_PIECES = {"groupie": "Groupie", "drama": "Drama card", "song": "Song", "note": "reminder"}
_MOST_LISTED = 4
"""A headline names no more gains or losses than this."""


def _say_gain(gain: Gain) -> str:
    if gain.kind == "song" and gain.details:
        return f"a {sums.song_name(*gain.details)}"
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
        outcomes.ask_if_twice(books, tuple(each for side in benefit for each in side))
    books.benefits(benefits)


def lose(play: Play) -> None:
    """The headline says what the band really lost, which can be less than the card asks."""
    losses: list[Gain] = []
    for benefit in play.move["benefits"]:
        if len(benefit) > 1:
            raise Unreadable("A loss cannot be a choice: enter the side that the player chose.")
        if benefit:
            outcomes.ask_if_twice(Books(play), as_outcome(benefit[0]))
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
        flyer_rewards.note_taken(play, owed, bundle)
    for gain in bundle:
        if gain.kind not in sums.SONG_TYPES:
            outcomes.book(Books(play), (gain,), owed.source if owed else "")
        elif untyped := [at for at, song in enumerate(songs) if song.type is None]:
            songs[untyped[-1]] = songs[untyped[-1]]._replace(type=gain.kind)


def skip(play: Play, owed: Owed) -> None:
    play.state.settle(owed)
    books = Books(play, owed.seat)
    band = books.band
    if owed.kind == "volume":
        books.cut_volume()
        play.note(f"The rulebook wants Volume over {sums.MAX_VOLUME} spent, not cut", "warn")
    elif owed.kind == "drop" and len(band.gear) > sums.MAX_GEAR:
        gap = f"{band.name} carries {len(band.gear)} Gear, and there is room for {sums.MAX_GEAR}."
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
