"""Reads and saves box files: the user's own, one for each game, and any other that a command names."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.core import partial_rows
from companion.core.box import Box
from companion.core.errors import Unreadable, Unwritable, errors_at
from companion.core.schema import PARTS, RowPath, Schema
from companion.core.text.matching import find, slug
from companion.core.values import Stored
from companion.games import GAMES
from companion.store import files, toml_files
from companion.store.home import Home
from companion.store.toml_tables import KeyPath, TomlTable, fill_in


def box_of(document: toml_files.Document, path: Path) -> Box:
    """Build a `Box` from a parsed file, first moving any rows that are under the wrong TOML heading."""
    schema = GAMES[document.game].schema()
    with errors_at(files.named(path)):
        fix_box_keys(document.data, schema)
        return Box(schema, document.data)


def parse_box(raw: bytes | None, path: Path, game: str) -> Box:
    """Parse a box file's bytes. Return an empty box if `raw` is None."""
    return Box(GAMES[game].schema()) if raw is None else box_of(toml_files.parse(raw, path, "box", game=game), path)


def read_box(path: Path, game: str | None = None) -> Box:
    """Read a box file that the user named. Raise `Unreadable` if its rows contradict each other."""
    box = box_of(toml_files.read(path, "box", game=game), path)
    if doubts := box.schema.doubts(box):
        raise Unreadable(f"{files.named(path)}: {doubts[0]}")
    return box


def users_box(home: Home, game: str) -> Box:
    """Return the box in the data folder, or an empty box if there is none yet."""
    path = home.box(game)
    return parse_box(files.read_bytes(path) if os.path.lexists(path) else None, path, game)


def users_box_if_readable(home: Home, game: str) -> Box | None:
    """Return the user's box, or None if it is damaged. Raise `NewerFormat`, so that a newer box is never replaced."""
    try:
        return users_box(home, game)
    except toml_files.NewerFormat:
        raise
    except Unreadable:
        return None


def unread_keys(box: Box) -> list[str]:
    """Return a warning for each key that the box keeps but does not know."""
    return [f"The key {key} is not one of a box's; it is kept, unread." for key in box.unknown]


def chosen_box(home: Home, game: str, path: Path | None) -> Box:
    """Return the box at the path, if one is given, or else the user's."""
    return read_box(path, game) if path else users_box(home, game)


def dumps(box: Box) -> bytes:
    return toml_files.dumps(box.schema.game, "box", box.data, box.format)


def change_box(home: Home, game: str, change: Callable[[Box], Box]) -> Box:
    """Read, change and save the user's box under its lock, and return the new box."""
    path = home.box(game)
    files.make_folder_for(path)
    with files.locked(path):
        before = users_box(home, game)
        after = change(before)
        if after != before:
            toml_files.write(path, dumps(after))
    return after


def _guests_path(home: Home) -> Path:
    return home.root / "boxes" / "guests"


def guests(home: Home) -> set[str]:
    """Return the names of players from games saved outside the data folder, as recorded by `note_guests`."""
    with suppress(Unreadable):
        return set(files.decode(files.read_bytes(_guests_path(home))).splitlines())
    return set()


def note_guests(home: Home, game: Path, players: Sequence[str]) -> None:
    """Remember the players of a game outside the data folder, so that a shared box can leave their names out."""
    path = _guests_path(home)
    if not home.holds(game) and not guests(home).issuperset(players):
        with suppress(Unwritable), files.locked(path):
            toml_files.write(path, "".join(f"{name}\n" for name in sorted({*guests(home), *players})).encode())


def replace_box(home: Home, box: Box) -> Path | None:
    """Save `box` as the user's box. Return the path of the old box's `.bak` copy, or None if it was absent or equal."""
    path = home.box(box.schema.game)
    files.make_folder_for(path)
    with files.locked(path):
        if path.exists() and users_box_if_readable(home, box.schema.game) == box:
            return None
        return save_keeping_copy(home, box)


def save_keeping_copy(home: Home, box: Box) -> Path | None:
    """Save the user's box, and return the path of the old box's `.bak` copy, if any. The caller must hold the lock."""
    path = home.box(box.schema.game)
    if kept := free_bak_path(path) if path.exists() else None:
        toml_files.write(kept, files.read_bytes(path))
    toml_files.write(path, dumps(box))
    return kept


def free_bak_path(path: Path) -> Path:
    """Return the first unused path for a backup copy of a box file: `fest.1.bak`, `fest.2.bak` and so on."""
    baks = (path.with_suffix(f".{number}.bak") for number in count(1))
    return next(bak for bak in baks if not os.path.lexists(bak))


def without_known_lengths(box: Box, rows: Mapping[RowPath, object]) -> dict[RowPath, object]:
    """Drop from `rows` any value that is only a list's length, if `box` already has a complete list of that length."""
    whole = {path: len(row) for path in rows if isinstance(row := box.own(path), tuple)}
    return {path: value for path, value in rows.items() if path not in whole or value != whole[path]}


def holds(box: Box, path: RowPath, stored: object) -> bool:
    """Return whether the box's value at `path` equals `stored`. The path may name one item of a list."""
    if stored is not None and (part := box.schema.part(path)):
        return bool(box.stored(path, partial_rows.value_of(box, part)) == stored)
    return bool(box.stored(path, box.own(path)) == stored)


# Rows that stand under the wrong heading. See `misplaced_keys`.


def fix_box_keys(data: TomlTable, schema: Schema) -> None:
    """Move rows that are under the wrong TOML heading to the right table, in place. Other unknown keys stay."""
    for (*at, key), table in list(unexpected_keys(data, schema.tree)):
        tables_above = [tuple(at[:length]) for length in reversed(range(len(at)))]
        place = place_in_box(schema, key, table[key], tables_above)
        if place and fill_in(data, place, table[key]):
            del table[key]


def unexpected_keys(
    table: TomlTable, known: Mapping[str, object], at: KeyPath = ()
) -> Iterator[tuple[KeyPath, TomlTable]]:
    """Yield (path, containing table) for each key in `table` that the schema subtree `known` does not allow."""
    for key, value in list(table.items()):
        below = known.get("*") or known.get(find(key, known) or "")
        if isinstance(below, Mapping) and isinstance(value, dict):
            yield from unexpected_keys(value, below, (*at, key))
        elif below is None or ("*" in known and not isinstance(value, str) and not _is_row_position(at, key)):
            yield (*at, key), table


def _is_row_position(at: KeyPath, key: str) -> bool:
    """Return whether `key` is an index into a partly known list, like the 9 in `parts.hype.9`."""
    return slug(at[0]) == PARTS and key.isdigit()


def place_in_box(schema: Schema, key: str, value: Stored, tables: Sequence[KeyPath]) -> KeyPath | None:
    """Return a misplaced key's path in the first of `tables`, or else `rules`, where it is valid. None if nowhere."""
    for at in (*tables, ("rules",)):
        if _is_read_at(schema, (*at, key), value):
            return (*at, key)
    return None


def _is_read_at(schema: Schema, path: KeyPath, value: Stored) -> bool:
    """Return whether `value` at `path` would be a valid row of a box."""
    data: TomlTable = {}
    fill_in(data, path, value)
    try:
        return bool(Box(schema, data).rows)
    except Unreadable:
        return False
