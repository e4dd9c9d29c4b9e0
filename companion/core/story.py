"""The story of a game as data, for its recap. Each game's `story.py` fills it in."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.core.result import Standing


class Race(NamedTuple):
    """The data for a recap's chart of how one score, named by `measure`, grew for each player round by round."""

    measure: str
    series: dict[str, list[int]]
    """Each player's score at the start and after each round. Empty if the game's depth does not track it."""


class StoryLine(NamedTuple):
    """One labelled line in a player's recap, about something that they did or own."""

    label: str
    text: str
    kind: str
    """A game-specific category, which selects the line's icon."""


class Story(NamedTuple):
    """One player's section of a recap. The field names are JSON keys of `recap --json`."""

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
    """The data for a game's recap. It can be built at any depth, and for an unfinished game."""

    headline: str
    race: Race
    standings: list[Standing]
    """The present standings, by seat. Empty while nothing is scored."""
    stories: list[Story]
    """Each player's story, by seat."""
    notes: Sequence[str] = ()
    """Caveats that must be shown with the story."""
    won_or_lost: Mapping[str, str] = {}
    """For each player, best first, a sentence on what won or lost them the game."""


def series_by_player(players: Sequence[str], rounds: Mapping[int, list[int]]) -> dict[str, list[int]]:
    """Convert {round: values by seat} to {player: values by round}. Round 0 is the start.

    A missing round repeats the one before. Return {} if no round has been played.
    """
    last_round = max(rounds)
    if last_round == 0:
        return {}
    figures = [rounds[0]]
    for number in range(1, last_round + 1):
        figures.append(rounds.get(number, figures[-1]))
    return {name: [by_seat[seat] for by_seat in figures] for seat, name in enumerate(players)}
