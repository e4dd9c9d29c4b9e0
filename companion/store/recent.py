"""The latest saved games, read without replaying them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.store import files
from companion.store.home import Home
from companion.store.record import Record, record_in


class Saved(NamedTuple):
    """A file in the data folder: its record, or why it has none."""

    path: Path
    record: Record | None
    problem: str = ""
    is_parted: bool = False
    """Another version of the game has another result."""


def read_saved(path: Path) -> Saved | None:
    """Return a game's record or its problem, or None for a box or a sheet."""
    try:
        record = record_in(files.read_bytes(path), path)
    except Unreadable as error:
        return Saved(path, None, error.message)
    return Saved(path, record) if record else None


def saved_games(home: Home) -> Iterator[Saved]:
    """Yield every game file, most recently changed first, read one by one. A damaged file hides no other."""
    return filter(None, map(read_saved, home.saved()))
