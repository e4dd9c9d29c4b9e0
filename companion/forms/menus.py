"""Menus: what can be done now."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from companion.core.moves import Move
from companion.core.text.english import listed
from companion.core.values import Number
from companion.forms.steps import Flow, Option, Step, Takes, numbered


class Guided(NamedTuple):
    """Steps of its own, which lead to a line."""

    start: Callable[[], Flow[str]]


class Spelled(NamedTuple):
    """A whole line."""

    line: str


class Passed(NamedTuple):
    """An answer to one of the table's questions that books nothing. The question is not put again."""

    question: str


class AskBox(NamedTuple):
    """The box's question for a key."""

    key: str


class Show(NamedTuple):
    """Something else to look at."""

    what: Literal["scores", "scorepad", "story", "whole box"]


class AnyMove(NamedTuple):
    """The way to every move, for any player."""


MenuAction = Move | Guided | Spelled | Passed | AskBox | Show | AnyMove
"""What an option of a menu leads to. A move is filled in first."""
Menu = Step[MenuAction]

_MORE: Option[MenuAction] = Option("More…", AnyMove(), key=".", id="any_move")


def menu(prompt: str, options: Iterable[Option[MenuAction]], detail: Sequence[str] = (), *, id: str = "") -> Menu:
    """No option is the default, so that one Enter too many after the last move starts no other."""
    return Step(prompt, [*numbered(map(previewed, options)), _MORE], detail=detail, default=-1, id=id)


def waiting_menu(names: Iterable[str], what: str = "") -> Menu:
    """For a seat with nothing to do: whom the table waits for, and for what."""
    names = tuple(names)
    prompt = f"Waiting for {listed(names)}"
    return replace(menu(f"{prompt}: {what}" if what else prompt, [], id="waiting"), waits_for=names)


def number_menu(
    prompt: str, kind: Number, meaning: Callable[[int], Option[MenuAction]], most: int, *, id: str = ""
) -> Menu:
    """A menu whose answer is a number. `meaning` gives the option that each number from 0 stands for."""
    options = [replace(previewed(meaning(number)), id=str(number)) for number in range(most + 1)]
    options[0] = replace(options[0], label="none", key="n")

    def read(text: str) -> MenuAction:
        return meaning(kind.parse(text)).value

    return Step(prompt, [*options, _MORE], read, "then Enter", default=-1, takes=Takes.NUMBER, id=id)


def previewed(option: Option[MenuAction]) -> Option[MenuAction]:
    """The option with a line to preview, if it holds a whole move."""
    if isinstance(option.value, Move) and option.value.is_complete:
        return replace(option, line=str(option.value))
    return option
