"""Correcting the books: `set KEY VALUE`, and what differs between two tables."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from companion.core import limits, whose
from companion.core.errors import Unreadable
from companion.core.moves import Move, Verb, lead
from companion.core.table import AnyPlay, AnyTable
from companion.core.text.matching import find, pick
from companion.core.values import SIGNED, Kind, Name, Number, Reading


class Setting(NamedTuple):
    """One thing that the companion tracks."""

    key: str
    label: str
    kind: Kind
    value: Any
    put: Callable[[Any], None]
    printed: Sequence[object] = ()
    """For a position: what is printed at each one, where the box knows."""
    derived: bool = False
    """Another spelling of a setting that is listed already."""

    def say(self, value: Any) -> str:
        if self.printed and 0 <= value < len(self.printed):
            return str(self.printed[value])
        return self.kind.say(value)


def attribute(owner: object, name: str, label: str, kind: Kind, printed: Sequence[object] = ()) -> Setting:
    return Setting(name, label, kind, getattr(owner, name), lambda value: setattr(owner, name, value), printed)


def entry(
    owner: dict[str, Any], group: str, name: str, label: str, kind: Kind, printed: Sequence[object] = ()
) -> Setting:
    return Setting(f"{group}.{name}", label, kind, owner[name], lambda value: owner.update({name: value}), printed)


def position(printed: Sequence[object] | None) -> Number:
    """The places of a track whose length the box may not know yet."""
    return Number(0, len(printed) - 1, range(len(printed))) if printed else Number(0, limits.ITEMS)


def all_settings(table: AnyTable) -> Iterator[tuple[int | None, Setting]]:
    for seat in (None, *table.seats):
        yield from ((seat, setting) for setting in table.rules.settings(table, seat) if not setting.derived)


def correction(table: AnyTable, seat: int | None, setting: Setting, value: object) -> Move:
    return table.verbs["set"](table.name(seat), key=setting.key, value=setting.kind.write(value))


def _is_a_turn(setting: Setting, typed: str) -> bool:
    """In a grid, a sign in front counts from the figure that is there. A figure that can be negative keeps its minus."""
    if setting.printed or not isinstance(setting.kind, Number):
        return False
    return typed.startswith("+") or (typed.startswith("-") and setting.kind.low >= 0)


def typed_value(table: AnyTable, setting: Setting, typed: str) -> Any:
    """The value that text in a grid's cell stands for."""
    kind = setting.kind
    if not (isinstance(kind, Number) and _is_a_turn(setting, typed)):
        return kind.parse(typed, Reading(table, prefix=True))
    value = setting.value + SIGNED.parse(f"{typed}{kind.usual.step}" if len(typed) == 1 else typed)
    if value < kind.low:
        raise Unreadable(f"{setting.label} is {setting.value}, and cannot go below {kind.low}.")
    return value


def _keys(table: AnyTable) -> list[str]:
    return list(dict.fromkeys(each.key for seat in (None, *table.seats) for each in table.rules.settings(table, seat)))


class _Key(Name):
    """Found among the settings only when the move is applied, which spares listing them all for every line."""

    def parse(self, raw: str, reading: Reading = Reading()) -> str:  # noqa: B008
        key = super(Name, self).parse(raw)
        return (find(key, _keys(reading.table), prefix=True) or key) if reading.prefix and reading.table else key


def _whose(table: AnyTable, move: Move, line: str | None) -> str | None:
    if "key" not in move.values or find(move["key"], [each.key for each in table.rules.settings(table, None)]):
        return None
    pick(move["key"], _keys(table), "key")
    return whose.bookkeeping(table, move, line)


def _set(play: AnyPlay) -> None:
    table = play.table
    own = table.rules.settings(table, play.seat) if play.move.player else ()
    known = {setting.key: setting for setting in own}
    if play.move["key"] not in known:
        known |= {setting.key: setting for setting in table.rules.settings(table, None)}
    setting = known[pick(play.move["key"], known, "key")]
    kind, typed = setting.kind, play.move["value"]
    try:
        value = (SIGNED if isinstance(kind, Number) else kind).parse(typed, Reading(table))
    except Unreadable as error:
        raise Unreadable(f"{setting.key}: {error.message}") from None
    play.infer(key=setting.key, value=kind.write(value))
    owner = play.name if any(setting is each for each in own) else None
    if isinstance(kind, Number):
        if typed.startswith("+") and setting.value:
            play.add_surprises([f"set gives {setting.label} the value {value}; it does not add to {setting.value}."])
        if not kind.low <= value <= kind.high:
            gap = f"{setting.key} goes from {kind.low} to {kind.high}, not to {value}."
            play.breach("corrections", gap, "Give a value in that range")
        elif value % kind.usual.step:
            gap = f"{setting.label} move in {kind.usual.step}s, and {value} is not such a number."
            play.breach("corrections", gap, "Read the knob again")
        elif play.is_new and (bound := table.rules.bounds(table).of_setting(setting.key)):
            play.add_surprises(bound.around(setting.value).surprises(value, owner))
        value = limits.held(value, kind.low, kind.high)
    setting.put(value)
    who = f"{owner}'s " if owner else ""
    play.note(f"{who}{setting.label}: {setting.say(setting.value)} → {setting.say(value)}")


SET = Verb(
    "set",
    "Correct the books",
    "Corrects the books and sets nothing off. KEY is a path of `show --json`, and VALUE is in its units.",
    _set,
    _whose,
    [lead("key", _Key("key", _keys), "Correct what?"), lead("value", Kind(), "To what?", rest=True)],
)
