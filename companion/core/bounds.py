"""Warnings about numbers so far outside a game's usual range that they are probably typos, such as 300 for 30."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.core.benefits import Gain
from companion.core.values import AnyKind, ListOf, Maybe, Number

if TYPE_CHECKING:
    from companion.core.moves import Move

_TIMES_THE_USUAL = 4


class Bound(NamedTuple):
    """The plausible range of one number in a game. A value outside it gets a warning, but is never refused."""

    label: str
    """The number's name in a warning, worded so that it can follow "Axl's"."""
    most: int
    least: int = 0
    is_rule: bool = False
    """Whether the rulebook sets the range. Otherwise it is a generous guess, used only for warnings."""

    def surprises(self, value: int, owner: str | None = None) -> list[str]:
        """Return a list with one warning if `value` is out of range, or else []. `owner` is the player to name."""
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
        """Return the range widened to include `booked`, a value already accepted, plus 25% if the range is a guess."""
        most = booked if self.is_rule else booked + booked // 4
        return self._replace(most=max(self.most, most), least=min(self.least, booked))


class Bounds(NamedTuple):
    """The plausible ranges of a game's numbers. A number whose type has a narrow range, such as a die, needs none."""

    fields: Mapping[str, Bound]
    """The bounds of moves' fields: by `verb.field`, or by the field alone for every verb that has it."""
    gains: Mapping[str, Bound]
    """The bounds of gains, by their kind."""
    settings: Mapping[str, Bound]
    """The bounds of the values that `set` changes: by the setting's key, or by the key's part before the first dot."""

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
    """Return a typo warning for each number in `value`, a box row's value, far beyond `kind`'s usual range."""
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
