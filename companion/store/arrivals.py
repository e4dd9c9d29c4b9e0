"""What becomes of each game in a backup, given the games that are here. No game here is ever touched."""

import os
import uuid
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from companion.core.amending import rename
from companion.core.box import Box
from companion.core.changes import Swap
from companion.core.details import Details
from companion.core.errors import Unreadable
from companion.core.renaming import Renaming
from companion.core.text.matching import slug
from companion.core.values import Stored
from companion.store import archive, disk, files, history
from companion.store.archive import Member
from companion.store.backup import TRASH, record_in
from companion.store.box_merge import merge
from companion.store.catalog import rules_of, schema_of
from companion.store.games import game_of
from companion.store.home import Home
from companion.store.recent import Saved
from companion.store.record import Record
from companion.store.undo_steps import read_changes

Outcome = Literal["added", "version", "copy", "trash", "here", "earlier", "deleted"]
"""
- added: it is new here.
- version: it is another version of an unfinished game, and comes beside that. They share an id, and so count once.
- copy: it is another version of a finished game, and comes as a copy, which never counts.
- trash: it was in the backup's trash, or is another version of a game in the trash here. It goes to the trash.
- here: it is here already, though a player or a genre may have been renamed since, or a detail changed.
- earlier: the game here has all its moves, and more.
- deleted: it is in the trash here, and stays there.
"""


class Arrival(NamedTuple):
    name: str
    """In the backup."""
    outcome: Outcome
    file: Member | None = None
    """What is to be written, under a free name."""
    twin: Path | None = None
    """The same game here."""
    record: Record | None = None
    problem: str = ""
    """Why it cannot be read."""


@dataclass(frozen=True)
class _Local:
    path: Path
    raw: bytes
    is_deleted: bool

    @cached_property
    def record(self) -> Record | None:
        try:
            return record_in(self.raw, self.path)
        except Unreadable:
            return None


def _version_id(record: Record) -> str:
    """The same for two files that differ only in their layout, their steps of undo or their plans."""
    marks = (record.fingerprint, record.started, record.details, sorted(record.unknown.items()))
    return uuid.uuid5(history.play_id(record), repr(marks)).hex


def _swaps(record: Record, group: str) -> list[Swap]:
    steps = read_changes(record.tables["undo"], rules_of(record.game))
    return [swap for step in steps for swap in step.swaps_in(group)]


def _details_so_far(record: Record) -> list[Details]:
    """All that its details have been, as far as its steps of undo tell."""
    found = [record.details]
    for swap in reversed(_swaps(record, "details")):
        old: dict[str, Stored] = {swap.path[1]: swap.old}
        found.append(found[-1]._replace(**old))
    return [*found, Details()]


def _with_names_of(other: Record, record: Record) -> Record:
    """The record after the renamings that another version has had since, such as those of a merge of two people."""
    if (other.game, other.started) != (record.game, record.started):
        return record
    own, theirs = _swaps(record, "rename"), _swaps(other, "rename")
    if len(theirs) <= len(own) or theirs[: len(own)] != own:
        return record
    try:
        game = game_of(record)
        for swap in theirs[len(own) :]:
            renaming = Renaming.of(swap, game.setup)
            game = rename(game, renaming.old, renaming.new, renaming.named)
    except Unreadable:
        return record
    return replace(record, setup=game.setup, lines=game.lines)


def _begins_with(longer: Record, shorter: Record) -> bool:
    is_same_table = (longer.game, longer.setup, longer.started) == (shorter.game, shorter.setup, shorter.started)
    return is_same_table and longer.lines[: len(shorter.lines)] == shorter.lines


def _have_one_beginning(one: Record, other: Record) -> bool:
    one, other = _with_names_of(other, one), _with_names_of(one, other)
    return _begins_with(one, other) or _begins_with(other, one)


def _is_earlier(record: Record, here: Record) -> bool:
    """Whether the game here was only played on, or given other names or details, so that the other holds nothing of its own."""
    renamed = _with_names_of(here, record)
    has_more = len(here.lines) > len(record.lines) or renamed is not record or here.details != record.details
    if not (has_more and _begins_with(here, renamed)) or record.details not in _details_so_far(here):
        return False
    if not all(here.tables["rules"].get(rule) == value for rule, value in record.tables["rules"].items()):
        return False
    try:
        merged = merge(*(Box(schema_of(record.game), each.tables["box"]) for each in (here, record)))
    except Unreadable:
        return False
    return not merged.disagreements and not merged.added


def _as_copy(member: Member, record: Record) -> bytes:
    """Its id comes from what it holds, so that a second restore knows it."""
    data = {key: value for key, value in files.parse(member.raw, Path(member.name)).data.items() if slug(key) != "id"}
    return files.framed({**data, "id": _version_id(record), "copy_of": record.id or str(history.play_id(record))})


class Shelves:
    """The games and the trash of a data folder, as they were before the restore."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._locals: list[_Local] = []
        for folder, is_deleted in ((home, False), (home.trash, True)):
            for path in folder.saved():
                with suppress(OSError):
                    self._locals.append(_Local(path, disk.read(path, archive.FILE_BYTES + 1), is_deleted))
        self._by_bytes = {each.raw: each for each in reversed(self._locals)}
        self._given: set[str] = set()

    @cached_property
    def _records(self) -> list[tuple[_Local, Record]]:
        return [(each, each.record) for each in self._locals if each.record]

    @cached_property
    def _by_version(self) -> dict[str, _Local]:
        """A copy that a restore has made stands for the version that it was made from, whatever became of it."""
        found = {record.id: each for each, record in reversed(self._records) if history.is_copy(record)}
        return found | {_version_id(record): each for each, record in reversed(self._records)}

    @cached_property
    def _by_game(self) -> dict[uuid.UUID, list[tuple[_Local, Record]]]:
        found: dict[uuid.UUID, list[tuple[_Local, Record]]] = {}
        for each, record in self._records:
            found.setdefault(history.play_id(record), []).append((each, record))
        return found

    def _versions(self, record: Record) -> list[tuple[_Local, Record]]:
        """A file that was written by hand gets its id with its first save, so until then its moves have to tell."""
        return self._by_game.get(history.play_id(record)) or [
            (each, here)
            for each, here in self._records
            if bool(here.id) != bool(record.id) and here.lines and record.lines
            if _have_one_beginning(here, record)
        ]

    def receive(self, member: Member) -> Arrival:
        if same := self._by_bytes.get(member.raw):
            return self._skipped(member, same, None)
        try:
            record = record_in(member.raw, Path(member.name))
        except Unreadable as error:
            return self._new(member, None)._replace(problem=error.message)
        if record is None:
            return self._new(member, None)
        versions = self._versions(record)
        if same := self._by_version.get(_version_id(record)) or (None if versions else self._by_version.get(record.id)):
            return self._skipped(member, same, record)
        return self._other_version(member, record, versions) if versions else self._new(member, record)

    def _other_version(self, member: Member, record: Record, versions: list[tuple[_Local, Record]]) -> Arrival:
        for each, here in versions:
            if _is_earlier(record, here):
                return self._skipped(member, each, record, "earlier" if len(here.lines) > len(record.lines) else "here")
        twin = versions[0][0]
        if member.folder == TRASH or twin.is_deleted:
            return Arrival(member.name, "trash", self._placed(member, TRASH), twin.path, record)
        listed = [history.completed(Saved(each.path, here)).record for each, here in versions if not each.is_deleted]
        if all(here and here.id == record.id and record.id and not here.result for here in listed):
            return Arrival(member.name, "version", self._placed(member, member.folder), twin.path, record)
        name = PurePosixPath(member.name)
        copy = Member(str(name.with_stem(f"{name.stem}-copy")), _as_copy(member, record), member.modified)
        return Arrival(member.name, "copy", self._placed(copy, member.folder), twin.path, record)

    def _skipped(self, member: Member, twin: _Local, record: Record | None, outcome: Outcome = "here") -> Arrival:
        if twin.is_deleted and member.folder != TRASH:
            return Arrival(member.name, "deleted", None, twin.path, twin.record)
        return Arrival(member.name, outcome, None, twin.path, record)

    def _new(self, member: Member, record: Record | None) -> Arrival:
        outcome: Outcome = "trash" if member.folder == TRASH else "added"
        return Arrival(member.name, outcome, self._placed(member, member.folder), None, record)

    def _placed(self, member: Member, folder: str) -> Member:
        def is_free(name: str) -> bool:
            return archive.same_name(name) not in self._given and not os.path.lexists(self._home.root / name)

        name = next(filter(is_free, archive.portable_names(folder, PurePosixPath(member.name).name)))
        self._given.add(archive.same_name(name))
        return member._replace(name=name)
