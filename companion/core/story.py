"""A game's story as data, in the same shape for both games. Each game's `story.py` tells its own."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from companion.core.result import Standing

LineKind = Literal[
    "stage", "genres", "projects", "objectives", "song", "flop", "show", "triumph", "drama", "rocker", "drummer"
]
"""The first four are Fest Season's, and the rest Hair Band's."""


class Race(NamedTuple):
    """How one figure of each player's grew."""

    measure: str
    series: dict[str, list[int]]
    """By seat: each player's figure at the start and after each round. Empty where the depth keeps none."""


class StoryLine(NamedTuple):
    """One thing that a player did or has."""

    label: str
    text: str
    kind: LineKind


class Act(NamedTuple):
    """An artist on a festival's bill. The genre is spelled as in the set-up."""

    slot: int
    genre: str
    name: str | None


class Stage(NamedTuple):
    stars: int
    acts: list[Act]
    """From the top of the bill down."""


class Story(NamedTuple):
    """One player's part in a game."""

    name: str
    lines: list[StoryLine]
    counts: dict[str, int]
    stages: Sequence[Stage] = ()
    requirements: Mapping[str, bool] = {}
    """The Record Deal's, and whether each is met."""
    band: str = ""
    """The name of the player's band, if it has one."""

    @property
    def heading(self) -> str:
        return f"{self.name} · {self.band}" if self.band else self.name


class GameStory(NamedTuple):
    """All that a game's moves tell, at any depth, finished or not."""

    headline: str
    race: Race
    standings: list[Standing]
    """By seat, as they stand now. Empty while nothing is scored."""
    stories: list[Story]
    """By seat."""
    notes: Sequence[str] = ()
    """What must be shown with it."""
    won_or_lost: Mapping[str, str] = {}
    """A sentence for each player on where they won or lost, by name and best first."""


def series_by_player(players: Sequence[str], rounds: Mapping[int, list[int]]) -> dict[str, list[int]]:
    """A race's series, from the figures by seat after each round. Round 0 is the start.

    A round without figures repeats the one before. There is no race before the first round.
    """
    last_round = max(rounds)
    if last_round == 0:
        return {}
    figures = [rounds[0]]
    for number in range(1, last_round + 1):
        figures.append(rounds.get(number, figures[-1]))
    series = {}
    for seat, name in enumerate(players):
        series[name] = [by_seat[seat] for by_seat in figures]
    return series
