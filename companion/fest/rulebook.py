"""The rulebook's own numbers and sums, which the game, the scorepad and the calculators all use."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from companion.core.text.english import counted, printed_name
from companion.core.text.matching import find

ActionFader = Literal["construction", "artist", "project"]
FaderName = Literal["master", ActionFader]
Track = Literal["amenities", "attendance", "ticket"]
Unlock = Literal["slots", "mud"]

MONEY_CAP = 50
MONEY_PER_VP = 5
LEAST_COLLECTED = 5
REPEAT_SURCHARGE = 3
SALE_PRICE = 5
DISCARD_PRICE = 4
SLOTS = (1, 2, 3, 4)
LOCKED_SLOT = 4
GENRES_BY_PLAYERS = {2: 4, 3: 5, 4: 7, 5: 8}
ARTISTS_PER_GENRE = 10
STAGE_TILES = {1: 7, 2: 7, 3: 6}
OBJECTIVES = 4

FADERS: tuple[ActionFader, ...] = ("construction", "artist", "project")
UNLOCKS: tuple[Unlock, ...] = ("slots", "mud")
TRACKS: dict[Track, str] = {"amenities": "amenities", "attendance": "attendance", "ticket": "ticket price"}
CONSTRUCTIONS = {"wc": "WC", "water": "Water", "consumable": "Consumable", "photo": "Photo Op", "service": "Service"}
EXAMPLE_GENRES = ("Metal", "Punk", "Alternative", "Rock", "Hip Hop/Rap")


def artist_price(cost: int, volume: int) -> int:
    """The volume is the genre's before the booking."""
    return cost * volume


def dearest_artist(money: int, volume: int) -> int:
    """The highest printed cost that the money pays for."""
    return money // volume


def artist_hype(faces: int, multiplier: int) -> int:
    return faces * multiplier


def knob_turns(stars: int, slot: int) -> int:
    """The headliner's slot of a 3-star stage turns the knob twice."""
    return 2 if (stars, slot) == (3, LOCKED_SLOT) else 1


def time_of_day(slot: int) -> str:
    return "day" if slot <= 2 else "night"


def project_price(cost: int, fee: int, same_category: int) -> int:
    """Each completed project of the same category adds to the price."""
    return cost + fee + REPEAT_SURCHARGE * same_category


def project_working(cost: int, fee: int, same_category: int) -> str:
    working = f"cost {cost}"
    if fee:
        sign = "+" if fee > 0 else "−"
        working += f" {sign} {abs(fee)} for its position"
    if same_category:
        working += f" + {REPEAT_SURCHARGE} × {same_category} of the same category"
    return working


def collected(attendance: int, ticket: int) -> int:
    """What the Collect Money action pays. A refresh has no such floor."""
    return max(LEAST_COLLECTED, attendance + ticket)


def collect_working(attendance: int, ticket: int) -> str:
    floor = f", but never under {LEAST_COLLECTED}" if attendance + ticket < LEAST_COLLECTED else ""
    return f"attendance {attendance} + ticket price {ticket}{floor}"


def money_vp(money: int) -> int:
    return money // MONEY_PER_VP


def project_sets(categories: Iterable[str], largest: int) -> list[int]:
    """The sizes of the sets, largest first: one of every category that is left, again and again."""
    left = Counter(categories)
    sizes = []
    while left:
        taken = [category for category, _ in left.most_common(largest)]
        sizes.append(len(taken))
        left -= Counter(taken)
    return sizes


def end_objective_vp(places: Sequence[int], counts: Mapping[int, int]) -> dict[int, int]:
    """The VP of each seat that places a marker. Tied players share a place, and the next takes the next place."""
    order = sorted({count for count in counts.values() if count > 0}, reverse=True)
    vp = dict(zip(order, places, strict=False))
    return {seat: vp[count] for seat, count in counts.items() if count in vp}


def at(row: Sequence[int], position: int) -> int:
    """What is printed at a position, or at the top for one past it, as after a row was shortened."""
    return row[min(position, len(row) - 1)]


@lru_cache(maxsize=64)
def genre_name(genre: str) -> str:
    """A genre typed in small letters gets the rulebook's spelling, where the rulebook names it."""
    if genre != genre.lower():
        return genre
    return find(genre, EXAMPLE_GENRES) or printed_name(genre)


def with_article(words: str) -> str:
    """Such as "a Punk artist" or "an Alternative artist"."""
    article = "an" if words[0].lower() in "aeiou" else "a"
    return f"{article} {words}"


@lru_cache(maxsize=256)
def say_tile(sort: str, name: str | None, *, is_free: bool = False) -> str:
    """Such as "a free Punk artist" or, for a tile that the table has named, "Orange Day, a Punk artist"."""
    tile = with_article(f"free {sort}" if is_free else sort)
    return f"{printed_name(name)}, {tile}" if name else tile


def say_step(step: int) -> str:
    """Where a token stands, in words that cannot be taken for a printed value."""
    return f"{counted(step, 'step')} up" if step else "start"


def say_line(line: int) -> str:
    """Where a knob points, in words that cannot be taken for a volume."""
    return f"{counted(line, 'line')} up" if line else "lowest line"
