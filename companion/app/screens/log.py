"""Every move as a sentence, under the heading of its round."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets.option_list import Option

from companion.app.boards.board import draw_table, least_height, log_line
from companion.app.screens.kinds import GameScreen, ListScreen
from companion.app.text import FAINT, KEY, Part, text
from companion.app.widgets.chips import Chip
from companion.app.widgets.picture import Picture
from companion.conversation.mend.log import LogBoard
from companion.conversation.page import Page, Picked
from companion.conversation.place import Place

_ROUND_KEYS = {"[": "earlier_round", "]": "later_round"}


class LogScreen(ListScreen, GameScreen):
    GUIDE = (
        "↑ and ↓ pick a move, [ and ] go by rounds, and a move's number jumps to it. Whatever you change, the later"
        " moves are kept and played again. ⚑ flags a move that no longer fits the rules: it still counts, so change"
        " it, or force it if the table did play it."
    )
    KEYS = {"change": "c", "insert": "i", "table": "t", "notation": "w", "stands": "!"}
    HINTS = {"move": "then Enter, to jump to it; ↑ ↓ pick a move; [ ] a round"}

    def __init__(self, place: Place, page: Page) -> None:
        super().__init__(place, page)
        self._table = Picture(self._table_then, classes="board")
        self._listed: LogBoard | None = None
        self._numbers: list[int] = []
        """The move on each line of the list; 0 for a heading."""

    def could_begin(self, typed: str) -> bool:
        return super().could_begin(typed) and typed.isdecimal()

    @property
    def at(self) -> int:
        return self.board_as(LogBoard).number

    def least_body(self) -> int:
        table = self.board_as(LogBoard).table_then
        return least_height(table, self.app.size) if table else super().least_body()

    def row_of(self, index: int) -> int:
        return self._numbers[index]

    def body(self) -> Iterable[Widget]:
        return self.rows, self._table

    def _table_then(self, width: int, height: int) -> list[Part]:
        table = self.board_as(LogBoard).table_then
        return draw_table(table, self.page.players, self.app.size, height) if table else []

    def draw(self) -> None:
        board, listed = self.board_as(LogBoard), self._listed
        self._table.display, self.rows.display = board.table_then is not None, board.table_then is None
        self._table.refresh()
        if listed and listed.entries is board.entries and listed.shows_notation == board.shows_notation:
            self.rows.point_at(self._line_of(board.number))
            if abs(board.number - listed.number) > 1:  # a jump: show what follows the move, and the line before it
                self.rows.scroll_to(y=self._line_of(board.number) - 1, animate=False)
        else:
            self.rows.show(self._list(board), self._line_of(board.number))
        self._listed = board

    def _list(self, board: LogBoard) -> list[Option]:
        lines, self._numbers = [], []
        chapter, digits = "", len(str(len(board.entries)))
        for entry in board.entries:
            if entry.receipt.chapter not in ("", chapter):
                chapter = entry.receipt.chapter
                lines.append(Option(text(("── ", FAINT), (chapter, KEY), (" " + "─" * 24, FAINT)), disabled=True))
                self._numbers.append(0)
            lines.append(Option(log_line(entry, self.page.players, digits, as_notation=board.shows_notation)))
            self._numbers.append(entry.number)
        return lines

    def _line_of(self, number: int) -> int:
        return self._numbers.index(number) if number else 0

    def suggestions(self, typed: str) -> list[Chip]:
        return []

    def steer(self, key: str) -> bool:
        if key in _ROUND_KEYS:
            self.send(Picked(_ROUND_KEYS[key]))
            return True
        return super().steer(key)
