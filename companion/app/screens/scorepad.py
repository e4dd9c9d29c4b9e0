"""Fest Season's scorepad: a column for each player, a row for each genre and category, totals live."""

from companion.app.screens.frame import command_key
from companion.app.screens.grid import GridScreen
from companion.app.text import DIM, FAINT, GOOD, WARN, Part, big, fit, hue, right, shares, text
from companion.app.widgets import grid as widget
from companion.app.widgets.chips import Chip, keypad
from companion.conversation.kinds.grid_place import Cell, Grid
from companion.conversation.places.scorepad import Progress, ScorepadBoard, Total

_LABELS, _WORTH = 13, 8


class ScorepadScreen(GridScreen):
    GUIDE = (
        "Type a cell and press Enter or Tab, and the next one is ready; Enter alone passes one over, and - clears it. Every"
        " cell takes points or a sum such as 8+5-3. Give a genre's VP once, and its row then takes artists; @1 3 gives"
        " their slots, so that clashes are found. Projects take categories (food food art), stages take stars:artists"
        " (3:4 1:2), tracks take all three VP. An end objective's row takes each player's count, and ranks them."
        " While phones fill in columns, the totals stay hidden until the winner is revealed."
    )
    BINDINGS = [command_key("ctrl+s", "scores", "Winner", "Reveal the scores and the winner")]
    KEYS = {"winner": "=", "objective": "#"}
    HINTS = {"lacking": "Enter asks for it", "done": "Enter reveals the winner"}

    @property
    def grid(self) -> Grid:
        return self.board_as(ScorepadBoard).grid

    def draw(self) -> None:
        board = self.board_as(ScorepadBoard)
        worth, *names = board.grid.headings
        widths = shares(self.span - _LABELS - _WORTH - 1, len(names))
        rows: list[list[widget.Cell]] = [["", right((f"{worth} ", DIM), _WORTH)]]
        for seat, (name, width) in enumerate(zip(names, widths, strict=True)):
            rows[0].append(right((f"{fit(name, width - 2).plain.rstrip()} ", f"bold {hue(seat)}"), width))
        for number, row in enumerate(board.grid.rows):
            label = (f" {row.label}", hue(number) if number < board.genres else "bold")
            rows.append([label, *map(_cell, row.cells, [_WORTH, *widths])])
        if board.totals:
            rows.append([(" TOTAL", WARN), "", *map(self._total, board.totals, widths)])
        else:
            rows.append([(" FILLED IN", WARN), "", *map(_progress, board.progress, widths)])
        self.draw_grid([_LABELS, _WORTH, *widths], rows, room=self.app.size.height - 13)

    def _total(self, total: Total, width: int) -> widget.Cell:
        """A total that waits for a printed table has a question mark, and is never large."""
        if total.is_waiting:
            return right((f"{total.points}? ", WARN), width)
        if self.is_tall:
            return [right(line, width) for line in big(total.points, WARN)]
        return right((f"{total.points} ", WARN), width)

    def chips(self) -> list[Chip]:
        chips = super().chips()
        if self.page.question.topic == "cell":
            chips[1:1] = keypad("", "-")
        return chips

    def suggestions(self, typed: str) -> list[Chip] | None:
        return self.number_pad(typed, "+-x") if self.page.question.topic == "cell" else None


def _progress(progress: Progress, width: int) -> Part:
    return right(("✓ ", GOOD) if progress.is_finished else (f"{progress.filled}/{progress.cells} ", WARN), width)


def _cell(cell: Cell | None, width: int) -> Part:
    if cell is None:
        return ""
    points = text((cell.figure, "bold") if cell.figure else ("·", FAINT), " ")
    room = width - points.cell_length - 2
    facts = cell.facts if cell.facts != cell.figure and room > 2 else ""
    return right(text(fit((facts, DIM), min(room, text(facts).cell_length)), " ", points), width)
