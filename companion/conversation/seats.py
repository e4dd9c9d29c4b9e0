"""Whose a phone is."""

from typing import Literal, NamedTuple


class Seat(NamedTuple):
    kind: Literal["player", "table", "watch"]
    name: str = ""
    """The player's."""

    @property
    def label(self) -> str:
        return {"player": self.name, "table": "The whole table", "watch": "Watching"}[self.kind]


WHOLE_TABLE = Seat("table")
WATCH = Seat("watch")
