"""Screens that can show a game's whole table, with as much of the log as there is room for."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, cast

from textual.content import Content
from textual.geometry import Size

from companion.app.keys import begins_move, first_words
from companion.app.layout import TALL, beside, flowed, panel
from companion.app.screens.page import PageScreen
from companion.app.screens.questions import command_key
from companion.app.styles import DIM
from companion.app.text import Part, fit, styled, text
from companion.app.widgets.body import Body
from companion.app.widgets.chips import Chip, refusal_chips, with_tab_key
from companion.conversation.play.board import LogEntry, TableBoard
from companion.core.receipts import summarize
from companion.forms.steps import Takes
from companion.games import GAMES

_WIDE = 116
"""The least window width at which the log is drawn beside the table rather than under it."""
_LEGEND_LINES = 3
_MESSAGE_LINES = 3
"""The lines reserved for the message, so that the table does not shift when a preview appears."""


class TableArt(Protocol):
    """The module that draws one game's table."""

    QUESTION_LINES: int
    """The lines to reserve under the table for a typical question and its receipt."""
    TALL_MESSAGE_LINES: int
    """The lines to keep for a message in a tall window."""

    def draw(self, board: Any, width: int, height: int, shown: int) -> list[Content]:
        """Draw the table, laid out for `height` lines, of which only the first `shown` will be visible."""

    def legend(self, board: Any) -> list[tuple[Part, str]]:
        """Return the table's marks with their meanings. As many as fit are shown under the table."""

    def least_height(self, board: Any, height: int) -> int:
        """Return how many lines must stay visible to show every player's numbers, in a layout for `height`."""


class TableScreen(PageScreen):
    """Draws the game's table if the page has one, or else its blocks. Typing a number picks that move in the log."""

    def lay_out(self, width: int, height: int) -> Body:
        if self.page.board is None:
            return super().lay_out(width, height)
        if self.page.question.card and height < self.body_height_by_card():
            return Body()
        return Body(draw_table(self.page.board, self.page.players, self.app.size, height))

    def least_body_height(self) -> int:
        return least_height(self.page.board, self.app.size) if self.page.board else super().least_body_height()

    def body_height_by_card(self) -> int:
        """Return the lines of the players' figures and their headings, which a short window has at its top."""
        return len(self.page.players) + 1 if self.page.board else super().body_height_by_card()

    def legend(self) -> list[tuple[Part, str]]:
        board = self.page.board
        return _art(board).legend(board.books) if board else []

    def could_begin(self, typed: str) -> bool:
        return super().could_begin(typed) and typed.isdecimal()


class MovesScreen(TableScreen):
    """The screen for entering moves, by picking from a menu or by typing."""

    BINDINGS = [
        command_key("ctrl+s", "scores", "Score", "See who is ahead"),
        command_key("ctrl+r", "amend", "Change last turn", "Change the last turn, if something in it was wrong"),
        command_key("ctrl+f", "forecast", "Turns left", "See how many more turns the game is likely to last"),
        command_key("ctrl+t", "match", "Correct", "Correct any number, so that the app matches the table"),
    ]
    takes_text = types_letters = True

    def show_message(self, message: Part) -> None:
        """Show the message. Under a table it keeps a minimum height, unless a long question needs those lines."""
        if board := self.page.board:
            usual = _art(board).TALL_MESSAGE_LINES if self.is_tall else _MESSAGE_LINES
            has_room = self.message_room() >= _MESSAGE_LINES and not self.has_card_without_preview
            self.message_area.styles.min_height = usual if has_room else 1
            self.message_area.add_class("-under-table")
        super().show_message(message)

    def chips(self) -> list[Chip]:
        """Return the chips, minus any shortcut that is a player's initial, since that letter starts a typed move."""
        initials = {name[0].lower() for name in self.page.players if self.page.question.topic == "menu"}
        return [chip._replace(key="") if chip.key in initials else chip for chip in super().chips()]

    def hint(self) -> str:
        question = self.page.question
        if question.topic != "menu":
            return super().hint()
        return "then Enter" if question.takes is Takes.NUMBER else "or click, or type a move"

    def could_begin(self, typed: str) -> bool:
        return self.page.question.takes.is_typed(typed[0]) or begins_move(typed, first_words(self.page))

    def suggestions(self, typed: str) -> list[Chip] | None:
        return refusal_chips(self.page, typed) or with_tab_key(super().suggestions(typed))


def _art(board: TableBoard) -> TableArt:
    return cast(TableArt, GAMES[board.game].look.table_art())


def _planned_height(board: TableBoard, window: Size) -> int:
    banner_and_footer = 4 if window.height >= TALL else 2
    return window.height - banner_and_footer - _art(board).QUESTION_LINES


def least_height(board: TableBoard, window: Size) -> int:
    """Return how many lines the table needs to show every player's figures."""
    return _art(board).least_height(board.books, _planned_height(board, window))


def draw_table(board: TableBoard, players: Sequence[str], window: Size, height: int) -> list[Content]:
    """Draw the game's table and its log, cut to the `height` that the question and the message leave free.

    The layout depends only on `window` and the players, so that nothing shifts between questions.
    """
    width, planned = window.width, _planned_height(board, window)
    if width >= _WIDE:
        side, shown = width // 4 + 2, min(height, planned)
        books = _art(board).draw(board.books, width - side, planned, shown)[:shown] or [text()]
        log = _latest((_wrapped_entry(entry, players, side - 2) for entry in reversed(board.latest)), shown - 2)
        return beside([fit(line, width - side) for line in books], panel("Log", log, side, height=shown - 2))
    books = _art(board).draw(board.books, width, planned, height)
    if height < least_height(board, window):
        return books[:height]
    if books:
        marks = [text(mark, " ", (meaning, DIM)) for mark, meaning in _art(board).legend(board.books)]
        spare = height - max(len(books), planned - 1)
        books += flowed(" ", marks, width)[: max(1, min(_LEGEND_LINES, spare))]
    room = min(height, planned) - len(books) - 2
    if room <= 0 or not board.latest:
        return books[:height]
    items = [entry.item(players) for entry in board.latest[-room:]]
    return [*books, *panel("Log", [text(styled(item.mark), " ", styled(item.label)) for item in items], width)]


def _wrapped_entry(entry: LogEntry, players: Sequence[str], width: int) -> list[Content]:
    is_wide = width > 40
    item = entry.item(players, has_figures=not is_wide)
    number = text(styled(item.mark), " ")
    lines = flowed(number, [styled(item.label)], width)
    for owner in summarize([entry.receipt]).owners if is_wide else ():
        if owner.player:
            changes = f"{owner.player}: {', '.join(map(str, owner.changes))}"
            lines += flowed(" " * number.cell_length, [(changes, DIM)], width)
    return lines


def _latest(newest_first: Iterable[list[Content]], height: int) -> list[Content]:
    """Return the lines of as many of the newest log entries as fit wholly in `height`, oldest first."""
    lines: list[Content] = []
    for entry in newest_first:
        if len(lines) + len(entry) > height:
            break
        lines = entry + lines
    return lines
