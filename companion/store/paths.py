"""Paths as people type, paste and drag them."""

import os
import re
from pathlib import Path

from companion.core.errors import Unreadable, Unwritable
from companion.core.text.user_text import cited, printable
from companion.store import files

_LONGEST_NAME = 255 - len("..lock")
_QUOTES = ('""', "''", "“”", "‘’")


def place_for(typed: str, name: str) -> Path:
    """A free path for a new file. Where the text names a folder, the file gets this name there."""
    text = typed.strip()
    if len(text) > 1 and text[0] + text[-1] in _QUOTES:
        text = text[1:-1].strip()
    elif os.sep == "/":  # a terminal escapes the name of a folder that is dragged into it
        text = re.sub(r"\\([ '()&])", r"\1", text)
    if not text:
        raise Unreadable("Type a folder, or a name for the file.")
    if printable(text) != text:
        raise Unreadable(f"{cited(text)} holds a character that a file's name cannot have.")
    if text.startswith("~") and text[1:2] not in ("", "/", os.sep):
        raise Unreadable(f"There is no folder {cited(text)}. Did you mean {cited(f'~{os.sep}{text[1:]}')}?")
    if any(len(os.fsencode(part)) > _LONGEST_NAME for part in Path(text).parts):
        raise Unwritable(f"The name {cited(text)} is too long for a file. Choose a shorter one.")
    path = Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises where there is no home folder
    with files.writing(path):
        path = path.absolute()
        if path.is_dir() or text.endswith(("/", os.sep)):
            path /= name
        nearest = next((folder for folder in path.parents if folder.exists()), None)
        if nearest is None or not nearest.is_dir():
            raise Unwritable(f"{files.named(nearest or path.parent)} is not a folder. Choose another place.")
    if os.path.lexists(path):
        raise files.taken(path)
    return path
