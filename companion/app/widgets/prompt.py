"""The foot of every screen: the question, its chips and the typed line. It turns keys into replies."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Input

from companion.app.keyboard import latin
from companion.app.text import BAD, DIM, WARN, Part, stacked, text
from companion.app.widgets.chips import Chip, Chips
from companion.app.widgets.glance import Glance
from companion.app.widgets.line import Line
from companion.app.widgets.words import Words
from companion.conversation.page import Back, Completion, Draft, Picked, Question, QuestionId, Typed
from companion.conversation.pasting import rows_of
from companion.core import limits
from companion.core.text.user_text import cited, printable
from companion.guide.steps import Takes, narrowed

if TYPE_CHECKING:
    from companion.app.screens.frame import Frame

_ARROWS = ("left", "right", "up", "down")
_LEAVE_THE_LINE = ("up", "down", "pageup", "pagedown", "tab", "shift+tab")
_BADGES = {Takes.CHOICE: "Press a key", Takes.NUMBER: "Type a number", Takes.TEXT: "Type text"}
_FUNCTION_KEY = re.compile(r"f\d+")


def _detail_style(line: str, question: Question) -> str:
    if line.startswith("⚠"):
        return WARN
    return "" if question.is_in_form else DIM


class Prompt(VerticalGroup):
    def __init__(self, host: Frame) -> None:
        super().__init__()
        self._host = host
        self.offered: list[Chip] = []
        """The question's chips while nothing is typed."""
        self._back = Chip("Back", self.back, "Esc")
        self._begun_for = host.page.question.id
        self._pointed_while: str | None = None
        """What was on the line when the arrows last moved the highlight."""
        self._question = Words()
        self._badge = Words(classes="takes")
        self._glance = Glance(lambda choice: host.send(Picked(choice)))
        self.chips = Chips(self.pick)
        self.line = Line(self._key, self._paste)

    def compose(self) -> ComposeResult:
        yield from (self._question, self._glance, self.chips, HorizontalGroup(self._badge, self.line))

    @property
    def question(self) -> Question:
        return self._host.page.question

    @property
    def typed_for(self) -> QuestionId:
        """The question that was showing when the text on the line was begun."""
        return self._begun_for if self.line.value else self.question.id

    # Showing.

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
        hint = printable(self._host.hint() or "or use the arrows and Enter, or click")
        self.line.placeholder = hint if question.takes is Takes.CHOICE else f" {hint}"  # clear of the cursor
        self.offered = self._host.chips()
        self._offer()
        self.preview()

    @property
    def grid_height(self) -> int:
        return self._glance.line_count

    def _narrowed(self, typed: str) -> list[Chip]:
        return [chip._replace(key="", digit="") for chip in narrowed(self.offered, typed)]

    def _suggestions(self) -> list[Chip] | None:
        if self.question.is_in_form or not self.line.value.strip():
            return None
        return self._host.suggestions(self.line.value)

    def _matches_no_choice(self, typed: str) -> bool:
        """Text that answers no choice. It stays on the line, where it keeps the keys behind it from picking anything."""
        if not typed or self.question.takes is not Takes.CHOICE or self.question.reads_text:
            return False
        has_letter_keys = any(len(chip.key) == 1 and chip.key.isalpha() for chip in self.offered)
        return has_letter_keys or typed[0].isdigit() or not self._narrowed(typed)

    def _default(self) -> int:
        """The chip that Enter alone picks; -1 for none. An Enter that may come out of habit picks none."""
        if self.question.default is None or self._host.habit.is_due:
            return -1
        return [chip.leads_to for chip in self.offered].index(Picked(self.question.default))

    def _offer(self) -> None:
        """Shows the chips that go with what is typed."""
        question, typed = self.question, self.line.value.strip()
        takes = Takes.TEXT if typed and question.takes is Takes.CHOICE else question.takes
        self._pointed_while = None
        self._glance.show({} if typed else question.grid)  # a typed move's preview needs the room
        if (suggested := self._suggestions()) is not None:
            chips, at = suggested, -1
        elif self._matches_no_choice(typed):
            chips, at, takes = self.offered, -1, question.takes
        elif typed:
            chips, at = self._narrowed(typed), -1 if question.reads_text else 0
        else:
            chips, at = self.offered, self._default()
        self.chips.show([*chips, self._back] if question.is_in_form else chips, at if chips else -1)
        self.line.set_class(question.takes is Takes.CHOICE and not self.line.value, "-idle")
        self._badge.show(text(_BADGES[takes]))

    def preview(self) -> None:
        """Outside a form, a chip's move is previewed only once the arrows have pointed at it."""
        chip, typed, page = self.chips.highlighted, self.line.value, self._host.page
        is_pointed = self._pointed_while is not None or self.question.is_in_form
        previewed = [Picked(choice.id) for choice in self.question.choices if choice.has_preview]
        if page.draft and page.draft.why != "to edit" and typed == page.draft.text:
            self._host.preview(None)  # the message says why it is back on the line
        elif self._matches_no_choice(typed.strip()) and self._suggestions() is None:
            self._warn(f"{cited(typed.strip())} answers nothing here. Esc clears it.")
        elif chip and is_pointed and isinstance(chip.leads_to, Picked) and chip.leads_to in previewed:
            self._host.preview(chip.leads_to)
        else:
            self._host.preview(Typed(typed))

    def _warn(self, warning: str) -> None:
        self._host.show_message((warning, WARN))

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        is_stale = event.value != self.line.value or event.value == self._pointed_while
        if not is_stale:
            self._host.typing(event.value)
            self._offer()
            self.preview()

    # Answering.

    def pick(self, chip: Chip) -> None:
        if isinstance(chip.leads_to, Completion):
            if not self.line.value:
                self._typing_begins()
            self.line.put(chip.leads_to.text)
            self._offer()
            self.preview()
        elif callable(chip.leads_to):
            chip.leads_to()
        else:
            self._host.send(chip.leads_to)

    def back(self) -> None:
        """Clears the line or, once that is empty, goes back one step."""
        if typed := self.line.value:
            self.start_line(None)
            self._offer()
            self._warn(f"Cleared {cited(typed)}; it was not booked.")
        else:
            self._host.send(Back())

    def _key(self, event: events.Key) -> bool:
        """False for a key that edits the line."""
        key, habit = event.key, self._host.habit
        if not self.screen.is_active:
            return True
        if event.is_printable and event.character:
            return self._character(event.character)
        has_text = self.question.takes is Takes.TEXT and bool(self.line.value)
        is_habit = key == "enter" and not has_text and habit.explains(self.line.value)
        habit.forget()
        if is_habit:
            self.start_line(None)
            self.ask()
            return True
        return self._control(key)

    def _control(self, key: str) -> bool:
        is_empty = not self.line.value
        may_steer = not self.question.is_in_form and (is_empty or key in _LEAVE_THE_LINE)
        if key == "escape":
            self.back()
        elif key.startswith("ctrl+") or _FUNCTION_KEY.fullmatch(key):
            return self._host.shortcut(key)
        elif key == "enter":
            self._enter()
        elif may_steer and self._host.steer(key):
            return True
        elif key in _ARROWS and (is_empty or key in ("up", "down")):
            self.chips.move(key)
            self._pointed_while = self.line.value
            self.preview()
        elif key == "tab":
            self._tab()
        else:
            return False
        return True

    def _character(self, character: str) -> bool:
        kept = "" if self.line.selected_text == self.line.value else self.line.value
        if not kept:
            self._typing_begins()
        if not self.line.value and self._take_as_shortcut(character):
            return True
        typed = kept + character
        if self.question.is_in_form or self.question.takes is not Takes.CHOICE or self._host.may_type(typed):
            return False
        self._warn(f"{cited(typed)} picks nothing here. Press a key that is shown.")
        return True

    def _take_as_shortcut(self, character: str) -> bool:
        """Acts on a character that comes onto the empty line. False if it begins a typed answer instead."""
        if self.question.takes is Takes.TEXT:
            return False
        key, habit = latin(character), self._host.habit
        if chip := next((each for each in self.offered if key in (each.key, each.digit)), None):
            habit.answered(key)
            self.pick(chip)
        elif character == "?":
            self._host.action_help()
        elif not self.question.is_in_form and self._host.steer(key):
            habit.answered(key)
        else:
            return self.question.takes is Takes.CHOICE and character in " ,"
        return True

    def _tab(self) -> None:
        """Completes what is typed, or else takes it as Enter does."""
        self._offer()
        chips = [chip for chip in self.chips.options if chip is not self._back]
        completions = [chip for chip in chips if isinstance(chip.leads_to, Completion)]
        if not self.line.value:
            self.chips.move("right")
        elif completions:
            self.pick(completions[0])
        elif self.question.takes is Takes.TEXT and chips and chips[0].label != self.line.value:
            self.pick(Chip("", Completion(chips[0].label)))
        elif self.question.takes is not Takes.CHOICE:
            self._enter()

    def _enter(self) -> None:
        typed = self.line.value
        if typed.strip() and self._pointed_while != typed:
            self._offer()  # the chips may be those of the text before the last key
        if chip := self.chips.highlighted:
            self.pick(chip)
        elif not self.question.is_in_form:
            self._host.entered(typed)
        elif typed.strip() and self.question.reads_text:
            self._host.send(Typed(typed))
        else:
            self.preview()

    def _paste(self, pasted: str) -> None:
        self._host.habit.forget()
        rows = rows_of(pasted)
        cells = [cell for row in rows for cell in row]
        if not self.line.value:
            self._typing_begins()
        if len(cells) > 1 and not self.question.is_in_form:
            self._host.pasted(rows, self.line.value)
        elif cells:
            self._insert(" ".join(filter(None, cells)))

    def _insert(self, pasted: str) -> None:
        """Puts pasted text on the line, where it waits for Enter."""
        if len(self.line.value) + len(pasted) > limits.LINE:
            too_long = f"The paste was not taken: a line holds {limits.LINE:,} characters at most."
            self._host.show_message((too_long, BAD))
        else:
            self.line.replace(pasted, *self.line.selection)
