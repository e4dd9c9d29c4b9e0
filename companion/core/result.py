"""How a finished game came out, in the same shape for both games."""

from collections.abc import Mapping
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
