"""The immutable data that front ends exchange with a `Device`: the `Page` and its parts, and the kinds of `Reply`."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from companion.conversation.messages import Message
from companion.conversation.task import Act, Task
from companion.core.blocks import Art, Block
from companion.core.text.user_text import printable
from companion.forms.steps import Component, GridPosition, Option, Step, Takes

T = TypeVar("T")
Revision = int
"""An open game's version number, raised by each change to its moves or undo history. It never goes down."""
_UNSEEN = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))|[\u200b\ufeff]"
"""Matches invisible text: a terminal escape sequence or a zero-width character."""


class ClockFace(NamedTuple):
    """The turn clock, as Unix times, from which a front end works out each second's reading."""

    since: int
    """When the clock last started, or 0 while it is paused."""
    seconds: int
    """What the turn had taken by then."""
    break_at: int
    """When the wait becomes a break."""
    ending: str = ""
    """The words before the time `ends`, or "" if there is no estimate."""
    ends: int = 0


class Headline(NamedTuple):
    """The line at the top of a page."""

    text: str
    aside: str = ""
    mood: str = "plain"
    """Picks the colour: a game's key, or "plain", "between", "won" or "past"."""
    seat: int | None = None
    """The seat of the player who must act next. If set, that player's colour is used instead of `mood`'s."""
    name: str = ""
    """A player's name to draw in large letters, readable from across the table."""
    clock: ClockFace | None = None


class Choice(NamedTuple):
    """Something that the user can pick: an answer to the question, a command, or what to do after a refusal."""

    id: str
    label: str
    act: Act | None = None
    """Called when the choice is picked. If None, the command with the same id runs. Always None in a `Page`."""
    hint: str = ""
    shortcut: str = ""
    """The key proposed by the form's option. If "", the terminal assigns a key by the choice's id."""
    line: str = ""
    """The move, in notation, to preview while the choice is highlighted."""
    needs_laptop: bool = False
    """Whether phones must not be offered the choice, because it uses the laptop's screen, folders or notation."""
    needs_owner: bool = False
    """Whether guests must not be offered the choice, because it manages the data folder, as a backup does."""
    part: str = ""
    """The key of the fader or the location that the choice uses."""
    is_barred: bool = False
    """Whether the rules forbid the choice now. The hint says why."""
    cell: GridPosition | None = None
    """The choice's position in a grid, which is drawn above the other choices."""
    is_option: bool = False
    """Whether the choice comes from a step's `Option`. Its id may then be user text, so it must not pick a command."""
    is_suggested: bool = False
    """Whether a command is likely to be wanted now, so that it is shown on the page and not only in the menu."""
    icon: str = ""
    """The name of a picture that a phone draws on the choice."""


class NumberInput(NamedTuple):
    """Describes a number that a question asks for, so that a phone can draw steppers and a number pad."""

    now: int | None
    """The present value, or None if there is none yet."""
    step: int = 1
    """What the steppers add or take away. With 0 there are none."""
    is_sum: bool = False
    """Whether the number can be added up from parts, some of which may be negative."""
    advice: str = ""
    """How to find the number on the cardboard."""
    blank: str = "0"
    """The value that an empty cell gets when the question is skipped."""
    is_signed: bool = False
    """Whether the number may be negative although it is no sum."""


class QuestionId(NamedTuple):
    """Identifies the question that a reply answers, so that duplicate and outdated replies can be ignored."""

    serial: int
    """Goes up after every reply, and whenever someone else's change alters the question."""
    revision: Revision
    """The game's revision when the question was shown."""


class Question(NamedTuple):
    """A page's prompt, with its choices and the kind of input that it accepts. Each page has exactly one."""

    prompt: str
    choices: Sequence[Choice] = ()
    topic: str = ""
    """Tells the questions of one place apart, so that a front end can give each its own hint or layout."""
    default: str | None = None
    """The id of the preselected choice, if any."""
    takes: Takes = Takes.CHOICE
    detail: Sequence[str] = ()
    hint: str = ""
    """An example of what could be typed."""
    reads_text: bool = False
    """Whether typed text is accepted as an answer. If False, typing only filters the choices."""
    line: str = ""
    """The move that is being entered, in notation, as far as it is filled in."""
    waits_for: tuple[str, ...] = ()
    """The players whom this seat is waiting for, if it has nothing to do."""
    figure: NumberInput | None = None
    field: str = ""
    """The name of the move's field that the answer fills, such as "die"."""
    is_typed_first: bool = False
    """Whether the answer is usually typed, so that a phone shows its number pad at once."""
    step: str = ""
    """The id of the flow's `Step` that this question shows, or "" if it shows none."""
    card: Component | None = None
    """The card that is being filled in. `choices` are then those of the field under its cursor, or its buttons."""
    is_in_form: bool = False
    """Whether the question belongs to an open form, so that `Back` goes to the form's step before."""
    id: QuestionId = QuestionId(0, 0)
    """Assigned by the `Device` when it builds the page. The front end sends it back with the reply."""

    @property
    def grid(self) -> dict[str, list[tuple[GridPosition, Choice]]]:
        """The choices that have a position in a grid, by row."""
        rows: dict[str, list[tuple[GridPosition, Choice]]] = {}
        for choice in self.choices:
            if choice.cell:
                rows.setdefault(choice.cell.row, []).append((choice.cell, choice))
        return rows

    @property
    def row_heads(self) -> dict[str, Choice]:
        """The choices that are drawn as the titles of the grid's rows, and not under it, by the part that they use."""
        parts = {choice.part for choice in self.choices if choice.cell}
        return {choice.part: choice for choice in self.choices if choice.part in parts and not choice.cell}

    def with_before_last(self, *choices: Choice) -> "Question":
        """Return a copy with `choices` inserted before the last existing choice."""
        return self._replace(choices=[*self.choices[:-1], *choices, self.choices[-1]])


def question_for(step: Step[T], pick: Callable[[int], Task[None] | None]) -> Question:
    """Convert a flow's `Step` to a `Question`. Picking a choice calls `pick` with the option's index."""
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
        card=step.card,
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
        icon=option.icon,
    )


def line_for_number(step: Step[T], typed: str) -> str:
    """Return the move, in notation, of the option in `step` whose number is `typed`, or "" if there is none."""
    return next((option.line for option in step.options if typed in (option.id, str(option.value))), "")


class Draft(NamedTuple):
    """Text to put in the input line, for the person to edit."""

    text: str
    why: Literal["refused", "withdrawn", "to edit"]


class Notice(NamedTuple):
    """A toast: a short message that is shown once."""

    number: int
    """Goes up with each notice, so that a front end can tell a new one."""
    text: str
    is_warning: bool


class OfferedFile(NamedTuple):
    """A file for the user to keep or send, such as a recap or a backup."""

    name: str
    media_type: str
    raw: bytes


class Controls(NamedTuple):
    """A place's settings for the front ends: help text, keys, hints and labels. The defaults suit a read-only page."""

    help: str = ""
    """A few sentences for the terminal's help screen."""
    keys: Mapping[str, str] = {}
    """The terminal's key for a choice or a command, by its id. A choice that is not listed gets a spare key."""
    hints: Mapping[str, str] = {}
    """The placeholder text of the terminal's input line, by `Question.topic`."""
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
    """The input that would be lost if the device closed now, or "" if there is none."""
    notice: Notice | None = None
    players: tuple[str, ...] = ()
    """The names of the open game's players, by seat."""
    colours: tuple[str, ...] = ()
    """The colours of the players' pieces, by seat. Empty if the players have not said."""
    controls: Controls = Controls()
    receipt_number: int = 0
    """Changes with each new receipt in `message`, so that a front end can tell two equal receipts apart."""

    @property
    def board(self) -> Any:
        """The data of the page's `Art` block, or None if it has none."""
        return next((block.board for block in self.blocks if isinstance(block, Art)), None)


class Picked(NamedTuple):
    """The reply that picks the `Choice` with this id."""

    id: str


CLOSE_CARD = "card close"
"""The id that leaves an open card, whatever has been filled in."""
COMMANDS_THAT_KEEP_FORM = (Picked("rules"), Picked("undo"), Picked("redo"), Picked("share"))
"""The commands that never cancel an open form. Any other may cancel it or be refused, depending on the place."""


class Typed(NamedTuple):
    """The reply that enters a line of text."""

    text: str
    moves_on: bool = True
    """Whether a grid's cursor then goes to the next cell."""

    @property
    def is_number(self) -> bool:
        """Whether the text has only digits, signs and separators, and so cannot be a move."""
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
    """The reply sent on each keystroke in a search, so that the results update as the user types."""

    text: str


class Back(NamedTuple):
    """The reply that goes one step back in a form, or else leaves the place."""


Reply = Picked | Typed | Pointed | Written | Pasted | Searching | Back


class Completion(NamedTuple):
    """An autocompletion: text that replaces the input line without being submitted."""

    text: str


class Suggestion(NamedTuple):
    """An entry in the autocomplete list, with what picking it does."""

    label: str
    leads_to: Picked | Typed | Completion
