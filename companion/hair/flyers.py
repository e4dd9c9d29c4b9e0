"""Posting Flyers, the Flyer war and the majorities."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.core.benefits import Benefit, Bundle, Counted
from companion.core.errors import Ambiguous
from companion.core.lazy import Lazy
from companion.core.table import Owed
from companion.core.text.english import counted, listed
from companion.core.text.quoting import quote, split
from companion.core.values import PLAIN, PLAYER, Kind, Reading, Word
from companion.hair import rulebook
from companion.hair.ledger import Books
from companion.hair.state import Play, Reward, Strip, Table, place_name

_PLACE = Word("Flyer place", {place: place_name(place) for place in (*rulebook.VENUES, rulebook.LUCKY_7)})


class Posting(NamedTuple):
    place: str
    over: str | None = None
    """Whose Flyer is covered, or taken down."""


class Postings(Kind[Posting]):
    """`2`, or `2:Lita`."""

    picker = Lazy("companion.hair.forms.pickers:ask_posting")
    placeholder = "VENUE[:BAND]"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Posting:
        place, *over = split(raw, ":", 1)
        return Posting(_PLACE.parse(place), PLAYER.parse(over[0], reading) if over else None)

    def write(self, value: Posting) -> str:
        return f"{value.place}:{quote(value.over)}" if value.over else value.place

    def say(self, value: Posting) -> str:
        place = place_name(value.place)
        return f"{place} over {value.over}" if value.over else place

    def words(self, table: Table | None) -> Sequence[str]:
        return list(table.state.flyers) if table else ()


def open_postings(table: Table, seat: int) -> list[Posting]:
    """Where the band may post: on an empty space while a place has one, and otherwise over a rival's Flyer."""
    postings = []
    for place in table.state.flyers:
        if len(table.state.tops(place)) < rulebook.FLYER_SPACES:
            postings.append(Posting(place))
        else:
            postings += [Posting(place, table.name(rival)) for rival in _rivals(table.state, place, seat)]
    return postings


def _rivals(state: Strip, place: str, seat: int) -> list[int]:
    """The other seats with a Flyer on top."""
    return [owner for owner in dict.fromkeys(state.tops(place)) if owner != seat]


def post_owed(play: Play) -> None:
    """Posts Flyers as a move of its own."""
    posted = _post_each(play, "places", range(len(play.move["places"])))
    if not posted:
        play.headline(f"{play.name} posted no Flyer")
    elif len(posted) > 1:
        places = listed(dict.fromkeys(place_name(each.place) for each in posted))
        play.headline(f"{play.name} posted {len(posted)} Flyers at {places}")
    elif posted[0].over:
        play.headline(f"{play.name} posted a Flyer at {place_name(posted[0].place)}, over {posted[0].over}'s")
    else:
        play.headline(f"{play.name} posted a Flyer at {place_name(posted[0].place)}")


def post(play: Play, field: str = "places", first: int = 0, most: int | None = None) -> int:
    """Posts the Flyers in a move's field from number `first`, `most` of them at most, and returns how far it got."""
    last = len(play.move[field])
    if last == 0:
        return 0
    if most is not None:
        last = min(last, first + most)
    _post_each(play, field, range(first, last))
    return last


def _post_each(play: Play, field: str, numbers: range) -> list[Posting]:
    """Takes those Flyers off what is owed, and returns the ones that found a space."""
    owed = play.state.owed_by(play.seat, "flyers")
    due = owed[0].count if owed else 0
    if len(numbers) > due:
        gap = f"{play.name} has {counted(due, 'Flyer')} to post, not {len(numbers)}."
        play.breach("flyers", gap, "Print Flyers at Pinkie's first")
    if owed:
        play.state.settle(owed[0], len(numbers))
    posted = [_post_one(play, field, at) for at in numbers]
    return [each for each in posted if each is not None]


def _post_one(play: Play, field: str, at: int) -> Posting | None:
    """Where the Flyer went, and over whose. None if it could go nowhere."""
    place, over = play.move[field][at]
    stacks, tops, name = play.state.flyers.get(place), play.state.tops(place), place_name(place)
    rivals = _rivals(play.state, place, play.seat)
    named = play.table.seat_of(over) if over else None
    if stacks is None:
        play.breach("flyers", "Lucky 7 takes Flyers only with four players.", "Post at a venue")
        return None
    if len(stacks) < rulebook.FLYER_SPACES:
        if over:
            gap = f"{name} has an empty space, which must be filled first."
            play.breach("flyer-war", gap, "Post on the empty space", f"Write {place} without a name.")
        if named not in tops or not play.move.forced:
            stacks.append([play.seat])
            _record(play, place, tops)
            return Posting(place)
    elif not rivals or named == play.seat:
        gap = f"{play.name} cannot cover their own Flyer at {name}."
        play.breach("flyer-war", gap, "Post elsewhere, or give up the Flyer", "To give it up, write skip flyers.")
        return None
    elif over and named not in rivals:
        way_on = f"Cover {listed(map(play.table.name, rivals), 'or')}"
        play.breach("flyer-war", f"{over} has no Flyer on top at {name}.", way_on)
    elif not over and len(rivals) > 1:
        raise _whose_is_covered(play, field, at, rivals)
    covered = named if named is not None and named in tops else rivals[0]
    stacks[tops.index(covered)].append(play.seat)
    _record(play, place, tops)
    posting = Posting(place, play.table.name(covered))
    if not over:
        play.infer(**{field: _replaced(play.move[field], at, posting)})
    return posting


def _replaced(postings: Sequence[Posting], at: int, posting: Posting) -> tuple[Posting, ...]:
    return (*postings[:at], posting, *postings[at + 1 :])


def _whose_is_covered(play: Play, field: str, at: int, rivals: Sequence[int]) -> Ambiguous:
    place = play.move[field][at].place
    meanings, spellings = [], []
    for rival in rivals:
        name = play.table.setup.players[rival]
        move = play.move.but(**{field: _replaced(play.move[field], at, Posting(place, name))})
        meanings.append((name, str(move)))
        spellings.append(Postings().write(Posting(place, name)))
    return Ambiguous(f"Whose Flyer is covered at {place_name(place)}?", meanings, f"Write {listed(spellings, 'or')}.")


def _record(play: Play, place: str, before: list[int]) -> None:
    """Writes on the receipt how each band's count of top Flyers has changed, the mover's first."""
    after, figure = play.state.tops(place), f"Flyers at {place_name(place)}"
    for seat in dict.fromkeys([play.seat, *before, *after]):
        if before.count(seat) != after.count(seat):
            Books(play, seat).record(figure, before.count(seat), after.count(seat))


def unpost(play: Play) -> None:
    """Takes down a top Flyer. The one beneath, if there is one, counts again."""
    place, whose = play.move["place"]
    whose, name = whose or play.name, place_name(place)
    owner, tops = play.table.seat_of(whose), play.state.tops(place)
    if owner not in tops:
        play.headline(f"{whose} had no Flyer to take down at {name}")
        play.breach("flyers", f"{whose} has no Flyer on top at {name}.", "Name another place")
        return
    stacks = play.state.flyers[place]
    stack = _stack_meant(play, place, [stack for stack in stacks if stack[-1] == owner])
    stack.pop()
    play.state.flyers[place] = [each for each in stacks if each]
    uncovered = f", uncovering {play.table.name(stack[-1])}'s" if stack else ""
    play.headline(f"{whose}'s Flyer came down at {name}{uncovered}")
    _record(play, place, tops)
    Books(play, owner).settle("unpost")


def _stack_meant(play: Play, place: str, stacks: list[list[int]]) -> list[int]:
    """Returns the stack that the Flyer comes off. A new move has to say which, where they hide different Flyers."""
    by_hidden: dict[str, list[int]] = {}
    for stack in stacks:
        by_hidden.setdefault(play.table.setup.players[stack[-2]] if len(stack) > 1 else "", stack)
    named = play.move["uncovers"]
    if named is None and play.is_new and len(by_hidden) > 1:
        meanings = [(f"{name}'s" if name else "None", str(play.move.but(uncovers=name))) for name in by_hidden]
        spellings = listed((f"uncovers={quote(name) if name else '-'}" for name in by_hidden), "or")
        raise Ambiguous(f"Whose Flyer does that uncover at {place_name(place)}?", meanings, f"Add {spellings}.")
    if named is not None and named not in by_hidden:
        play.breach("flyers", f"That is not what lies under the Flyer at {place_name(place)}.", "Look under it again")
    return by_hidden.get(named, stacks[0])


def majority(state: Strip, place: str) -> int | None:
    """The seat with strictly the most top Flyers, of the bands that are still playing."""
    counts = Counter(seat for seat in state.tops(place) if not state.bands[seat].has_left)
    most = max(counts.values(), default=0)
    leaders = [seat for seat, count in counts.items() if count == most]
    return leaders[0] if len(leaders) == 1 else None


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
