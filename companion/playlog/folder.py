"""Where the app puts the pages and exports that it makes."""

import os
import sys
from pathlib import Path

from companion.store import archive, files, paths
from companion.store.home import Home


def keep(home: Home, name: str, raw: bytes) -> Path:
    """Save the file and return its path. It replaces one of its own kind, and gets a number beside any other."""
    names = (home.root / each for each in archive.portable_names("keepsakes", name))
    path = next(
        each for each in names if not os.path.lexists(each) or (each.is_file() and paths.may_replace(each, raw))
    )
    files.make_folder_for(path)
    files.write_out(path, raw)
    return path


def open_in_browser(path: Path) -> bool:
    """False where no browser took the page. Windows gets the plain path, as it opens no `file:` address with accents."""
    import webbrowser

    path = path.absolute()
    try:
        return webbrowser.open(str(path) if sys.platform == "win32" else path.as_uri())
    except (webbrowser.Error, OSError):
        return False
