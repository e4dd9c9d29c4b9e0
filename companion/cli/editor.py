"""Opens a file in the user's text editor."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from companion.cli.output import is_terminal, warn
from companion.core.errors import Unreadable
from companion.store import files

_TOO_QUICK_SECONDS = 3


def _command(editor: str) -> list[str]:
    """The program is looked up first, since Windows itself finds no `code.cmd` under the name `code`."""
    if whole := shutil.which(editor):  # a path with spaces, and no quotes
        return [whole]
    program, *options = (word.strip('"') for word in shlex.split(editor, posix=sys.platform != "win32"))
    return [shutil.which(program) or program, *options]


def edit(path: Path) -> None:
    """Notepad and others hand the file to a window and return at once. At a terminal, the user then says when."""
    usual = next(filter(shutil.which, ("notepad", "nano")), "vi")
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual
    before, began = files.read_bytes(path), time.monotonic()
    try:
        subprocess.run([*_command(editor), str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise Unreadable(f"The editor {editor} failed ({error}). Set EDITOR to another.") from None
    came_straight_back = time.monotonic() - began < _TOO_QUICK_SECONDS and files.read_bytes(path) == before
    if came_straight_back and is_terminal(sys.stdin):
        warn("If the editor is still open, save the file there. Then press Enter here.")
        with suppress(OSError):
            sys.stdin.readline()
