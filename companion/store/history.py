"""A saved game as the history has it: checked, dated and labelled, or copied to try something."""

import uuid
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.result import Result
from companion.core.schema import INVENTED
from companion.core.setup import Depth, say_about
from companion.core.toml_keys import place
from companion.store import files
from companion.store.doubts import checked, outcome, winners
from companion.store.games import GameFile, load
from companion.store.home import Home, free_path
from companion.store.record import COPY_OF, Record, Saved, read_record, record_in
from companion.store.record import play_id as play_id
from companion.store.toml_tables import value_of

PARTED, OTHER_VERSION, BEING_SCORED = "versions differ", "other version", "being scored"


class GameSummary(NamedTuple):
    path: Path
    game: str
    depth: Depth
    players: tuple[str, ...]
    result: Result | None
    """As checked against the moves."""
    day: str
    order: tuple[float, float]
    """Sorts games as they were played: by their beginning, and then by their end."""
    minutes: int | None
    """Its `history.playing_time`."""
    place: str
    note: str
    labels: tuple[str, ...]
    doubt: str
    play_id: str
    is_real: bool
    """It is no demo or copy, and has not been left out."""
    earlier_files: tuple[Path, ...] = ()
    """The game's files that hold this version again, or an earlier one. They are not listed by themselves."""
    rivals: tuple[Path, ...] = ()
    """The listed versions of the game that have parted from this one."""

    @property
    def counts(self) -> bool:
        """Whether statistics and exports take it."""
        return self.result is not None and self.is_real and not (self.is_disputed or self.is_set_aside)

    @property
    def is_parted(self) -> bool:
        """Whether another version has another result, so that the game counts for nobody until the user picks."""
        return PARTED in self.labels

    @property
    def is_set_aside(self) -> bool:
        """Whether another version counts instead of this one, or none does."""
        return self.is_parted or OTHER_VERSION in self.labels

    @property
    def is_being_scored(self) -> bool:
        return BEING_SCORED in self.labels

    @property
    def outcome(self) -> str:
        """Such as "Simone won" or "unfinished"."""
        return BEING_SCORED if self.is_being_scored else outcome(self.result)

    @property
    def marks(self) -> tuple[str, ...]:
        """The labels that `outcome` does not say already."""
        return tuple(label for label in self.labels if label != BEING_SCORED)

    @property
    def is_copy(self) -> bool:
        return "copy" in self.labels

    @property
    def is_invented(self) -> bool:
        return "invented" in self.labels

    @property
    def is_disputed(self) -> bool:
        return "disputed" in self.labels

    @property
    def about(self) -> str:
        """The place and the note, as far as it has them."""
        return say_about(self.place, self.note)

    def summary(self) -> dict[str, object]:
        """What `history --json` prints for a game."""
        result = self.result
        return {
            "file": str(self.path),
            "game": self.game,
            "depth": self.depth,
            "date": self.day,
            "players": list(self.players),
            "finished": result is not None,
            "winners": list(winners(result)),
            "decided_by": result.decided_by if result else None,
            "scores": {each.name: each.total for each in result.standings} if result else None,
            "copy": self.is_copy,
            "invented": self.is_invented,
            "disputed": self.is_disputed,
            "warning": self.doubt or None,
            "place": self.place or None,
            "note": self.note or None,
            "counts": "not counted" not in self.labels and not self.is_set_aside,
            "being_scored": self.is_being_scored,
            "parted": self.is_parted,
            "other_versions": list(map(str, self.rivals)),
            "earlier_files": list(map(str, self.earlier_files)),
        }


def counting_entries(entries: Iterable[GameSummary]) -> list[GameSummary]:
    return [entry for entry in entries if entry.counts]


def without_secret(entries: Iterable[GameSummary], secret_play: str | None) -> list[GameSummary]:
    """Mark the game whose reveal is running as being scored. Its file has the result from the start of the reveal."""
    return [
        entry._replace(result=None, doubt="", labels=(*entry.marks, BEING_SCORED))
        if entry.play_id == secret_play
        else entry
        for entry in entries
    ]


def warnings_of(entries: Iterable[GameSummary]) -> list[str]:
    """What must be said with any figures that are taken from these games."""
    return [f"{files.named(entry.path)}: {entry.doubt}" for entry in entries if entry.doubt and entry.is_real]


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
