"""Hair Band's win check by itself, kept from round to round."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from textual.binding import Binding
from textual.widget import Widget

from companion.app.boards.verdict import lamps, verdict
from companion.app.screens.base import Page
from companion.app.screens.game import GameScreen
from companion.app.text import DIM, GOOD, WARN, Part, beside, big, centred, fit, hue, shares
from companion.app.widgets.grid import Cell, Grid
from companion.app.widgets.keypad import keypad
from companion.core.errors import CompanionError
from companion.core.settings import Setting, correction
from companion.core.steps import Option, Step
from companion.core.values import Number
from companion.hair import rounds
from companion.hair.deal import REQUIREMENTS, Contender
from companion.store.games import GameFile, Operation

_ROWS = ("awesome", "fans", "album", "kickass", "groupies", "deal.awesome", "deal.fans")
_LABELS = 18
_ASKS = {
    "album": "is the Album complete?",
    "kickass": "Kicked Ass at a level III Show?",
    "groupies": "Groupies in hand?",
} | {
    "deal.awesome": "Awesome that the Record Deal card asks for (its back differs)?",
    "deal.fans": "Fans that the Record Deal card asks for (its back differs)?",
}


class CheckScreen(Page, GameScreen):
    GUIDE = (
        "Type a figure and press Enter, or y or n, and the next cell is ready. + and - turn the knob a step. The arrows"
        " and the mouse reach any cell, Groupies and the back of the deal too. The verdict below is always up to date,"
        " and the figures stay for the next round."
    )
    BINDINGS = [Binding("ctrl+s", "end_round", "End round", tooltip="Sign the deal, or go on to the next round")]

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self._grid = Grid(self._clicked)
        self._grid.at = (0, 1)
        self._done = False

    def body(self) -> Iterable[Widget]:
        return self._grid, *super().body()

    def heading(self) -> tuple[Part, Part, str]:
        check = rounds.check(self.table.state)
        return (
            check.headline,
            f"Hair Band win check · round {self.table.state.round}",
            "success" if check.winners else "accent",
        )

    def _setting(self, row: int, seat: int) -> Setting:
        return next(each for each in self.game.rules.settings(self.table, seat) if each.key == _ROWS[row])

    def draw(self) -> None:
        table = self.table
        bands = [band.contender for band in table.state.bands]
        widths = shares(self.span - _LABELS - 1, len(bands))
        rows: list[list[Cell]] = [
            [
                "",
                *(
                    centred(fit((band.name, f"bold {hue(seat)}"), each - 2).rstrip(), each)
                    for seat, (band, each) in enumerate(zip(bands, widths, strict=True))
                ),
            ]
        ]
        for row, key in enumerate(_ROWS):
            settings = [self._setting(row, seat) for seat in table.seats]
            label = (f" {settings[0].label}", "bold" if key in REQUIREMENTS else DIM)
            rows.append([label, *map(self._figure, settings, bands, widths)])
        rows.append([(" Requirements", WARN), *map(centred, map(lamps, bands), widths)])
        cells_open = [(row, seat + 1) for row in range(len(_ROWS)) for seat in table.seats]
        self._grid.show([_LABELS, *widths], rows, cells_open, cursor=not self._done, room=self.app.size.height - 22)
        super().draw()

    def _figure(self, setting: Setting, band: Contender, width: int) -> Cell:
        is_met, said = setting.key in band.met, setting.say(setting.value)
        style, tick = GOOD if is_met else "bold" if setting.key in REQUIREMENTS else DIM, " ✓" * is_met
        if self.is_tall and setting.key in ("awesome", "fans"):
            return [centred(line, width) for line in beside(big(said, style), ["", (tick, style)])]
        return centred((said + tick, style), width)

    def lines(self, width: int) -> Iterator[Part]:
        return verdict(rounds.check(self.table.state), width, roomy=self.app.size.height >= 30)

    def resting(self) -> Step:
        state, (row, column) = self.table.state, self._grid.at
        label = "The result" if state.phase == "over" else "Sign it" if rounds.check(state).winners else "End round"
        end = Option(label, self.action_end_round, key="=")
        if self._done:
            return Step(
                "All bands are in. To change a figure, use the arrows or click it",
                [end],
                hint=f"Enter: {label.lower()}",
            )
        setting = self._setting(row, column - 1)
        question = f"{self.table.name(column - 1)} · {_ASKS.get(setting.key, f'{setting.label}?')}"
        keep = Option("Next", self._advance)
        if not isinstance(setting.kind, Number):
            answers = [
                Option("Yes", partial(self._put, True), key="y"),
                Option("No", partial(self._put, False), key="n"),
            ]
            return Step(question, [keep, *answers, end], hint="y or n; Enter keeps it")
        step = setting.kind.usual.step
        turns = [
            Option("less", partial(self._turn, -step), key="-"),
            Option("more", partial(self._turn, step), key="+"),
        ]
        return Step(
            question, [keep, *turns, *keypad("", ""), end], hint="type the figure, then Enter; Enter alone keeps it"
        )

    def suggestions(self, line: str) -> list[Option]:
        return [Option("Enter", partial(self.typed, line)), *keypad(line, "")]

    def preview(self, line: str) -> None:
        super().preview("")

    def _put(self, value: object, *, stay: bool = False) -> None:
        row, column = self._grid.at
        setting = self._setting(row, column - 1)
        then: Callable[[], None] = partial(self.say, "") if stay else self._advance
        if value == setting.value:
            then()
        else:
            self.enter(str(correction(self.table, column - 1, setting, value)), then)

    def _turn(self, by: int) -> None:
        self._put(max(0, self._setting(self._grid.at[0], self._grid.at[1] - 1).value + by), stay=True)

    def typed(self, line: str) -> None:
        try:
            if line.strip() and not self._done:
                self._put(self._setting(self._grid.at[0], self._grid.at[1] - 1).kind.parse(line.strip()))
        except CompanionError as error:
            self.failed(error, self.redraw)

    def complain(self, error: CompanionError) -> None:
        super().complain(CompanionError(error.message.split("\n")[0]))

    def _advance(self) -> None:
        """Down a band's four requirements and on to the next band; along the row for the rest."""
        (row, column), is_last = self._grid.at, self._grid.at[1] == len(self.table.seats)
        if row < len(REQUIREMENTS) - 1:
            self._grid.at = (row + 1, column)
        elif not is_last:
            self._grid.at = (0 if row < len(REQUIREMENTS) else row, column + 1)
        self._done = is_last and row >= len(REQUIREMENTS) - 1
        self.prompt.line.put("")
        self.say("")
        self.redraw()

    def steer(self, key: str) -> bool:
        at = self._grid.at
        if not self._grid.steer(key):
            return super().steer(key)
        self._grid.at, self._done = at if self._done else self._grid.at, False
        self.prompt.cancel()
        self.redraw()
        return True

    def _clicked(self, again: bool) -> None:
        """A click on a yes or a no turns it over."""
        self._done = False
        self.prompt.cancel()
        self.redraw()
        if isinstance(value := self._setting(self._grid.at[0], self._grid.at[1] - 1).value, bool):
            self._put(not value, stay=True)

    def operation(self, line: str) -> Operation:
        """A figure that changes after the signing takes the signing back first."""
        return lambda game: (
            game.edit(len(game.lines), None) if game.result and game.lines[-1] == "next" else game
        ).enter([line])

    def action_end_round(self) -> None:
        def ended() -> None:
            self._grid.at, self._done = (0, 1), self.game.result is not None
            self.say("" if self._done else ("The figures stay: change the ones that moved.", DIM))
            self.redraw()
            if self._done:
                self.companion.show("scores", self.file)

        ended() if self.game.result else self.enter("next", ended)
