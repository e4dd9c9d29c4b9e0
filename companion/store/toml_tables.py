"""Finding and filling in nested TOML tables, however their keys are spelled."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from companion.core.text.matching import find


def value_of(table: Mapping[str, Any], key: str) -> Any:
    """What the table holds under the key, however it spells it; None if nothing."""
    return table.get(find(key, table) or key)


def tables_in(data: dict[str, Any], at: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    """Every table below this one with its path, outer ones first. Keys may be taken out of a table on the way."""
    for key, value in list(data.items()):
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict):
                yield (*at, key), each
                yield from tables_in(each, (*at, key))


def fill_in(table: dict[str, Any], path: Sequence[str], value: Any) -> bool:
    """Copies a value to a path, joining it with any table there. False, with nothing changed, if another is in the way."""
    for key in reversed(path):
        value = {key: value}
    if _collides(table, value):
        return False
    _join(table, deepcopy(value))
    return True


def _collides(there: Any, new: Any) -> bool:
    if isinstance(there, dict) and isinstance(new, dict):
        return any(_collides(value_of(there, key), value) for key, value in new.items())
    return there not in (None, [], new)


def _join(table: dict[str, Any], new: Mapping[str, Any]) -> None:
    for written, value in new.items():
        key = find(written, table) or written
        if isinstance(table.get(key), dict):
            _join(table[key], value)
        else:
            table[key] = value
