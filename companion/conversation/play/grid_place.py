"""A grid of cells with a cursor: the scorepad, the win check and "match the table" are all one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.box.answers import with_box_answers
from companion.conversation.messages import Advice, line
from companion.conversation.page import KEEP_THE_QUESTION, Pasted, Picked, Pointed, Reply, Typed, Written
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.game_place import GamePlace
from companion.conversation.play.pasting import Layout, find_cells, glimpse
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.blocks import At, Grid, GridRow, Span
from companion.core.errors import Overtaken, Unreadable
from companion.core.game import AnyGame
from companion.core.text.english import counted
from companion.core.text.user_text import cited

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_PASTED_ROWS_SHOWN = 13


class _Paste(NamedTuple):
    lines: list[str]
    said: list[str]


class GridPlace(GamePlace):
    FIRST_PLAYER_COLUMN = 1
    COUNTS_FROM_CELL = True
    """Whether a figure with a sign is added to what the cell holds."""

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self.cursor: At = (0, 1)
        self.is_done = False
        self._player = device.player

    # What each grid gives.

    def headings(self) -> tuple[str, ...]:
        return self.game.setup.players

    def rows(self) -> tuple[GridRow, ...]:
        raise NotImplementedError

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        """The line that writes this text in a cell; "" if the cell holds it already."""
        raise NotImplementedError

    def changed_hands(self) -> None:
        """Put the cursor where it belongs for the player whom the device now answers for."""

    def advance(self) -> None:
        """Moves the cursor on after a cell."""
        self.cursor = min((at for at in self.open_cells() if at > self.cursor), default=self.cursor)

    def is_open_to_seat(self, column: int) -> bool:
        """A player's own device writes in that player's column, and in any that is nobody's."""
        seat = column - self.FIRST_PLAYER_COLUMN
        return self.seat is None or seat < 0 or seat == self.seat

    # What all grids share.

    def open_cells(self) -> tuple[At, ...]:
        return self._open_among(self.rows())

    def _open_among(self, rows: Sequence[GridRow]) -> tuple[At, ...]:
        return tuple(
            (number, column)
            for number, row in enumerate(rows)
            for column, cell in enumerate(row.cells, 1)
            if cell and self.is_open_to_seat(column)
        )

    def grid(self) -> Grid:
        rows = self.rows()
        return Grid(self.headings(), rows, self._open_among(rows), self.cursor, self.is_done)

    def follow_game(self) -> None:
        if self._player != self.device.player:
            self._player = self.device.player
            self.changed_hands()
        super().follow_game()
        self.keep_cursor_on_a_cell()

    def keep_cursor_on_a_cell(self) -> None:
        cells, (row, column) = self.open_cells(), self.cursor
        if cells and self.cursor not in cells:
            self.cursor = min(cells, key=lambda at: (abs(at[0] - row), abs(at[1] - column)))

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        if reply in KEEP_THE_QUESTION:
            return super().interrupt_form(reply)
        self.aside = (line(Span("Answer the question below first.", "warning"), Advice.GO_BACK),)
        return False

    def pointed(self, reply: Pointed) -> Task[None] | None:
        if (reply.row, reply.column) not in self.open_cells():
            return None
        self.cursor, self.is_done = (reply.row, reply.column), False
        return self.tapped() if reply.is_tap else None

    def tapped(self) -> Task[None] | None:
        """Acts on the cell that was touched."""
        return None

    def typed(self, reply: Typed) -> Task[None]:
        if text := reply.text.strip():
            yield from self.write(text, moves_on=reply.moves_on)

    def take(self, reply: Reply) -> Task[None] | None:
        if isinstance(reply, Written):
            return self.written(reply)
        return self._pasted(reply) if isinstance(reply, Pasted) else super().take(reply)

    def written(self, reply: Written) -> Task[None]:
        if (reply.row, reply.column) in self.open_cells() and (text := reply.text.strip()):
            self.cursor, self.is_done = (reply.row, reply.column), False
            yield from self.write(text, moves_on=True)

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        """Writes in the cursor's cell."""
        if self.is_done or self.cursor not in self.open_cells():
            raise Unreadable(f"{cited(text)} was not booked: no cell is picked.")
        while not (yield from self._try_to_write(self.cursor, text)):
            pass
        self.tasks.hold("")
        if moves_on:
            self.advance()

    def _try_to_write(self, at: At, text: str) -> Task[bool]:
        """Returns False if the text is a step such as +2, and someone changed the game before it could be saved."""
        move = yield from with_box_answers(self, lambda: self.cell_line(self.game, at, text))
        seen = self.shared.revision if text[0] in "+-" and self.COUNTS_FROM_CELL else None
        try:
            yield from self.enter(MoveInput(move, seen, counts_from_seen=True))
        except Overtaken:
            if seen in (None, self.shared.revision):
                raise
            return False
        return True

    def _pasted(self, reply: Pasted) -> Task[None]:
        """Shows where each figure would go, and then books all of them or none."""
        layout = Layout(
            [row.label.strip() for row in self.rows()],
            ["", *self.headings()],
            self.open_cells(),
            self.FIRST_PLAYER_COLUMN,
        )
        try:
            cells = find_cells(reply.rows, layout, None if self.is_done else self.cursor)
            paste = yield from with_box_answers(self, partial(self._lines_for, cells, layout))
        except Unreadable as error:
            raise Unreadable(f"Nothing of the paste was booked. {error.message}") from None
        entry = MoveInput("; ".join(paste.lines), self.seen)
        question = f"Book the {counted(len(cells), 'pasted cell')}?"
        self.say()
        yield from confirm_or_withdraw(question, glimpse(paste.said, _PASTED_ROWS_SHOWN))
        yield from self.enter(entry)
        self.cursor, self.is_done = cells[-1][0], False
        self.advance()

    def _lines_for(self, cells: Sequence[tuple[At, str]], layout: Layout) -> _Paste:
        """Each cell is written on the game as the cells before it have left it."""
        lines: list[str] = []
        figures: dict[str, list[str]] = {}
        game = self.game
        for (row, column), typed in cells:
            label, heading = layout.rows[row], layout.columns[column]
            try:
                if move := self.cell_line(game, (row, column), typed):
                    lines.append(move)
                    game = self.shared.preview(MoveInput("; ".join(lines), None).enter)
            except Unreadable as error:
                raise Unreadable(f"{label}, {heading}: {error.message}") from None
            figures.setdefault(label, []).append(f"{heading} {typed}")
        return _Paste(lines, [f"{label}: {' · '.join(said)}" for label, said in figures.items()])
