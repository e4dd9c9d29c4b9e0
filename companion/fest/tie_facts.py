"""Checks the figures that are given for a tie-break against the rest of a player's column."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.core.box import Box
from companion.core.values import Number
from companion.fest import sums
from companion.fest.doubts import track_ends
from companion.fest.scoring import Column, Sheet, artists_by_lineup, end_objective_points, fewest_artists

FACT_LABELS = {
    "artists": "artists in the lineup",
    "attendance": "attendance",
    "amenities": "amenities",
    "completed": "completed objectives",
}


class Shown(NamedTuple):
    """What a column's other figures say of a tie-breaker."""

    least: int
    is_exact: bool = False


class Misfit(NamedTuple):
    """A tie-break figure that its column contradicts."""

    column: Column
    fact: str
    sentence: str


def misfits(sheet: Sheet, box: Box) -> Iterator[Misfit]:
    for seat, column in enumerate(sheet.columns):
        for fact, label in FACT_LABELS.items():
            if (given := column.facts.get(fact)) is None:
                continue
            least, is_exact = _shown(sheet, box, seat, fact)
            if is_exact and given != least:
                yield Misfit(column, fact, f"{column.name}'s scores show {least} for {label}, not {given}.")
            elif given < least:
                yield Misfit(column, fact, f"{column.name}'s scores show at least {least} for {label}, not {given}.")


def possible_answers(sheet: Sheet, box: Box, seat: int, fact: str) -> Number:
    """Return the range of a tie-breaker that the column does not give. Money is then known by its VP."""
    if fact == "money":
        least = sheet.columns[seat].points.get("money", 0) * sums.MONEY_PER_VP
        return Number(least, max(least, min(least + sums.MONEY_PER_VP - 1, sums.MONEY_CAP)))
    least = _shown(sheet, box, seat, fact).least
    if fact in sums.TRACKS:
        bottom, top = track_ends(box, fact)
        least = max(least, bottom or 0)
        return Number(least) if top is None else Number(least, top)
    return Number(least, sums.OBJECTIVES) if fact == "completed" else Number(least)


def _shown(sheet: Sheet, box: Box, seat: int, fact: str) -> Shown:
    """Return what the column shows of a tie-breaker, apart from any figure that was given for it."""
    column = sheet.columns[seat]
    if fact == "artists":
        exact = artists_by_lineup(column)
        return Shown(fewest_artists(sheet, column)) if exact is None else Shown(exact, is_exact=True)
    if fact == "completed":
        at_the_end = len(end_objective_points(sheet)[seat])
        if "claimed" in column.facts:
            return Shown(column.facts["claimed"] + at_the_end, is_exact=True)
        return Shown(min(column.markers + at_the_end, sums.OBJECTIVES))
    return _track_value(box, column, fact)


def _track_value(box: Box, column: Column, track: str) -> Shown:
    """No token stands beside fewer VP than the tracks score. An invented box says nothing about the real track."""
    values = box.known(("tracks", track, "values"))
    if column.steps and "tracks" not in column.points and (value := values.at(column.steps[track])) is not None:
        return Shown(value, is_exact=True)
    vp = box.get("tracks", track, "vp")
    if box.invented or not vp or "tracks" not in column.points:
        return Shown(0)
    lowest_step = next((step for step, each in enumerate(vp) if each >= column.points["tracks"]), 0)
    return Shown(values.at(lowest_step) or 0)
