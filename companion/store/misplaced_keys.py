"""Strays: keys that stand under the wrong table.

In TOML a key belongs to the last [heading] above it, however it is laid out, so a line added at the end of a file
lands in whichever table came last. Such a key is moved to its place where it can mean only one thing and the place is
free. Otherwise it stays in the file, unread, and the user is told.

This file settles the strays of any file. `box_strays` settles a box's, `game_strays` a game's, and `sheets` a sheet's.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from companion.core.box import Box
from companion.core.changes import Change, KeptPlan, Pass, Swap
from companion.core.errors import Unreadable
from companion.core.result import Result, Standing
from companion.core.schema import PARTS, Schema
from companion.core.setup import Details
from companion.core.table import AnyRules
from companion.core.text.matching import find, slug
from companion.core.text.user_text import cited
from companion.core.values import Stored
from companion.games import GAMES
from companion.store.toml_tables import GAME_TABLES, TOP_KEYS, KeyPath, TomlTable, fill_in, table_of, tables_in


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
        elif below is None or ("*" in known and not isinstance(value, str) and not _is_a_value(at, key)):
            yield (*at, key), table


def _is_a_value(at: KeyPath, key: str) -> bool:
    """Whether the key is a position in a row that is known in part."""
    return slug(at[0]) == PARTS and key.isdigit()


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


UNREAD = "unread"
"""The table that keeps the strays of those tables which a save writes afresh."""

_WRITTEN_AFRESH = ("disputed", "earlier_result", "undo", "redo", "passed", "kept_plans")
_BOOKKEEPING_KEYS = (
    "first_finished",
    "being_scored",
    "digest",
    "earlier_digest",
    "versions",
    "entered_by",
    "entered_by_checksum",
)
_RESULTS = ("result", "disputed", "earlier_result")
_KNOWN_KEYS: dict[KeyPath, Collection[str]] = {
    (): (*TOP_KEYS, *_BOOKKEEPING_KEYS, *GAME_TABLES),
    ("details",): Details._fields,
    **{(table,): Result._fields for table in _RESULTS},
    **{(table, "standings"): Standing._fields for table in _RESULTS},
    ("undo",): Change._fields,
    ("undo", "swaps"): Swap._fields,
    ("redo",): Change._fields,
    ("redo", "swaps"): Swap._fields,
    ("passed",): Pass._fields,
    ("kept_plans",): KeptPlan._fields,
}
_CATEGORY_TABLES = tuple((table, "standings", "categories") for table in _RESULTS)


def settle_game(data: TomlTable, rules: AnyRules) -> list[str]:
    """Moves a game's house rules and box rows to their tables, and returns a warning for each key that stays unread."""
    warnings = []
    strays = [*_strays_in_box(data, rules), *_strays_outside_box(data, rules)]
    for path, table in strays:
        key = path[-1]
        place = _place_in_game(rules, key, table[key])
        is_note_at_the_top = len(path) == 1 and place is None
        is_listed_by_the_box = slug(path[0]) == "box"
        if place and fill_in(data, place, table[key]):
            del table[key]
        elif _is_lost_in_a_save(path):
            _keep_unread(data, key, table.pop(key))
        elif not is_note_at_the_top and not is_listed_by_the_box:
            warnings.append(say_unread(path))
    settle_box(table_of(data, "box"), rules.schema)
    return warnings + [say_unread((UNREAD, key)) for key in table_of(data, UNREAD)]


def _strays_in_box(data: TomlTable, rules: AnyRules) -> Iterator[tuple[KeyPath, TomlTable]]:
    """The game's own keys that stand in its box, each with its path and its table. Stray rows are left to the box."""
    for path, table in box_strays(table_of(data, "box"), rules.schema.tree, ("box",)):
        key = path[-1]
        is_rules_table_in_a_row = slug(key) == "rules" and len(path) > 2
        if find(key, (*rules.house_rules, "box")) or is_rules_table_in_a_row:
            yield path, table


def _strays_outside_box(data: TomlTable, rules: AnyRules) -> Iterator[tuple[KeyPath, TomlTable]]:
    """The path of each key that is not read where it stands, with its table."""
    for at, table in [((), data), *tables_in(data)]:
        where = tuple(map(slug, at))
        for key, value in table.items():
            if _is_stray(rules, where, key, value):
                yield (*at, key), table


def _is_stray(rules: AnyRules, where: KeyPath, key: str, value: Stored) -> bool:
    if where in _KNOWN_KEYS:
        return not find(key, _KNOWN_KEYS[where])
    if where == ("rules",):
        return not find(key, rules.house_rules)
    if where in _CATEGORY_TABLES:
        is_figure = str(value).strip().lstrip("-").isdigit()
        return not (is_figure and find(key, GAMES[rules.game].categories()))
    is_users_table = len(where) == 1 and where[0] not in ("box", UNREAD)
    return is_users_table and bool(find(key, (*rules.house_rules, "moves")))  # only what decides the game


def _place_in_game(rules: AnyRules, key: str, value: Stored) -> KeyPath | None:
    """Where the key is read: at the top, among the house rules or in the box. None if nowhere."""
    if slug(key) in ("rules", "box") and isinstance(value, dict):
        return (key,)
    place = place_in_box(rules.schema, key, value, [()])
    if place is None or find(key, rules.house_rules):
        return place
    return ("box", *place)


def _is_lost_in_a_save(path: KeyPath) -> bool:
    """Whether the key stands in a table that a save writes afresh. `result` keeps its keys, but not its standings'."""
    heading = slug(path[0])
    return heading in _WRITTEN_AFRESH or (heading == "result" and len(path) > 2)


def _keep_unread(data: TomlTable, key: str, value: Stored) -> None:
    """Puts the key in the table `unread`, with a number after it if that has another value under its name."""
    if not isinstance(data.get(UNREAD, {}), dict):
        data[UNREAD] = {UNREAD: data[UNREAD]}
    name, number = key, 1
    while not fill_in(data, (UNREAD, name), value):
        number += 1
        name = f"{key} {number}"
