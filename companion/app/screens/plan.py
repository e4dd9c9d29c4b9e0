"""What if? A plan, and one player's sums."""

from collections.abc import Iterator

from companion.app.messages import draw_message
from companion.app.screens.kinds import ReadingScreen
from companion.app.screens.moves import MenuScreen
from companion.app.text import DIM, FAINT, Part, flowed, seat_hue, text, wrapped
from companion.conversation.play.plan import PlanBoard


class PlanScreen(ReadingScreen, MenuScreen):
    GUIDE = (
        "Pick or type any move, for any player, at any time. It is worked out as if it were that player's turn, and"
        " nothing is booked. A plan that you keep is checked again on that turn, where = books it. The sums under it"
        " need nothing entered. Nobody's total is shown."
    )
    KEYS = {"keep": "=", "change": "<", "values": "+", "player": "@"}

    def lines(self, width: int) -> Iterator[Part]:
        board = self.board_as(PlanBoard)
        if board.plan:
            for line in draw_message(board.plan, self.page.players, width, self.app.size.height // 3).split():
                yield from wrapped(line, width)
            yield "─" * width, FAINT
        indent = max(text(sums.title).cell_length for sums in board.glance) + 2
        for sums in board.glance:
            yield from flowed(text((sums.title.ljust(indent), f"bold {seat_hue(board.seat)}")), sums.items, width)
            if sums.note and (self.is_tall or not board.plan):
                yield from flowed(" " * indent, [(sums.note, DIM)], width)
