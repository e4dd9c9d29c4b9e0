"""The usual range of each number that players enter. A value outside it gets a warning as a possible typo.

The ranges are generous guesses, and no calculation uses them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.core.bounds import Bound, Bounds
from companion.fest import rulebook

if TYPE_CHECKING:
    from companion.core.box import Box

_SMALL_MAX = 9
"""The limit for the small amounts on tiles and cards, where the rulebook's largest is 3."""
_MEDIUM_MAX = 19
"""The limit for counts that grow over a game, and for printed values and VP. The rulebook's largest is 6."""

COST = Bound("a cost", rulebook.MONEY_CAP)  # nobody can hold more
FEE = Bound("a market position's cost", _SMALL_MAX, -_SMALL_MAX)
FACES = Bound("an artist's hype faces", _SMALL_MAX)
MULTIPLIER = Bound("a slot's multiplier", _SMALL_MAX)
VOLUME = Bound("a genre's volume", _MEDIUM_MAX)
SAME_CATEGORY = Bound("the projects of one category", _SMALL_MAX)
TRACK_VALUES: dict[str, Bound] = {track: Bound(label, _MEDIUM_MAX) for track, label in rulebook.TRACKS.items()}

PLACE_VP = Bound("a place on an objective", 25, -_SMALL_MAX)  # half the money track
COUNT = Bound("count for an objective", rulebook.MONEY_CAP)
CATEGORY_VP = {  # two digits, except for the lineup, which adds up several genres
    "lineup": Bound("lineup VP", 149),
    "tracks": Bound("tracks VP", 99, -_MEDIUM_MAX),
    "objectives": Bound("objectives VP", 99, -_SMALL_MAX),
    "venue": Bound("venue VP", 99, -_SMALL_MAX),
    "projects": Bound("projects VP", 99),
    "stages": Bound("stages VP", 99, -29),
}
ARTISTS = Bound("artists", 29)  # over seven full lineup boards
_SETTINGS = {
    "sponsors": Bound("sponsor income", rulebook.MONEY_CAP),
    "hand": Bound("projects in hand", _MEDIUM_MAX),
    "venue": CATEGORY_VP["venue"],
    "constructions": Bound("constructions of one category", _MEDIUM_MAX),
    "counts": COUNT,
}
_GAINS = {
    "money": Bound("money at one time", rulebook.MONEY_CAP // 2),
    "hype": Bound("hype at one time", _MEDIUM_MAX),
    "sponsor": Bound("sponsor income at one time", _SMALL_MAX),
    "draw": Bound("projects drawn at one time", _SMALL_MAX),
    "build": Bound("free constructions", _SMALL_MAX),
    "book": Bound("free artists", _SMALL_MAX),
    **TRACK_VALUES,
    **{name: Bound(f"the {label} constructions needed", _SMALL_MAX) for name, label in rulebook.CONSTRUCTIONS.items()},
}


def artist_vp(box: Box) -> Bound:
    """Return the usual range of one artist's VP: up to twice the box's highest, or a default if that is unknown."""
    bound = Bound("the VP for one artist", _MEDIUM_MAX)
    if printed := box.get("genre_vp"):
        return bound._replace(most=max(2 * max(printed), _SMALL_MAX), least=min(0, *printed))
    return bound


def bounds(box: Box) -> Bounds:
    fields = {
        "cost": COST,
        "fee": FEE,
        "hype": FACES,
        "sponsor": Bound("a construction's sponsor income", _SMALL_MAX),
        "build.vp": Bound("a construction's VP", _MEDIUM_MAX, -_SMALL_MAX),
        "objective.vp": PLACE_VP,
        "goal": COUNT._replace(label="a speed objective's goal"),
        "worth.vp": artist_vp(box),
        "count.count": COUNT._replace(label="an objective's count"),
        "count": Bound("the projects discarded", _MEDIUM_MAX),
        "board": Bound("a lineup board's number", sum(rulebook.STAGE_TILES.values()), is_rule=True),
    }
    positions = {"master": "the master fader", "faders": "a fader", "knobs": "a knob's line", "hype": "hype"}
    unknown_tracks = {key: Bound(label, 29) for key, label in (*positions.items(), *rulebook.TRACKS.items())}
    return Bounds(fields, _GAINS, _SETTINGS | unknown_tracks)
