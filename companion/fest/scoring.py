"""The seven scoring categories, from points or from the facts behind them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.text.english import counted, listed
from companion.core.text.matching import fold
from companion.fest import categories, sums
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
        for seat, vp in sums.end_objective_vp(places, counts).items():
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
    names = [fold(category) for category in column.projects]
    sizes = sums.project_sets(names, box.reach(PROJECT_SETS, len(set(names))))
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
    return column.facts.get("artists", artists_by_lineup(column))


def artists_by_lineup(column: Column) -> int | None:
    """Count every artist by the stages or by the slots. Return None if the column gives neither."""
    if column.boards is not None:
        return sum(artists for _, artists in column.boards)
    return len(column.slots) if column.slots and _all_by_slot(column) else None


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


def _all_by_slot(column: Column) -> bool:
    return not (any(column.genre_points.values()) or any(column.scoring_artists.values()) or "lineup" in column.points)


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
    if on_stages < in_lineup or (on_stages > in_lineup > 0 and _all_by_slot(column)):
        yield f"{column.name} has {counted(in_lineup, 'artist')} in the lineup, but {on_stages} on the stages."
        return
    if not on_stages and column.points.get("lineup", 0) > 0:
        yield f"{column.name} has {column.points['lineup']} VP for the lineup, but no artist on the stages."
    for slot, count in Counter(slot for _, slot in column.slots).items():
        if count > len(column.boards):
            yield f"{column.name} has {count} artists in slot {slot}, but {counted(len(column.boards), 'stage')}."
