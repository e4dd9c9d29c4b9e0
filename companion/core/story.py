"""The story of a game as data, for its recap. Each game's `story.py` fills it in."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.core.result import Standing


class Race(NamedTuple):
    """How one figure grew for each player, round by round."""

    measure: str
    series: dict[str, list[int]]
    """By player, the figure at the start and after each round. Empty if the game's depth does not track it."""


class StoryLine(NamedTuple):
    """One thing that a player did or has."""

    label: str
    text: str
    kind: str
    """The game's own key for the sort of line, which picks its icon."""


class Story(NamedTuple):
    """One player's part in a game. `recap --json` prints these fields under their own names."""

    name: str
    lines: list[StoryLine]
    counts: dict[str, int]
    stages: Sequence[Any] = ()
    """The game's own data for the pictures on the player's poster."""
    requirements: Mapping[str, bool] = {}
    """The conditions for winning, and whether the player meets each."""
    band: str = ""
    """The name that the player performs under, if any. It follows their own name in the heading."""

    @property
    def heading(self) -> str:
        return f"{self.name} · {self.band}" if self.band else self.name


class GameStory(NamedTuple):
    """The story that a game's moves tell, at any depth, finished or not."""

    headline: str
    race: Race
    standings: list[Standing]
    """The present standings, by seat. Empty while nothing is scored."""
    stories: list[Story]
    """Each player's story, by seat."""
    notes: Sequence[str] = ()
    """Caveats that must be shown with the story."""
    won_or_lost: Mapping[str, str] = {}
    """A sentence for each player on where they won or lost, by name and best first."""


def series_by_player(players: Sequence[str], rounds: Mapping[int, list[int]]) -> dict[str, list[int]]:
    """Turn each round's figures by seat into a series for each player. Round 0 is the start.

    A round without figures repeats the one before. Nothing is returned before the first round.
    """
    last_round = max(rounds)
    if last_round == 0:
        return {}
    figures = [rounds[0]]
    for number in range(1, last_round + 1):
        figures.append(rounds.get(number, figures[-1]))
    return {name: [by_seat[seat] for by_seat in figures] for seat, name in enumerate(players)}
