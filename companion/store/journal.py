"""Replaces many files of the data folder, all or none, whenever the process dies or the disk fills.

The new files are first written into the journal's folder. One rename then commits them: that of the list which says
where they go. From then on they are moved into place, by this process or by the next. Without the list they are dropped.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import CompanionError, Unreadable, Unwritable
from companion.store import disk, files
from companion.store.home import Home

_LIST = "commit.json"
_NUDGE_NS = 1000
"""A file keeps its place among the latest, yet whatever goes by its exact time sees that it has changed."""
_is_held = ContextVar("is_held", default=False)


class Draft(NamedTuple):
    path: Path
    made_from: str
    """The `digest_at` of the file before it was read."""
    raw: bytes
    tag: str = ""
    """By which the file is known if it has moved."""


class Pending(NamedTuple):
    """A draft that has been committed, and is not in its place yet."""

    path: Path
    made_from: str
    tag: str
    draft: Path


class Committed(NamedTuple):
    note: str
    """What the change is, as its maker wrote it down."""
    pending: list[Pending]


def digest_at(path: Path) -> str:
    """Empty where there is no file."""
    return hashlib.sha256(files.read_bytes(path)).hexdigest() if os.path.lexists(path) else ""


def is_held() -> bool:
    """Whether the caller is within `held`."""
    return _is_held.get()


@contextmanager
def held(home: Home) -> Iterator[None]:
    """Keeps every other companion from the journal. All that follows is to be called within this."""
    files.make_folder_for(home.journal)
    with files.locked(home.journal):
        token = _is_held.set(True)
        try:
            yield
        finally:
            _is_held.reset(token)


@contextmanager
def held_if_needed(home: Home) -> Iterator[bool]:
    """Like `held`, but gives False rather than wait for a program that has committed nothing."""
    with ExitStack() as stack:
        try:
            with files.short_lock_timeout():
                stack.enter_context(held(home))
        except Unwritable:
            if os.path.lexists(home.journal / _LIST):
                stack.enter_context(held(home))
        yield is_held()


def commit(home: Home, note: str, drafts: Sequence[Draft]) -> None:
    """After an error, nothing has changed. What could keep a draft from its place is looked for first."""
    listed = [[draft.path.relative_to(home.root).as_posix(), draft.made_from, draft.tag] for draft in drafts]
    try:
        with files.writing(home.journal):
            home.journal.mkdir()
            disk.sync_folder(home.journal.parent)
        for number, draft in enumerate(drafts):
            with files.locked(draft.path), files.writing(draft.path):
                disk.check_writable(draft.path)
                disk.check_writable(disk.real(draft.path).parent)
                files.write(home.journal / str(number), draft.raw)
        with files.writing(home.journal):
            disk.replace(home.journal / _LIST, json.dumps({"note": note, "files": listed}).encode(), is_locked=True)
    except CompanionError as error:
        clear(home)
        error.way_on = "No other file has changed either."
        raise


def committed(home: Home) -> Committed | None:
    path = home.journal / _LIST
    if not os.path.lexists(path):
        return None
    try:
        data = json.loads(files.read_bytes(path))
        pending = [
            Pending(home.root / name, made_from, tag, home.journal / str(number))
            for number, (name, made_from, tag) in enumerate(data["files"])
        ]
        return Committed(str(data["note"]), [each for each in pending if os.path.lexists(each.draft)])
    except (ValueError, LookupError, TypeError):
        raise Unreadable(f"{files.named(path)} is damaged.") from None


def put_in_place(pending: Pending, draft_again: Callable[[Path], bytes | None]) -> None:
    """A file that has changed since its draft was made is drafted again, or with None is left as it is."""
    path, draft = pending.path, pending.draft
    with files.locked(path):
        if digest_at(path) != pending.made_from:
            if (raw := draft_again(path)) is None:
                return
            files.write(draft, raw)
        with files.writing(path):
            if path.exists():
                stat = path.stat()
                with disk.if_supported():
                    os.utime(draft, ns=(stat.st_atime_ns, stat.st_mtime_ns + _NUDGE_NS))
                with disk.if_supported():
                    shutil.copymode(path, draft)
            disk.move_over(draft, path)


def clear(home: Home) -> None:
    """The list goes first, so that no part of a dropped change can be taken for a whole one."""
    with files.writing(home.journal):
        if os.path.lexists(home.journal / _LIST):
            (home.journal / _LIST).unlink()
    shutil.rmtree(home.journal, ignore_errors=True)
