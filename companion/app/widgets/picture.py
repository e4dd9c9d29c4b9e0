"""An area that is drawn to fit whatever size it has."""

from collections.abc import Callable, Mapping, Sequence

from textual import events
from textual.content import Content
from textual.widget import Widget

from companion.app.text import Part, stacked


class Picture(Widget):
    ALLOW_SELECT = False

    def __init__(
        self,
        draw: Callable[[int, int], Sequence[Part]],
        clicked: Callable[[Mapping[str, object]], None] = lambda meta: None,
        classes: str = "",
    ) -> None:
        super().__init__(classes=classes)
        self._draw, self._clicked = draw, clicked

    def render(self) -> Content:
        return stacked(self._draw(self.size.width, self.size.height))

    def on_click(self, event: events.Click) -> None:
        self._clicked(event.style.meta)
