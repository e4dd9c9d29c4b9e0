"""Finds the figures on a sheet that the rules or the box make impossible, and those that contradict each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from companion.core.box import Box
from companion.core.text.english import counted, listed
from companion.fest import categories, sums
from companion.fest.names import genre_name
from companion.fest.scoring import Column, Sheet, artists_in_lineup, is_all_by_slot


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
        for slip in categories.slips(column.projects or ()):
            yield f"{slip} If they are two, give them names that differ more."
    if len(sheet.end_objectives) > sums.OBJECTIVES:
        yield f"The table has {len(sheet.end_objectives)} end objectives, but a game has {sums.OBJECTIVES} objectives."
    for genre, count in booked.items():
        if count > sums.ARTISTS_PER_GENRE:
            yield f"The table has {count} {genre_name(genre)} artists, but the game has {sums.ARTISTS_PER_GENRE}."
    for stars, count in Counter(stars for column in sheet.columns for stars, _ in column.boards or ()).items():
        if count > sums.STAGE_TILES[stars]:
            yield f"The table has {count} {stars}-star stages, but the game has {sums.STAGE_TILES[stars]}."


def _limit_doubts(column: Column) -> Iterator[str]:
    name, most_for_money = column.name, sums.money_vp(sums.MONEY_CAP)
    if column.facts.get("money", 0) > sums.MONEY_CAP:
        yield f"{name} has {column.facts['money']} money, but money stops at {sums.MONEY_CAP}."
    if column.points.get("money", 0) > most_for_money:
        yield f"{name} has {column.points['money']} VP for money, but {sums.MONEY_CAP} money gives {most_for_money}."
    if column.facts.get("completed", 0) > sums.OBJECTIVES:
        yield f"{name} has {column.facts['completed']} objectives, but a game has {sums.OBJECTIVES}."
    gains = [(category, column.points.get(category, 0)) for category in ("lineup", "objectives", "projects", "money")]
    for label, points in (*gains, *((genre_name(genre), vp) for genre, vp in column.genre_points.items())):
        if points < 0:
            yield f"{name} has {points} VP for {label}, which cannot take points away."


def _track_vp_doubts(column: Column, box: Box) -> Iterator[str]:
    """The lowest token scores, so one known track limits the points from above, and only all three from below."""
    rows = [box.get("tracks", track, "vp") for track in sums.TRACKS]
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
    for track, label in sums.TRACKS.items():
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
    if column.markers > sums.OBJECTIVES:
        yield f"{has}, but a game has {sums.OBJECTIVES}."
    elif column.markers and column.markers + ranked > sums.OBJECTIVES:
        yield f"{has} besides the {counted(ranked, 'end objective')} with counts, but a game has {sums.OBJECTIVES} in all."


def _genre_doubts(sheet: Sheet, column: Column, lineup: Counter[str]) -> Iterator[str]:
    name, slots = column.name, len(sums.SLOTS)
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
