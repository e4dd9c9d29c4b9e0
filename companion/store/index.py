"""The list of saved games, from a cache that is checked against the folder each time that it is read.

A file whose size, times and inode are as they were is not opened. Any other is read, and is parsed only if its bytes are
new, so a game that was renamed, touched or restored costs little. Nothing that writes games needs to know of this.
"""

import time
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.result import Result, Standing
from companion.core.values import Stored
from companion.store import cache, files, history
from companion.store.entry import Entry
from companion.store.home import Home
from companion.store.recent import Saved

SETTLING_NS = 2_500_000_000
"""Some drives keep times in steps of two seconds, so a file that is younger could change again without a sign."""


class Index(NamedTuple):
    entries: list[Entry]
    """Every game but the demos, newest first."""
    damaged: list[Saved]
    checksums: dict[str, str]
    """Of each file's bytes, by its path."""


class _Row(NamedTuple):
    """What is kept of one file."""

    stamp: list[int] | None
    checksum: str
    is_dated_by_file: bool
    entry: Stored
    """None for a demo, and for a file that is no game."""


def index(home: Home) -> Index:
    return _index(home, "games", home.saved())


def trash_index(home: Home) -> Index:
    return _index(home, "trash", home.trash.saved())


def _index(home: Home, name: str, paths: list[Path]) -> Index:
    before = {key: _Row(*row) for key, row in cache.read(home, name).items()}
    by_checksum = {row.checksum: row for row in before.values() if not row.is_dated_by_file}
    rows: dict[str, _Row] = {}
    entries, damaged = [], []
    for path in paths:
        try:
            row = rows[str(path)] = _current_row(path, before.get(str(path)), by_checksum)
        except Unreadable as error:
            damaged.append(Saved(path, None, error.message))
            continue
        if row.entry:
            entries.append(_loaded(path, row.entry))
    if rows != before:
        cache.write(home, name, rows)
    entries.sort(key=lambda entry: entry.order, reverse=True)
    return Index(entries, damaged, {key: row.checksum for key, row in rows.items()})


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
    return _Row(stamp, checksum, history.played_at(record) is None, entry[1:])


def _loaded(path: Path, stored: Stored) -> Entry:
    game, depth, players, result, day, order, minutes, place, note, labels, doubt, play_id, is_real = stored
    if result:
        winners, decided_by, standings = result
        result = Result(tuple(winners), decided_by, tuple(map(Standing._make, standings)))
    players, order, labels = tuple(players), tuple(order), tuple(labels)
    return Entry(path, game, depth, players, result, day, order, minutes, place, note, labels, doubt, play_id, is_real)
