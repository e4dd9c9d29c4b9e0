"""Questions as data. A flow is a generator that yields steps, is sent each answer, and returns its result."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum
from string import ascii_lowercase
from typing import Generic, NamedTuple, Protocol, TypeGuard, TypeVar, cast

from companion.core.blocks import PiecePicture
from companion.core.text.matching import fold, slug

T = TypeVar("T")
S = TypeVar("S")
V = TypeVar("V", covariant=True)

LIST = "list"
"""The `Option.part` that marks a command, such as Done, in a question that builds a list."""
KEYS_ONLY = "keys only"
"""The `Option.part` of an answer that is for a terminal's keys alone, such as Done, which only moves the cursor on."""
ID_SUFFIX_MARK = "#"
"""Separates an option's id from the number that is appended to make duplicate ids unique."""
_DIGITS = "1234567890"
_SPARE_SIGNS = "/,;:@$()<>[]_"


class Takes(Enum):
    """The kind of input that a question takes: a key press, a number, text or a file."""

    CHOICE = "choice"
    """By pressing an option's key."""
    NUMBER = "number"
    """By typing a number, then Enter. No option has a digit or a sign as its key."""
    TEXT = "text"
    """By typing, then Enter. No option has a character as its key."""
    FILE = "file"
    """By a phone's file picker. The answer is the path of a temporary copy, as if it were typed."""

    def is_typed(self, key: str) -> bool:
        """Return whether pressing `key` types a character of the answer, so that it cannot be an option's shortcut."""
        if self is Takes.CHOICE or len(key) != 1:
            return False
        return self is Takes.TEXT or key in _DIGITS + "+-"


class GridPosition(NamedTuple):
    """The row and column of an option that is drawn in a grid. Such an option has no key."""

    row: str
    column: str
    row_note: str = ""
    column_note: str = ""
    mark: str = ""
    """The prices of better results, such as "2/6". They are shown even if there is no room for the option's hint."""


def value_id(value: object) -> str:
    """Return the id for an option that holds this value, or "" if none can be derived."""
    if own := getattr(value, "id", ""):
        return own
    match value:
        case bool():
            return "yes" if value else "no"
        case Enum():
            return value.name.lower()
        case str() | int() if value != "":
            return str(value)
        case Mapping() if value:
            return " ".join(f"{key}={value_id(each) or each}" for key, each in value.items())
        case tuple() if value:
            ids = [value_id(each) for each in value]
            return " ".join(ids) if all(ids) else ""
    return "" if value else "none"


@dataclass(frozen=True)
class Option(Generic[V]):
    """One answer that can be picked."""

    label: str
    value: V
    hint: str = ""
    key: str = ""
    """The keyboard shortcut that picks the option. It works only while no text has been typed."""
    line: str = ""
    """The move to preview while the option is highlighted."""
    partial: bool = False
    """Whether the option is known to be legal, so it is offered untested although the move needs more answers."""
    is_number: bool = False
    """Whether picking the option is the same as typing the number in its label."""
    part: str = ""
    """The id of the part of the board, such as a fader, on which a front end may draw the option."""
    is_barred: bool = False
    """Whether the rules forbid the option now. The hint then says why."""
    cell: GridPosition | None = None
    icon: str = ""
    """The name of a picture that a phone draws on the option, if `icons.html` has it. Left out, it is the id."""
    id: str = ""
    """Identifies the option in replies. Left out, it is derived from the value by `value_id`."""

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", value_id(self.value))
        if not self.icon:
            object.__setattr__(self, "icon", self.id)
        assert self.id, f"The option {self.label!r} needs an id."

    def holding(self, value: T) -> Option[T]:
        """Return a copy of the option, under the same id, with another value."""
        return replace(cast(Option[T], self), value=value)


class ComponentField(NamedTuple):
    """One field of a `Component`, with the answers that are drawn beside it."""

    name: str
    label: str
    said: str
    """The value so far in words, or "" while the field is empty."""
    opener: Option[object]
    """Puts the cursor on the field, or flips it if it is a switch. Its key works while no field is current."""
    options: tuple[Option[object], ...]
    picked: frozenset[str]
    """The ids of the options to draw lit."""
    prompt: str
    """The field's question, or "" if it is a switch or is folded."""
    detail: tuple[str, ...]
    takes: Takes
    is_needed: bool
    is_current: bool
    """Whether the cursor is on the field, so that the step's options, and any typed text, answer it."""
    is_opened: bool
    """Whether the user has gone to the field on purpose, or has given the first of its answers."""
    is_folded: bool
    icon: str
    is_list: bool = False
    picture: PiecePicture | None = None


class Component(NamedTuple):
    """A card as the front ends draw it (see `cards.py`). Each of its options can be picked by id at any time."""

    title: str
    fields: tuple[ComponentField, ...]
    button: Option[object]
    others: tuple[Option[object], ...]
    lacking: tuple[str, ...]
    """The labels of the fields that must be filled in before the card can be entered."""
    warnings: tuple[str, ...]
    icon: str
    note: str
    is_on_another: bool = False
    """Whether a field of another card has led to this one, so that closing it goes back there."""
    reminders: tuple[Option[object], ...] = ()
    """The buttons that open optional fields which must not be overlooked, and have had no answer yet."""
    is_at_last_field: bool = False
    """Whether finishing the field under the cursor enters the card, with no press of its button."""

    @property
    def options(self) -> list[Option[object]]:
        on_fields = [option for field in self.fields for option in (field.opener, *field.options)]
        return [*on_fields, self.button, *self.others, *self.reminders]


@dataclass(frozen=True)
class Step(Generic[V]):
    """One question of a flow."""

    prompt: str
    options: Sequence[Option[V]] = ()
    read: Callable[[str], V] | None = None
    """Parses typed text into the answer. If None, typing filters the options."""
    hint: str = ""
    """Says what could be typed."""
    detail: Sequence[str] = ()
    """Lines to show with the question, such as where to look or the answer so far."""
    line: str = ""
    """The move to preview while the question is open."""
    default: int = 0
    """The index of the preselected option, or -1 for none."""
    field: str = ""
    """The name of the move's field that the step asks for."""
    takes: Takes = Takes.CHOICE
    waits_for: tuple[str, ...] = ()
    """In the menu of a player with nothing to do: the players who must act first."""
    asked_seat: int | None = None
    """In a menu: the player who answers it, if that need not be the player on turn."""
    is_typed_first: bool = False
    """Whether typing is the usual way to answer, as for three ratings in a row. A phone then opens its number pad."""
    card: Component | None = None
    """The card that the step is a part of. The step asks for the field under its cursor."""
    phone_grid: Callable[[], Sequence[Option[V]]] | None = None
    """In a menu: returns a grid of options that only save a tap. A terminal, where two keys are as quick, never asks."""
    assumed: int = -1
    """The index of the option to go on with if someone else's change has put this question among answered ones."""
    _: KW_ONLY
    id: str
    """Identifies the question within its flow, whatever its wording. It may be "" only if `with_id` supplies one."""

    def __post_init__(self) -> None:
        options = [replace(each, key="") if self.takes.is_typed(each.key) else each for each in self.options]
        object.__setattr__(self, "options", _with_unique_ids(options))


def _with_unique_ids(options: list[Option[T]]) -> list[Option[T]]:
    """Append a number to duplicate ids. They can occur: a card named "none" has the same id as "no card"."""
    while len(set(ids := [option.id for option in options])) < len(ids):
        options = [
            replace(option, id=f"{option.id}{ID_SUFFIX_MARK}{at}") if ids.count(option.id) > 1 else option
            for at, option in enumerate(options)
        ]
    return options


Flow = Generator[Step[object], object, T]
"""Yields steps, is sent each answer's value, and returns a result. A flow changes nothing, so it can be run again."""
StepChange = Callable[[Step[object]], Step[object]]
"""A function that changes a step before it is shown."""


# Keys.


def numbered(options: Iterable[Option[T]]) -> list[Option[T]]:
    """Assign unused digits, in order, as keyboard shortcuts to the options that have none.

    If labels start with different numbers, such as "2 stars" and "12 stars", a user who presses 1 means a number. So
    their first digits are not assigned in order. Instead, a label gets its own number if that is a single digit that
    starts no other label: "2 stars" gets 2, and 1 picks nothing.
    """
    options = list(options)
    taken = {option.key for option in options}
    numbers = [found[1] if (found := re.match(r"[+-]?(\d+)\b", option.label)) else "" for option in options]
    if len(set(filter(None, numbers))) > 1:
        first_digits = [number[0] for number in numbers if number]
        for at, number in enumerate(numbers):
            if not options[at].key and first_digits.count(number) == 1 and number not in taken:
                options[at] = replace(options[at], key=number)
        taken.update(first_digits)
    return _with_keys(options, (digit for digit in _DIGITS if digit not in taken))


def keyed(options: Iterable[Option[T]]) -> list[Option[T]]:
    """Assign keyboard shortcuts to the options: digits as `numbered` does, and letters once the digits run out."""
    return _with_keys(numbered(options), ascii_lowercase)


def signed(options: Iterable[Option[T]]) -> list[Option[T]]:
    """Assign keyboard shortcuts: digits as `numbered` does, then punctuation, which leaves letters free for typing."""
    return _with_keys(numbered(options), _SPARE_SIGNS)


def _with_keys(options: Sequence[Option[T]], keys: Iterable[str]) -> list[Option[T]]:
    taken = {option.key for option in options}
    free = (key for key in keys if key not in taken)
    return [option if option.key else replace(option, key=next(free, "")) for option in options]


class Labelled(Protocol):
    @property
    def label(self) -> str: ...


L = TypeVar("L", bound=Labelled)


def narrowed(options: Sequence[L], typed: str) -> list[L]:
    """Filter options by typed text: those whose labels start with it, or if there are none, those that contain it.

    Failing both, spaces and hyphens count as the same, so that `bourbon-b` finds Bourbon Bar.
    """
    return (
        [option for option in options if fold(option.label).startswith(fold(typed))]
        or [option for option in options if fold(typed) in fold(option.label)]
        or [option for option in options if slug(option.label).startswith(slug(typed))]
    )


# Flows of one question.


def put(step: Step[T]) -> Flow[T]:
    """Ask one question and return the answer."""
    return cast(T, (yield step))


def choose(
    prompt: str,
    options: Iterable[Option[T]],
    default: int = -1,
    *,
    detail: Sequence[str] = (),
    hint: str = "",
    id: str,
) -> Flow[T]:
    """Ask the user to pick one of `options`, which get digits as shortcuts, and return its value."""
    return put(Step(prompt, numbered(options), hint=hint, default=default, detail=detail, id=id))


def ask_text(
    prompt: str,
    read: Callable[[str], T],
    options: Sequence[Option[T]] = (),
    hint: str = "then Enter",
    detail: Sequence[str] = (),
    *,
    id: str,
) -> Flow[T]:
    """Ask for a line of text, which `read` checks and converts. The user may pick one of `options` instead."""
    return put(Step(prompt, options, read, hint, detail, default=-1, takes=Takes.TEXT, id=id))


def confirm(prompt: str, yes: str, no: str, detail: Sequence[str] = (), default: int = 0, *, id: str) -> Flow[bool]:
    """Ask a yes-or-no question. Its keys are y and n, whatever the labels are."""
    options = [Option(yes, True, key="y"), Option(no, False, key="n")]
    return put(Step(prompt, options, detail=detail, default=default, id=id))


# Flows made from other flows.


def with_each_step(flow: Flow[T], change: StepChange, answer: object = None) -> Flow[T]:
    """Run a flow with each step passed through `change`. `answer` resumes a flow that has already begun."""
    while True:
        try:
            step = flow.send(answer)
        except StopIteration as done:
            return cast(T, done.value)
        answer = yield change(step)


def with_id(id: str, flow: Flow[T]) -> Flow[T]:
    """Prefix the id of each step of `flow` with `id`, as in `reward.amount`. A step with no id gets `id` alone."""
    if not id:
        return flow
    return with_each_step(flow, lambda step: replace(step, id=f"{id}.{step.id}" if step.id else id))


def with_detail(lines: Sequence[str], flow: Flow[T]) -> Flow[T]:
    """Wrap `flow` so that each of its steps shows `lines` above its own detail text."""
    return with_each_step(flow, lambda step: replace(step, detail=(*lines, *step.detail)))


def cut_short(flow: Flow[T], change: StepChange, is_final: Callable[[object], TypeGuard[S]]) -> Flow[T | S]:
    """Run `flow` with `change` applied to its first step. If `is_final(answer)` for that step, return the answer."""
    try:
        first = next(flow)
    except StopIteration as done:
        return cast(T, done.value)
    answer = yield change(first)
    if is_final(answer):
        return answer
    return (yield from with_each_step(flow, lambda step: step, answer))
