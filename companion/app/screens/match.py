"""Match the table: everything that the app tracks, in printed values, each open to correction."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.binding import Binding
from textual.widget import Widget

from companion.app.screens.cells import CellScreen
from companion.app.text import DIM, Part, hue, shares, text
from companion.conversation.entry import Entry
from companion.conversation.pasting import At, Layout
from companion.core.corrections import Setting, all_settings, correction, typed_value
from companion.core.game import AnyGame
from companion.core.values import Number
from companion.guide import correcting
from companion.guide.steps import Option, Step, Takes
from companion.store.games import GameFile

_LABELS = 22


class MatchScreen(CellScreen):
    HEADING = "match the table"
    GUIDE = (
        "Move to a figure that differs from the cardboard, and type what the cardboard says, or press Enter to pick it."
        " A correction sets off no benefit. Where a value is printed on several steps, 3+ is the second step with a 3."
    )
    BINDINGS = [Binding("ctrl+s", "save")]

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self._is_picking = False
        self._cell_layout = Layout((), (), ())
        self._cells: dict[tuple[int, int], tuple[int | None, Setting]] = {}
        self._players = file.game.setup.depth != "faders"

    def body(self) -> Iterable[Widget]:
        yield self.grid

    def draw(self) -> None:
        table = self.table
        found = [(seat, setting) for seat, setting in all_settings(table) if (seat is not None) == self._players]
        labels = list({setting.key: setting.label for _, setting in found}.items())
        row_of = {key: row for row, (key, _) in enumerate(labels)}
        self._cells = {(row_of[setting.key], (seat or 0) + 1): (seat, setting) for seat, setting in found}
        heads: list[Part] = (
            [(f" {name}", f"bold {hue(seat)}") for seat, name in enumerate(table.setup.players)]
            if self._players
            else [" The table"]
        )
        rows: list[list[Part]] = [[f" {label}", *[""] * len(heads)] for _, label in labels]
        for (row, column), (_, setting) in self._cells.items():
            rows[row][column] = text(
                " ", (setting.say(setting.value), "bold" if setting.value or setting.printed else DIM)
            )
        names = table.setup.players if self._players else ("The table",)
        self._cell_layout = Layout([label for _, label in labels], ["", *names], self._cells)
        first = _LABELS if self._players else 2 * _LABELS - 8
        self.grid.show(
            [first, *shares(self.app.size.width - first - 2, len(heads))], [["", *heads], *rows], list(self._cells)
        )

    def resting(self) -> Step:
        flip = Option("The board's figures" if self._players else "The players' figures", self._flip, key="/")
        options = [flip, Option("Done", self.action_back, key="Esc")]
        if self.grid.at not in self._cells:
            return Step("There is nothing to correct here yet", options)
        seat, setting = self._cells[self.grid.at]
        is_number = isinstance(setting.kind, Number)
        whose = "" if seat is None else f"{self.table.name(seat)} · "
        return Step(
            f"{whose}{setting.label}: {setting.say(setting.value)}",
            [Option("Correct it", self._correct), *options],
            hint="what the table says, then Enter" if is_number else "or type what the table says",
            takes=Takes.NUMBER if is_number else Takes.CHOICE,
        )

    def _flip(self) -> None:
        self._players, self.grid.at = not self._players, (0, 1)
        self.redraw()

    def _correct(self) -> None:
        self._is_picking = True
        self.prompt.run(partial(correcting.correct, self.table, *self._cells[self.grid.at]), self.enter)

    def suggestions(self, line: str) -> list[Option]:
        return self.after_refusal() if self.refused else []

    def action_save(self) -> None:
        """A typed figure is booked by the time that any action runs."""

    def layout_of_cells(self) -> Layout:
        return self._cell_layout

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        seat, setting = self._cells[at]
        value = correcting.printed_step(setting, typed) if setting.printed else typed_value(game.table, setting, typed)
        return str(correction(game.table, seat, setting, value))

    def preview(self, line: str) -> None:
        super().preview(line if self.prompt.busy else "")

    def typed(self, line: str) -> None:
        self.leaving(self.redraw)

    def submit(self, entry: Entry, then: Callable[[], object] | None = None) -> None:
        self._is_picking = False
        super().submit(entry, then)

    def leaving(self, then: Callable[[], object]) -> None:
        """The question that a click on a cell opens does not hold the cursor while nothing is typed."""
        if self._is_picking and not self.prompt.held_text:
            self.prompt.cancel()
            self.prompt.ask()
        super().leaving(then)

    def clicked(self, cell: At) -> None:
        super().clicked(cell)
        self._correct()
