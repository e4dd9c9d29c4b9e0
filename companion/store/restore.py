"""Adds a backup to the data folder: first as a plan that changes nothing, then whole or not at all."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from companion.core.errors import CompanionError, Unreadable, Unwritable
from companion.core.replay import one_to_a_line
from companion.core.text.matching import fold
from companion.core.text.user_text import cited
from companion.games import GAMES
from companion.store import archive, boxes, descent, disk, files, undo_records
from companion.store.archive import BOXES, PEOPLE, TRASH, Member
from companion.store.box_merge import Merge, merge
from companion.store.home import Home
from companion.store.people import People, dump_people, parse_people
from companion.store.record import Record, game_id
from companion.store.undo_records import Edit
from companion.store.versions import (
    Version,
    agree,
    compare,
    covering,
    games_among,
    latest,
    one_that_counts,
    plainest_first,
    readable_versions,
)

Outcome = Literal["added", "later", "version", "trash", "here", "earlier", "deleted"]
"""
- added: it is new here.
- later: it follows from the version here, and takes its place.
- version: it has parted from the version here, and comes beside that.
- trash: it was in the backup's trash, or adds no play and no result to a game in the trash here. It goes to the trash.
- here: it is here already, though a player or a genre may have been renamed since, or a detail changed.
- earlier: the game has been played on or corrected since.
- deleted: it is in the trash here, and stays there.
"""


class Arrival(NamedTuple):
    name: str
    """In the backup."""
    outcome: Outcome
    file: Member | None = None
    """What is to be written."""
    twin: Path | None = None
    """The same game here."""
    record: Record | None = None
    problem: str = ""
    """Why it cannot be read."""


class Arrivals:
    def __init__(self, home: Home, members: Sequence[Member]) -> None:
        self.new_files: list[Member] = []
        self.replaced: dict[str, str] = {}
        """The digest of each file here that is to make way, by its path in the data folder."""
        self.parted: list[Record] = []
        """A version of each game that will count for nobody until the user picks."""
        self._home = home
        self._given: set[str] = set()
        self._arrivals: dict[str, Arrival] = {}
        self._members: dict[Version, Member] = {}
        self._receive(members)
        self.games = [self._arrivals[member.name] for member in members]

    def _receive(self, members: Sequence[Member]) -> None:
        live, trashed = _bytes_in(self._home), _bytes_in(self._home.trash)
        paths = [{raw: path for path, raw in shelf.items()} for shelf in (live, trashed)]
        for member in members:
            own, other = reversed(paths) if member.is_in_trash else paths
            if member.raw in own:
                self._arrivals[member.name] = Arrival(member.name, "here", twin=own[member.raw])
            elif version := self._read(member, other.get(member.raw)):
                if not version.listed.id and (here := live.get(self._home.root / member.name)):
                    version = _with_id_of(Version(version.path, here), version)
                self._members[version] = member._replace(raw=version.raw)
        if not self._members:
            return
        for game in games_among([*readable_versions(live | trashed), *self._members]):
            if any(each in self._members for each in game):
                self._receive_game(
                    [each for each in game if each not in self._members and each.path in live],
                    [each for each in game if each not in self._members and each.path in trashed],
                    [each for each in game if each in self._members],
                )

    def _read(self, member: Member, twin: Path | None) -> Version | None:
        """Return the member as a game. Any other file is known by its bytes alone, and is dealt with at once."""
        problem = ""
        try:
            if version := Version.of(Path(member.name), member.raw):
                return version
        except Unreadable as error:
            problem = error.message
        if twin:
            arrival = Arrival(member.name, "here" if member.is_in_trash else "deleted", twin=twin)
        else:
            arrival = Arrival(
                member.name, "trash" if member.is_in_trash else "added", self._add(member), problem=problem
            )
        self._arrivals[member.name] = arrival
        return None

    def _receive_game(self, live: list[Version], trashed: list[Version], arriving: list[Version]) -> None:
        """A version in a trash, here or in the backup, never takes a game out of the history."""
        for_trash = [each for each in arriving if self._members[each].is_in_trash]
        wanted = [each for each in arriving if each not in for_trash]
        if trashed and not live and not any(_is_news(each, trashed) for each in wanted):
            for version in wanted:
                if twin := covering(version, trashed):
                    self._decide(version, "deleted", twin)
                else:
                    for_trash.append(version)
            wanted = []
        heads = self._receive_live(live, wanted) if wanted else latest(live)
        kept = latest([*trashed, *for_trash])
        for version in for_trash:
            twin = covering(version, heads)
            if twin and (not version.checked.result or agree(version, twin)):
                self._skip(version, twin)
            elif version in kept:
                self._decide(
                    version, "trash", next(iter([*live, *trashed]), None), self._add(self._members[version], TRASH)
                )
            else:
                self._skip(version, covering(version, kept))

    def _receive_live(self, live: list[Version], wanted: list[Version]) -> list[Version]:
        """Return the versions that the history will list."""
        heads = latest([*live, *wanted])
        outdated = [each for each in latest(live) if each not in heads]
        self.replaced |= {self._name(each): undo_records.digest(each.raw) for each in outdated}
        for head in heads:
            raw = _with_ancestors(head, [each for each in (*live, *wanted) if each not in heads])
            if head in live:
                if raw != head.raw:
                    self.replaced[self._name(head)] = undo_records.digest(head.raw)
                    self.new_files.append(Member(self._name(head), raw, head.path.stat().st_mtime_ns))
                continue
            member = self._members[head]._replace(raw=raw)
            if earlier := next((each for each in outdated if covering(each, [head])), None):
                outdated.remove(earlier)
                self.new_files.append(member._replace(name=self._name(earlier)))
                self._decide(head, "later", earlier, self.new_files[-1])
            else:
                is_first = not live and head is heads[0]
                self._decide(head, "added" if is_first else "version", next(iter(live), None), self._add(member))
        for version in (each for each in wanted if each not in heads):
            self._skip(version, covering(version, heads))
        if one_that_counts(heads) is None:
            self.parted.append(heads[0].listed)
        return heads

    def _name(self, version: Version) -> str:
        return undo_records.name_in(self._home, version.path)

    def _skip(self, version: Version, twin: Version | None) -> None:
        is_here = twin is not None and (
            version.raw == twin.raw or (len(version.record.lines) == len(twin.record.lines) and agree(version, twin))
        )
        self._decide(version, "here" if is_here else "earlier", twin)

    def _decide(self, version: Version, outcome: Outcome, twin: Version | None, file: Member | None = None) -> None:
        name, here = self._members[version].name, twin.path if twin and twin not in self._members else None
        self._arrivals[name] = Arrival(name, outcome, file, here, version.listed)

    def _add(self, member: Member, top: str | None = None) -> Member:
        """Plan to write the member under a free name: in its own folder, or in the same subfolder of `top`."""

        def is_free(name: str) -> bool:
            return archive.same_name(name) not in self._given and not os.path.lexists(self._home.root / name)

        *folders, file = member.name.split("/")
        name = next(filter(is_free, archive.portable_names("/".join([top, *folders[1:]] if top else folders), file)))
        self._given.add(archive.same_name(name))
        self.new_files.append(member._replace(name=name))
        return self.new_files[-1]


def _bytes_in(folder: Home) -> dict[Path, bytes]:
    """Read a folder's files, those with the shortest paths first."""
    found = {}
    for path in sorted(folder.saved(), key=partial(plainest_first, has_id=True)):
        with suppress(OSError):
            found[path] = disk.read(path, archive.FILE_BYTES + 1)
    return found


def _with_id_of(mine: Version, theirs: Version) -> Version:
    """Give a file with no id that of the file of the same name here, if one is the other with a few moves edited."""
    with suppress(Unreadable):
        if mine.listed.id or compare(mine, theirs) != "parted":
            return theirs
        lines, other_lines = (set(one_to_a_line(each.listed.lines)) for each in (mine, theirs))
        is_same_evening = (mine.listed.started, mine.listed.details) == (theirs.listed.started, theirs.listed.details)
        if is_same_evening and len(lines & other_lines) > len(lines ^ other_lines):
            data = files.parse(theirs.raw, theirs.path).data
            return Version(theirs.path, files.framed({**data, "id": game_id(mine.listed)}))
    return theirs


def _is_news(version: Version, trashed: Sequence[Version]) -> bool:
    """Return whether a deleted game has since got a result that the trash lacks, or has been played on."""
    if covering(version, trashed):
        return False
    if version.checked.result:
        return not any(agree(version, each) for each in trashed)
    moves = len(version.record.lines)
    return any(compare(version, each) == "later" and moves > len(each.record.lines) for each in latest(trashed))


def _with_ancestors(head: Version, dropped: Sequence[Version]) -> bytes:
    """Return the file, with the ancestors added that it has only through a version which reached the same by another way."""
    lines = [
        each.descent for each in dropped if each.raw != head.raw and each.record.versions and covering(each, [head])
    ]
    if not lines or (line := descent.joined(head.descent, lines)) == head.descent:
        return head.raw
    return descent.with_descent(head.raw, head.path, line)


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
    spares = {undo_records.bytes_at(path) for folder in (BOXES, PEOPLE) for path in (home.root / folder).glob("*.bak")}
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
    name = f"{member.name.partition('.')[0]}.{undo_records.digest(member.raw)[:8]}.bak"
    if not os.path.lexists(home.root / name) and name not in (each.name for each in plan.new_files):
        plan.new_files.append(member._replace(name=name))
    return name


def _plan_box(plan: Plan, home: Home, member: Member) -> None:
    path = home.root / member.name
    game, old = path.stem, undo_records.bytes_at(path)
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
    old = undo_records.bytes_at(path)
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
    added = {member.name: undo_records.digest(member.raw) for member in plan.new_files}
    logged = undo_records.Logged(
        "restore", f"the restore of {plan.source.name}", added, plan.edits, list(plan.replaced)
    )
    entry = undo_records.record(home, logged)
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
            kept = undo_records.apply(home, edit)
            edited.append(edit)
            plan.warnings += [f"{name} was changed meanwhile, and stays as it is." for name in kept]
    except CompanionError as error:
        with suppress(OSError, CompanionError):  # the entry then stays, and undo finishes the job
            for name in written:
                if name in plan.replaced:
                    disk.move_over(undo_records.replaced_file(entry, name), home.root / name)
                else:
                    (home.root / name).unlink()
            for name, old, new in edited:
                undo_records.apply(home, Edit(name, new, old))
            undo_records.forget(entry)
        raise Unwritable(f"Nothing was restored. {error.message}") from None


def _write(home: Home, plan: Plan, entry: Path, name: str, member: Member | None) -> None:
    """Write a file, or with None remove it. One that makes way is first copied to where undo finds it."""
    path = home.root / name
    files.make_folder_for(path)
    with files.locked(path), files.writing(path):
        old = undo_records.bytes_at(path)
        if (undo_records.digest(old) if old is not None else None) != plan.replaced.get(name):
            raise Unwritable(f"{files.named(path)} has changed meanwhile. Try again.")
        if old is not None:
            kept = undo_records.replaced_file(entry, name)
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
