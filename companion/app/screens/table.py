"""The table: a game in which every move is entered."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from textual.binding import Binding

from companion.app.boards.board import headline, waited_for
from companion.app.screens.entry import EntryScreen
from companion.app.text import DIM, WARN, Part, joined, receipts, text
from companion.conversation.entry import Entry
from companion.guide.menus import AskBox, Passed, Show
from companion.guide.steps import Step
from companion.store.games import GameFile

_EXAMPLES = {"fest": "book punk cost=4 hype=3 stars=1 slot=2", "hair": "song 4 type=anthem spend=2"}


class TableScreen(EntryScreen):
    GUIDE = (
        "The foot of the screen asks what happens next, and offers only what is legal. Press an option's key, use the"
        " arrows and Enter, or click. Or just type the move: any word may be cut short, Tab completes it, and the"
        " receipt shows before you press Enter. » marks what to do with the cardboard. Put ! in front of a move that"
        " the rules refuse, if the table says otherwise. Every move is saved at once."
    )
    BINDINGS = [
        Binding("ctrl+s", "scores", "Score", tooltip="The running score, or the win check as it stands"),
        Binding("ctrl+r", "amend", "Amend", tooltip="Open the last turn's form, to correct it"),
        Binding("ctrl+t", "match", "Match", tooltip="Match the table: correct anything that the app tracks"),
    ]

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self._passed_here: list[str] = []
        """The questions that Esc can bring back."""

    def opened(self) -> None:
        if self.game.lines:
            self.say(text(("Last move  ", DIM), receipts(self.game.replay.receipts[-1:])))

    def heading(self) -> tuple[Part, Part, str]:
        left, side, colour = headline(self.table)
        return left, joined(filter(None, [side, self.tags()]), " · "), colour

    def shout(self) -> str:
        return self.table.name(waited_for(self.table)) or ""

    def resting(self) -> Step:
        menu = import_module(f"companion.{self.game.rules.game}.guide.menu").what_now(
            self.table, {each.question for each in self.game.passed}
        )
        return self.typable(menu, _EXAMPLES[self.game.rules.game])

    def picked(self, value: Any) -> None:
        if isinstance(value, Passed):
            self._pass(value.question)
        elif isinstance(value, AskBox):
            self._deal()
        elif isinstance(value, Show):
            self.companion.show({"story": "recap", "whole box": "interview"}.get(value.what, value.what), self.file)
        else:
            super().picked(value)

    def _pass(self, question: str) -> None:
        self._passed_here.append(question)
        self.prompt.line.put("")
        self.save(lambda: self.file.change(lambda game: game.passing(question)), lambda _: self.redraw())

    def _deal(self) -> None:
        """Asks for each setup card in turn."""
        self.redraw()
        step = self.prompt.step
        keys = [each.value.key for each in step.options if isinstance(each.value, AskBox)]
        if keys:
            self.ask_box(keys[0], self._deal)

    def accept(self, entry: Entry, then: Callable[[], object] | None) -> None:
        super().accept(entry, then or partial(self._played, self.table.state.phase))

    def _played(self, phase_before: str) -> None:
        if self.game.rules.game == "hair" and self.table.state.phase == "over" != phase_before:
            self.action_scores()

    def action_back(self) -> None:
        last = self.game.passed[-1] if self.game.passed else None
        if last and last.after == len(self.game.lines) and last.question in self._passed_here:
            self.save(lambda: self.file.change(lambda game: game.unpassing(last.question)), lambda _: self.redraw())
        else:
            super().action_back()

    def action_scores(self) -> None:
        self.companion.show("scores", self.file)

    def action_match(self) -> None:
        self.companion.show("match", self.file)

    def action_amend(self) -> None:
        from companion.app.screens.mend import MendScreen

        done = self.game.replay.receipts
        turns = (
            n
            for n in range(len(done), 0, -1)
            if (move := done[n - 1].move) and move.verb.action and not move.values.get("free")
        )
        if number := next(turns, len(done)):
            self.app.push_screen(MendScreen(self.file, number))
        else:
            self.say(("There is no move to amend yet.", WARN))
