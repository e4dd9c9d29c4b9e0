"""The base class of pages that are an editable grid: the scorepad, the win check and "Match the table"."""

from collections.abc import Sequence
from functools import partial

from companion.conversation.box.answers import with_box_answers
from companion.conversation.messages import Advice, line
from companion.conversation.page import COMMANDS_THAT_KEEP_FORM, Pasted, Picked, Pointed, Reply, Typed, Written
from companion.conversation.place import BaseDevice
from companion.conversation.play.game_place import GamePlace, MoveInput, abridged
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.blocks import At, Grid, GridRow, Span
from companion.core.errors import StaleChange, Unreadable
from companion.core.game import AnyGame
from companion.core.text.english import counted
from companion.core.text.matching import slug
from companion.core.text.user_text import cited

_PASTED_ROWS_SHOWN = 13


class GridPlace(GamePlace):
    """A grid in which writing in a cell enters a move. A subclass gives at least `rows` and `move_for_cell`."""

    FIRST_PLAYER_COLUMN = 1
    ALLOWS_RELATIVE_VALUES = True
    """Whether a signed number, such as +2, is added to the cell's value instead of replacing it."""

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self.cursor: At = (0, 1)
        self.is_done = False
        """Whether the cursor has passed the last cell, so that no cell is selected."""
        self._player = device.player

    # What a subclass may override.

    def headings(self) -> tuple[str, ...]:
        """Return the columns' headings, from column 1 on."""
        return self.players

    def rows(self) -> tuple[GridRow, ...]:
        raise NotImplementedError

    def move_for_cell(self, game: AnyGame, at: At, typed: str) -> str:
        """Return the move, in notation, that sets cell `at` to `typed`, or "" if the cell has that value already."""
        raise NotImplementedError

    def advance(self) -> None:
        """Move the cursor to the next cell."""
        self.cursor = min((at for at in self.editable_cells() if at > self.cursor), default=self.cursor)

    def player_changed(self) -> None:
        """Hook called when the device starts answering for a different player, to reposition the cursor."""

    def tapped(self) -> Task[None] | None:
        """React to a click or a tap on the cursor's cell."""
        return None

    def can_edit_column(self, column: int) -> bool:
        """Return whether this device may edit `column`. A player's device cannot edit other players' columns."""
        seat = column - self.FIRST_PLAYER_COLUMN
        return self.seat is None or seat < 0 or seat == self.seat

    # The cursor.

    def grid(self) -> Grid:
        rows = self.rows()
        columns = [column for column in range(1, len(self.headings()) + 1) if self.can_edit_column(column)]
        cells = tuple((number, at) for number, row in enumerate(rows) for at in columns if any(row.cells[at - 1 : at]))
        return Grid(self.headings(), rows, cells, self.cursor, self.is_done)

    def editable_cells(self) -> tuple[At, ...]:
        """Return the cells that this device can write in, in reading order."""
        return self.grid().open

    def go_to(self, at: At) -> None:
        """Move the cursor to the cell `at`, and resume prompting for a value."""
        self.cursor, self.is_done = at, False

    def follow_game(self) -> None:
        if self._player != self.device.player:
            self._player = self.device.player
            self.player_changed()
        super().follow_game()
        self.keep_cursor_on_a_cell()

    def keep_cursor_on_a_cell(self) -> None:
        """Move the cursor to the nearest editable cell if its current cell is no longer editable."""
        cells, (row, column) = self.editable_cells(), self.cursor
        if cells and self.cursor not in cells:
            self.cursor = min(cells, key=lambda at: (abs(at[0] - row), abs(at[1] - column)))

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        if reply in COMMANDS_THAT_KEEP_FORM:
            return super().interrupt_form(reply)
        self.brief_message = (line(Span("Answer the question below first.", "warning"), Advice.GO_BACK),)
        return False

    def pointed(self, reply: Pointed) -> Task[None] | None:
        if (reply.row, reply.column) not in self.editable_cells():
            return None
        self.go_to((reply.row, reply.column))
        return self.tapped() if reply.is_tap else None

    # Writing.

    def take(self, reply: Reply) -> Task[None] | None:
        if isinstance(reply, Written):
            return self.written(reply) if (reply.row, reply.column) in self.editable_cells() else None
        return super().take(reply)

    def typed(self, reply: Typed) -> Task[None]:
        if text := reply.text.strip():
            yield from self.write(text, moves_on=reply.moves_on)

    def written(self, reply: Written) -> Task[None]:
        """Move the cursor to the reply's cell, and enter the reply's text there."""
        if text := reply.text.strip():
            self.go_to((reply.row, reply.column))
            yield from self.write(text, moves_on=True)

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        """Enter `text` in the cursor's cell. A relative value such as +2 is redone if someone else saves first."""
        if self.is_done or self.cursor not in self.editable_cells():
            raise Unreadable(f"{cited(text)} was not entered: no cell is picked.")
        at = self.cursor
        while True:
            move = yield from with_box_answers(self, lambda game: self.move_for_cell(game, at, text))
            seen = self.shared.revision if text[0] in "+-" and self.ALLOWS_RELATIVE_VALUES else None
            try:
                yield from self.enter(MoveInput(move, seen, needs_same_revision=True))
                break
            except StaleChange:
                if seen in (None, self.shared.revision):
                    raise
        self.tasks.hold("")
        if moves_on:
            self.advance()

    def pasted(self, reply: Pasted) -> Task[None]:
        """Show which cell each pasted value would go in and, once confirmed, save all of them or none."""
        grid = self.grid()
        try:
            cells = _pasted_cells(reply.rows, grid, self.FIRST_PLAYER_COLUMN)
            moves = yield from with_box_answers(self, partial(self._moves_for, cells, grid))
        except Unreadable as error:
            raise Unreadable(f"Nothing of the paste was entered. {error.message}") from None
        by_row: dict[str, list[str]] = {}
        for (row, column), figure in cells:
            by_row.setdefault(grid.rows[row].label.strip(), []).append(f"{grid.headings[column - 1]} {figure}")
        detail = abridged([f"{label}: {' · '.join(figures)}" for label, figures in by_row.items()], _PASTED_ROWS_SHOWN)
        seen = self.seen
        self.say()
        yield from confirm_or_withdraw(f"Enter the {counted(len(cells), 'pasted cell')}?", detail, id="paste")
        yield from self.enter_line(moves, seen)
        self.go_to(cells[-1][0])
        self.advance()

    def _moves_for(self, cells: Sequence[tuple[At, str]], grid: Grid, game: AnyGame) -> str:
        """Return one line of moves that sets all the `cells`. Each move takes the earlier ones into account."""
        moves: list[str] = []
        for (row, column), figure in cells:
            try:
                if move := self.move_for_cell(game, (row, column), figure):
                    moves.append(move)
                    game = MoveInput(move, None).enter(game)
            except Unreadable as error:
                label, heading = grid.rows[row].label.strip(), grid.headings[column - 1]
                raise Unreadable(f"{label}, {heading}: {error.message}") from None
        return "; ".join(moves)


def _pasted_cells(lines: Sequence[Sequence[str]], grid: Grid, first_player_column: int) -> list[tuple[At, str]]:
    """Return (cell, text) for each pasted value, placed by pasted headings and row labels, or else from the cursor."""
    labels = [row.label.strip() for row in grid.rows]
    named_columns = [_index_of(heading, ["", *grid.headings]) for heading in lines[0]]
    first_line = 1 if any(named_columns) else 0
    has_labels = any(_index_of(pasted[0], labels) is not None for pasted in lines[first_line:])
    first_figure = 1 if has_labels else 0
    if grid.is_done and not has_labels:
        raise Unreadable("Pick the cell where it starts, and paste again.")

    top, left = (grid.cursor[0], 1) if has_labels else grid.cursor
    width = max(map(len, lines)) - first_figure
    fits_the_players = width <= len(grid.headings) + 1 - first_player_column
    is_meant_for_cursor = width == 1 and not has_labels and grid.cursor in grid.open
    if fits_the_players and not is_meant_for_cursor:
        left = max(left, first_player_column)
    columns = [*named_columns[first_figure:], *[None] * width] if first_line else list(range(left, left + width))

    cells = []
    for down, pasted in enumerate(lines[first_line:]):
        row = _index_of(pasted[0], labels) if has_labels else top + down
        for column, figure in zip(columns, pasted[first_figure:], strict=False):
            if not figure:
                continue
            if row is None:
                raise Unreadable(f"No row here is called {cited(pasted[0])}.")
            if column is None or (row, column) not in grid.open:
                raise Unreadable(f"There is no cell for {cited(figure)}, in its line {first_line + down + 1}.")
            cells.append(((row, column), figure))
    if not cells:
        raise Unreadable("It holds no figure.")
    return cells


def _index_of(pasted: str, labels: Sequence[str]) -> int | None:
    """Return the index of the label that matches `pasted`, ignoring case and punctuation. Digits alone never match."""
    if not pasted or pasted.isdigit():
        return None
    return next((at for at, label in enumerate(labels) if label and slug(label) == slug(pasted)), None)
