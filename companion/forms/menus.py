"""Menus, which list the moves and other actions that are available now."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from companion.core.moves import Move
from companion.core.text.english import listed
from companion.core.values import Number
from companion.forms.steps import Flow, Option, Step, Takes, numbered


class RunFlow(NamedTuple):
    """A menu action that runs a custom flow of questions, and enters the line that the flow returns."""

    start: Callable[[], Flow[str]]


class EnterLine(NamedTuple):
    """A menu action that enters a ready-made line of notation, with no questions."""

    line: str


class DismissQuestion(NamedTuple):
    """A menu action that declines an optional question so that it is not asked again. It books no move."""

    question: str


class AskBox(NamedTuple):
    """A menu action that asks the user for the box row or card `key`."""

    key: str


class OpenPage(NamedTuple):
    """A menu action that opens another page."""

    what: Literal["scores", "scorepad", "story"]


class AnyMove(NamedTuple):
    """A menu action that lists every move, for any player."""


class SetupCard(NamedTuple):
    """A card that is laid out at set-up and entered as nobody's move. As a menu action, it outlasts turns and rounds."""

    id: str
    title: str
    move: Move
    """The move that enters it, with the card's values yet to fill in."""
    name: str = ""
    """The name under which it is entered, or "" if it is still missing."""


MenuAction = Move | SetupCard | RunFlow | EnterLine | DismissQuestion | AskBox | OpenPage | AnyMove
"""What an option of a menu does. A `Move` is first filled in by its form."""
Menu = Step[MenuAction]

_MORE: Option[MenuAction] = Option("More…", AnyMove(), key=".", id="any_move")


def menu(prompt: str, options: Iterable[Option[MenuAction]], detail: Sequence[str] = (), *, id: str) -> Menu:
    """Make a menu, ending in "More…". It has no default option, so that a stray Enter cannot start a move."""
    return Step(prompt, [*numbered(map(previewed, options)), _MORE], detail=detail, default=-1, id=id)


def with_grid(step: Menu, cells: Iterable[Option[MenuAction]]) -> Menu:
    """Return a menu with the cells of a grid before its "More…". They get no keys."""
    return replace(step, options=[*step.options[:-1], *cells, step.options[-1]])


def waiting_menu(names: Iterable[str], what: str = "") -> Menu:
    """Make the menu for a player with nothing to do, which says "Waiting for `names`: `what`"."""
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
    """Return `option` with its preview `line` set if its value is a complete move, and otherwise unchanged."""
    if isinstance(option.value, Move) and option.value.is_complete:
        return replace(option, line=str(option.value))
    return option
