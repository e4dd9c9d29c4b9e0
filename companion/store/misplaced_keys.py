"""Strays: keys that stand under the wrong table.

In TOML a key belongs to the last [heading] above it, however it is laid out, so a line added at the end of a file
lands in whichever table came last. Such a key is moved to its place where it can mean only one thing and the place is
free. Otherwise it stays in the file, unread, and the user is told.

This file settles the strays of any file. `box_strays` settles a box's, `game_strays` a game's, and `sheets` a sheet's.
"""

from collections.abc import Callable, Sequence
from datetime import date

from companion.core.text.matching import slug
from companion.core.text.user_text import cited
from companion.core.values import Stored
from companion.store.toml_tables import TomlTable, fill_in, tables_in, value_of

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
