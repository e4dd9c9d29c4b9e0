"""Every move with its receipt, and the way to mend any of them."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from companion.app.boards.board import board, headline
from companion.app.screens.game import GameScreen
from companion.app.screens.mend import MendScreen
from companion.app.text import BAD, DIM, Part, log_line, notes, stacked, text
from companion.app.widgets.picture import Picture
from companion.app.widgets.rows import Rows
from companion.core.game import Operation
from companion.guide.steps import Option, Step
from companion.store.games import GameFile


class LogScreen(GameScreen):
    HEADING = "the log"
    GUIDE = (
        "↑ and ↓ pick a move. Whatever you change, the later moves are kept and played again. ⚑ flags a move that no"
        " longer fits the rules: it still counts, so change it, or force it if the table did play it."
    )

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self._rows = Rows()
        self._board = Picture(self._as_it_was, classes="board")
        self._board.display = False
        self._drawn: object = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "log"

    def body(self) -> Iterable[Widget]:
        return self._rows, self._board

    @property
    def number(self) -> int:
        return min(self._rows.at + 1, len(self.game.lines))

    def _as_it_was(self, width: int, height: int) -> list[Part]:
        return board(self.game.table_before(self.number + 1), self.game.replay.receipts, self.number, width, height)

    def heading(self) -> tuple[Part, Part, str]:
        if not self._board.display:
            return super().heading()
        return (
            text(f"After move {self.number} · ", headline(self.game.table_before(self.number + 1))[0]),
            self.tags(),
            "warning",
        )

    def draw(self) -> None:
        if self._drawn is not self.game.replay:
            receipts = self.game.replay.receipts
            first_time, self._drawn = self._drawn is None, self.game.replay
            at = next(iter(self.game.replay.flagged), len(receipts)) - 1 if first_time else None
            self._rows.show(
                [
                    log_line(n, each, self.game.setup.players, len(str(len(receipts))))
                    for n, each in enumerate(receipts, 1)
                ],
                at,
            )
        self._board.refresh()

    def resting(self) -> Step:
        if not self.game.lines:
            return Step("No moves yet", [Option("Back", self.action_back)])
        number, receipt = self.number, self.game.replay.receipts[self.number - 1]
        options = [
            Option("Change", lambda: self.app.push_screen(MendScreen(self.file, number)), key="c"),
            Option("Insert before", lambda: self.app.push_screen(MendScreen(self.file, number, insert=True)), key="i"),
            Option("Delete", partial(self._mend, lambda game: game.edit(number, None)), key="d"),
            Option("The list" if self._board.display else "Table then", self._flip, key="t"),
        ]
        if number < len(self.game.lines):
            options.append(Option("Undo back to here", partial(self._mend, lambda game: game.rewind(number)), key="u"))
        if receipt.flags and receipt.move and not receipt.error:
            options.append(
                Option(
                    "It stands", partial(self._mend, lambda game: game.edit(number, receipt.line, force=True)), key="!"
                )
            )
        return Step(f"Move {number}: {receipt.line}", options, hint="↑ ↓ pick a move")

    def _show_receipt(self) -> None:
        if self.game.lines:
            receipt = self.game.replay.receipts[self.number - 1]
            self.say(
                stacked(
                    [
                        *((f"⚑ {flag}", BAD) for flag in receipt.flags[:1]),
                        notes(receipt.notes) or text(("It does nothing.", DIM)),
                    ]
                )
            )

    def opened(self) -> None:
        self._show_receipt()

    def _moved(self) -> None:
        self.prompt.cancel()
        self._show_receipt()
        self.redraw()

    def steer(self, key: str) -> bool:
        if steered := self._rows.steer(key):
            self._moved()
        return steered

    def on_option_list_option_selected(self) -> None:
        self._moved()

    def _flip(self) -> None:
        self._board.display, self._rows.display = self._rows.display, self._board.display
        self.redraw()

    def _mend(self, operation: Operation) -> None:
        self.confirm_change(operation, self.redraw)
