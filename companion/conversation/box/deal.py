"""Who takes part while a box is described together, and which row each is answering."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.conversation.place import Place


class Deal:
    def __init__(self) -> None:
        self.rows: dict[Place, str | None] = {}
        """The key of the row that is open at each place, if any."""

    @property
    def is_on(self) -> bool:
        """A screen that only watches does not keep it going."""
        return not all(place.device.only_watches for place in self.rows)
