"""Finding and filling in nested TOML tables, however their keys are spelled."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from datetime import date

from companion.core.text.matching import find, slug
from companion.core.values import Stored

TomlTable = dict[str, Stored]
KeyPath = tuple[str, ...]
"""The keys that lead from the top of a file to a table or a value."""


def value_of(table: TomlTable, key: str) -> Stored:
    """What the table holds under the key, however it spells it; None if nothing."""
    return table.get(find(key, table) or key)


def table_of(table: TomlTable, key: str) -> TomlTable:
    """The table under the key; an empty one if anything else is there."""
    value = value_of(table, key)
    return value if isinstance(value, dict) else {}


def tables_in(data: TomlTable, at: KeyPath = ()) -> Iterator[tuple[KeyPath, TomlTable]]:
    """Every table below this one with its path, outer ones first. Keys may be taken out of a table on the way."""
    for key, value in list(data.items()):
        items = value if isinstance(value, list) else [value]
        for item in items:
            if isinstance(item, dict):
                yield (*at, key), item
                yield from tables_in(item, (*at, key))


def fill_in(table: TomlTable, path: Sequence[str], value: Stored) -> bool:
    """Copies a value to a path, joining it with any table there. False, with nothing changed, if another is in the way."""
    for key in reversed(path):
        value = {key: value}
    if _collides(table, value):
        return False
    _join(table, deepcopy(value))
    return True


def _collides(there: Stored, new: Stored) -> bool:
    if isinstance(there, dict) and isinstance(new, dict):
        return any(_collides(value_of(there, key), value) for key, value in new.items())
    return there not in (None, [], new)


def _join(table: TomlTable, new: TomlTable) -> None:
    for written, value in new.items():
        key = find(written, table) or written
        if isinstance(table.get(key), dict):
            _join(table[key], value)
        else:
            table[key] = value


Shape = Callable[[Stored], bool]
"""Whether a value looks like what a key holds."""


def _one_of(*words: str) -> Shape:
    return lambda value: isinstance(value, str) and slug(value) in words


def _list_of(*kinds: type) -> Shape:
    return lambda value: isinstance(value, list) and all(isinstance(item, kinds) for item in value)


def _is(*kinds: type) -> Shape:
    return lambda value: isinstance(value, kinds)


_HEADER: dict[str, Shape] = {
    "game": _one_of("fest", "hair", "fest-season", "hair-band"),
    "kind": _one_of("game", "box", "sheet"),
}
_PLAY: dict[str, Shape] = {
    "players": _list_of(str, dict),
    "moves": _list_of(str),
    "genres": _list_of(str),
    "depth": _one_of("full", "faders", "scorepad", "check"),
}
_COMMON_WORDS: dict[str, Shape] = {
    "format": _is(int),
    "id": _is(str),
    "copy-of": _is(str),
    "demo": _is(bool),
    "started": _is(date, str),
    "finished": _is(date, str),
}
"""A table of the user's own, or a remembered tile, could well have one of these for itself."""

TOP_KEYS = (*_HEADER, *_PLAY, *_COMMON_WORDS)
"""The keys that are moved up from wherever they are found."""
GAME_TABLES = (
    "details",
    "rules",
    "box",
    "result",
    "disputed",
    "earlier_result",
    "undo",
    "redo",
    "passed",
    "kept_plans",
)
"""The tables that the companion writes in a game's file."""


def lift_top_keys(data: TomlTable, *, is_box: bool) -> None:
    """Moves up the keys that say what a file is and who plays. Each is known by its name and the shape of its value."""
    if is_box:
        anywhere = in_our_tables = _HEADER
    else:
        anywhere = _HEADER | _PLAY
        in_our_tables = anywhere | _COMMON_WORDS
    for at, table in tables_in(data):
        heading = slug(at[0])
        is_ours = heading in GAME_TABLES and "named" not in map(slug, at)
        shapes = in_our_tables if is_ours else anywhere
        for key, value in list(table.items()):
            has_shape = shapes.get(slug(key))
            if has_shape is None or not has_shape(value):
                continue
            if slug(key) == "kind" and heading == "box":  # a whole box file, pasted into a game
                continue
            is_free = value_of(data, key) in (None, [])
            if (is_free or is_ours) and fill_in(data, [key], value):
                del table[key]
