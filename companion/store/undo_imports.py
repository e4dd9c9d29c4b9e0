"""Makes backup restores and box merges undoable: it saves a record of each in `undo/`, and can reverse it."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from companion.core.box import Box, slugs
from companion.core.errors import Refused, Unreadable
from companion.core.progress import tracked
from companion.core.schema import LAST, PARTS, RowPath, dotted
from companion.store import boxes, journal
from companion.store.box_merge import Values, entry_key, stored_values
from companion.store.home import Home
from companion.store.journal import FileDraft, bytes_at, copy_draft, digest, name_in
from companion.store.people import People, dump_people, parse_people, people_path

K = TypeVar("K")
Kind = Literal["restore", "box"]
_NOTHING_TO_UNDO = {"restore": "There is no restore to undo.", "box": "There is no merge of a box to undo."}
_BYTES_AS_TEXT = "latin-1"


class Edit(NamedTuple):
    """The contents of a box or of the list of people, before and after a change. None stands for no file."""

    name: str
    old: bytes | None
    new: bytes | None


class UndoRecord(NamedTuple):
    """The data needed to undo one restore or box merge. Files are named by their paths within the data folder."""

    kind: Kind
    what: str
    """The change's name for the user, such as "the restore of backup.zip"."""
    added: Mapping[str, str]
    """The checksum of each file that the change created or overwrote, by name. Merged files are in `edits` instead."""
    edits: Sequence[Edit]
    replaced: Sequence[str] = ()
    """The game files that the change overwrote or deleted. A copy of each is kept in `undo/NUMBER/replaced/`."""


class Undone(NamedTuple):
    """A report on undoing a restore or a box merge. The field names are public, as JSON keys."""

    what: str
    removed: list[str]
    reverted: list[str]
    kept: list[str]
    """The files, rows and people that the undo left alone, because they had been changed again."""
    folder: Path
    """Where the removed and the reverted files are kept, as they were before the undo."""


def _undo_paths(home: Home) -> list[Path]:
    """Return the paths of the undo records and their folders, the latest first."""
    paths = [path for path in (home.root / "undo").glob("*") if path.stem.isdecimal()]
    return sorted(paths, key=lambda path: int(path.stem), reverse=True)


def commit(home: Home, record: UndoRecord, drafts: Sequence[FileDraft]) -> list[str]:
    """Apply `drafts` and `record.edits`, and save `record` for undo, all as one transaction.

    Return the files, rows and people that were skipped, because they have changed since the change was planned.
    """
    folder = home.root / "undo" / str(max((int(path.stem) for path in _undo_paths(home)), default=0) + 1)
    saved = json.dumps(record._asdict(), default=lambda raw: raw.decode(_BYTES_AS_TEXT)).encode()
    copies = [copy_draft(home.root / name, folder / "replaced" / name) for name in record.replaced]
    edited, kept = _draft_edits(home, record.edits)
    return kept + journal.commit(home, [FileDraft(folder.with_suffix(".json"), "", saved), *copies, *drafts, *edited])


def latest(home: Home, kind: Kind | None = None, game: str | None = None) -> tuple[Path, UndoRecord] | None:
    """Return the newest undo record and its path, or None. Optionally filter by `kind`, or by `game`'s box."""
    for path in _undo_paths(home):
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):  # a folder, or damaged
            data = json.loads(path.read_bytes())
            edits = [
                Edit(str(name), *(None if text is None else text.encode(_BYTES_AS_TEXT) for text in (old, new)))
                for name, old, new in data["edits"]
            ]
            record = UndoRecord(data["kind"], str(data["what"]), dict(data["added"]), edits, data.get("replaced", ()))
            has_box = game is None or name_in(home, home.box(game)) in [edit.name for edit in edits]
            if kind in (None, record.kind) and has_box:
                return path, record
    return None


def undo(home: Home, kind: Kind | None = None, game: str | None = None) -> Undone:
    """Undo the latest restore or box merge. Later edits stay, and a copy is kept of each file removed or replaced."""
    found = latest(home.settled(), kind, game)
    if found is None:
        raise Refused(_NOTHING_TO_UNDO[kind] if kind else "There is no restore or merge to undo.")
    path, record = found
    undone = Undone(record.what, [], [], [], path.with_suffix(""))
    drafts = list(_undo_files(home, record, undone))
    edited, kept = _draft_edits(home, [Edit(name, new, old) for name, old, new in record.edits])
    drafts += [copy_draft(each.path, undone.folder / name_in(home, each.path)) for each in edited if each.old_digest]
    undone.reverted.extend(name_in(home, each.path) for each in edited)
    undone.kept.extend(kept + journal.commit(home, [*drafts, *edited, FileDraft(path, digest(bytes_at(path)), None)]))
    return undone


def _undo_files(home: Home, record: UndoRecord, undone: Undone) -> Iterator[FileDraft]:
    """Yield the drafts that take out the added files and bring back the replaced ones, and note each in `undone`."""
    earlier = {name: copy for name in record.replaced if (copy := undone.folder / "replaced" / name).is_file()}
    for name, written in tracked(record.added.items(), "Comparing games"):
        path = home.root / name
        if (raw := bytes_at(path)) is None:
            continue
        if digest(raw) != written:
            undone.kept.append(name)
            continue
        (undone.reverted if name in earlier else undone.removed).append(name)
        yield copy_draft(path, undone.folder / name)
        yield copy_draft(earlier[name], path) if name in earlier else FileDraft(path, written, None)
    gone = [name for name in earlier if not os.path.lexists(home.root / name)]
    file_names = {Path(name).name for name in gone}
    namesakes = [path for path in (*home.saved(), *home.trash.saved()) if path.name in file_names]
    moved = {digest(bytes_at(path)) for path in namesakes}
    for name in gone:
        if record.added.get(name) in moved:  # the restored version has been filed elsewhere, or deleted
            undone.kept.append(name)
        else:
            undone.reverted.append(name)
            yield copy_draft(earlier[name], home.root / name)


def _draft_edits(home: Home, edits: Sequence[Edit]) -> tuple[list[FileDraft], list[str]]:
    """Apply the edits to the files as they are now. Return the drafts, and the rows and people that conflict."""
    drafts, kept = [], []
    for name, old, new in edits:
        path = home.root / name
        now = bytes_at(path)
        try:
            raw, conflicts = (new, []) if now == old else _merged_file(home, path, (now, old, new))
        except Unreadable:
            raw, conflicts = now, [name]
        kept += conflicts
        if raw != now:
            drafts.append(FileDraft(path, digest(now), raw))
    return drafts, kept


def _merged_file(home: Home, path: Path, versions: Sequence[bytes | None]) -> tuple[bytes | None, list[str]]:
    """Three-way merge a box or people file, given `versions` as (now, old, new). Return its bytes and the conflicts."""
    if path == people_path(home):
        now, old, new = (People() if raw is None else parse_people(raw, path) for raw in versions)
        changed, conflicts = _three_way(now, old, new)
        people = {**now, **{key: new.get(key) for key in changed}}
        merged = dump_people({key: person for key, person in people.items() if person}) if changed else versions[0]
        return merged, [now[key].name for key in conflicts]
    present, old_box, new_box = (boxes.parse_box(raw, path, path.stem) for raw in versions)
    box, rows = three_way_merge(present, old_box, new_box)
    return versions[0] if box == present else boxes.dumps(box), list(dict.fromkeys(map(dotted, rows)))


def _three_way(now: Mapping[K, object], old: Mapping[K, object], new: Mapping[K, object]) -> tuple[list[K], list[K]]:
    """Split the keys changed from `old` to `new` into those that can be applied to `now`, and those that conflict."""
    keys = [key for key in {**old, **new} if new.get(key) not in (old.get(key), now.get(key))]
    conflicts = [key for key in keys if key in now and now[key] != old.get(key)]
    return [key for key in keys if now.get(key) == old.get(key)], conflicts


def three_way_merge(now: Box, old: Box, new: Box) -> tuple[Box, list[RowPath]]:
    """Apply the difference between `old` and `new` to the box `now`. Return that box and the conflicting entries."""
    versions = (now, old, new)
    whole = {path for path in now.schema.in_series if any(isinstance(box.own(path), tuple) for box in versions)}
    in_now, in_old, in_new = (_merge_units(box, whole) for box in versions)
    changed, conflicts = _three_way(*map(_with_slug_paths, (in_now, in_old, in_new)))
    changes: Values = {}
    for key in changed:
        changes |= dict.fromkeys(in_now.get(key, {})) | in_new.get(key, {})
    ends = {path: changes.pop(path) for path in list(changes) if path[0] == LAST}
    box = now.with_stored(changes)
    box = box.with_stored({path: end for path, end in ends.items() if not _has_implied_end(box, path)})
    return box, [entry_key(now, next(iter(in_now[key]))) for key in conflicts]


def _merge_units(box: Box, whole: set[RowPath]) -> dict[RowPath, Values]:
    """Group a box's values by card or row for merging. List items stay separate unless their list is in `whole`."""
    units: dict[RowPath, Values] = {}
    for path, value in stored_values(box).items():
        key = entry_key(box, path)
        stands_alone = path[0] == LAST or (path[0] == PARTS and key not in whole)
        units.setdefault(slugs(path if stands_alone else key), {})[path] = value
    return units


def _with_slug_paths(units: Mapping[RowPath, Values]) -> dict[RowPath, Values]:
    return {key: {slugs(path): value for path, value in values.items()} for key, values in units.items()}


def _has_implied_end(box: Box, end: RowPath) -> bool:
    """Return whether a track's length is already known from a complete list, so that the key `end` is redundant."""
    part = box.schema.part(end)
    return part is not None and box.own(end) is None and box.known(part.row.path).last is not None
