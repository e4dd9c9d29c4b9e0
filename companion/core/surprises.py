"""Figures so far outside what a game can produce that they are probably slips, such as 300 for 30."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.core.benefits import Gain
from companion.core.values import AnyKind, ListOf, Maybe, Number

if TYPE_CHECKING:
    from companion.core.moves import Move

_TIMES_THE_USUAL = 4


class Bound(NamedTuple):
    """How far one figure goes. A figure beyond it is asked about, and never refused."""

    label: str
    """What the figure is. Where it has an owner, it follows their name."""
    most: int
    least: int = 0
    is_rule: bool = False
    """The rulebook sets it. Any other bound is a generous guess, and nothing is ever worked out from it."""

    def surprises(self, value: int, owner: str | None = None) -> list[str]:
        """One sentence if the value is out of bounds, and otherwise none."""
        if self.least <= value <= self.most:
            return []
        what = f"{owner}'s {self.label}" if owner else self.label
        how = self._how_far(value)
        limit = f"{self.most} at most" if value > self.most else f"{self.least} at least"
        if self.is_rule:
            return [f"{value} is {how} than {what} can be: {limit}."]
        return [f"{value} is {how} than expected for {what}: usually {limit}."]

    def _how_far(self, value: int) -> str:
        if value <= self.most:
            return "less"
        return "far more" if value >= 2 * self.most else "more"

    def around(self, booked: int) -> Bound:
        """The bound for correcting a figure that stands at `booked`: wide enough for it, and a guess for a quarter more."""
        most = booked if self.is_rule else booked + booked // 4
        return self._replace(most=max(self.most, most), least=min(self.least, booked))


class Bounds(NamedTuple):
    """All the bounds of one game. A number with a narrow range of its own, such as a die, needs none."""

    fields: Mapping[str, Bound]
    """By `verb.field`, or by the field alone for every verb that has it."""
    gains: Mapping[str, Bound]
    """By the kind of gain, wherever in a move it stands."""
    settings: Mapping[str, Bound]
    """By the key of a correction, or by its part before the first dot."""

    def of_setting(self, key: str) -> Bound | None:
        return self.settings.get(key) or self.settings.get(key.partition(".")[0])

    def surprises(self, move: Move) -> Iterator[str]:
        """A sentence for each number and each gain in the move that is out of its bounds."""
        for name, value in move.values.items():
            of_field = self.fields.get(f"{move.verb.name}.{name}") or self.fields.get(name)
            for figure in _figures(value):
                if isinstance(figure, Gain) and figure.kind in self.gains:
                    yield from self.gains[figure.kind].surprises(figure.amount)
                elif isinstance(figure, int) and of_field:
                    yield from of_field.surprises(figure)


def printed_surprises(kind: AnyKind, value: object) -> list[str]:
    """For a row of the box: each number far past those that guided entry offers for it."""
    while isinstance(kind, ListOf | Maybe):
        kind = kind.item if isinstance(kind, ListOf) else kind.kind
    if not isinstance(kind, Number):
        return []
    far = _TIMES_THE_USUAL * max(abs(kind.usual[0]), kind.usual[-1])
    numbers = [each for each in _figures(value) if isinstance(each, int)]
    return [f"{number} is far from the usual figures here." for number in numbers if abs(number) > far]


def _figures(value: object) -> Iterator[int | Gain]:
    """The numbers and gains in a field's value, however deep they lie."""
    if isinstance(value, int | Gain):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _figures(item)
