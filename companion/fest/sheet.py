"""Reads a sheet file's keys into a sheet."""

import re
from collections.abc import Mapping
from datetime import date, time
from typing import Any

from companion.core import limits
from companion.core.box import Box
from companion.core.errors import Missing, Unreadable
from companion.core.text.english import listed
from companion.core.text.matching import checked_names, find, fold, pick
from companion.core.text.user_text import checked_length, checked_text, cited
from companion.core.toml_keys import Keys, place
from companion.core.values import SIGNED, ListOf, Number
from companion.fest import rulebook, score_text, usual_ranges
from companion.fest.box import CLASH
from companion.fest.score_checks import doubts, misfits
from companion.fest.score_text import figures_in, whole_numbers
from companion.fest.scorepad import FACTS
from companion.fest.scoring import CATEGORIES, Column, Sheet

_COUNT = Number()
_PRODUCT = re.compile(r"\s*\d+\s*[x×*]\s*\d+\s*")
_PLACES = ListOf(SIGNED, least=1)
_REMARKS = ("title", "date", "time", "place", "location", "note", "notes", "comment")


def read_sheet(data: Mapping[str, Any], box: Box, clash: str = CLASH.default) -> Sheet:
    """Read a sheet file's TOML. Raises for a figure that is unreadable, misplaced or left out."""
    top = Keys(data, ("format", "game", "kind", "genres", "objectives", "rules", "players"))
    sheet = Sheet([], clash=clash)
    _read_shared_tables(top, sheet)
    players = []
    for number, player in enumerate(_player_tables(top), 1):
        with place(f"player {number}"):
            keys = Keys(player, ("name", *CATEGORIES, *FACTS, "counts"))
            if not isinstance(keys.get("name"), str | int):
                raise Unreadable("name is missing.")
            name = checked_text(str(keys.get("name")))
        with place(f"player {number} ({name})"):
            sheet.columns.append(_column(name, keys, sheet, box))
        players.append(keys)
    checked_names((column.name for column in sheet.columns), "player")
    sheet.warnings += [pass_over(key, value) for key, value in top.unknown.items()]
    _check_project_names(sheet, box)
    _check_complete(sheet, players)
    sheet.surprises += [*usual_ranges.surprises_in(sheet, box), *_lone_projects(sheet, box)]
    return sheet


def check_possible(sheet: Sheet, box: Box) -> None:
    """Raise `Unreadable` for figures that the rules make impossible, or that cannot both be true."""
    if conflicts := [*doubts(sheet, box), *(misfit.sentence for misfit in misfits(sheet, box))]:
        raise Unreadable(" ".join(conflicts))


def pass_over(key: str, value: object) -> str:
    """Return the warning for a key that a sheet does not have. Raises `Unreadable` if the key may hold points."""
    is_words = isinstance(value, str) and not re.search(r"\d", value)
    is_remark = isinstance(value, str) and find(key, _REMARKS)
    if not (is_words or is_remark or isinstance(value, bool | date | time)):
        raise Unreadable(
            f"A sheet has no key {cited(key)} there, so its figures would not count. Put them under a player's"
            f" {listed(CATEGORIES, 'or')}, or take the key out."
        )
    return f"The key {cited(key)} is not part of a sheet, and was passed over."


def _check_complete(sheet: Sheet, players: list[Keys]) -> None:
    """Raise `Missing` for the first player who lacks a category, or a count for an end objective.

    The counts alone will do for the objectives, on a sheet where nobody has other points for those.
    """
    needed = list(CATEGORIES)
    if sheet.end_objectives and not any("objectives" in keys.known for keys in players):
        needed.remove("objectives")
    for column, keys in zip(sheet.columns, players, strict=True):
        if absent := [category for category in needed if category not in keys.known]:
            raise Missing(f"{column.name} has nothing for {listed(absent)}. Write 0 where there is none.", absent[0])
        if uncounted := [name for name in sheet.end_objectives if name not in column.counts]:
            raise Missing(f"{column.name} has no count for {listed(uncounted)}. Write 0 where there is none.", "counts")


def _check_project_names(sheet: Sheet, box: Box) -> None:
    """Refuse a new name that may be several projects: `food/art`, a list of one "food art", or categories in a row."""
    known = set(map(fold, box.named.get("category", ())))
    on_sheet = {fold(name) for column in sheet.columns for name in column.projects or ()}
    for column in sheet.columns:
        for name in filter(score_text.is_of_several_words, column.projects or ()):
            words = score_text.words_of(name)
            may_be_several = words != fold(name).split() or column.projects == [name] or set(words) <= on_sheet | known
            if may_be_several and fold(name) not in known:
                raise Unreadable(
                    f"Is {column.name}'s {cited(name)} one project? Join its words with hyphens if so, or else put"
                    " commas between them."
                )


def _read_shared_tables(top: Keys, sheet: Sheet) -> None:
    """The house rule, the genres' VP and the end objectives."""
    with place("rules"):
        for name, value in top.table("rules").items():
            pick(name, ["clash"], "house rule")
            sheet.clash = CLASH.kind.load(value)
    for key in ("genres", "objectives"):
        if len(top.table(key)) > limits.ITEMS:
            raise Unreadable(f"{key}: {limits.ITEMS} items at most belong here.")
    with place("genres"):
        genres = top.table("genres")
        sheet.worth = dict(zip(checked_names(genres, "genre"), map(SIGNED.load, genres.values()), strict=True))
    with place("objectives"):
        cards = top.table("objectives")
        names = checked_names(cards, "objective")
        sheet.end_objectives = dict(zip(names, map(_PLACES.load, cards.values()), strict=True))


def _player_tables(top: Keys) -> list[dict[str, Any]]:
    players = top.get("players")
    if not isinstance(players, list) or not all(isinstance(player, dict) for player in players) or not players:
        raise Unreadable("A sheet needs a [[players]] table for each player.")
    if len(players) > max(rulebook.GENRES_BY_PLAYERS):
        raise Unreadable(f"Fest Season takes {max(rulebook.GENRES_BY_PLAYERS)} players at most, not {len(players)}.")
    return players


def _lone_projects(sheet: Sheet, box: Box) -> list[str]:
    """A player's only project, of a category that is heard of nowhere else."""
    names = [fold(name) for column in sheet.columns for name in column.projects or ()]
    names += map(fold, box.named.get("category", ()))
    lone = [column.projects[0] for column in sheet.columns if column.projects and len(column.projects) == 1]
    return [score_text.say_lone(name) for name in lone if names.count(fold(name)) == 1]


def _column(name: str, keys: Keys, sheet: Sheet, box: Box) -> Column:
    column = Column(name)
    absent = [category for category in CATEGORIES if keys.get(category) is None]
    if keys.unknown and absent:
        raise Unreadable(f"There is no key {cited(next(iter(keys.unknown)))}. Did you mean {listed(absent, 'or')}?")
    sheet.warnings += [f"{name}: {pass_over(key, value)}" for key, value in keys.unknown.items()]
    for key in (*CATEGORIES, *FACTS, "counts"):
        value = keys.get(key)
        if value is None:
            continue
        with place(key):
            if isinstance(value, list | dict) and len(value) > limits.ITEMS:
                raise Unreadable(f"{limits.ITEMS} items at most belong here.")
            _read_key(column, key, value, sheet, box)
    return column


def _is_sum(item: object) -> bool:
    """Whether a list's item is meant as points, and not as a name."""
    if not isinstance(item, str):
        return True
    has_only_figures = not item.strip("0123456789+-−., ")
    return has_only_figures or bool(_PRODUCT.fullmatch(item))


def _figures(value: object) -> list[int]:
    """Return the terms of a number, of a sum in quotes, or of a list of either."""
    if isinstance(value, list):
        return [figure for item in value for figure in _figures(SIGNED.load(item) if isinstance(item, list) else item)]
    if isinstance(value, str):
        return figures_in(whole_numbers(checked_length(value, "A sum")))
    return [int(SIGNED.load(value))]


def _points(value: object) -> int:
    return int(SIGNED.load(sum(_figures(value))))


def _read_track_points(column: Column, value: object) -> None:
    figures = _figures(value)
    if len(figures) not in (1, len(rulebook.TRACKS)) or re.search(r"[x×*]|\d\s*[+−-]", str(value), re.IGNORECASE):
        raise Unreadable("Only the lowest token scores. Give the VP beside it, or a list of the VP beside all three.")
    if len(figures) == 1:
        column.points["tracks"] = _points(value)
    else:
        column.put_tokens([SIGNED.load(figure) for figure in figures])


def _read_key(column: Column, key: str, value: Any, sheet: Sheet, box: Box) -> None:
    """A category holds points or, as a table or a list of words, the facts behind them."""
    is_table = isinstance(value, dict)
    is_words = isinstance(value, list) and not all(map(_is_sum, value))
    if key in FACTS or key == "money":
        column.facts[key] = _COUNT.load(_points(value))
    elif key == "counts":
        if not is_table:
            raise Unreadable("A table of end objectives belongs here, such as { a2 = 3 }.")
        checked_names(value, "end objective")
        column.counts = {pick(name, sheet.end_objectives, "end objective"): _COUNT.load(n) for name, n in value.items()}
    elif key == "lineup" and is_table:
        checked_names(value, "genre")
        column.scoring_artists = {_genre(sheet, genre): _COUNT.load(count) for genre, count in value.items()}
    elif key == "lineup" and is_words:
        column.slots = [_artist(sheet, item) for item in value]
    elif key == "tracks" and is_table:
        printed = Keys(value, tuple(rulebook.TRACKS))
        column.steps = {track: _step(box, track, printed.get(track)) for track in rulebook.TRACKS}
    elif key == "projects" and is_words:
        column.projects = _projects(value, sheet)
    elif key == "stages" and is_table:
        artists = ListOf(Number(0, len(rulebook.SLOTS)))
        column.boards = [(Number(1, 3).parse(stars), n) for stars, each in value.items() for n in artists.load(each)]
    elif key == "tracks":
        _read_track_points(column, value)
    else:
        column.points[key] = _points(value)
        if key == "objectives":
            column.put_objectives(_figures(value))
        if key == "objectives" and value == []:
            column.facts["claimed"] = 0


def _projects(items: list[object], sheet: Sheet) -> list[str]:
    """Commas and semicolons part projects, also inside one pair of quotes."""
    if any(map(_is_sum, items)):
        raise Unreadable("Give either points or categories, not both.")
    parts = [part for item in items for part in score_text.SEPARATORS.split(checked_length(str(item), "A category"))]
    names = [score_text.checked_category(part) for part in parts if part.strip()]
    if len(names) > limits.ITEMS:
        raise Unreadable(f"{limits.ITEMS} items at most belong here.")
    sheet.surprises += score_text.slips(names, (name for each in sheet.columns for name in each.projects or ()))
    return names


def _genre(sheet: Sheet, name: str) -> str:
    """With no [genres] at all, the name stands, and scoring asks for its VP."""
    return pick(name, sheet.worth, "genre") if sheet.worth else checked_text(name, "genre")


def _artist(sheet: Sheet, item: object) -> tuple[str, int]:
    genre, _, slot = " ".join(str(item).split()).rpartition(" ")
    if not genre:
        raise Unreadable(f'{cited(item)} is not a genre and a slot, such as "punk 3".')
    return _genre(sheet, genre.strip('"')), Number(1, len(rulebook.SLOTS)).parse(slot)


def _step(box: Box, track: str, value: object) -> int:
    """The step that shows a printed value, which must be clear from the value."""
    if value is None:
        raise Unreadable(f"{track} is missing: give the printed value of all three tracks.")
    wanted, values, vp = _COUNT.load(value), box.need("tracks", track, "values"), box.need("tracks", track, "vp")
    steps = [step for step, printed in enumerate(values) if printed == wanted]
    if not steps:
        raise Unreadable(f"The {track} track has no value {wanted}; it has {listed(dict.fromkeys(values))}.")
    if len(set(vp[steps[0] : steps[-1] + 1])) > 1:
        raise Unreadable(
            f"{track} {wanted} is printed on several steps with different VP. Give the tracks' points instead."
        )
    return steps[0]
