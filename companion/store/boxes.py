"""Box files: the user's own, one for each game, and any other that a command names."""

from collections.abc import Callable
from pathlib import Path

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.keys import place
from companion.store import files
from companion.store.catalog import schema_of
from companion.store.home import Home


def box_of(document: files.Document, path: Path) -> Box:
    with place(files.named(path)):
        return Box(schema_of(document.game), document.data)


def read_box(path: Path, game: str | None = None) -> Box:
    """A box that the user hands in. Rows that cannot all be right are an error."""
    box = box_of(files.read(path, "box", game=game), path)
    if doubts := box.schema.doubts(box):
        raise Unreadable(f"{files.named(path)}: {doubts[0]}")
    return box


def users_box(home: Home, game: str) -> Box:
    path = home.box(game)
    return box_of(files.read(path, "box", game=game), path) if path.exists() else Box(schema_of(game))


def chosen_box(home: Home, game: str, path: Path | None) -> Box:
    return read_box(path, game) if path else users_box(home, game)


def dumps(box: Box) -> bytes:
    return files.dumps(box.schema.game, "box", box.data)


def change_box(home: Home, game: str, change: Callable[[Box], Box]) -> Box:
    """Lock, read again, apply, write."""
    path = home.box(game)
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with files.locked(path):
        before = users_box(home, game)
        if (after := change(before)) != before:
            files.write(path, dumps(after))
    return after


def replace_box(home: Home, box: Box) -> Path | None:
    """Makes this the user's box. The one before, readable or not, is kept beside it, and its path returned."""
    path, kept = home.box(box.schema.game), None
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with files.locked(path):
        if path.exists():
            kept = next(free for n in range(1, 10_000) if not (free := path.with_suffix(f".{n}.bak")).exists())
            files.write(kept, files.read_bytes(path))
        files.write(path, dumps(box))
    return kept
