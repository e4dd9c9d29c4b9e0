"""Guided entry as data. A flow is a generator that yields steps, is sent each answer, and returns its result."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from string import ascii_lowercase
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar, cast

from companion.core.text.matching import fold, slug

if TYPE_CHECKING:
    from companion.core.moves import Move

T = TypeVar("T")
V = TypeVar("V", covariant=True)
"""What an option holds."""

LIST = "list"
"""The `part` of an option that works on the list so far, and is no item of it."""
TWIN = "#"
"""Comes before the number that tells apart options whose ids would be equal."""
_DIGITS = "1234567890"
_SPARE_SIGNS = "/,;:%@$()<>[]_"
_LEADING_NUMBER = re.compile(r"[+-]?(\d+)\b")


class Takes(Enum):
    """How a question is answered."""

    CHOICE = "choice"
    """By an option's one key."""
    NUMBER = "number"
    """By typing, then Enter. No digit or sign is ever an option's key."""
    TEXT = "text"
    """By typing, then Enter. No character is ever an option's key."""

    def is_typed(self, key: str) -> bool:
        """Whether the key is part of a typed answer, and so cannot pick an option."""
        if self is Takes.CHOICE or len(key) != 1:
            return False
        return self is Takes.TEXT or key in _DIGITS + "+-"


class GridPosition(NamedTuple):
    """Where an option stands in a grid. The grid is drawn in place of its options, which have no keys."""

    row: str
    column: str
    row_note: str = ""
    """What holds for the whole row."""
    column_note: str = ""
    mark: str = ""
    """A few signs that are shown even where the hint has no room."""


class FormField(NamedTuple):
    """One field of the move that is being filled in. Picking it by its id goes to its question."""

    name: str
    label: str
    value: str | None
    """The value so far in words, or None while the field is empty."""
    is_needed: bool
    is_current: bool
    """Whether the step asks for this field."""

    @property
    def id(self) -> str:
        return f"field {self.name}"


def value_id(value: object) -> str:
    """Return the id for an option that holds this value, or "" if none can be derived."""
    match value:
        case None | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case Enum():
            return value.name.lower()
        case str() | int():
            return str(value)
        case Mapping():
            return " ".join(f"{key}={value_id(each) or each}" for key, each in value.items()) or "none"
    return getattr(value, "id", "")


@dataclass(frozen=True)
class Option(Generic[V]):
    label: str
    value: V
    hint: str = ""
    key: str = ""
    """The one key that picks it while nothing is typed."""
    line: str = ""
    """The move to preview while the option is highlighted."""
    partial: bool = False
    """Known to be legal, though the move is not whole without the answers that follow."""
    digit: str = ""
    """A second key, for keyboards that have no Latin letters."""
    part: str = ""
    """The key of the fader or the location that it uses, for a front end that draws it on the board."""
    is_barred: bool = False
    """The rules do not allow it now, and the hint says why."""
    cell: GridPosition | None = None
    id: str = ""
    """What replies pick it by. Left out, it is derived from the value: see `value_id`."""

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", value_id(self.value) or self.label)

    def holding(self, value: T) -> Option[T]:
        """The same option with another value."""
        return replace(cast(Option[T], self), value=value)


@dataclass(frozen=True)
class Step(Generic[V]):
    prompt: str
    options: Sequence[Option[V]] = ()
    read: Callable[[str], V] | None = None
    """Turns typed text into the answer. Without it, typing narrows the options."""
    hint: str = ""
    """What could be typed."""
    detail: Sequence[str] = ()
    """Lines to show with the question: where to look, or the answer so far."""
    line: str = ""
    default: int = 0
    """The usual option, which a front end may propose; -1 for none."""
    field: str = ""
    """The field of a move that the step helps to fill."""
    takes: Takes = Takes.CHOICE
    waits_for: tuple[str, ...] = ()
    """In the menu of a seat with nothing to do: the players who have something."""
    is_typed_first: bool = False
    """It takes several figures in a row, such as 011. Its options are only a way round that, so a pad shows at once."""
    id: str = ""
    """Tells the question from the others of its flow, whatever its wording."""
    move: Move | None = None
    """The move so far, if the step helps to fill one in."""
    fields: tuple[FormField, ...] = ()
    """The fields of that move. Any of them can be picked in place of an option."""

    def __post_init__(self) -> None:
        options = [replace(each, key="") if self.takes.is_typed(each.key) else each for each in self.options]
        object.__setattr__(self, "options", _with_unique_ids(options))


def _with_unique_ids(options: list[Option[T]]) -> list[Option[T]]:
    """Number the options that share an id, as a card that somebody named "none" would with the option for no card."""
    counts = Counter(option.id for option in options)
    if len(counts) == len(options):
        return options
    numbered_twins = [
        replace(option, id=f"{option.id}{TWIN}{at}") if counts[option.id] > 1 else option
        for at, option in enumerate(options)
    ]
    return _with_unique_ids(numbered_twins)


Flow = Generator[Step[object], object, T]
"""Yields steps, is sent the value of each answer, and returns its result. It changes nothing, so it can be run again."""


def put(step: Step[T]) -> Flow[T]:
    """Asks one question."""
    return cast(T, (yield step))


def numbered(options: Iterable[Option[T]]) -> list[Option[T]]:
    """Gives the digits that are still free to the options that have no key, in order, for as long as they last.

    Labels may start with different numbers, such as "2 stars" and "12 stars". Whoever presses 1 then means a number,
    so no digit that one of them starts with is given out in order. A label gets its own number as its key if that is a
    single digit and no other label starts with it: "2 stars" gets 2, and 1 picks nothing.
    """
    options = list(options)
    taken = {option.key for option in options}
    numbers = [_leading_number(option.label) for option in options]
    if len(set(filter(None, numbers))) > 1:
        first_digits = [number[0] for number in numbers if number]
        for at, number in enumerate(numbers):
            if not options[at].key and first_digits.count(number) == 1 and number not in taken:
                options[at] = replace(options[at], key=number)
        taken.update(first_digits)
    return _with_keys(options, (digit for digit in _DIGITS if digit not in taken))


def keyed(options: Iterable[Option[T]]) -> list[Option[T]]:
    """Like `numbered`, with letters once the digits have run out."""
    return _with_keys(numbered(options), ascii_lowercase)


def signed(options: Iterable[Option[T]]) -> list[Option[T]]:
    """Like `numbered`, with signs once the digits have run out. That leaves the letters for typing a name."""
    return _with_keys(numbered(options), _SPARE_SIGNS)


def _with_keys(options: Sequence[Option[T]], keys: Iterable[str]) -> list[Option[T]]:
    """Gives those of the keys that are still free to the options that have none, for as long as they last."""
    taken = {option.key for option in options}
    free = (key for key in keys if key not in taken)
    return [option if option.key else replace(option, key=next(free, "")) for option in options]


def _leading_number(label: str) -> str:
    """The digits of the number that a label starts with, or nothing."""
    found = _LEADING_NUMBER.match(label)
    return found[1] if found else ""


class Labelled(Protocol):
    @property
    def label(self) -> str: ...


L = TypeVar("L", bound=Labelled)


def narrowed(options: Sequence[L], typed: str) -> list[L]:
    """The options whose label starts with the text, or else holds it, or else starts with it in another spelling.

    The last is for saved names: `bourbon-b` finds Bourbon Bar.
    """
    if starting := [option for option in options if fold(option.label).startswith(fold(typed))]:
        return starting
    if holding := [option for option in options if fold(typed) in fold(option.label)]:
        return holding
    return [option for option in options if slug(option.label).startswith(slug(typed))]


def choose(
    prompt: str,
    options: Iterable[Option[T]],
    default: int = -1,
    *,
    detail: Sequence[str] = (),
    hint: str = "",
    id: str = "",
) -> Flow[T]:
    """Asks for one of the options, each with a key."""
    return put(Step(prompt, numbered(options), hint=hint, default=default, detail=detail, id=id))


def with_each_step(flow: Flow[T], dress: Callable[[Step[object]], Step[object]]) -> Flow[T]:
    """The same flow with each step passed through `dress`."""
    return resumed(flow, None, dress)


def with_id(id: str, flow: Flow[T]) -> Flow[T]:
    """Give an id to the flow's steps. A step that has an id already gets both, as in `reward.amount`."""
    return with_each_step(flow, lambda step: replace(step, id=".".join(filter(None, (id, step.id)))))


def resumed(
    flow: Flow[T], answer: object, dress: Callable[[Step[object]], Step[object]] = lambda step: step
) -> Flow[T]:
    """The rest of a flow, from the answer to the step that it waits at. One that has not begun takes None."""
    while True:
        try:
            step = flow.send(answer)
        except StopIteration as done:
            return cast(T, done.value)
        answer = yield dress(step)


def with_detail(lines: Sequence[str], flow: Flow[T]) -> Flow[T]:
    """The same flow with these lines above each step's own."""
    return with_each_step(flow, lambda step: replace(step, detail=(*lines, *step.detail)))


def confirm(
    prompt: str, yes: str, no: str, detail: Sequence[str] = (), default: int = 0, *, id: str = ""
) -> Flow[bool]:
    """Every question with a yes and a no has the keys y and n."""
    options = [Option(yes, True, key="y"), Option(no, False, key="n")]
    return put(Step(prompt, options, detail=detail, default=default, id=id))


def keeps_despite(doubts: Sequence[str], detail: Sequence[str] = ()) -> Flow[bool]:
    """Whether an answer stands. It is asked about only if something speaks against it."""
    if not doubts:
        return True
    said = [*detail, *(f"⚠ {doubt}" for doubt in doubts)]
    answers_again = yield from confirm("That looks wrong. Answer again?", "Yes", "No, keep it", said)
    return not answers_again
