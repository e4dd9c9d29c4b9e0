"""Match the table: everything that the app tracks, in printed values, each open to correction."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from companion.app.screens.game import GameScreen
from companion.app.text import DIM, Part, hue, shares, text
from companion.app.widgets.grid import Grid
from companion.core import forms
from companion.core.errors import CompanionError
from companion.core.settings import Setting, all_settings, correction
from companion.core.steps import Option, Step
from companion.core.values import Reading
from companion.core.words import find, pick
from companion.store.games import GameFile

_LABELS = 22


class MatchScreen(GameScreen):
    HEADING = "match the table"
    GUIDE = (
        "Move to a figure that differs from the cardboard, and type what the cardboard says, or press Enter to pick it."
        " A correction sets off no benefit. Where a value is printed on several steps, 3+ is the second step with a 3."
    )

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self._grid = Grid(self._clicked)
        self._cells: dict[tuple[int, int], tuple[int | None, Setting]] = {}
        self._players = file.game.setup.depth != "faders"

    def body(self) -> Iterable[Widget]:
        yield self._grid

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
        first = _LABELS if self._players else 2 * _LABELS - 8
        self._grid.show(
            [first, *shares(self.app.size.width - first - 2, len(heads))], [["", *heads], *rows], list(self._cells)
        )

    def resting(self) -> Step:
        flip = Option("The board's figures" if self._players else "The players' figures", self._flip, key="/")
        options = [flip, Option("Done", self.action_back, key="Esc")]
        if self._grid.at not in self._cells:
            return Step("There is nothing to correct here yet", options)
        seat, setting = self._cells[self._grid.at]
        whose = "" if seat is None else f"{self.table.name(seat)} · "
        return Step(
            f"{whose}{setting.label}: {setting.say(setting.value)}",
            [Option("Correct it", self._correct), *options],
            hint="arrows move; type what the table says",
        )

    def _flip(self) -> None:
        self._players, self._grid.at = not self._players, (0, 1)
        self.redraw()

    def _correct(self) -> None:
        self.prompt.run(partial(forms.correct, self.table, *self._cells[self._grid.at]), self.enter)

    def suggestions(self, line: str) -> list[Option]:
        return self.after_refusal() if self.refused else []

    def _line(self, typed: str) -> str:
        seat, setting = self._cells[self._grid.at]
        printed = [str(each) for each in setting.printed]
        if printed:
            return str(
                correction(
                    self.table, seat, setting, printed.index(find(typed, printed) or pick(typed, printed, "step"))
                )
            )
        return str(correction(self.table, seat, setting, setting.kind.parse(typed, Reading(self.table, prefix=True))))

    def preview(self, line: str) -> None:
        super().preview(line if self.prompt.busy else "")

    def typed(self, line: str) -> None:
        try:
            if line.strip() and self._grid.at in self._cells:
                self.enter(self._line(line.strip()))
        except CompanionError as error:
            self.failed(error, self.redraw)

    def steer(self, key: str) -> bool:
        if steered := self._grid.steer(key):
            self.prompt.cancel()
            self.redraw()
        return steered

    def _clicked(self, again: bool) -> None:
        self.prompt.cancel()
        self.redraw()
        self._correct()
