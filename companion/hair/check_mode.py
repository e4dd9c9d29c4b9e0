"""Which figures a win check by itself has been given: the Record Deal's, Volume and the ratings."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from companion.core.benefits import Bundle
from companion.core.table import Setting
from companion.core.values import Number
from companion.hair import rulebook
from companion.hair.deal import NUMBERS, REQUIREMENTS
from companion.hair.flyers import FLYER_REWARD
from companion.hair.ledger import Books
from companion.hair.reset import NEW_GEAR, TAKE_BACK_DICE
from companion.hair.state import REMAINING_FANS, Band, Play, RoundPhase, Strip
from companion.hair.values import BENEFITS

VOLUME = "volume"
RATING_KEYS = {rating: f"ratings.{rating}" for rating in rulebook.RATINGS}
KEYS = (VOLUME, *RATING_KEYS.values())
"""As `set` and `Band.given` have them."""

_HIGHEST_RATING = rulebook.rating(rulebook.PICK_SPACES)


def volume(band: Band) -> int | None:
    return band.volume if VOLUME in band.given else None


def rating(band: Band, name: str) -> int | None:
    """The white number."""
    return rulebook.rating(band.picks[name]) if RATING_KEYS[name] in band.given else None


def give_volume(band: Band, amount: int) -> None:
    band.volume = amount
    _note(band, VOLUME)


def give_rating(band: Band, name: str, white_number: int) -> None:
    """The marker is taken to be on the first pick space of that number. No sum depends on which."""
    band.picks[name] = next(
        picks for picks in range(rulebook.PICK_SPACES + 1) if rulebook.rating(picks) == white_number
    )
    _note(band, RATING_KEYS[name])


def _note(band: Band, key: str) -> None:
    band.given = tuple(each for each in KEYS if each == key or each in band.given)


def settings(band: Band) -> Iterator[Setting]:
    yield Setting(
        VOLUME, "Volume", Number(usual=range(rulebook.MAX_VOLUME + 1)), band.volume, partial(give_volume, band)
    )
    for name, label in rulebook.RATINGS.items():
        white_number = rulebook.rating(band.picks[name])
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


REWARDS: dict[str, Bundle] = {side[0].kind: side for side in FLYER_REWARD}
"""The two sides of a Flyer reward, by their kind."""


class Phase(NamedTuple):
    title: str
    summary: str
    chores: tuple[str, ...]


PHASES: dict[RoundPhase, Phase] = {
    "dice": Phase(
        "Dice",
        "roll, tuck a Drama card, and place three dice each",
        (
            f"All roll; three 6s pay {rulebook.BEAST_AWESOME} Awesome",
            "The start player tucks a Drama card",
            f"Place {rulebook.DICE} dice each, in turn; a 6 draws a Drama card",
            "The lowest total may place a fourth, for a Drama card",
        ),
    ),
    "drama": Phase(
        "Drama",
        "reveal the cards, and resolve those that hit",
        (
            "If nobody took the tucked card, the start player does",
            "Reveal all cards; resolve each DUUUDE, and each whose deed was done",
            "Change the figures that they cost",
        ),
    ),
    "flyers": Phase(
        "Flyers",
        "a reward for the most Flyers at each location",
        (
            f"At each location the most Flyers earns {BENEFITS.say(FLYER_REWARD)}",
            "A tie earns nothing",
            "Leave the Flyers on the board",
        ),
    ),
    "reset": Phase(
        "Reset",
        "check for a winner, and set the board up again",
        (
            f"If nobody signs, put a Boost token on each location with no die ({rulebook.MAX_BOOSTS} at most)",
            "Reveal a new Show where one was performed",
            NEW_GEAR,
            TAKE_BACK_DICE,
            "Pass the Guitar clockwise",
        ),
    ),
}
OFF = "off"
"""In place of a phase: the table follows them no longer."""


def following(phase: RoundPhase) -> RoundPhase | None:
    """None after the last, where the round ends."""
    order = list(PHASES)
    return next(iter(order[order.index(phase) + 1 :]), None)


def go_to_phase(play: Play) -> None:
    """Any phase can follow any other, since none of them changes a figure."""
    play.receipt.format = 2
    if play.move["phase"] == OFF:
        play.state.round_phase = None
        play.headline("The phases were put away")
        return
    _refuse_once_signed(play)
    play.state.round_phase = play.move["phase"]
    phase = PHASES[play.move["phase"]]
    play.headline(f"The {phase.title} phase began")
    for chore in phase.chores:
        play.chore(chore)


def _refuse_once_signed(play: Play) -> None:
    if play.state.phase == "over":
        play.breach("round", "The game is over.", "Undo or correct a move")


def rewards_left(state: Strip) -> int:
    """Each location with Flyer spaces pays once a round at most."""
    return max(0, len(state.flyers) - len(state.flyer_rewards))


def flyer_reward(play: Play) -> None:
    play.receipt.format = 2
    state, side = play.state, REWARDS[play.move["side"]]
    if not rewards_left(state):
        gap = f"All {len(state.flyers)} Flyer rewards of round {state.round} are booked."
        play.breach("majority", gap, "End the round first")
    state.flyer_rewards += ((play.seat, play.move["side"]),)
    play.headline(f"{play.name} took {BENEFITS.say((side,))} for the most Flyers")
    Books(play).bundle(side, "Flyers")
