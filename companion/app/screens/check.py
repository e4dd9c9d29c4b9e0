"""Hair Band's win check by itself, kept from round to round."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.binding import Binding
from textual.widget import Widget

from companion.app.boards.verdict import lamps, verdict
from companion.app.screens.base import Page
from companion.app.screens.cells import CellScreen
from companion.app.text import DIM, GOOD, WARN, Part, beside, big, centred, fit, hue, shares
from companion.app.widgets.grid import Cell
from companion.app.widgets.keypad import keypad
from companion.conversation.pasting import At, Layout
from companion.core.corrections import Setting, correction, typed_value
from companion.core.errors import CompanionError
from companion.core.game import AnyGame
from companion.core.values import Number
from companion.guide.steps import Option, Step, Takes
from companion.hair import moves, rounds
from companion.hair.board import win_check
from companion.hair.deal import REQUIREMENTS, Contender
from companion.hair.guide import last_groupies
from companion.store.games import GameFile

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


class CheckScreen(Page, CellScreen):
    GUIDE = (
        "Type a figure and press Enter, or press y or n, and the next cell is ready. +2 or -25 counts from the figure"
        " that is there, and < and > turn the knob a step. The arrows and the mouse reach any cell. The verdict below is"
        " always up to date; before it is final, the app asks about any Groupies that could change it, and c cashes"
        " them at any time. The figures stay for the next round."
    )
    BINDINGS = [Binding("ctrl+s", "end_round", "End round", tooltip="Sign the deal, or go on to the next round")]

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self.grid.at = (0, 1)

    def body(self) -> Iterable[Widget]:
        return self.grid, *super().body()

    def heading(self) -> tuple[Part, Part, str]:
        check = rounds.check(self.table.state)
        is_open = self.table.state.phase != "over" and last_groupies.could_change_verdict(self.table)
        return (
            f"So far: {check.headline}" if is_open else check.headline,
            f"Hair Band win check · round {self.table.state.round}",
            "success" if check.winners else "accent",
        )

    def _setting(self, row: int, seat: int) -> Setting:
        return _setting(self.game, row, seat)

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
        rows.append([(" Requirements", WARN), *map(centred, map(lamps, win_check(table).bands), widths)])
        cells_open = [(row, seat + 1) for row in range(len(_ROWS)) for seat in table.seats]
        self.grid.show([_LABELS, *widths], rows, cells_open, cursor=not self.is_done, room=self.app.size.height - 22)
        super().draw()

    def _figure(self, setting: Setting, band: Contender, width: int) -> Cell:
        is_met, said = setting.key in band.met, setting.say(setting.value)
        if setting.key == "groupies" and not band.groupies_given:
            said = f"{said}?" if band.groupies else "?"
        style, tick = GOOD if is_met else "bold" if setting.key in REQUIREMENTS else DIM, " ✓" * is_met
        if self.is_tall and setting.key in ("awesome", "fans"):
            return [centred(line, width) for line in beside(big(said, style), ["", (tick, style)])]
        return centred((said + tick, style), width)

    def lines(self, width: int) -> Iterator[Part]:
        return verdict(win_check(self.table), width, roomy=self.app.size.height >= 30)

    def resting(self) -> Step:
        state, (row, column) = self.table.state, self.grid.at
        label = "The result" if self.game.result else "Sign it" if rounds.check(state).winners else "End round"
        end = Option(label, self.action_end_round, key="=")
        cash = Option("Cash a Groupie", self._cash, key="c")
        if self.is_done:
            return Step(
                "All bands are in. To change a figure, use the arrows or click it",
                [end, cash],
                hint=f"or Enter: {label.lower()}",
            )
        setting = self._setting(row, column - 1)
        question = f"{self.table.name(column - 1)} · {_ASKS.get(setting.key, f'{setting.label}?')}"
        keep = Option("Next", self.advance)
        if not isinstance(setting.kind, Number):
            answers = [
                Option("Yes", partial(self.book, "yes", self.advance), key="y"),
                Option("No", partial(self.book, "no", self.advance), key="n"),
            ]
            return Step(question, [keep, *answers, cash, end], hint="or Tab, to keep it")
        step = setting.kind.usual.step
        turns = [
            Option("less", partial(self.book, f"-{min(step, setting.value)}", self._stay), key="<"),
            Option("more", partial(self.book, f"+{step}", self._stay), key=">"),
        ]
        options = [keep, *turns, *keypad("", ""), cash, end]
        return Step(question, options, hint="then Enter; +2 adds 2; Tab keeps the figure", takes=Takes.NUMBER)

    def suggestions(self, line: str) -> list[Option] | None:
        if self.prompt.step.takes is Takes.CHOICE:
            return None
        return [Option("Enter", partial(self.typed, line)), *keypad(line, "")]

    def preview(self, line: str) -> None:
        super().preview("")

    def layout_of_cells(self) -> Layout:
        labels = [self._setting(row, 0).label for row in range(len(_ROWS))]
        return Layout(labels, ["", *self.game.setup.players], self.grid.open)

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        seat, setting = at[1] - 1, _setting(game, at[0], at[1] - 1)
        value = typed_value(game.table, setting, typed)
        is_known = setting.key != "groupies" or game.table.state.bands[seat].groupies_given
        return "" if value == setting.value and is_known else str(correction(game.table, seat, setting, value))

    def complain(self, error: CompanionError) -> None:
        super().complain(CompanionError(error.message.split("\n")[0]))

    def advance(self) -> None:
        """Down a band's four requirements and on to the next band; along the row for the rest."""
        (row, column), is_last = self.grid.at, self.grid.at[1] == len(self.table.seats)
        if row < len(REQUIREMENTS) - 1:
            self.grid.at = (row + 1, column)
        elif not is_last:
            self.grid.at = (0 if row < len(REQUIREMENTS) else row, column + 1)
        self.is_done = is_last and row >= len(REQUIREMENTS) - 1
        self._stay()

    def _stay(self) -> None:
        """The grid shows a new figure, so only a receipt with more to say is left up."""
        if not any(receipt.reopens_game for receipt in self.game.entered):
            self.say("")
        self.redraw()

    def steer(self, key: str) -> bool:
        return CellScreen.steer(self, key) or Page.steer(self, key)

    def clicked(self, cell: At) -> None:
        """A click on a yes or a no turns it over."""
        super().clicked(cell)
        if isinstance(value := self._setting(cell[0], cell[1] - 1).value, bool):
            self.book("no" if value else "yes", self._stay)

    def _cash(self) -> None:
        self.prompt.run(partial(last_groupies.cash, self.table), self.enter)

    def action_end_round(self) -> None:
        """Asks about the Groupies that could change the verdict, and then makes it final."""
        end = str(moves.NEXT())
        if self.game.result:
            self._ended()
        elif last_groupies.could_change_verdict(self.table):
            self.prompt.run(
                partial(last_groupies.settle, self.table),
                lambda line: self.enter(line, self._ended if line == end else self._after_groupies),
            )
        else:
            self.enter(end, self._ended)

    def _after_groupies(self) -> None:
        self.say("")
        self.action_end_round()

    def _ended(self) -> None:
        self.grid.at, self.is_done = (0, 1), self.game.result is not None
        self.say("" if self.is_done else ("The figures stay: change the ones that moved.", DIM))
        self.redraw()
        if self.is_done:
            self.companion.show("scores", self.file)


def _setting(game: AnyGame, row: int, seat: int) -> Setting:
    return next(each for each in game.rules.settings(game.table, seat) if each.key == _ROWS[row])
