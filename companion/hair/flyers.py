"""Posting Flyers, the Flyer war, and Phase 3: the rewards for having the most Flyers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.core.benefits import Benefit, Bundle, Counted
from companion.core.errors import Ambiguous
from companion.core.moves import Move
from companion.core.table import Owed
from companion.core.text.english import counted, listed
from companion.hair.ledger import Ledger
from companion.hair.rulebook import FLYER_PLACES, FLYER_SPACES
from companion.hair.state import FlyerReward, Play, Strip, Table, ambiguity
from companion.hair.values import POSTING, Posting

FLYER_REWARD: Benefit = ((Counted("awesome", 2),), (Counted("fans", 25),))


def open_postings(table: Table, seat: int) -> list[Posting]:
    """Return where a band may post: on an empty space while a place has one, and otherwise over a rival's Flyer."""
    postings = []
    for place, stacks in table.state.flyers.items():
        if len(stacks) < FLYER_SPACES:
            postings.append(Posting(place))
        else:
            postings += [Posting(place, table.name(rival)) for rival in _rivals_on_top(table.state, place, seat)]
    return postings


def _rivals_on_top(state: Strip, place: str, seat: int) -> list[int]:
    return [owner for owner in dict.fromkeys(state.tops(place)) if owner != seat]


def post(play: Play) -> None:
    posted = post_each(play, "places", range(len(play.move["places"])))
    places = listed(dict.fromkeys(FLYER_PLACES[each.place] for each in posted))
    if not posted:
        play.headline(f"{play.name} posted no Flyer")
    elif len(posted) > 1:
        play.headline(f"{play.name} posted {len(posted)} Flyers at {places}")
    elif posted[0].over:
        play.headline(f"{play.name} posted a Flyer at {places}, over {posted[0].over}'s")
    else:
        play.headline(f"{play.name} posted a Flyer at {places}")


def post_each(play: Play, field: str, indexes: range) -> list[Posting]:
    """Post the Flyers listed at `indexes` in the move's `field`. Return the postings that were possible."""
    if not indexes:
        return []
    if len(indexes) > (due := Ledger(play).settle("flyers", len(indexes))):
        gap = f"{play.name} has {counted(due, 'Flyer')} to post, not {len(indexes)}."
        play.breach("flyers", gap, "Print Flyers at Pinkie's first")
    return [posting for at in indexes if (posting := _post_one(play, field, at))]


def _post_one(play: Play, field: str, index: int) -> Posting | None:
    """Post one of the Flyers that the move lists in `field`. Return where it went, or None if a breach stops it."""
    place, over = play.move[field][index]
    stacks, tops, name = play.state.flyers.get(place), play.state.tops(place), FLYER_PLACES[place]
    rivals, named = _rivals_on_top(play.state, place, play.seat), play.table.seat_of(over)
    if stacks is None:
        play.breach("flyers", "Lucky 7 takes Flyers only with four players.", "Post at a venue")
        return None
    if len(stacks) < FLYER_SPACES:
        if over:
            gap = f"{name} has an empty space, which must be filled first."
            play.breach("flyer-war", gap, "Post on the empty space", f"Write {place} without a name.")
        if named not in tops or not play.move.forced:
            stacks.append([play.seat])
            _record_counts(play, place, tops)
            play.place("posted", name)
            play.explain("flyers")
            return Posting(place)
    elif not rivals or named == play.seat:
        gap = f"{play.name} cannot cover their own Flyer at {name}."
        play.breach("flyer-war", gap, "Post elsewhere, or give up the Flyer", "To give it up, write skip flyers.")
        return None
    elif over and named not in rivals:
        way_on = f"Cover {listed(map(play.table.name, rivals), 'or')}"
        play.breach("flyer-war", f"{over} has no Flyer on top at {name}.", way_on)
    elif not over and len(rivals) > 1:
        choices = [Posting(place, play.table.name(rival)) for rival in rivals]
        meanings = [(str(each.over), str(_with_posting(play.move, field, index, each))) for each in choices]
        spellings = listed(map(POSTING.write, choices), "or")
        raise Ambiguous(f"Whose Flyer is covered at {name}?", meanings, f"Write {spellings}.")
    covered = named if named in tops else rivals[0]
    stacks[tops.index(covered)].append(play.seat)
    _record_counts(play, place, tops)
    posting = Posting(place, play.table.name(covered))
    play.place("posted", f"{name}, over {posting.over}'s")
    play.explain("war", play.seat, covered)
    if not over:
        play.move = _with_posting(play.move, field, index, posting)
    return posting


def _with_posting(move: Move, field: str, at: int, posting: Posting) -> Move:
    return move.but(**{field: (*move[field][:at], posting, *move[field][at + 1 :])})


def _record_counts(play: Play, place: str, tops_before: Sequence[int]) -> None:
    """Write on the receipt the change in each band's number of top Flyers at `place`, the moving band first."""
    tops, figure = play.state.tops(place), f"Flyers at {FLYER_PLACES[place]}"
    for seat in dict.fromkeys([play.seat, *tops_before, *tops]):
        Ledger(play, seat).record(figure, tops_before.count(seat), tops.count(seat), key=f"tops.{place}")


def unpost(play: Play) -> None:
    """Take down a top Flyer, so that any Flyer beneath it counts again."""
    place, whose = play.move["place"]
    whose, name = whose or play.name, FLYER_PLACES[place]
    owner, tops = play.table.seat_of(whose), play.state.tops(place)
    if owner not in tops:
        play.headline(f"{whose} had no Flyer to take down at {name}")
        play.breach("flyers", f"{whose} has no Flyer on top at {name}.", "Name another place")
        return
    stacks = play.state.flyers[place]
    stack = _chosen_stack(play, name, [stack for stack in stacks if stack[-1] == owner])
    stack.pop()
    play.state.flyers[place] = [each for each in stacks if each]
    if stack:
        play.headline(f"{whose}'s Flyer came down at {name}, uncovering {play.table.name(stack[-1])}'s")
    else:
        play.headline(f"{whose}'s Flyer came down at {name}")
    _record_counts(play, place, tops)
    play.place("posted", name if whose == play.name else f"{name} ({whose}'s)", -1)
    Ledger(play, owner).settle("unpost")


def _chosen_stack(play: Play, place_name: str, stacks: list[list[int]]) -> list[int]:
    """Return which of `stacks` loses its top Flyer. Raise `Ambiguous` if it matters and a new move does not say."""
    by_hidden: dict[str, list[int]] = {}
    for stack in stacks:
        by_hidden.setdefault(play.table.setup.players[stack[-2]] if len(stack) > 1 else "", stack)
    named = play.move["uncovers"]
    if named is None and play.is_new and len(by_hidden) > 1:
        answers = [(f"{name}'s" if name else "None", name) for name in by_hidden]
        raise ambiguity(play.move, "uncovers", f"Whose Flyer does that uncover at {place_name}?", answers)
    if named is not None and named not in by_hidden:
        play.breach("flyers", f"That is not what lies under the Flyer at {place_name}.", "Look under it again")
    return by_hidden.get(named, stacks[0])


def majority(state: Strip, place: str) -> int | None:
    """Return the seat with the most top Flyers at a place, or None in a tie. Bands that have left do not count."""
    tops = [seat for seat in state.tops(place) if not state.bands[seat].has_left]
    most = max(map(tops.count, tops), default=0)
    leaders = [seat for seat in set(tops) if tops.count(seat) == most]
    return leaders[0] if len(leaders) == 1 else None


@dataclass
class _OwedReward(Owed):
    """A band's pending choice of reward for having the most Flyers at `place`."""

    place: str = ""


def is_flyer_reward(owed: Owed) -> bool:
    """Return whether `owed` is a reward for the most Flyers. A Show or a card can offer the same choice."""
    return isinstance(owed, _OwedReward)


def _owed_reward(seat: int, place: str) -> Owed:
    return _OwedReward(seat, "choice", options=FLYER_REWARD, source=FLYER_PLACES[place], place=place)


def award_majorities(play: Play) -> None:
    """Offer each place's reward to its leader, once a round. A band that has lost its lead gives the reward back."""
    state = play.state
    is_first_count = state.rewards is None
    rewards = state.rewards = state.rewards or {}
    for place in state.flyers:
        leader, earlier = majority(state, place), rewards.get(place)
        if earlier and (earlier.seat == leader or (earlier.taken and state.bands[earlier.seat].has_left)):
            continue
        if earlier:
            del rewards[place]
            ledger = Ledger(play, earlier.seat)
            state.owed = [owed for owed in state.owed if owed != _owed_reward(earlier.seat, place)]
            play.note(f"{ledger.band.name} no longer gets the Flyer reward of {FLYER_PLACES[place]}", "warn")
            for gain in earlier.taken:
                ledger.lose(gain, "Flyer reward undone")
        if leader is not None:
            rewards[place] = FlyerReward(leader)
            play.owe(_owed_reward(leader, place))
            play.explain("majority", *play.table.seats)
        elif is_first_count and state.tops(place):
            play.note(f"Nobody has the most Flyers at {FLYER_PLACES[place]}, so it gives no reward")


def record_reward_taken(play: Play, owed: Owed | None, side: Bundle) -> None:
    """Record that the band chose the reward `side`, if `owed` is a Flyer reward. Otherwise do nothing."""
    if isinstance(owed, _OwedReward) and play.state.rewards:
        play.state.rewards[owed.place] = FlyerReward(owed.seat, side)


def take_if_earned(take: Callable[[Play], object], play: Play) -> None:
    """Call `take`, unless the move is a saved choice of a Flyer reward that an edit has since taken from the band."""
    if _takes_unowed_reward(play) and not _owe_reward_early(play):
        play.headline(f"{play.name} had no Flyer reward to take")
        play.breach("majority", f"{play.name} has not earned a Flyer reward, and gets none.", "Delete the move")
    else:
        take(play)


def _takes_unowed_reward(play: Play) -> bool:
    move, state = play.move, play.state
    if play.is_new or move.forced or state.phase not in ("drama", "flyers") or len(move["option"]) != 1:
        return False
    (side,) = move["option"]
    return side in FLYER_REWARD and not any(side in owed.options for owed in state.owed_by(play.seat))


def _owe_reward_early(play: Play) -> bool:
    """Offer the band its next Flyer reward during the Drama phase. Return False in other phases or if it has none.

    This lets a saved `take` move replay after the `next` move before it was undone.
    """
    state, rewards = play.state, play.state.rewards or {}
    places = [place for place in state.flyers if majority(state, place) == play.seat and place not in rewards]
    if state.phase != "drama" or not places:
        return False
    state.rewards = {**rewards, places[0]: FlyerReward(play.seat)}
    state.owed.append(_owed_reward(play.seat, places[0]))
    return True
