"""A screen that is a grid of cells: the keys that move its cursor, and its number pad."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.content import Content
from textual.widget import Widget

from companion.app.screens.kinds import FillingScreen, GameScreen
from companion.app.screens.moves import ways_on
from companion.app.text import DIM, WARN, text
from companion.app.widgets import grid as widget
from companion.app.widgets.chips import Chip, keypad
from companion.conversation.page import Page, Picked, Pointed, Reply, Typed
from companion.conversation.place import Place
from companion.core.blocks import At, Grid
from companion.core.text.user_text import cited

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_STEERING = (*_ARROWS, "tab", "shift+tab")


def _cell_after(key: str, grid: Grid) -> At:
    """Tab goes through the cells in reading order, and an arrow to the nearest one in its direction."""
    if key == "tab":
        return min((at for at in grid.open if at > grid.cursor), default=grid.cursor)
    if key == "shift+tab":
        return max((at for at in grid.open if at < grid.cursor), default=grid.cursor)
    (row, column), (down, across) = grid.cursor, _ARROWS[key]
    if down:
        ahead = [at for at in grid.open if (at[0] - row) * down > 0]
    else:
        ahead = [at for at in grid.open if at[0] == row and (at[1] - column) * across > 0]
    return min(ahead, key=lambda at: (abs(at[0] - row), abs(at[1] - column)), default=grid.cursor)


class GridScreen(FillingScreen, GameScreen):
    def __init__(self, place: Place, page: Page) -> None:
        super().__init__(place, page)
        self._widget = widget.Grid(self._clicked)
        self._in_view: Sequence[int] = ()

    @property
    def grid(self) -> Grid:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield self._widget

    def draw_grid(
        self, widths: Sequence[int], rows: Sequence[Sequence[widget.Cell]], room: int = 0, in_view: Sequence[int] = ()
    ) -> None:
        """`in_view` are the page's rows that are drawn, where those are not all. The cursor's is among them."""
        grid = self.grid
        self._in_view = in_view or range(len(grid.rows))
        drawn_at = {row: number for number, row in enumerate(self._in_view)}
        open_cells = [(drawn_at[row], column) for row, column in grid.open if row in drawn_at]
        cursor = (drawn_at[grid.cursor[0]], grid.cursor[1]) if grid.open and not grid.is_done else None
        self._widget.show(widths, rows, open_cells, cursor, room)

    def asked(self) -> str:
        question = self.page.question
        if question.topic == "done":
            return f"{question.prompt} · To change a figure, use the arrows or click it"
        return question.prompt

    def number_pad(self, typed: str, signs: str = "") -> list[Chip]:
        return [Chip("Enter", Typed(typed)), *keypad(typed, signs)]

    @property
    def _is_refused(self) -> bool:
        draft = self.page.draft
        return draft is not None and draft.why == "refused" and not self.page.question.is_in_form

    def answered(self, reply: Reply) -> None:
        """A refused figure is not typed over, or one who does not look up would fill each later cell with the wrong one."""
        if self._is_refused and self.prompt.line.selected_text:
            self.prompt.line.put(self.prompt.line.value)
            self.prompt.refused = self.prompt.line.value
            self.app.bell()

    def message(self) -> Content:
        if self._is_refused and self.prompt.line.value:
            return text(super().message(), (" Correct it, or press Esc to clear it.", DIM))
        return super().message()

    def pasted(self, rows: list[list[str]], typed: str) -> None:
        if typed.strip():
            not_taken = f"The paste was not taken: {cited(typed.strip())} is not booked yet. Press Enter or Esc first."
            self.show_message((not_taken, WARN))
        else:
            super().pasted(rows, "")

    def suggestions(self, typed: str) -> list[Chip] | None:
        return ways_on(self.page, typed) or None

    def steer(self, key: str) -> bool:
        """After a refusal, up and down mark the ways on."""
        if key in ("up", "down") and ways_on(self.page, self.prompt.line.value):
            return False
        has_next = any(choice.id == "next" for choice in self.page.question.choices)
        if key == "tab" and has_next:
            typed = self.prompt.line.value.strip()
            self.send(Typed(typed) if typed else Picked("next"))
        elif key in _STEERING:
            self.leaving(partial(self._follow, key))
        return key in _STEERING

    def _follow(self, key: str) -> None:
        """Past the last cell, any key first brings the cursor back."""
        grid = self.grid
        self.send(Pointed(*(grid.cursor if grid.is_done else _cell_after(key, grid))))

    def _clicked(self, at: At) -> None:
        self.leaving(partial(self.send, Pointed(self._in_view[at[0]], at[1], is_tap=True)))
