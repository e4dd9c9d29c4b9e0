"""Parses a score sheet file, the TOML that `companion fest score` reads, into a `Sheet`."""

import re
from collections.abc import Iterator, Mapping, Sized
from datetime import date, time
from typing import Any

from companion.core import limits
from companion.core.box import Box
from companion.core.errors import Missing, Unreadable, errors_at
from companion.core.text.english import listed
from companion.core.text.matching import checked_names, find, fold, pick
from companion.core.text.user_text import checked_length, checked_text, cited
from companion.core.toml_keys import Keys
from companion.core.values import SIGNED, ListOf, Number
from companion.fest import score_text
from companion.fest.box import CLASH
from companion.fest.rulebook import PLAYERS, SLOT, SLOTS, STARS, TIE_BREAK_ROWS, TRACKS
from companion.fest.score_checks import surprises_in
from companion.fest.scoring import CATEGORIES, Sheet, SheetColumn

PLAYER_KEYS = ("name", *CATEGORIES, *TIE_BREAK_ROWS, "counts")
_COUNT = Number()
_PRODUCT = re.compile(r"\s*\d+\s*[x×*]\s*\d+\s*")
_PLACES = ListOf(SIGNED, least=1)
_REMARKS = ("title", "date", "time", "place", "location", "note", "notes", "comment")


def read_sheet(data: Mapping[str, Any], box: Box) -> Sheet:
    """Build a `Sheet` from a file's parsed TOML. Raises if a value is invalid, misplaced or missing."""
    top = Keys(data, ("format", "game", "kind", "genres", "objectives", "rules", "players"))
    sheet, players = _read_shared_tables(top, box), []
    for number, player in enumerate(_player_tables(top), 1):
        with errors_at(f"player {number}"):
            keys = Keys(player, PLAYER_KEYS)
            if not isinstance(keys.get("name"), str | int):
                raise Unreadable("name is missing.")
            name = checked_text(str(keys.get("name")))
        with errors_at(f"player {number} ({name})"):
            sheet.columns.append(_read_column(name, keys, sheet))
        players.append(keys)
    checked_names((column.name for column in sheet.columns), "player")
    sheet.warnings += [warn_of_unknown_key(key, value) for key, value in top.unknown.items()]
    lone_words = list(_check_project_names(sheet))
    _check_complete(sheet, players)
    sheet.surprises += [*surprises_in(sheet), *lone_words]
    return sheet


def warn_of_unknown_key(key: str, value: object) -> str:
    """Return a warning that an unknown key was ignored. Raises `Unreadable` instead if its value may be points."""
    is_remark = isinstance(value, str) and (find(key, _REMARKS) or not re.search(r"\d", value))
    if not (is_remark or isinstance(value, bool | date | time)):
        raise Unreadable(
            f"A sheet has no key {cited(key)} there, so its figures would not count. Put them under a player's"
            f" {listed(CATEGORIES, 'or')}, or take the key out."
        )
    return f"The key {cited(key)} is not part of a sheet, and was passed over."


def _check_size(items: Sized) -> None:
    if len(items) > limits.ITEMS:
        raise Unreadable(f"{limits.ITEMS} items at most belong here.")


def _read_shared_tables(top: Keys, box: Box) -> Sheet:
    """Return a sheet with no columns yet, but with the file's house rule, genres and end objectives."""
    sheet = Sheet(box, [], clash=box.get("rules", "clash") or CLASH.default)
    with errors_at("rules"):
        for name, value in top.table("rules").items():
            pick(name, ["clash"], "house rule")
            sheet.clash = CLASH.kind.load(value)
    genres, cards = top.table("genres"), top.table("objectives")
    with errors_at("genres"):
        _check_size(genres)
        sheet.worth = dict(zip(checked_names(genres, "genre"), map(SIGNED.load, genres.values()), strict=True))
    with errors_at("objectives"):
        _check_size(cards)
        names = checked_names(cards, "objective")
        sheet.end_objectives = dict(zip(names, map(_PLACES.load, cards.values()), strict=True))
    return sheet


def _player_tables(top: Keys) -> list[dict[str, Any]]:
    players = top.get("players")
    if not isinstance(players, list) or not all(isinstance(player, dict) for player in players) or not players:
        raise Unreadable("A sheet needs a [[players]] table for each player.")
    if len(players) > max(PLAYERS):
        raise Unreadable(f"Fest Season takes {max(PLAYERS)} players at most, not {len(players)}.")
    return players


def _check_complete(sheet: Sheet, players: list[Keys]) -> None:
    """Raise `Missing` for the first player who lacks a category, or a count for an end objective."""
    needed = list(CATEGORIES)
    if sheet.end_objectives and not any("objectives" in keys.known for keys in players):
        needed.remove("objectives")  # the counts will do
    for column, keys in zip(sheet.columns, players, strict=True):
        if absent := [category for category in needed if category not in keys.known]:
            raise Missing(f"{column.name} has nothing for {listed(absent)}. Write 0 where there is none.", absent[0])
        if uncounted := [name for name in sheet.end_objectives if name not in column.counts]:
            raise Missing(f"{column.name} has no count for {listed(uncounted)}. Write 0 where there is none.", "counts")


def _check_project_names(sheet: Sheet) -> Iterator[str]:
    """Yield a warning if a player's only project has an unknown category. Raises for a name such as `food/art`."""
    known = set(map(fold, sheet.box.named.get("category", ())))
    on_sheet = [fold(name) for column in sheet.columns for name in column.projects or ()]
    for column in sheet.columns:
        for name in (name for name in column.projects or () if fold(name) not in known):
            words, is_alone = score_text.words_of(name), column.projects == [name]
            may_be_several = words != fold(name).split() or is_alone or set(words) <= {*on_sheet, *known}
            if may_be_several and score_text.is_several_words(name):
                raise Unreadable(
                    f"Is {column.name}'s {cited(name)} one project? Join its words with hyphens if so, or else put"
                    " commas between them."
                )
            if is_alone and on_sheet.count(fold(name)) == 1:
                yield score_text.say_lone_word(name)


def _read_column(name: str, keys: Keys, sheet: Sheet) -> SheetColumn:
    column = SheetColumn(name)
    absent = [category for category in CATEGORIES if keys.get(category) is None]
    if keys.unknown and absent:
        raise Unreadable(f"There is no key {cited(next(iter(keys.unknown)))}. Did you mean {listed(absent, 'or')}?")
    sheet.warnings += [f"{name}: {warn_of_unknown_key(key, value)}" for key, value in keys.unknown.items()]
    for key in PLAYER_KEYS[1:]:
        if (value := keys.get(key)) is not None:
            with errors_at(key):
                _read_key(column, key, value, sheet)
    return column


def _read_key(column: SheetColumn, key: str, value: Any, sheet: Sheet) -> None:
    """Parse one key of a player's TOML table into `column`. `value` is points, or details such as a list of artists."""
    is_table = isinstance(value, dict)
    if is_table or isinstance(value, list):
        _check_size(value)
    is_words = isinstance(value, list) and not all(map(_is_points, value))
    if key in TIE_BREAK_ROWS or key == "money":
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
        printed = Keys(value, tuple(TRACKS))
        column.steps = {track: _step(sheet.box, track, printed.get(track)) for track in TRACKS}
    elif key == "tracks":
        _read_track_points(column, value)
    elif key == "projects" and is_words:
        column.projects = _categories(value, sheet)
    elif key == "stages" and is_table:
        artists = ListOf(Number(0, len(SLOTS)))
        column.boards = [(STARS.parse(stars), n) for stars, each in value.items() for n in artists.load(each)]
    else:
        column.points[key] = _points(value)
        if key == "objectives":
            column.set_objective_vp(_terms(value))
            if value == []:
                column.facts["claimed"] = 0


def _is_points(item: object) -> bool:
    return not isinstance(item, str) or not item.strip("0123456789+-−., ") or bool(_PRODUCT.fullmatch(item))


def _terms(value: object) -> list[int]:
    """Return the terms of a number, of a sum in quotes, or of a list of either."""
    if isinstance(value, list):
        return [term for item in value for term in _terms(SIGNED.load(item) if isinstance(item, list) else item)]
    if isinstance(value, str):
        return score_text.terms_of(score_text.strip_zero_decimals(checked_length(value, "A sum")))
    return [SIGNED.load(value)]


def _points(value: object) -> int:
    return SIGNED.load(sum(_terms(value)))


def _read_track_points(column: SheetColumn, value: object) -> None:
    terms = _terms(value)
    if len(terms) not in (1, len(TRACKS)) or re.search(r"[x×*]|\d\s*[+−-]", str(value), re.IGNORECASE):
        raise Unreadable("Only the lowest token scores. Give the VP beside it, or a list of the VP beside all three.")
    if len(terms) == 1:
        column.points["tracks"] = _points(value)
    else:
        column.set_track_vp([SIGNED.load(term) for term in terms])


def _categories(items: list[object], sheet: Sheet) -> list[str]:
    """Parse a `projects` list into one category for each project. An item such as "food, art" is split in two."""
    if any(map(_is_points, items)):
        raise Unreadable("Give either points or categories, not both.")
    parts = [
        part for item in items for part in score_text.LIST_SEPARATORS.split(checked_length(str(item), "A category"))
    ]
    names = [score_text.checked_category(part) for part in parts if part.strip()]
    _check_size(names)
    sheet.surprises += score_text.likely_typos(names, (name for each in sheet.columns for name in each.projects or ()))
    return names


def _genre(sheet: Sheet, name: str) -> str:
    """Return the genre under [genres] that `name` matches. With no [genres], accept any: scoring asks for its VP."""
    return pick(name, sheet.worth, "genre") if sheet.worth else checked_text(name, "genre")


def _artist(sheet: Sheet, item: object) -> tuple[str, int]:
    genre, _, slot = " ".join(str(item).split()).rpartition(" ")
    if not genre:
        raise Unreadable(f'{cited(item)} is not a genre and a slot, such as "punk 3".')
    return _genre(sheet, genre.strip('"')), SLOT.parse(slot)


def _step(box: Box, track: str, value: object) -> int:
    """Return the first step of `track` with the printed `value`. Raises `Unreadable` if none, or if its VP vary."""
    if value is None:
        raise Unreadable(f"{track} is missing: give the printed value of all three tracks.")
    wanted, values, vp = _COUNT.load(value), box.need("tracks", track, "values"), box.need("tracks", track, "vp")
    steps = [step for step, printed in enumerate(values) if printed == wanted]
    if not steps:
        raise Unreadable(f"The {track} track has no value {wanted}; it has {listed(dict.fromkeys(values))}.")
    if len(set(vp[steps[0] : steps[-1] + 1])) > 1:
        unclear = f"{track} {wanted} is printed on several steps with different VP. Give the tracks' points instead."
        raise Unreadable(unclear)
    return steps[0]
