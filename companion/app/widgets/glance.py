"""The choices of a question that stand in a grid. A click picks one; the keys are those of the chips below."""

from collections.abc import Callable, Mapping, Sequence

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from companion.app.text import DIM, KEY, WARN, fit, stacked, tagged, text
from companion.conversation.page import Choice
from companion.forms.steps import GridPosition

Row = Sequence[tuple[GridPosition, Choice]]
_LEGEND = "↑ Volume for a better grade"


def _title(row: Row) -> Content:
    cell, _ = row[0]
    return text((cell.row, "bold"), (f" {cell.row_note}" if cell.row_note else "", DIM))


def _cell(cell: GridPosition, choice: Choice, *, with_hint: bool) -> Content:
    hint = f" {choice.hint}" if choice.hint and with_hint else ""
    return text(" ", choice.label, (hint, DIM), (f" {cell.mark}" if cell.mark else "", WARN), " ")


def draw_grid(rows: Sequence[Row], width: int) -> list[Content]:
    """The hints go first where the room is short, and then the rows' titles are cut."""
    full_rows = [row for row in rows if row[0][0].column]
    heads = [text(" ", (cell.column, KEY), (f" {cell.column_note}", DIM)) for cell, _ in (full_rows or [[]])[0]]
    has_marks = any(cell.mark for row in rows for cell, _ in row)
    corner = text((_LEGEND if has_marks else "With the die…", DIM))
    titles = [corner, *(_title(row) for row in rows)]
    title_width = max(title.cell_length for title in titles) + 1
    for with_hint in (True, False):
        cells = [[_cell(*each, with_hint=with_hint) for each in row] for row in full_rows]
        widths = [max(each.cell_length for each in column) for column in zip(heads, *cells, strict=True)]
        if title_width + sum(widths) + len(widths) <= width:
            break
    title_width = max(1, min(title_width, width - sum(widths) - len(widths)))
    lines = [text(fit(corner, title_width), *(text(" ", fit(*each)) for each in zip(heads, widths, strict=True)))]
    for title, row in zip(titles[1:], rows, strict=True):
        line = [fit(title, title_width)]
        for at, (cell, choice) in enumerate(row):
            drawn = _cell(cell, choice, with_hint=with_hint)
            drawn = fit(drawn, widths[at]) if cell.column else drawn
            line.append(text(" ", tagged(drawn.stylize_before("on $panel"), choice=choice.id)))
        lines.append(text(*line))
    return lines


class Glance(Widget):
    ALLOW_SELECT = False

    def __init__(self, pick: Callable[[str], None]) -> None:
        super().__init__()
        self._pick = pick
        self._rows: list[Row] = []
        self.display = False

    def show(self, grid: Mapping[str, Row]) -> None:
        has_grown_or_shrunk = len(grid) != len(self._rows)
        self._rows, self.display = list(grid.values()), bool(grid)
        self.refresh(layout=has_grown_or_shrunk)

    @property
    def line_count(self) -> int:
        return len(self._rows) + 1 if self._rows else 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.line_count

    def render(self) -> Content:
        return stacked(draw_grid(self._rows, self.size.width) if self._rows else [])

    def on_click(self, event: events.Click) -> None:
        if (choice := event.style.meta.get("choice")) is not None:
            self._pick(choice)
