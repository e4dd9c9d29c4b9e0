"""A game's line of descent: the marks of the versions that a file has come from. docs/formats.md describes the key.

A mark is a checksum of all that a version holds, so one change gives one mark in whichever folder it is made. Its rank
tells apart the visits to one content: a version that an undo has returned to outranks the same content before.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from companion.core.text.matching import slug
from companion.store import files
from companion.store.record import Record

Descent = dict[str, int]
"""Each mark's rank. The file's own mark comes last."""

FIRST_VISIT = 1
_TAKEN_BACK = 2
_RECENT = 50
"""How many first visits are kept. The moves and undo steps still lead back to older ones."""
_MARK = re.compile(r"\b([0-9a-f]{8})(?:\*([1-9]\d{0,8}))?\b")


def _count(record: Record, steps: str) -> int:
    stored = record.tables.get(steps)
    return len(stored) if isinstance(stored, list) else 0


def mark_of(record: Record) -> str:
    """Return the checksum of a version. Passed questions, plans and the steps to redo are not in it."""
    started, details = record.tables.get("started"), record.tables.get("details") or {}
    parts = [record.fingerprint, started, details, _count(record, "undo"), record.unknown]
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:8]


def descent_of(record: Record) -> Descent:
    """Return the stored line, with one more version if a hand or an earlier release has changed the file since."""
    stored, mark = _stored(record), mark_of(record)
    return stored if list(stored)[-1:] == [mark] else _extended(stored, mark)


def is_as_saved(record: Record) -> bool:
    """Return whether the file's line ends with its own mark."""
    return list(_stored(record))[-1:] == [mark_of(record)]


def _stored(record: Record) -> Descent:
    return {mark: int(rank or FIRST_VISIT) for mark, rank in _MARK.findall(record.versions)}


def _extended(descent: Descent, mark: str, taken_back: Iterable[str] = ()) -> Descent:
    """Add a version. Those that it takes back are kept for good, since no undo step leads to them any more."""
    pinned = {each: max(descent.get(each, 0), _TAKEN_BACK) for each in taken_back}
    line = descent | pinned
    rank = line.pop(mark, 0)
    line[mark] = max(rank, _TAKEN_BACK) + 1 if rank or pinned else FIRST_VISIT
    return _trimmed(line)


def _trimmed(descent: Descent) -> Descent:
    old = set([mark for mark, rank in descent.items() if rank == FIRST_VISIT][:-_RECENT])
    return {mark: rank for mark, rank in descent.items() if mark not in old}


def own_mark(descent: Descent) -> str:
    return next(reversed(descent))


def includes(descent: Descent, other: Descent) -> bool:
    """Return whether the line has passed through the version that the other ends with."""
    mark = own_mark(other)
    return descent.get(mark, 0) >= other[mark]


def joined(descent: Descent, others: Iterable[Descent]) -> Descent:
    """Return the line with the others' versions among its ancestors."""
    ranks: Descent = {}
    for line in (*others, descent):
        for mark, rank in line.items():
            ranks[mark] = max(rank, ranks.pop(mark, 0))
    return _trimmed(ranks)


def overruling(descent: Descent, others: Iterable[Descent]) -> Descent:
    """Return the line of a version that the user has preferred to the others, and that is therefore later."""
    others = list(others)
    return _extended(joined(descent, others), own_mark(descent), map(own_mark, others))


def renewed(descent: Descent, later: Iterable[Descent]) -> Descent:
    """Return the line of a version that the user has brought back, so that it parts from the later ones."""
    mark = own_mark(descent)
    rank = max(line.get(mark, 0) for line in (descent, *later))
    return _extended(descent | {mark: rank}, mark)


def signed(record: Record, previous: Record | None) -> Record:
    """Return the record that is about to be saved, with its line continued from the record that the file held."""
    mark, line = mark_of(record), descent_of(previous) if previous else {}
    if previous is None:
        line = _extended(line, mark)
    elif mark != own_mark(line):
        is_undo = _count(record, "undo") < _count(previous, "undo") or _count(record, "redo") > _count(previous, "redo")
        line = _extended(line, mark, [own_mark(line)] if is_undo else [])
    return replace(record, versions=_text(line))


def _text(descent: Descent) -> str:
    return " ".join(mark if rank == FIRST_VISIT else f"{mark}*{rank}" for mark, rank in descent.items())


def with_descent(raw: bytes, path: Path, descent: Descent) -> bytes:
    """Return a game's file with another line of descent, and with every other key as it was."""
    data = {key: value for key, value in files.parse(raw, path).data.items() if slug(key) != "versions"}
    return files.framed({**data, "versions": _text(descent)})
