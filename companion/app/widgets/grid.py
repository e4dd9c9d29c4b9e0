"""A table of cells with a column for each player, steered by its screen while the keys go to the typed line."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.content import Content
from textual.widgets import DataTable

from companion.app.text import Part, fit, stacked
from companion.core.blocks import At

Cell = Part | list[Content]
"""One line, or several."""


def _lines(cell: Cell, width: int, height: int) -> list[Content]:
    lines: list[Part] = [*cell] if isinstance(cell, list) else [cell]
    lines = [*[""] * ((height - len(lines)) // 2), *lines, *[""] * height]
    return [fit(line, width) for line in lines[:height]]


class Grid(DataTable[Text], can_focus=False):
    def __init__(self, clicked: Callable[[At], None]) -> None:
        super().__init__(cell_padding=0, zebra_stripes=True, cursor_foreground_priority="css")
        self._clicked = clicked
        self._open: Sequence[At] = ()

    def show(
        self,
        widths: Sequence[int],
        rows: Sequence[Sequence[Cell]],
        open_cells: Sequence[At],
        cursor: At | None,
        room: int = 0,
    ) -> None:
        """The first row is the heading. The grid stands in the middle, and its rows grow to fill `room` lines."""
        self.styles.padding = (0, 0, 0, max(0, self.app.size.width - sum(widths) - 1) // 2)
        least = max(1, min(3, room // len(rows)))
        self._open = open_cells
        top = self.scroll_y
        self.clear(columns=True)
        for heading, width in zip(rows[0], widths, strict=True):
            self.add_column(self._cell(_lines(heading, width, 1)[0]), width=width)
        for number, row in enumerate(rows[1:]):
            height = max([least, *(len(cell) for cell in row if isinstance(cell, list))])
            cells = [_lines(cell, width, height) for cell, width in zip(row, widths, strict=True)]
            if cursor and number == cursor[0]:
                lines, middle = cells[cursor[1]], (height - 1) // 2
                lines[middle] = Content("▶") + lines[middle][1:]
            self.add_row(*(self._cell(stacked(lines)) for lines in cells), height=height)
        self.scroll_y = top
        self.show_cursor = cursor is not None
        if cursor:
            self.move_cursor(row=cursor[0], column=cursor[1], animate=False)

    def _cell(self, content: Content) -> Text:
        styled = Text(content.plain, no_wrap=True, end="")
        for start, end, style in content.spans:
            resolved = self.app.stylesheet.parse_style(style)
            if resolved.foreground:
                solid = self.background_colors[1] + resolved.foreground
                styled.stylize(solid.hex6, start, end)
            if resolved.bold:
                styled.stylize("bold", start, end)
        return styled

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        cell = (event.style.meta.get("row", -1), event.style.meta.get("column", -1))
        if cell in self._open:
            self._clicked(cell)
