"""Where the user wants a file put: a path as it is typed, pasted or dragged, and what may be written over."""

import os
import re
from pathlib import Path

from companion.core.errors import Unreadable, Unwritable
from companion.core.text.user_text import cited, printable
from companion.store import disk, files

_LONGEST_NAME = 255 - len("..lock")
_OPENING = files.OPENING.encode()
_QUOTES = ('""', "''", "“”", "‘’")


def typed_path(typed: str) -> Path:
    """The path that was typed, pasted or dragged in."""
    text = _unquoted(typed.strip())
    _check_typed(text)
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises where there is no home folder


def place_for(typed: str, name: str) -> Path:
    """A free path for a new file. Where the text names a folder, the file gets this name there."""
    path = typed_path(typed)
    with files.writing(path):
        path = path.absolute()
        if path.is_dir() or _unquoted(typed.strip()).endswith(("/", os.sep)):
            path /= name
        nearest = next((folder for folder in path.parents if folder.exists()), None)
        if nearest is None or not nearest.is_dir():
            raise Unwritable(f"{files.named(nearest or path.parent)} is not a folder. Choose another place.")
    if os.path.lexists(path):
        raise files.taken(path)
    return path


def _unquoted(text: str) -> str:
    """Without the quotes or the backslashes that a terminal adds to the name of a folder that is dragged into it."""
    if len(text) > 1 and text[0] + text[-1] in _QUOTES:
        return text[1:-1].strip()
    if os.sep == "/":
        return re.sub(r"\\([ '()&])", r"\1", text)
    return text


def _check_typed(text: str) -> None:
    if not text:
        raise Unreadable("Type a folder, or a name for the file.")
    if printable(text) != text:
        raise Unreadable(f"{cited(text)} holds a character that a file's name cannot have.")
    if text.startswith("~") and text[1:2] not in ("", "/", os.sep):
        meant = f"~{os.sep}{text[1:]}"
        raise Unreadable(f"There is no folder {cited(text)}. Did you mean {cited(meant)}?")
    if any(len(os.fsencode(part)) > _LONGEST_NAME for part in Path(text).parts):
        raise Unwritable(f"The name {cited(text)} is too long for a file. Choose a shorter one.")


def check_replaceable(path: Path, raw: bytes) -> None:
    """Refuses to let an export take the place of a game, a sheet, or a file of ours that cannot be read now.

    A box may be replaced, but only by a box of the same game.
    """
    with files.writing(path):
        if not path.is_file() or not path.stat().st_size:
            return
        may_be_ours = path.suffix.lower() == ".toml" or disk.read(path, len(_OPENING)) == _OPENING
    try:
        old = files.read(path)
    except Unreadable:
        if may_be_ours:
            raise Unwritable(
                f"{files.named(path)} may be a saved game, and is not overwritten. Choose another name."
            ) from None
        return
    if old.kind == "box" and raw.startswith(_OPENING) and files.parse(raw, path).game == old.game:
        return
    raise Unwritable(f"{files.named(path)} is a saved {old.kind}, and is not overwritten. Choose another name.")
