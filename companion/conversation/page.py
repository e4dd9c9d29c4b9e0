"""What a device shows, and what it can send back. All of it is frozen data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from companion.conversation.messages import Message
from companion.core.blocks import Art, Block
from companion.forms.steps import GridPosition, Takes

Revision = int
"""Counts the changes to an open game's moves and steps of undo. It never goes down, as the count of moves does."""
Mood = str
"""A game's key, or "plain", "between", "won" or "past"."""


class Headline(NamedTuple):
    text: str
    aside: str = ""
    mood: Mood = "plain"
    seat: int | None = None
    """The player whom the table waits for, whose colour outranks the mood."""
    name: str = ""
    """A name to show so large that the whole table can read it."""


class QuestionId(NamedTuple):
    serial: int
    """New after every answer, and whenever someone else's change makes it another question."""
    revision: Revision
    """The game as it was seen."""


class Choice(NamedTuple):
    id: str
    label: str
    hint: str = ""
    shortcut: str = ""
    """The key that guided entry proposes. A front end gives keys to the other choices by their ids."""
    has_preview: bool = False
    part: str = ""
    """The key of the fader or the location that it uses."""
    is_barred: bool = False
    """The rules do not allow it now, and the hint says why."""
    cell: GridPosition | None = None
    """Its place in a grid, which is drawn above the other choices."""
    is_option: bool = False
    """It is an option of a step. Its id may then be a user's text, and means something only within that step."""


class Figure(NamedTuple):
    """A number that is asked for with no options to pick from, for a front end with steppers and a pad."""

    now: int | None
    """None while nothing is written."""
    step: int = 1
    is_sum: bool = False
    """It can be added up from parts, some of which may be negative."""
    advice: str = ""
    """How to find it on the cardboard."""
    blank: str = "0"
    """What passing it over comes to while nothing is written."""


class Question(NamedTuple):
    id: QuestionId
    prompt: str
    choices: tuple[Choice, ...] = ()
    takes: Takes = Takes.CHOICE
    detail: tuple[str, ...] = ()
    default: str | None = None
    """The id of the choice to propose."""
    hint: str = ""
    """What could be typed."""
    topic: str = ""
    """Which of its place's questions this is, so that a front end can say how to answer it there."""
    reads_text: bool = False
    """Typed text is an answer in itself, even among choices: a value, or a list of them."""
    is_in_form: bool = False
    """It is a step of something under way, and `Back` goes to the step before."""
    waits_for: tuple[str, ...] = ()
    """The players whom this seat is waiting for, if it has nothing to do."""
    figure: Figure | None = None
    field: str = ""
    """The field of a move that it helps to fill, such as "die"."""
    is_typed_first: bool = False
    """Its choices are only a way round typing."""
    step: str = ""
    """The id of the step of guided entry that it shows, if it shows one."""

    @property
    def grid(self) -> dict[str, list[tuple[GridPosition, Choice]]]:
        """The choices that stand in a grid, by row."""
        rows: dict[str, list[tuple[GridPosition, Choice]]] = {}
        for choice in self.choices:
            if choice.cell:
                rows.setdefault(choice.cell.row, []).append((choice.cell, choice))
        return rows


class Draft(NamedTuple):
    """Text that was not taken, for the person to work on."""

    text: str
    why: Literal["refused", "withdrawn", "to edit"]


class Notice(NamedTuple):
    """Something to mention once, beside the message."""

    number: int
    text: str
    is_warning: bool


class Controls(NamedTuple):
    """How a place's page is operated. The defaults suit a page that is only read and picked from."""

    help: str = ""
    """A few sentences for the terminal's help screen."""
    keys: Mapping[str, str] = {}
    """The terminal's key for a choice or a command, by its id. A choice that is not listed gets a spare key."""
    hints: Mapping[str, str] = {}
    """What the terminal's empty input line says, by the question's topic."""
    typing: Literal["answers", "moves", "names", "search"] = "answers"
    """What is typed outside a form: answers to the question, moves, names for a list, or a search as it grows."""
    phone_title: str = ""
    """Replaces the headline's text on a phone."""
    phone_foot: tuple[str, ...] = ()
    """The ids of the choices and commands that a phone shows as small links under the others."""


class Page(NamedTuple):
    headline: Headline
    blocks: Sequence[Block]
    message: Message
    question: Question
    commands: tuple[Choice, ...] = ()
    """What else can be picked here, whatever the question is."""
    draft: Draft | None = None
    ways_on: tuple[Choice, ...] = ()
    """What can be done about a refused move, whose line is the draft."""
    unsaved: str = ""
    """What was entered here and would be lost if the device closed now."""
    notice: Notice | None = None
    players: tuple[str, ...] = ()
    """Of the open game, by seat."""
    colours: tuple[str, ...] = ()
    """Of their pieces, by seat. Empty where they have not said."""
    controls: Controls = Controls()

    @property
    def board(self) -> Any:
        """The data of the page's `Art` block, or None if it has none."""
        return next((block.board for block in self.blocks if isinstance(block, Art)), None)


class Picked(NamedTuple):
    """A choice, a command or a way on, by its id."""

    id: str


KEEP_THE_QUESTION = (Picked("rules"), Picked("undo"), Picked("redo"))
"""Commands after which the place is still at the same question."""


class Typed(NamedTuple):
    text: str
    moves_on: bool = True
    """In a grid, whether the cursor then goes to the next cell."""


class Pointed(NamedTuple):
    """The cursor is put on a row of a list, or on a cell of a grid."""

    row: int
    column: int = 0
    is_tap: bool = False
    """The cell itself was touched, which may act on it."""


class Written(NamedTuple):
    """Text for one cell of a grid, wherever the cursor is."""

    row: int
    column: int
    text: str


class Pasted(NamedTuple):
    rows: Sequence[Sequence[str]]
    typed: str = ""
    """What had been typed before the paste."""


class Searching(NamedTuple):
    """The words so far, where a board follows them as they are typed."""

    text: str


class Back(NamedTuple):
    """One step back in a form, or else out of the place."""


Reply = Picked | Typed | Pointed | Written | Pasted | Searching | Back


class Completion(NamedTuple):
    """The typed text as it would read with a suggestion. It is no answer yet."""

    text: str


class Suggestion(NamedTuple):
    label: str
    leads_to: Picked | Typed | Completion
