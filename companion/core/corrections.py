"""The `set` move, which corrects a value in the game's state, and helpers for the `Setting`s that it can change."""

from collections.abc import Iterator, Sequence

from companion.core import default_player, limits
from companion.core.errors import Unreadable
from companion.core.moves import Move, Verb, lead
from companion.core.receipts import FigureChange
from companion.core.table import AnyPlay, AnyTable, Setting
from companion.core.text.english import capital
from companion.core.text.matching import W, find, pick
from companion.core.values import PLAIN, SIGNED, AnyKind, FreeText, Kind, Name, Number, Parsed, Reading


def attribute(owner: object, name: str, label: str, kind: AnyKind, printed: Sequence[object] = ()) -> Setting:
    """Make a `Setting` that lets the `set` move change the attribute `name` of `owner`."""
    return Setting(name, label, kind, getattr(owner, name), lambda value: setattr(owner, name, value), printed)


def entry(
    owner: dict[W, Parsed], group: str, name: W, label: str, kind: AnyKind, printed: Sequence[object] = ()
) -> Setting:
    """Make a `Setting` that lets the `set` move change `owner[name]`. Its key is `group.name`."""
    return Setting(f"{group}.{name}", label, kind, owner[name], lambda value: owner.update({name: value}), printed)


def position(printed: Sequence[object] | None) -> Number:
    """Return the `Number` type for an index into `printed`, a track's values. With none known, use a generous range."""
    if printed:
        return Number(0, len(printed) - 1, range(len(printed)))
    return Number(0, limits.ITEMS)


def all_settings(table: AnyTable) -> Iterator[tuple[int | None, Setting]]:
    """Yield (seat, setting) for every value that `set` can correct. Shared values come first, with seat None."""
    for seat in (None, *table.seats):
        yield from ((seat, setting) for setting in table.rules.settings(table, seat) if not setting.derived)


def correction(table: AnyTable, seat: int | None, setting: Setting, value: object) -> Move:
    """Return the `set` move that gives a setting this value."""
    return table.verbs["set"](table.name(seat), key=setting.key, value=setting.kind.write(value))


def typed_value(table: AnyTable, setting: Setting, typed: str) -> Parsed:
    """Parse the text typed in a grid cell as a setting's new value. `+3` adds 3 to it, and `+` adds one step."""
    kind = setting.kind
    if setting.printed or not isinstance(kind, Number) or not _is_relative(kind, typed):
        return kind.parse(typed, Reading(table, prefix=True))
    if typed in ("+", "-"):
        typed += str(kind.usual.step)
    value = setting.value + SIGNED.parse(typed)
    if value < kind.low:
        raise Unreadable(f"{setting.label} is {setting.value}, and cannot go below {kind.low}.")
    return value


def _is_relative(kind: Number, typed: str) -> bool:
    """Return whether `typed` is a relative change, such as `+3`. `-3` counts only if `kind` cannot be negative."""
    return typed.startswith("+") or (typed.startswith("-") and kind.low >= 0)


def _keys(table: AnyTable) -> list[str]:
    keys: list[str] = []
    for seat in (None, *table.seats):
        keys += [setting.key for setting in table.rules.settings(table, seat)]
    return list(dict.fromkeys(keys))


class _Key(Name):
    """Parses the key of a `set` move. For speed, only typed keys are looked up here, and saved ones when applied."""

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        key = FreeText().parse(raw)
        if reading.prefix and reading.table:
            return find(key, _keys(reading.table), prefix=True) or key
        return key


def _owner_of_setting(table: AnyTable, move: Move, line: str | None) -> str | None:
    """Return the default player for a `set` move that names no player, or None if it corrects a shared figure."""
    if "key" not in move.values:
        return None
    if find(move["key"], [each.key for each in table.rules.settings(table, None)]):
        return None
    pick(move["key"], _keys(table), "key")  # an unknown key is told before anyone is asked whose it is
    return default_player.bookkeeping(table, move, line)


def _set(play: AnyPlay) -> None:
    setting, owner = _setting_meant(play)
    value = _new_value(play, setting)
    if isinstance(setting.kind, Number) and play.move["value"].startswith("+") and setting.value:
        play.add_surprises([f"set gives {setting.label} the value {value}; it does not add to {setting.value}."])
    play.infer(key=setting.key, value=setting.kind.write(value))
    if isinstance(setting.kind, Number):
        _check_number(play, setting, setting.kind, value, owner)
        value = limits.clamp(value, setting.kind.low, setting.kind.high)
    _report(play, setting, value, owner)
    setting.put(value)


def _setting_meant(play: AnyPlay) -> tuple[Setting, str | None]:
    """Return the setting that the `set` move's key names, and its player, or None if it is shared by all."""
    table, key = play.table, play.move["key"]
    own = {each.key: each for each in table.rules.settings(table, play.seat)} if play.move.player else {}
    if key in own:
        return own[key], play.name
    shared = {each.key: each for each in table.rules.settings(table, None)}
    key = pick(key, own | shared, "key")
    if key in shared:
        return shared[key], None
    return own[key], play.name


def _new_value(play: AnyPlay, setting: Setting) -> Parsed:
    """Parse the `set` move's value. The range is not checked here, so that an out-of-range number can be forced."""
    kind = SIGNED if isinstance(setting.kind, Number) else setting.kind
    try:
        return kind.parse(play.move["value"], Reading(play.table))
    except Unreadable as error:
        raise error.at(setting.key) from None


def _check_number(play: AnyPlay, setting: Setting, kind: Number, value: int, owner: str | None) -> None:
    if not kind.low <= value <= kind.high:
        low = f"step {kind.low}" if setting.printed else kind.low
        gap = f"{capital(setting.label)} goes from {low} to {kind.high}, not to {value}."
        play.breach("corrections", gap, "Give a value in that range")
    elif value % kind.usual.step:
        gap = f"{setting.label} come in steps of {kind.usual.step}, so {value} is not possible."
        play.breach("corrections", gap, "Read the knob again")
    elif play.is_new and (bound := play.table.rules.bounds(play.table).of_setting(setting.key)):
        play.add_surprises(bound.widened_for(setting.value).surprises(value, owner))


def _report(play: AnyPlay, setting: Setting, value: object, owner: str | None) -> None:
    what = f"{owner}'s {setting.label}" if owner else setting.label
    before, after = setting.shown(setting.value), setting.shown(value)
    if setting.kind.write(value) == setting.kind.write(setting.value):
        play.headline(f"Confirmed {what} as {after}")
        return
    is_by_hand = play.table.setup.depth in play.table.rules.depths_kept_by_hand
    play.headline(f"Set {what} to {after}" if is_by_hand else f"Corrected {what} to {after}")
    change = FigureChange(owner, setting.figure or setting.label, before, after, label=setting.label)
    play.changed(change, f"{what}: {before} → {after}")


SET = Verb(
    "set",
    "Correct a figure",
    "Corrects a figure. It pays nothing, and what was worked out from the figure follows. KEY is a path of `show --json`, and VALUE is in its units.",
    _set,
    _owner_of_setting,
    [lead("key", _Key("key", _keys), "Correct what?"), lead("value", Kind[str](), "To what?", rest=True)],
)
