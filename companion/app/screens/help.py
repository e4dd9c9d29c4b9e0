"""The keys of a screen, read from its bindings and its options."""

from collections.abc import Iterator

from companion.app.screens.base import Frame, Page
from companion.app.text import DIM, KEY, Part, right, text, wrapped

_EVERYWHERE = (
    ("← → ↑ ↓", "Move among the options, rows or cells"),
    ("Enter", "Take the highlighted option, or enter what is typed"),
    ("click", "Anything with a key can be clicked too"),
)


class HelpScreen(Page):
    HEADING = "Help"

    def __init__(self, about: Frame) -> None:
        super().__init__()
        self.rule, self._guide = about.rule, about.GUIDE
        options = [(each.key, each.label) for each in about.prompt.step.options if each.key]
        bound = [(key, binding.tooltip or binding.description) for key, binding, _ in about.bound_keys()]
        self._sections = {"On this screen": [*_EVERYWHERE, *bound], "For the question that is showing": options}

    def action_help(self) -> None:
        self.action_back()

    def lines(self, width: int) -> Iterator[Part]:
        yield from wrapped(self._guide, min(width, 100))
        for title, keys in self._sections.items():
            yield from ("", (title, f"bold {DIM}")) if keys else ()
            yield from (text(right((key, KEY), 9), "  ", meaning) for key, meaning in keys)
