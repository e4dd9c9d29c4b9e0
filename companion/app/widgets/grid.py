"""A table of cells with a column for each player, steered by its screen while the keys go to the typed line."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.content import Content
from textual.widgets import DataTable

from companion.app.text import Part, fit, stacked

Cell = Part | list[Content]
"""One line, or several."""

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STEERING = (*_STEPS, "tab", "shift+tab")


def _lines(cell: Cell, width: int, height: int) -> list[Content]:
    lines: list[Part] = [*cell] if isinstance(cell, list) else [cell]
    lines = [*[""] * ((height - len(lines)) // 2), *lines, *[""] * height]
    return [fit(line, width) for line in lines[:height]]


class Grid(DataTable[Text], can_focus=False):
    """`at` is the cursor's row and column. The cursor stands only on the cells that `show` was told are open."""

    def __init__(self, clicked: Callable[[tuple[int, int]], None]) -> None:
        super().__init__(cell_padding=0, zebra_stripes=True, cursor_foreground_priority="css")
        self._clicked = clicked
        self.at = (0, 0)
        self.open: Sequence[tuple[int, int]] = ()

    def show(
        self,
        widths: Sequence[int],
        rows: Sequence[Sequence[Cell]],
        open_cells: Sequence[tuple[int, int]],
        *,
        cursor: bool = True,
        room: int = 0,
    ) -> None:
        """The first row is the heading. The grid stands in the middle, and its rows grow to fill so many lines."""
        self.styles.padding = (0, 0, 0, max(0, self.app.size.width - sum(widths) - 1) // 2)
        least = max(1, min(3, room // len(rows)))
        self.open = open_cells
        if self.at not in open_cells and open_cells:
            self.at = min(open_cells, key=lambda cell: (abs(cell[0] - self.at[0]), abs(cell[1] - self.at[1])))
        top = self.scroll_y
        self.clear(columns=True)
        for heading, width in zip(rows[0], widths, strict=True):
            self.add_column(self._cell(_lines(heading, width, 1)[0]), width=width)
        for number, row in enumerate(rows[1:]):
            height = max([least, *(len(cell) for cell in row if isinstance(cell, list))])
            cells = [_lines(cell, width, height) for cell, width in zip(row, widths, strict=True)]
            if number == self.at[0] and open_cells and cursor:
                lines, middle = cells[self.at[1]], (height - 1) // 2
                lines[middle] = Content("▶") + lines[middle][1:]
            self.add_row(*(self._cell(stacked(lines)) for lines in cells), height=height)
        self.scroll_y = top
        self.show_cursor = bool(open_cells) and cursor
        self.move_cursor(row=self.at[0], column=self.at[1], animate=False)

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

    def steer(self, key: str) -> None:
        """Follows one of the steering keys. Tab goes through the cells in reading order."""
        if key == "tab":
            self.at = min((cell for cell in self.open if cell > self.at), default=self.at)
        elif key == "shift+tab":
            self.at = max((cell for cell in self.open if cell < self.at), default=self.at)
        else:
            (row, column), (down, across) = self.at, _STEPS[key]
            ahead = [(r, c) for r, c in self.open if (r - row) * down > 0 or (r == row and (c - column) * across > 0)]
            self.at = min(ahead, key=lambda cell: (abs(cell[0] - row), abs(cell[1] - column)), default=self.at)

    async def _on_click(self, event: events.Click) -> None:
        event.prevent_default()
        cell = (event.style.meta.get("row", -1), event.style.meta.get("column", -1))
        if cell in self.open:
            self._clicked(cell)
