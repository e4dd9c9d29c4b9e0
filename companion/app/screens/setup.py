"""The form that starts a game, at any depth."""

from textual.content import Content

from companion.app.screens.kinds import FillingScreen, ListScreen
from companion.app.text import DIM, FAINT, WARN, fit, seat_hue, text
from companion.app.widgets.chips import Chip
from companion.conversation.page import Picked, Typed
from companion.conversation.start.setup import SetupBoard

_LABELS = 14
_PICKS = {"ctrl+o": "colour", "ctrl+f": "first"}


class SetupScreen(FillingScreen, ListScreen):
    GUIDE = (
        "Type each name and press Enter, in turn order, or paste them all. Tab completes a regular player's name. ↑ and ↓"
        " go to any line, and typing replaces it. Enter on the empty line starts. Ctrl+O gives a player the colour of"
        " their pieces, which is remembered, and Ctrl+F lets the player on this line go first."
    )
    KEYS = {"remove": "Del", "colour": "Ctrl+O", "first": "Ctrl+F"}
    HINTS = {"genre": "another name, then Enter, to replace it", "player": "a name, then Enter"}

    @property
    def at(self) -> int:
        return self.board_as(SetupBoard).at

    def draw(self) -> None:
        board = self.board_as(SetupBoard)
        rows = [_seat(seat, board) for seat in range(board.seats)]
        for number, genre in enumerate(board.genres, 1):
            rows.append(text(fit((f"   Genre {number}", DIM), _LABELS), genre or ("not named yet", WARN)))
        self.rows.show(rows, board.at)

    def hint(self) -> str:
        question = self.page.question
        if question.topic == "player" and question.default:
            return f"{super().hint()}; {'Enter alone starts' if self.marked() else 'Tab and Enter start'}"
        return super().hint()

    def message(self) -> Content:
        if self.page.draft and self.prompt.line.value:
            return text(super().message(), (" Esc clears this name.", DIM))
        return super().message()

    def suggestions(self, typed: str) -> list[Chip] | None:
        if names := super().suggestions(typed):
            names[0] = names[0]._replace(key="Tab")
        return names

    def shortcut(self, key: str) -> bool:
        if key not in _PICKS or self.page.question.is_in_form:
            return super().shortcut(key)
        self.leaving(lambda: self.send(Picked(_PICKS[key])))
        return True

    def steer(self, key: str) -> bool:
        typed = self.prompt.line.value.strip()
        if key == "tab" and typed:
            names = self.suggestions(typed)
            self.send(Typed(names[0].label if names else typed))
        else:
            return super().steer(key)
        return True


def _seat(seat: int, board: SetupBoard) -> Content:
    players = board.players
    label = f" ● Player {seat + 1}"
    if seat > len(players):
        return text(fit((label, FAINT), _LABELS), ("·", DIM))
    lit = fit((label, f"bold {seat_hue(seat)}"), _LABELS)
    if seat == len(players):
        return text(lit, ("type a name", DIM))
    remarks = filter(None, [board.colours[seat], "goes first" if seat == 0 else ""])
    return text(lit, (players[seat], "bold"), (f"  {', '.join(remarks)}".rstrip(), DIM))
