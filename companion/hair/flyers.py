"""Posting Flyers, the Flyer war and the majorities."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.core.errors import Ambiguous
from companion.core.text.english import counted, listed
from companion.core.text.quoting import quote, split
from companion.core.values import PLAIN, PLAYER, Kind, Reading, Word
from companion.guide.steps import Flow, Option, choose
from companion.hair import sums
from companion.hair.state import Play, Strip, Table, place_name

_PLACE = Word("Flyer place", {place: place_name(place) for place in (*sums.VENUES, sums.LUCKY_7)})


class Posting(NamedTuple):
    place: str
    over: str | None = None
    """Whose Flyer is covered, or taken down."""


class Postings(Kind):
    """`2`, or `2:Lita`."""

    placeholder = "VENUE[:BAND]"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Posting:
        place, *over = split(raw, ":", 1)
        return Posting(_PLACE.parse(place), PLAYER.parse(over[0], reading) if over else None)

    def write(self, value: Posting) -> str:
        return f"{value.place}:{quote(value.over)}" if value.over else value.place

    def say(self, value: Posting) -> str:
        return place_name(value.place) + (f" over {value.over}" if value.over else "")

    def words(self, table: Table | None) -> Sequence[str]:
        return list(table.state.flyers) if table else ()

    def ask(self, prompt: str, table: Table) -> Flow[Posting]:
        postings = [each for seat in table.seats for each in open_postings(table, seat)]
        return (yield from choose(prompt, as_options(list(dict.fromkeys(postings)))))  # type: ignore[no-any-return]


def as_options(postings: Sequence[Posting]) -> list[Option]:
    """A place's number is its key, whichever other places are open."""
    firsts = {each.place: each for each in reversed(postings)}
    return [Option(Postings().say(each), each, key=each.place * (firsts[each.place] == each)) for each in postings]


def open_postings(table: Table, seat: int) -> list[Posting]:
    """Empty spaces first; then a rival's Flyer, never one's own."""
    postings = []
    for place in table.state.flyers:
        tops = table.state.tops(place)
        rivals = [Posting(place, table.name(owner)) for owner in dict.fromkeys(tops) if owner != seat]
        postings += [Posting(place)] if len(tops) < sums.FLYER_SPACES else rivals
    return postings


def post(play: Play, field: str = "places", first: int = 0, most: int | None = None) -> int:
    """Posts the move's Flyers from number `first`, `most` of them at most, and returns how far it got."""
    if not (postings := list(play.move[field])):
        return 0
    last = len(postings) if most is None else min(len(postings), first + most)
    owed = play.state.owed_by(play.seat, "flyers")
    due = owed[0].count if owed else 0
    if last - first > due:
        play.breach(
            "flyers",
            f"{play.name} has {counted(due, 'Flyer')} to post, not {last - first}.",
            "Print Flyers at Pinkie's first",
        )
    if owed:
        play.state.settle(owed[0], last - first)
    for at in range(first, last):
        postings[at] = _post(play, field, postings, at)
        play.infer(**{field: tuple(postings)})
    return last


def _post(play: Play, field: str, postings: list[Posting], at: int) -> Posting:
    place, over = postings[at]
    stacks, tops, name = play.state.flyers.get(place), play.state.tops(place), place_name(place)
    rivals = [owner for owner in dict.fromkeys(tops) if owner != play.seat]
    covered = play.table.seat_of(over) if over else None
    if stacks is None:
        play.breach("flyers", "Lucky 7 takes Flyers only with four players.", "Post at a venue")
        return postings[at]
    if len(stacks) < sums.FLYER_SPACES:
        if over:
            play.breach(
                "flyer-war",
                f"{name} has an empty space, which must be filled first.",
                f"Post at {place} without a name",
            )
        if covered not in tops or not play.move.forced:
            stacks.append([play.seat])
            play.note(f"Flyer at {name}")
            return postings[at]
    elif not rivals or covered == play.seat:
        play.breach(
            "flyer-war", f"{play.name} cannot cover their own Flyer at {name}.", "Post elsewhere, or skip flyers"
        )
        return postings[at]
    elif over and covered not in rivals:
        play.breach(
            "flyer-war", f"{over} has no Flyer on top at {name}.", f"Cover {listed(map(play.table.name, rivals), 'or')}"
        )
    elif not over and len(rivals) > 1:
        options = [Posting(place, play.table.name(rival)) for rival in rivals]
        moves = [
            (str(each.over), str(play.move.but(**{field: (*postings[:at], each, *postings[at + 1 :])})))
            for each in options
        ]
        raise Ambiguous(
            f"Whose Flyer is covered at {name}?", moves, f"Write {listed(map(Postings().write, options), 'or')}."
        )
    owner = covered if covered is not None and covered in tops else rivals[0]
    stacks[tops.index(owner)].append(play.seat)
    play.note(f"Flyer at {name}, over {play.table.name(owner)}'s")
    return Posting(place, over or play.table.name(owner))


def unpost(play: Play) -> None:
    """The Flyer beneath, if there is one, counts again."""
    place, whose = play.move["place"]
    owner, tops = play.table.seat_of(whose or play.name), play.state.tops(place)
    if owner not in tops:
        play.breach("flyers", f"{whose or play.name} has no Flyer on top at {place_name(place)}.", "Name another place")
        return
    stacks = play.state.flyers[place]
    stack = stacks[tops.index(owner)]
    stack.pop()
    play.state.flyers[place] = [each for each in stacks if each]
    play.chore(
        f"{whose or play.name}'s Flyer comes down at {place_name(place)}"
        + (f", uncovering {play.table.name(stack[-1])}'s" if stack else "")
    )


def majority(state: Strip, place: str) -> int | None:
    """The seat with strictly the most top Flyers."""
    counts = Counter(state.tops(place)).most_common(2)
    return counts[0][0] if counts and (len(counts) == 1 or counts[0][1] > counts[1][1]) else None
