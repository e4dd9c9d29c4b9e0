"""The Flyers phase: each location's reward goes to whoever has the most Flyers there, also after they are corrected."""

from collections.abc import Callable

from companion.core.benefits import Benefit, Bundle, Counted
from companion.core.table import Owed
from companion.hair.books import Books
from companion.hair.flyers import majority
from companion.hair.state import Play, Reward, place_name

FLYER_REWARD: Benefit = ((Counted("awesome", 2),), (Counted("fans", 25),))


def share_out(play: Play) -> None:
    """Owes each reward to its location's leader, unless they have had it in this round. Another band gives it back."""
    state = play.state
    rewards = state.rewards = state.rewards or {}
    for place in state.flyers:
        leader, earlier = majority(state, place), rewards.get(place)
        if earlier and (earlier.seat == leader or (earlier.taken and state.bands[earlier.seat].has_left)):
            continue
        if earlier:
            _take_back(play, place, rewards.pop(place))
        if leader is not None:
            rewards[place] = Reward(leader)
            play.owe(_owed(leader, place))


def _owed(seat: int, place: str) -> Owed:
    return Owed(seat, "choice", options=FLYER_REWARD, source=place_name(place))


def _take_back(play: Play, place: str, reward: Reward) -> None:
    play.state.owed = [owed for owed in play.state.owed if owed != _owed(reward.seat, place)]
    play.note(f"{play.table.name(reward.seat)} no longer gets the Flyer reward of {place_name(place)}", "warn")
    Books(play, reward.seat).lose(reward.taken, "Flyer reward undone")


def note_taken(play: Play, owed: Owed, side: Bundle) -> None:
    """Remembers which side of a Flyer reward was taken, if that is what was owed."""
    rewards = play.state.rewards or {}
    for place in rewards:
        if (owed.source, owed.options) == (place_name(place), FLYER_REWARD):
            rewards[place] = Reward(owed.seat, side)


def take_if_earned(take: Callable[[Play], object], play: Play) -> None:
    """Applies `take`, unless it is a stored Flyer reward whose majority a change to an earlier move has taken away."""
    if _is_reward_not_owed(play) and not _owe_early(play):
        play.headline(f"{play.name} had no Flyer reward to take")
        play.breach("majority", f"No Flyer reward is owed to {play.name}, so none is booked.", "Delete the move")
    else:
        take(play)


def _is_reward_not_owed(play: Play) -> bool:
    move, state = play.move, play.state
    if play.is_new or move.forced or state.phase not in ("drama", "flyers") or len(move["option"]) != 1:
        return False
    (side,) = move["option"]
    return side in FLYER_REWARD and not any(side in owed.options for owed in state.owed_by(play.seat))


def _owe_early(play: Play) -> bool:
    """Owes the band one reward ahead of the Flyers phase, whose start was undone. False if it has no majority left."""
    state = play.state
    rewards = state.rewards or {}
    places = [place for place in state.flyers if majority(state, place) == play.seat and place not in rewards]
    if state.phase != "drama" or not places:
        return False
    state.rewards = {**rewards, places[0]: Reward(play.seat)}
    state.owed.append(_owed(play.seat, places[0]))
    return True
