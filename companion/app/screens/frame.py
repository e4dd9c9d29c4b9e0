"""The frame of every screen: a banner, a body, a message, the prompt and the keys. It draws a page, and sends replies."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from companion.app.boards.banner import banner
from companion.app.keyboard import SPARE_KEYS, Habit, is_in_vs_code
from companion.app.keys import DELETING, HARMLESS, SHARED_KEYS, spare_key
from companion.app.messages import draw_message
from companion.app.text import TALL, WARN, Part, stacked, text
from companion.app.widgets.chips import Chip, Chips
from companion.app.widgets.picture import Picture
from companion.app.widgets.prompt import Prompt
from companion.app.widgets.words import Words
from companion.conversation.messages import Message
from companion.conversation.page import KEEP_THE_QUESTION, Choice, Controls, Page, Pasted, Picked, Reply, Typed
from companion.conversation.place import Place
from companion.core.blocks import LabelledReceipt
from companion.forms.steps import Takes

if TYPE_CHECKING:
    from companion.app.app import Companion

B = TypeVar("B")
_WIDEST = 132
_USUAL_MESSAGE = 3
"""The lines that the style sheet keeps for a message under a board."""
_FOOTER_ORDER = (
    *("back", "help", "undo", "command_palette", "end_round", "log", "scores"),
    *("phones", "amend", "match", "redo"),
)


def command_key(keys: str, command: str, label: str, tooltip: str) -> Binding:
    """A key for one of the page's commands. It works only while the page has that command."""
    return Binding(keys, f"pick({command!r})", label, tooltip=tooltip, id=command)


class BoundKey(NamedTuple):
    key: str
    """As people write it."""
    binding: Binding
    run: Callable[[], object]


class Frame(Screen[None]):
    """A subclass gives `body` and `draw`, and says which keys and words its questions have in a terminal."""

    AUTO_FOCUS = "Line"
    BINDINGS = [
        Binding("escape", "back", "Back", key_display="Esc", tooltip="Back one step, or to the screen before"),
        Binding("question_mark,f1", "help", "Help", key_display="?", tooltip="The keys of this screen"),
        command_key("ctrl+g,f4", "rules", "Rules", "Look up a rule; after a refusal, the rule behind it"),
        command_key("ctrl+n,f3", "phones", "Phones", "Let phones join. The laptop's firewall may ask: allow it"),
    ]
    GUIDE = ""
    """A few sentences for the help screen."""
    KEYS: Mapping[str, str] = {}
    """The key of each choice, by its id, beside the `SHARED_KEYS`. Any other choice gets a spare one."""
    HINTS: Mapping[str, str] = {}
    """What the empty line says, by the question's topic."""

    def __init__(self, place: Place, page: Page) -> None:
        super().__init__()
        # The first resize would set it too, at the cost of a second styling.
        self.add_class("-tall" if self.is_tall else "-low")
        self.place = place
        """To know the screen by, and what is under way beneath another. All that it shows is in `page`."""
        self.page = page
        self.prompt = Prompt(self)
        self.is_ready = asyncio.Event()
        """Set once the screen can take keys."""
        self._has_news = False
        """The message came from someone else's change, so its first line stays above any preview."""
        self._banner = Picture(self._draw_banner, classes="banner")
        self._message = Words(classes="message")
        self._footer = Chips(self.prompt.pick, plain=True)

    @property
    def companion(self) -> Companion:
        return cast("Companion", self.app)

    @property
    def controls(self) -> Controls:
        return Controls(self.GUIDE, self.KEYS, self.HINTS) if self.GUIDE or self.KEYS else self.page.controls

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

    @property
    def shows_the_device(self) -> bool:
        """Whether the device is at this screen's place."""
        return self.companion.device.places[-1] is self.place

    def board_as(self, kind: type[B]) -> B:
        assert isinstance(self.page.board, kind)
        return self.page.board

    # Drawing.

    def body(self) -> Iterable[Widget]:
        return ()

    def compose(self) -> ComposeResult:
        yield self._banner
        yield from self.body()
        yield from (self._message, self.prompt, self._footer)

    def on_mount(self) -> None:
        self.set_focus(self.prompt.line)
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())
        self.is_ready.set()
        self.redraw()

    def on_resize(self) -> None:
        self.draw()
        self.prompt.preview()

    def draw(self) -> None:
        """Brings the body up to date."""
        for picture in self.query(Picture):
            picture.refresh()

    def redraw(self) -> None:
        self._banner.refresh()
        self.draw()
        self.prompt.ask()
        self._footer.show([Chip(each.binding.description, each.run, each.key) for each in self.bound_keys()])

    def show(self, page: Page) -> None:
        """Takes a page that no reply of this screen's has led to. What is being typed stays, if its question does."""
        self._has_news = page.message != self.page.message and bool(page.message)
        before, self.page = self.page.question, page
        if before.is_in_form and before.prompt != page.question.prompt:
            self.prompt.start_line(page.draft)
        if self.is_ready.is_set():
            self.redraw()

    def _draw_banner(self, width: int, height: int) -> list[Content]:
        return banner(self.page.headline, self.app.size, width, height)

    def message(self) -> Content:
        """What is said while no preview covers it. Once a form is open, an older receipt gives way to the board."""
        said = self.drawn(self.page.message)
        if self.page.question.is_in_form and any(isinstance(item, LabelledReceipt) for item in self.page.message):
            return stacked(said.split()[: max(1, self._message_room())])
        return said

    def drawn(self, message: Message) -> Content:
        return draw_message(message, self.page.players, self.app.size.width - 2, self._message_room())

    def least_body(self) -> int:
        """The lines that the body needs, before a receipt takes any."""
        return 8

    def _message_room(self) -> int:
        question = self.page.question
        prompt = len(question.detail) + self.prompt.grid_height + self.prompt.chips.row_count + 2
        frame, most = (5, 12) if self.is_tall else (2, 8)
        return min(most, self.app.size.height - frame - prompt - self.least_body())

    def show_message(self, message: Part) -> None:
        self._message.set_class(self._message_room() < _USUAL_MESSAGE, "-crowded")
        self._message.show(text(message))

    # The question, as the prompt shows it.

    def chips(self) -> list[Chip]:
        """Guided entry numbers its own options. Each other choice that has no key, and no mark, gets a spare key."""
        question = self.page.question
        choices = [choice for choice in question.choices if not choice.cell]
        chips = [self.chip(choice) for choice in choices]
        for at, choice in enumerate(choices):
            if not (chips[at].key or choice.is_option or choice.id == self.marked() or self._is_all_text):
                taken = {*self.controls.keys.values(), *(key for chip in chips for key in (chip.key, chip.other_key))}
                may_be_digit = not self.could_begin("1") and not self.types_letters
                key = spare_key(choice.label, taken, may_be_letter=not self.types_letters, may_be_digit=may_be_digit)
                chips[at] = chips[at]._replace(key=key)
        return chips

    @property
    def _is_all_text(self) -> bool:
        return self.page.question.takes is Takes.TEXT

    def chip(self, choice: Choice) -> Chip:
        if choice.is_option:
            return Chip(choice.label, Picked(choice.id), choice.shortcut, choice.hint, "", choice.is_barred)
        key, other_key = self.controls.keys.get(choice.id) or SHARED_KEYS.get(choice.id, choice.shortcut), ""
        if choice.id in DELETING:
            key, other_key = ("Del", "") if self.types_letters else (key, "Del")
        return Chip(choice.label, Picked(choice.id), key, choice.hint, other_key, choice.is_barred)

    def marked(self) -> str | None:
        """Return the choice that is marked for Enter until an arrow is pressed. It is never an answer in a form."""
        question = self.page.question
        is_option = any(choice.is_option and choice.id == question.default for choice in question.choices)
        return question.default if question.default in HARMLESS and not is_option else None

    @property
    def takes_text(self) -> bool:
        """Whether Enter sends what is typed, outside a form."""
        return self.page.question.takes is not Takes.CHOICE

    @property
    def types_letters(self) -> bool:
        """Whether a letter may begin an answer outside a form, and so is no choice's key."""
        return self._is_all_text

    def could_begin(self, typed: str) -> bool:
        """Return whether an answer can begin with this text, outside a form."""
        return self.page.question.takes.is_typed(typed[0])

    def asked(self) -> str:
        return self.page.question.prompt

    def hint(self) -> str:
        question = self.page.question
        return self.controls.hints.get(question.topic, question.hint)

    def suggestions(self, typed: str) -> list[Chip] | None:
        """What to offer while text is typed outside a form. With None, the text narrows the chips."""
        found = self.companion.device.suggestions(typed) if self.shows_the_device else None
        return None if found is None else [Chip(each.label, each.leads_to) for each in found]

    def preview(self, reply: Picked | Typed | None, warning: str = "") -> None:
        """Shows what a reply would do, in place of the message. A warning about a key stands above either."""
        told = self.companion.device.preview(reply) if reply and self.shows_the_device else None
        lines = [self.drawn(told) if told else self.message()]
        if told and self._has_news:
            lines.insert(0, self.message().split()[0])
        self.show_message(stacked(filter(None, [text((warning, WARN)), *lines])))

    def typing(self, typed: str) -> None:
        """Called whenever a key has changed the line."""

    # Keys, and replies.

    def send(self, reply: Reply) -> None:
        """Sends a reply, after asking if it would drop something that is half entered."""
        left = self.companion.screens_left_by(reply.id, self) if isinstance(reply, Picked) else []
        self.companion.ask_if_unfinished(left, "Go on, and drop it?", partial(self._answer, reply))

    def _answer(self, reply: Reply) -> None:
        """Answers the question in view or, with text, the one for which that text was begun."""
        before = self.page
        question = self.prompt.typed_for if isinstance(reply, Typed | Pasted) else before.question.id
        page = self.companion.device.answer(question, reply)
        is_command = isinstance(reply, Picked) and any(reply.id == each.id for each in before.commands)
        if self.shows_the_device:
            self.page, self._has_news = page, False
            is_same_line = page.draft == before.draft and page.question.is_in_form == before.question.is_in_form
            if not (is_command and is_same_line):
                self.prompt.start_line(page.draft)
            self.answered(reply)
            self.redraw()
        elif not is_command:
            self.prompt.start_line(None)
        self.companion.follow_device()

    def answered(self, reply: Reply) -> None:
        """Called with the new page, before it is drawn."""

    def take_own_mark(self) -> bool:
        """Takes Enter where the body, and no chip, has the mark. False if it has none."""
        return False

    def pasted(self, rows: list[list[str]], typed: str) -> None:
        """Takes a paste of several lines or columns."""
        self.send(Pasted(rows, typed))

    def steer(self, key: str) -> bool:
        """Takes a key outside a form, such as an arrow. False if it means nothing here."""
        return False

    def leaving(self, then: Callable[[], object]) -> None:
        """Goes on with `then` once whatever is typed here has been taken."""
        then()

    def unfinished(self) -> list[str]:
        """Return a sentence for each thing that was begun here, and would be lost if the screen closed now."""
        form, typed = self.place.tasks.form, self.prompt.line.value.strip()
        sentences = []
        if unsaved := (self.place.tasks.held or self.place.unsaved).strip():
            sentences.append(f"Entered, but not saved: {unsaved}")
        if form and form.step:
            sentences.append(f"Begun, but not answered: {form.step.prompt}")
        if typed:
            sentences.append(f"Typed, but not saved: {typed}")
        return sentences

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pick" or any(command.id == parameters[0] for command in self.page.commands)

    def bound_keys(self) -> list[BoundKey]:
        found: dict[str, BoundKey] = {}
        for node, binding, _, _ in self.active_bindings.values():
            name = binding.id or binding.action
            if node is self and binding.tooltip:
                found.setdefault(name, BoundKey(self._key_name(name, binding), binding, partial(self._run, binding)))
            elif node is self.app and name in ("quit", "command_palette"):
                run = partial(self.call_next, self.app.run_action, name)
                found.setdefault(name, BoundKey(self._key_name(name, binding), binding, run))
        return [found[name] for name in dict.fromkeys([*_FOOTER_ORDER, *found]) if name in found]

    def _key_name(self, name: str, binding: Binding) -> str:
        if name == "help" and self.page.question.takes is Takes.TEXT:
            return "F1"
        if is_in_vs_code() and name in SPARE_KEYS:
            return SPARE_KEYS[name]
        return binding.key_display or binding.key.title()

    def shortcut(self, key: str) -> bool:
        """Runs one of the screen's own bindings at once, so that it keeps its place among typed keys."""
        bound = self.active_bindings.get(key)
        if bound is None or bound.node is not self:
            return False
        self._run(bound.binding)
        return True

    def _run(self, binding: Binding) -> None:
        if binding.id:
            self.action_pick(binding.id)
        else:
            getattr(self, f"action_{binding.action}")()

    def action_pick(self, command: str) -> None:
        if Picked(command) in KEEP_THE_QUESTION:
            self.send(Picked(command))
        else:
            self.leaving(partial(self.send, Picked(command)))

    def action_back(self) -> None:
        self.prompt.back()

    def action_help(self) -> None:
        self.companion.open_help(self)
