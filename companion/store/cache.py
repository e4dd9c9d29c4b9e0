"""The files in `cache/`. They only save time: one that is missing, damaged, out of date or unwritable is done without."""

import hashlib
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from companion.core.values import Stored
from companion.store import disk
from companion.store.home import Home

LAYOUT = 4
"""Raise it with any change to what is kept, or to how that is worked out from a game's file."""


def checksum(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()[:32]


def _path(home: Home, name: str) -> Path:
    return home.root / "cache" / f"{name}.cache"


def _seal(body: bytes) -> bytes:
    """The first line, which must fit for the rest to be believed.

    Another installation may have other rules, and is known by this module's date. The time zone is in it because a time
    that a game's file gives without one is local.
    """
    installed = Path(__file__).stat().st_mtime_ns
    return ascii((LAYOUT, installed, time.tzname, time.timezone, time.altzone, checksum(body))).encode()


def read(home: Home, name: str) -> dict[str, Stored]:
    """Exactly what `write` was given, as JSON has it, or else nothing."""
    path = _path(home, name)
    with suppress(OSError, ValueError):
        if path.is_file():
            seal, _, body = path.read_bytes().partition(b"\n")
            if seal == _seal(body):
                return dict(json.loads(body))
    return {}


def write(home: Home, name: str, data: Mapping[str, object]) -> None:
    """Whole or not at all. It needs no lock: whichever program writes last, all that it says is true."""
    path, body = _path(home, name), json.dumps(data, separators=(",", ":")).encode()
    with suppress(OSError, ValueError):
        path.parent.mkdir(exist_ok=True)
        disk.replace(path, _seal(body) + b"\n" + body)
