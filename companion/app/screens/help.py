"""The keys of a screen, read from its bindings and its chips. Only a terminal has keys, so it is no place of its own."""

from collections.abc import Iterator
from functools import partial

from companion.app.keyboard import SPARE_KEYS
from companion.app.screens.frame import Frame
from companion.app.screens.kinds import OverlayScreen
from companion.app.text import DIM, KEY, Part, right, text, wrapped
from companion.app.widgets.chips import Chip
from companion.conversation.page import Choice, Headline, Page, Picked, Question, Reply

_EVERYWHERE = (
    ("← → ↑ ↓", "Move among the options, rows or cells"),
    ("Enter", "Take what is marked ▶: an option, or what you have typed"),
    ("click", "Anything with a key can be clicked too"),
)
_SPARE = (
    (SPARE_KEYS["command_palette"], "The menu"),
    (SPARE_KEYS["rules"], "The rules"),
    (SPARE_KEYS["quit"], "Twice: close the app"),
)


class HelpScreen(OverlayScreen):
    def __init__(self, about: Frame) -> None:
        question = Question("", (Choice("back", "Back"),), "reading", default="back", id=about.page.question.id)
        commands = tuple(command for command in about.page.commands if command.id == "rules")
        super().__init__(about.place, Page(Headline("Help"), (), (), question, commands))
        self._about = about
        bound = [(each.key, each.binding.tooltip or each.binding.description) for each in about.bound_keys()]
        self._sections = {
            "On this screen": (*_EVERYWHERE, *bound),
            "For the question that is showing": tuple(
                (chip.key, chip.label) for chip in about.prompt.offered if chip.key
            ),
            "If your terminal keeps a key for itself": _SPARE,
        }

    def chips(self) -> list[Chip]:
        return [
            *super().chips(),
            Chip("Menu", self._menu, "1"),
            Chip("Rules", partial(self.send, Picked("rules")), "2"),
            Chip("Quit", self.companion.ask_to_close, "3"),
        ]

    def closed_by(self, reply: Reply) -> None:
        if reply == Picked("rules"):
            self._about.send(reply)

    def _menu(self) -> None:
        self.app.pop_screen()
        self.companion.action_command_palette()

    def action_help(self) -> None:
        self.send(Picked("back"))

    def lines(self, width: int) -> Iterator[Part]:
        yield from wrapped(self._about.controls.help, min(width, 100))
        for title, keys in self._sections.items():
            if keys:
                yield from ("", (title, f"bold {DIM}"))
                yield from (text(right((key, KEY), 9), "  ", meaning) for key, meaning in keys)
