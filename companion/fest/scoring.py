"""The seven scoring categories, from points or from the facts behind them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.fest import sums
from companion.fest.box import GENRE_VP, KNOB, PROJECT_SETS
from companion.fest.names import genre_name

CATEGORIES = ("lineup", "tracks", "objectives", "venue", "projects", "stages", "money")


@dataclass
class Column:
    """One player's part of a sheet. Points that are given stand in place of the facts."""

    name: str
    points: dict[str, int] = field(default_factory=dict)
    """By category. For objectives, all but the end objectives that the sheet ranks."""
    genre_points: dict[str, int] = field(default_factory=dict)
    scoring_artists: dict[str, int] = field(default_factory=dict)
    slots: list[tuple[str, int]] = field(default_factory=list)
    """The genre and slot of each artist."""
    steps: dict[str, int] | None = None
    """Each track's position."""
    counts: dict[str, int] = field(default_factory=dict)
    projects: Sequence[str] | None = None
    boards: Sequence[tuple[int, int]] | None = None
    """The stars of each lineup board, and the artists on it."""
    facts: dict[str, int] = field(default_factory=dict)
    """What tie-breaks compare: artists, attendance, amenities, completed, money."""


@dataclass
class Sheet:
    columns: list[Column]
    worth: dict[str, int | None] = field(default_factory=dict)
    """VP for each artist of every genre, where that is known."""
    volumes: dict[str, int] = field(default_factory=dict)
    """The knobs' lines, from which the box can tell a genre's worth."""
    end_objectives: dict[str, tuple[int, ...]] = field(default_factory=dict)
    clash: str = "genre"
    warnings: list[str] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)
    """For a sheet file: its figures that are probably slips. A game's were asked about when they were entered."""


@dataclass
class Score:
    name: str
    categories: dict[str, int] = field(default_factory=dict)
    genres: dict[str, int] = field(default_factory=dict)
    end_objectives: dict[str, int] = field(default_factory=dict)
    working: dict[str, str] = field(default_factory=dict)
    clashes: list[str] = field(default_factory=list)
    lacking: list[Missing] = field(default_factory=list)
    """What must be known before the total is right. Until then those categories count 0."""
    unknown: list[str] = field(default_factory=list)
    """Those categories."""

    @property
    def total(self) -> int:
        return sum(self.categories.values())


def tally(sheet: Sheet, box: Box) -> list[Score]:
    """Every column's score, by seat."""
    scores = [Score(column.name) for column in sheet.columns]
    for name, places in sheet.end_objectives.items():
        counts = {seat: column.counts.get(name, 0) for seat, column in enumerate(sheet.columns)}
        for seat, vp in sums.end_objective_vp(places, counts).items():
            scores[seat].end_objectives[name] = vp
    for column, score in zip(sheet.columns, scores, strict=True):
        for category in CATEGORIES:
            try:
                score.categories[category] = _RULES[category](sheet, box, column, score)
            except Missing as lacking:
                score.categories[category] = 0
                score.lacking.append(lacking)
                score.unknown.append(category)
    return scores


def worth(sheet: Sheet, box: Box, genre: str) -> int:
    """The VP for each artist of a genre: as the sheet gives it, or else by the genre's knob."""
    if (vp := sheet.worth.get(genre)) is not None:
        return vp
    if genre not in sheet.volumes:
        key = f"genres.{genre}"
        missing = Missing(f"The VP for each {genre_name(genre)} artist is needed: read it off the knob.", key)
        missing.notation = f"A sheet gives it as {key}."
        raise missing
    return int(box.need_value(GENRE_VP, box.need_value(KNOB, sheet.volumes[genre])))


def _lineup(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "lineup" in column.points:
        return column.points["lineup"]
    counts = Counter(column.scoring_artists)
    for slot in sums.SLOTS:
        playing = [genre for genre, at in column.slots if at == slot]
        scoring = list(dict.fromkeys(playing))
        if sheet.clash == "any" and scoring:
            scoring = [max(scoring, key=lambda genre: worth(sheet, box, genre))]
        counts.update(scoring)
        if lost := list((Counter(playing) - Counter(scoring)).elements()):
            artists = f"{counted(len(lost), 'artist')} ({listed(map(genre_name, dict.fromkeys(lost)))})"
            score.clashes.append(f"{column.name} has a clash in slot {slot}: no VP for {artists}.")
    score.genres = dict(column.genre_points)
    # With no artists, a genre's worth need not be known.
    score.genres |= {genre: count * worth(sheet, box, genre) if count else 0 for genre, count in counts.items()}
    score.working["lineup"] = " + ".join(f"{vp} {genre_name(genre)}" for genre, vp in score.genres.items() if vp)
    return sum(score.genres.values())


def _tracks(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "tracks" in column.points or column.steps is None:
        return column.points.get("tracks", 0)
    vp: list[int] = [box.need_value(("tracks", track, "vp"), step) for track, step in column.steps.items()]
    score.working["tracks"] = f"the lowest of {listed(vp)}"
    return min(vp)


def _objectives(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    return column.points.get("objectives", 0) + sum(score.end_objectives.values())


def _venue(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    return column.points.get("venue", 0)


def _projects(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "projects" in column.points or not column.projects:
        return column.points.get("projects", 0)
    categories = [fold(category) for category in column.projects]
    sizes = sums.project_sets(categories, box.reach(PROJECT_SETS, len(set(categories))))
    score.working["projects"] = f"{'sets' if len(sizes) > 1 else 'a set'} of {listed(sizes)}"
    return sum(box.need_value(PROJECT_SETS, size) for size in sizes)


def _stages(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "stages" in column.points or not column.boards:
        return column.points.get("stages", 0)
    vp: list[int] = [box.need_value(("lineups", str(stars), "vp"), artists) for stars, artists in column.boards]
    score.working["stages"] = ", ".join(
        f"{each} for {artists} on a {stars}-star" for each, (stars, artists) in zip(vp, column.boards, strict=True)
    )
    return sum(vp)


def _money(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "money" in column.points or "money" not in column.facts:
        return column.points.get("money", 0)
    score.working["money"] = f"{column.facts['money']} money"
    return sums.money_vp(column.facts["money"])


_RULES: dict[str, Callable[[Sheet, Box, Column, Score], int]] = {
    "lineup": _lineup,
    "tracks": _tracks,
    "objectives": _objectives,
    "venue": _venue,
    "projects": _projects,
    "stages": _stages,
    "money": _money,
}


def clash_matters(sheet: Sheet, box: Box) -> bool:
    """Whether the rulebook's two readings of the clash give anyone different points."""
    by_genre, by_any = (tally(replace(sheet, clash=rule), box) for rule in ("genre", "any"))
    return any(a.total != b.total for a, b in zip(by_genre, by_any, strict=True))


def artists_booked(column: Column) -> int | None:
    """Every artist in the lineup, clashing or not, where the sheet shows that."""
    if "artists" in column.facts:
        return column.facts["artists"]
    if column.boards is not None:
        return sum(artists for _, artists in column.boards)
    return len(column.slots) if column.slots and _all_by_slot(column) else None


def _all_by_slot(column: Column) -> bool:
    return not (any(column.genre_points.values()) or any(column.scoring_artists.values()) or "lineup" in column.points)


def say_lineup_overrides(name: str) -> str:
    return f"{name}'s lineup is given as one total, so its genres are not counted. Clear one or the other."


def doubts(sheet: Sheet) -> Iterator[str]:
    """A sentence for each two figures that cannot both be true."""
    yield from sheet.warnings
    booked: Counter[str] = Counter()
    for column in sheet.columns:
        lineup = Counter(column.scoring_artists) + Counter(genre for genre, _ in column.slots)
        booked += lineup
        yield from _genre_doubts(sheet, column)
        yield from _artist_doubts(column, lineup.total())
        yield from _fact_doubts(column)
    for genre, count in booked.items():
        if count > sums.ARTISTS_PER_GENRE:
            yield f"The table has {count} {genre_name(genre)} artists, but the game has {sums.ARTISTS_PER_GENRE}."


def _genre_doubts(sheet: Sheet, column: Column) -> Iterator[str]:
    name = column.name
    if "lineup" in column.points and (column.scoring_artists or column.genre_points):
        yield say_lineup_overrides(name)
    for genre, points in column.genre_points.items():
        each = sheet.worth.get(genre)
        if each and points % each:
            yield f"{name} has {points} VP in {genre_name(genre)}, but each {genre_name(genre)} artist is worth {each}."
    for genre, count in column.scoring_artists.items():
        if count > len(sums.SLOTS):
            artists = f"{count} {genre_name(genre)} artists"
            yield f"{name} scores {artists}, but only one in each of the 4 time slots can score."


def _artist_doubts(column: Column, in_lineup: int) -> Iterator[str]:
    """Artists who clash do not score, so the lineup may show too few, unless it lists every artist's slot."""
    on_stages = None if column.boards is None else sum(artists for _, artists in column.boards)
    for_tie_break = column.facts.get("artists")
    lineup_shows_all = in_lineup > 0 and _all_by_slot(column)
    for where, total in (("on the stages", on_stages), ("for the tie-break", for_tie_break)):
        if total is None:
            continue
        if total < in_lineup or (lineup_shows_all and total > in_lineup):
            yield f"{column.name} has {counted(in_lineup, 'artist')} in the lineup, but {total} {where}."
    if on_stages is not None and for_tie_break not in (None, on_stages):
        yield f"{column.name} has {on_stages} artists on the stages, but {for_tie_break} for the tie-break."


def _fact_doubts(column: Column) -> Iterator[str]:
    if column.facts.get("money", 0) > sums.MONEY_CAP:
        yield f"{column.name} has {column.facts['money']} money, but money stops at {sums.MONEY_CAP}."
    if column.facts.get("completed", 0) > sums.OBJECTIVES:
        yield f"{column.name} has {column.facts['completed']} objectives, but a game has {sums.OBJECTIVES}."
