"""Warnings about figures so far outside what a game produces that they are probably typos, such as 300 for 30."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.core.benefits import Gain
from companion.core.values import AnyKind, ListOf, Maybe, Number

if TYPE_CHECKING:
    from companion.core.moves import Move

_TIMES_THE_USUAL = 4


class Bound(NamedTuple):
    """The likely range of one figure. A value outside it is queried, but never refused."""

    label: str
    """The figure's name, worded so that it can follow "Axl's"."""
    most: int
    least: int = 0
    is_rule: bool = False
    """Whether the rulebook sets the bound. Any other is a generous guess, and nothing is worked out from it."""

    def surprises(self, value: int, owner: str | None = None) -> list[str]:
        """Return one warning if the value is out of bounds, and otherwise none."""
        if self.least <= value <= self.most:
            return []
        what = f"{owner}'s {self.label}" if owner else self.label
        if value < self.least:
            by_rule = f"{value} is less than {what} can be: {self.least} at least."
            by_guess = f"{value} is less than expected for {what}: usually {self.least} at least."
        elif value < 2 * self.most:
            by_rule = f"{value} is more than {what} can be: {self.most} at most."
            by_guess = f"{value} is more than expected for {what}: usually {self.most} at most."
        else:
            by_rule = f"{value} is far more than {what} can be: {self.most} at most."
            by_guess = f"{value} is far more than expected for {what}: usually {self.most} at most."
        return [by_rule if self.is_rule else by_guess]

    def widened_for(self, booked: int) -> "Bound":
        """Widen the bound to hold a figure that is booked already. A guessed bound gets a quarter more."""
        most = booked if self.is_rule else booked + booked // 4
        return self._replace(most=max(self.most, most), least=min(self.least, booked))


class Bounds(NamedTuple):
    """All the bounds of one game. A number with a narrow range of its own, such as a die, needs none."""

    fields: Mapping[str, Bound]
    """The bounds of moves' fields: by `verb.field`, or by the field alone for every verb that has it."""
    gains: Mapping[str, Bound]
    """The bounds of gains, by their kind."""
    settings: Mapping[str, Bound]
    """The bounds of settings: by their key, or by its part before the first dot."""

    def of_setting(self, key: str) -> Bound | None:
        return self.settings.get(key) or self.settings.get(key.partition(".")[0])

    def surprises(self, move: "Move") -> Iterator[str]:
        """Yield a warning for each number and each gain in a move that is out of its bounds."""
        for name, value in move.values.items():
            of_field = self.fields.get(f"{move.verb.name}.{name}") or self.fields.get(name)
            for figure in _figures(value):
                if isinstance(figure, Gain) and figure.kind in self.gains:
                    yield from self.gains[figure.kind].surprises(figure.amount)
                elif isinstance(figure, int) and of_field:
                    yield from of_field.surprises(figure)


def printed_surprises(kind: AnyKind, value: object) -> list[str]:
    """Return a warning for each number in a box row's value that is far beyond the kind's usual numbers."""
    while isinstance(kind, ListOf | Maybe):
        kind = kind.item if isinstance(kind, ListOf) else kind.kind
    if not isinstance(kind, Number):
        return []
    far = _TIMES_THE_USUAL * max(abs(kind.usual[0]), kind.usual[-1])
    numbers = [each for each in _figures(value) if isinstance(each, int)]
    return [f"{number} is far from the usual figures here." for number in numbers if abs(number) > far]


def _figures(value: object) -> Iterator[int | Gain]:
    """Yield the numbers and gains in a value, however deeply they are nested."""
    if isinstance(value, int | Gain):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _figures(item)
