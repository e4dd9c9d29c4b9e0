"""The keys of a screen, read from its bindings and its options."""

from collections.abc import Iterator

from companion.app.keyboard import SPARE_KEYS
from companion.app.screens.base import Frame, Page
from companion.app.text import DIM, KEY, Part, right, text, wrapped
from companion.guide.steps import Option, Step

_EVERYWHERE = (
    ("← → ↑ ↓", "Move among the options, rows or cells"),
    ("Enter", "Enter what is typed, or take the option that is marked ▶"),
    ("click", "Anything with a key can be clicked too"),
)
_SPARE = [
    (SPARE_KEYS["command_palette"], "The menu"),
    (SPARE_KEYS["rules"], "The rules"),
    (SPARE_KEYS["quit"], "Twice: close the app"),
]


class HelpScreen(Page):
    HEADING = "Help"

    def __init__(self, about: Frame) -> None:
        super().__init__()
        self.rule, self._guide = about.rule, about.GUIDE
        options = [(each.key, each.label) for each in about.prompt.step.options if each.key]
        bound = [(key, binding.tooltip or binding.description) for key, binding, _ in about.bound_keys()]
        self._sections = {
            "On this screen": [*_EVERYWHERE, *bound],
            "For the question that is showing": options,
            "If your terminal keeps a key for itself": _SPARE,
        }

    def resting(self) -> Step:
        options = [
            Option("Back", self.action_back),
            Option("Menu", self._menu, key="1"),
            Option("Rules", self.action_rules, key="2"),
            Option("Quit", self.companion.close, key="3"),
        ]
        return Step("", options, hint="↑ ↓ scroll")

    def _menu(self) -> None:
        self.action_back()
        self.companion.action_command_palette()

    def action_help(self) -> None:
        self.action_back()

    def lines(self, width: int) -> Iterator[Part]:
        yield from wrapped(self._guide, min(width, 100))
        for title, keys in self._sections.items():
            yield from ("", (title, f"bold {DIM}")) if keys else ()
            yield from (text(right((key, KEY), 9), "  ", meaning) for key, meaning in keys)
