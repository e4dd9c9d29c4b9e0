"""How far Fest Season's figures go before one is asked about. docs/app.md gives the reasons."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from companion.core.surprises import Bound, Bounds
from companion.core.text.english import printed_name
from companion.fest import rulebook

if TYPE_CHECKING:
    from companion.core.box import Box
    from companion.fest.scoring import Column, Sheet

_ONE_DIGIT = 9
"""For the small amounts on tiles and cards, where the rulebook's largest is 3."""
_TEENS = 19
"""For what is counted in ones over a game, and for a printed value or VP. The rulebook's largest is 6."""

COST = Bound("a cost", rulebook.MONEY_CAP)
FEE = Bound("a market position's cost", _ONE_DIGIT, -_ONE_DIGIT)
FACES = Bound("an artist's hype faces", _ONE_DIGIT)
MULTIPLIER = Bound("a slot's multiplier", _ONE_DIGIT)
VOLUME = Bound("a genre's volume", _TEENS)
SAME_CATEGORY = Bound("the projects of one category", _ONE_DIGIT)
TRACK_VALUES: dict[str, Bound] = {track: Bound(label, _TEENS) for track, label in rulebook.TRACKS.items()}

_PLACE_VP = Bound("a place on an objective", 25, -_ONE_DIGIT)
_COUNT = Bound("count for an objective", rulebook.MONEY_CAP)
_CATEGORY_VP = {
    "lineup": Bound("lineup VP", 149),
    "tracks": Bound("tracks VP", 99, -_TEENS),
    "objectives": Bound("objectives VP", 99, -_ONE_DIGIT),
    "venue": Bound("venue VP", 99, -_ONE_DIGIT),
    "projects": Bound("projects VP", 99),
    "stages": Bound("stages VP", 99, -29),
}
_ARTISTS = Bound("artists", 29)
_SETTINGS = {
    "sponsors": Bound("sponsor income", rulebook.MONEY_CAP),
    "hand": Bound("projects in hand", _TEENS),
    "venue": _CATEGORY_VP["venue"],
    "constructions": Bound("constructions of one category", _TEENS),
    "counts": _COUNT,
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


def _by_the_box(bound: Bound, printed: tuple[int, ...] | None) -> Bound:
    """Where the box knows the printed row, the bound is twice its highest number."""
    if not printed:
        return bound
    return bound._replace(most=max(2 * max(printed), _ONE_DIGIT), least=min(bound.least, *printed))


def _worth(box: Box) -> Bound:
    return _by_the_box(Bound("the VP for one artist", _TEENS), box.get("genre_vp"))


def bounds(box: Box) -> Bounds:
    fields = {
        "cost": COST,
        "fee": FEE,
        "hype": FACES,
        "sponsor": Bound("a construction's sponsor income", _ONE_DIGIT),
        "build.vp": Bound("a construction's VP", _TEENS, -_ONE_DIGIT),
        "objective.vp": _PLACE_VP,
        "goal": _COUNT._replace(label="a speed objective's goal"),
        "worth.vp": _worth(box),
        "count.count": _COUNT._replace(label="an objective's count"),
        "count": Bound("the projects discarded", _TEENS),
        "board": Bound("a lineup board's number", sum(rulebook.STAGE_TILES.values()), is_rule=True),
    }
    positions = {"master": "the master fader", "faders": "a fader", "knobs": "a knob's line", "hype": "hype"}
    unknown_tracks = {key: Bound(label, 29) for key, label in (*positions.items(), *rulebook.TRACKS.items())}
    return Bounds(fields, _GAINS, _SETTINGS | unknown_tracks)


def surprises_in(sheet: Sheet, box: Box) -> Iterator[str]:
    """For figures that were typed: a sheet file, or one cell written on an empty sheet."""
    for genre, vp in sheet.worth.items():
        yield from _worth(box)._replace(label=f"the VP for one {printed_name(genre)} artist").surprises(vp or 0)
    for name, places in sheet.end_objectives.items():
        for vp in places:
            yield from _PLACE_VP._replace(label=f"a place on {printed_name(name)}").surprises(vp)
    for column in sheet.columns:
        for bound, value in _figures(column, box):
            yield from bound.surprises(value, column.name)


def _figures(column: Column, box: Box) -> Iterator[tuple[Bound, int]]:
    for category, points in column.points.items():
        if category in _CATEGORY_VP:
            yield _CATEGORY_VP[category], points
    for vp in column.tokens:
        yield _CATEGORY_VP["tracks"], vp
    for genre, points in column.genre_points.items():
        yield Bound(f"VP in {printed_name(genre)}", len(rulebook.SLOTS) * _worth(box).most), points
    for name, count in column.counts.items():
        yield _COUNT._replace(label=f"count for {printed_name(name)}"), count
    for fact, value in column.facts.items():
        if fact in TRACK_VALUES and (box.invented or not box.get("tracks", fact, "values")):
            yield TRACK_VALUES[fact], value
        elif fact == "artists":
            yield _ARTISTS, value
