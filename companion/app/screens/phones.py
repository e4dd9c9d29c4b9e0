"""The screen with the QR code for phones, and who has joined. The code nearly fills a small window's height."""

from textual.content import Content

from companion.app.figures import qr_code
from companion.app.layout import beside, flowed, wrapped
from companion.app.screens.page import PageScreen
from companion.app.styles import DIM, KEY, WARN
from companion.app.text import Part, fit, text
from companion.app.widgets.body import Body
from companion.conversation.start.phones import IF_NOBODY_ARRIVES, PhonesBoard

_WIDEST_TEXT = 56
_GAP = 2
_STEPS = {"1 ": "Scan the code, or type the address.", "2 ": "Tap your name, or start a game."}


class PhonesScreen(PageScreen):
    def show_message(self, message: Part) -> None:
        """Show the message beside the QR code, since there is no room for it underneath."""
        super().show_message(message)
        self.message_area.display = False
        self.view.redraw()

    def lay_out(self, width: int, height: int) -> Body:
        """Draw the QR code with the instructions beside it. The URL goes underneath if there is room."""
        board: PhonesBoard = self.page.board
        url, network = board.address
        code = qr_code(url, has_colours=not self.app.no_color)
        notes = [self.message_area.lines, *(text((f"⚠ {warning}", WARN)) for warning in board.warnings)]
        if len(code) > height:
            code = []
            notes.append(text(("Make the window taller, and the code appears.", WARN)))
        taken = code[0].cell_length + _GAP if code else 0
        room = min(_WIDEST_TEXT, width - taken - 2)
        margin = max(1, (width - taken - room) // 2)
        address = [fit(text((url, KEY), (f" on {network}" if network else "", DIM)), width - margin)]
        if len(code) == height or len(url) > width - margin:
            notes.insert(0, text((url, KEY)))
            address = []
        words = _side_text(notes, self.drawer.lines(board.guests, room), room, len(code) or height - len(address))
        lines = [*(beside(code, words, gap=_GAP) if code else words), *address]
        return Body([*[""] * ((height - len(lines)) // 2), *lines], margin=margin)


def _side_text(notes: list[Content], guests: list[Part], width: int, height: int) -> list[Part]:
    """Return the text beside the QR code. To fit `height`, drop the troubleshooting tips and then the steps."""
    steps: list[Part] = [line for head, step in _STEPS.items() for line in flowed((head, KEY), [(step, "bold")], width)]
    noted: list[Part] = [line for note in notes if note for line in wrapped(note, width)]
    heading = ("If a phone cannot join:", "bold") if guests else ("Nobody has joined yet. If nobody can:", WARN)
    advice: list[Part] = [heading, *(line for each in IF_NOBODY_ARRIVES for line in flowed("· ", [each], width))]
    layouts = [[steps, noted, guests, advice], [steps, noted, guests or advice], [noted, guests or advice]]
    for paragraphs in layouts:
        lines = [line for paragraph in paragraphs if paragraph for line in ("", *paragraph)]
        if len(lines) <= height:
            return lines
    return [line for paragraph in layouts[-1] for line in paragraph][:height]
