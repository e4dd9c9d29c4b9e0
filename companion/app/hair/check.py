"""Hair Band's win check screens: the grid for entering each band's numbers, and the Record Deal result."""

from collections.abc import Iterator

from textual.content import Content

from companion.app.figures import DrawnCell, draw_grid
from companion.app.hair.bands import band_panels, lamps, requirements_line
from companion.app.layout import HEAVY, beside, large_text, panel, split_width, starred, wrapped
from companion.app.screens.inputs import GridScreen
from companion.app.screens.page import PageScreen
from companion.app.screens.questions import command_key
from companion.app.styles import DIM, GOOD, KEY, MARKED, WARN, seat_hue
from companion.app.text import Part, centred, cut_distinctly, joined, text
from companion.app.widgets.body import Body, scrolling
from companion.app.widgets.chips import Chip, keypad
from companion.conversation.page import Typed
from companion.core.blocks import GridCell
from companion.hair.deal import Contender, WinCheck
from companion.hair.pages.check import CheckBoard
from companion.hair.pages.check_round import Phases
from companion.hair.pages.signing import SigningBoard

_LABELS = 18
_LOW_GRID = 11
"""The grid's height in a short window, when it includes the rows for Volume and the ratings."""
_HOW_MANY = {1: "one", 2: "two", 3: "three"}


class CheckScreen(GridScreen):
    BINDINGS = [command_key("ctrl+s", "end_round", "End round", "Sign the deal, or go on to the next round")]

    def _rows_in_view(self) -> list[int]:
        """Return the indexes of the rows to draw. A short window hides the deal's targets until the cursor nears."""
        board: CheckBoard = self.page.board
        rows, is_near = range(len(board.grid.rows)), board.grid.rows[board.grid.cursor[0]].is_minor
        if board.shows_extras and not self.is_tall and not is_near:
            return [row for row in rows if row not in board.deal_rows]
        return list(rows)

    def least_body_height(self) -> int:
        return _LOW_GRID if self.page.board.shows_extras else super().least_body_height()

    def _grid(self, board: CheckBoard) -> Body:
        in_view = self._rows_in_view()
        widths = split_width(self.content_width - _LABELS - 1, len(board.grid.headings))
        rows: list[list[DrawnCell]] = [[""]]
        names = cut_distinctly(board.grid.headings, min(widths) - 2)
        for seat, (name, width) in enumerate(zip(names, widths, strict=True)):
            rows[0].append(centred((name, f"bold {seat_hue(seat)}"), width))
        for number in in_view:
            row, is_large = board.grid.rows[number], self.is_tall and number in board.knob_rows
            figures = [_figure(cell, width, is_large=is_large) for cell, width in zip(row.cells, widths, strict=True)]
            rows.append([(f" {row.label}", DIM if row.is_minor else "bold"), *figures])
        rows.append([(" Requirements", WARN), *map(centred, map(lamps, board.check.bands), widths)])
        return draw_grid(board.grid, [_LABELS, *widths], rows, room=self.app.size.height - 22, in_view=in_view)

    def lay_out(self, width: int, height: int) -> Body:
        board: CheckBoard = self.page.board
        grid, is_roomy = self._grid(board), self.app.size.height >= 30
        below = [*_phases(board.phases, self.content_width - 3, roomy=is_roomy)] if board.phases else []
        below += _verdict(board.check, self.content_width - 3, roomy=is_roomy)
        rows = [*map(grid.draw_row, range(grid.row_count)), *([text(" ", line)] for line in below)]
        return Body(grid.head, len(rows), rows.__getitem__, grid.at, margin=self.margin)

    def chips(self) -> list[Chip]:
        chips = super().chips()
        if self.page.question.topic == "number":
            chips[3:3] = keypad("")  # after Next, less and more
        return chips

    def number_pad(self, typed: str) -> list[Chip] | None:
        return [Chip("Enter", Typed(typed)), *keypad(typed)] if self.page.question.topic == "number" else None


class SigningScreen(PageScreen):
    def lay_out(self, width: int, height: int) -> Body:
        return scrolling(list(self._deal_lines(self.page.board, self.content_width - 3)), margin=self.margin + 1)

    def _deal_lines(self, board: SigningBoard, width: int) -> Iterator[Part]:
        books, check, signed_by, other_saved_result, records = board
        if signed_by:
            deal: list[Part] = [
                "★ ★ ★  R E C O R D   D E A L  ★ ★ ★",
                (signed_by, "bold $text-accent"),
                f"signed after round {books.round}",
            ]
            yield from panel(
                "Sunset Strip", [centred(line, width - 2) for line in deal], width, "$text-accent", edges=HEAVY
            )
        else:
            yield ""
        yield from starred(records, width)
        if self.is_tall:
            height = 13 if books.is_full else 6
            yield from band_panels(books, width, height, shown=height)
        else:
            yield from (requirements_line(books, seat, width) for seat in range(len(books.bands)))
        yield from _verdict(check, width, roomy=True)
        if other_saved_result:
            yield from wrapped((other_saved_result, WARN), width)


def _figure(cell: GridCell | None, width: int, *, is_large: bool) -> DrawnCell:
    if cell is None:
        return ""
    style, tick = DIM if cell.is_minor else "bold", ""
    if cell.is_met:
        style, tick = GOOD, " ✓"
    if is_large:
        return [centred(line, width) for line in beside(large_text(cell.figure, style), ["", (tick, style)])]
    return centred((cell.figure + tick, style), width)


def _phases(phases: Phases, width: int, *, roomy: bool) -> Iterator[Part]:
    """Draw the round's four phases and what to do in the current one. Unless `roomy`, those reminders share lines."""
    titles = [
        (f" ▶ {title} ", MARKED) if at == phases.at else (f" {title} ", DIM) for at, title in enumerate(phases.titles)
    ]
    if roomy:
        yield ""
    yield joined(titles, ("→", DIM))
    for chore in phases.chores if roomy else [joined(phases.chores)]:
        yield from wrapped(text(("» ", KEY), chore), width)


def _verdict(check: WinCheck, width: int, *, roomy: bool) -> Iterator[Part]:
    """Draw the result and its reasons, what Groupies could change, and what each other band lacks."""
    if roomy:
        yield ""
    headline = (f"★ {check.headline}", GOOD) if check.winners else (check.headline, "bold")
    yield from wrapped(text(headline, f"  {check.steps[0]}"), width)
    for step in check.steps[1:]:
        yield from wrapped(step, width)
    for warning in check.warnings:
        yield from wrapped((f"♥ {warning}", WARN), width)
    if not check.warnings and any(band.groupies for band in check.bands):
        yield ("Trading Groupies would change nothing.", DIM)
    if roomy:
        yield ""
    lines = [
        _lacks(band, seat) for seat, band in enumerate(check.bands) if band.lacks and band.name not in check.winners
    ]
    if len(lines) >= 4 and not roomy:
        lines = [joined(lines)]
    for line in lines:
        yield from wrapped(line, width)


def _lacks(band: Contender, seat: int) -> Content:
    if band.has_left:
        return text((f"{band.name} has left", DIM))
    short = band.to_win - len(band.met)
    lacks = ", ".join(band.lacks)
    said = f"{band.name} needs {_HOW_MANY[short]} of: {lacks}" if short > 0 else f"{band.name} lacks {lacks}"
    return text(said).stylize(f"bold {seat_hue(seat)}", 0, len(band.name)).stylize(DIM, len(band.name), -len(lacks))
