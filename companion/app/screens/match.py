"""Match the table: everything that the app tracks, in printed values, each open to correction."""

from textual.binding import Binding

from companion.app.screens.grid import GridScreen
from companion.app.text import DIM, Part, seat_hue, shares, text
from companion.app.widgets.chips import Chip
from companion.conversation.mend.match import MatchBoard
from companion.core.blocks import Grid, GridCell

_PLAYERS_LABELS, _TABLES_LABELS = 22, 36


class MatchScreen(GridScreen):
    GUIDE = (
        "Move to a figure that differs from the cardboard, and type what the cardboard says, or press Enter to pick it."
        " A correction sets off no benefit. Where a value is printed on several steps, 3+ is the second step with a 3."
    )
    BINDINGS = [Binding("ctrl+s", "save")]
    KEYS = {"flip": "/"}
    HINTS = {"number": "what the table says, then Enter", "words": "or type what the table says"}

    @property
    def grid(self) -> Grid:
        return self.board_as(MatchBoard).grid

    def draw(self) -> None:
        grid, is_of_players = self.board_as(MatchBoard)
        heads: list[Part] = [
            (f" {name}", f"bold {seat_hue(seat)}" if is_of_players else "") for seat, name in enumerate(grid.headings)
        ]
        rows: list[list[Part]] = [[f" {row.label}", *map(_cell, row.cells)] for row in grid.rows]
        labels = _PLAYERS_LABELS if is_of_players else _TABLES_LABELS
        self.draw_grid([labels, *shares(self.app.size.width - labels - 2, len(heads))], [["", *heads], *rows])

    @property
    def types_letters(self) -> bool:
        return self.page.question.topic == "words"

    def could_begin(self, typed: str) -> bool:
        return super().could_begin(typed) or (self.types_letters and (typed[0].isalnum() or typed[0] in '-"'))

    def suggestions(self, typed: str) -> list[Chip]:
        return super().suggestions(typed) or []

    def action_save(self) -> None:
        """Books the typed figure, for those who press Ctrl+S out of habit."""
        self.leaving(lambda: None)


def _cell(cell: GridCell | None) -> Part:
    if cell is None:
        return ""
    return text(" ", (cell.figure, DIM if cell.is_minor else "bold"))
