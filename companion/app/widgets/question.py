"""Draws the foot of every screen: the question, its chips and the typed line, with a mark on what Enter would take."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Input

from companion.app.text import DIM, WARN, Part, stacked, text
from companion.app.widgets.chips import Chip, Chips
from companion.app.widgets.glance import Glance
from companion.app.widgets.line import Line
from companion.app.widgets.words import Words
from companion.conversation.page import Back, Completion, Draft, Picked, Question, QuestionId, Typed
from companion.core.text.matching import fold
from companion.core.text.user_text import cited, printable
from companion.forms.steps import Takes, narrowed

if TYPE_CHECKING:
    from companion.app.screens.frame import Frame

_BADGES = {Takes.CHOICE: "Press a key", Takes.NUMBER: "Type a number", Takes.TEXT: "Type text"}
LINE_MARK = "Then Enter ▶"


def _detail_style(line: str, question: Question) -> str:
    if line.startswith("⚠"):
        return WARN
    return "" if question.is_in_form else DIM


class QuestionView(VerticalGroup):
    """A subclass takes the keys and pastes."""

    def __init__(self, host: Frame) -> None:
        super().__init__()
        self._host = host
        self.offered: list[Chip] = []
        """The question's chips while nothing is typed."""
        self._back = Chip("Back", self.back, "Esc")
        self._begun_for = host.page.question.id
        self._offered_for = ""
        """The text on the line that the chips go with."""
        self._warning = ""
        """About the latest key."""
        self._question = Words()
        self._badge = Words(classes="takes")
        self._glance = Glance(lambda choice: host.send(Picked(choice)))
        self.chips = Chips(self.pick)
        self.line = Line(self.take_key, self.take_paste)

    def compose(self) -> ComposeResult:
        yield from (self._question, self._glance, self.chips, HorizontalGroup(self._badge, self.line))

    def take_key(self, event: events.Key) -> bool:
        """Acts on a key. False for one that edits the line."""
        raise NotImplementedError

    def take_paste(self, pasted: str) -> None:
        raise NotImplementedError

    @property
    def question(self) -> Question:
        return self._host.page.question

    @property
    def typed_for(self) -> QuestionId:
        """The question that was showing when the text on the line was begun."""
        return self._begun_for if self.line.value else self.question.id

    @property
    def grid_height(self) -> int:
        return self._glance.line_count

    @property
    def takes_text(self) -> bool:
        """Whether typed text is an answer, and not only a search."""
        return self.question.reads_text if self.question.is_in_form else self._host.takes_text

    def start_line(self, draft: Draft | None) -> None:
        """Empties the line, or puts a draft on it. The next key replaces one that was refused or withdrawn."""
        self.line.put(draft.text if draft else "", selected=draft is not None and draft.why != "to edit")
        self._typing_begins()

    def _typing_begins(self) -> None:
        self._begun_for = self.question.id

    def ask(self) -> None:
        """Puts the page's question."""
        question = self.question
        detail: list[Part] = [(line, _detail_style(line, question)) for line in question.detail]
        prompt = (self._host.asked(), WARN if question.is_in_form else "bold")
        self._question.show(stacked([*detail, prompt]))
        self.set_class(question.takes is not Takes.CHOICE, "-typed")
        self._hint(self._host.hint() or "or use the arrows and Enter, or click")
        self.offered, self._warning = self._host.chips(), ""
        self._offer()

    def _hint(self, hint: str) -> None:
        gap = "" if self.question.takes is Takes.CHOICE else " "  # clear of the cursor
        self.line.placeholder = gap + printable(hint)

    def _found(self, typed: str) -> list[Chip]:
        """Return the options of a form that the text searches for. Letters do not search where they are only keys."""
        has_letter_keys = any(len(chip.key) == 1 and chip.key.isalpha() for chip in self.offered)
        if not (self.question.is_in_form and typed[0].isalpha()) or (has_letter_keys and not self.takes_text):
            return []
        found = narrowed(self.offered, typed)
        if self.question.takes is Takes.NUMBER:  # a stray o or e must not find "none"
            return [chip for chip in found if fold(chip.label).startswith(fold(typed))]
        return found

    def _can_read(self, typed: str) -> bool:
        return self._host.companion.device.can_read(typed)

    def _offer(self) -> None:
        """Shows the chips that go with what is typed. A search marks its first find, unless the text is an answer."""
        question, typed = self.question, self.line.value.strip()
        self._offered_for = self.line.value
        self._glance.show({} if typed else question.grid)  # a typed move's preview needs the room
        chips, at = self.offered, -1
        if not typed:
            marked = Picked(self._host.marked() or "")
            at = next((number for number, chip in enumerate(chips) if chip.leads_to == marked), -1)
        elif not question.is_in_form and (suggested := self._host.suggestions(self.line.value)) is not None:
            chips = suggested
        elif (found := self._found(typed)) or self.takes_text:
            chips = [chip._replace(key="", other_key="") for chip in narrowed(chips, typed)]
            at = 0 if found and not self._can_read(typed) else -1
        self.chips.show([*chips, self._back] if question.is_in_form else chips, at)
        self.line.set_class(question.takes is Takes.CHOICE and not self.line.value, "-idle")
        self.preview()

    def _follow_line(self) -> None:
        """Brings the chips up to the latest key."""
        if self.line.value != self._offered_for:
            self._host.typing(self.line.value)
            self._offer()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._follow_line()

    def _has_preview(self, chip: Chip) -> bool:
        return any(choice.line and Picked(choice.id) == chip.leads_to for choice in self.question.choices)

    def preview(self) -> None:
        """Shows what Enter would do."""
        chip, typed, draft = self.chips.highlighted, self.line.value, self._host.page.draft
        is_line_marked = bool(typed.strip()) and not chip and self.takes_text
        self._badge.show(text(LINE_MARK if is_line_marked else _BADGES[self.question.takes]))
        if draft and draft.why != "to edit" and typed == draft.text:
            self._host.preview(None, self._warning)  # the message says why it is back on the line
        elif typed.strip() and not (chip or is_line_marked):
            self._host.preview(None, f"{cited(typed.strip())} answers nothing here. Esc clears it.")
        elif chip and isinstance(chip.leads_to, Picked) and self._has_preview(chip):
            self._host.preview(chip.leads_to, self._warning)
        else:
            self._host.preview(Typed(typed), self._warning)

    def _warn(self, warning: str) -> None:
        self._warning = warning
        self.preview()

    def pick(self, chip: Chip) -> None:
        if isinstance(chip.leads_to, Completion):
            if not self.line.value:
                self._typing_begins()
            self.line.put(chip.leads_to.text)
            self._offer()
        elif callable(chip.leads_to):
            chip.leads_to()
        else:
            self._host.send(chip.leads_to)

    def back(self) -> None:
        """Clears the line or, once that is empty, goes back one step."""
        if typed := self.line.value:
            self._clear(f"Cleared {cited(typed)}; it was not booked.")
        else:
            self._host.send(Back())

    def _clear(self, warning: str = "") -> None:
        self.start_line(None)
        self._warning = warning
        self._offer()
