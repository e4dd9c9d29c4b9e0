"""Moves the rows of a box that stand under the wrong TOML heading, as `misplaced_keys` does for a game."""

from collections.abc import Iterator, Mapping, Sequence

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import PARTS, Schema
from companion.core.text.matching import find, slug
from companion.core.values import Stored
from companion.store.toml_tables import KeyPath, TomlTable, fill_in


def fix_box_keys(data: TomlTable, schema: Schema) -> None:
    """Move a box's misplaced rows to their tables. The box lists any other unknown key itself."""
    for (*at, key), table in list(unexpected_keys(data, schema.tree)):
        tables_above = [tuple(at[:length]) for length in reversed(range(len(at)))]
        place = place_in_box(schema, key, table[key], tables_above)
        if place and fill_in(data, place, table[key]):
            del table[key]


def unexpected_keys(
    table: TomlTable, known: Mapping[str, object], at: KeyPath = ()
) -> Iterator[tuple[KeyPath, TomlTable]]:
    """Yield the path and the table of each key that the box's schema does not expect. `known` is the schema's subtree."""
    for key, value in list(table.items()):
        below = known.get("*") or known.get(find(key, known) or "")
        if isinstance(below, Mapping) and isinstance(value, dict):
            yield from unexpected_keys(value, below, (*at, key))
        elif below is None or ("*" in known and not isinstance(value, str) and not _is_row_position(at, key)):
            yield (*at, key), table


def _is_row_position(at: KeyPath, key: str) -> bool:
    """Return whether the key is a position in a row that is only partly known."""
    return slug(at[0]) == PARTS and key.isdigit()


def place_in_box(schema: Schema, key: str, value: Stored, tables: Sequence[KeyPath]) -> KeyPath | None:
    """Return the key's path in the first of the tables that can read it, trying the house rules last."""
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
