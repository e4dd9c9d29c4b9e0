"""The base class of all screens. It assigns shortcuts to the question's choices, and decides what may be typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol, cast

from textual.binding import Binding
from textual.screen import Screen

from companion.app.keys import (
    DELETING,
    HARMLESS,
    SHARED_KEYS,
    SIGNS,
    VS_CODE_KEYS,
    LastAnswer,
    is_in_vs_code,
    nothing_among,
    spare_key,
)
from companion.app.widgets.chips import Chip
from companion.conversation.device import Device
from companion.conversation.page import COMMANDS_THAT_KEEP_FORM, Choice, Page, Pasted, Picked, Reply, Typed
from companion.conversation.place import Place
from companion.forms.steps import Takes

_FOOTER_ORDER = (
    *("back", "help", "undo", "command_palette", "end_round", "log", "scores"),
    *("phones", "rules", "quit", "amend", "match", "redo"),
)
_ANY_NAME = "Nn"
"""A question that accepts this text takes new names, which may begin with n."""
_USUAL_HINTS = {"reading": "↑ ↓ scroll"}


def command_key(keys: str, command: str, label: str, tooltip: str) -> Binding:
    """Return a key binding for one of the page's commands. It works only while the page has that command."""
    return Binding(keys, f"pick({command!r})", label, tooltip=tooltip, id=command)


class BoundKey(NamedTuple):
    """A key binding that is active, as the footer, the help and the menu list it."""

    key: str
    """The key as people write it, such as "Ctrl+Z"."""
    binding: Binding
    run: Callable[[], object]


class AppServices(Protocol):
    """The part of the app that its screens use."""

    device: Device
    last_answer: LastAnswer

    def follow_device(self) -> None: ...

    def ask_to_close(self) -> None: ...


class QuestionScreen(Screen[None]):
    """Tells the prompt which chips to offer and what may be typed. Its subclass `PageScreen` has the widgets."""

    BINDINGS = [
        Binding("escape", "back", "Back", key_display="Esc", tooltip="Go back one step, or to the screen before"),
        Binding(
            "question_mark,f1",
            "help",
            "Help",
            key_display="?",
            tooltip="See what the keys and the marks on this screen mean",
        ),
        command_key("ctrl+g,f4", "rules", "Rules", "Look up a rule, or see why a move was refused"),
        command_key("ctrl+n,f3", "phones", "Phones", "Let phones join. The laptop's firewall may ask: allow it"),
        command_key("ctrl+z", "undo", "Undo", "Take back the latest change"),
        command_key("ctrl+y", "redo", "Redo", "Bring back what Undo took back"),
        command_key("ctrl+l", "log", "Log", "See every move so far, and change or delete any of them"),
        command_key("ctrl+b", "box", "Box", "See or change the numbers printed on your copy, and your house rules"),
        command_key(
            "ctrl+o", "clock", "Clock", "Pause the clock or turn it off, remind a player, and see everyone's pace"
        ),
    ]

    def __init__(self, place: Place, page: Page) -> None:
        super().__init__()
        self.place = place
        """The place that the screen stands for. All that the screen shows is in `page`."""
        self.page = page

    @property
    def services(self) -> AppServices:
        return cast(AppServices, self.app)

    @property
    def shows_current_place(self) -> bool:
        """Whether this screen shows the place where the device is now."""
        return self.services.device.places[-1] is self.place

    def send(self, reply: Reply) -> None:
        raise NotImplementedError

    def preview(self, reply: Picked | Typed | None, warning: str = "") -> None:
        """Show what `reply` would do, or the page's message if it has no preview. Any `warning` goes above."""
        raise NotImplementedError

    def action_help(self) -> None:
        raise NotImplementedError

    def prompt_room(self) -> int:
        """Return how many lines the question and its chips may take."""
        raise NotImplementedError

    def card_room(self) -> int:
        raise NotImplementedError

    def navigate(self, key: str) -> bool:
        """Use `key` to move a cursor, scroll or switch tabs, and return whether it did. Not called during a form."""
        raise NotImplementedError

    # The question and its chips.

    def prompt_text(self) -> str:
        """Return the question as it is shown above the chips."""
        return self.page.question.prompt

    def hint(self) -> str:
        """Return the placeholder of the empty input line."""
        question = self.page.question
        return {**_USUAL_HINTS, **self.page.controls.hints}.get(question.topic, question.hint)

    def chips(self) -> list[Chip]:
        """Return a chip for each choice. One with no shortcut is given one, unless it is preselected or is typed."""
        question = self.page.question
        choices = [choice for choice in question.choices if not choice.cell]
        choices += [command._replace(hint="") for command in self.page.commands if command.is_suggested]
        chips = [self.chip(choice) for choice in choices]
        if (at := nothing_among(question)) is not None and not self.services.device.can_read(_ANY_NAME):
            chips[at] = chips[at]._replace(key="n", unshown_key=chips[at].key)
        keyless = sum(not chip.key for chip in chips)
        has_spare_keys = question.takes is Takes.CHOICE and keyless <= min(len(SIGNS), len(chips) - keyless)
        for at, choice in enumerate(choices):
            is_typed = question.takes is Takes.TEXT or (choice.is_option and not has_spare_keys)
            if not (chips[at].key or is_typed or choice.id == self.marked_choice()):
                taken = {
                    *self.page.controls.keys.values(),
                    *(key for chip in chips for key in chip.keys),
                }
                may_be_letter = not (self.types_letters or choice.is_option)
                may_be_digit = may_be_letter and not self.could_begin("1")
                key = spare_key(choice.label, taken, may_be_letter=may_be_letter, may_be_digit=may_be_digit)
                chips[at] = chips[at]._replace(key=key)
        return chips

    def chip(self, choice: Choice) -> Chip:
        """Return a choice's chip, with the key that the page or `SHARED_KEYS` gives it."""
        key, other_key = choice.shortcut, ""
        if not choice.is_option:
            key = self.page.controls.keys.get(choice.id) or SHARED_KEYS.get(choice.id, key)
            if choice.id in DELETING:
                key, other_key = ("Del", "") if self.types_letters else (key, "Del")
        return Chip(choice.label, Picked(choice.id), key, choice.hint, other_key, choice.is_barred)

    def marked_choice(self) -> str | None:
        """Return the id of the choice that is preselected for Enter, or None. A form's answers never are."""
        question = self.page.question
        is_option = any(choice.is_option and choice.id == question.default for choice in question.choices)
        return question.default if question.default in HARMLESS and not is_option else None

    def pick_marked_item(self) -> bool:
        """Handle Enter by picking the body's highlighted item. Return False if there is none."""
        return False

    # Typing while no form is open.

    @property
    def takes_text(self) -> bool:
        """Whether Enter sends what is typed."""
        return self.page.question.takes is not Takes.CHOICE

    @property
    def types_letters(self) -> bool:
        """Whether an answer may start with a letter, in which case letters cannot be shortcuts."""
        return self.page.question.takes is Takes.TEXT

    def could_begin(self, typed: str) -> bool:
        """Return whether an answer can begin with this text."""
        return self.page.question.takes.is_typed(typed[0])

    def suggestions(self, typed: str) -> list[Chip] | None:
        """Return the chips to suggest for `typed`, or None to filter the usual chips by `typed` instead."""
        found = self.services.device.suggestions(typed) if self.shows_current_place else None
        return None if found is None else [Chip(each.label, each.leads_to) for each in found]

    def line_changed(self, typed: str) -> None:
        """React to a key that has changed the input line."""

    def pasted(self, rows: list[list[str]], typed: str) -> None:
        """Handle a paste of several lines or columns. `typed` is the text that was already in the input line."""
        self.send(Pasted(rows, typed))

    def finish_typing(self, then: Callable[[], object]) -> None:
        """Call `then`. Grids and lists of names override this to submit the input line's text first."""
        then()

    # Bindings.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pick" or any(command.id == parameters[0] for command in self.page.commands)

    def bound_keys(self) -> list[BoundKey]:
        """Return the bindings that work now, in the footer's order."""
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
        if is_in_vs_code() and name in VS_CODE_KEYS:
            return VS_CODE_KEYS[name]
        return binding.key_display or binding.key.title()

    def shortcut(self, key: str) -> bool:
        """Run this screen's binding for `key` now, so that later keys cannot overtake it. Return False if unbound."""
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
        if Picked(command) in COMMANDS_THAT_KEEP_FORM:
            self.send(Picked(command))
        else:
            self.finish_typing(partial(self.send, Picked(command)))
