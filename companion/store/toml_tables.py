"""Finding and filling in nested TOML tables, however their keys are spelled."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from companion.core.text.matching import find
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
