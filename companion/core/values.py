"""The value types of moves' fields and box rows. Each parses many spellings, and formats a single standard one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.text.matching import find, fold, pick
from companion.core.text.quoting import quote, split, unquote
from companion.core.text.user_text import checked_length, checked_text, cited

Parsed: TypeAlias = Any
"""A value read from notation or from a file. The `Kind` that read it decides its type, which mypy cannot see."""
Stored: TypeAlias = Any
"""Data in the shape in which a TOML or JSON file holds it."""
GameTable: TypeAlias = Any
"""Stands for `Table`, which cannot be imported here because `table.py` imports this module."""
T = TypeVar("T")

_WHOLE = re.compile(r"([+-]?\d++)(?:\.00?)?")


class Reading(NamedTuple):
    """The context for parsing a value: the table in which to look up names, and whether abbreviations are accepted."""

    table: GameTable | None = None
    prefix: bool = False


PLAIN = Reading()


class Kind(Generic[T]):
    """A value type, which parses and formats its values. `parse` reverses `write`, and `load` reverses `dump`.

    This base class keeps the text as it was typed, for a verb that decides later how to parse it.
    """

    placeholder = "…"
    width = 1
    """The number of words that the value takes when other values follow it."""
    picker: Lazy[Any] | None = None
    """A game's custom flow that asks for this type of value. It is called with the kind, a prompt and a `Reading`."""

    def parse(self, raw: str, reading: Reading = PLAIN) -> T:
        """Parse a value from notation, or raise `Unreadable`."""
        return cast(T, raw)

    def write(self, value: T) -> str:
        """Format the value as notation."""
        return str(value)

    def say(self, value: T) -> str:
        """Format the value for display to players."""
        return self.write(value)

    def words(self, table: GameTable | None) -> Sequence[str]:
        """Return the spellings to offer as completions."""
        return ()

    def load(self, stored: object) -> T:
        """Deserialize a value that was read from a TOML file, or raise `Unreadable`."""
        if isinstance(stored, list | dict):
            raise Unreadable("One value belongs here, not a list or a table.")
        return self.parse(checked_length(str(stored).strip(), "A value"))

    def dump(self, value: T) -> object:
        """Serialize the value for a TOML file."""
        return value if isinstance(value, int) else self.write(value)


AnyKind = Kind[Parsed]
"""A `Kind` whose values may be of any type."""


class Number(Kind[int]):
    """A whole number from `low` to `high`. `usual` are the numbers that a form offers first."""

    placeholder = "N"

    def __init__(self, low: int = 0, high: int = limits.NUMBER, usual: range | None = None) -> None:
        self.low, self.high = low, high
        self.usual = usual or range(max(low, 0), min(high, 20) + 1)

    def parse(self, raw: str, reading: Reading = PLAIN) -> int:
        found = _WHOLE.fullmatch(raw) or _WHOLE.fullmatch(unquote(raw).strip().replace("−", "-"))
        if not found:
            raise Unreadable(f"{cited(raw)} is not a whole number.")
        digits = found[1]
        if len(digits) > limits.NAME or not self.low <= int(digits) <= self.high:
            raise Unreadable(f"{cited(raw)} is not from {self.low:,} to {self.high:,}.")
        return int(digits)


class Digit(Number):
    """A one-digit number, such as a die's face, which a form takes with one key and no Enter."""


class InSteps(Number):
    """A number that must be a multiple of `usual.step`. Fans, for example, come in multiples of 25."""

    def __init__(self, rule: str, high: int, usual: range) -> None:
        """`rule` starts the error for any other number, such as "Fans move in 25s". It has no full stop."""
        super().__init__(0, high, usual)
        self._rule = rule

    def parse(self, raw: str, reading: Reading = PLAIN) -> int:
        amount = super().parse(raw, reading)
        if amount % self.usual.step:
            raise Unreadable(f"{self._rule}. {amount} cannot be right.")
        return amount


class Word(Kind[str]):
    """A value from a fixed set of words, like an enum. Each word has a display label, which can also be typed."""

    def __init__(self, what: str, labels: Mapping[str, str] | Sequence[str]) -> None:
        self.what = what
        self.labels = dict(labels) if isinstance(labels, Mapping) else {word: word for word in labels}
        self.placeholder = "|".join(self.labels)

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        if (word := unquote(raw)) in self.labels:
            return word
        for known, label in self.labels.items():
            if fold(label) == fold(word):
                return known
        return pick(word, self.labels, self.what, prefix=reading.prefix)

    def say(self, value: str) -> str:
        return self.labels[value]

    def words(self, table: GameTable | None) -> Sequence[str]:
        return list(self.labels)


class Switch(Kind[bool]):
    """Yes or no."""

    placeholder = "yes|no"
    _WORDS = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False, "1": True, "0": False}

    def parse(self, raw: str, reading: Reading = PLAIN) -> bool:
        if (word := find(unquote(raw), self._WORDS, prefix=reading.prefix)) is None:
            raise Unreadable(f"{cited(raw)} is neither yes nor no.")
        return self._WORDS[word]

    def write(self, value: bool) -> str:
        return "yes" if value else "no"

    def words(self, table: GameTable | None) -> Sequence[str]:
        return ("yes", "no")


class FreeText(Kind[str]):
    """Free text that a user gives."""

    placeholder = "TEXT"

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        return checked_text(unquote(raw), "text", limits.NOTE)

    def write(self, value: str) -> str:
        return quote(value)

    def say(self, value: str) -> str:
        return value


class Name(FreeText):
    """A name, such as a player's or a card's. Input that matches a known name takes that name's spelling.

    If `closed`, unknown names are errors. If `picked`, a form lists the known names as choices instead of asking for
    text.
    """

    placeholder = "NAME"

    def __init__(
        self,
        what: str,
        known: Callable[[GameTable], Iterable[str]] = lambda _: (),
        *,
        closed: bool = False,
        picked: bool = False,
        printed: Callable[[str], str] = str,
    ) -> None:
        """`known` lists a table's known names. `printed` converts a saved name to its display form."""
        self.what = what
        self.known = known
        self.closed = closed
        self.picked = picked
        self._printed = printed

    def say(self, value: str) -> str:
        return self._printed(value)

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        name = checked_text(unquote(raw), self.what)
        if reading.table is None:
            return name
        known = self.known(reading.table)
        prefix = reading.prefix and '"' not in raw
        if self.closed:
            return pick(name, known, self.what, prefix=prefix)
        return find(name, known, prefix=prefix) or name

    def words(self, table: GameTable | None) -> Sequence[str]:
        return [quote(name) for name in self.known(table)] if table else ()


class Maybe(Kind[Parsed]):
    """An optional value of another kind, with `-` for "none".

    "None" is represented by `nothing` and displayed as `label`. If `is_usual`, it is a form's default answer.
    """

    def __init__(self, kind: AnyKind, label: str, nothing: object = "", *, is_usual: bool = True) -> None:
        self.kind, self.label, self.nothing, self.is_usual = kind, label, nothing, is_usual
        self.placeholder = f"{kind.placeholder}|-"

    def parse(self, raw: str, reading: Reading = PLAIN) -> Parsed:
        return self.nothing if raw == "-" else self.kind.parse(raw, reading)

    def write(self, value: object) -> str:
        return "-" if value == self.nothing else self.kind.write(value)

    def say(self, value: object) -> str:
        return self.label if value == self.nothing else self.kind.say(value)

    def dump(self, value: object) -> object:
        return "-" if value == self.nothing else self.kind.dump(value)

    def words(self, table: GameTable | None) -> Sequence[str]:
        return self.kind.words(table)


class ListOf(Kind[tuple[T, ...]]):
    """A list of `item` values, split at commas or spaces and joined with `joint`. `labels` name fixed items."""

    def __init__(
        self,
        item: Kind[T],
        each: str = "item",
        *,
        joint: str = ",",
        least: int = 0,
        most: int = limits.ITEMS,
        labels: Sequence[str] = (),
        check: Callable[[tuple[T, ...]], None] = lambda _: None,
    ) -> None:
        """`each` is the noun for an item in prompts. `check` raises `Unreadable` for an invalid set of items."""
        self.item = item
        self.each = each
        self.joint = joint
        self.labels = labels
        self.check = check
        if labels:
            self.least = self.most = self.width = len(labels)
            self.placeholder = joint.join(item.placeholder for _ in labels)
        else:
            self.least, self.most = least, most
            self.placeholder = f"{item.placeholder}{joint}…"

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[T, ...]:
        if raw == "-" and not self.least:
            return self.checked([])
        parts = [part for part in split(raw, ", " + self.joint) if part]
        self._check_count(len(parts))
        return self.checked([self.item.parse(part, reading) for part in parts])

    def load(self, stored: object) -> tuple[T, ...]:
        if not isinstance(stored, list):
            return super().load(stored)
        self._check_count(len(stored))
        return self.checked([self.item.load(part) for part in stored])

    def checked(self, items: Sequence[T]) -> tuple[T, ...]:
        """Return the items as a tuple. Raise `Unreadable` if their number is wrong or they fail `check`."""
        self._check_count(len(items))
        values = tuple(items)
        self.check(values)
        return values

    def _check_count(self, count: int) -> None:
        if not self.least <= count <= self.most:
            wanted = str(self.least) if self.least == self.most else f"{self.least} to {self.most}"
            raise Unreadable(f"{wanted} values belong here, not {count}.")

    def write(self, value: Sequence[T]) -> str:
        return self.joint.join(self.item.write(item) for item in value) or "-"

    def say(self, value: Sequence[T]) -> str:
        joint = "/" if self.joint == "/" else ", "
        return joint.join(self.item.say(item) for item in value) or "none"

    def dump(self, value: Sequence[T]) -> object:
        return [self.item.dump(item) for item in value]

    def words(self, table: GameTable | None) -> Sequence[str]:
        return self.item.words(table)


SIGNED = Number(-limits.NUMBER)
PLAYER = Name("player", lambda table: table.setup.players, closed=True)
