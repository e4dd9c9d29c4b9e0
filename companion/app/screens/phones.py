"""The code that phones scan, beside who has joined."""

from collections.abc import Iterable, Iterator

from textual.content import Content
from textual.widget import Widget

from companion.app.boards.code import draw_code
from companion.app.screens.frame import Frame
from companion.app.text import DIM, GOOD, KEY, WARN, Part, beside, fit, text, wrapped
from companion.app.widgets.picture import Picture
from companion.conversation.places.phones import IF_NOBODY_ARRIVES, PhonesBoard
from companion.core.text.english import listed

_WIDEST_TEXT = 56
_GAP = 2


class PhonesScreen(Frame):
    GUIDE = (
        "Each player points a phone's camera at the code, and taps their name. One scan serves the whole evening, and"
        " nothing leaves your network. The laptop goes on working beside the phones. After a restart of this app, open"
        " Phones again and they come back by themselves. A new code shuts out everyone who has the old one."
    )
    KEYS = {"back": "Esc", "address": "a", "renew": "n", "stop": "x"}

    def body(self) -> Iterable[Widget]:
        yield Picture(self._picture, classes="board")

    def may_type(self, typed: str) -> bool:
        return False

    def _picture(self, width: int, height: int) -> list[Part]:
        """The address has a line of its own, so that it can be copied in one piece."""
        board = self.board_as(PhonesBoard)
        code = draw_code(board.code, has_colours=not self.app.no_color)
        code_width = code[0].cell_length
        room = min(_WIDEST_TEXT, width - code_width - _GAP - 2)
        words = [line for part in _words(board) for line in wrapped(part, room) or [text()]]
        if len(code) > height:
            code, words = [], [*wrapped(("Make the window taller, and the code appears.", WARN), room), *words]
        lines = beside(code, words[: max(len(code), height - 1)], gap=_GAP) if code else words
        margin = " " * max(1, (width - code_width - _GAP - room) // 2)
        lines = [text(margin, line) for line in [*lines, _address(board, width - len(margin))]]
        return [*[""] * max(0, (height - len(lines)) // 2), *lines]


def _address(board: PhonesBoard, width: int) -> Content:
    url, network = board.address
    return fit(text((url, KEY), (f"  on {network}" if network else "", DIM)), width)


def _words(board: PhonesBoard) -> Iterator[Part]:
    yield "Scan the code, or type the address below. Then tap your name.", "bold"
    yield from ((f"⚠ {warning}", WARN) for warning in board.warnings)
    yield ""
    if not board.guests:
        yield "Nobody has joined yet. If nobody can:", WARN
        yield from (f"· {advice}" for advice in IF_NOBODY_ARRIVES)
        return
    for guest in board.guests:
        yield text(("● ", GOOD), guest.name) if guest.is_awake else (f"○ {guest.name}, asleep", DIM)
    if board.missing:
        yield ""
        yield f"No phone yet: {listed(board.missing)}. Anyone can enter their moves.", DIM
