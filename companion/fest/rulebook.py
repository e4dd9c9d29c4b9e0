"""The rulebook's numbers, names and formulas, which the game, the scorepad and the calculators share."""

from functools import lru_cache
from typing import Literal, NamedTuple

from companion.core.text.english import counted, printed_name
from companion.core.text.matching import find
from companion.core.values import Digit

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
PLAYERS = range(min(GENRES_BY_PLAYERS), max(GENRES_BY_PLAYERS) + 1)
ARTISTS_PER_GENRE = 10
STAGE_TILES = {1: 7, 2: 7, 3: 6}
OBJECTIVES = 4
CUBES = 7
CARDBOARD_TOKENS = 7
"""How many cardboard tokens each player has."""

STARS = Digit(min(STAGE_TILES), max(STAGE_TILES))
SLOT = Digit(min(SLOTS), max(SLOTS))
FADERS: tuple[ActionFader, ...] = ("construction", "artist", "project")
ALL_FADERS: tuple[FaderName, ...] = ("master", *FADERS)
FADER_OF: dict[str, ActionFader] = {
    **dict.fromkeys(("build", "stage"), "construction"),
    **dict.fromkeys(("book", "collect"), "artist"),
    **dict.fromkeys(("project", "sell"), "project"),
}
"""The fader of each of the six actions, by the action's verb."""
UNLOCKS: tuple[Unlock, ...] = ("slots", "mud")
TRACKS: dict[Track, str] = {"amenities": "amenities", "attendance": "attendance", "ticket": "ticket price"}
CONSTRUCTIONS = {"wc": "WC", "water": "Water", "consumable": "Consumable", "photo": "Photo Op", "service": "Service"}
EXAMPLE_GENRES = ("Metal", "Punk", "Alternative", "Rock", "Hip Hop/Rap")


class TieBreaker(NamedTuple):
    name: str
    """The tie-breaker's value in a result's `decided_by`."""
    fact: str
    """The tie-breaker's row on the scorepad, which is also its key in a sheet file."""
    label: str


TIE_BREAKERS = (
    TieBreaker("artists", "artists", "artists in the lineup"),
    TieBreaker("attendance", "attendance", "attendance"),
    TieBreaker("amenities", "amenities", "amenities"),
    TieBreaker("objectives", "completed", "completed objectives"),
    TieBreaker("money", "money", "money"),
)
TIE_BREAK_ROWS = {each.fact: each.label for each in TIE_BREAKERS if each.fact != "money"}
"""The label of each scorepad row that only breaks ties. Money is left out, as it is also a scoring category."""


def artist_price(cost: int, volume: int) -> int:
    """Multiply an artist's printed cost by the volume that their genre had before the booking."""
    return cost * volume


def artist_hype(faces: int, multiplier: int) -> int:
    return faces * multiplier


def time_of_day(slot: int) -> str:
    return "day" if slot <= 2 else "night"


def project_price(cost: int, fee: int, same_category: int) -> int:
    """Add a project's cost, its market position's fee, and a surcharge for each completed project of its category."""
    return cost + fee + REPEAT_SURCHARGE * same_category


def project_working(cost: int, fee: int, same_category: int) -> str:
    """Return a project's price calculation as text, such as "cost 4 + 1 for its position"."""
    working = f"cost {cost}"
    if fee:
        working += f" {'+' if fee > 0 else '−'} {abs(fee)} for its position"
    if same_category:
        working += f" + {REPEAT_SURCHARGE} × {same_category} of the same category"
    return working


def collected(attendance: int, ticket: int) -> int:
    """Return the money that the Collect Money action pays."""
    return max(LEAST_COLLECTED, attendance + ticket)


def collect_working(attendance: int, ticket: int) -> str:
    """Return the Collect Money calculation as text, such as "attendance 5 + ticket price 3"."""
    if attendance + ticket < LEAST_COLLECTED:
        return f"attendance {attendance} + ticket price {ticket}, but never under {LEAST_COLLECTED}"
    return f"attendance {attendance} + ticket price {ticket}"


def money_vp(money: int) -> int:
    return money // MONEY_PER_VP


@lru_cache(maxsize=64)
def genre_name(genre: str) -> str:
    """Return a genre's display name. An all-lowercase name gets the rulebook's spelling, if the rulebook has it."""
    if genre != genre.lower():
        return genre
    return find(genre, EXAMPLE_GENRES) or printed_name(genre)


@lru_cache(maxsize=256)
def say_tile(sort: str, name: str | None, *, is_free: bool = False) -> str:
    """Describe a tile, as "a free Punk artist" or, if it has a name, as "Orange Day, a Punk artist"."""
    words = f"free {sort}" if is_free else sort
    tile = f"an {words}" if words[0].lower() in "aeiou" else f"a {words}"
    return f"{printed_name(name)}, {tile}" if name else tile


def say_step(step: int) -> str:
    """Describe a token's position as "2 steps up", which cannot be mistaken for the value printed there."""
    return f"{counted(step, 'step')} up" if step else "start"


def say_line(line: int) -> str:
    """Describe a knob's position as "2 lines up", which cannot be mistaken for its volume."""
    return f"{counted(line, 'line')} up" if line else "lowest line"
