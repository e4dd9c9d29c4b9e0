"""The turn clock beside the input line. Each second it repaints only itself."""

from collections.abc import Callable
from typing import Any

from rich.cells import cell_len
from textual.widgets import Static

from companion.app.text import text
from companion.conversation.page import ClockFace
from companion.core.lazy import Lazy

_TIMING: Lazy[Any] = Lazy("companion.conversation.play.timing")


class ClockView(Static):
    ALLOW_SELECT = False

    def __init__(
        self, face: Callable[[], ClockFace | None], room: Callable[[], int], clicked: Callable[[], None]
    ) -> None:
        """Make a clock of at most `room()` cells. It leaves out the time of the end first, and then everything."""
        super().__init__()
        self._face, self._room, self._clicked = face, room, clicked
        self.reading = ""

    def on_mount(self) -> None:
        self.set_interval(1, self.tick)

    def tick(self) -> None:
        face = self._face()
        readings = (f" {_TIMING().say_clock(each)}" for each in (face, face._replace(ending=""))) if face else ()
        reading = next((each for each in readings if cell_len(each) <= self._room()), "")
        if reading != self.reading:
            self.update(text(reading), layout=len(reading) != len(self.reading))
            self.reading = reading

    def on_click(self) -> None:
        self._clicked()
