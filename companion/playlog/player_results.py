"""One player in one game, which is what most statistics count."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.result import Result, Standing
from companion.core.text.matching import fold
from companion.playlog.measures import MEASURES
from companion.store.doubts import winners
from companion.store.history import GameSummary


class PlayerResult(NamedTuple):
    entry: GameSummary
    result: Result
    standing: Standing
    has_won: bool

    @property
    def name(self) -> str:
        return self.standing.name

    def figure(self, measure: str) -> int | None:
        """Return the player's figure, or None if nobody gave it."""
        return self.standing.total if measure == "total" else self.standing.categories.get(measure)

    @property
    def has_every_figure(self) -> bool:
        return all(self.figure(measure) is not None for measure in MEASURES[self.entry.game])


def outings_of(games: Iterable[GameSummary]) -> list[PlayerResult]:
    """In the order of the games."""
    found = []
    for entry in games:
        if result := entry.result:
            victors = winners(result)
            found += [PlayerResult(entry, result, standing, standing.name in victors) for standing in result.standings]
    return found


def by_player(outings: Iterable[PlayerResult]) -> dict[str, list[PlayerResult]]:
    """By folded name."""
    found: dict[str, list[PlayerResult]] = {}
    for outing in outings:
        found.setdefault(fold(outing.standing.name), []).append(outing)
    return found


def figures_in(outings: Iterable[PlayerResult], measure: str) -> list[int]:
    return [figure for outing in outings if (figure := outing.figure(measure)) is not None]


def mean(figures: Sequence[float]) -> float:
    return round(sum(figures) / len(figures), 2)


class Streaks(NamedTuple):
    """Of one player's own games in a row. An evening that they missed ends nothing."""

    wins: int
    """Up to their latest game."""
    without_win: int
    """Likewise."""
    longest: int
    """The most wins in a row."""
    longest_ended: str | None
    """The day of its last win. Of equal streaks, the first."""


def streaks(own: Sequence[PlayerResult]) -> Streaks:
    """The outings come newest first."""
    wins = without_win = longest = 0
    ended = None
    for outing in reversed(own):
        wins, without_win = (wins + 1, 0) if outing.has_won else (0, without_win + 1)
        if wins > longest:
            longest, ended = wins, outing.entry.day
    return Streaks(wins, without_win, longest, ended)
