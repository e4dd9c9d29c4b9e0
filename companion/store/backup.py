"""Writes the data folder's games, trash, boxes and people as one zip."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from companion.core.box import Box
from companion.core.errors import Unreadable, Unwritable
from companion.core.text.matching import fold
from companion.games import GAMES
from companion.store import archive, boxes, disk, files
from companion.store.archive import BOXES, PEOPLE, Member
from companion.store.box_merge import holds_all
from companion.store.home import Home
from companion.store.people import parse_people, people_path
from companion.store.record import record_in
from companion.store.versions import covering, games_among, readable_versions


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
    absent: Sequence[Path] = ()
    """The games that are only in iCloud, or on a drive that is unplugged."""


def usual_name() -> str:
    return f"table-companion-{date.today()}.zip"


def sources(home: Home) -> Iterator[Path]:
    """Yield each file that belongs in a backup."""
    yield from sorted(home.saved())
    yield from sorted(home.trash.saved())
    for path in (*map(home.box, GAMES), people_path(home)):
        yield from filter(Path.is_file, (path, *sorted(path.parent.glob(f"{path.stem}.*.bak"))))
        yield from filter(Path.is_file, sorted(path.parent.glob(f"{path.stem}[!.]*.toml")))


def _name_in_backup(home: Home, path: Path) -> str:
    """A sync program's second copy of a box or of the people goes along as a spare."""
    for own in (*map(home.box, GAMES), people_path(home)):
        if path.parent == own.parent and path != own and path.suffix == ".toml" and path.stem.startswith(own.stem):
            return f"{own.stem}.copy.bak"
    return path.name


def _members(home: Home, paths: Sequence[Path]) -> list[Member]:
    members, taken = [], set()
    for path in paths:
        names = archive.portable_names("/".join(path.relative_to(home.root).parts[:-1]), _name_in_backup(home, path))
        name = next(each for each in names if archive.same_name(each) not in taken)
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
    is_here = {each: os.path.exists(each) for each in sources(home)}  # noqa: PTH110 - Path's own may raise
    absent = [each for each in is_here if not is_here[each]]
    try:
        members = _members(home, [each for each in is_here if is_here[each]])
        archive.check_sizes([(member.name, len(member.raw)) for member in members])
        raw = archive.pack(members)
        archive.unpack(raw)
    except Unreadable as error:
        raise Unwritable(f"No backup was written of {files.named(home.root)}. {error.message}") from None
    kept = _keep_earlier(path, members)
    has_replaced = path.is_file() and path.stat().st_size > 0
    files.write_out(path, raw)
    return _summary(path, members, kept)._replace(has_replaced=has_replaced, absent=absent)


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
    return _copy_aside(path)


def keep_fuller_box(path: Path, box: Box) -> Path | None:
    """Keep a copy of the box file at this path if it has a row that the box lacks, and return where."""
    with suppress(Unreadable):
        if os.path.isfile(path) and not holds_all(box, boxes.parse_box(files.read_bytes(path), path, box.schema.game)):  # noqa: PTH113
            return _copy_aside(path)
    return None


def _copy_aside(path: Path) -> Path:
    kept = free_path(path.with_stem(f"{path.stem}-earlier"))
    with files.writing(kept):
        disk.replace(kept, path.read_bytes())
    return kept


def _is_covered(path: Path, members: Sequence[Member]) -> bool:
    """Return whether these files hold all that the backup at the path does."""
    try:
        earlier = archive.read_archive(path)
        in_use = {member.raw for member in members if not (member.is_in_trash or member.is_spare)}
        anywhere = {member.raw for member in members}
        changed = [
            each
            for each in earlier.members
            if each.raw not in (anywhere if each.is_in_trash or each.is_spare else in_use)
        ]
        by_name = {member.name: member for member in members}
        return (
            not earlier.strangers
            and all(_holds_all(by_name.get(each.name), each) for each in changed if not each.is_game)
            and _have_later_versions(members, [each for each in changed if each.is_game])
        )
    except Unreadable:
        return False


def _holds_all(member: Member | None, earlier: Member) -> bool:
    """Compare a box row by row, or the people one by one. Raises Unreadable."""
    if member is None or member.is_spare:
        return False
    where = Path(member.name)
    if member.folder == BOXES:
        return holds_all(*(boxes.parse_box(each.raw, where, where.stem) for each in (member, earlier)))
    now = {
        fold(name): person
        for person in parse_people(member.raw, where).values()
        for name in (person.name, *person.also)
    }
    return all(
        fold(name) in now and person.colours.items() <= now[fold(name)].colours.items()
        for person in parse_people(earlier.raw, where).values()
        for name in (person.name, *person.also)
    )


def _have_later_versions(members: Sequence[Member], earlier: Sequence[Member]) -> bool:
    """Return whether each earlier game is among the members, or has gone on there. One in the trash holds no game in use."""
    old = {version: each for each in earlier for version in readable_versions({Path(each.name): each.raw})}
    if len(old) < len(earlier):
        return False
    new = {Path(each.name): each for each in members if each.is_game} if old else {}
    for game in games_among([*old, *readable_versions({path: each.raw for path, each in new.items()})]):
        now = [each for each in game if each not in old]
        in_use = [each for each in now if not new[each.path].is_in_trash]
        if not all(covering(each, now if old[each].is_in_trash else in_use) for each in game if each in old):
            return False
    return True


def _summary(path: Path, members: Sequence[Member], kept: Path | None) -> Backup:
    unreadable, people = [], 0
    members = [member for member in members if not member.is_spare]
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
    trashed = sum(member.is_in_trash for member in members)
    games = sum(member.is_game for member in members) - trashed
    boxed = [PurePosixPath(member.name).stem for member in members if member.folder == BOXES]
    return Backup(path, games, trashed, boxed, people, unreadable, kept)
