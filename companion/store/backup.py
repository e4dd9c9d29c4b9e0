"""Writes the data folder's games, trash, boxes and people as one zip."""

import os
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from companion.core.errors import Unreadable, Unwritable
from companion.core.toml_keys import place
from companion.store import archive, boxes, disk, files, history
from companion.store.archive import Member
from companion.store.home import Home
from companion.store.people import parse_people, people_path
from companion.store.record import Record, read_record

BOXES, PEOPLE, TRASH = "boxes", "people", "trash"


class Backup(NamedTuple):
    path: Path
    games: int
    trashed: int
    boxes: list[str]
    people: int
    unreadable: list[str]
    """What is wrong with each file that is in the backup all the same."""
    kept: Path | None
    """Where the backup that was at the path has gone, if it held something that this one lacks."""
    has_replaced: bool = False


def usual_name() -> str:
    return f"table-companion-{date.today()}.zip"


def sources(home: Home) -> Iterator[tuple[str, Path]]:
    """Each file that belongs in a backup, with its folder there."""
    for path in sorted(home.saved()):
        yield "" if path.parent == home.root else home.games.name, path
    for path in sorted(home.trash.saved()):
        yield TRASH, path
    for folder, path in (*((BOXES, home.box(game)) for game in files.GAMES), (PEOPLE, people_path(home))):
        if path.is_file():
            yield folder, path


def is_game(member: Member) -> bool:
    """Whether it stands where the games do, or in the trash."""
    return member.folder not in (BOXES, PEOPLE)


def record_in(raw: bytes, path: Path) -> Record | None:
    """None for a sheet or a box that lies among the games. Raises Unreadable."""
    document = files.parse(raw, path)
    with place(files.named(path)):
        return read_record(document) if document.kind == "game" else None


def _members(home: Home) -> list[Member]:
    members, taken = [], set()
    for folder, path in sources(home):
        name = next(each for each in archive.portable_names(folder, path.name) if archive.same_name(each) not in taken)
        taken.add(archive.same_name(name))
        try:
            members.append(Member(name, disk.read(path, archive.FILE_BYTES + 1), path.stat().st_mtime_ns))
        except OSError as error:
            raise Unreadable(f"{files.named(path)} cannot be opened: {error.strerror}.") from None
    return members


def write_backup(home: Home, path: Path) -> Backup:
    """Whole or not at all, and only what `restore` accepts. In a folder, the backup gets a free name."""
    with files.writing(path):
        if path.is_dir():
            path = free_path(path / usual_name())
    _check_replaceable(path)
    try:
        members = _members(home)
        archive.check_sizes([(member.name, len(member.raw)) for member in members])
        raw = archive.pack(members)
        archive.unpack(raw)
    except Unreadable as error:
        raise Unwritable(f"No backup was written of {files.named(home.root)}. {error.message}") from None
    kept = _keep_earlier(path, members)
    has_replaced = path.is_file() and path.stat().st_size > 0
    files.write_out(path, raw)
    return _summary(path, members, kept)._replace(has_replaced=has_replaced)


def free_path(path: Path) -> Path:
    names = archive.portable_names("", path.name)
    return next(path.with_name(name) for name in names if not os.path.lexists(path.with_name(name)))


def _check_replaceable(path: Path) -> None:
    if path.suffix.lower() == ".toml":
        raise Unwritable(f"{files.named(path)} is named like a game or a box. Let a backup's name end in .zip.")
    with files.writing(path):
        is_free = not disk.is_stream(path) and not (path.exists() and path.stat().st_size)
    if not is_free and not archive.is_backup(path):
        raise Unwritable(f"{files.named(path)} is not a backup, and is not overwritten. Choose another name.")


def _keep_earlier(path: Path, members: Sequence[Member]) -> Path | None:
    """So that a backup of a new computer never takes the place of the old one's."""
    if not archive.is_backup(path) or _is_covered(path, members):
        return None
    kept = free_path(path.with_stem(f"{path.stem}-earlier"))
    with files.writing(kept):
        disk.replace(kept, path.read_bytes())
    return kept


def _is_covered(path: Path, members: Sequence[Member]) -> bool:
    """Whether these hold every game and box of the backup at the path, in some version."""
    try:
        earlier = archive.read_archive(path)
    except Unreadable:
        return False
    now, then = {member.raw for member in members}, {member.raw for member in earlier.members}
    gone = {_identity(member) for member in earlier.members if member.raw not in now}
    return not earlier.strangers and gone <= {_identity(member) for member in members if member.raw not in then}


def _identity(member: Member) -> object:
    if not is_game(member):
        return member.name
    try:
        record = record_in(member.raw, Path(member.name))
    except Unreadable:
        return member.raw
    return history.play_id(record) if record else member.name


def _summary(path: Path, members: Sequence[Member], kept: Path | None) -> Backup:
    unreadable, people = [], 0
    for member in members:
        where = Path(member.name)
        try:
            if member.folder == PEOPLE:
                people = len(parse_people(member.raw, where))
            elif member.folder == BOXES:
                boxes.parse_box(member.raw, where, where.stem)
            else:
                record_in(member.raw, where)
        except Unreadable as error:
            unreadable.append(error.message)
    trashed = sum(member.folder == TRASH for member in members)
    games = sum(map(is_game, members)) - trashed
    boxed = [PurePosixPath(member.name).stem for member in members if member.folder == BOXES]
    return Backup(path, games, trashed, boxed, people, unreadable, kept)
