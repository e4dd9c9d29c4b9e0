"""Finds, opens, edits and writes the files that a user names on the command line."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import matching_files, one_file
from companion.cli.output import is_terminal, print_raw, warn
from companion.core.errors import Unreadable, Unwritable
from companion.core.text.user_text import cited
from companion.games import GAMES
from companion.store import files, recent, user_paths
from companion.store.games import GameFile
from companion.store.home import Home

_TOO_QUICK_SECONDS = 3


def _in_data_folder(path: Path) -> Path:
    """Resolve a bare file name to a saved game if it is not in the current folder. Leave other paths unchanged."""
    if len(path.parts) != 1 or os.path.lexists(path):
        return path
    home = Home.default()
    if os.path.isfile(home.games / path):  # noqa: PTH113 - Path's own raises on a long name
        return home.games / path
    found = home.saved_as(path.name)
    if len(found) > 1:
        raise Unreadable(f"{len(found)} saved games are called {cited(path)}. Give the path that the history lists.")
    return found[0] if found else path


def _find_game(path: Path) -> Path:
    return one_file(_in_data_folder(path))


def expand_game_paths(given: list[Path] | None) -> list[Path]:
    """Expand the `given` paths, wildcard patterns and bare file names into the paths of saved games."""
    return [each for path in given or () for each in matching_files(_in_data_folder(path))]


GamePath = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.", callback=_find_game)]


def open_game(path: Path, *, goes_to_later: bool = False) -> GameFile:
    """Open a saved game. With `goes_to_later`, open a later version of it instead if there is one."""
    return recent.opened(path, Home.default(), goes_to_later=goes_to_later)


def is_own_box(path: Path) -> bool:
    return os.path.realpath(path) in (os.path.realpath(Home.default().box(game)) for game in GAMES)


def write_output(raw: bytes, output: Path | None) -> None:
    """Write `raw` to `output`, or to standard output if None. Never overwrite the user's box or another file type."""
    if output is None:
        print_raw(raw)
        return
    if is_own_box(output):
        raise Unwritable(f"{files.named(output)} is your own box, and is not overwritten. Choose another name.")
    user_paths.check_replaceable(output, raw)
    files.write_out(output, raw)


def open_in_editor(path: Path) -> None:
    """Run the user's text editor on a file. If it returns at once, as Notepad may, wait for the user to press Enter."""
    usual = next(filter(shutil.which, ("notepad", "nano")), "vi")
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual
    before, began = files.read_bytes(path), time.monotonic()
    try:
        subprocess.run([*_editor_command(editor), str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise Unreadable(f"The editor {editor} failed ({error}). Set EDITOR to another.") from None
    came_straight_back = time.monotonic() - began < _TOO_QUICK_SECONDS and files.read_bytes(path) == before
    if came_straight_back and is_terminal(sys.stdin):
        warn("If the editor is still open, save the file there. Then press Enter here.")
        with suppress(OSError):
            sys.stdin.readline()


def _editor_command(editor: str) -> list[str]:
    """Split an EDITOR setting into words, with the program's full path: Windows finds no `code.cmd` under `code`."""
    if whole := shutil.which(editor):  # a path with spaces, and no quotes
        return [whole]
    program, *options = (word.strip('"') for word in shlex.split(editor, posix=sys.platform != "win32"))
    return [shutil.which(program) or program, *options]
