"""Changing or inserting one earlier move, on the table as it was then."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.app.screens.entry import EntryScreen
from companion.app.text import Part, log_line, text
from companion.app.widgets.prompt import Typed
from companion.core import forms
from companion.core.steps import Option, Step
from companion.core.table import Table
from companion.store.games import GameFile, Operation


class MendScreen(EntryScreen):
    GUIDE = (
        "This is the table just before the move. Change the move's form, or type another move. Before anything is"
        " saved you see what will differ on the table now, and which later moves no longer fit. Ctrl+Z takes it back."
    )

    def __init__(self, file: GameFile, number: int, *, insert: bool = False) -> None:
        super().__init__(file)
        self._number, self._insert = number, insert
        self._lines = file.game.lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("undo", "redo", "log", "box")

    @property
    def shown(self) -> int:
        return min(self._number - 1, len(self.game.lines))

    @property
    def table(self) -> Table[Any]:
        return self.game.table_before(self.shown + 1)

    def heading(self) -> tuple[Part, Part, str]:
        return (
            f"{'Insert before' if self._insert else 'Change'} move {self._number} · the table as it was",
            self.tags(),
            "warning",
        )

    def watch_file(self) -> None:
        super().watch_file()
        if self.game.lines[: self._number] != self._lines[: self._number] and self.is_active:
            self.companion.announce(text("That move was changed from another terminal. Look again."))
            self.action_back()

    def opened(self) -> None:
        if not self._insert:
            self.say(log_line(self._number, self.game.replay.receipts[self._number - 1], self.game.setup.players))
            self._open_form()

    def _open_form(self) -> None:
        if move := self.game.replay.receipts[self._number - 1].move:
            self.prompt.run(partial(forms.amend, self.table, move), self.enter)

    def resting(self) -> Step:
        if self._insert and self.game.setup.depth == "full":
            menu = self.game.rules.menu(self.table, Everything())
            options = [
                each
                for each in menu.options
                if not isinstance(each.value, tuple) or isinstance(each.value, forms.Guided)
            ]
            return self.typable(
                Step(f"Which move was left out? {menu.prompt}", options),
                "gain money:2" * (self.game.rules.game == "fest") or "gain volume:2",
            )
        options = [Option("Pick a move", forms.MORE, key="1")]
        if not self._insert:
            line = self._lines[self._number - 1]
            options = [
                Option("Its form", self._open_form, key="1"),
                Option("Another move", forms.MORE, key="2"),
                Option("Edit its text", Typed(line), key="3"),
            ]
        return Step("What should the move be?", options, hint="press a key above, or type the move")

    def operation(self, line: str) -> Operation:
        return lambda game: game.edit(self._number, line, insert=self._insert, prefix=True)

    def accept(self, line: str, then: Callable[[], object] | None) -> None:
        operation = self.operation(line)
        self.confirm_change(operation, partial(self.file.change, operation), self.action_back)


class Everything(frozenset[str]):
    """Every question that can be passed, so that the menu goes straight to the moves."""

    def __contains__(self, question: object) -> bool:
        return True
