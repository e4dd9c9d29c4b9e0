"""The forms of the calculators ("Calculator" in the app), which work out a price or a score with no game in progress."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.result import Calculation
from companion.core.values import AnyKind, Name, Parsed
from companion.forms.cards import Card, CardField, fill_card
from companion.forms.pickers import ask, picked_or_typed
from companion.forms.steps import Flow, Option, value_id

Figures = Mapping[str, Parsed]
"""The values entered for a calculator's inputs, by name."""
BoxLoader = Callable[[], Box]
"""Loads the user's box. It is a function so that the file is read only by calculators that need it."""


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
    clears: Sequence[str] = ()
    """The inputs that must be given again when this one changes, because it changes their meaning."""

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
    """Yields the inputs that go with the figures given so far."""
    work: Callable[[Figures, BoxLoader], Calculation]


def fill(form: SumForm, figures: Figures, box: BoxLoader, again: str = "") -> Flow[Figures]:
    """Show a calculator's inputs on a card, with `figures` filled in except `again`. Return all the values."""

    def card(values: Figures) -> Card:
        fields = [_field(given, values, figures, given.name == again) for given in form.inputs(values, box)]
        return Card(form.title, fields, "Work it out", icon="sums")

    filled = yield from fill_card(card, {name: value for name, value in figures.items() if name != again}, id="")
    return {each.name: filled[each.name] if _fits(each, filled) else each.default for each in form.inputs(filled, box)}


def _field(given: CalculatorInput, figures: Figures, before: Figures, is_again: bool) -> CardField:
    is_given, is_rare = _fits(given, figures), given.default is not None and not is_again
    return CardField(
        given.name,
        given.label,
        given.say(figures) if is_given else "",
        partial(_ask, given, figures.get(given.name, before.get(given.name))),
        [value_id(figures[given.name])] if is_given else [],
        need="rare" if is_rare else "needed",
        ends_card="by_enter",
    )


def _ask(given: CalculatorInput, before: Parsed) -> Flow[Figures]:
    question = ask(given.kind, given.prompt, id=given.name)
    if isinstance(given.kind, Name):
        options = [Option(given.kind.say(name), name) for name in given.known]
        question = picked_or_typed(given.kind, given.prompt, options, f"Another {given.kind.what}…", id=given.name)
    value = yield from question
    return {**dict.fromkeys(() if before in (None, value) else given.clears), given.name: value}


def _fits(given: CalculatorInput, figures: Figures) -> bool:
    if figures.get(given.name) is None:
        return False
    try:
        given.kind.parse(given.kind.write(figures[given.name]))
    except Unreadable:
        return False
    return True
