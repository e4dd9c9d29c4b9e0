"""Fest Season's scorepad: a column for each player, a row for each genre and category, totals live."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.binding import Binding
from textual.widget import Widget

from companion.app.screens.cells import CellScreen
from companion.app.text import DIM, FAINT, WARN, Part, big, fit, hue, joined, receipts, right, shares, stacked, text
from companion.app.widgets.grid import Cell
from companion.app.widgets.keypad import keypad
from companion.conversation.entry import as_seen
from companion.conversation.pasting import At, Layout
from companion.core.errors import CompanionError
from companion.core.game import AnyGame
from companion.core.values import Number
from companion.fest import moves
from companion.fest.guide import cells
from companion.fest.pad import sheet_of
from companion.fest.ranking import TieNeeds
from companion.fest.rules import settled_verdict
from companion.fest.scoring import Score, doubts, tally
from companion.fest.state import Table
from companion.guide import forms
from companion.guide.pickers import ask
from companion.guide.steps import Flow, Option, Step, Takes, with_detail
from companion.store.games import GameFile

_LABELS, _WORTH = 13, 8


class ScorepadScreen(CellScreen):
    HEADING = "scorepad"
    GUIDE = (
        "Type a cell and press Enter or Tab, and the next one is ready; Enter alone passes one over, and - clears it. Every"
        " cell takes points or a sum such as 8+5-3. Give a genre's VP once, and its row then takes artists; @1 3 gives"
        " their slots, so that clashes are found. Projects take categories (food food art), stages take stars:artists"
        " (3:4 1:2), tracks take all three VP. An end objective's row takes each player's count, and ranks them."
    )
    BINDINGS = [Binding("ctrl+s", "scores", "Winner", tooltip="Reveal the scores and the winner")]

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self._cells: dict[tuple[int, int], cells.Cell] = {}
        self.is_done = file.game.setup.depth == "full" or file.game.table.state.finished

    def body(self) -> Iterable[Widget]:
        yield self.grid

    def draw(self) -> None:
        table = self.table
        pad, scores = _pad(table)
        widths = shares(self.span - _LABELS - _WORTH - 1, len(scores))
        was = self._cells.get(self.grid.at)
        self._cells = {(r, c): cell for r, row in enumerate(pad) for c, cell in enumerate(row.cells, 1) if cell}
        if was:  # a row that is added or taken out must not move the cursor to another cell
            self.grid.at = next((at for at, cell in self._cells.items() if cell.start == was.start), self.grid.at)
        rows: list[list[Cell]] = [["", right(("VP each ", DIM), _WORTH)]]
        rows[0] += [
            right((f"{fit(score.name, each - 2).plain.rstrip()} ", f"bold {hue(seat)}"), each)
            for seat, (score, each) in enumerate(zip(scores, widths, strict=True))
        ]
        for number, row in enumerate(pad):
            label = (f" {row.label}", hue(number) if number < len(table.setup.genres) else "bold")
            rows.append([label, *(_shown(cell, each) for cell, each in zip(row.cells, [_WORTH, *widths], strict=True))])
        rows.append([(" TOTAL", WARN), "", *map(self._total, scores, widths)])
        room = self.app.size.height - 13
        self.grid.show([_LABELS, _WORTH, *widths], rows, list(self._cells), cursor=not self.is_done, room=room)

    def _total(self, score: Score, width: int) -> Cell:
        """A total that waits for a printed table has a question mark, and is never large."""
        figure = f"{score.total}{'?' * bool(score.lacking)}"
        if self.is_tall and not score.lacking:
            return [right(line, width) for line in big(figure, WARN)]
        return right((f"{figure} ", WARN), width)

    @property
    def _cell(self) -> cells.Cell | None:
        return None if self.is_done else self._cells.get(self.grid.at)

    def resting(self) -> Step:
        winner = Option("Winner!", self.action_scores, key="=")
        objective = Option(
            "End objective",
            partial(self.prompt.run, partial(forms.fill, self.table, moves.DECLARE(type="end")), self._declared),
            key="#",
        )
        if self.is_done and self._lacking:
            return Step("Totals with a ? wait for a printed table", [winner, objective], hint="Enter asks for it")
        if (cell := self._cell) is None:
            return Step(
                "All filled in. To change a cell, use the arrows or click it",
                [winner, objective],
                hint="Enter reveals the winner",
            )
        options = [Option("Next", self.advance), *keypad("", "-"), winner, objective]
        return Step(cell.prompt, options, hint=cell.hint, takes=Takes.NUMBER)

    def suggestions(self, line: str) -> list[Option] | None:
        if self.is_done:
            return None
        return [Option("Enter", partial(self.typed, line)), *keypad(line, "+-x")]

    def _declared(self, line: str) -> None:
        def to_its_row() -> None:
            self.is_done = False
            self.grid.at = max(at for at, cell in self._cells.items() if cell.is_count and at[1] == 2)
            self.redraw()

        self.enter(line, to_its_row)

    def preview(self, line: str) -> None:
        super().preview("")

    def layout_of_cells(self) -> Layout:
        labels = [row.label.strip() for row in _pad(self.table)[0]]
        return Layout(labels, ["", "VP each", *self.game.setup.players], self._cells, first_player=2)

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        cell = _pad(game.table)[0][at[0]].cells[at[1] - 1]
        assert cell
        return str(cell.write(typed))

    def book(self, typed: str, then: Callable[[], object]) -> None:
        super().book(typed, partial(self._ask_lacking, then))

    @property
    def _lacking(self) -> list[str]:
        """The box rows that the totals wait for."""
        scores = tally(sheet_of(self.table), self.table.box)
        return [error.key for score in scores for error in score.lacking if error.game]

    def _ask_lacking(self, then: Callable[[], object]) -> None:
        if lacking := self._lacking:
            self.ask_box(lacking[0], partial(self._ask_lacking, then))
        else:
            then()

    def advance(self) -> None:
        was = self.grid.at
        self.grid.steer("tab")
        self.is_done = self.grid.at == was
        self._warn()
        self.redraw()

    def _warn(self) -> None:
        sheet = sheet_of(self.table)
        clashes = [(clash, DIM) for score in tally(sheet, self.table.box) for clash in score.clashes]
        lines = [
            receipts(self.game.entered[-1:]),
            joined([*((f"⚠ {doubt}", WARN) for doubt in doubts(sheet)), *clashes], " "),
        ]
        self.say(stacked(line for line in lines if line))

    def opened(self) -> None:
        blank = [at for at, cell in self._cells.items() if not cell.points and not cell.facts and at[1] > 1]
        if self.table.state.pad and blank:
            self.grid.at = min(blank)
        self._warn()
        self.redraw()
        self._ask_lacking(self._warn)

    def stepped(self) -> None:
        """The cursor goes to the cell that an undo has emptied."""
        change = self.game.latest
        for at, cell in self._cells.items():
            if change and any(line.startswith(cell.start) for line in (*change.removed, *change.added)):
                self.grid.at, self.is_done = at, False

    def action_scores(self) -> None:
        """Asks whatever the winner still depends on, and then reveals it."""
        again = self.action_scores
        try:
            settled_verdict(self.table)
        except TieNeeds as tie:
            self.prompt.run(partial(_tie_fact, tie), lambda line: self.enter(line, again))
        except CompanionError as error:
            self.failed(error, again)
        else:
            self.is_done = True
            finish = partial(self.file.change, as_seen(self.game, _finished))
            self.save(finish, lambda _: self.companion.show("scores", self.file, reveal=True))


def _pad(table: Table) -> tuple[list[cells.PadRow], list[Score]]:
    sheet = sheet_of(table)
    scores = list(tally(sheet, table.box))
    return cells.pad_rows(table, sheet, scores), scores


def _finished(game: AnyGame) -> AnyGame:
    return game.but() if game.table.state.finished else game.enter(["finish"])


def _tie_fact(tie: TieNeeds) -> Flow[str]:
    """One player's at a time, so that each answer is booked as it is given."""
    name = tie.lacking[0]
    question = ask(Number(), f"Tie-break: {name}'s {tie.breaker.label}?")
    fact = yield from with_detail([f"A tie for first place: {', '.join(tie.tied)}."], question)
    return str(moves.SCORE(name, row=tie.breaker.fact, value=str(fact)))


def _shown(cell: cells.Cell | None, width: int) -> Part:
    if cell is None:
        return ""
    points = text((cell.points, "bold") if cell.points else ("·", FAINT), " ")
    room = width - points.cell_length - 2
    facts = cell.facts if cell.facts != cell.points and room > 2 else ""
    return right(text(fit((facts, DIM), min(room, text(facts).cell_length)), " ", points), width)
