"""Tracks the versions that a game file has been through, to tell which of two copies of a game is the later.

The file's key `versions` (see docs/formats.md) lists a checksum of each version's content, which is the same on any
computer. Each checksum has a rank, which rises when the file returns to that content, as after an undo, so that the
return counts as later than the first visit.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from companion.core.text.matching import slug
from companion.store import toml_files
from companion.store.game_record import Record

Ancestry = dict[str, int]
"""A file's version history: the rank of each version, by its checksum. The current version comes last."""

FIRST_VISIT = 1
_TAKEN_BACK = 2
_MOST_OF_RANK_1 = 50
"""How many checksums of rank 1 an ancestry keeps. Older versions are still recognised by their moves and undo steps."""
_CHECKSUM_AND_RANK = re.compile(r"\b([0-9a-f]{8})(?:\*([1-9]\d{0,8}))?\b")


def _step_count(record: Record, steps: str) -> int:
    stored = record.tables.get(steps)
    return len(stored) if isinstance(stored, list) else 0


def version_checksum(record: Record) -> str:
    """Return the checksum that identifies this version of a game. It ignores passed questions, plans and redo steps."""
    started, details = record.tables.get("started"), record.tables.get("details") or {}
    parts = [record.fingerprint, started, details, _step_count(record, "undo"), record.unknown]
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:8]


def ancestry_of(record: Record) -> Ancestry:
    """Return the file's ancestry, with one more version if it was edited by hand or by an earlier release."""
    stored, checksum = _stored(record), version_checksum(record)
    return stored if list(stored)[-1:] == [checksum] else _extended(stored, checksum)


def is_unedited(record: Record) -> bool:
    """Return whether the file has not been edited, by hand or by an old release, since its `versions` was written."""
    return list(_stored(record))[-1:] == [version_checksum(record)]


def _stored(record: Record) -> Ancestry:
    return {checksum: int(rank or FIRST_VISIT) for checksum, rank in _CHECKSUM_AND_RANK.findall(record.versions)}


def _extended(ancestry: Ancestry, checksum: str, taken_back: Iterable[str] = ()) -> Ancestry:
    """Append a version to the ancestry. The checksums in `taken_back` get rank 2 or more, so they are never trimmed."""
    pinned = {each: max(ancestry.get(each, 0), _TAKEN_BACK) for each in taken_back}
    line = ancestry | pinned
    rank = line.pop(checksum, 0)
    line[checksum] = max(rank, _TAKEN_BACK) + 1 if rank or pinned else FIRST_VISIT
    return _trimmed(line)


def _trimmed(ancestry: Ancestry) -> Ancestry:
    """Shorten the ancestry by dropping all but the latest `_MOST_OF_RANK_1` checksums of rank 1."""
    old = set([checksum for checksum, rank in ancestry.items() if rank == FIRST_VISIT][:-_MOST_OF_RANK_1])
    return {checksum: rank for checksum, rank in ancestry.items() if checksum not in old}


def own_checksum(ancestry: Ancestry) -> str:
    """Return the checksum of the file's current version, which is the ancestry's last."""
    return next(reversed(ancestry))


def contains_latest_of(ancestry: Ancestry, other: Ancestry) -> bool:
    """Return whether `ancestry` includes `other`'s current version, at the same rank or higher."""
    checksum = own_checksum(other)
    return ancestry.get(checksum, 0) >= other[checksum]


def with_ancestors(ancestry: Ancestry, others: Iterable[Ancestry]) -> Ancestry:
    """Add all versions in `others` to `ancestry` as earlier versions, keeping each checksum's highest rank."""
    ranks: Ancestry = {}
    for line in (*others, ancestry):
        for checksum, rank in line.items():
            ranks[checksum] = max(rank, ranks.pop(checksum, 0))
    return _trimmed(ranks)


def as_picked(ancestry: Ancestry, others: Iterable[Ancestry]) -> Ancestry:
    """Return the new ancestry for the version that the user chose to keep, which makes it later than all `others`."""
    others = list(others)
    return _extended(with_ancestors(ancestry, others), own_checksum(ancestry), map(own_checksum, others))


def as_restored(ancestry: Ancestry, later: Iterable[Ancestry]) -> Ancestry:
    """Raise the rank of a version that is restored from the trash, so that the files in `later` do not supersede it."""
    checksum = own_checksum(ancestry)
    rank = max(line.get(checksum, 0) for line in (ancestry, *later))
    return _extended(ancestry | {checksum: rank}, checksum)


def with_next_version(record: Record, previous: Record | None) -> Record:
    """Return `record` with `versions` set to the ancestry of `previous`, plus this version if the content changed."""
    checksum, line = version_checksum(record), ancestry_of(previous) if previous else {}
    if previous is None:
        line = _extended(line, checksum)
    elif checksum != own_checksum(line):
        undos, redos = (_step_count(record, steps) - _step_count(previous, steps) for steps in ("undo", "redo"))
        is_undo = undos < 0 or redos > 0
        line = _extended(line, checksum, [own_checksum(line)] if is_undo else [])
    return replace(record, versions=_text(line))


def _text(ancestry: Ancestry) -> str:
    return " ".join(checksum if rank == FIRST_VISIT else f"{checksum}*{rank}" for checksum, rank in ancestry.items())


def with_ancestry(raw: bytes, path: Path, ancestry: Ancestry) -> bytes:
    """Return a game file's bytes with the key `versions` set to `ancestry`, and every other key unchanged."""
    data = {key: value for key, value in toml_files.parse(raw, path).data.items() if slug(key) != "versions"}
    return toml_files.dumps_table({**data, "versions": _text(ancestry)})


class Identity(NamedTuple):
    """The ids used to tell which files may be the same game. They are cached, so that grouping opens no file."""

    id: str
    has_id: bool
    opening: str
    """A checksum of the start time, players and first two moves, used to match a file that has no id."""


def possible_groups(identities: Sequence[Identity]) -> list[list[int]]:
    """Group the files that may be versions of the same game. Each group is a list of indexes into `identities`."""
    without_id = {each.opening for each in identities if each.opening and not each.has_id}
    openings = {each.id: each.opening for each in identities if each.opening in without_id}
    groups: dict[str, list[int]] = {}
    for at, each in enumerate(identities):
        groups.setdefault(openings.get(each.id, each.id), []).append(at)
    return list(groups.values())


def preference_key(path: Path, *, has_id: bool) -> tuple[bool, int, str]:
    """Return a sort key that puts files with an id first, and then those with short paths."""
    return not has_id, len(str(path)), str(path)
