"""Fest Season's scorepad: a column for each player, a row for each genre and category."""

from rich.cells import cell_len, chop_cells
from textual.content import Content

from companion.app.boards.banner import SMALLEST
from companion.app.screens.frame import command_key
from companion.app.screens.grid import GridScreen
from companion.app.text import (
    DIM,
    FAINT,
    GOOD,
    KEY,
    WARN,
    Part,
    big,
    fit,
    hue,
    right,
    seat_hue,
    shares,
    stacked,
    text,
    told_apart,
)
from companion.app.widgets import grid as widget
from companion.app.widgets.chips import Chip, keypad
from companion.core.blocks import Grid, GridCell
from companion.fest.pages.scorepad import Progress, ScorepadBoard, Total

_LEAST_LABELS, _WORTH = 13, 8


class ScorepadScreen(GridScreen):
    GUIDE = (
        "Type a cell and press Enter or Tab, and the next one is ready; Enter alone passes one over, and - clears it. Every"
        " cell takes points or a sum such as 8+5-3. Give a genre's VP once, and its row then takes artists; @1 3 gives"
        " their slots, so that clashes are found. Projects take categories (food food art), stages take stars:artists"
        " (3:4 1:2), tracks take all three VP. An end objective's row takes each player's count, and ranks them."
        " Empty cells are asked about before the winner."
        " The totals stay hidden until the winner is revealed; * shows them on this screen."
    )
    BINDINGS = [command_key("ctrl+s", "scores", "Winner", "Reveal the scores and the winner")]
    KEYS = {"winner": "=", "objective": "#", "totals": "*"}
    HINTS = {"lacking": "= asks for it", "done": "= reveals the winner"}

    @property
    def grid(self) -> Grid:
        return self.board_as(ScorepadBoard).grid

    @property
    def _label_width(self) -> int:
        """A wide window has room for more of an end objective's name."""
        return _LEAST_LABELS + max(0, self.span - SMALLEST.width) // 4

    @property
    def _widths(self) -> list[int]:
        """Of the players' columns."""
        return shares(self.span - self._label_width - _WORTH - 1, len(self.page.players))

    def draw(self) -> None:
        board = self.board_as(ScorepadBoard)
        worth, *names = board.grid.headings
        widths = self._widths
        rows: list[list[widget.Cell]] = [["", right((f"{worth} ", DIM), _WORTH)]]
        for seat, (name, width) in enumerate(zip(names, widths, strict=True)):
            rows[0].append(right((f"{fit(name, width - 2).plain.rstrip()} ", f"bold {seat_hue(seat)}"), width))
        genres, categories = board.grid.rows[: board.genres], board.grid.rows[board.genres :]
        for number, row in enumerate(genres):
            rows.append([(f" {row.label}", hue(number)), *map(_cell, row.cells, [_WORTH, *widths])])
        labels = told_apart([row.label for row in categories], self._label_width + _WORTH - 1)
        for label, row in zip(labels, categories, strict=True):
            rows.append([*_across_two_columns(label, self._label_width), *map(_cell, row.cells[1:], widths)])
        if board.totals:
            rows.append([(" TOTAL", WARN), "", *map(self._total, board.totals, widths)])
        else:
            rows.append([(" FILLED IN", WARN), "", *map(_progress, board.progress, widths)])
        self.draw_grid([self._label_width, _WORTH, *widths], rows, room=self.app.size.height - 13)

    def _total(self, total: Total, width: int) -> widget.Cell:
        """A total that waits for a printed table has a question mark, and is never large."""
        if total.is_waiting:
            return right((f"{total.points}? ", WARN), width)
        if self.is_tall:
            return [right(line, width) for line in big(total.points, WARN)]
        return right((f"{total.points} ", WARN), width)

    def message(self) -> Content:
        """With the cursor's cell spelt out, where its column is too narrow for that."""
        said, board = super().message(), self.board_as(ScorepadBoard)
        row, column = board.grid.cursor
        if self.page.question.topic != "cell" or column < board.first_player_column:
            return said
        cell = board.grid.rows[row].cells[column - 1]
        if cell is None or _facts(cell, self._widths[column - board.first_player_column]) == cell.facts:
            return said
        spelt_out = text(("▶ ", KEY), (f"{cell.figure} VP", "bold"), f": {cell.facts}")
        return stacked([said, spelt_out]) if said else spelt_out

    @property
    def types_letters(self) -> bool:
        return True

    def could_begin(self, typed: str) -> bool:
        """Slots begin with @, and only the projects' cell takes words."""
        question = self.page.question
        is_word = typed[0].isalpha() and question.field == "projects"
        return super().could_begin(typed) or (question.topic == "cell" and (typed[0] == "@" or is_word))

    def chips(self) -> list[Chip]:
        chips = super().chips()
        if self.page.question.topic == "cell":
            chips[1:1] = keypad("", "-")
        return chips

    def suggestions(self, typed: str) -> list[Chip] | None:
        pad = self.number_pad(typed, "+-x") if self.page.question.topic == "cell" else None
        return super().suggestions(typed) or pad


def _progress(progress: Progress, width: int) -> Part:
    return right(("✓ ", GOOD) if progress.is_finished else (f"{progress.filled}/{progress.cells} ", WARN), width)


def _across_two_columns(label: str, first_width: int) -> list[Part]:
    """A row that has no VP for each artist lends that column to its label."""
    left, *rest = chop_cells(f" {label}", first_width)
    return [(left, "bold"), ("".join(rest), "bold")]


def _points(cell: GridCell) -> Content:
    figure = (f"{cell.figure:>2}", "bold") if cell.figure else (" ·", FAINT)
    return text(" ", figure, " ")


def _facts(cell: GridCell, width: int) -> str:
    """The fullest wording that fits whole, between the cursor's mark and the points."""
    room = width - 1 - _points(cell).cell_length
    return next((facts for facts in (cell.facts, *cell.shorter_facts) if cell_len(facts) <= room), "")


def _cell(cell: GridCell | None, width: int) -> Part:
    if cell is None:
        return ""
    return right(text((_facts(cell, width), DIM), _points(cell)), width)
