"""All that the history and the statistics need of a saved game, without its moves or its box."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from companion.core.depths import Depth
from companion.core.details import say_about
from companion.core.result import Result
from companion.store import files
from companion.store.doubts import winners


class Entry(NamedTuple):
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

    @property
    def counts(self) -> bool:
        """Whether statistics and exports take it."""
        return self.result is not None and self.is_real and not self.is_disputed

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
            "counts": "not counted" not in self.labels,
        }


def counting_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The games that count, each only once however many files it has."""
    found: dict[str, Entry] = {}
    for entry in entries:
        if entry.counts:
            found.setdefault(entry.play_id, entry)
    return list(found.values())


def without_secret(entries: Iterable[Entry], secret_play: str | None) -> list[Entry]:
    """Without the result of the game whose winner is kept for the reveal."""
    return [entry for entry in entries if not (entry.result and entry.play_id == secret_play)]


def warnings_of(entries: Iterable[Entry]) -> list[str]:
    """What must be said with any figures that are taken from these games."""
    return [f"{files.named(entry.path)}: {entry.doubt}" for entry in entries if entry.doubt and entry.is_real]
