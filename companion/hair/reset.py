"""The Reset phase, which starts the next round."""

from companion.core.text.english import listed
from companion.hair import rulebook
from companion.hair.state import Play

NEW_GEAR = "Put out 3 new Gear tokens"
TAKE_BACK_DICE = "Take back the dice"


def reset(play: Play) -> None:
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
            band.groupies_given, band.corrected_away = False, ()
            band.has_entered, band.set_this_round, band.once_a_round = False, frozenset(), frozenset()
    play.note(f"Round {state.round}", "turn")


def _reset_board(play: Play) -> None:
    """The rulebook's five steps, each with its chore."""
    state = play.state
    unvisited = [location for location in state.boosts if location not in state.dice]
    boosted = [location for location in unvisited if state.boosts[location] < rulebook.MAX_BOOSTS]
    for location in boosted:
        state.boosts[location] += 1
    if boosted:
        play.chore(f"Put a Boost token on {listed(rulebook.LOCATIONS[each] for each in boosted)}")
    if played := [rulebook.LOCATIONS[venue] for venue in rulebook.VENUES if venue in state.dice]:
        play.chore(f"Reveal a new Show at {listed(played)}")
    play.chore(NEW_GEAR)
    play.chore(TAKE_BACK_DICE)
    state.start = state.turn_order(state.start + 1)[0]
    play.chore(f"Pass the Guitar to {play.table.name(state.start)}")

    for band in state.bands:
        band.new_round()
    state.put_under |= state.shows
    state.dice, state.shows = {}, {}
    state.tucked, state.tuck_taken, state.rewards = None, False, None
    state.fourth, state.fourth_decided = None, ()
    state.phase, state.turn, state.turn_open = "dice", state.start, False
    state.last = state.turn_order(state.start)[-1]
