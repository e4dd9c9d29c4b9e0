"""Finds the figures on a sheet that the rules or the box make impossible, and those that contradict each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from companion.core.box import Box
from companion.core.text.english import counted, listed
from companion.core.values import Number
from companion.fest import rulebook, score_text
from companion.fest.rulebook import genre_name
from companion.fest.scoring import (
    Column,
    Sheet,
    artists_by_lineup,
    artists_in_lineup,
    end_objective_points,
    fewest_artists,
    is_all_by_slot,
)


def doubts(sheet: Sheet, box: Box) -> Iterator[str]:
    """Yield a sentence for each figure that the rules make impossible, and for each two that cannot both be true."""
    yield from sheet.conflicts
    booked: Counter[str] = Counter()
    for column in sheet.columns:
        lineup = artists_in_lineup(sheet, column)
        booked += lineup
        yield from _limit_doubts(column)
        yield from _track_vp_doubts(column, box)
        yield from _track_value_doubts(column, box)
        yield from _marker_doubts(column, len(sheet.end_objectives))
        yield from _genre_doubts(sheet, column, lineup)
        yield from _stage_doubts(column, lineup.total())
        for slip in score_text.slips(column.projects or ()):
            yield f"{slip} If they are two, give them names that differ more."
    if len(sheet.end_objectives) > rulebook.OBJECTIVES:
        yield f"The table has {len(sheet.end_objectives)} end objectives, but a game has {rulebook.OBJECTIVES} objectives."
    for genre, count in booked.items():
        if count > rulebook.ARTISTS_PER_GENRE:
            yield f"The table has {count} {genre_name(genre)} artists, but the game has {rulebook.ARTISTS_PER_GENRE}."
    for stars, count in Counter(stars for column in sheet.columns for stars, _ in column.boards or ()).items():
        if count > rulebook.STAGE_TILES[stars]:
            yield f"The table has {count} {stars}-star stages, but the game has {rulebook.STAGE_TILES[stars]}."


def _limit_doubts(column: Column) -> Iterator[str]:
    name, most_for_money = column.name, rulebook.money_vp(rulebook.MONEY_CAP)
    if column.facts.get("money", 0) > rulebook.MONEY_CAP:
        yield f"{name} has {column.facts['money']} money, but money stops at {rulebook.MONEY_CAP}."
    if column.points.get("money", 0) > most_for_money:
        yield f"{name} has {column.points['money']} VP for money, but {rulebook.MONEY_CAP} money gives {most_for_money}."
    if column.facts.get("completed", 0) > rulebook.OBJECTIVES:
        yield f"{name} has {column.facts['completed']} objectives, but a game has {rulebook.OBJECTIVES}."
    gains = [(category, column.points.get(category, 0)) for category in ("lineup", "objectives", "projects", "money")]
    for label, points in (*gains, *((genre_name(genre), vp) for genre, vp in column.genre_points.items())):
        if points < 0:
            yield f"{name} has {points} VP for {label}, which cannot take points away."


def _track_vp_doubts(column: Column, box: Box) -> Iterator[str]:
    """The lowest token scores, so one known track limits the points from above, and only all three from below."""
    rows = [box.get("tracks", track, "vp") for track in rulebook.TRACKS]
    known, points = [row for row in rows if row], column.points.get("tracks")
    if points is None or not known or box.invented:
        return
    least, most = min(map(min, known)), min(map(max, known))
    if points > most:
        yield f"{column.name} has {points} VP for tracks, but only the lowest token scores, and that gives {most} at most."
    elif points < least and all(rows):
        yield f"{column.name} has {points} VP for tracks, but the tracks give at least {least}."
    elif column.tokens and not _are_on_the_tracks(column.tokens, rows):
        yield f"{column.name}'s tracks are {listed(column.tokens)}, but those are not the VP on the right of the three tracks."


def _are_on_the_tracks(tokens: Sequence[int], rows: Sequence[Sequence[int] | None]) -> bool:
    """Return whether each figure is printed on a track of its own, in any order. An unknown track may have any."""
    orders = permutations(tokens)
    return any(all(not row or vp in row for vp, row in zip(order, rows, strict=True)) for order in orders)


def track_ends(box: Box, track: str) -> tuple[int | None, int | None]:
    """Return the values at the bottom and at the top of a track, each where the box knows it. Invented ones are no limit."""
    if box.invented:
        return None, None
    known = box.known(("tracks", track, "values"))
    return known.at(0), None if known.last is None else known.at(known.last)


def _track_value_doubts(column: Column, box: Box) -> Iterator[str]:
    for track, label in rulebook.TRACKS.items():
        if (value := column.facts.get(track)) is None:
            continue
        bottom, top = track_ends(box, track)
        if bottom is not None and value < bottom:
            yield f"{column.name} has {value} for {label}, but that track starts at {bottom}."
        elif top is not None and value > top:
            yield f"{column.name} has {value} for {label}, but that track ends at {top}."


def _marker_doubts(column: Column, ranked: int) -> Iterator[str]:
    """A card takes one marker of each player, and the cards that are ranked are not among the column's own figures."""
    has = f"{column.name} has VP for {counted(column.markers, 'objective')}"
    if column.markers > rulebook.OBJECTIVES:
        yield f"{has}, but a game has {rulebook.OBJECTIVES}."
    elif column.markers and column.markers + ranked > rulebook.OBJECTIVES:
        yield f"{has} besides the {counted(ranked, 'end objective')} with counts, but a game has {rulebook.OBJECTIVES} in all."


def _genre_doubts(sheet: Sheet, column: Column, lineup: Counter[str]) -> Iterator[str]:
    name, slots = column.name, len(rulebook.SLOTS)
    if "lineup" in column.points and (any(column.scoring_artists.values()) or any(column.genre_points.values())):
        yield f"{name}'s lineup is given both as one total and by its genres. Clear one or the other."
    for genre, points in column.genre_points.items():
        each = sheet.worth.get(genre)
        if each and points % each:
            yield f"{name} has {points} VP in {genre_name(genre)}, but each {genre_name(genre)} artist is worth {each}."
    scoring = lineup - Counter(genre for genre, _ in column.slots)
    for genre, count in scoring.items():
        if count > slots:
            yield f"{name} scores {count} {genre_name(genre)} artists, but only one in each of the 4 time slots can score."


def _stage_doubts(column: Column, in_lineup: int) -> Iterator[str]:
    """Artists who clash do not score, so the lineup may show too few, unless it lists every artist's slot."""
    if column.boards is None:
        return
    on_stages = sum(artists for _, artists in column.boards)
    if on_stages < in_lineup or (on_stages > in_lineup > 0 and is_all_by_slot(column)):
        yield f"{column.name} has {counted(in_lineup, 'artist')} in the lineup, but {on_stages} on the stages."
        return
    if not on_stages and column.points.get("lineup", 0) > 0:
        yield f"{column.name} has {column.points['lineup']} VP for the lineup, but no artist on the stages."
    for slot, count in Counter(slot for _, slot in column.slots).items():
        if count > len(column.boards):
            yield f"{column.name} has {count} artists in slot {slot}, but {counted(len(column.boards), 'stage')}."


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
        least = sheet.columns[seat].points.get("money", 0) * rulebook.MONEY_PER_VP
        return Number(least, max(least, min(least + rulebook.MONEY_PER_VP - 1, rulebook.MONEY_CAP)))
    least = _shown(sheet, box, seat, fact).least
    if fact in rulebook.TRACKS:
        bottom, top = track_ends(box, fact)
        least = max(least, bottom or 0)
        return Number(least) if top is None else Number(least, top)
    return Number(least, rulebook.OBJECTIVES) if fact == "completed" else Number(least)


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
        return Shown(min(column.markers + at_the_end, rulebook.OBJECTIVES))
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
