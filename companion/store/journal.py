"""Changes several files in the data folder as one atomic transaction, even across a crash.

The new contents ("drafts") are first written to the journal folder. Writing `commit.json`, which lists where they go,
commits the change. They are then moved into place, by this process or the next. Without that file they are dropped.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import CompanionError, StaleChange, Unreadable, Unwritable
from companion.core.progress import tracked
from companion.store import files, toml_files
from companion.store.home import Home

_COMMIT_FILE = "commit.json"
_NUDGE_NS = 1000
"""Added to a file's time when a player is renamed in it, so sync programs see a change but games keep their order."""
_is_locked = ContextVar("is_locked", default=False)


class FileDraft(NamedTuple):
    """The planned contents of one file."""

    path: Path
    old_digest: str
    """The `digest` that the file had when the change was planned."""
    raw: bytes | None
    """The new contents, or None to remove the file."""
    modified: int | None = None
    """The modification time to give the file, in nanoseconds, or None for the time of writing."""
    game_id: str = ""
    """The game's id, if a merge of people renames a player. The file keeps its time, and is found by id if moved."""


Redraft = Callable[[str, Path, str], FileDraft | None]
"""A callback that rebuilds the draft of a file that changed after the commit. It takes (note, path, game id)."""


class HalfDone(Unwritable):
    """The error for a committed change whose files cannot all be moved into place yet."""


def digest(raw: bytes | None) -> str:
    """Return the SHA-256 of a file's contents, or "" if `raw` is None (there is no file)."""
    return "" if raw is None else hashlib.sha256(raw).hexdigest()


def bytes_at(path: Path) -> bytes | None:
    """Return a file's contents, of any size, or None if there is no such file."""
    with files.reading(path):
        return path.read_bytes() if path.is_file() or path.is_dir() else None


def name_in(home: Home, path: Path) -> str:
    """Return a file's path within the data folder, with / between the parts."""
    return path.relative_to(home.root).as_posix()


def copy_draft(source: Path, target: Path) -> FileDraft:
    """Return a draft that copies `source` to `target`, keeping its modification time."""
    with files.writing(target):
        return FileDraft(target, digest(bytes_at(target)), source.read_bytes(), source.stat().st_mtime_ns)


def commit(home: Home, drafts: Sequence[FileDraft], note: str = "", redraft: Redraft | None = None) -> list[str]:
    """Apply the drafts as one transaction: writes in order, then deletions. Only `HalfDone` leaves it partly applied.

    Return the names of the files that were skipped because another program changed them just after the commit.
    """
    with _locked(home.settled()):
        if os.path.lexists(home.journal / _COMMIT_FILE):
            raise Unwritable("Another program has just left a change half done. Try again.")
        _clear(home)
        try:
            _write_journal(home, drafts, note)
        except CompanionError as error:
            _clear(home)
            error.way_on = "No other file has changed either."
            raise
        return _finish(home, redraft)


def recover(home: Home, redraft: Redraft) -> None:
    """Finish an interrupted change if it was committed, or else drop it. Skip one that another program is preparing."""
    if _is_locked.get():
        return
    with ExitStack() as stack:
        try:
            with files.short_lock_timeout():
                stack.enter_context(_locked(home))
        except Unwritable:
            if not os.path.lexists(home.journal / _COMMIT_FILE):
                return
            stack.enter_context(_locked(home))
        _finish(home, redraft)


@contextmanager
def _locked(home: Home) -> Iterator[None]:
    """Hold the journal's lock, and note that this thread holds it."""
    files.make_folder_for(home.journal)
    with files.locked(home.journal):
        token = _is_locked.set(True)
        try:
            yield
        finally:
            _is_locked.reset(token)


def _write_journal(home: Home, drafts: Sequence[FileDraft], note: str) -> None:
    """Write the drafts to the journal folder, then `commit.json`. Raise if a target has changed or is read-only."""
    with files.writing(home.journal):
        home.journal.mkdir()
        files.sync_folder(home.journal.parent)
    written: list[tuple[str, str, str]] = []
    removed: list[tuple[str, str]] = []
    for path, old_digest, raw, modified, game_id in tracked(drafts, "Preparing files"):
        files.make_folder_for(path)
        with files.locked(path), files.writing(path):
            if digest(bytes_at(path)) != old_digest:
                raise StaleChange(f"{files.named(path)} has changed meanwhile. Try again.")
            files.check_writable(files.real(path).parent)
            if raw is None:
                removed.append((name_in(home, path), old_digest))
                continue
            files.check_writable(path)
            if modified is None and path.suffix == ".toml":
                toml_files.check_fits(path, raw)
            draft = home.journal / str(len(written))
            files.create(draft, raw)
        if modified is not None:
            with suppress(OSError, OverflowError):  # some drives keep no times
                os.utime(draft, ns=(modified, modified))
        written.append((name_in(home, path), old_digest, game_id))
    files.sync_folder(home.journal)
    files.write_out(
        home.journal / _COMMIT_FILE, json.dumps({"note": note, "files": written, "removed": removed}).encode()
    )


def _finish(home: Home, redraft: Redraft | None) -> list[str]:
    """Move the committed drafts into place and clear the journal. Return the files skipped because they had changed."""
    left = []
    try:
        note, written, removed = _read_commit_file(home)
        for number, (name, old_digest, game_id) in enumerate(tracked(written, "Saving files")):
            draft, path = home.journal / str(number), home.root / name
            while os.path.lexists(draft) and not _replace_if_unchanged(path, old_digest, draft, game_id):
                again = redraft(note, path, game_id) if redraft and note else None
                if again is None or again.raw is None:
                    left.append(name)
                    break
                path, old_digest = again.path, again.old_digest
                toml_files.write(draft, again.raw)
        for folder in {parent for name, _, _ in written for parent in Path(name).parents}:
            files.sync_folder(home.root / folder)
        left += [name for name, old_digest in removed if not _replace_if_unchanged(home.root / name, old_digest)]
    except CompanionError as cause:
        error = HalfDone(f"A change to several files is half done, and cannot be finished yet. {cause.message}")
        error.way_on = (
            "Mend that, and the next command or start finishes it."
            f" Or delete the folder {files.named(home.journal)}, which leaves each file whole, changed or not."
        )
        raise error from None
    _clear(home)
    return left


def _read_commit_file(home: Home) -> tuple[str, list[tuple[str, str, str]], list[tuple[str, str]]]:
    """Return the note, the files to write and the files to remove. All are empty if nothing was committed."""
    path = home.journal / _COMMIT_FILE
    if (raw := bytes_at(path)) is None:
        return "", [], []
    try:
        data = json.loads(raw)
        written = [(str(name), old_digest, game_id) for name, old_digest, game_id in data["files"]]
        return str(data["note"]), written, [(str(name), old_digest) for name, old_digest in data.get("removed", ())]
    except (ValueError, LookupError, TypeError):
        raise Unreadable(f"{files.named(path)} is damaged.") from None


def _replace_if_unchanged(path: Path, old_digest: str, draft: Path | None = None, game_id: str = "") -> bool:
    """Move `draft` over `path`, or delete `path` if `draft` is None. Skip it and return False if it has changed."""
    files.make_folder_for(path)
    with files.locked(path), files.writing(path):
        if digest(bytes_at(path)) != old_digest:
            return False
        if draft is None:
            path.unlink(missing_ok=True)
            return True
        if game_id:
            status = path.stat()
            with files.if_supported():
                os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns + _NUDGE_NS))
        if old_digest:
            with files.if_supported():
                shutil.copymode(path, draft)
        files.move(draft, path)
        return True


def _clear(home: Home) -> None:
    """Delete the journal folder. `commit.json` goes first, so that a crash in between leaves nothing committed."""
    with files.writing(home.journal):
        if os.path.lexists(home.journal / _COMMIT_FILE):
            (home.journal / _COMMIT_FILE).unlink()
    shutil.rmtree(home.journal, ignore_errors=True)
