"""What is noted about a game besides its moves. No rule reads any of it."""

import datetime
from typing import NamedTuple

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "teal", "white", "black")
"""What players' pieces can be. The rulebooks do not name the colours in the box."""


class Details(NamedTuple):
    date: datetime.date | None = None
    """The day on which it was played, where that is not the day on which it was entered."""
    place: str = ""
    note: str = ""
    counts: bool = True
    """Whether it is in the statistics and exports."""
    colours: tuple[str, ...] = ()
    """By seat, with "" for a player who has none. Empty if nobody has."""

    def colour_of(self, seat: int) -> str:
        return self.colours[seat] if seat < len(self.colours) else ""

    @property
    def format(self) -> int:
        """The first release would list it on the wrong day, or count it."""
        return 2 if self.date or not self.counts else 1
