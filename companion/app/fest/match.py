"""The screen on which the faders are keyed into place."""

from collections.abc import Mapping
from typing import Any

from textual.content import Content

from companion.app.fest.faders import big_fader
from companion.app.layout import HEAVY, THIN, beside, panel, split_width, wrapped
from companion.app.screens.page import PageScreen
from companion.app.styles import BAD, DIM, FAINT, KEY, seat_hue
from companion.app.text import cut_distinctly, tagged, text
from companion.app.widgets.body import Body
from companion.conversation.page import Pointed, Typed, Written
from companion.fest.pages.match import TURN_ROW, MatchBoard, Slider


class MatchFadersScreen(PageScreen):
    def lay_out(self, width: int, height: int) -> Body:
        board: MatchBoard = self.page.board
        *widths, last = split_width(width, TURN_ROW + 1)
        columns = [_slider(each, row == board.cursor, widths[row], height) for row, each in enumerate(board.sliders)]
        columns = [[tagged(line, row=row) for line in column] for row, column in enumerate(columns)]
        return Body(beside(*columns, self._turn(board, last, height)))

    def _turn(self, board: MatchBoard, width: int, height: int) -> list[Content]:
        lines = []
        for seat, name in enumerate(cut_distinctly(self.page.players, width - 5)):
            pointer, style = ("▶", "bold reverse") if seat == board.seat else (" ", "bold")
            line = text(pointer, (str(seat + 1), KEY), " ", (name, f"{style} {seat_hue(seat)}"))
            lines += [text(), tagged(line, seat=seat)]
        if board.ends_game:
            lines += [text(), *wrapped(("Then the game is over.", BAD), width - 2)]
        style, edges = (KEY, HEAVY) if board.cursor == TURN_ROW else (FAINT, THIN)
        return panel("Whose turn", lines, width, style, height - 2, edges)

    def least_body_height(self) -> int:
        return 16

    def clicked(self, tags: Mapping[str, Any]) -> None:
        if "seat" in tags:
            self.send(Written(TURN_ROW, 0, str(tags["seat"] + 1)))
        else:
            super().clicked(tags)

    def navigate(self, key: str) -> bool:
        board: MatchBoard = self.page.board
        row = board.cursor
        if row == TURN_ROW:
            now, allowed, up = board.seat + 1, range(1, len(self.page.players) + 1), -1
        else:
            now, allowed, up = board.sliders[row].fader.at, range(board.sliders[row].highest + 1), 1
        if step := {"left": -1, "right": 1}.get(key):
            self.send(Pointed((row + step) % (TURN_ROW + 1)))
        elif step := {"up": up, "down": -up}.get(key):
            self.send(Written(row, 0, str(max(allowed[0], min(allowed[-1], now + step)))))
        elif key.isdecimal() and not self.takes_text:
            self.send(Typed(key) if int(key) in allowed else Written(row, 0, key))  # refused text would stay typed
        else:
            return False
        return True


def _slider(slider: Slider, has_cursor: bool, width: int, height: int) -> list[Content]:
    title = "unchanged" if slider.was == slider.fader.at else f"was {slider.was}"
    style, edges = (KEY, HEAVY) if has_cursor else (FAINT, THIN)
    return panel((title, DIM), big_fader(slider.fader, width - 2, height - 2), width, style, edges=edges)
