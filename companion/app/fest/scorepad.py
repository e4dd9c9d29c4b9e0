"""Fest Season's scorepad: a column for each player, a row for each genre and category."""

from rich.cells import cell_len, chop_cells
from textual.content import Content

from companion.app.figures import DrawnCell, draw_grid
from companion.app.layout import large_text, split_width, stacked
from companion.app.messages import SMALLEST
from companion.app.screens.inputs import GridScreen
from companion.app.screens.questions import command_key
from companion.app.styles import DIM, FAINT, GOOD, KEY, WARN, hue, seat_hue
from companion.app.text import Part, cut_distinctly, joined, right, text
from companion.app.widgets.body import Body
from companion.app.widgets.chips import Chip, keypad
from companion.conversation.page import Choice, Picked, Typed
from companion.core.blocks import GridCell
from companion.fest.forms.pieces import ScoredPiece, Tray
from companion.fest.pages.scorepad import ColumnProgress, ScorepadBoard, Total
from companion.fest.rulebook import SLOTS

_LEAST_LABELS, _WORTH = 13, 8


class ScorepadScreen(GridScreen):
    BINDINGS = [command_key("ctrl+s", "scores", "Winner", "Reveal the scores and the winner")]
    types_letters = True

    @property
    def _worth_width(self) -> int:
        return 1 if self.page.board.is_paper else _WORTH

    @property
    def _label_width(self) -> int:
        """The width of the first column, which grows with the window to show more of an end objective's name."""
        return _LEAST_LABELS + _WORTH - self._worth_width + max(0, self.content_width - SMALLEST.width) // 4

    @property
    def _widths(self) -> list[int]:
        """The widths of the players' columns."""
        return split_width(self.content_width - self._label_width - self._worth_width - 1, len(self.page.players))

    def lay_out(self, width: int, height: int) -> Body:
        board: ScorepadBoard = self.page.board
        worth, *names = board.grid.headings
        widths, worth_width = self._widths, self._worth_width
        rows: list[list[DrawnCell]] = [["", right((f"{worth} ", DIM), worth_width)]]
        for seat, room in enumerate(widths):
            rows[0].append(right((f"{cut_distinctly(names, room - 2)[seat]} ", f"bold {seat_hue(seat)}"), room))
        genres, categories = board.grid.rows[: board.genres], board.grid.rows[board.genres :]
        for number, row in enumerate(genres):
            rows.append([(f" {row.label}", hue(number)), *map(_cell, row.cells, [worth_width, *widths])])
        labels = cut_distinctly([row.label for row in categories], self._label_width + worth_width - 1)
        for label, row in zip(labels, categories, strict=True):
            rows.append([*_across_two_columns(label, self._label_width), *map(_cell, row.cells[1:], widths)])
        if board.totals:
            rows.append([(" TOTAL", WARN), "", *map(self._total, board.totals, widths)])
        else:
            rows.append([(" FILLED IN", WARN), "", *map(_progress, board.progress, widths)])
        grid = draw_grid(board.grid, [self._label_width, worth_width, *widths], rows, room=self.app.size.height - 13)
        return grid._replace(margin=self.margin)

    def _total(self, total: Total, width: int) -> DrawnCell:
        """Draw a player's total, with a question mark if a value from the box is still missing."""
        if total.is_waiting:
            return right((f"{total.points}? ", WARN), width)
        if self.is_tall:
            return [right(line, width) for line in large_text(total.points, WARN)]
        return right((f"{total.points} ", WARN), width)

    def message(self) -> Content:
        """Return the message. If the selected cell is too narrow to show how its points arise, add that on a line."""
        said = super().message()
        board: ScorepadBoard = self.page.board
        if board.tray:
            return stacked(filter(None, [said, _draw_tray(board.tray)]))
        row, column = board.grid.cursor
        if self.page.question.topic != "cell" or column < board.first_player_column:
            return said
        cell = board.grid.rows[row].cells[column - 1]
        if cell is None or _facts(cell, self._widths[column - board.first_player_column]) == cell.facts:
            return said
        spelt_out = text(("▶ ", KEY), (f"{cell.figure} VP", "bold"), f": {cell.facts}")
        return stacked([said, spelt_out]) if said else spelt_out

    def could_begin(self, typed: str) -> bool:
        """Return whether `typed` can start an answer. Cells also accept @ for slots, and the projects field words."""
        question = self.page.question
        is_word = typed[0].isalpha() and question.field == "projects"
        return super().could_begin(typed) or (question.topic == "cell" and (typed[0] == "@" or is_word))

    def chips(self) -> list[Chip]:
        """Return the chips, with a keypad for a cell. Of the pieces that are laid, only the last can be taken back."""
        tray = self.page.board.tray
        earlier = [Picked(f"remove {index}") for index in range(len(tray.laid) - 1)] if tray else []
        chips = [chip for chip in super().chips() if chip.leads_to not in earlier]
        if self.page.question.topic == "cell":
            chips[1:1] = keypad("", "-")
        return chips

    def chip(self, choice: Choice) -> Chip:
        chip, tray = super().chip(choice), self.page.board.tray
        if tray and tray.row == "stages" and (board := tray.offered.get(choice.id)):
            return chip._replace(label="★" * board.stars if board.figure is None else _slots(board.figure))
        return chip._replace(label="Take back", key="<") if choice.id.startswith("remove ") else chip

    def number_pad(self, typed: str) -> list[Chip] | None:
        return [Chip("Enter", Typed(typed)), *keypad(typed, "+-x")] if self.page.question.topic == "cell" else None


def _draw_tray(tray: Tray) -> Content:
    """Draw the pieces that are laid on one line, and then their points."""
    if not tray.laid:
        return text(("Nothing is added yet.", DIM))
    points = (f" = {tray.points} VP", WARN) if tray.points else ""
    return text(joined(map(_draw_piece, tray.laid), " "), points)


def _slots(artists: int) -> str:
    return "■" * artists + "□" * (len(SLOTS) - artists)


def _draw_piece(piece: ScoredPiece) -> Part:
    face = piece.label
    if piece.kind == "token":
        face = f"■ {piece.label}"
    elif piece.kind == "board":
        slots = "?" if piece.figure is None else _slots(piece.figure)
        face = f"{'★' * piece.stars} {slots}"
    colour = hue(piece.colour)
    return text(("▐", colour), (face, f"bold reverse {colour}"), ("▌", colour))


def _progress(progress: ColumnProgress, width: int) -> Part:
    return right(("✓ ", GOOD) if progress.is_finished else (f"{progress.filled}/{progress.cells} ", WARN), width)


def _across_two_columns(label: str, first_width: int) -> list[Part]:
    """Split a long label into the cells of the first two columns."""
    left, *rest = chop_cells(f" {label}", first_width)
    return [(left, "bold"), ("".join(rest), "bold")]


def _points(cell: GridCell) -> Content:
    figure = (f"{cell.figure:>2}", "bold") if cell.figure else (" ·", FAINT)
    return text(" ", figure, " ")


def _facts(cell: GridCell, width: int) -> str:
    """Return the longest of the cell's explanations of its points that fits in `width`, or "" if none does."""
    room = width - 1 - _points(cell).cell_length
    return next((facts for facts in (cell.facts, *cell.shorter_facts) if cell_len(facts) <= room), "")


def _cell(cell: GridCell | None, width: int) -> Part:
    if cell is None:
        return ""
    return right(text((_facts(cell, width), DIM), _points(cell)), width)
