"""Where the app puts the pages and exports that it makes."""

import sys
from pathlib import Path

from companion.store import files
from companion.store.home import Home


def keep(home: Home, name: str, raw: bytes) -> Path:
    """Saves the file under this name, in place of any before it, and returns its path."""
    path = home.root / "keepsakes" / name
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
