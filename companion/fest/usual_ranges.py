"""The usual ranges of Fest Season's figures, outside which an entry is queried.

They are generous guesses, and nothing is worked out from them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.core.bounds import Bound, Bounds
from companion.fest import rulebook

if TYPE_CHECKING:
    from companion.core.box import Box

_ONE_DIGIT = 9
"""The limit for the small amounts on tiles and cards, where the rulebook's largest is 3."""
_TEENS = 19
"""The limit for what is counted in ones over a game, and for a printed value or VP. The rulebook's largest is 6."""

COST = Bound("a cost", rulebook.MONEY_CAP)  # nobody can hold more
FEE = Bound("a market position's cost", _ONE_DIGIT, -_ONE_DIGIT)
FACES = Bound("an artist's hype faces", _ONE_DIGIT)
MULTIPLIER = Bound("a slot's multiplier", _ONE_DIGIT)
VOLUME = Bound("a genre's volume", _TEENS)
SAME_CATEGORY = Bound("the projects of one category", _ONE_DIGIT)
TRACK_VALUES: dict[str, Bound] = {track: Bound(label, _TEENS) for track, label in rulebook.TRACKS.items()}

PLACE_VP = Bound("a place on an objective", 25, -_ONE_DIGIT)  # half the money track
COUNT = Bound("count for an objective", rulebook.MONEY_CAP)
CATEGORY_VP = {  # two digits, except for the lineup, which adds up several genres
    "lineup": Bound("lineup VP", 149),
    "tracks": Bound("tracks VP", 99, -_TEENS),
    "objectives": Bound("objectives VP", 99, -_ONE_DIGIT),
    "venue": Bound("venue VP", 99, -_ONE_DIGIT),
    "projects": Bound("projects VP", 99),
    "stages": Bound("stages VP", 99, -29),
}
ARTISTS = Bound("artists", 29)  # over seven full lineup boards
_SETTINGS = {
    "sponsors": Bound("sponsor income", rulebook.MONEY_CAP),
    "hand": Bound("projects in hand", _TEENS),
    "venue": CATEGORY_VP["venue"],
    "constructions": Bound("constructions of one category", _TEENS),
    "counts": COUNT,
}
_GAINS = {
    "money": Bound("money at one time", rulebook.MONEY_CAP // 2),
    "hype": Bound("hype at one time", _TEENS),
    "sponsor": Bound("sponsor income at one time", _ONE_DIGIT),
    "draw": Bound("projects drawn at one time", _ONE_DIGIT),
    "build": Bound("free constructions", _ONE_DIGIT),
    "book": Bound("free artists", _ONE_DIGIT),
    **TRACK_VALUES,
    **{name: Bound(f"the {label} constructions needed", _ONE_DIGIT) for name, label in rulebook.CONSTRUCTIONS.items()},
}


def artist_vp(box: Box) -> Bound:
    """Return the usual range of one artist's VP: up to twice the highest printed figure, if the box knows the table."""
    bound = Bound("the VP for one artist", _TEENS)
    if printed := box.get("genre_vp"):
        return bound._replace(most=max(2 * max(printed), _ONE_DIGIT), least=min(0, *printed))
    return bound


def bounds(box: Box) -> Bounds:
    fields = {
        "cost": COST,
        "fee": FEE,
        "hype": FACES,
        "sponsor": Bound("a construction's sponsor income", _ONE_DIGIT),
        "build.vp": Bound("a construction's VP", _TEENS, -_ONE_DIGIT),
        "objective.vp": PLACE_VP,
        "goal": COUNT._replace(label="a speed objective's goal"),
        "worth.vp": artist_vp(box),
        "count.count": COUNT._replace(label="an objective's count"),
        "count": Bound("the projects discarded", _TEENS),
        "board": Bound("a lineup board's number", sum(rulebook.STAGE_TILES.values()), is_rule=True),
    }
    positions = {"master": "the master fader", "faders": "a fader", "knobs": "a knob's line", "hype": "hype"}
    unknown_tracks = {key: Bound(label, 29) for key, label in (*positions.items(), *rulebook.TRACKS.items())}
    return Bounds(fields, _GAINS, _SETTINGS | unknown_tracks)
