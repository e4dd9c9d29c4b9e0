"""Box files: the user's own, one for each game, and any other that a command names."""

import os
from collections.abc import Callable
from itertools import count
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
    return box_of(files.read(path, "box", game=game), path) if os.path.lexists(path) else Box(schema_of(game))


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


def draft_box(home: Home, game: str) -> tuple[Path, bool]:
    """A copy of the user's box to edit, and whether it is fresh. A draft that was left unfinished is taken up again."""
    path = home.box(game)
    draft = path.with_suffix(".draft.toml")
    with files.writing(draft):
        if draft.exists():
            return draft, False
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(files.read_bytes(path) if path.exists() else _blank(game))
    return draft, True


def _blank(game: str) -> bytes:
    """An empty box, with each question as a comment."""
    rows = [
        f"# {'.'.join(row.path).replace('*', 'NAME')} =   # {row.title}. {row.where}".strip()
        for row in schema_of(game).rows
    ]
    return "\n".join([f'game = "{game}"', "", *rows, ""]).encode()


def replace_box(home: Home, box: Box) -> Path | None:
    """Makes this the user's box. The one before, damaged or not, is kept beside it, and its path returned."""
    path, kept = home.box(box.schema.game), None
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with files.locked(path):
        if path.exists():
            try:
                if users_box(home, box.schema.game) == box:
                    return None
            except files.Newer:
                raise
            except Unreadable:
                pass
            kept = next(free for n in count(1) if not (free := path.with_suffix(f".{n}.bak")).exists())
            files.write(kept, files.read_bytes(path))
        files.write(path, dumps(box))
    return kept
