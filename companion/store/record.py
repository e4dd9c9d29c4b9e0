"""A game file's keys, to and from a game. docs/formats.md describes them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.result import Result, Standing
from companion.core.setup import COLOURS, Depth, Details, Setup
from companion.core.text.matching import checked_names, find, pick
from companion.core.text.user_text import checked_text, cited
from companion.core.toml_keys import Keys, place
from companion.core.values import Stored
from companion.store import files

if TYPE_CHECKING:
    from uuid import UUID

COPY_OF = "copy_of"
_PLAYS = "6d1c0f0e-5b0a-4c56-9a43-7a1e1b6f2c11"
_KEYS = ("format", "game", "kind", "depth", "players", "genres", "moves", "rules", "box")
_MINOR_KEYS = (
    "id",
    "demo",
    "started",
    "finished",
    "first_finished",
    "being_scored",
    "digest",
    "versions",
    "details",
    "result",
    "disputed",
    "earlier_result",
    "earlier_digest",
    "undo",
    "redo",
    "passed",
    "kept_plans",
    "entered_by",
    "entered_by_checksum",
)


class EarlierResult(NamedTuple):
    """A result that stood though a corrected rule gives another, until the game was changed."""

    result: Result
    digest: str
    """The `fingerprint` that the file had with it."""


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
    """`started`, `details`, `rules`, `box`, `result`, `undo`, `redo`, `passed`, `kept_plans` and the authors, as the file has them."""
    unknown: Mapping[str, Any] = field(default_factory=dict)
    first_finished: datetime | None = None
    """When it finished, kept while its end is taken back."""
    digest: str = ""
    """The `fingerprint` of the file when its result was last worked out and found beyond doubt."""
    disputed: Result | None = None
    """The result that the file held before a change by hand gave the game other winners."""
    doubt: str = ""
    """What speaks against the result. Like `is_disputed`, it is known only after `doubts.checked`."""
    is_disputed: bool = False
    details: Details = field(default_factory=Details)
    changed: datetime | None = field(default=None, compare=False)
    """When its file was last saved. It is known only after `history.dated`."""
    versions: str = ""
    """Its line of descent, as the file has it."""
    is_being_scored: bool = False
    """Its winner is kept for the reveal, so it has no result whatever its moves come to."""
    earlier: EarlierResult | None = None

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the result, and with anything that it is worked out from."""
        import hashlib
        import json

        setup, tables = self.setup, [self.tables.get(name) for name in ("rules", "box")]
        parts = [
            self.game,
            setup.players,
            setup.depth,
            setup.genres,
            self.lines,
            *tables,
            self.result and with_zero_totals(self.result),
        ]
        return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]

    @property
    def is_sure(self) -> bool:
        """Whether the stored result can be believed without a replay."""
        return bool(self.result and not self.disputed and self.digest and self.digest == self.fingerprint)


class Saved(NamedTuple):
    """A file in the data folder: its record, or why it has none."""

    path: Path
    record: Record | None
    problem: str = ""
    is_parted: bool = False
    """Another version of the game has another result."""


def read_record(document: files.Document) -> Record:
    keys = Keys(document.data, _KEYS, _MINOR_KEYS)
    if keys.get("players") is None:
        raise Unreadable("players is missing.")
    lines = keys.texts("moves")
    if len(lines) > limits.MOVES:
        raise Unreadable(f"It has {len(lines):,} moves, and the limit is {limits.MOVES:,}.")
    with place("players"):
        players = checked_names(keys.texts("players"), "player")
    result, disputed = _result(keys.table("result"), players), keys.get("disputed", {})
    earlier = _result(keys.get("earlier_result", {}), players)
    record = Record(
        document.game,
        Setup(players, cast(Depth, str(keys.get("depth", "full"))), keys.texts("genres")),
        str(keys.get("id", "")),
        _is_true(keys.get("demo")),
        _moment(keys.get("started")),
        _moment(keys.get("finished")),
        result,
        lines,
        {
            "started": keys.get("started"),
            "details": keys.get("details"),
            "undo": keys.get("undo"),
            "redo": keys.get("redo"),
            "passed": keys.get("passed"),
            "kept_plans": keys.get("kept_plans"),
            "entered_by": str(keys.get("entered_by", "")),
            "entered_by_checksum": str(keys.get("entered_by_checksum", "")),
            **{name: keys.table(name) for name in ("rules", "box", "result")},
        },
        keys.unknown,
        _moment(keys.get("first_finished")),
        str(keys.get("digest", "")),
        _result(disputed, players) or _winners_alone(disputed or ({} if result else keys.table("result")), players),
        details=read_details(keys.get("details"))[0],
        versions=str(keys.get("versions", "")),
        is_being_scored=result is None and _is_true(keys.get("being_scored")),
        earlier=EarlierResult(earlier, str(keys.get("earlier_digest", ""))) if earlier else None,
    )
    return _without_restores_copy_mark(record, keys) if COPY_OF in record.unknown else record


def record_in(raw: bytes, path: Path) -> Record | None:
    """Return a file's record, or None for a sheet or a box that lies among the games. Raises Unreadable."""
    document = files.parse(raw, path)
    with place(files.named(path)):
        return read_record(document) if document.kind == "game" else None


def play_id(record: Record) -> UUID:
    """The same whenever it is asked for. A file with no id is known by its players and moves."""
    import uuid

    return uuid.uuid5(uuid.UUID(_PLAYS), record.id or "\n".join((record.game, *record.setup.players, *record.lines)))


def game_id(record: Record) -> str:
    """Return the file's id. One that has none is given this at its first save with a result, in whichever folder."""
    return record.id or play_id(record).hex


def _without_restores_copy_mark(record: Record, keys: Keys) -> Record:
    """Read a copy that an earlier release's restore made, and that nobody has changed, as the version that it is.

    Such a copy's id is a checksum of the file that it was made from.
    """
    import uuid

    unknown = {key: value for key, value in record.unknown.items() if key != COPY_OF}
    unknown_then = unknown | {key: keys.get(key) for key in ("versions", "being_scored") if key in keys.known}
    marks = repr((record.fingerprint, record.started, record.details, sorted(unknown_then.items())))
    for original_id in (str(record.unknown[COPY_OF]), ""):
        original = replace(record, id=original_id, unknown=unknown)
        if uuid.uuid5(play_id(original), marks).hex == record.id:
            return original
    return record


def _is_true(stored: object) -> bool:
    return str(stored).strip().lower() in ("true", "yes")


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
                _spelled(row["name"], players),
                int(row["place"]),
                _total(row),
                {name.strip().lower(): int(points) for name, points in row["categories"].items()},
            )
            for row in rows
        )
        winners = tuple(_spelled(name, players) for name in keys.texts("winners"))
        return Result(winners, str(keys.known["decided_by"]), standings) if winners and standings else None
    except (Unreadable, LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return None


def _total(row: Mapping[str, Any]) -> int | None:
    """A total of 0 is one that nobody gave if no category bears it out: Hair Band's Awesome, or Fest Season's lineup."""
    total = int(row["total"])
    return total if total or find("awesome", row["categories"]) or find("lineup", row["categories"]) else None


def with_zero_totals(result: Result) -> Result:
    """Return the result as a file holds it. TOML has no null, and earlier releases need a total for every player."""
    return result._replace(standings=tuple(each._replace(total=each.total or 0) for each in result.standings))


def _winners_alone(stored: Any, players: tuple[str, ...]) -> Result | None:
    """A result whose figures are missing or damaged still says who won, which the moves must bear out."""
    try:
        keys = Keys(stored, (), Result._fields)
        winners = tuple(_spelled(name, players) for name in keys.texts("winners"))
    except (Unreadable, AttributeError):
        return None
    return Result(winners, str(keys.get("decided_by", "")), ()) if winners else None


def _spelled(name: str, players: tuple[str, ...]) -> str:
    """A name that is no longer a player's stays, so that the result is seen to differ."""
    return find(name, players) or checked_text(name)


def result_table(result: Result) -> dict[str, Any]:
    return {
        "winners": list(result.winners),
        "decided_by": result.decided_by,
        "standings": [{**each._asdict(), "categories": dict(each.categories)} for each in result.standings],
    }


def renamed_result(result: Result | None, name: Callable[[str], str]) -> Result | None:
    if result is None:
        return None
    standings = tuple(each._replace(name=name(each.name)) for each in result.standings)
    return result._replace(winners=tuple(map(name, result.winners)), standings=standings)


_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def read_detail(name: str, stored: object) -> object:
    """Raises `Unreadable` for a value that this detail cannot have."""
    if name == "date":
        return _date(stored)
    if name == "counts":
        return _YES_OR_NO[pick(str(stored), _YES_OR_NO, "answer")]
    if name == "colours" and isinstance(stored, list | tuple):
        return tuple(pick(str(each), COLOURS, "colour") if each else "" for each in stored)
    if name in ("place", "note") and isinstance(stored, str):
        text = " ".join(stored.split("\n"))
        return text.strip() and checked_text(text, name, limits.NOTE)
    raise Unreadable(f"{cited(stored)} does not belong here.")


def _date(stored: object) -> date:
    try:
        day = datetime.fromisoformat(str(stored).strip()).date()
    except ValueError:
        raise Unreadable(f"Write the date {cited(stored)} like 2025-03-01.") from None
    if not MINYEAR < day.year < MAXYEAR:  # no time zone may carry it off the calendar
        raise Unreadable(f"{day} is too far away.")
    return day


def read_details(stored: object) -> tuple[Details, list[str]]:
    """With a warning for each value that cannot be read. Such a value keeps no game from opening."""
    values: dict[str, Stored] = {}
    warnings = []
    for key, value in stored.items() if isinstance(stored, dict) else ():
        if name := find(key, Details._fields):
            try:
                values[name] = read_detail(name, value)
            except Unreadable as error:
                warnings.append(f"The {name} under [details] is not read. {error.message}")
    return Details(**values), warnings


def details_table(details: Details, stored: object) -> object:
    """What the file is to hold. Whatever it held and was not read stays, until that detail is given."""
    usual = Details()
    table = {name: value for name, value in details._asdict().items() if value != getattr(usual, name)}
    if isinstance(stored, Mapping):
        return {**{key: value for key, value in stored.items() if _stays(key, value, table)}, **table}
    if stored is None:
        return table
    return {"details": stored, **table} if table else stored


def _stays(key: str, value: object, given: Mapping[str, object]) -> bool:
    name = find(key, Details._fields)
    return name is None or (name not in given and bool(read_details({key: value})[1]))
