"""The seven scoring categories, from points or from the facts behind them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.fest import sums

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
    return scores


def worth(sheet: Sheet, box: Box, genre: str) -> int:
    if (vp := sheet.worth.get(genre)) is not None:
        return vp
    if genre not in sheet.volumes:
        raise Missing(
            f"The VP for each {genre} artist is needed (genres.{genre}): read it off the knob.", f"genres.{genre}"
        )
    return int(sums.at(box.need("genre_vp"), sums.at(box.need("knob"), sheet.volumes[genre]) - 1))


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
            score.clashes.append(
                f"{column.name} has a clash in slot {slot}: no VP for {counted(len(lost), 'artist')} ({listed(lost)})."
            )
    score.genres = dict(column.genre_points)
    score.genres |= {genre: count and count * worth(sheet, box, genre) for genre, count in counts.items()}
    score.working["lineup"] = " + ".join(f"{vp} {genre}" for genre, vp in score.genres.items() if vp)
    return sum(score.genres.values())


def _tracks(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "tracks" in column.points or column.steps is None:
        return column.points.get("tracks", 0)
    vp = [sums.at(box.need("tracks", track, "vp"), step) for track, step in column.steps.items()]
    score.working["tracks"] = f"the lowest of {listed(vp)}"
    return min(vp)


def _objectives(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    return column.points.get("objectives", 0) + sum(score.end_objectives.values())


def _venue(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    return column.points.get("venue", 0)


def _projects(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "projects" in column.points or not column.projects:
        return column.points.get("projects", 0)
    vp = box.need("project_sets")
    sizes = sums.project_sets(map(fold, column.projects), len(vp))
    score.working["projects"] = f"{'sets' if len(sizes) > 1 else 'a set'} of {listed(sizes)}"
    return sum(vp[size - 1] for size in sizes)


def _stages(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "stages" in column.points or not column.boards:
        return column.points.get("stages", 0)
    vp = [sums.at(box.need("lineups", str(stars), "vp"), artists) for stars, artists in column.boards]
    score.working["stages"] = ", ".join(
        f"{each} for {n} on {'★' * stars}" for each, (stars, n) in zip(vp, column.boards, strict=True)
    )
    return sum(vp)


def _money(sheet: Sheet, box: Box, column: Column, score: Score) -> int:
    if "money" in column.points or "money" not in column.facts:
        return column.points.get("money", 0)
    score.working["money"] = f"{column.facts['money']} money"
    return sums.money_vp(column.facts["money"])


_RULES: dict[str, Callable[[Sheet, Box, Column, Score], int]] = dict(
    zip(CATEGORIES, (_lineup, _tracks, _objectives, _venue, _projects, _stages, _money), strict=True)
)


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
    """Figures that cannot both be true."""
    yield from sheet.warnings
    booked: Counter[str] = Counter()
    for column in sheet.columns:
        name, own = column.name, Counter(column.scoring_artists) + Counter(genre for genre, _ in column.slots)
        booked += own
        if "lineup" in column.points and (column.scoring_artists or column.genre_points):
            yield say_lineup_overrides(name)
        for genre, points in column.genre_points.items():
            if (each := sheet.worth.get(genre)) and points % each:
                yield f"{name} has {points} VP in {genre}, but each {genre} artist is worth {each}."
        for genre, count in column.scoring_artists.items():
            if count > len(sums.SLOTS):
                yield f"{name} scores {count} {genre} artists, but only one in each of the 4 time slots can score."
        staged = None if column.boards is None else sum(artists for _, artists in column.boards)
        for what, total in (("on the stages", staged), ("for the tie-break", column.facts.get("artists"))):
            if total is not None and (total < own.total() or (own and _all_by_slot(column) and total != own.total())):
                yield f"{name} has {counted(own.total(), 'artist')} in the lineup, but {total} {what}."
        if staged is not None and column.facts.get("artists", staged) != staged:
            yield f"{name} has {staged} artists on the stages, but {column.facts['artists']} for the tie-break."
        if column.facts.get("money", 0) > sums.MONEY_CAP:
            yield f"{name} has {column.facts['money']} money, but money stops at {sums.MONEY_CAP}."
        if column.facts.get("completed", 0) > sums.OBJECTIVES:
            yield f"{name} has {column.facts['completed']} objectives, but a game has {sums.OBJECTIVES}."
    for genre, count in booked.items():
        if count > sums.ARTISTS_PER_GENRE:
            yield f"The table has {count} {genre} artists, but the game has {sums.ARTISTS_PER_GENRE}."
