"""How a finished game came out, in the same shape for both games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Standing(NamedTuple):
    name: str
    place: int
    total: int | None
    """Victory points in Fest Season, Awesome in Hair Band. None if nobody gave it."""
    categories: Mapping[str, int]
    """Without the figures that nobody gave."""


class Result(NamedTuple):
    winners: tuple[str, ...]
    decided_by: str
    standings: tuple[Standing, ...]
    """Best first."""


class Calculation(NamedTuple):
    answer: str
    """In a few words, such as "Price 12"."""
    figures: Mapping[str, object]
    """By their JSON keys."""
    working: Sequence[str]
    surprises: Sequence[str] = ()
    """A sentence for each given figure that is probably a slip."""

    def view(self) -> dict[str, object]:
        return {**self.figures, "working": list(self.working)}
