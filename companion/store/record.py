"""A game file's keys, to and from a game. docs/formats.md describes them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.keys import Keys, place
from companion.core.result import Result, Standing
from companion.core.table import Setup
from companion.core.words import checked_names, find
from companion.store import files

_KEYS = ("format", "game", "kind", "depth", "players", "genres", "moves", "rules", "box")
_MINOR_KEYS = ("id", "demo", "started", "finished", "result", "undo", "redo")


@dataclass(frozen=True)
class Record:
    """What a file says, before any of it is replayed."""

    game: str
    setup: Setup
    id: str = ""
    demo: bool = False
    started: datetime | None = None
    finished: datetime | None = None
    result: Result | None = None
    """As it was stored."""
    lines: tuple[str, ...] = ()
    tables: Mapping[str, Any] = field(default_factory=dict)
    """`started`, `rules`, `box`, `result`, `undo` and `redo`, as the file has them."""
    unknown: Mapping[str, Any] = field(default_factory=dict)


def read_record(document: files.Document) -> Record:
    keys = Keys(document.data, _KEYS, _MINOR_KEYS)
    if keys.get("players") is None:
        raise Unreadable("players is missing.")
    lines = keys.texts("moves")
    if len(lines) > limits.MOVES:
        raise Unreadable(f"It has {len(lines):,} moves, and the limit is {limits.MOVES:,}.")
    with place("players"):
        players = checked_names(keys.texts("players"), "player")
    return Record(
        document.game,
        Setup(players, str(keys.get("depth", "full")), keys.texts("genres")),
        str(keys.get("id", "")),
        str(keys.get("demo")).strip().lower() in ("true", "yes"),
        _moment(keys.get("started")),
        _moment(keys.get("finished")),
        _result(keys.table("result"), players),
        lines,
        {
            "started": keys.get("started"),
            "undo": keys.get("undo"),
            "redo": keys.get("redo"),
            **{name: keys.table(name) for name in ("rules", "box", "result")},
        },
        keys.unknown,
    )


def _moment(stored: object) -> datetime | None:
    try:
        if isinstance(stored, str):
            stored = datetime.fromisoformat(stored.strip())
        if isinstance(stored, date) and not isinstance(stored, datetime):
            stored = datetime.combine(stored, time())
        if not isinstance(stored, datetime):
            return None
        moment = stored if stored.tzinfo else stored.astimezone()
        in_utc = moment.astimezone(UTC)  # TOML has no offsets with seconds
        return in_utc if (moment.utcoffset() or timedelta()).seconds % 60 else moment
    except (ValueError, OverflowError, OSError):
        return None


def _result(stored: Mapping[str, Any], players: tuple[str, ...]) -> Result | None:
    """The result is only a copy of what replay gives, so one that cannot be read is no error."""
    try:
        keys = Keys(stored, (), Result._fields)
        rows = [Keys(each, (), Standing._fields).known for each in keys.known["standings"]]
        standings = tuple(
            Standing(
                players[players.index(find(row["name"], players) or "")],
                int(row["place"]),
                int(row["total"]),
                {name.strip().lower(): int(points) for name, points in row["categories"].items()},
            )
            for row in rows
        )
        winners = tuple(players[players.index(find(name, players) or "")] for name in keys.texts("winners"))
        return Result(winners, str(keys.known["decided_by"]), standings) if winners and standings else None
    except (Unreadable, LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return None


def result_table(result: Result) -> dict[str, Any]:
    return {
        "winners": list(result.winners),
        "decided_by": result.decided_by,
        "standings": [{**each._asdict(), "categories": dict(each.categories)} for each in result.standings],
    }
