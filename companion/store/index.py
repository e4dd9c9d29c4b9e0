"""The list of saved games, from a cache that is checked against the folder each time that it is read.

A file whose size, times and inode are as they were is not opened. Any other is read, and is parsed only if its bytes are
new, so a game that was renamed, touched or restored costs little. Nothing that writes games needs to know of this.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.result import Result, Standing
from companion.core.text.english import listed
from companion.core.text.user_text import printable
from companion.core.values import Stored
from companion.store import cache, files, history, versions
from companion.store.history import OTHER_VERSION, PARTED, GameSummary
from companion.store.home import Home
from companion.store.record import Saved

SETTLING_NS = 2_500_000_000
"""Some drives keep times in steps of two seconds, so a file that is younger could change again without a sign."""


class Index(NamedTuple):
    entries: list[GameSummary]
    """Every game but the demos, newest first. A game has several entries only if its versions have parted."""
    damaged: list[Saved]
    checksums: dict[str, str]
    """Of each file's bytes, by its path."""

    def entries_for(self, paths: Sequence[Path]) -> dict[Path, GameSummary | None]:
        """Return each file's entry, or that of the later version which stands for it."""
        names = {name for path in paths for name in (path.name, path.resolve().name)}
        every_file = ((path, entry) for entry in self.entries for path in (entry.path, *entry.earlier_files))
        found = {path.resolve(): entry for path, entry in every_file if path.name in names}
        return {path: found.get(path.resolve()) for path in paths}

    def entry_for(self, path: Path) -> GameSummary | None:
        return self.entries_for([path])[path]


class _Row(NamedTuple):
    """What is kept of one file."""

    stamp: list[int] | None
    checksum: str
    is_dated_by_file: bool
    entry: Stored
    """None for a demo, and for a file that is no game."""
    identity: Stored = None


class _Head(NamedTuple):
    """One of a game's latest versions. Its files are given by their positions in a group of possible twins."""

    at: int
    label: str
    earlier: list[int]
    rivals: list[int]


def index(home: Home, also: Sequence[Path] = ()) -> Index:
    """List the data folder's games, and any files from elsewhere that are to be compared with them."""
    paths, names = home.saved(), {path.name for path in also}
    known = {path.resolve() for path in paths if path.name in names}
    return _index(home, "games", [*paths, *(path for path in dict.fromkeys(also) if path.resolve() not in known)])


def trash_index(home: Home) -> Index:
    return _index(home, "trash", home.trash.saved())


def is_same_file(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve()


def _index(home: Home, name: str, paths: list[Path]) -> Index:
    before = {key: _Row(*row) for key, row in cache.read(home, name).items()}
    by_checksum = {row.checksum: row for row in before.values() if not row.is_dated_by_file}
    rows: dict[str, _Row] = {}
    games, damaged = [], []
    for path in paths:
        try:
            row = rows[str(path)] = _current_row(path, before.get(str(path)), by_checksum)
        except Unreadable as error:
            damaged.append(Saved(path, None, error.message))
            continue
        if row.entry:
            games.append((_loaded(path, row.entry), row))
    if rows != before:
        cache.write(home, name, rows)
    entries = sorted(_latest_entries(home, f"{name}-versions", games), key=lambda entry: entry.order, reverse=True)
    return Index(entries, damaged, {key: row.checksum for key, row in rows.items()})


def _latest_entries(home: Home, name: str, games: Sequence[tuple[GameSummary, _Row]]) -> list[GameSummary]:
    """Return an entry for each latest version. Files are opened and compared only when a game's set of them is new."""
    before, compared = cache.read(home, name), {}
    entries = []
    for positions in versions.possible_twins([versions.Identity(*row.identity) for _, row in games]):
        if len(positions) == 1:
            entries.append(games[positions[0]][0])
            continue
        twins, rows = zip(*sorted((games[at] for at in positions), key=_plainest_first), strict=True)
        key = " ".join(row.checksum for row in rows)
        try:
            heads = compared[key] = before.get(key) or _compared(twins, rows)
        except Unreadable:  # one has changed or gone since it was listed
            return _latest_entries(home, name, _listed_again(games, positions))
        entries += [_entry_of(_Head(*head), twins) for head in heads]
    if compared.keys() != before.keys():
        cache.write(home, name, compared)
    return entries


def _plainest_first(game: tuple[GameSummary, _Row]) -> tuple[object, ...]:
    entry, row = game
    return versions.plainest_first(entry.path, has_id=versions.Identity(*row.identity).has_id)


def _compared(twins: Sequence[GameSummary], rows: Sequence[_Row]) -> list[_Head]:
    if len({row.checksum for row in rows}) == 1:
        return [_Head(0, "", list(range(1, len(rows))), [])]
    read = {versions.Version(entry.path, files.read_bytes(entry.path)): at for at, entry in enumerate(twins)}
    heads = []
    for game in versions.by_game(list(read)):
        latest = versions.latest(game)
        counting = versions.one_that_counts(latest)
        later = {each: versions.covering(each, latest) or latest[0] for each in game if each not in latest}
        for head in latest:
            label = PARTED if counting is None else OTHER_VERSION
            earlier = [read[each] for each in later if later[each] is head]
            rivals = [read[each] for each in latest if each is not head]
            heads.append(_Head(read[head], "" if head is counting else label, earlier, rivals))
    return heads


def _listed_again(
    games: Sequence[tuple[GameSummary, _Row]], positions: Sequence[int]
) -> list[tuple[GameSummary, _Row]]:
    kept = [game for at, game in enumerate(games) if at not in positions]
    for path in (games[at][0].path for at in positions):
        with suppress(Unreadable):
            if (row := _current_row(path, None, {})).entry:
                kept.append((_loaded(path, row.entry), row))
    return kept


def _entry_of(head: _Head, twins: Sequence[GameSummary]) -> GameSummary:
    entry, rivals = twins[head.at], [twins[at] for at in head.rivals]
    entry = entry._replace(
        labels=(*entry.labels, head.label) if head.label else entry.labels,
        earlier_files=tuple(twins[at].path for at in head.earlier),
        rivals=tuple(each.path for each in rivals),
    )
    if entry.is_parted:
        others = listed(printable(each.path.name) for each in rivals)
        doubt = (
            f"This game was also changed in {others}, and the results differ. It counts for nobody until you keep one"
            " version, in the history or with `companion keep FILE`."
        )
        return entry._replace(doubt=f"{doubt} {entry.doubt}".strip())
    return entry


def _stamp(path: Path) -> list[int] | None:
    """Changes whenever the file does. None where that cannot be relied on."""
    try:
        status = path.stat()
    except OSError:
        return None
    if time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) < SETTLING_NS:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]


def _current_row(path: Path, known: _Row | None, by_checksum: dict[str, _Row]) -> _Row:
    stamp = _stamp(path)  # before the reading, so that a change in between is seen next time
    if known and stamp and known.stamp == stamp:
        return known
    raw = files.read_bytes(path)
    checksum = cache.checksum(raw)
    if same := by_checksum.get(checksum):
        return same._replace(stamp=stamp)
    record = history.checked_record(raw, path)
    if record is None:
        return _Row(stamp, checksum, False, None)
    entry = history.entry_of(path, history.dated(record, path))
    return _Row(stamp, checksum, history.played_at(record) is None, entry[1:-2], versions.identity(record))


def _loaded(path: Path, stored: Stored) -> GameSummary:
    game, depth, players, result, day, order, minutes, place, note, labels, doubt, play_id, is_real = stored
    if result:
        winners, decided_by, standings = result
        result = Result(tuple(winners), decided_by, tuple(map(Standing._make, standings)))
    players, order, labels = tuple(players), tuple(order), tuple(labels)
    return GameSummary(
        path, game, depth, players, result, day, order, minutes, place, note, labels, doubt, play_id, is_real
    )
