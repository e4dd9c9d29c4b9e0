"""Changing or inserting one earlier move, on the table as it was then."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from companion.app.screens.entry import EntryScreen
from companion.app.text import Part, log_line, text
from companion.app.widgets.prompt import Typed
from companion.conversation.entry import Entry
from companion.core.errors import Overtaken
from companion.core.game import AnyGame, Operation
from companion.core.table import AnyTable
from companion.guide import forms, menus
from companion.guide.steps import Option, Step
from companion.store.games import GameFile

_CHANGED = "That move was changed from another terminal. Look again."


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
    def table(self) -> AnyTable:
        return self.game.table_before(self.shown + 1)

    def heading(self) -> tuple[Part, Part, str]:
        return (
            f"{'Insert before' if self._insert else 'Change'} move {self._number} · the table as it was",
            self.tags(),
            "warning",
        )

    def watch_file(self) -> None:
        super().watch_file()
        if not self._is_still_there(self.game) and self.is_active:
            self.companion.announce(text(_CHANGED))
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
            menu = import_module(f"companion.{self.game.rules.game}.guide.menu").what_now(self.table, Everything())
            options = [
                each
                for each in menu.options
                if not isinstance(each.value, tuple) or isinstance(each.value, menus.Guided | menus.AnyMove)
            ]
            return self.typable(
                Step(f"Which move was left out? {menu.prompt}", options, default=-1),
                "gain money:2" * (self.game.rules.game == "fest") or "gain volume:2",
            )
        options = [Option("Pick a move", menus.AnyMove(), key="1")]
        if not self._insert:
            line = self._lines[self._number - 1]
            options = [
                Option("Its form", self._open_form, key="1"),
                Option("Another move", menus.AnyMove(), key="2"),
                Option("Edit its text", Typed(line), key="3"),
            ]
        return Step("What should the move be?", options, hint="or type the move", default=-1)

    def operation(self, entry: Entry) -> Operation:
        def edit(game: AnyGame) -> AnyGame:
            if not self._is_still_there(game):
                raise Overtaken(_CHANGED)
            return game.edit(self._number, entry.line, insert=self._insert, prefix=entry.shorthand)

        return edit

    def _is_still_there(self, game: AnyGame) -> bool:
        return game.lines[: self._number] == self._lines[: self._number]

    def accept(self, entry: Entry, then: Callable[[], object] | None) -> None:
        self.confirm_change(self.operation(entry), self.action_back)


class Everything(frozenset[str]):
    """Every question that can be passed, so that the menu goes straight to the moves."""

    def __contains__(self, question: object) -> bool:
        return True
