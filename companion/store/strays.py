"""Strays: keys that stand under the wrong table.

In TOML a key belongs to the last [heading] above it, however it is laid out, so a line added at the end of a file
lands in whichever table came last. Such a key is moved to its place where it can mean only one thing and the place is
free. Otherwise it stays in the file, unread, and the user is told.

This file settles the strays of any file and of a box. `game_strays` settles a game's, and `sheets` a sheet's.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date

from companion.core.box import Box, Schema
from companion.core.errors import Unreadable
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.core.values import Stored
from companion.store.toml_tables import KeyPath, TomlTable, fill_in, tables_in, value_of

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
GAME_TABLES = ("rules", "box", "result", "disputed", "undo", "redo", "passed")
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


def say_unread(path: Sequence[str]) -> str:
    """The warning for a key that stays in the file, unread."""
    *table, key = path
    if not table:
        return f"The key {cited(key)} is not read at the top of the file. Put it under the heading of its table."
    heading = cited(".".join(table)).removeprefix("'").removesuffix("'")
    return (
        f"The key {cited(key)} stands under [{heading}], where it is not read."
        " Move it to its place, or above the first [heading] if it is a note of yours."
    )


def settle_box(data: TomlTable, schema: Schema) -> None:
    """Moves a box's rows to their tables. What is left over, the box lists as unknown."""
    for (*at, key), table in list(box_strays(data, schema.tree)):
        tables_above = [tuple(at[:length]) for length in reversed(range(len(at)))]
        place = place_in_box(schema, key, table[key], tables_above)
        if place and fill_in(data, place, table[key]):
            del table[key]


def box_strays(table: TomlTable, known: Mapping[str, object], at: KeyPath = ()) -> Iterator[tuple[KeyPath, TomlTable]]:
    """The path of each key that its table has no use for, with that table. `known` is the schema's tree there."""
    for key, value in list(table.items()):
        below = known.get("*") or known.get(find(key, known) or "")
        if isinstance(below, Mapping) and isinstance(value, dict):
            yield from box_strays(value, below, (*at, key))
        elif below is None or ("*" in known and not isinstance(value, str)):
            yield (*at, key), table


def place_in_box(schema: Schema, key: str, value: Stored, tables: Sequence[KeyPath]) -> KeyPath | None:
    """The key's path in the first of these tables that can read it, or else among the house rules, if they can."""
    for at in (*tables, ("rules",)):
        if _is_read_at(schema, (*at, key), value):
            return (*at, key)
    return None


def _is_read_at(schema: Schema, path: KeyPath, value: Stored) -> bool:
    data: TomlTable = {}
    fill_in(data, path, value)
    try:
        return bool(Box(schema, data).rows)
    except Unreadable:
        return False
