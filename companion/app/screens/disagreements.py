"""Two boxes side by side, where they disagree."""

from collections.abc import Iterator

from textual.content import Content

from companion.app.screens.kinds import ListScreen
from companion.app.text import DIM, WARN, fit, stacked, text, wrapped
from companion.conversation.box.reports import BothSides
from companion.conversation.box.sharing import DisagreementsBoard


class DisagreementsScreen(ListScreen):
    GUIDE = (
        "Everything else has been added already. On these rows and cards the two boxes say different things, and yours"
        " stays unless you take theirs. A card is taken whole. Games that you have begun keep their own numbers."
    )
    KEYS = {"take": "1", "take_all": "2"}
    HINTS = {"row": "↑ ↓ pick a row"}

    @property
    def at(self) -> int:
        return self.board_as(DisagreementsBoard).at

    def draw(self) -> None:
        board = self.board_as(DisagreementsBoard)
        self.rows.show([stacked(self._row(row, board.whose)) for row in board.rows], self.at)

    def _row(self, row: BothSides, whose: str) -> Iterator[Content]:
        yield text(("≠ ", WARN), (row.title, "bold"))
        indent = len(whose) + 4
        for label, value, style in (("Yours", row.mine, ""), (whose, row.theirs, "$text-accent")):
            for number, line in enumerate(wrapped((value, style), self.app.size.width - indent - 4)):
                yield text(fit(("" if number else f"  {label}", DIM), indent), line)
