"""Box files: the user's own, one for each game, and any other that a command names."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.core import parts
from companion.core.box import Box
from companion.core.errors import Unreadable, Unwritable
from companion.core.schema import Path as RowPath
from companion.core.toml_keys import place
from companion.games import GAMES
from companion.store import files
from companion.store.home import Home
from companion.store.misplaced_keys import settle_box


def box_of(document: files.Document, path: Path) -> Box:
    schema = GAMES[document.game].schema()
    with place(files.named(path)):
        settle_box(document.data, schema)
        return Box(schema, document.data)


def parse_box(raw: bytes | None, path: Path, game: str) -> Box:
    """The box in a file's bytes; an empty one for no file."""
    return Box(GAMES[game].schema()) if raw is None else box_of(files.parse(raw, path, "box", game=game), path)


def read_box(path: Path, game: str | None = None) -> Box:
    """A box that the user hands in. Rows that cannot all be right are an error."""
    box = box_of(files.read(path, "box", game=game), path)
    if doubts := box.schema.doubts(box):
        raise Unreadable(f"{files.named(path)}: {doubts[0]}")
    return box


def users_box(home: Home, game: str) -> Box:
    """The box in the data folder; an empty one if there is none yet."""
    path = home.box(game)
    if not os.path.lexists(path):
        return Box(GAMES[game].schema())
    return box_of(files.read(path, "box", game=game), path)


def users_box_if_whole(home: Home, game: str) -> Box | None:
    """None for a damaged box, which may be replaced. One from a newer release may not, and is an error."""
    try:
        return users_box(home, game)
    except files.Newer:
        raise
    except Unreadable:
        return None


def unread_keys(box: Box) -> list[str]:
    """A warning for each key that the box keeps but does not know."""
    return [f"The key {key} is not one of a box's; it is kept, unread." for key in box.unknown]


def chosen_box(home: Home, game: str, path: Path | None) -> Box:
    """The box at the path, if one is given, or else the user's."""
    return read_box(path, game) if path else users_box(home, game)


def dumps(box: Box) -> bytes:
    return files.dumps(box.schema.game, "box", box.data, box.format)


def change_box(home: Home, game: str, change: Callable[[Box], Box]) -> Box:
    """Changes the user's box under the lock, so that no other program's change is lost. Returns the new box."""
    path = home.box(game)
    files.make_folder_for(path)
    with files.locked(path):
        before = users_box(home, game)
        after = change(before)
        if after != before:
            files.write(path, dumps(after))
    return after


def _guests_path(home: Home) -> Path:
    return home.root / "boxes" / "guests"


def guests(home: Home) -> set[str]:
    """The players of games outside the data folder that have added to a box. A shared box must not name them either."""
    with suppress(Unreadable):
        return set(files.decode(files.read_bytes(_guests_path(home))).splitlines())
    return set()


def note_guests(home: Home, game: Path, players: Sequence[str]) -> None:
    path = _guests_path(home)
    if not home.holds(game) and not guests(home).issuperset(players):
        with suppress(Unwritable), files.locked(path):
            files.write(path, "".join(f"{name}\n" for name in sorted({*guests(home), *players})).encode())


def replace_box(home: Home, box: Box) -> Path | None:
    """Makes this the user's box. The one before, damaged or not, is kept beside it, and its path returned."""
    path = home.box(box.schema.game)
    files.make_folder_for(path)
    with files.locked(path):
        if path.exists() and users_box_if_whole(home, box.schema.game) == box:
            return None
        return supersede(home, box)


def supersede(home: Home, box: Box) -> Path | None:
    """The writing part of `replace_box`. Call it under the lock."""
    path = home.box(box.schema.game)
    kept = None
    if path.exists():
        backups = (path.with_suffix(f".{number}.bak") for number in count(1))
        kept = next(backup for backup in backups if not backup.exists())
        files.write(kept, files.read_bytes(path))
    files.write(path, dumps(box))
    return kept


def news_for(box: Box, rows: Mapping[RowPath, object]) -> dict[RowPath, object]:
    """A fader's length is no news for a box that has just so many of its spaces, and would take their place."""
    whole = {path: len(row) for path in rows if isinstance(row := box.own(path), tuple)}
    return {path: value for path, value in rows.items() if path not in whole or value != whole[path]}


def holds(box: Box, path: RowPath, stored: object) -> bool:
    """A single value may have gone into its whole row since."""
    if stored is not None and (part := box.schema.part(path)):
        return bool(box.stored(path, parts.value_of(box, part)) == stored)
    return bool(box.stored(path, box.own(path)) == stored)
