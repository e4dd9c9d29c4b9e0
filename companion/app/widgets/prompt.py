"""The foot of every screen: a question, its options and the typed line. It walks through guided flows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Input, Static

from companion.app.text import BAD, DIM, Part, stacked, text
from companion.app.widgets.chips import Chips
from companion.app.widgets.line import Line
from companion.core.errors import CompanionError
from companion.core.steps import Flow, Option, Step, Walk
from companion.core.words import fold, printable

_BACK = Option("Back", None, key="Esc")
_ARROWS = ("left", "right", "up", "down")


class Typed(NamedTuple):
    """An option's value that is put on the typed line, as a completion is."""

    line: str


class Host(Protocol):
    """The screen, which says what happens while no flow is under way."""

    def resting(self) -> Step: ...
    def picked(self, value: Any) -> None: ...
    def typed(self, line: str) -> None: ...
    def suggestions(self, line: str) -> list[Option] | None: ...
    def steer(self, key: str) -> bool: ...
    def shortcut(self, key: str) -> bool: ...
    def preview(self, line: str) -> None: ...
    def say(self, message: Part) -> None: ...
    def action_back(self) -> None: ...
    def action_help(self) -> None: ...


class _Running(NamedTuple):
    walk: Walk
    done: Callable[[Any], object]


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
        self.chips = Chips(self.pick)
        self.line = Line(self._key)

    def compose(self) -> ComposeResult:
        yield from (self._question, self.chips, self.line)

    @property
    def busy(self) -> bool:
        return bool(self._flows)

    def run(self, start: Callable[[], Flow[Any]], done: Callable[[Any], object]) -> None:
        """Walks through a flow, and hands its result to `done`. Esc at its first step drops it."""
        self._flows.append(_Running(Walk(start), done))
        self._advance()

    def cancel(self, *, keep_text: bool = False) -> None:
        if self._flows or not keep_text:
            self.line.put("")
        self._flows.clear()

    def _advance(self) -> None:
        if self._has_complained:
            self._has_complained = False
            self._host.say("")
        self.line.put("")
        walk, done = self._flows[-1]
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
        self.line.placeholder = printable(step.hint or "arrows and Enter, a key, or a click")
        self._offer()

    def _offer(self) -> None:
        step, typed = self.step, self.line.value.strip()
        options, at, self._pointed_while = list(step.options), step.default, ""
        if typed and not self.busy and (suggested := self._host.suggestions(self.line.value)) is not None:
            options, at = suggested, -1
        elif typed:
            starting = [each for each in options if fold(each.label).startswith(fold(typed))]
            options = [
                replace(each, key="") for each in starting or (e for e in options if fold(typed) in fold(e.label))
            ]
            at = -1 if step.read else 0
        self.chips.show([*options, _BACK] if self.busy else options, at if options else -1)

    def _preview(self, *, pointed: bool = False) -> None:
        """At rest, an option's move is previewed only once the arrows have pointed at it."""
        option = self.chips.highlighted
        line = option.line if option and (pointed or self.busy) else ""
        self._host.preview(line or (self.step.line if self.busy else self.line.value))

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if event.value == self.line.value != (self._pointed_while or None):  # else a later key has overtaken this one
            self._offer()
            self._preview()

    def pick(self, option: Option) -> None:
        if option is _BACK:
            self._back()
        elif isinstance(option.value, Typed):
            self.line.put(option.value.line)
            self._offer()
            self._preview()
        elif self._flows:
            self._flows[-1].walk.answer(option.value)
            self._advance()
        else:
            self._host.picked(option.value)

    def _back(self) -> None:
        if self.line.value:
            self.line.put("")
        elif not self._flows:
            self._host.action_back()
            return
        elif not self._flows[-1].walk.back():
            self._flows.pop()
        self.ask()
        self._preview()

    def _key(self, event: events.Key) -> bool:
        key, is_empty = event.key, not self.line.value
        if not self.screen.is_active:
            pass  # the key was on its way when another screen opened
        elif key == "escape":
            self._back()
        elif key.startswith("ctrl+"):
            return self._host.shortcut(key)
        elif key == "enter":
            self._enter()
        elif not self.busy and (is_empty or key in ("up", "down")) and self._host.steer(key):
            pass
        elif key in _ARROWS and (is_empty or key in ("up", "down")):
            self.chips.move(key)
            self._pointed_while = self.line.value
            self._preview(pointed=True)
        elif key == "tab":
            self._offer()
            completions = [each for each in self.chips.options if isinstance(each.value, Typed)]
            self.pick(completions[0]) if completions and not is_empty else self.chips.move("right")
        elif (
            is_empty
            and event.character
            and (keyed := [o for o in self.step.options if o.key == event.character.lower()])
        ):
            self.pick(keyed[0])
        elif is_empty and event.character == "?":
            self._host.action_help()
        elif not (event.is_printable and self._leads_nowhere(self.line.value + (event.character or ""))):
            return False
        return True

    def _leads_nowhere(self, typed: str) -> bool:
        """Where typing only narrows the options, a key that would leave none is dropped."""
        return (
            self.busy and not self.step.read and all(fold(typed) not in fold(each.label) for each in self.step.options)
        )

    def _enter(self) -> None:
        typed = self.line.value.strip()
        pointed = self.chips.highlighted if not typed or self._pointed_while == self.line.value else None
        if typed and not pointed:
            self._offer()
            pointed = self.chips.highlighted
        if pointed:
            self.pick(pointed)
        elif not self.busy:
            self._host.typed(self.line.value)
        elif typed and self.step.read:
            try:
                self.pick(Option(typed, self.step.read(typed)))
            except CompanionError as error:
                self.line.select_all()
                self._has_complained = True
                self._host.say(text((error.message, BAD)))
