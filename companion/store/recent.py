"""Finds and opens the latest saved games quickly. It builds the full index only if a game may have several files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.store import files
from companion.store.game_record import Saved, record_in
from companion.store.home import Home

if TYPE_CHECKING:
    from companion.store.games import GameFile
    from companion.store.index import Index
    from companion.store.versions import Relation

# The home page is drawn without these, unless a game has several files.
_game_file: Lazy[type[GameFile]] = Lazy("companion.store.games:GameFile")
_index: Lazy[Callable[..., Index]] = Lazy("companion.store.index:index")
_saved_of: Lazy[Callable[..., Saved]] = Lazy("companion.store.history:saved_of")
_compare_files: Lazy[Callable[[Path, Path], Relation]] = Lazy("companion.store.versions:compare_files")
_START_BYTES = 200
_USUAL_START = re.compile(rb'\nkind = "game"\nid = "\w+"\n')


def read_saved(path: Path) -> Saved | None:
    """Read a game file, returning any error in `Saved.problem`. Return None if the file is a box or a score sheet."""
    try:
        record = record_in(files.read_bytes(path), path)
    except Unreadable as error:
        return Saved(path, None, error.message)
    return Saved(path, record) if record else None


def _may_have_other_files(paths: Iterable[Path], games: Sequence[Saved]) -> bool:
    """Return whether any of the paths may hold another version of one of the games, by a quick search for their ids."""
    records = {saved.path: saved.record for saved in games if saved.record}
    if not all(record.id.isalnum() and record.started for record in records.values()):
        return True  # a game begun by hand may have a version with no id
    ids = {record.id.encode(): path for path, record in records.items()}
    for path in paths if ids else ():
        text = _part_with_ids(path)
        if any(each in text and not files.is_same_file(path, own) for each, own in ids.items()):
            return True
    return len(ids) < len(records)


def _part_with_ids(path: Path) -> bytes:
    """Return the bytes in which to look for a game's id: a saved file's start, or all of a file written by hand."""
    with suppress(OSError, Unreadable), path.open("rb", buffering=0) as file:
        start = file.read(_START_BYTES)
        return start if _USUAL_START.search(start) else files.read_bytes(path)
    return b""


def latest_games(home: Home, count: int) -> list[Saved]:
    """Return the `count` most recently changed games. A game with several files appears once, as its latest version."""
    paths = home.saved()
    recent = list(islice(filter(None, map(read_saved, paths)), count))
    if len(paths) == 1 or not _may_have_other_files(paths, recent):
        return recent
    entries = _index()(home).entries
    shown = {
        path: entry for entry in entries if entry.has_version_conflict for path in (entry.path, *entry.earlier_files)
    }
    by_path = {entry.path: entry for entry in entries}
    for entry in (each for each in entries if not each.is_set_aside):
        for version in (entry, *(by_path[path] for path in entry.diverged_files)):
            shown |= dict.fromkeys((version.path, *version.earlier_files), entry)
    games: list[Saved] = []
    for path in paths:
        if path not in shown:
            games += filter(None, [read_saved(path)])
        elif {shown[path].path, *shown[path].diverged_files}.isdisjoint(saved.path for saved in games):
            games.append(_saved_of()(shown[path]))
        if len(games) == count:
            break
    return games


def latest_game(home: Home) -> Path:
    """Return the path of the most recently changed game that can be read."""
    count = 1
    while games := latest_games(home, count)[count - 1 :]:
        if games[0].record:
            return games[0].path
        count += 1
    raise Unreadable("There is no saved game yet. Start one with: companion")


def opened(path: Path, home: Home, *, goes_to_later: bool = False) -> GameFile:
    """Open a game file, and set its `version_warning` if another file has a later or diverged version.

    With `goes_to_later`, open the file with the later version instead.
    """
    file = _game_file()(path, home)
    if file.record.demo or not _may_have_other_files(home.saved(), [Saved(path, file.record)]):
        return file
    entry = _index()(home, [path]).entry_for(path)
    if entry is None:
        return file
    if not files.is_same_file(entry.path, path):
        is_outdated = _compare_files()(path, entry.path) != "same"
        if goes_to_later and (is_outdated or home.holds(path)):
            file = _game_file()(entry.path, home)
        elif is_outdated:
            file.version_warning = (
                f"The game has gone on in {files.named(entry.path)}, and this file does not have those changes."
                " A change here makes a second version, which the history lists too."
            )
            return file
    if entry.has_version_conflict:
        file.version_warning = entry.warning
    elif entry.is_set_aside:
        other = files.named(entry.diverged_files[0])
        file.version_warning = f"This game was also changed in {other}. The history lists both, and counts it once."
    return file
