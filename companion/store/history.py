"""A saved game as the history has it: checked, dated and labelled, or copied to try something."""

import uuid
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from pathlib import Path

from companion.core.errors import Unreadable
from companion.core.schema import INVENTED
from companion.core.toml_keys import place
from companion.store import files
from companion.store.doubts import checked
from companion.store.games import GameFile, load
from companion.store.home import Home, free_path
from companion.store.recent import Saved
from companion.store.record import COPY_OF, Record, read_record, record_in
from companion.store.record import play_id as play_id
from companion.store.summary import BEING_SCORED, GameSummary
from companion.store.toml_tables import value_of

_NEVER = datetime.fromtimestamp(0, UTC)
_OPENED_AT_THE_END = ("scorepad", "check")
_END_OF_THE_NIGHT = time(4)
_LONGEST_SITTING = timedelta(hours=16)


def completed(saved: Saved) -> Saved:
    """With its result checked against its moves, and with the file's own date if it has no other."""
    record = saved.record
    if record is None:
        return saved
    if _needs_replay(record):
        try:
            record = _replayed(files.read_bytes(saved.path), saved.path)
        except Unreadable as error:
            return Saved(saved.path, None, error.message)
    return saved._replace(record=dated(record, saved.path))


def checked_record(raw: bytes, path: Path) -> Record | None:
    """A file's record, with its result checked against its moves. None for a demo, a box or a sheet."""
    record = record_in(raw, path)
    if record is None or record.demo:
        return None
    return _replayed(raw, path) if _needs_replay(record) else record


def _needs_replay(record: Record) -> bool:
    return not (record.is_sure or record.is_being_scored) and bool(record.lines or record.result)


def saved_of(entry: GameSummary) -> Saved:
    """The listed game's whole record. The entry has its result, so nothing is replayed."""
    path = entry.path
    try:
        document = files.read(path, "game")
        with place(files.named(path)):
            record = dated(read_record(document), path)
    except Unreadable as error:
        return Saved(path, None, error.message)
    return Saved(
        path,
        replace(record, result=entry.result, doubt=entry.doubt, is_disputed=entry.is_disputed),
        is_parted=entry.is_parted,
    )


def as_listed(file: GameFile) -> Record:
    """What `completed` gives, for a game that is open."""
    return dated(checked(file.record, file.game), file.path)


def record_if_counting(file: GameFile) -> Record | None:
    """The open game as it is listed, if statistics and exports take it."""
    record = as_listed(file)
    return record if entry_of(file.path, record).counts and not file.version_warning else None


@lru_cache(maxsize=2048)
def _replayed(raw: bytes, path: Path) -> Record:
    record, game, _ = load(raw, path)
    return checked(record, game)


def dated(record: Record, path: Path) -> Record:
    """A game with no date in it goes by its file's."""
    record = replace(record, changed=files.changed_at(path))
    return record if played_at(record) else replace(record, started=record.changed)


def played_at(record: Record) -> datetime | None:
    """When the game began, or that time of day on the date that its details give."""
    moment, given = _entered_at(record), record.details.date
    if given is None:
        return moment
    return datetime.combine(given, moment.timetz() if moment else time(tzinfo=UTC))


def _entered_at(record: Record) -> datetime | None:
    """When the game began, however late it ended.

    A scorepad or a win check is opened when the game is all but over, so one from the small hours is put in the last
    minute of the evening before. So is a game of which only the end is known. Midnight itself is a date with no time.
    """
    started, ended = record.started, record.finished or record.first_finished
    if started and ended and ended < started:  # the end was put back by hand, for a game that was entered later
        return ended
    moment = started or ended
    if moment is None:
        return None
    is_its_end = started is None or record.setup.depth in _OPENED_AT_THE_END
    is_small_hours = time() < moment.time() < _END_OF_THE_NIGHT
    has_day_before = moment.toordinal() > 2  # the calendar begins somewhere, in any time zone
    if is_its_end and is_small_hours and has_day_before:
        return moment.replace(hour=23, minute=59, second=0) - timedelta(days=1)
    return moment


def play_order(record: Record) -> tuple[float, float]:
    """Sorts games as they were played: by their beginning, and then by their end."""
    return (played_at(record) or _NEVER).timestamp(), (record.finished or _NEVER).timestamp()


def day(record: Record) -> str:
    """The date on the table's own clock, as 2025-03-01."""
    moment = played_at(record)
    return moment.date().isoformat() if moment else ""


def is_copy(record: Record) -> bool:
    return COPY_OF in record.unknown


def is_invented(record: Record) -> bool:
    """Whether the game's box says that its numbers are made up."""
    stored = value_of(record.tables.get("box", {}), "invented")
    try:
        return stored is not None and bool(INVENTED.kind.load(stored))
    except Unreadable:
        return False


def labels(record: Record) -> list[str]:
    """What must be said wherever the game shows."""
    marks = {
        "demo": record.demo,
        "copy": is_copy(record),
        "not counted": not record.details.counts,
        "invented": is_invented(record),
        BEING_SCORED: record.is_being_scored,
        "disputed": record.is_disputed,
        "in doubt": bool(record.doubt) and not record.is_disputed,
    }
    return [label for label, applies in marks.items() if applies]


def entry_of(path: Path, record: Record) -> GameSummary:
    """For a record that has been checked and dated."""
    return GameSummary(
        path,
        record.game,
        record.setup.depth,
        record.setup.players,
        record.result,
        day(record),
        play_order(record),
        playing_time(record),
        record.details.place,
        record.details.note,
        tuple(labels(record)),
        record.doubt,
        str(play_id(record)),
        not record.demo and not is_copy(record) and record.details.counts,
    )


def playing_time(record: Record) -> int | None:
    """The minutes from its creation to its result, unless they say nothing of how long it was played.

    A scorepad is opened when the game is over, a game with another date was typed in later, a start at midnight is a
    date with no time, and a game that took longer than any sitting was left to rest.
    """
    started, finished = record.started, record.finished
    if (
        not (started and finished)
        or record.setup.depth == "scorepad"
        or record.details.date
        or started.time() == time()
    ):
        return None
    taken = finished - started
    return round(taken.total_seconds() / 60) if timedelta() <= taken <= _LONGEST_SITTING else None


def copy_game(home: Home, path: Path) -> Path:
    """Saves a copy in the data folder, to try something in, and returns its path. A copy never counts."""
    file = GameFile(path, home)
    marked = {**file.record.unknown, COPY_OF: file.record.id or str(play_id(file.record))}
    file.record = replace(file.record, id=uuid.uuid4().hex, unknown=marked)
    file.save_as(free_path(home.games, f"{path.stem[:100]}-copy"))
    return file.path


def accept_game(home: Home, path: Path) -> None:
    """Ends a dispute: what the moves come to becomes the result."""
    GameFile(path, home).accept()
