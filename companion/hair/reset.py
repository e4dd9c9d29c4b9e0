"""Phase 4, Reset: setting the board up for the next round. The check for a winner before it is in `signing.py`."""

from companion.core.text.english import listed
from companion.hair.rulebook import LOCATIONS, MAX_BOOSTS, VENUES
from companion.hair.state import Play

EVERY_ROUND_CHORES = (
    "Put the Gear Shop's tokens back in the bag, and draw 3 new ones",
    "Give everyone their dice back",
)


def reset(play: Play) -> None:
    """Begin the next round. In check mode, which has no board, only clear the record of what was entered."""
    state = play.state
    state.round += 1
    for band in state.bands:
        band.earlier_milestones = tuple(band.milestones)
    if play.table.setup.depth == "full":
        _reset_board(play)
    else:
        state.phase, state.flyer_rewards = "flyers", ()
        if state.round_phase:
            state.round_phase = "dice"
        for band in state.bands:
            band.groupies_given, band.awesome_revoked_for = False, ()
            band.has_entered, band.set_this_round, band.limited_places_used = False, frozenset(), frozenset()
    play.note(f"Round {state.round}", "turn")


def _reset_board(play: Play) -> None:
    """Reset the board by the rulebook's five steps, and tell the players on the receipt what to do for each."""
    state = play.state
    unvisited = [location for location in state.boosts if location not in state.dice]
    boosted = [location for location in unvisited if state.boosts[location] < MAX_BOOSTS]
    for location in boosted:
        state.boosts[location] += 1
    if places := listed(LOCATIONS[each] for each in boosted):
        where = "on each" if len(boosted) > 1 else "there"
        play.chore(f"Nobody went to {places}: lay a Boost token from the bag {where}, face up")
        play.explain("waiting", *play.table.seats)
    if played := [LOCATIONS[venue] for venue in VENUES if venue in state.dice]:
        play.chore(f"{listed(played)}: put the top Show card under its pile")
    for chore in EVERY_ROUND_CHORES:
        play.chore(chore)
    state.start = state.turn_order(state.start + 1)[0]
    play.chore(f"Pass the Guitar token to {play.table.name(state.start)}")

    for band in state.bands:
        band.new_round()
    state.put_under |= frozenset(state.shows.values())
    state.dice, state.shows = {}, {}
    state.tucked, state.tuck_taken, state.rewards = None, False, None
    state.fourth, state.fourth_decided = None, ()
    state.phase, state.turn, state.turn_open = "dice", state.start, False
    state.last = state.turn_order(state.start)[-1]
