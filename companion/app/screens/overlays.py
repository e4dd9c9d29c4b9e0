"""The help screen, and the confirmation before unsaved input is discarded. Neither is a place on the device."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.app.card import FOLD_KEY
from companion.app.keys import VS_CODE_KEYS
from companion.app.screens.page import PageScreen
from companion.app.text import text
from companion.app.widgets.chips import Chip
from companion.conversation.page import Choice, Headline, Page, Picked, Question, Reply
from companion.core.blocks import Block, Item, Items, Section, Span, Text

_EVERYWHERE = (
    ("← → ↑ ↓", "Move the mark ▶"),
    ("Enter", "Pick what has the mark ▶, or send what you have typed"),
    ("click", "You can click anything that has a key"),
)
_ON_A_CARD = (
    ("↑ ↓ Tab", "Go to another field. You can also click it"),
    ("← →", "Move the mark ▶ among the field's answers"),
    (FOLD_KEY, "Show the fields that are rarely needed"),
    ("Enter", "Press the card's button, once no field has a ?"),
)
_SECOND_KEYS = (
    (VS_CODE_KEYS["command_palette"], "Open the menu"),
    (VS_CODE_KEYS["rules"], "Look up a rule"),
    (VS_CODE_KEYS["quit"], "Press it twice to close the app"),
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
        answers = [(chip.key, _with_hint(chip)) for chip in beneath.prompt.offered if chip.key]
        question = beneath.page.question
        if question.topic == "menu" and question.hint:
            answers.append(("or type", f"A whole move in one line, such as: {question.hint}"))
        sections = {
            "On the card": _ON_A_CARD if question.card else (),
            "To answer the question": answers,
            "What the board shows": [(text(mark).plain, meaning) for mark, meaning in beneath.legend()],
            "Keys on this screen": (*_EVERYWHERE, *bound),
            "If Ctrl+P, Ctrl+G or Ctrl+Q does nothing": _SECOND_KEYS,
        }
        blocks: list[Block] = [Text(beneath.page.controls.help)] if beneath.page.controls.help else []
        for title, keys in sections.items():
            if items := [Item(meaning, mark=Span(f"{key:>10} ", "lead")) for key, meaning in keys]:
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


def _with_hint(chip: Chip) -> str:
    return f"{chip.label}: {chip.hint}" if chip.hint else chip.label


class UnfinishedScreen(Overlay):
    def __init__(self, beneath: PageScreen, unfinished: Sequence[str], prompt: str, then: Callable[[], object]) -> None:
        """Make a screen that lists what would be lost, and calls `then` after a yes."""
        question = Question(prompt, (Choice("yes", "Yes, drop it"), Choice("no", "No, go back to it")))
        blocks = [Section("", [Text(Span(sentence, "warning"))]) for sentence in unfinished]
        why_refused = beneath.page.message if beneath.page.draft else ()
        super().__init__(beneath, Page(Headline("Not saved yet"), blocks, why_refused, question), {"yes": then})
