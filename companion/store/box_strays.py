"""A box's keys that stand under the wrong table. `strays` says how that comes about."""

from collections.abc import Iterator, Mapping, Sequence

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import PARTS, Schema
from companion.core.text.matching import find, slug
from companion.core.values import Stored
from companion.store.toml_tables import KeyPath, TomlTable, fill_in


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
