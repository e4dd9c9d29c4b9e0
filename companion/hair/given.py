"""Which figures a win check by itself has been given: the Record Deal's, Volume and the ratings."""

from collections.abc import Iterator
from functools import partial

from companion.core.corrections import Setting
from companion.core.values import Number
from companion.hair import sums
from companion.hair.deal import NUMBERS, REQUIREMENTS
from companion.hair.state import REMAINING_FANS, Band, Play, Strip

VOLUME = "volume"
RATING_KEYS = {rating: f"ratings.{rating}" for rating in sums.RATINGS}
KEYS = (VOLUME, *RATING_KEYS.values())
"""As `set` and `Band.given` have them."""

_HIGHEST_RATING = sums.rating(sums.PICK_SPACES)


def volume(band: Band) -> int | None:
    return band.volume if VOLUME in band.given else None


def rating(band: Band, name: str) -> int | None:
    """The white number."""
    return sums.rating(band.picks[name]) if RATING_KEYS[name] in band.given else None


def give_volume(band: Band, amount: int) -> None:
    band.volume = amount
    _note(band, VOLUME)


def give_rating(band: Band, name: str, white_number: int) -> None:
    """The marker is taken to be on the first pick space of that number. No sum depends on which."""
    band.picks[name] = next(picks for picks in range(sums.PICK_SPACES + 1) if sums.rating(picks) == white_number)
    _note(band, RATING_KEYS[name])


def _note(band: Band, key: str) -> None:
    band.given = tuple(each for each in KEYS if each == key or each in band.given)


def settings(band: Band) -> Iterator[Setting]:
    yield Setting(VOLUME, "Volume", Number(usual=range(sums.MAX_VOLUME + 1)), band.volume, partial(give_volume, band))
    for name, label in sums.RATINGS.items():
        white_number = sums.rating(band.picks[name])
        yield Setting(
            RATING_KEYS[name], label, Number(0, _HIGHEST_RATING), white_number, partial(give_rating, band, name)
        )


def is_in_use(state: Strip) -> bool:
    """Whether the table has taken up more of the win check than the Record Deal's figures."""
    return state.round_phase is not None or any(band.given for band in state.bands)


def note_entry(play: Play) -> None:
    """Notes what the move has told of the Record Deal's figures."""
    if not play.move.player or play.move.verb.name == "deal":
        return
    band = play.state.bands[play.seat]
    if play.move.verb.name != "set":
        band.has_entered = True
        return
    key = "fans" if play.move["key"] == REMAINING_FANS else play.move["key"]
    if key in REQUIREMENTS:
        band.has_entered, band.set_this_round = True, band.set_this_round | {key}
        if key in NUMBERS:
            _note_knob_read(play.state, band, key)


def _note_knob_read(state: Strip, band: Band, key: str) -> None:
    """A band that reads a knob has not booked every gain. Nor has one with none by the time a rival's meets the deal."""
    band.never_set, band.counts_from_zero = tuple(each for each in band.never_set if each != key), False
    if key in band.contender.met:
        for rival in state.bands:
            if not (rival.awesome or rival.fans):
                rival.counts_from_zero = False


def note_format(play: Play) -> None:
    """The first release had none of these settings at this depth."""
    if play.move.verb.name == "set" and play.move["key"] in KEYS:
        play.receipt.format = 2
