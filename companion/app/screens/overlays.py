"""The help screen, and the confirmation before unsaved input is discarded. Neither is a place on the device."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.app.keys import VS_CODE_KEYS
from companion.app.screens.page import PageScreen
from companion.app.widgets.chips import Chip
from companion.conversation.page import Choice, Headline, Page, Picked, Question, Reply
from companion.core.blocks import Block, Item, Items, Section, Span, Text

_EVERYWHERE = (
    ("← → ↑ ↓", "Move among the options, rows or cells"),
    ("Enter", "Take what is marked ▶: an option, or what you have typed"),
    ("click", "Anything with a key can be clicked too"),
)
_SECOND_KEYS = (
    (VS_CODE_KEYS["command_palette"], "The menu"),
    (VS_CODE_KEYS["rules"], "The rules"),
    (VS_CODE_KEYS["quit"], "Twice: close the app"),
)


class Overlay(PageScreen):
    """A temporary screen on top of a place's screen. Any reply closes it."""

    def __init__(self, beneath: PageScreen, page: Page, on_pick: dict[str, Callable[[], object]]) -> None:
        super().__init__(beneath.place, page)
        self._on_pick = on_pick

    @property
    def shows_current_place(self) -> bool:
        return False

    def send(self, reply: Reply) -> None:
        if self.is_active:
            self.app.pop_screen()
            if isinstance(reply, Picked) and reply.id in self._on_pick:
                self._on_pick[reply.id]()

    def unfinished(self) -> list[str]:
        return []


class HelpScreen(Overlay):
    """Lists the keys of the screen beneath it, collected from that screen's bindings and chips."""

    def __init__(self, beneath: PageScreen) -> None:
        bound = [(each.key, each.binding.tooltip) for each in beneath.bound_keys()]
        sections = {
            "On this screen": (*_EVERYWHERE, *bound),
            "For the question that is showing": [(chip.key, chip.label) for chip in beneath.prompt.offered if chip.key],
            "If your terminal keeps a key for itself": _SECOND_KEYS,
        }
        blocks: list[Block] = [Text(beneath.page.controls.help)] if beneath.page.controls.help else []
        for title, keys in sections.items():
            if items := [Item(meaning, mark=Span(f"{key:>9} ", "lead")) for key, meaning in keys]:
                blocks.append(Section(title, [Items(items)]))
        question = Question("", (Choice("back", "Back"),), "reading", default="back")
        commands = tuple(command for command in beneath.page.commands if command.id == "rules")
        on_pick: dict[str, Callable[[], object]] = {
            "rules": partial(beneath.send, Picked("rules")),
            "menu": beneath.app.action_command_palette,
        }
        super().__init__(beneath, Page(Headline("Help"), blocks, (), question, commands), on_pick)

    def chips(self) -> list[Chip]:
        return [
            *super().chips(),
            Chip("Menu", Picked("menu"), "1"),
            Chip("Rules", Picked("rules"), "2"),
            Chip("Quit", self.services.ask_to_close, "3"),
        ]

    def action_help(self) -> None:
        self.send(Picked("back"))


class UnfinishedScreen(Overlay):
    def __init__(self, beneath: PageScreen, unfinished: Sequence[str], prompt: str, then: Callable[[], object]) -> None:
        """Make a screen that lists what would be lost, and calls `then` after a yes."""
        question = Question(prompt, (Choice("yes", "Yes, drop it"), Choice("no", "No, go back to it")))
        blocks = [Section("", [Text(Span(sentence, "warning"))]) for sentence in unfinished]
        why_refused = beneath.page.message if beneath.page.draft else ()
        super().__init__(beneath, Page(Headline("Not saved yet"), blocks, why_refused, question), {"yes": then})
