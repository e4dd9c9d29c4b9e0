"""The box: every printed number, to look at, to correct, or to answer before a game."""

from textual.content import Content

from companion.app.screens.kinds import GameScreen, ListScreen
from companion.app.text import DIM, GOOD, WARN, fit, text
from companion.conversation.box.rows import BoxBoard, BoxRow


class BoxScreen(ListScreen, GameScreen):
    GUIDE = (
        "The rulebooks leave out most printed numbers, so the app reads them from your own copy. Each value is asked for when"
        " a move first needs it, or here all at once; stop with Esc whenever you like. Any answer can be changed."
    )
    KEYS = {
        "together": "&",
        "ask_all": "a",
        "value": "v",
        "find": "/",
        "add": "+",
        "share": "s",
        "friend": "f",
    }
    HINTS = {"row": "↑ ↓ pick a row"}

    @property
    def at(self) -> int:
        return self.board_as(BoxBoard).at

    def draw(self) -> None:
        self.rows.show([self._row(row) for row in self.board_as(BoxBoard).rows], self.at)

    def _row(self, row: BoxRow) -> Content:
        title = fit(row.title, min(50, self.app.size.width // 2 + 2))
        if row.answer:
            return text(("✓ ", GOOD), title, " ", row.answer)
        if row.so_far:
            return text(("◐ ", WARN), title, " ", row.so_far)
        return text(("? ", WARN), title, " ", ("not known yet", DIM))
