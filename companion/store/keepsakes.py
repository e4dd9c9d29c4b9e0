"""Where the app puts the pages and exports that it makes."""

from pathlib import Path

from companion.store import files
from companion.store.home import Home


def keep(home: Home, name: str, raw: bytes) -> Path:
    path = home.root / "keepsakes" / name
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(raw)
    return path
