"""Benefits: `kind:N`, `a+b` for both, `a/b` for a choice, `-` for nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.text.matching import pick
from companion.core.text.quoting import quote, split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Kind, Number, Reading, Text

if TYPE_CHECKING:
    from companion.core.table import AnyTable


class Gain(NamedTuple):
    """So much of one thing. `details` narrow it: which Gear, which sort of booking."""

    kind: str
    amount: int = 1
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.details or self.amount == 1:
            return ":".join([self.kind, *(quote(each, always=each.isdigit()) for each in self.details)])
        return f"{self.kind}:{self.amount}"


class Counted(Gain):
    """A gain that was written with its amount, and keeps that spelling even for 1."""

    def __str__(self) -> str:
        return f"{self.kind}:{self.amount}"


Bundle = tuple[Gain, ...]
"""Gains that all apply, from left to right."""

Benefit = tuple[Bundle, ...]
"""Nothing, one bundle, or a choice among several."""


class Sort(NamedTuple):
    """What one kind of gain is called, the amounts to offer for it, and the details that it can or must have."""

    label: str
    usual: range | None = None
    details: tuple[Kind, ...] = ()
    needs_details: bool = False
    plain: str = ""
    """What the gain means without details."""
    one: str = ""
    """The label after a 1, where it differs."""


NOTE = Sort("reminder", details=(Text(),), needs_details=True)
_AMOUNT = Number()


def spell(bundle: Bundle) -> str:
    return "+".join(map(str, bundle))


class Gains(Kind):
    """One `kind` or `kind:N`, from a game's vocabulary."""

    placeholder = "KIND[:N]"

    def __init__(self, sorts: Mapping[str, Sort], what: str = "benefit") -> None:
        self.sorts, self.what = sorts, what
        self.example = next((f"{kind}:{sort.usual[1]}" for kind, sort in sorts.items() if sort.usual), "")

    def parse(self, raw: str, reading: Reading = PLAIN) -> Gain:
        word, *rest = split(raw, ":", 1)
        if word not in self.sorts and any(map(str.isdigit, word)) and not rest:
            raise Unreadable(
                f"{cited(word)} is not a {self.what}. Write the kind, a colon and the amount: {self.example}."
            )
        kind = word if word in self.sorts else pick(word, self.sorts, self.what, prefix=reading.prefix)
        sort = self.sorts[kind]
        if not rest:
            if sort.needs_details:
                raise Unreadable(f"{cited(kind)} needs more: {self._shape(kind)}.")
            return Gain(kind)
        if not sort.details or (rest[0].isdigit() and not sort.needs_details):
            return Counted(kind, _AMOUNT.parse(rest[0]))
        parts = split(rest[0], ":", len(sort.details) - 1)
        if len(parts) != len(sort.details):
            raise Unreadable(f"Write {cited(raw)} as {self._shape(kind)}.")
        return Gain(kind, 1, tuple(of.parse(part, reading) for of, part in zip(sort.details, parts, strict=True)))

    def _shape(self, kind: str) -> str:
        return ":".join([kind, *(detail.placeholder for detail in self.sorts[kind].details)])

    def say(self, value: Gain) -> str:
        sort = self.sorts[value.kind]
        if value.details:
            details = " ".join(kind.say(detail) for kind, detail in zip(sort.details, value.details, strict=True))
            return f"{sort.label} ({details})"
        if value.amount != 1:
            return f"{value.amount} {sort.label}"
        return f"1 {sort.one or sort.label}" if sort.usual else sort.label

    def words(self, table: AnyTable | None) -> Sequence[str]:
        narrowed = [
            f"{kind}:{word}" for kind, sort in self.sorts.items() for of in sort.details[:1] for word in of.words(table)
        ]
        return [*self.sorts, *narrowed]


class Benefits(Kind):
    """A whole benefit, with its `+` and `/`."""

    placeholder = "BENEFIT"

    def __init__(self, sorts: Mapping[str, Sort]) -> None:
        self.gains = Gains(sorts)

    def parse(self, raw: str, reading: Reading = PLAIN) -> Benefit:
        if raw.lower() in ("-", "–", "", "nothing", "none"):
            return ()
        options = [split(option, "+") for option in split(raw, "/")]
        if sum(map(len, options)) > limits.ITEMS:
            raise Unreadable(f"A benefit can have {limits.ITEMS} parts at most.")
        return tuple(tuple(self.gains.parse(part, reading) for part in option) for option in options)

    def write(self, value: Benefit) -> str:
        return "/".join(map(spell, value)) or "-"

    def say(self, value: Benefit) -> str:
        return " or ".join(" + ".join(map(self.gains.say, bundle)) for bundle in value) or "nothing"

    def words(self, table: AnyTable | None) -> Sequence[str]:
        return self.gains.words(table)
