"""The page that a device shows, and the replies that it takes. All of them are immutable."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from companion.conversation.messages import Message
from companion.conversation.task import Act, Task
from companion.core.blocks import Art, Block
from companion.core.text.user_text import printable
from companion.forms.steps import FormField, GridPosition, Option, Step, Takes

T = TypeVar("T")
Revision = int
"""A count of the changes to an open game's moves and undo history. Unlike the number of moves, it never goes down."""
_UNSEEN = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))|[\u200b\ufeff]"
"""Matches a terminal's escape code, or a character with no width."""


class Headline(NamedTuple):
    """The line at the top of a page."""

    text: str
    aside: str = ""
    mood: str = "plain"
    """Picks the colour: a game's key, or "plain", "between", "won" or "past"."""
    seat: int | None = None
    """The seat of the player whom the table waits for. That player's colour replaces the mood's."""
    name: str = ""
    """A name to show so large that the whole table can read it."""


class Choice(NamedTuple):
    """Something to pick: an answer to the question, a command, or a way on from a refused move."""

    id: str
    label: str
    act: Act | None = None
    """What picking the choice does. None on a page, and for a choice that picks the command with its id."""
    hint: str = ""
    shortcut: str = ""
    """The key that guided entry proposes. The terminal gives keys to other choices by their ids."""
    line: str = ""
    """The move to preview while the choice is highlighted."""
    needs_laptop: bool = False
    """Whether phones must not be offered the choice, because it uses the laptop's files, screen or notation."""
    part: str = ""
    """The key of the fader or the location that the choice uses."""
    is_barred: bool = False
    """Whether the rules forbid the choice now. The hint says why."""
    cell: GridPosition | None = None
    """The choice's position in a grid, which is drawn above the other choices."""
    is_option: bool = False
    """Whether the choice is an option of a step. Its id may then be a user's text, which means nothing elsewhere."""


class Figure(NamedTuple):
    """Describes a number that a question asks for, so that a phone can draw steppers and a number pad."""

    now: int | None
    """The present value, or None if there is none yet."""
    step: int = 1
    is_sum: bool = False
    """Whether the number can be added up from parts, some of which may be negative."""
    advice: str = ""
    """How to find the number on the cardboard."""
    blank: str = "0"
    """The value that an empty cell gets when the question is skipped."""


class QuestionId(NamedTuple):
    """Says which showing of a question a reply is for. It is good for one reply."""

    serial: int
    """Goes up after every reply, and whenever someone else's change alters the question."""
    revision: Revision
    """The game's revision when the question was shown."""


class Question(NamedTuple):
    """The one thing that a page asks."""

    prompt: str
    choices: Sequence[Choice] = ()
    topic: str = ""
    """Tells the questions of one place apart, so that a front end can give each its own hint or layout."""
    default: str | None = None
    """The id of the choice to propose."""
    takes: Takes = Takes.CHOICE
    detail: Sequence[str] = ()
    hint: str = ""
    """An example of what could be typed."""
    reads_text: bool = False
    """Whether typed text is an answer in itself. Otherwise it only narrows the choices."""
    line: str = ""
    """The move as far as it is filled in."""
    waits_for: tuple[str, ...] = ()
    """The players whom this seat is waiting for, if it has nothing to do."""
    figure: Figure | None = None
    field: str = ""
    """The name of the move's field that the answer fills, such as "die"."""
    is_typed_first: bool = False
    """Whether the answer is usually typed, so that a phone shows its number pad at once."""
    step: str = ""
    """The id of the step of guided entry that the question shows, if it shows one."""
    fields: tuple[FormField, ...] = ()
    """The fields of the move that is being filled in. `Picked(field.id)` goes to a field's question."""
    has_step_back: bool = False
    """Whether `Back` undoes a step within the place, although no form is open."""
    is_in_form: bool = False
    """Whether the question belongs to an open form, so that `Back` goes to the form's step before."""
    id: QuestionId = QuestionId(0, 0)
    """Set by the device."""

    @property
    def grid(self) -> dict[str, list[tuple[GridPosition, Choice]]]:
        """The choices that have a position in a grid, by row."""
        rows: dict[str, list[tuple[GridPosition, Choice]]] = {}
        for choice in self.choices:
            if choice.cell:
                rows.setdefault(choice.cell.row, []).append((choice.cell, choice))
        return rows

    def with_before_last(self, *choices: Choice) -> "Question":
        """Return the question with more choices, inserted before its last one."""
        return self._replace(choices=[*self.choices[:-1], *choices, self.choices[-1]])


def question_for(step: Step[T], pick: Callable[[int], Task[None] | None]) -> Question:
    """Return the question that shows a step of guided entry. `pick` is called with the index of the picked option."""
    choices = [_choice_for(option, partial(pick, index)) for index, option in enumerate(step.options)]
    return Question(
        step.prompt,
        choices,
        default=choices[step.default].id if 0 <= step.default < len(choices) else None,
        takes=step.takes,
        detail=step.detail,
        hint=step.hint,
        reads_text=step.read is not None,
        line=step.line,
        waits_for=step.waits_for,
        field=step.field,
        is_typed_first=step.is_typed_first,
        step=step.id,
        fields=step.fields,
    )


def _choice_for(option: Option[T], act: Act) -> Choice:
    return Choice(
        option.id,
        option.label,
        act,
        option.hint,
        option.key,
        option.line,
        part=option.part,
        is_barred=option.is_barred,
        cell=option.cell,
        is_option=True,
    )


def line_for_number(step: Step[T], typed: str) -> str:
    """Return the move of the step's option for a typed number, or "" if no option has that number."""
    return next((option.line for option in step.options if typed in (option.id, str(option.value))), "")


class Draft(NamedTuple):
    """Text to put in the input line, for the person to edit."""

    text: str
    why: Literal["refused", "withdrawn", "to edit"]


class Notice(NamedTuple):
    """A remark to show once, as a toast."""

    number: int
    """Goes up with each notice, so that a front end can tell a new one."""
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
    typing: Literal["answers", "moves", "names", "cells", "search"] = "answers"
    """What is typed outside a form: answers to the question, moves, names, a grid's cells, or a search."""
    phone_title: str = ""
    """Replaces the headline's text on a phone."""
    phone_labels: Mapping[str, str] = {}
    """Longer labels for choices on a phone, by their ids."""
    phone_foot: tuple[str, ...] = ()
    """The ids of the choices and commands that a phone shows as small links under the others."""


class Page(NamedTuple):
    """All that a device shows at one moment."""

    headline: Headline
    blocks: Sequence[Block]
    message: Message
    question: Question
    commands: tuple[Choice, ...] = ()
    """The choices that are on offer whatever the question is."""
    draft: Draft | None = None
    ways_on: tuple[Choice, ...] = ()
    """The choices for a move that was just refused, such as forcing it."""
    unsaved: str = ""
    """Entered text that would be lost if the device closed now."""
    notice: Notice | None = None
    players: tuple[str, ...] = ()
    """The names of the open game's players, by seat."""
    colours: tuple[str, ...] = ()
    """The colours of the players' pieces, by seat. Empty if the players have not said."""
    controls: Controls = Controls()

    @property
    def board(self) -> Any:
        """The data of the page's `Art` block, or None if it has none."""
        return next((block.board for block in self.blocks if isinstance(block, Art)), None)


class Picked(NamedTuple):
    """The reply that picks a choice, a command or a way on."""

    id: str


KEEP_THE_QUESTION = (Picked("rules"), Picked("undo"), Picked("redo"))
"""The commands that may be picked in the middle of a form without abandoning it."""


class Typed(NamedTuple):
    """The reply that enters a line of text."""

    text: str
    moves_on: bool = True
    """Whether a grid's cursor then goes to the next cell."""

    @property
    def is_number(self) -> bool:
        """Whether the text is all digits and signs, and so is no move."""
        return re.fullmatch(r"[-+\d.,\s]+", self.text) is not None


class Pointed(NamedTuple):
    """The reply that puts the cursor on a row of a list, or on a cell of a grid."""

    row: int
    column: int = 0
    is_tap: bool = False
    """Whether the cell was clicked or touched, which flips a yes-or-no cell."""


class Written(NamedTuple):
    """The reply that writes text in a given cell of a grid, wherever the cursor is."""

    row: int
    column: int
    text: str


class Pasted(NamedTuple):
    """The reply that pastes text, split into rows of cells."""

    rows: Sequence[Sequence[str]]
    typed: str = ""
    """The text that was in the input line before the paste."""


def rows_of(pasted: str) -> list[list[str]]:
    """Split pasted text into rows of cells at its tabs, dropping colour codes and any empty lines at the end."""
    rows = [[printable(cell).strip() for cell in line.split("\t")] for line in re.sub(_UNSEEN, "", pasted).splitlines()]
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


class Searching(NamedTuple):
    """The reply that gives a search's words so far, so that the results follow the typing."""

    text: str


class Back(NamedTuple):
    """The reply that goes one step back in a form, or else leaves the place."""


Reply = Picked | Typed | Pointed | Written | Pasted | Searching | Back


class Completion(NamedTuple):
    """New text for the input line, which is not entered yet."""

    text: str


class Suggestion(NamedTuple):
    """A proposal for half-typed text."""

    label: str
    leads_to: Picked | Typed | Completion
