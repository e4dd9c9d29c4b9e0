"""A list to pick from that draws only the rows in view, so that its length costs nothing."""

from collections.abc import Callable

from textual import events
from textual.content import Content
from textual.widget import Widget

from companion.app.text import FAINT, fit, stacked, text

_WHEEL_STEP = 3


class LongList(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw_row: Callable[[int, int], Content], point_at: Callable[[int], None]) -> None:
        """`draw_row` is given a row's number and the width. `point_at` is told of clicks and the wheel."""
        super().__init__()
        self._draw_row, self._point_at = draw_row, point_at
        self._count = self._at = self._top = 0

    def show(self, count: int, at: int) -> None:
        self._count, self._at = count, at
        self.refresh()

    def step_for(self, key: str) -> int | None:
        """How many rows a key moves by; None for a key that does not."""
        page, every = max(1, self.size.height - 1), self._count
        return {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -every, "end": every}.get(key)

    def render(self) -> Content:
        width, height = self.size.width - 2, self.size.height
        self._top = max(0, min(self._top, self._at, self._count - height), self._at - height + 1)
        lines = []
        for number in range(self._top, min(self._count, self._top + height)):
            row = fit(self._draw_row(number, width), width)
            if number == self._at:
                row = row.stylize_before("bold underline on $primary 35%")
            lines.append(text(" ", row, self._scroll_mark(number - self._top, height)))
        return stacked(lines)

    def _scroll_mark(self, line: int, height: int) -> tuple[str, str]:
        if self._count <= height:
            return " ", ""
        length = max(1, height * height // self._count)
        start = round(self._top * (height - length) / (self._count - height))
        return ("▐", "$text-primary") if start <= line < start + length else ("▕", FAINT)

    def on_click(self, event: events.Click) -> None:
        height = self.size.height
        if event.x == self.size.width - 1 and self._count > height:
            self._point_at(round(event.y * (self._count - 1) / max(1, height - 1)))
        elif self._top + event.y < self._count:
            self._point_at(self._top + event.y)

    def on_mouse_scroll_down(self) -> None:
        self._point_at(self._at + _WHEEL_STEP)

    def on_mouse_scroll_up(self) -> None:
        self._point_at(self._at - _WHEEL_STEP)
