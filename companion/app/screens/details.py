"""A game's players, genres and details."""

from textual.content import Content

from companion.app.screens.kinds import GameScreen, ListScreen
from companion.app.text import DIM, fit, seat_hue, text
from companion.conversation.mend.details import DetailsBoard, Row

_LABELS = 16


class DetailsScreen(ListScreen, GameScreen):
    GUIDE = (
        "↑ and ↓ pick a line, and Enter changes it. A new name goes through every move and the result. Seats can change"
        " until the first turn, and at any time in a scorepad or a win check. Undo takes back any of it."
    )
    KEYS = {"change": "c", "colour": "o", "earlier": "<", "later": ">", "leave": "-"}
    HINTS = {"row": "↑ ↓ pick a line"}

    @property
    def at(self) -> int:
        return self.board_as(DetailsBoard).at

    def draw(self) -> None:
        board = self.board_as(DetailsBoard)
        self.rows.show([fit(_row(row), self.app.size.width - 4) for row in board.rows], board.at)


def _row(row: Row) -> Content:
    if row.kind == "new":
        return text((f" + {row.label}", DIM))
    label = (f" ● {row.label}", f"bold {seat_hue(row.number)}") if row.kind == "player" else (f"   {row.label}", DIM)
    return text(fit(label, _LABELS), (row.value, "bold") if row.value else ("·", DIM), (f"  {row.remark}", DIM))
