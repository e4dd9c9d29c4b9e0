"""The scrolling area between the banner and the message. Only visible rows are drawn, so long lists are cheap."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from textual import events
from textual.content import Content
from textual.widget import Widget

from companion.app.layout import sign_of_more, stacked
from companion.app.styles import FAINT
from companion.app.text import Part, fit, text

_WHEEL_STEP = 3
_LEAST_ROOM = 3
"""The least number of lines for the scrolling rows, however tall the head and the foot are."""


class Body(NamedTuple):
    """Rows that scroll, between a head and a foot that stay in place."""

    head: Sequence[Part] = ()
    row_count: int = 0
    draw_row: Callable[[int], Sequence[Part]] = lambda row: ()
    """Returns the lines of the row with this index."""
    at: int | None = None
    """The row to keep in view."""
    foot: Sequence[Part] = ()
    margin: int = 0
    """The number of blank columns to the left of every line."""

    def all_lines(self) -> list[Part]:
        return [*self.head, *(line for row in range(self.row_count) for line in self.draw_row(row)), *self.foot]


def scrolling(lines: Sequence[Part], head: Sequence[Part] = (), margin: int = 0) -> Body:
    """Return a `Body` that scrolls through `lines` one at a time, under a fixed `head`."""
    return Body(head, len(lines), lambda row: [lines[row]], margin=margin)


class BodyView(Widget):
    def __init__(
        self,
        lay_out: Callable[[int, int], Body],
        clicked: Callable[[Mapping[str, Any]], None] = lambda tags: None,
        classes: str = "",
    ) -> None:
        """Make the widget. It calls `lay_out` with its width and height, and `clicked` with a click's tags."""
        super().__init__(classes=classes)
        self._lay_out, self._clicked = lay_out, clicked
        self._body = Body()
        self._laid_out_for: object = None
        self._has_sign = False
        """Whether the rows do not all fit, so that a line says how many more there are."""
        self.top = 0
        """The first row in view."""

    def redraw(self) -> None:
        self._laid_out_for = None
        self.refresh()

    @property
    def body(self) -> Body:
        """The body, laid out for the widget's size and cached. A new layout scrolls the cursor's row into view."""
        if self._laid_out_for != (self.size, self.app.size):
            before, body = self._body.at, self._lay_out(*self.size)
            self._laid_out_for, self._body = (self.size, self.app.size), body._replace(draw_row=cache(body.draw_row))
            self._has_sign = False
            self._has_sign = self._room > _LEAST_ROOM and self._last_top > 0
            if body.at is not None and body.row_count:
                least_top = min(body.at, self._top_for(min(body.at + 1, body.row_count - 1)))  # and the next row
                has_jumped = before is None or abs(body.at - before) > 2
                if has_jumped and not least_top <= self.top <= body.at:
                    self.top = body.at - 1  # show what follows the row, and the one before it
                self.top = max(least_top, min(self.top, body.at))
        return self._body

    @property
    def _room(self) -> int:
        room = max(_LEAST_ROOM, self.size.height - len(self._body.head) - len(self._body.foot))
        return room - 1 if self._has_sign else room

    def _top_for(self, last: int) -> int:
        """Return the index of the top visible row when row `last` is at the bottom of the view."""
        top, used = last, len(self._body.draw_row(last))
        while top > 0 and (used := used + len(self._body.draw_row(top - 1))) <= self._room:
            top -= 1
        return top

    @property
    def _last_top(self) -> int:
        return self._top_for(self.body.row_count - 1) if self.body.row_count else 0

    def shift(self, rows: int) -> None:
        """Scroll down by `rows`, or up if it is negative."""
        self.top = max(0, min(self._last_top, self.top + rows))
        self.refresh()

    def render(self) -> Content:
        body = self.body
        lines = [*body.head, *self._rows_in_view(), *body.foot] if body.row_count or body.foot else body.head
        lines = [text(" " * body.margin, line) for line in lines] if body.margin else list(lines)
        if last_top := self._last_top:
            length = max(1, self._room * (body.row_count - last_top) // body.row_count)
            start = round(self.top * (self._room - length) / last_top)
            for number in range(self._room):
                mark = ("▐", "$text-primary") if start <= number < start + length else ("▕", FAINT)
                at = len(body.head) + number
                lines[at] = text(fit(lines[at], self.size.width - 1), mark)
        return stacked(lines)

    def _rows_in_view(self) -> list[Part]:
        self.top = min(self.top, self._last_top)
        lines: list[Part] = []
        whole = self.top
        for row in range(self.top, self._body.row_count):
            lines += self._body.draw_row(row)
            if len(lines) > self._room:
                break
            whole = row + 1
        lines = [*lines, *[""] * self._room][: self._room]
        return [*lines, sign_of_more(self.top, self._body.row_count - whole)] if self._has_sign else lines

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # a double click would select all the text
        if pages := event.style.meta.get("scroll"):
            self.shift(pages * self._room // 2)
        elif not self._drag_scroll_bar(event):
            self._clicked(event.style.meta)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._drag_scroll_bar(event)

    def _drag_scroll_bar(self, event: events.MouseEvent) -> bool:
        """Scroll to where the mouse points on the scroll bar. Return False if it is not on the bar."""
        if event.x < self.size.width - 1 or not self._last_top:
            return False
        self.screen.clear_selection()
        self.shift(round((event.y - len(self._body.head)) * self._last_top / (self._room - 1)) - self.top)
        return True

    def on_mouse_scroll_down(self) -> None:
        self.shift(_WHEEL_STEP)

    def on_mouse_scroll_up(self) -> None:
        self.shift(-_WHEEL_STEP)
