"""The folders where people keep and receive files, and the backups and boxes that lie there."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from companion.core.errors import Unreadable
from companion.store import archive, files

_MOST_OPENED = 200
_MOST_OFFERED = 6


def usual_folders() -> list[Path]:
    folders = [
        platformdirs.user_documents_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_downloads_path(),
        Path(os.path.expanduser("~")),  # noqa: PTH111 - Path.home raises where there is no home folder
    ]
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]  # noqa: PTH112 - Path's own may raise


def found_backups() -> list[Path]:
    return _found(".zip", archive.is_backup)


def found_boxes(game: str | None) -> list[Path]:
    def is_box(path: Path) -> bool:
        try:
            document = files.read(path)
        except Unreadable:
            return False
        return document.kind == "box" and game in (None, document.game)

    return _found(".toml", is_box)


def _found(suffix: str, fits: Callable[[Path], bool]) -> list[Path]:
    """The latest few, newest first."""
    dated = []
    for folder in usual_folders():
        with suppress(OSError):
            for path in folder.iterdir():
                with suppress(OSError):
                    if path.suffix.lower() == suffix and not path.name.startswith(".") and path.is_file():
                        dated.append((path.stat().st_mtime_ns, path))
    newest = [path for _, path in sorted(dated, reverse=True)[:_MOST_OPENED]]
    return list(filter(fits, newest))[:_MOST_OFFERED]
