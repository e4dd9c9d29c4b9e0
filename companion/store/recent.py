"""The latest saved games, read without replaying them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.toml_keys import place
from companion.store import files
from companion.store.home import Home
from companion.store.record import Record, read_record


class Saved(NamedTuple):
    """A file in the data folder: its record, or why it has none."""

    path: Path
    record: Record | None
    problem: str = ""


def saved_games(home: Home) -> Iterator[Saved]:
    """Most recently changed first, read one by one as they are wanted. A damaged file hides no other."""
    for path in home.saved():
        try:
            document = files.read(path)
            if document.kind == "game":
                with place(files.named(path)):
                    yield Saved(path, read_record(document))
        except Unreadable as error:
            yield Saved(path, None, error.message)


def latest(home: Home) -> Path:
    """The game that was changed last, of those that can be read."""
    for saved in saved_games(home):
        if saved.record:
            return saved.path
    raise Unreadable("There is no saved game yet. Start one with: companion")
