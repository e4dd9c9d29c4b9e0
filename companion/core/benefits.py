"""Benefits and their notation: `kind:N` for an amount, `a+b` for both, `a/b` for a choice, `-` for nothing."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.text.matching import pick
from companion.core.text.quoting import quote, split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, FreeText, GameTable, Kind, Number, Reading


class Gain(NamedTuple):
    """One thing that a player gets, such as 2 money. `details` name a particular item, such as which Gear."""

    kind: str
    amount: int = 1
    details: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return str(self)

    def __str__(self) -> str:
        if self.details or self.amount == 1:
            return ":".join([self.kind, *(quote(each, always=each.isdigit()) for each in self.details)])
        return f"{self.kind}:{self.amount}"


class Counted(Gain):
    """A `Gain` whose notation always includes the amount: `money:1` and not `money`."""

    def __str__(self) -> str:
        return f"{self.kind}:{self.amount}"


Bundle = tuple[Gain, ...]
"""Gains that a player gets together, written `a+b`. They apply from left to right."""

Benefit = tuple[Bundle, ...]
"""A reward's alternatives, written `a/b`. It is empty for no reward, and has one bundle if there is no choice."""


class GainType(NamedTuple):
    """The definition of one kind of gain: its label, the amounts to offer, and the details that it takes."""

    label: str
    usual: range | None = None
    details: tuple[Kind[str], ...] = ()
    needs_details: bool = False
    plain: str | None = ""
    """The label for the gain without details, or None if a form must not offer that."""
    one: str = ""
    """The singular label, used for an amount of 1. Empty if it is the same as `label`."""
    is_mostly_one: bool = False
    """Whether the amount is nearly always 1, so that a form does not ask for it."""
    detail_keys: Mapping[str, str] = {}
    """The keyboard key for each possible detail, so that a form can ask for the gain and its detail in one question."""
    icon: str = ""
    """The symbol that the printed piece repeats to show the amount. A form offers one of it, two of it, and so on."""


NOTE = GainType("reminder", details=(FreeText(),), needs_details=True)
_AMOUNT = Number()
_MOST_REMEMBERED = 1000


def spell(bundle: Bundle) -> str:
    """Format a bundle as notation, such as `money:2+hype`."""
    return "+".join(map(str, bundle))


class Gains(Kind[Gain]):
    """Parses and formats a single gain, `kind` or `kind:N`, where the kind is one of a game's `types`."""

    placeholder = "KIND[:N]"

    def __init__(self, types: Mapping[str, GainType], what: str = "benefit", unoffered: Collection[str] = ()) -> None:
        """Forms hide the `unoffered` kinds. They are still parsed, so that a move can explain why it refuses them."""
        self.types, self.what = types, what
        self.offered = [kind for kind in types if kind not in unoffered]
        self.example = next(
            (f"{kind}:{gain_type.usual[1]}" for kind, gain_type in types.items() if gain_type.usual), ""
        )

    def parse(self, raw: str, reading: Reading = PLAIN) -> Gain:
        word, *after_colon = split(raw, ":", 1)
        kind = word if word in self.types else self._kind_meant(word, reading, has_colon=bool(after_colon))
        gain_type = self.types[kind]
        if not after_colon:
            if gain_type.needs_details:
                raise Unreadable(f"{cited(kind)} needs more: {self._shape(kind)}.")
            return Gain(kind)
        rest = after_colon[0]
        if not gain_type.details or (rest.isdigit() and not gain_type.needs_details):
            return Counted(kind, _AMOUNT.parse(rest))
        parts = split(rest, ":", len(gain_type.details) - 1)
        if len(parts) != len(gain_type.details):
            raise Unreadable(f"Write {cited(raw)} as {self._shape(kind)}.")
        details = (detail.parse(part, reading) for detail, part in zip(gain_type.details, parts, strict=True))
        return Gain(kind, 1, tuple(details))

    def _kind_meant(self, word: str, reading: Reading, *, has_colon: bool) -> str:
        if not has_colon and any(map(str.isdigit, word)):
            raise Unreadable(
                f"{cited(word)} is not a {self.what}. Write the kind, a colon and the amount: {self.example}."
            )
        return pick(word, self.types, self.what, prefix=reading.prefix)

    def _shape(self, kind: str) -> str:
        return ":".join([kind, *(detail.placeholder for detail in self.types[kind].details)])

    def say(self, value: Gain) -> str:
        gain_type = self.types[value.kind]
        if value.details:
            details = " ".join(kind.say(detail) for kind, detail in zip(gain_type.details, value.details, strict=True))
            return f"{gain_type.label} ({details})"
        if value.amount != 1:
            return f"{value.amount} {gain_type.label}"
        return f"1 {gain_type.one or gain_type.label}" if gain_type.usual else gain_type.label

    def words(self, table: GameTable | None) -> Sequence[str]:
        words = list(self.types)
        for kind, gain_type in self.types.items():
            if gain_type.details:
                words += [f"{kind}:{word}" for word in gain_type.details[0].words(table)]
        return words


class Benefits(Kind[Benefit]):
    """Parses and formats a whole benefit: gains joined by `+` (both) and `/` (a choice)."""

    placeholder = "BENEFIT"

    def __init__(
        self, types: Mapping[str, GainType], unoffered: Collection[str] = (), *, offers_choice: bool = True
    ) -> None:
        """Without `offers_choice`, a form builds no benefit that is a choice."""
        self.gains, self.offers_choice = Gains(types, unoffered=unoffered), offers_choice
        self._parsed: dict[str, Benefit] = {}

    def parse(self, raw: str, reading: Reading = PLAIN) -> Benefit:
        """Parse a benefit. Results that do not depend on the game's state are cached, since a few recur often."""
        if raw in self._parsed:
            return self._parsed[raw]
        benefit = self._read(raw, reading)
        has_details = any(gain.details for bundle in benefit for gain in bundle)
        if not has_details and not reading.prefix and len(self._parsed) < _MOST_REMEMBERED:
            self._parsed[raw] = benefit
        return benefit

    def _read(self, raw: str, reading: Reading) -> Benefit:
        if raw.lower() in ("-", "–", "", "nothing", "none"):
            return ()
        options = [split(option, "+") for option in split(raw, "/")]
        if sum(map(len, options)) > limits.ITEMS:
            raise Unreadable(f"A benefit can have {limits.ITEMS} parts at most.")
        return tuple(tuple(self.gains.parse(part, reading) for part in parts) for parts in options)

    def write(self, value: Benefit) -> str:
        return "/".join(map(spell, value)) or "-"

    def say(self, value: Benefit) -> str:
        sides = [" + ".join(map(self.gains.say, bundle)) for bundle in value]
        return " or ".join(sides) or "nothing"

    def words(self, table: GameTable | None) -> Sequence[str]:
        return self.gains.words(table)
