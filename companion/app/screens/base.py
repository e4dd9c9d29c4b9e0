"""The frame of every screen: a banner, a body, a message, the prompt and the keys."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from companion.app.keyboard import SPARE_KEYS, Habit, is_in_vs_code
from companion.app.letters import letters
from companion.app.text import BAD, Part, beside, fit, right, stacked, text
from companion.app.widgets.chips import Chips
from companion.app.widgets.picture import Picture
from companion.app.widgets.prompt import Prompt
from companion.core.errors import CompanionError
from companion.guide.steps import Option, Step, Takes

if TYPE_CHECKING:
    from companion.app.app import Companion

SMALLEST = (80, 24)
TALL, _WIDEST = 36, 132
_STAYING = ("help", "rules", "undo", "redo")
"""The actions after which a screen is still at the same question."""
_FOOTER_ORDER = ("back", "help", "undo", "command_palette", "end_round", "log", "scores", "amend", "match", "redo")


class Frame(Screen[None]):
    """A subclass gives `body`, `resting` and whichever of the prompt's other hooks it needs."""

    AUTO_FOCUS = "Line"
    BINDINGS = [
        Binding("escape", "back", "Back", key_display="Esc", tooltip="Back one step, or to the screen before"),
        Binding("question_mark,f1", "help", "Help", key_display="?", tooltip="The keys of this screen"),
        Binding("ctrl+g,f4", "rules", "Rules", tooltip="Look up a rule; after a refusal, the rule behind it"),
    ]
    HEADING = ""
    GUIDE = ""
    """A few sentences for the help screen."""
    LISTS_GAMES = False
    """Games are opened from here, so it stays beneath them."""

    def __init__(self) -> None:
        super().__init__()
        self.prompt = Prompt(self)
        self._banner = Picture(self._draw_banner, classes="banner")
        self._message = Static(classes="message")
        self._footer = Chips(self._clicked_key, plain=True)
        self.is_ready = asyncio.Event()
        """Set once the screen can take keys."""
        self.said: Content = text()
        self.rule: tuple[str | None, str] = (None, "")
        """The game and the topic that the rule look-up opens on."""

    @property
    def companion(self) -> Companion:
        return cast("Companion", self.app)

    @property
    def habit(self) -> Habit:
        return self.companion.habit

    @property
    def is_tall(self) -> bool:
        return self.app.size.height >= TALL

    @property
    def span(self) -> int:
        """The width that text and tables use. In a wider window they stand in the middle."""
        return min(self.app.size.width, _WIDEST)

    def body(self) -> Iterable[Widget]:
        return ()

    def compose(self) -> ComposeResult:
        yield self._banner
        yield from self.body()
        yield from (self._message, self.prompt, self._footer)

    def on_mount(self) -> None:
        self.set_focus(self.prompt.line)
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())
        self.redraw()
        self.opened()
        self.is_ready.set()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.draw()

    def opened(self) -> None:
        """Called once, when the screen is ready."""

    def draw(self) -> None:
        """Brings the body up to date."""
        for picture in self.query(Picture):
            picture.refresh()

    def redraw(self) -> None:
        self._banner.refresh()
        self.draw()
        self.prompt.ask()

    def bound_keys(self) -> list[tuple[str, Binding, str]]:
        """Each key of this screen as people write it, its binding, and the action to run for it."""
        found: dict[str, tuple[str, Binding, str]] = {}
        for node, binding, _, _ in self.active_bindings.values():
            if (node is self and binding.tooltip) or (
                node is self.app and binding.action in ("quit", "command_palette")
            ):
                action = binding.action if node is self else f"app.{binding.action}"
                found.setdefault(binding.action, (self._key_name(binding), binding, action))
        return [found[name] for name in dict.fromkeys([*_FOOTER_ORDER, *found]) if name in found]

    def _key_name(self, binding: Binding) -> str:
        if binding.action == "help" and self.prompt.step.takes is Takes.TEXT:
            return "F1"
        if is_in_vs_code() and binding.action in SPARE_KEYS:
            return SPARE_KEYS[binding.action]
        return binding.key_display or binding.key.title()

    def asked(self) -> None:
        self._footer.show([Option(each.description, action, key=key) for key, each, action in self.bound_keys()])

    def heading(self) -> tuple[Part, Part, str]:
        """The banner's left side, its right side, and its colour."""
        return self.HEADING, "", "primary"

    def shout(self) -> str:
        """A word for the banner to show in large letters, where there is room."""
        return ""

    def _draw_banner(self, width: int, height: int) -> list[Content]:
        left, side, colour = self.heading()
        size = self.app.size
        if size.width < SMALLEST[0] or size.height < SMALLEST[1]:
            left, side, colour = (
                f"Window too small: {size.width}×{size.height}, needs {SMALLEST[0]}×{SMALLEST[1]}",
                "",
                "error",
            )
        tail = text(" ", side, " ")
        line = text(fit(text(" ", left), width - tail.cell_length), tail)
        lines = [*[text(" " * width)] * (height // 2), line, *[text(" " * width)] * (height // 2)]
        if height == 3 and (shout := letters(self.shout())) and 0 < len(shout[0]) < width // 2:
            rest = width - len(shout[0]) - 2
            lines = beside([f"  {row}" for row in shout], [right(tail, rest), fit(text(" ", left), rest), ""])
        return [each.stylize(f"bold reverse $text-{colour}") for each in lines]

    def say(self, message: Part) -> None:
        """Shows a message until the next one. Previews cover it for a while."""
        self.said = text(message)
        self.show_message(self.said)

    def show_message(self, message: Content) -> None:
        self._message.update(message)

    def complain(self, error: CompanionError) -> None:
        self.say(stacked((line, BAD if number == 0 else "") for number, line in enumerate(str(error).split("\n"))))

    def resting(self) -> Step:
        return Step("")

    def picked(self, value: Any) -> None:
        """An option at rest holds the function to call."""
        self.prompt.line.put("")
        value()

    def typed(self, line: str) -> None:
        pass

    def suggestions(self, line: str) -> list[Option] | None:
        """What to offer while text is typed at rest. With None, the text narrows the options."""
        return None

    def may_type(self, line: str) -> bool:
        """Whether this text may stand on the line at rest, where the question is a choice."""
        return True

    def typing_begins(self) -> None:
        """Called as the first text comes onto the empty line."""

    def pasted(self, rows: list[list[str]]) -> None:
        """Takes a paste of several lines or columns."""
        self.prompt.insert(" ".join(cell for row in rows for cell in row))

    def steer(self, key: str) -> bool:
        return False

    def leaving(self, then: Callable[[], object]) -> None:
        """Goes on with `then` once whatever is typed here has been taken."""
        then()

    def unbooked(self) -> str:
        """What was typed here and would be lost if the app closed now."""
        return self.prompt.held_text

    def shortcut(self, key: str) -> bool:
        """Runs one of the screen's own bindings at once, so that it keeps its place among typed keys."""
        bound = self.active_bindings.get(key)
        if bound is None or bound.node is not self:
            return False
        self._act(bound.binding.action)
        return True

    def _act(self, name: str) -> None:
        action = getattr(self, f"action_{name}")
        if name in _STAYING:
            action()
        else:
            self.leaving(action)

    def _clicked_key(self, option: Option) -> None:
        if option.value == "back":
            self.prompt.back()
        elif option.value.startswith("app."):
            self.call_next(self.run_action, option.value)
        else:
            self._act(option.value)

    def preview(self, line: str) -> None:
        self.show_message(self.said)

    def action_back(self) -> None:
        if self.is_active:
            self.companion.leave()

    def action_help(self) -> None:
        from companion.app.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self))

    def action_rules(self) -> None:
        from companion.app.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen(*self.rule))


class Page(Frame):
    """A screen to read, which scrolls."""

    def lines(self, width: int) -> Iterable[Part]:
        return ()

    def body(self) -> Iterable[Widget]:
        from textual.containers import VerticalScroll

        self._page = Static()
        self._scroll = VerticalScroll(self._page, classes="page", can_focus=False)
        yield self._scroll

    def draw(self) -> None:
        self._page.styles.padding = (0, 0, 0, (self.app.size.width - self.span) // 2)
        self._page.update(stacked(self.lines(self.span - 4)))

    def steer(self, key: str) -> bool:
        steps = {"up": -2, "down": 2, "pageup": -self._scroll.size.height, "pagedown": self._scroll.size.height}
        if key in steps:
            self._scroll.scroll_relative(y=steps[key], animate=False)
        return key in steps

    def resting(self) -> Step:
        return Step("", [Option("Back", self.action_back)], hint="↑ ↓ scroll")
