"""What each restore and each merge of a box has changed, kept in `undo/` so that it can be taken back."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from companion.core.errors import Refused, Unreadable
from companion.core.schema import dotted
from companion.store import boxes, disk, files
from companion.store.box_merge import carried_over
from companion.store.home import Home
from companion.store.people import dump_people, parse_people, people_path

Kind = Literal["restore", "box"]
_BYTES_AS_TEXT = "latin-1"


class Edit(NamedTuple):
    """A box or the people, before and after. None is no file."""

    name: str
    """Its path in the data folder."""
    old: bytes | None
    new: bytes | None


class Logged(NamedTuple):
    kind: Kind
    what: str
    """Such as "the restore of backup.zip"."""
    added: dict[str, str]
    """The `digest` of each new file, by its path in the data folder."""
    edits: Sequence[Edit]
    replaced: Sequence[str] = ()
    """The game files that made way for later versions. Each is kept as its `replaced_file`."""


class Undone(NamedTuple):
    what: str
    removed: list[str]
    """The files that were taken out."""
    reverted: list[str]
    """The games, boxes and people that were changed back."""
    kept: list[str]
    """The files, rows and people that were changed since, and so stay."""
    folder: Path
    """Where all that was taken out or changed back now lies."""


def digest(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()


def name_in(home: Home, path: Path) -> str:
    return path.relative_to(home.root).as_posix()


def bytes_at(path: Path) -> bytes | None:
    return files.read_bytes(path) if path.is_file() else None


def _folder(home: Home) -> Path:
    return home.root / "undo"


def _numbered(home: Home) -> list[Path]:
    """The entries, and the folders of those that were undone, the latest first."""
    paths = [path for path in _folder(home).glob("*") if path.stem.isdecimal()]
    return sorted(paths, key=lambda path: int(path.stem), reverse=True)


def record(home: Home, entry: Logged) -> Path:
    """Call it before the change is made, so that even one that a crash cuts short can be taken back."""
    edits = [[name, _as_text(old), _as_text(new)] for name, old, new in entry.edits]
    raw = json.dumps({**entry._asdict(), "edits": edits}).encode()
    lock = _folder(home) / "entries"
    files.make_folder_for(lock)
    with files.locked(lock):
        number = max((int(path.stem) for path in _numbered(home)), default=0) + 1
        path = _folder(home) / f"{number}.json"
        files.write_out(path, raw)
    return path


def replaced_file(entry: Path, name: str) -> Path:
    return entry.with_suffix("") / "replaced" / name


def forget(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _as_text(raw: bytes | None) -> str | None:
    return None if raw is None else raw.decode(_BYTES_AS_TEXT)


def _as_bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode(_BYTES_AS_TEXT)


def latest(home: Home, kind: Kind | None = None, box: str | None = None) -> tuple[Path, Logged] | None:
    """The entry to undo next: of this kind, and about this game's box, if those are given."""
    for path in _numbered(home):
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):  # a folder, or damaged
            data = json.loads(path.read_bytes())
            edits = [Edit(str(name), _as_bytes(old), _as_bytes(new)) for name, old, new in data["edits"]]
            entry = Logged(data["kind"], str(data["what"]), dict(data["added"]), edits, list(data.get("replaced", ())))
            is_about_it = box is None or name_in(home, home.box(box)) in [edit.name for edit in edits]
            if kind in (None, entry.kind) and is_about_it:
                return path, entry
    return None


def undo(home: Home, kind: Kind | None = None, box: str | None = None) -> Undone:
    """Takes back the `latest` entry. Whatever was changed since stays, and nothing is deleted."""
    found = latest(home, kind, box)
    if found is None:
        what = {"restore": "restore", "box": "merge of a box", None: "restore or merge"}[kind]
        raise Refused(f"There is no {what} to undo.")
    path, entry = found
    undone = Undone(entry.what, [], [], [], path.with_suffix(""))
    for name, written in entry.added.items():
        _take_out(home, name, written, replaced_file(path, name), undone)
    for name in entry.replaced:
        if name in entry.added and _has_moved(home, name, entry.added[name]):
            undone.kept.append(name)
        else:
            _put_back(home, name, replaced_file(path, name), undone)
    for name, old, new in entry.edits:
        before = bytes_at(home.root / name)
        if before is not None:
            files.make_folder_for(undone.folder / name)
            files.write_out(undone.folder / name, before)
        undone.kept.extend(apply(home, Edit(name, new, old)))
        if bytes_at(home.root / name) != before:
            undone.reverted.append(name)
    with files.writing(path):
        path.unlink()
    return undone


def _take_out(home: Home, name: str, written: str, earlier: Path, undone: Undone) -> None:
    """Take out a file that is still as the restore wrote it. An earlier version that it replaced comes back."""
    path = home.root / name
    if not path.is_file():
        return
    with files.locked(path), files.writing(path):
        if digest(path.read_bytes()) != written:
            undone.kept.append(name)
            return
        files.make_folder_for(undone.folder / name)
        if earlier.is_file():
            disk.replace(undone.folder / name, path.read_bytes())
            disk.move_over(earlier, path)
            undone.reverted.append(name)
        else:
            disk.move(path, undone.folder / name)
            undone.removed.append(name)


def _has_moved(home: Home, name: str, written: str) -> bool:
    """Return whether the restored file has since been filed elsewhere or deleted."""
    namesakes = (*home.saved_as(Path(name).name), *home.trash.saved_as(Path(name).name))
    return not os.path.lexists(home.root / name) and any(digest(bytes_at(each) or b"") == written for each in namesakes)


def _put_back(home: Home, name: str, earlier: Path, undone: Undone) -> None:
    path = home.root / name
    if earlier.is_file() and not os.path.lexists(path):
        files.make_folder_for(path)
        with files.writing(path):
            disk.move(earlier, path)
        undone.reverted.append(name)


def apply(home: Home, edit: Edit) -> list[str]:
    """Makes the edit in the file as it is now. Returns the rows or people that stay, having been changed meanwhile."""
    path = home.root / edit.name
    files.make_folder_for(path)
    with files.locked(path):
        now = bytes_at(path)
        try:
            raw, kept = (edit.new, []) if now == edit.old else _three_ways(home, now, edit)
        except Unreadable:
            return [edit.name]
        if raw is None:
            with files.writing(path):
                path.unlink(missing_ok=True)
        elif raw != now:
            files.write(path, raw)
    return kept


def _three_ways(home: Home, now: bytes | None, edit: Edit) -> tuple[bytes | None, list[str]]:
    path, versions = home.root / edit.name, (now, edit.old, edit.new)
    if path != people_path(home):
        present, old_box, new_box = (boxes.parse_box(raw, path, path.stem) for raw in versions)
        box, rows = carried_over(present, old_box, new_box)
        return now if box == present else boxes.dumps(box), list(dict.fromkeys(map(dotted, rows)))
    before, old, new = ({} if raw is None else parse_people(raw, path) for raw in versions)
    people, kept = dict(before), []
    for key in {**old, **new}:
        if new.get(key) in (old.get(key), people.get(key)):
            continue
        if people.get(key) != old.get(key):
            kept += [people[key].name] if key in people else []
        elif key in new:
            people[key] = new[key]
        else:
            del people[key]
    return now if people == before else dump_people(people), kept
