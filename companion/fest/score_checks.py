"""Validates a score sheet: finds values that are impossible, contradict each other or look like typos."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from companion.core.bounds import Bound
from companion.core.box import Box
from companion.core.text.english import counted, listed, printed_name
from companion.core.values import Number
from companion.fest import rulebook, usual_ranges
from companion.fest.rulebook import MONEY_CAP, OBJECTIVES, SLOTS, STAGE_TILES, TIE_BREAK_ROWS, TRACKS, genre_name
from companion.fest.score_text import likely_typos
from companion.fest.scoring import Sheet, SheetColumn, end_objective_vp


def find_conflicts(sheet: Sheet) -> Iterator[str]:
    """Yield an error message for each value on the sheet that breaks the rules or contradicts another."""
    yield from sheet.conflicts
    booked: Counter[str] = Counter()
    for column in sheet.columns:
        lineup = _artists_by_genre(sheet, column)
        booked += lineup
        yield from _limit_conflicts(column)
        yield from _track_conflicts(column, sheet.box)
        yield from _marker_conflicts(column, len(sheet.end_objectives))
        yield from _genre_conflicts(sheet, column, lineup)
        yield from _stage_conflicts(column, lineup.total())
        for typo in likely_typos(column.projects or ()):
            yield f"{typo} If they are two, give them names that differ more."
    if len(sheet.end_objectives) > OBJECTIVES:
        yield f"The table has {len(sheet.end_objectives)} end objectives, but a game has {OBJECTIVES} objectives."
    for genre, count in booked.items():
        if count > rulebook.ARTISTS_PER_GENRE:
            yield f"The table has {count} {genre_name(genre)} artists, but the game has {rulebook.ARTISTS_PER_GENRE}."
    for stars, count in Counter(stars for column in sheet.columns for stars, _ in column.boards or ()).items():
        if count > STAGE_TILES[stars]:
            yield f"The table has {count} {stars}-star stages, but the game has {STAGE_TILES[stars]}."


def _artists_by_genre(sheet: Sheet, column: SheetColumn) -> Counter[str]:
    """Return the minimum number of artists that a player has in each genre. Clashing ones may be missing."""
    artists = Counter(column.scoring_artists) + Counter(genre for genre, _ in column.slots)
    for genre, points in column.genre_points.items():
        each = sheet.worth.get(genre)
        artists[genre] += points // each if each else min(points, 1)
    return +artists


def _limit_conflicts(column: SheetColumn) -> Iterator[str]:
    name, most_for_money = column.name, rulebook.money_vp(MONEY_CAP)
    if column.facts.get("money", 0) > MONEY_CAP:
        yield f"{name} has {column.facts['money']} money, but money stops at {MONEY_CAP}."
    if column.points.get("money", 0) > most_for_money:
        yield f"{name} has {column.points['money']} VP for money, but {MONEY_CAP} money gives {most_for_money}."
    if column.facts.get("completed", 0) > OBJECTIVES:
        yield f"{name} has {column.facts['completed']} objectives, but a game has {OBJECTIVES}."
    gains = [(category, column.points.get(category, 0)) for category in ("lineup", "objectives", "projects", "money")]
    for label, points in (*gains, *((genre_name(genre), vp) for genre, vp in column.genre_points.items())):
        if points < 0:
            yield f"{name} has {points} VP for {label}, which cannot take points away."


def _track_conflicts(column: SheetColumn, box: Box) -> Iterator[str]:
    """Yield an error for each track score or value that the box's tracks rule out. One known track caps the VP."""
    name, rows = column.name, [box.get("tracks", track, "vp") for track in TRACKS]
    known, points = [row for row in rows if row], column.points.get("tracks")
    if points is not None and known and not box.invented:
        least, most = min(map(min, known)), min(map(max, known))
        if points > most:
            yield f"{name} has {points} VP for tracks, but only the lowest token scores, and that gives {most} at most."
        elif points < least and all(rows):
            yield f"{name} has {points} VP for tracks, but the tracks give at least {least}."
        elif column.tokens and not _are_on_the_tracks(column.tokens, rows):
            yield f"{name}'s tracks are {listed(column.tokens)}, but those are not the VP on the right of the three tracks."
    for track in (track for track in TRACKS if track in column.facts):
        value, (bottom, top) = column.facts[track], _track_ends(box, track)
        if bottom is not None and value < bottom:
            yield f"{name} has {value} for {TRACKS[track]}, but that track starts at {bottom}."
        elif top is not None and value > top:
            yield f"{name} has {value} for {TRACKS[track]}, but that track ends at {top}."


def _are_on_the_tracks(tokens: Sequence[int], rows: Sequence[Sequence[int] | None]) -> bool:
    """Return whether each VP in `tokens` can be matched to a different track in `rows`. None matches any VP."""
    orders = permutations(tokens)
    return any(all(not row or vp in row for vp, row in zip(order, rows, strict=True)) for order in orders)


def _track_ends(box: Box, track: str) -> tuple[int | None, int | None]:
    """Return a track's lowest and highest printed values. Each is None if unknown, or if the box is the demo's."""
    if box.invented:
        return None, None
    known = box.known(("tracks", track, "values"))
    return known.at(0), None if known.last is None else known.at(known.last)


def _marker_conflicts(column: SheetColumn, ranked: int) -> Iterator[str]:
    """Yield an error if a player's objective markers plus `ranked` end objectives exceed the game's four."""
    name, own, ends = column.name, counted(column.markers, "objective"), counted(ranked, "end objective")
    if column.markers > OBJECTIVES:
        yield f"{name} has VP for {own}, but a game has {OBJECTIVES}."
    elif column.markers and column.markers + ranked > OBJECTIVES:
        yield f"{name} has VP for {own} besides the {ends} with counts, but a game has {OBJECTIVES} in all."


def _genre_conflicts(sheet: Sheet, column: SheetColumn, lineup: Counter[str]) -> Iterator[str]:
    name = column.name
    if "lineup" in column.points and (any(column.scoring_artists.values()) or any(column.genre_points.values())):
        yield f"{name}'s lineup is given both as one total and by its genres. Clear one or the other."
    for genre, points in column.genre_points.items():
        if (each := sheet.worth.get(genre)) and points % each:
            yield f"{name} has {points} VP in {genre_name(genre)}, but each {genre_name(genre)} artist is worth {each}."
    for genre, count in (lineup - Counter(genre for genre, _ in column.slots)).items():
        if count > len(SLOTS):
            yield f"{name} scores {count} {genre_name(genre)} artists, but only one in each of the 4 time slots can score."


def _stage_conflicts(column: SheetColumn, in_lineup: int) -> Iterator[str]:
    """Yield errors where a player's stages contradict their lineup, which shows `in_lineup` artists or more."""
    if column.boards is None:
        return
    on_stages = sum(artists for _, artists in column.boards)
    if on_stages < in_lineup or (on_stages > in_lineup > 0 and column.lists_every_artist):
        yield f"{column.name} has {counted(in_lineup, 'artist')} in the lineup, but {on_stages} on the stages."
        return
    if not on_stages and column.points.get("lineup", 0) > 0:
        yield f"{column.name} has {column.points['lineup']} VP for the lineup, but no artist on the stages."
    for slot, count in Counter(slot for _, slot in column.slots).items():
        if count > len(column.boards):
            yield f"{column.name} has {count} artists in slot {slot}, but {counted(len(column.boards), 'stage')}."


class TieBreakConflict(NamedTuple):
    """A tie-break value that contradicts the player's own scores, such as fewer artists than their lineup has."""

    column: SheetColumn
    fact: str
    sentence: str


def tie_break_conflicts(sheet: Sheet) -> Iterator[TieBreakConflict]:
    """Yield each entered tie-break value that contradicts the same player's scores."""
    for column in sheet.columns:
        for fact in (fact for fact in TIE_BREAK_ROWS if fact in column.facts):
            given, (least, is_exact) = column.facts[fact], _tie_break_minimum(sheet, column, fact)
            if is_exact and given != least:
                yield TieBreakConflict(
                    column, fact, f"{column.name}'s scores show {least} for {TIE_BREAK_ROWS[fact]}, not {given}."
                )
            elif given < least:
                sentence = f"{column.name}'s scores show at least {least} for {TIE_BREAK_ROWS[fact]}, not {given}."
                yield TieBreakConflict(column, fact, sentence)


def tie_break_range(sheet: Sheet, seat: int, fact: str) -> Number:
    """Return the range of valid answers for a player's tie-breaker `fact`, given their other scores."""
    if fact == "money":
        least = sheet.columns[seat].points.get("money", 0) * rulebook.MONEY_PER_VP
        return Number(least, max(least, min(least + rulebook.MONEY_PER_VP - 1, MONEY_CAP)))
    least, _ = _tie_break_minimum(sheet, sheet.columns[seat], fact)
    if fact in TRACKS:
        bottom, top = _track_ends(sheet.box, fact)
        least = max(least, bottom or 0)
        return Number(least) if top is None else Number(least, top)
    return Number(least, OBJECTIVES) if fact == "completed" else Number(least)


def _tie_break_minimum(sheet: Sheet, column: SheetColumn, fact: str) -> tuple[int, bool]:
    """Return the lowest value of the tie-breaker `fact` that a player's scores allow, and whether it is exact."""
    if fact == "artists":
        if column.artists_booked is not None:
            return column.artists_booked, True
        return max(_artists_by_genre(sheet, column).total(), min(column.points.get("lineup", 0), 1)), False
    if fact == "completed":
        at_the_end = len(end_objective_vp(sheet, column))
        if "claimed" in column.facts:
            return column.facts["claimed"] + at_the_end, True
        return min(column.markers + at_the_end, OBJECTIVES), False
    box, points = sheet.box, column.points.get("tracks")
    values, vp = box.known(("tracks", fact, "values")), box.get("tracks", fact, "vp")
    if column.steps and points is None and (value := values.at(column.steps[fact])) is not None:
        return value, True
    if box.invented or not vp or points is None:
        return 0, False
    lowest_step = next((step for step, each in enumerate(vp) if each >= points), 0)  # no token is beside fewer VP
    return values.at(lowest_step) or 0, False


def surprises_in(sheet: Sheet) -> Iterator[str]:
    """Yield a warning for each value on the sheet that is so far outside its usual range that it may be a typo."""
    per_artist = usual_ranges.artist_vp(sheet.box)
    for genre, vp in sheet.worth.items():
        yield from per_artist._replace(label=f"the VP for one {printed_name(genre)} artist").surprises(vp or 0)
    for name, places in sheet.end_objectives.items():
        for vp in places:
            yield from usual_ranges.PLACE_VP._replace(label=f"a place on {printed_name(name)}").surprises(vp)
    for column in sheet.columns:
        for bound, figure in _with_usual_ranges(column, sheet.box):
            yield from bound.surprises(figure, column.name)


def _with_usual_ranges(column: SheetColumn, box: Box) -> Iterator[tuple[Bound, int]]:
    """Yield (usual range, value) for each value in a player's column that has a usual range."""
    for category, points in (*column.points.items(), *(("tracks", vp) for vp in column.tokens)):
        if category in usual_ranges.CATEGORY_VP:
            yield usual_ranges.CATEGORY_VP[category], points
    for genre, points in column.genre_points.items():  # one artist scores in each time slot
        yield Bound(f"VP in {printed_name(genre)}", len(SLOTS) * usual_ranges.artist_vp(box).most), points
    for name, count in column.counts.items():
        yield usual_ranges.COUNT._replace(label=f"count for {printed_name(name)}"), count
    for fact, value in column.facts.items():
        if fact in TRACKS and (box.invented or not box.get("tracks", fact, "values")):
            yield usual_ranges.TRACK_VALUES[fact], value
        elif fact == "artists":
            yield usual_ranges.ARTISTS, value
