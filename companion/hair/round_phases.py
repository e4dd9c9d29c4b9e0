"""The round in a win check by itself: its four phases with their chores, and the Flyer rewards."""

from typing import NamedTuple

from companion.core.benefits import Bundle
from companion.hair import sums
from companion.hair.books import Books
from companion.hair.flyer_rewards import FLYER_REWARD
from companion.hair.kinds import BENEFITS
from companion.hair.reset import NEW_GEAR, TAKE_BACK_DICE
from companion.hair.state import Play, RoundPhase, Strip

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
            f"All roll; three 6s pay {sums.BEAST_AWESOME} Awesome",
            "The start player tucks a Drama card",
            f"Place {sums.DICE} dice each, in turn; a 6 draws a Drama card",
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
            f"If nobody signs, put a Boost token on each location with no die ({sums.MAX_BOOSTS} at most)",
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
