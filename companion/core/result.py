"""The result of a finished game, and of a one-off sum."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Standing(NamedTuple):
    """One player's place and figures in a result."""

    name: str
    place: int
    total: int | None
    """The figure that ranks the players, or None if nobody gave it."""
    categories: Mapping[str, int]
    """The player's other figures, without those that nobody gave."""


class Result(NamedTuple):
    winners: tuple[str, ...]
    decided_by: str
    standings: tuple[Standing, ...]
    """The players' standings, best first."""


class ReplayStats(NamedTuple):
    """What the statistics need of a finished game and can learn only by replaying it."""

    rounds: int | None = None
    """None unless the game was entered from its first round to its last."""
    has_every_turn: bool = True
    """False if the game was joined under way, so that its file does not tell how long it took."""
    by_seat: Sequence[Any] = []
    """The game's own facts about each player, as JSON values."""


class Calculation(NamedTuple):
    """The result of a one-off sum, with its working."""

    answer: str
    """The result in a few words, such as "Price 12"."""
    figures: Mapping[str, object]
    """The result's figures, by their JSON keys."""
    working: Sequence[str]
    surprises: Sequence[str] = ()
    """A warning for each given figure that is probably a typo."""

    def view(self) -> dict[str, object]:
        return {**self.figures, "working": list(self.working)}
