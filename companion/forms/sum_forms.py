"""The forms of the calculators ("Sums" in the app), which work out a price or a score with no game in progress."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.result import Calculation
from companion.core.values import AnyKind, Name, Parsed
from companion.forms.pickers import ask, picked_or_typed
from companion.forms.steps import Flow, Option, with_detail, with_each_step

Figures = Mapping[str, Parsed]
"""The values entered for a calculator's inputs, by name."""
BoxLoader = Callable[[], Box]
"""Loads the user's box. It is a function so that the file is read only by calculators that need it."""

_MOST_RECALLED = 4


class CalculatorInput(NamedTuple):
    """One input of a calculator, such as an artist's cost."""

    name: str
    label: str
    prompt: str
    kind: AnyKind
    default: object = None
    """An input that has a default is not asked for, but can be changed afterwards."""
    known: Sequence[str] = ()
    """For a name: the names to pick from."""
    starts_over: bool = False
    """Whether changing this input clears the others, because it changes their meaning."""

    def say(self, figures: Figures) -> str:
        return self.kind.say(figures[self.name])


class SumForm(NamedTuple):
    """A calculator: the inputs that it asks for, and the function `work` that calculates the result."""

    key: str
    title: str
    summary: str
    how: str
    """An explanation of the calculation, shown while its inputs are asked for."""
    inputs: Callable[[Figures, BoxLoader], Iterator[CalculatorInput]]
    """Yields the inputs. Each answer is stored before the next input is yielded, so later ones can depend on it."""
    work: Callable[[Figures, BoxLoader], Calculation]


def fill(form: SumForm, figures: Figures, box: BoxLoader, again: str = "") -> Flow[Figures]:
    """Ask for each of a calculator's inputs that is missing, invalid or named by `again`. Return all the values."""
    filled = dict(figures)
    so_far: list[str] = []
    for given in form.inputs(filled, box):
        if given.default is not None:
            filled.setdefault(given.name, given.default)
        if given.name == again or not _fits(given, filled):
            detail = [_say_so_far(so_far)] if so_far and not again else []
            value = yield from with_detail(detail, _ask(given))
            if given.starts_over and value != filled.get(given.name):
                filled.clear()
            filled[given.name] = value
            so_far.append(f"{given.label} {given.say(filled)}")
    return filled


def _say_so_far(answers: Sequence[str]) -> str:
    latest = ["…", *answers[-_MOST_RECALLED:]] if len(answers) > _MOST_RECALLED else answers
    return f"So far: {' · '.join(latest)}"


def _fits(given: CalculatorInput, figures: Figures) -> bool:
    if given.name not in figures:
        return False
    try:
        given.kind.parse(given.kind.write(figures[given.name]))
    except Unreadable:
        return False
    return True


def _ask(given: CalculatorInput) -> Flow[object]:
    steps = ask(given.kind, given.prompt, id=given.name)
    if isinstance(given.kind, Name):
        options = [Option(given.kind.say(name), name) for name in given.known]
        steps = picked_or_typed(given.kind, given.prompt, options, f"Another {given.kind.what}…", id=given.name)
    return with_each_step(steps, lambda step: replace(step, field=given.name))
