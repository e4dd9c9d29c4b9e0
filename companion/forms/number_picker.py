"""Asks for a number: typed, or picked from the usual ones."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from companion.core.errors import Unreadable
from companion.core.values import PLAIN, Digit, Number, Reading
from companion.forms.steps import Flow, Option, Step, T, Takes, put, with_id

_PAGE_LENGTH = 20


class InSteps(Number):
    """A number that moves in the steps of its usual ones. `rule` says so, with no full stop."""

    def __init__(self, rule: str, high: int, usual: range) -> None:
        super().__init__(0, high, usual)
        self._rule = rule

    def parse(self, raw: str, reading: Reading = PLAIN) -> int:
        amount = super().parse(raw, reading)
        if amount % self.usual.step:
            raise Unreadable(f"{self._rule}, so {amount} cannot be right.")
        return amount


class Page(Enum):
    """Asks for other numbers to pick from."""

    LESS = "less"
    MORE = "more"


_LESS = Option("less…", Page.LESS, key="<")
_MORE = Option("more…", Page.MORE, key=">")


def number(
    kind: Number, prompt: str, options: Sequence[Option[int]] | None = None, *, none: bool = False, id: str = ""
) -> Flow[int]:
    """`options` are offered in place of the kind's usual numbers. With `none`, one key says 0."""
    nothing_else: list[Option[int]] = []
    return with_id(id, number_or(nothing_else, kind, prompt, options, none=none))


def number_or(
    others: Sequence[Option[T]], kind: Number, prompt: str, options: Sequence[Option[int]] | None, *, none: bool
) -> Flow[int | T]:
    """Like `number`, with other answers after the numbers."""
    if isinstance(kind, Digit):
        faces = options or _options_for(range(kind.low, kind.high + 1), kind)
        keyed = [replace(face, key=str(face.value)) for face in faces]
        return (yield from put(Step[int | T](prompt, [*keyed, *others], default=-1)))

    def step(numbers: Sequence[Option[int]], pages: Sequence[Option[Page]]) -> Step[int | Page | T]:
        numbers = list(numbers)
        values = [option.value for option in numbers]
        default = -1
        if none and 0 in values:
            default = values.index(0)
            numbers[default] = replace(numbers[default], label="none", key="n", id="0")
        return Step(prompt, [*numbers, *pages, *others], kind.parse, "then Enter", default=default, takes=Takes.NUMBER)

    if options:
        answer = yield from put(step(options, [_MORE]))
        if not isinstance(answer, Page):
            return answer
    shown = kind.usual
    while True:
        answer = yield from put(step(_options_for(shown, kind), _pages_beside(shown, kind)))
        if not isinstance(answer, Page):
            return answer
        shown = _turned(shown, answer)


def _options_for(numbers: range, kind: Number) -> list[Option[int]]:
    return [Option(str(each), each) for each in numbers if kind.low <= each <= kind.high]


def _pages_beside(shown: range, kind: Number) -> list[Option[Page]]:
    pages = []
    if shown[0] - shown.step >= kind.low:
        pages.append(_LESS)
    if shown[-1] + shown.step <= kind.high:
        pages.append(_MORE)
    return pages


def _turned(shown: range, page: Page) -> range:
    span = _PAGE_LENGTH * shown.step
    start = shown[-1] + shown.step if page is Page.MORE else shown[0] - span
    return range(start, start + span, shown.step)
