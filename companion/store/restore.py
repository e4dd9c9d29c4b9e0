"""Adds a backup to the data folder: first as a plan that changes nothing, then whole or not at all."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.core.errors import CompanionError, Unreadable, Unwritable
from companion.core.text.matching import fold
from companion.core.text.user_text import cited
from companion.games import GAMES
from companion.store import archive, boxes, disk, files, undo_log
from companion.store.archive import BOXES, PEOPLE, Member
from companion.store.arrivals import Arrival, Arrivals
from companion.store.box_merge import Merge, merge
from companion.store.home import Home
from companion.store.people import People, dump_people, parse_people
from companion.store.record import Record
from companion.store.undo_log import Edit


@dataclass
class Plan:
    source: Path
    games: list[Arrival] = field(default_factory=list)
    boxes: dict[str, Merge] = field(default_factory=dict)
    people: list[str] = field(default_factory=list)
    """Those who are new, or of whom more is known."""
    warnings: list[str] = field(default_factory=list)
    new_files: list[Member] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)
    """The digest of each game file that makes way for a later version, by its path in the data folder."""
    parted: list[Record] = field(default_factory=list)
    """A version of each game that will count for nobody until the user picks."""
    edits: list[Edit] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return bool(self.new_files or self.replaced or self.edits)


def plan_restore(home: Home, source: Path) -> Plan:
    """Raises Unreadable unless all of the archive is sound."""
    members, strangers = archive.read_archive(source)
    arrivals = Arrivals(home, [member for member in members if member.is_game])
    plan = Plan(
        source, arrivals.games, new_files=arrivals.new_files, replaced=arrivals.replaced, parted=arrivals.parted
    )
    plan.warnings += [f"{cited(name)} is no game, box or list of people, and is left out." for name in strangers]
    plan.warnings += [f"{each.problem} It is restored as it is." for each in arrivals.games if each.problem]
    spares = {undo_log.bytes_at(path) for folder in (BOXES, PEOPLE) for path in (home.root / folder).glob("*.bak")}
    for member in members:
        if member.is_spare:
            if member.raw not in spares:
                _put_aside(plan, home, member)
        elif not member.is_game and not _is_here(home, member.name, member.raw):
            try:
                (_plan_box if member.folder == BOXES else _plan_people)(plan, home, member)
            except Unreadable as error:
                aside = _put_aside(plan, home, member)
                plan.warnings.append(f"{error.message} The backup's file is kept beside yours, as {aside}.")
    return plan


def _is_here(home: Home, name: str, raw: bytes) -> bool:
    try:
        return disk.read(home.root / name, len(raw) + 1) == raw
    except OSError:
        return False


def _put_aside(plan: Plan, home: Home, member: Member) -> str:
    """Keeps a box or a list of people that cannot be used. Its name comes from its bytes, so that happens once."""
    name = f"{member.name.partition('.')[0]}.{undo_log.digest(member.raw)[:8]}.bak"
    if not os.path.lexists(home.root / name) and name not in (each.name for each in plan.new_files):
        plan.new_files.append(member._replace(name=name))
    return name


def _plan_box(plan: Plan, home: Home, member: Member) -> None:
    path = home.root / member.name
    game, old = path.stem, undo_log.bytes_at(path)
    theirs = boxes.parse_box(member.raw, Path(f"the backup's {member.name}"), game)
    mine = boxes.users_box_if_whole(home, game)
    is_first = old is None or mine is None
    if old is not None and mine is None:
        aside = _put_aside(plan, home, Member(member.name, old, path.stat().st_mtime_ns))
        plan.warnings.append(f"Your {GAMES[game].title} box cannot be read. It makes way, and is kept as {aside}.")
    merged = merge(mine or boxes.parse_box(None, path, game), theirs, takes_rules=True)
    plan.boxes[game] = merged
    if is_first or merged.box != mine:
        plan.edits.append(Edit(member.name, old, member.raw if is_first else boxes.dumps(merged.box)))


def _plan_people(plan: Plan, home: Home, member: Member) -> None:
    path = home.root / member.name
    old = undo_log.bytes_at(path)
    theirs = parse_people(member.raw, Path(f"the backup's {member.name}"))
    mine = {} if old is None else parse_people(old, path)
    people = theirs if old is None else joined_people(mine, theirs)
    plan.people = [person.name for key, person in people.items() if person != mine.get(key)]
    if plan.people:
        plan.edits.append(Edit(member.name, old, member.raw if old is None else dump_people(people)))


def joined_people(mine: People, theirs: People) -> People:
    """Mine win. A name that was merged into someone here is not brought back, and nobody here is merged away."""
    people = dict(mine)
    owners = {fold(name): key for key, person in mine.items() for name in person.also} | {key: key for key in mine}
    for key, person in theirs.items():
        owner = owners.setdefault(key, key)
        known = people.get(owner, person._replace(also=()))
        also = [name for name in person.also if fold(name) not in owners]
        owners |= dict.fromkeys(map(fold, also), owner)
        people[owner] = known._replace(colours={**person.colours, **known.colours}, also=(*known.also, *also))
    return people


def restore(home: Home, plan: Plan) -> None:
    """Carry out the plan. If anything cannot be written, every file is put back as it was."""
    if not plan.changes_anything:
        return
    added = {member.name: undo_log.digest(member.raw) for member in plan.new_files}
    logged = undo_log.Logged("restore", f"the restore of {plan.source.name}", added, plan.edits, list(plan.replaced))
    entry = undo_log.record(home, logged)
    written: list[str] = []
    edited: list[Edit] = []
    try:
        for member in plan.new_files:
            _write(home, plan, entry, member.name, member)
            written.append(member.name)
        for name in plan.replaced.keys() - added.keys():
            _write(home, plan, entry, name, None)
            written.append(name)
        for edit in plan.edits:
            kept = undo_log.apply(home, edit)
            edited.append(edit)
            plan.warnings += [f"{name} was changed meanwhile, and stays as it is." for name in kept]
    except CompanionError as error:
        with suppress(OSError, CompanionError):  # the entry then stays, and undo finishes the job
            for name in written:
                if name in plan.replaced:
                    disk.move_over(undo_log.replaced_file(entry, name), home.root / name)
                else:
                    (home.root / name).unlink()
            for name, old, new in edited:
                undo_log.apply(home, Edit(name, new, old))
            undo_log.forget(entry)
        raise Unwritable(f"Nothing was restored. {error.message}") from None


def _write(home: Home, plan: Plan, entry: Path, name: str, member: Member | None) -> None:
    """Write a file, or with None remove it. One that makes way is first copied to where undo finds it."""
    path = home.root / name
    files.make_folder_for(path)
    with files.locked(path), files.writing(path):
        old = undo_log.bytes_at(path)
        if (undo_log.digest(old) if old is not None else None) != plan.replaced.get(name):
            raise Unwritable(f"{files.named(path)} has changed meanwhile. Try again.")
        if old is not None:
            kept = undo_log.replaced_file(entry, name)
            files.make_folder_for(kept)
            _write_dated(kept, old, path.stat().st_mtime_ns)
        if member:
            _write_dated(path, member.raw, member.modified)
        else:
            path.unlink()


def _write_dated(path: Path, raw: bytes, modified: int) -> None:
    disk.replace(path, raw, is_locked=True)
    with suppress(OSError, OverflowError):  # some drives keep no times
        os.utime(path, ns=(modified, modified))
