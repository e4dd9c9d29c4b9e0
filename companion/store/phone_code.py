"""Makes and keeps the secret code that lets phones join. Only the user can read its file."""

import os
import re
import secrets
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.store import files
from companion.store.home import Home

_BYTES = 16
_SHAPE = re.compile(r"[A-Za-z0-9_-]{22}")
_HOUR = 3600
_LIFETIME = 24 * _HOUR
_LONGEST_EVENING = 8 * _HOUR


class PhoneCode(NamedTuple):
    text: str
    made_at: float
    is_kept: bool = True
    """False if the code could not be saved, and so lasts only until this program ends."""

    @property
    def has_expired(self) -> bool:
        return time.time() - self.made_at >= _LIFETIME


def _path(home: Home) -> Path:
    return home.root / "phone-code"


def saved_or_new_code(home: Home) -> PhoneCode:
    """Return the saved code if it is valid for at least 8 more hours, or else make a new one."""
    kept = _saved_code(_path(home))
    if kept and -_HOUR < time.time() - kept.made_at < _LIFETIME - _LONGEST_EVENING:
        return kept._replace(made_at=min(kept.made_at, time.time()))
    return new_code(home)


def _saved_code(path: Path) -> PhoneCode | None:
    """Return the saved code, unless its file is missing, damaged, readable by others or impossible to replace."""
    with suppress(OSError, ValueError):
        status = path.lstat()
        if stat.S_ISREG(status.st_mode) and _is_private(status) and os.access(path.parent, os.W_OK):
            text = files.read_start(path, 100).decode().strip()
            return PhoneCode(text, status.st_mtime) if _SHAPE.fullmatch(text) else None
    return None


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":  # it has no modes, and keeps others out of the user's folders
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & 0o077


def new_code(home: Home) -> PhoneCode:
    """Make a new code, and save it in place of the old one if the folder allows that."""
    code, path = PhoneCode(secrets.token_urlsafe(_BYTES), time.time()), _path(home)
    try:
        home.root.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="ascii") as file:
            file.write(code.text)
    except OSError:
        return code._replace(is_kept=False)
    return code
