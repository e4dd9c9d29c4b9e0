"""A screen that is a grid of cells. However a cell is left, what is typed in it is booked or the user is told."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.app.screens.game import NOT_BOOKED, GameScreen
from companion.app.text import BAD, DIM, WARN, text
from companion.app.widgets.grid import STEERING, Grid
from companion.conversation.entry import Entry
from companion.conversation.pasting import At, Layout, glimpse, place
from companion.core.errors import CompanionError, Unreadable
from companion.core.game import AnyGame
from companion.core.text.english import counted
from companion.core.text.user_text import cited
from companion.guide.pickers import confirm
from companion.store.games import GameFile


class _Pasted(NamedTuple):
    lines: list[str]
    said: list[str]


class CellScreen(GameScreen):
    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self.grid = Grid(lambda cell: self.leaving(partial(self.clicked, cell)))
        self.is_done = False
        """The cursor is past the last cell."""

    def layout_of_cells(self) -> Layout:
        raise NotImplementedError

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        """The line that writes this text in a cell, or none if the cell holds it already."""
        raise NotImplementedError

    def advance(self) -> None:
        """On to the next cell."""
        self.grid.steer("tab")
        self.redraw()

    def book(self, typed: str, then: Callable[[], object]) -> None:
        """Writes in the cursor's cell, and goes on only if that worked."""
        try:
            if self.is_done or self.grid.at not in self.grid.open:
                raise Unreadable(f"{cited(typed)} was not booked: no cell is picked.")
            line = self.cell_line(self.game, self.grid.at, typed)
        except CompanionError as error:
            self.failed(error, partial(self.book, typed, then))
            return
        if line:
            seen = self.game.lines if typed[0] in "+-" else None  # such a figure may count from the one in view
            self.submit(Entry(line, seen, rests_on_seen=True), then)
        else:
            self.prompt.line.put("")
            then()

    def typed(self, line: str) -> None:
        if line.strip():
            self.prompt.line.put(line)  # a click on Enter has cleared it
            self.book(line.strip(), self.advance)

    def leaving(self, then: Callable[[], object]) -> None:
        if self.prompt.busy:
            self.say(("Answer the question below first, or press Esc.", WARN))
        elif typed := self.prompt.line.value.strip():
            self.book(typed, then)
        else:
            self.prompt.line.put("")
            then()

    def steer(self, key: str) -> bool:
        if key in STEERING:
            self.leaving(partial(self._follow, key))
        return key in STEERING

    def _follow(self, key: str) -> None:
        if self.is_done:
            self.is_done = False
        elif key == "tab":
            self.advance()
        else:
            self.grid.steer(key)
        self.redraw()

    def clicked(self, cell: At) -> None:
        self.grid.at, self.is_done = cell, False
        self.redraw()

    def failed(self, error: CompanionError, again: Callable[[], object], line: str = "") -> None:
        """A refused figure is not typed over, or one who does not look up would fill each later cell with the wrong one."""
        super().failed(error, again, line)
        if self.prompt.line.value and not self.prompt.busy:
            self.prompt.line.put(self.prompt.line.value)
            self.say(text(self.said, (" Correct it, or press Esc to clear it.", DIM)))
            self.app.bell()

    def pasted(self, rows: list[list[str]]) -> None:
        if typed := self.prompt.line.value.strip():
            self.say((f"The paste was not taken: {cited(typed)} is not booked yet. Press Enter or Esc first.", WARN))
        else:
            self._take_paste(rows)

    def _take_paste(self, rows: list[list[str]]) -> None:
        layout = self.layout_of_cells()
        try:
            cells = place(rows, layout, None if self.is_done else self.grid.at)
            pasted = self._lines_for(cells, layout)
        except Unreadable as error:
            self.say((f"Nothing of the paste was booked. {error.message}", BAD))
            return
        except CompanionError as error:
            self.failed(error, partial(self._take_paste, rows))
            return

        def go_on() -> None:
            self.grid.at, self.is_done = cells[-1][0], False
            self.advance()

        def answered(yes: bool) -> None:
            if not yes:
                self.say((NOT_BOOKED, DIM))
            elif pasted.lines:
                self.submit(entry, go_on)
            else:
                go_on()

        entry = Entry("; ".join(pasted.lines), self.game.lines)
        question = f"Book the {counted(len(cells), 'pasted cell')}?"
        self.say("")
        self.prompt.run(partial(confirm, question, "Yes", "No", glimpse(pasted.said, 13), -1), answered)

    def _lines_for(self, cells: Sequence[tuple[At, str]], layout: Layout) -> _Pasted:
        """Each cell is written on the game as the cells before it have left it."""
        lines: list[str] = []
        said: dict[int, list[str]] = {}
        game = self.game
        for (row, column), typed in cells:
            try:
                if line := self.cell_line(game, (row, column), typed):
                    lines.append(line)
                    game = self.file.preview(Entry("; ".join(lines), None).enter)
            except Unreadable as error:
                raise Unreadable(f"{layout.rows[row]}, {layout.columns[column]}: {error.message}") from None
            said.setdefault(row, []).append(f"{layout.columns[column]} {typed}")
        return _Pasted(lines, [f"{layout.rows[row]}: {' · '.join(figures)}" for row, figures in said.items()])
