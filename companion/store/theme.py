"""The app's theme, kept from one evening to the next. Losing it is no error."""

from contextlib import suppress

from companion.store import disk
from companion.store.home import Home


def chosen_theme(home: Home) -> str | None:
    with suppress(OSError, ValueError):
        return (home.root / "theme").read_text(encoding="utf-8").strip()
    return None


def keep_theme(home: Home, name: str, default: str) -> None:
    if name != (chosen_theme(home) or default):
        with suppress(OSError):
            home.root.mkdir(parents=True, exist_ok=True)
            disk.replace(home.root / "theme", name.encode())
