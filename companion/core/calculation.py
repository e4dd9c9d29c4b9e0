"""A one-off sum, as the command line, the app and the phones all get it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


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
