"""Everyone who has played, a line each; or the games that a merge is about to change."""

from collections.abc import Iterable

from textual.content import Content
from textual.widget import Widget

from companion.app.boards.tables import text_table
from companion.app.screens.kinds import ListScreen
from companion.app.text import WARN, Part, stacked, text
from companion.app.widgets.picture import Picture
from companion.conversation.playlog.people import PeopleBoard

_MARGINS = 3
"""The list's padding and its scroll bar."""


class PeopleScreen(ListScreen):
    GUIDE = (
        "↑ and ↓ pick a person. Merging gives them another name in every game, the trash included: someone else's, or a"
        " new spelling. You see the games first, and a merge can be undone, even after later moves. Games and wins are"
        " those of the statistics; the rest are unfinished, copies, left out or deleted."
    )
    KEYS = {"merge": "c"}
    HINTS = {"person": "↑ ↓ pick a person", "games": "↑ ↓ scroll"}
    _listed: object = None
    _header: Part = ""

    @property
    def at(self) -> int:
        return self.board_as(PeopleBoard).at

    def body(self) -> Iterable[Widget]:
        header = Picture(lambda width, height: [text(" ", self._header)])
        header.styles.height = 1
        yield from (header, self.rows)

    def draw(self) -> None:
        listing, width = self.board_as(PeopleBoard).listing, self.app.size.width - _MARGINS
        if (listing, width) == self._listed:
            self.rows.point_at(self.at)
            return
        self._listed = listing, width
        _, header, *rows = text_table(listing, width)
        self._header = header if rows else ""
        self.rows.show([text(row) for row in rows], self.at)
        super().draw()

    def message(self) -> Content:
        notes = [text((note, WARN)) for note in self.board_as(PeopleBoard).notes]
        return stacked(filter(None, [super().message(), *notes]))
