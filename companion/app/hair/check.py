"""Hair Band's win check by itself: a grid of the bands' figures, and the verdict under it."""

from collections.abc import Iterable, Iterator

from textual.containers import Vertical
from textual.widget import Widget

from companion.app.hair.phases import phase_lines
from companion.app.hair.verdict import lamps, verdict
from companion.app.screens.frame import command_key
from companion.app.screens.grid import GridScreen
from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, GOOD, WARN, Part, beside, big, centred, fit, seat_hue, shares
from companion.app.widgets import grid as widget
from companion.app.widgets.chips import Chip, keypad
from companion.core.blocks import Grid, GridCell
from companion.hair.pages.check import CheckBoard

_LABELS = 18
_LOW_GRID = 11
"""The lines that the grid takes in a low window, with Volume and the ratings."""


class CheckScreen(GridScreen, ReadingScreen):
    GUIDE = (
        "Type a figure and press Enter, or press y or n, and the next cell is ready. +2 or -25 counts from the figure"
        " that is there, and < and > turn the knob a step. The arrows and the mouse reach any cell. The verdict below is"
        " always up to date; before it is final, the app asks about any Groupies that could change it, and c cashes"
        " them at any time. The figures stay for the next round. v adds rows for Volume and the ratings, and keys"
        " that work out and book a Song, a Show and the Flyer rewards, and that lead through the round's phases."
    )
    BINDINGS = [command_key("ctrl+s", "end_round", "End round", "Sign the deal, or go on to the next round")]
    KEYS = {
        **{"end": "=", "cash": "c", "less": "<", "more": ">"},
        **{"extras": "v", "song": "w", "show": "s", "rewards": "f", "phases": "p", "on": "g"},
    }
    HINTS = {"yes or no": "or Tab, to keep it", "number": "then Enter; +2 adds 2; Tab keeps the figure"}

    @property
    def grid(self) -> Grid:
        return self.board_as(CheckBoard).grid

    def body(self) -> Iterable[Widget]:
        """Under a long question the two give way together, and the grid scrolls."""
        yield Vertical(*GridScreen.body(self), *ReadingScreen.body(self), classes="board")

    def _rows_in_view(self) -> list[int]:
        """In a low window, the back of the deal makes room for Volume and the ratings until the cursor comes near."""
        board = self.board_as(CheckBoard)
        rows, is_near = range(len(board.grid.rows)), board.grid.rows[board.grid.cursor[0]].is_minor
        if board.shows_extras and not self.is_tall and not is_near:
            return [row for row in rows if row not in board.deal_rows]
        return list(rows)

    def least_body(self) -> int:
        return _LOW_GRID if self.board_as(CheckBoard).shows_extras else super().least_body()

    def draw(self) -> None:
        board, in_view = self.board_as(CheckBoard), self._rows_in_view()
        widths = shares(self.span - _LABELS - 1, len(board.grid.headings))
        rows: list[list[widget.Cell]] = [[""]]
        for seat, (name, width) in enumerate(zip(board.grid.headings, widths, strict=True)):
            rows[0].append(centred(fit((name, f"bold {seat_hue(seat)}"), width - 2).rstrip(), width))
        for number in in_view:
            row, is_large = board.grid.rows[number], self.is_tall and number in board.knob_rows
            figures = [_figure(cell, width, is_large=is_large) for cell, width in zip(row.cells, widths, strict=True)]
            rows.append([(f" {row.label}", DIM if row.is_minor else "bold"), *figures])
        rows.append([(" Requirements", WARN), *map(centred, map(lamps, board.check.bands), widths)])
        self.draw_grid([_LABELS, *widths], rows, room=self.app.size.height - 22, in_view=in_view)
        super().draw()

    def lines(self, width: int) -> Iterator[Part]:
        board, is_roomy = self.board_as(CheckBoard), self.app.size.height >= 30
        if board.phases:
            yield from phase_lines(board.phases, width, roomy=is_roomy)
        yield from verdict(board.check, width, roomy=is_roomy)

    def chips(self) -> list[Chip]:
        chips = super().chips()
        if self.page.question.topic == "number":
            chips[3:3] = keypad("")  # after Next, less and more
        return chips

    def suggestions(self, typed: str) -> list[Chip] | None:
        pad = self.number_pad(typed) if self.page.question.topic == "number" else None
        return super().suggestions(typed) or pad

    def steer(self, key: str) -> bool:
        return GridScreen.steer(self, key) or ReadingScreen.steer(self, key)


def _figure(cell: GridCell | None, width: int, *, is_large: bool) -> widget.Cell:
    if cell is None:
        return ""
    style, tick = DIM if cell.is_minor else "bold", ""
    if cell.is_met:
        style, tick = GOOD, " ✓"
    if is_large:
        return [centred(line, width) for line in beside(big(cell.figure, style), ["", (tick, style)])]
    return centred((cell.figure + tick, style), width)
