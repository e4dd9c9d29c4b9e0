"""A screen on which moves are entered, typed or guided, under a picture of the table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.widget import Widget

from companion.app.boards.board import board
from companion.app.screens.game import NOT_BOOKED, GameScreen
from companion.app.text import DIM, Part
from companion.app.widgets.picture import Picture
from companion.app.widgets.prompt import Typed
from companion.conversation.pasting import glimpse
from companion.core.moves import Move
from companion.core.text.english import counted
from companion.guide import forms, menus
from companion.guide.completion import complete
from companion.guide.pickers import confirm
from companion.guide.steps import Option, Step, Takes


class EntryScreen(GameScreen):
    TYPES_MOVES = True

    def body(self) -> Iterable[Widget]:
        yield Picture(self.picture, classes="board")

    @property
    def shown(self) -> int:
        """How many moves have led to the table that is shown."""
        return len(self.game.lines)

    def picture(self, width: int, height: int) -> list[Part]:
        return board(self.table, self.game.replay.receipts, self.shown, width, height)

    def typable(self, step: Step, example: str) -> Step:
        """The step, less any key that a player's name starts with, since that key begins a typed move."""
        initials = {name[0].lower() for name in self.game.setup.players}
        options = [replace(each, key="") if each.key in initials else each for each in step.options]
        if step.takes is Takes.NUMBER:
            return replace(step, options=options, hint="then Enter; or type a move")
        return replace(step, options=options, hint=f"or type a move: {example}")

    def may_type(self, line: str) -> bool:
        """A digit that picks no option and starts no name must not stay on the line."""
        return not line[0].isdigit() or any(name.startswith(line[0]) for name in self.game.setup.players)

    def pasted(self, rows: list[list[str]]) -> None:
        """Each line is a move. All of them are shown, and then entered together or not at all."""
        moves = [" ".join(row) for row in rows if any(row)]
        entry = self.typed_entry("\n".join(moves))
        question = partial(confirm, f"Enter the {counted(len(moves), 'pasted line')}?", "Yes", "No", glimpse(moves), -1)
        self.prompt.run(question, lambda yes: self.submit(entry) if yes else self.say((NOT_BOOKED, DIM)))

    def suggestions(self, line: str) -> list[Option]:
        if line == self.refused:
            return self.after_refusal()
        found = complete(line, self.table)
        return [Option(word, Typed(whole), key="Tab" * (at == 0)) for at, (word, whole) in enumerate(found)]

    def typed(self, line: str) -> None:
        self.submit(self.typed_entry(line))

    def picked(self, value: Any) -> None:
        self.prompt.line.put("")
        if isinstance(value, Move):
            self.prompt.run(partial(forms.fill, self.table, value), self.enter)
        elif isinstance(value, menus.AnyMove):
            self.prompt.run(partial(forms.any_move, self.table), self.enter)
        elif isinstance(value, menus.Guided):
            self.prompt.run(value.start, self.enter)
        elif isinstance(value, menus.Spelled):
            self.enter(value.line)
        else:
            value()
