"""The seven scoring categories, from points or from the facts behind them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.fest import rulebook
from companion.fest.box import GENRE_VP, KNOB, PROJECT_SETS
from companion.fest.rulebook import genre_name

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
    tokens: Sequence[int] = ()
    """The VP beside each of the three tokens, where the tracks' points were given that way."""
    counts: dict[str, int] = field(default_factory=dict)
    projects: Sequence[str] | None = None
    boards: Sequence[tuple[int, int]] | None = None
    """The stars of each lineup board, and the artists on it."""
    facts: dict[str, int] = field(default_factory=dict)
    """What tie-breaks compare: artists, attendance, amenities, completed, money."""
    markers: int = 0
    """How many markers the points for objectives show at least."""

    def put_tokens(self, vp: Sequence[int]) -> None:
        self.tokens, self.points["tracks"] = vp, min(vp)

    def put_objectives(self, figures: Sequence[int]) -> None:
        """Take the terms of the objectives' sum. Each is a marker's VP, unless something is taken off."""
        self.points["objectives"] = sum(figures)
        self.markers = len([figure for figure in figures if figure > 0])
        if min(figures, default=0) < 0:
            self.markers = 0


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
    conflicts: list[str] = field(default_factory=list)
    """What cannot be true, where that shows only in how a figure was written."""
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
    ranked = zip(sheet.columns, end_objective_points(sheet), strict=True)
    scores = [Score(column.name, end_objectives=points) for column, points in ranked]
    for column, score in zip(sheet.columns, scores, strict=True):
        for category in CATEGORIES:
            try:
                score.categories[category] = _RULES[category](sheet, box, column, score)
            except Missing as lacking:
                score.categories[category] = 0
                score.lacking.append(lacking)
                score.unknown.append(category)
    return scores


def end_objective_points(sheet: Sheet) -> list[dict[str, int]]:
    """Return, by seat, the VP of each end objective on which the player has a marker."""
    points: list[dict[str, int]] = [{} for _ in sheet.columns]
    for name, places in sheet.end_objectives.items():
        counts = {seat: column.counts.get(name, 0) for seat, column in enumerate(sheet.columns)}
        for seat, vp in rulebook.end_objective_vp(places, counts).items():
            points[seat][name] = vp
    return points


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
    for slot in rulebook.SLOTS:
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
    names = [fold(category) for category in column.projects]
    sizes = rulebook.project_sets(names, box.reach(PROJECT_SETS, len(set(names))))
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
    return rulebook.money_vp(column.facts["money"])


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
    return column.facts.get("artists", artists_by_lineup(column))


def artists_by_lineup(column: Column) -> int | None:
    """Count every artist by the stages or by the slots. Return None if the column gives neither."""
    if column.boards is not None:
        return sum(artists for _, artists in column.boards)
    return len(column.slots) if column.slots and is_all_by_slot(column) else None


def artists_in_lineup(sheet: Sheet, column: Column) -> Counter[str]:
    """Count by genre the artists that the lineup shows. There may be more, who clash and do not score."""
    artists = Counter(column.scoring_artists) + Counter(genre for genre, _ in column.slots)
    for genre, points in column.genre_points.items():
        each = sheet.worth.get(genre)
        artists[genre] += points // each if each else min(points, 1)
    return +artists


def fewest_artists(sheet: Sheet, column: Column) -> int:
    """Count the artists that the lineup shows. A lineup that is given as one total shows one, if it has any VP."""
    return max(artists_in_lineup(sheet, column).total(), min(column.points.get("lineup", 0), 1))


def is_all_by_slot(column: Column) -> bool:
    return not (any(column.genre_points.values()) or any(column.scoring_artists.values()) or "lineup" in column.points)
