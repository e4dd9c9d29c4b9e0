"""The code that phones scan, beside who has joined."""

from collections.abc import Iterable, Sequence

from textual.content import Content
from textual.widget import Widget

from companion.app.boards.code import draw_code
from companion.app.screens.frame import Frame
from companion.app.text import DIM, GOOD, KEY, WARN, Part, beside, fit, seat_hue, text, wrapped
from companion.app.widgets.picture import Picture
from companion.conversation.start.phones import IF_NOBODY_ARRIVES, Joined, PhonesBoard

_WIDEST_TEXT, _WIDEST_ROW = 56, 44
_GAP = 2
_STEPS = (
    text(("1 ", KEY), ("Scan the code, or type the address.", "bold")),
    text(("2 ", KEY), ("Tap your name, or start a game.", "bold")),
)


class PhonesScreen(Frame):
    GUIDE = (
        "Each player points a phone's camera at the code, and taps their name. One scan serves the whole evening, and"
        " nothing leaves your network. The laptop goes on working beside the phones. After a restart of this app, open"
        " Phones again and they come back by themselves. A new code shuts out everyone who has the old one."
        f" If a phone cannot join: {' '.join(IF_NOBODY_ARRIVES)}"
    )
    KEYS = {"address": "a", "renew": "c", "stop": "o"}

    _said = Content()

    def body(self) -> Iterable[Widget]:
        yield Picture(self._picture, classes="board")

    def show_message(self, message: Part) -> None:
        """Beside the code, which has no line to spare beneath it."""
        self._said = text(message)
        self.draw()

    def _picture(self, width: int, height: int) -> list[Part]:
        """The address has a line of its own under the code, or stands beside a code that leaves it none."""
        board = self.board_as(PhonesBoard)
        code = draw_code(board.code, has_colours=not self.app.no_color)
        notes = [self._said, *(text((f"⚠ {warning}", WARN)) for warning in board.warnings)]
        if len(code) > height:
            code = []
            notes.append(text(("Make the window taller, and the code appears.", WARN)))
        taken = code[0].cell_length + _GAP if code else 0
        room = min(_WIDEST_TEXT, width - taken - 2)
        margin = max(1, (width - taken - room) // 2)
        address = [_address(board, width - margin)]
        if len(code) == height or len(board.address.url) > width - margin:
            notes.insert(0, text((board.address.url, KEY)))
            address = []
        words = _words(board, board.players, notes, room, len(code) or height - len(address))
        lines = [*(beside(code, words, gap=_GAP) if code else words), *address]
        return [*[""] * ((height - len(lines)) // 2), *(text(" " * margin, line) for line in lines)]


def _address(board: PhonesBoard, width: int) -> Content:
    url, network = board.address
    return fit(text((url, KEY), (f" on {network}" if network else "", DIM)), width)


def _words(board: PhonesBoard, players: Sequence[str], notes: list[Content], room: int, height: int) -> list[Part]:
    """Where there is not room for all, the steps give way, and then whatever comes last."""
    steps: list[Part] = [line for step in _STEPS for line in _listed(step, room)]
    noted: list[Part] = [line for note in notes if note for line in wrapped(note, room)]
    advice: list[Part] = [line for each in IF_NOBODY_ARRIVES for line in _listed(text("· ", each), room)]
    if board.guests:
        here: list[Part] = [_guest(guest, players, room) for guest in board.guests]
        here += [_row(("· ", DIM), (name, DIM), "no phone", room) for name in board.missing]
        if board.missing:
            here.append(("Anyone can act for those with no phone.", DIM))
        advice = [("If a phone cannot join:", "bold"), *advice]
        layouts = [[steps, noted, here, advice], [steps, noted, here], [noted, here]]
    else:
        advice = [("Nobody has joined yet. If nobody can:", WARN), *advice]
        layouts = [[steps, noted, advice], [noted, advice]]
    for blocks in layouts:
        lines = [line for block in blocks if block for line in ("", *block)]
        if len(lines) <= height:
            return lines
    return [line for block in layouts[-1] for line in block][:height]


def _listed(item: Content, room: int) -> list[Content]:
    """Wrapped, with its first two cells standing out to the left."""
    first, *rest = wrapped(item[2:], room - 2)
    return [text(item[:2], first), *(text("  ", line) for line in rest)]


def _guest(guest: Joined, players: Sequence[str], room: int) -> Content:
    name = guest.name, f"bold {seat_hue(players.index(guest.name))}" if guest.name in players else "bold"
    if guest.is_awake:
        return _row(("● ", GOOD), name, "joined", room)
    return _row(("○ ", DIM), name, "asleep", room)


def _row(mark: Part, name: Part, how: str, room: int) -> Content:
    return text(mark, fit(name, min(room, _WIDEST_ROW) - 12), (f"  {how}", DIM))
