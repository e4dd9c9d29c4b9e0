"""The box: every printed number, to look at, to correct, or to answer before a game."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from textual.content import Content
from textual.widget import Widget

from companion.app.screens.base import Frame
from companion.app.screens.game import GameScreen
from companion.app.text import DIM, GOOD, WARN, Part, fit, text
from companion.app.widgets.rows import Rows
from companion.core.box import Box, dotted
from companion.core.errors import CompanionError
from companion.core.text.english import counted
from companion.core.values import Name
from companion.guide.box_questions import interview, say_answer
from companion.guide.pickers import ask
from companion.guide.steps import Option, Step
from companion.store import boxes
from companion.store.catalog import rules_of
from companion.store.games import GameFile


class _BoxList(Frame):
    GUIDE = (
        "The rulebooks leave out most printed numbers, so the app reads them from your own copy. Each is asked for when"
        " a move first needs it, or here all at once; stop with Esc whenever you like. Any answer can be changed."
    )
    box: Box
    players: int

    def keep(self, rows: Any, is_new: bool, then: Callable[[], object]) -> None:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        self._rows = Rows()
        yield self._rows

    @property
    def questions(self) -> list[str]:
        return list(self.box.schema.questions(self.box, self.players))

    def draw(self) -> None:
        self._rows.show([self._row(key) for key in self.questions])

    def _row(self, key: str) -> Content:
        answer, width = say_answer(self.box, key), min(50, self.app.size.width // 2 + 2)
        title = fit(self.box.schema.question(key)[0], width)
        return text(("✓ ", GOOD) if answer else ("? ", WARN), title, " ", answer or ("not known yet", DIM))

    def resting(self) -> Step:
        key, unknown = self.questions[self._rows.at], self._unknown()
        title, where = self.box.schema.question(key)
        options = [
            Option("Change it" if say_answer(self.box, key) else "Answer it", partial(self._ask, key, self.redraw))
        ]
        options += [Option(f"Ask me all {len(unknown)} unknown", self.ask_all, key="a")] * bool(unknown)
        groups = {"shows": "Show", "gear": "Gear", "albums": "Album"}
        options += [
            Option(f"New {label}", partial(self._add, group, label), key=str(n))
            for n, (group, label) in enumerate(groups.items(), 1)
            if group in self.box.schema.tree
        ]
        return Step(
            title,
            [*options, Option("Done", self.action_back, key="Esc")],
            hint="↑ ↓ pick a row",
            detail=[say_answer(self.box, key) or where],
        )

    def _unknown(self) -> list[str]:
        return [key for key in self.questions if say_answer(self.box, key) is None]

    def ask_all(self) -> None:
        self.redraw()
        if unknown := self._unknown():
            self._rows.show([self._row(key) for key in self.questions], self.questions.index(unknown[0]))
            self._ask(unknown[0], self.ask_all)
            self.say((f"{counted(len(unknown), 'question')} to go. Esc stops; the rest are asked when needed.", DIM))
        else:
            self.say(("✓ The box is complete.", GOOD))

    def _ask(self, key: str, then: Callable[[], object]) -> None:
        is_new = say_answer(self.box, key) is None
        self.prompt.run(
            partial(interview, self.box, key),
            lambda rows: self.keep(rows, is_new and not key.startswith("rules"), then),
        )

    def _add(self, group: str, label: str) -> None:
        self.prompt.run(
            partial(ask, Name(label), f"The {label}'s name?"),
            lambda name: self._ask(dotted((group, name)), self.redraw),
        )

    def steer(self, key: str) -> bool:
        if steered := self._rows.steer(key):
            self.prompt.ask()
        return steered

    def on_option_list_option_selected(self) -> None:
        self.prompt.cancel()
        self.prompt.ask()


class BoxScreen(_BoxList, GameScreen):
    """A game's own box. A correction replays the game, and goes to the user's box too."""

    HEADING = "the box and house rules"

    def __init__(self, file: GameFile, *, ask_all: bool = False) -> None:
        super().__init__(file)
        self.players, self._ask_all = len(file.game.setup.players), ask_all

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "box"

    @property
    def box(self) -> Box:  # type: ignore[override]
        return self.game.box

    def opened(self) -> None:
        if self._ask_all:
            self.ask_all()

    def keep(self, rows: Any, is_new: bool, then: Callable[[], object]) -> None:
        if is_new or not self.game.lines or not self.game.answer(rows).latest:
            self.save(lambda: self.file.answer(rows, undoable=not is_new), lambda _: then())
        else:
            self.confirm_change(lambda game: game.answer(rows), then, partial(self.file.answer_by, rows=rows))


class HomeBoxScreen(_BoxList):
    """The user's box, which later games start from."""

    def __init__(self, box: Box, players: int) -> None:
        super().__init__()
        self.box, self.players = box, players

    def heading(self) -> tuple[Part, Part, str]:
        return (
            f"Your {rules_of(self.box.schema.game).title} box · {self.players} players",
            "INVENTED demo box" * self.box.invented,
            "primary",
        )

    def keep(self, rows: Any, is_new: bool, then: Callable[[], object]) -> None:
        try:
            self.box = boxes.change_box(self.companion.home, self.box.schema.game, lambda box: box.with_rows(rows))
        except CompanionError as error:
            self.complain(error)
        else:
            then()
