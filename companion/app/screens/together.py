"""Describing the box together: how far it has come, and who has which row."""

from collections.abc import Iterator

from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, GOOD, KEY, WARN, Part, fit, meter, text
from companion.conversation.box.rows import DealtRow, TogetherBoard


class TogetherScreen(ReadingScreen):
    GUIDE = (
        "Each phone is dealt one open row of the box, and the next as soon as that is answered. The laptop can take"
        " rows too. Stop whenever you like: whatever is still open is asked for when a move needs it."
    )
    KEYS = {"take": "t"}
    HINTS = {"progress": "↑ ↓ scroll"}

    def lines(self, width: int) -> Iterator[Part]:
        board = self.board_as(TogetherBoard)
        count = f" {board.known} of {len(board.rows)} rows"
        yield ""
        yield text(meter(board.known, len(board.rows), width - len(count), GOOD), (count, "bold"))
        yield ""
        for row in board.by_state:
            yield _row(row, min(52, width // 2 + 10))


def _row(row: DealtRow, room: int) -> Part:
    title = fit(row.title, room)
    if row.answer is not None:
        return text(("✓ ", GOOD), title, " ", (row.answer, DIM))
    if row.dealt_to:
        return text(("▶ ", KEY), title, " ", (row.dealt_to, KEY))
    return text(("? ", WARN), title)
