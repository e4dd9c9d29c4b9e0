"""The foot of every screen: a question, its options and the typed line. It walks through guided flows."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Input, Static

from companion.app.keyboard import Habit, latin
from companion.app.text import BAD, DIM, WARN, Part, stacked, text
from companion.app.widgets.chips import Chips
from companion.app.widgets.line import Line
from companion.conversation.pasting import rows_of
from companion.core import limits
from companion.core.errors import CompanionError, Missing
from companion.core.text.user_text import cited, printable
from companion.guide.steps import Flow, Option, Step, Takes, Walk, narrowed

_BACK = Option("Back", None, key="Esc")
_ARROWS = ("left", "right", "up", "down")
_LEAVE_THE_LINE = ("up", "down", "pageup", "pagedown", "tab", "shift+tab")
_BADGES = {Takes.CHOICE: "Press a key", Takes.NUMBER: "Type a number", Takes.TEXT: "Type text"}
_FIGURE = re.compile(r"[-+\d.,\s]+")
_FUNCTION_KEY = re.compile(r"f\d+")


class Typed(NamedTuple):
    """An option's value that is put on the typed line, as a completion is."""

    line: str


class Host(Protocol):
    """The screen, which says what happens while no flow is under way."""

    @property
    def habit(self) -> Habit: ...
    def resting(self) -> Step: ...
    def asked(self) -> None: ...
    def picked(self, value: Any) -> None: ...
    def typing_begins(self) -> None: ...
    def may_type(self, line: str) -> bool: ...
    def typed(self, line: str) -> None: ...
    def pasted(self, rows: list[list[str]]) -> None: ...
    def suggestions(self, line: str) -> list[Option] | None: ...
    def steer(self, key: str) -> bool: ...
    def shortcut(self, key: str) -> bool: ...
    def preview(self, line: str) -> None: ...
    def show_message(self, message: Any) -> None: ...
    def say(self, message: Part) -> None: ...
    def action_back(self) -> None: ...
    def action_help(self) -> None: ...


class _Running(NamedTuple):
    walk: Walk
    done: Callable[[Any], object]
    held: str
    """What was on the line as the flow began. It is put back if the flow is dropped."""
    if_dropped: str


class Prompt(VerticalGroup):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._flows: list[_Running] = []
        self.step = Step("")
        self._pointed_while = ""
        """What was on the line when the arrows last moved the highlight."""
        self._has_complained = False
        self._question = Static()
        self._badge = Static(classes="takes")
        self.chips = Chips(self.pick)
        self.line = Line(self._key, self._paste)

    def compose(self) -> ComposeResult:
        yield from (self._question, self.chips, HorizontalGroup(self._badge, self.line))

    @property
    def busy(self) -> bool:
        return bool(self._flows)

    @property
    def held_text(self) -> str:
        """Typed text that nothing has taken yet: on the line, or waiting behind a question."""
        return next((flow.held for flow in self._flows if flow.held), self.line.value).strip()

    def run(self, start: Callable[[], Flow[Any]], done: Callable[[Any], object], if_dropped: str = "") -> None:
        """Walks through a flow, and hands its result to `done`. Esc at its first step drops it, with that message."""
        self._flows.append(_Running(Walk(start), done, self.line.value, if_dropped))
        self._advance()

    def cancel(self) -> None:
        self.line.put("")
        self._flows.clear()

    def drop_flows(self) -> None:
        """Back to rest, with the line as it was there."""
        if self._flows:
            self.line.put(self._flows[0].held)
        self._flows.clear()

    def offer_again(self, typed: str) -> None:
        """Puts text back on the line, for the next key to replace."""
        self.line.put(typed, selected=True)
        self.ask()

    def _advance(self) -> None:
        if self._has_complained:
            self._has_complained = False
            self._host.say("")
        self.line.put("")
        walk, done, *_ = self._flows[-1]
        if walk.step is None:
            self._flows.pop()
            self.ask()
            done(walk.result)
        else:
            self.ask()
            self._preview()

    def ask(self) -> None:
        """Puts the question of the moment."""
        self.step = step = (self._flows[-1].walk.step if self._flows else None) or self._host.resting()
        lines = [
            *((line, DIM) if not self.busy else line for line in step.detail),
            (step.prompt, "bold $text-warning" if self.busy else "bold"),
        ]
        self._question.update(stacked(lines))
        self.set_class(step.takes is not Takes.CHOICE, "-typed")
        hint = printable(step.hint or "or use the arrows and Enter, or click")
        self.line.placeholder = hint if step.takes is Takes.CHOICE else f" {hint}"  # clear of the cursor
        self._offer()
        self._host.asked()

    def _narrowed(self, typed: str) -> list[Option]:
        return [replace(each, key="") for each in narrowed(self.step.options, typed)]

    def _is_stray(self, typed: str) -> bool:
        """Text that answers no choice. It stays on the line, where it keeps the keys behind it from picking anything."""
        if not typed or self.step.takes is not Takes.CHOICE or self._is_for_step(typed):
            return False
        has_letter_keys = any(len(each.key) == 1 and each.key.isalpha() for each in self.step.options)
        return has_letter_keys or typed[0].isdigit() or not self._narrowed(typed)

    def _is_for_step(self, typed: str) -> bool:
        """Whether the question itself reads this text. At rest, anything but its number goes to the screen."""
        return bool(self.step.read and (self.busy or _FIGURE.fullmatch(typed)))

    def _offer(self) -> None:
        step, typed = self.step, self.line.value.strip()
        options, at, self._pointed_while = list(step.options), step.default, ""
        takes = Takes.TEXT if typed and step.takes is Takes.CHOICE else step.takes
        is_hosts = typed and not self.busy and not self._is_for_step(typed)
        if is_hosts and (suggested := self._host.suggestions(self.line.value)) is not None:
            options, at = suggested, -1
        elif self._is_stray(typed):
            at, takes = -1, step.takes
        elif typed:
            options, at = self._narrowed(typed), -1 if step.read else 0
        elif self._host.habit.is_due:
            at = -1
        self.chips.show([*options, _BACK] if self.busy else options, at if options else -1)
        self.line.set_class(step.takes is Takes.CHOICE and not self.line.value, "-idle")
        self._badge.update(_BADGES[takes])

    def _preview(self, *, pointed: bool = False) -> None:
        """At rest, an option's move is previewed only once the arrows have pointed at it."""
        option, typed = self.chips.highlighted, self.line.value.strip()
        if self._is_stray(typed) and (self.busy or self._host.suggestions(typed) is None):
            self._host.show_message(text((f"{cited(typed)} answers nothing here. Esc clears it.", WARN)))
        elif option and option.line and (pointed or self.busy):
            self._host.preview(option.line)
        elif typed and self.step.takes is Takes.NUMBER and self._is_for_step(typed):
            self._host.preview(
                next((each.line for each in self.step.options if typed in (each.label, str(each.value))), "")
            )
        elif self.busy:
            self._host.preview(self.step.line)
        else:
            self._host.preview(self.line.value)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if event.value == self.line.value != (self._pointed_while or None):  # else a later key has overtaken this one
            self._offer()
            self._preview()

    def pick(self, option: Option) -> None:
        if option is _BACK:
            self.back()
        elif isinstance(option.value, Typed):
            if not self.line.value:
                self._host.typing_begins()
            self.line.put(option.value.line)
            self._offer()
            self._preview()
        elif self._flows:
            try:
                self._flows[-1].walk.answer(option.value)
            except Missing as unfinished:
                self._flows.pop()
                self._host.ask_box(unfinished.key, lambda so_far=unfinished.so_far: self._host.picked(so_far))
                return
            self._advance()
        else:
            self._host.picked(option.value)

    def back(self) -> None:
        message = ""
        if typed := self.line.value:
            self.line.put("")
            message = f"Cleared {cited(typed)}; it was not booked."
        elif not self._flows:
            self._host.action_back()
            return
        elif not self._flows[-1].walk.back():
            dropped = self._flows.pop()
            self.line.put(dropped.held, selected=True)
            if message := dropped.if_dropped:
                self._host.say("")
        self.ask()
        self._preview()
        if message:
            self._host.show_message(text((message, WARN)))

    def _key(self, event: events.Key) -> bool:
        """False for a key that edits the line."""
        key, habit = event.key, self._host.habit
        if not self.screen.is_active:
            return True
        if event.is_printable and event.character:
            return self._character(event.character)
        has_text = self.step.takes is Takes.TEXT and bool(self.line.value)
        is_habit = key == "enter" and not has_text and habit.explains(self.line.value)
        habit.forget()
        if is_habit:
            self.offer_again("")
            self._preview()
        return is_habit or self._control(key)

    def _control(self, key: str) -> bool:
        is_empty = not self.line.value
        if key == "escape":
            self.back()
        elif key.startswith("ctrl+") or _FUNCTION_KEY.fullmatch(key):
            return self._host.shortcut(key)
        elif key == "enter":
            self._enter()
        elif not self.busy and (is_empty or key in _LEAVE_THE_LINE) and self._host.steer(key):
            pass
        elif key in _ARROWS and (is_empty or key in ("up", "down")):
            self.chips.move(key)
            self._pointed_while = self.line.value
            self._preview(pointed=True)
        elif key == "tab":
            self._tab()
        else:
            return False
        return True

    def _character(self, character: str) -> bool:
        kept = "" if self.line.selected_text == self.line.value else self.line.value
        if not kept:
            self._host.typing_begins()
        if not self.line.value and self._is_one_key(character):
            return True
        typed = kept + character
        if self.busy or self.step.takes is not Takes.CHOICE or self._host.may_type(typed):
            return False
        self._host.show_message(text((f"{cited(typed)} picks nothing here. Press a key that is shown.", WARN)))
        return True

    def _is_one_key(self, character: str) -> bool:
        """Acts on a character that comes onto the empty line, unless it begins a typed answer."""
        if self.step.takes is Takes.TEXT:
            return False
        key, habit = latin(character), self._host.habit
        if option := next((each for each in self.step.options if key in (each.key, each.digit)), None):
            habit.answered(key)
            self.pick(option)
        elif character == "?":
            self._host.action_help()
        elif not self.busy and self._host.steer(key):
            habit.answered(key)
        else:
            return self.step.takes is Takes.CHOICE and character in " ,"
        return True

    def _tab(self) -> None:
        """Completes what is typed, or else takes it as Enter does."""
        self._offer()
        options = [each for each in self.chips.options if each is not _BACK]
        completions = [each for each in options if isinstance(each.value, Typed)]
        if not self.line.value:
            self.chips.move("right")
        elif completions:
            self.pick(completions[0])
        elif self.step.takes is Takes.TEXT and options and options[0].label != self.line.value:
            self.pick(Option("", Typed(options[0].label)))
        elif self.step.takes is not Takes.CHOICE:
            self._enter()

    def _enter(self) -> None:
        typed = self.line.value.strip()
        pointed = self.chips.highlighted if not typed or self._pointed_while == self.line.value else None
        if typed and not pointed:
            self._offer()
            pointed = self.chips.highlighted
        if pointed:
            self.pick(pointed)
        elif typed and self.step.read and self._is_for_step(typed):
            self._read(self.step.read, typed)
        elif not self.busy:
            self._host.typed(self.line.value)
        else:
            self._preview()

    def _read(self, read: Callable[[str], Any], typed: str) -> None:
        try:
            answer = read(typed)
        except CompanionError as error:
            self.line.select_all()
            self._has_complained = True
            self._host.say(text((error.message, BAD)))
        else:
            self.pick(Option(typed, answer))

    def _paste(self, pasted: str) -> None:
        self._host.habit.forget()
        rows = rows_of(pasted)
        cells = [cell for row in rows for cell in row]
        if not self.line.value:
            self._host.typing_begins()
        if len(cells) > 1 and not self.busy:
            self._host.pasted(rows)
        elif cells:
            self.insert(" ".join(filter(None, cells)))

    def insert(self, pasted: str) -> None:
        """Puts pasted text on the line, where it waits for Enter."""
        if len(self.line.value) + len(pasted) > limits.LINE:
            self._host.say((f"The paste was not taken: a line holds {limits.LINE:,} characters at most.", BAD))
        else:
            self.line.replace(pasted, *self.line.selection)
