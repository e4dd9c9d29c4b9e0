"""Menus, which list what a player or the table can do now."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from companion.core.moves import Move
from companion.core.text.english import listed
from companion.core.values import Number
from companion.forms.steps import Flow, Option, Step, Takes, numbered


class RunFlow(NamedTuple):
    """A menu's action that asks its own questions, which end in a move's line."""

    start: Callable[[], Flow[str]]


class EnterLine(NamedTuple):
    """A menu's action that enters a complete line."""

    line: str


class DismissQuestion(NamedTuple):
    """A menu's action that dismisses one of the table's questions for good, and books nothing."""

    question: str


class AskBox(NamedTuple):
    """A menu's action that asks the box's question for a key."""

    key: str


class OpenPage(NamedTuple):
    """A menu's action that opens another page."""

    what: Literal["scores", "scorepad", "story", "whole box"]


class AnyMove(NamedTuple):
    """A menu's action that lists every move, for any player."""


MenuAction = Move | RunFlow | EnterLine | DismissQuestion | AskBox | OpenPage | AnyMove
"""What an option of a menu does. A `Move` is first filled in by its form."""
Menu = Step[MenuAction]

_MORE: Option[MenuAction] = Option("More…", AnyMove(), key=".", id="any_move")


def menu(prompt: str, options: Iterable[Option[MenuAction]], detail: Sequence[str] = (), *, id: str) -> Menu:
    """Make a menu. It proposes no option, so that one Enter too many after a move starts no other."""
    return Step(prompt, [*numbered(map(previewed, options)), _MORE], detail=detail, default=-1, id=id)


def waiting_menu(names: Iterable[str], what: str = "") -> Menu:
    """Make the menu for a player with nothing to do. It says whom the table waits for, and for what."""
    names = tuple(names)
    prompt = f"Waiting for {listed(names)}: {what}" if what else f"Waiting for {listed(names)}"
    return replace(menu(prompt, [], id="waiting"), waits_for=names)


def number_menu(prompt: str, kind: Number, meaning: Callable[[int], Option[MenuAction]], most: int, *, id: str) -> Menu:
    """Make a menu whose answer is a number. `meaning` returns the option for each number from 0 to `most`."""
    options = [replace(previewed(meaning(number)), id=str(number)) for number in range(most + 1)]
    options[0] = replace(options[0], label="none", key="n")

    def read(text: str) -> MenuAction:
        return meaning(kind.parse(text)).value

    return Step(prompt, [*options, _MORE], read, "then Enter", default=-1, takes=Takes.NUMBER, id=id)


def previewed(option: Option[MenuAction]) -> Option[MenuAction]:
    """Give an option a line to preview, if it holds a complete move."""
    if isinstance(option.value, Move) and option.value.is_complete:
        return replace(option, line=str(option.value))
    return option
