"""A screen on which moves are entered, guided or typed, under a picture of the table."""

from collections.abc import Iterable

from textual.widget import Widget

from companion.app.boards.board import draw_table, least_height
from companion.app.screens.kinds import GameScreen
from companion.app.text import Part
from companion.app.typed_keys import begins_move, first_words
from companion.app.widgets.chips import Chip
from companion.app.widgets.picture import Picture
from companion.conversation.mend.log_entries import TableBoard
from companion.conversation.page import Page, Picked
from companion.forms.steps import Takes

_WAY_ON_KEYS = {"rules": "Ctrl+G", "forget": "Esc"}


def ways_on(page: Page, typed: str) -> list[Chip]:
    """The chips for a refused move, while it stands on the line."""
    if page.draft is None or typed != page.draft.text:
        return []
    return [Chip(way.label, Picked(way.id), _WAY_ON_KEYS.get(way.id, "")) for way in page.ways_on]


class MenuScreen(GameScreen):
    """A move is picked from a menu, or typed."""

    def chips(self) -> list[Chip]:
        """A menu loses any key that a player's name starts with, since that key begins a typed move."""
        if self.page.question.topic != "menu":
            return super().chips()
        initials = {name[0].lower() for name in self.page.players}
        return [chip._replace(key="") if chip.key in initials else chip for chip in super().chips()]

    def hint(self) -> str:
        question = self.page.question
        if question.topic != "menu":
            return super().hint()
        if question.takes is Takes.NUMBER:
            return "then Enter; or type a move"
        return f"or type a move: {question.hint}"

    @property
    def takes_text(self) -> bool:
        return True

    @property
    def types_letters(self) -> bool:
        return True

    def could_begin(self, typed: str) -> bool:
        return super().could_begin(typed) or begins_move(typed, first_words(self.page))

    def suggestions(self, typed: str) -> list[Chip] | None:
        if chips := ways_on(self.page, typed):
            return chips
        if completions := super().suggestions(typed):
            completions[0] = completions[0]._replace(key="Tab")
        return completions


class MovesScreen(MenuScreen):
    def body(self) -> Iterable[Widget]:
        self.add_class(f"-{self.board_as(TableBoard).game}")
        yield Picture(self._picture, classes="board")

    def _picture(self, width: int, height: int) -> list[Part]:
        return draw_table(self.board_as(TableBoard), self.page.players, self.app.size, height)

    def least_body(self) -> int:
        return least_height(self.board_as(TableBoard), self.app.size)
