"""A one-off sum as guided entry: the figures that it takes, asked for one at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.result import Calculation
from companion.core.values import AnyKind, Name, Parsed
from companion.forms.pickers import ask, picked_or_typed
from companion.forms.steps import Flow, Option, T, with_detail, with_each_step

Figures = Mapping[str, Parsed]
"""What a sum has been given, by name."""
BoxNow = Callable[[], Box]
"""The user's box, which is read only by a sum that wants it."""

_MOST_RECALLED = 4


class Given(NamedTuple):
    """One figure that a sum takes."""

    name: str
    label: str
    prompt: str
    kind: AnyKind
    default: object = None
    """With one, the figure is not asked for, and can be changed afterwards."""
    known: Sequence[str] = ()
    """For a name: those to pick from."""
    starts_over: bool = False
    """The other figures mean something else once this one is changed, so they are asked for again."""

    def say(self, figures: Figures) -> str:
        return self.kind.say(figures[self.name])


class SumForm(NamedTuple):
    key: str
    title: str
    summary: str
    how: str
    """What the sum is made of, to read while its figures are asked for."""
    givens: Callable[[Figures, BoxNow], Iterator[Given]]
    """In the order of asking. Each is among the figures before the next is drawn, so a later one may depend on it."""
    work: Callable[[Figures, BoxNow], Calculation]


def fill(form: SumForm, figures: Figures, box: BoxNow, again: str = "") -> Flow[Figures]:
    """Asks for the figure named `again`, for each that is lacking, and for each that an earlier one now rules out."""
    filled = dict(figures)
    so_far: list[str] = []
    for given in form.givens(filled, box):
        if given.default is not None:
            filled.setdefault(given.name, given.default)
        if given.name == again or not _fits(given, filled):
            detail = [_recalled(so_far)] if so_far and not again else []
            value = yield from with_detail(detail, _ask(given))
            if given.starts_over and value != filled.get(given.name):
                filled.clear()
            filled[given.name] = value
            so_far.append(f"{given.label} {given.say(filled)}")
    return filled


def _recalled(answers: Sequence[str]) -> str:
    latest = ["…", *answers[-_MOST_RECALLED:]] if len(answers) > _MOST_RECALLED else answers
    return f"So far: {' · '.join(latest)}"


def _fits(given: Given, figures: Figures) -> bool:
    if given.name not in figures:
        return False
    try:
        given.kind.parse(given.kind.write(figures[given.name]))
    except Unreadable:
        return False
    return True


def _ask(given: Given) -> Flow[object]:
    if isinstance(given.kind, Name):
        options = [Option(given.kind.say(name), name) for name in given.known]
        return picked_or_typed(given.kind, given.prompt, options, f"Another {given.kind.what}…")
    if given.name == "die":
        return as_a_die(ask(given.kind, given.prompt))
    return ask(given.kind, given.prompt)


def as_a_die(flow: Flow[T]) -> Flow[T]:
    """The same question, for a front end that draws the faces of a die."""
    return with_each_step(flow, lambda step: replace(step, field="die"))
