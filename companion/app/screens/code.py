"""A QR code, as large as it has to be."""

from collections.abc import Iterator

from companion.app.boards.code import draw_code
from companion.app.screens.kinds import ReadingScreen
from companion.app.text import WARN, Part, text, wrapped
from companion.conversation.score.code import CodeBoard

_TOO_SMALL = (
    "The code needs {}×{} characters, and this window has {}×{}."
    " Make the text smaller (Ctrl or ⌘, and the minus key) until it appears."
)


class CodeScreen(ReadingScreen):
    def lines(self, width: int) -> Iterator[Part]:
        code, size = self.board_as(CodeBoard), self.app.size
        columns, rows = len(code.cells[0]) + 4, len(code.cells) + 9
        if size.width < columns or size.height < rows:
            yield from (text(), *wrapped((_TOO_SMALL.format(columns, rows, *size), WARN), width))
        else:
            yield from draw_code(code, has_colours=not self.app.no_color)
