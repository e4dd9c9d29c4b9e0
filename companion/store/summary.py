"""All that the history and the statistics need of a saved game, without its moves or its box."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from companion.core.details import say_about
from companion.core.result import Result
from companion.core.setup import Depth
from companion.store import files
from companion.store.doubts import outcome, winners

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
