"""Keys that stand under the wrong table.

In TOML a key belongs to the last [heading] above it, however it is laid out, so a line added at the end of a file
lands in whichever table came last. Such a key is moved to its place where it can mean only one thing and the place is
free. Otherwise it stays in the file, unread, and the user is told.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from companion.core.errors import Unreadable
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.store.toml_tables import fill_in, tables_in, value_of

if TYPE_CHECKING:
    from companion.core.box import Schema

Path = tuple[str, ...]
Shape = Callable[[Any], bool]

UNREAD = "unread"
"""The table of a game that keeps the strays of tables which a save writes afresh."""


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
_GAMES_TABLES = ("rules", "box", "result", "undo", "redo")


def lift_top_keys(data: dict[str, Any], *, is_box: bool) -> None:
    """Moves up the keys that say what a file is and who plays. Each is known by its name and the shape of its value."""
    unmistakable = _HEADER if is_box else _HEADER | _PLAY
    every = unmistakable if is_box else unmistakable | _COMMON_WORDS
    for at, table in tables_in(data):
        is_ours = slug(at[0]) in _GAMES_TABLES and "named" not in map(slug, at)
        shapes = every if is_ours else unmistakable
        for key, value in list(table.items()):
            if not (fits := shapes.get(slug(key))) or not fits(value):
                continue
            if slug(key) == "kind" and slug(at[0]) == "box":  # a whole box file, pasted into a game
                continue
            is_free = value_of(data, key) in (None, [])
            if (is_free or is_ours) and fill_in(data, [key], value):
                del table[key]


def say_unread(path: Sequence[str]) -> str:
    *table, key = path
    if not table:
        return f"The key {cited(key)} is not read at the top of the file. Put it under the heading of its table."
    return (
        f"The key {cited(key)} stands under [{cited('.'.join(table))[1:-1]}], where it is not read."
        " Move it to its place, or above the first [heading] if it is a note of yours."
    )


def _can_load(schema: Schema, path: Path, value: Any) -> bool:
    from companion.core.box import Box

    data: dict[str, Any] = {}
    fill_in(data, path, value)
    try:
        return bool(Box(schema, data).rows)
    except Unreadable:
        return False


def _places_in_box(schema: Schema, key: str, value: Any, above: Sequence[Path] = ((),)) -> Iterator[Path]:
    """Where in a box the key could be meant to stand: in one of the tables above it, or among the house rules."""
    for at in (*above, ("rules",)):
        if _can_load(schema, (*at, key), value):
            yield *at, key


def _box_strays(table: dict[str, Any], node: dict[str, Any], at: Path = ()) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The path of each key that its table has no use for, with that table."""
    for key, value in list(table.items()):
        below = node.get("*") or node.get(find(key, node) or "")
        if isinstance(below, dict) and isinstance(value, dict):
            yield from _box_strays(value, below, (*at, key))
        elif below is None or ("*" in node and not isinstance(value, str)):
            yield (*at, key), table


def settle_box(data: dict[str, Any], schema: Schema) -> None:
    """Moves a box's rows to their tables. What is left over, the box lists as unknown."""
    for (*at, key), table in list(_box_strays(data, schema.tree)):
        above = [tuple(at[:length]) for length in reversed(range(len(at)))]
        place = next(_places_in_box(schema, key, table[key], above), None)
        if place and fill_in(data, place, table[key]):
            del table[key]


def settle_game(data: dict[str, Any], schema: Schema, house_rules: Collection[str]) -> list[str]:
    """Moves a game's house rules and box rows to their tables, and returns a warning for each key that stays unread."""
    warnings = []
    for path, table in list(_game_strays(data, schema, house_rules)):
        key, value = path[-1], table[path[-1]]
        place = _place_in_game(schema, house_rules, key, value)
        if place and fill_in(data, place, value):
            del table[key]
        elif slug(path[0]) in ("undo", "redo") or (slug(path[0]) == "result" and len(path) > 2):
            _keep_unread(data, path, table.pop(key))
        elif slug(path[0]) != "box" and (place or len(path) > 1):  # the box lists its own; notes may stand at the top
            warnings.append(say_unread(path))
    settle_box(_table(data, "box"), schema)
    return warnings + [say_unread((UNREAD, key)) for key in _table(data, UNREAD)]


def _table(data: Mapping[str, Any], name: str) -> dict[str, Any]:
    table = value_of(data, name)
    return table if isinstance(table, dict) else {}


def _place_in_game(schema: Schema, house_rules: Collection[str], key: str, value: Any) -> Path | None:
    if slug(key) in ("rules", "box") and isinstance(value, dict):
        return (key,)
    if place := next(_places_in_box(schema, key, value), None):
        return place if find(key, house_rules) else ("box", *place)
    return None


def _game_strays(
    data: dict[str, Any], schema: Schema, house_rules: Collection[str]
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The path of each key that is not read where it stands, with its table. A box's own rows are left to the box."""
    from companion.core.game import Change, Swap
    from companion.core.result import Result, Standing

    known: dict[Path, Collection[str]] = {
        (): (*_HEADER, *_PLAY, *_COMMON_WORDS, *_GAMES_TABLES),
        ("rules",): house_rules,
        ("result",): Result._fields,
        ("result", "standings"): Standing._fields,
        **{(steps,): Change._fields for steps in ("undo", "redo")},
        **{(steps, "swaps"): Swap._fields for steps in ("undo", "redo")},
    }
    for path, table in _box_strays(_table(data, "box"), schema.tree, ("box",)):
        if find(path[-1], (*house_rules, "box")) or (slug(path[-1]) == "rules" and len(path) > 2):
            yield path, table
    for at, table in [((), data), *tables_in(data)]:
        where = tuple(map(slug, at))
        for key, value in table.items():
            if where in known:
                is_stray = not find(key, known[where])
            elif where == ("result", "standings", "categories"):
                is_stray = not str(value).strip().lstrip("-").isdigit()
            else:  # in a table of the user's own, only what decides the game
                is_stray = len(at) == 1 and where[0] not in ("box", UNREAD) and bool(find(key, (*house_rules, "moves")))
            if is_stray:
                yield (*at, key), table


def _keep_unread(data: dict[str, Any], path: Path, value: Any) -> None:
    if not isinstance(data.get(UNREAD, {}), dict):
        data[UNREAD] = {UNREAD: data[UNREAD]}
    key, number = path[-1], 1
    while not fill_in(data, (UNREAD, key), value):
        number += 1
        key = f"{path[-1]} {number}"
