"""What a front end remembers from one evening to the next, in a small file for each name. Losing one is no error."""

from contextlib import suppress

from companion.store import disk
from companion.store.home import Home


def preference(home: Home, name: str) -> str | None:
    """The value that was last kept under this name, if it can be read."""
    try:
        return (home.root / name).read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return None


def keep_preference(home: Home, name: str, value: str) -> None:
    """Writes the value, unless it is there already. If the disk fails, the old one stays."""
    if value == preference(home, name):
        return
    with suppress(OSError):
        home.root.mkdir(parents=True, exist_ok=True)
        disk.replace(home.root / name, value.encode())
