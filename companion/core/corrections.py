"""The move `set`, which corrects the books, and the differences between two tables in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from companion.core import default_player, limits
from companion.core.errors import Unreadable
from companion.core.moves import Move, Verb, lead
from companion.core.receipts import FigureChange
from companion.core.result import Result
from companion.core.table import AnyPlay, AnyTable, Setting
from companion.core.text.english import capital, listed, ordinal
from companion.core.text.matching import W, find, pick
from companion.core.values import PLAIN, SIGNED, AnyKind, FreeText, Kind, Name, Number, Parsed, Reading


def attribute(owner: object, name: str, label: str, kind: AnyKind, printed: Sequence[object] = ()) -> Setting:
    """Make the setting for an attribute of `owner`."""
    return Setting(name, label, kind, getattr(owner, name), lambda value: setattr(owner, name, value), printed)


def entry(
    owner: dict[W, Parsed], group: str, name: W, label: str, kind: AnyKind, printed: Sequence[object] = ()
) -> Setting:
    """Make the setting for an entry of a dictionary. Its key is `group.name`."""
    return Setting(f"{group}.{name}", label, kind, owner[name], lambda value: owner.update({name: value}), printed)


def position(printed: Sequence[object] | None) -> Number:
    """Return the kind for a position on a track, whose length the box may not know yet."""
    if printed:
        return Number(0, len(printed) - 1, range(len(printed)))
    return Number(0, limits.ITEMS)


def all_settings(table: AnyTable) -> Iterator[tuple[int | None, Setting]]:
    """Yield each setting once, with its seat. The table's own come first, with None for the seat."""
    for seat in (None, *table.seats):
        yield from ((seat, setting) for setting in table.rules.settings(table, seat) if not setting.derived)


def correction(table: AnyTable, seat: int | None, setting: Setting, value: object) -> Move:
    """Return the `set` move that gives a setting this value."""
    return table.verbs["set"](table.name(seat), key=setting.key, value=setting.kind.write(value))


def typed_value(table: AnyTable, setting: Setting, typed: str) -> Parsed:
    """Read a setting's new value from a grid's cell. `+3` adds to the present figure, and `+` adds one step."""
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
    """Return whether typed text is a change to the figure. A minus is not, if the figure can be negative."""
    return typed.startswith("+") or (typed.startswith("-") and kind.low >= 0)


def _keys(table: AnyTable) -> list[str]:
    keys: list[str] = []
    for seat in (None, *table.seats):
        keys += [setting.key for setting in table.rules.settings(table, seat)]
    return list(dict.fromkeys(keys))


class _Key(Name):
    """The kind for a setting's key.

    A key that is not typed is looked up only when the move is applied, which is quicker.
    """

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        key = FreeText().parse(raw)
        if reading.prefix and reading.table:
            return find(key, _keys(reading.table), prefix=True) or key
        return key


def _whose(table: AnyTable, move: Move, line: str | None) -> str | None:
    """Return the player whose setting a `set` move means, or None for a setting of the table's."""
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
    """Return the setting that the move's key names and its owner, which is None for the table."""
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
    """Read the move's value. Any number is read, so that one out of range is a broken rule and can be forced."""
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
        gap = f"{setting.label} move in {kind.usual.step}s, and {value} is not such a number."
        play.breach("corrections", gap, "Read the knob again")
    elif play.is_new and (bound := play.table.rules.bounds(play.table).of_setting(setting.key)):
        play.add_surprises(bound.around(setting.value).surprises(value, owner))


def _report(play: AnyPlay, setting: Setting, value: object, owner: str | None) -> None:
    what = f"{owner}'s {setting.label}" if owner else setting.label
    before, after = setting.shown(setting.value), setting.shown(value)
    if setting.kind.write(value) == setting.kind.write(setting.value):
        play.headline(f"Confirmed {what} as {after}")
        return
    is_by_hand = play.table.setup.depth in play.table.rules.depths_kept_by_hand
    play.headline(f"Set {what} to {after}" if is_by_hand else f"Corrected {what} to {after}")
    play.changed(FigureChange(owner, setting.label, before, after), f"{what}: {before} → {after}")


SET = Verb(
    "set",
    "Correct the books",
    "Corrects the books. It pays nothing, and what was worked out from the figure follows. KEY is a path of `show --json`, and VALUE is in its units.",
    _set,
    _whose,
    [lead("key", _Key("key", _keys), "Correct what?"), lead("value", Kind[str](), "To what?", rest=True)],
)


def differences(before: AnyTable, after: AnyTable, *, hides_scores: bool = False) -> list[str]:
    """List what differs between two tables: the winner, the cardboard, the scores, the places and what is owed."""
    rules = before.rules
    books = [*_setting_changes(before, after), *_figure_changes(rules.figures(before), rules.figures(after))]
    if hides_scores:
        return [*books, *_owed_changes(before, after)]
    old, new = before.result_if_known(), after.result_if_known()
    return [
        *_winner_change(old, new),
        *books,
        *_figure_changes(rules.totals(before), rules.totals(after)),
        *_place_changes(old, new),
        *_owed_changes(before, after),
    ]


def _winner_change(old: Result | None, new: Result | None) -> Iterator[str]:
    was, now = (result and result.winners for result in (old, new))
    if was != now:
        yield f"Winner: {'nobody yet' if was is None else listed(was)} → {'nobody yet' if now is None else listed(now)}"


def _place_changes(old: Result | None, new: Result | None) -> Iterator[str]:
    if old and new:
        places = {each.name: each.place for each in old.standings}
        for each in new.standings:
            if each.place != places[each.name]:
                yield f"{each.name} place: {ordinal(places[each.name])} → {ordinal(each.place)}"


def _setting_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    """Yield a line for each piece that must be moved on the cardboard."""
    old, new = ({(seat, each.key): each for seat, each in all_settings(table)} for table in (before, after))
    for seat, key in new | old:
        if change := _say_change(old.get((seat, key)), new.get((seat, key))):
            yield change if seat is None else f"{after.name(seat)} {change}"


def _say_change(was: Setting | None, now: Setting | None) -> str | None:
    """Word one setting's change. A setting that only one table has is mentioned if it holds something."""
    if was and now:
        is_an_amount = type(now.value) is int and not now.printed  # unlike a switch, or a position on a track
        if was.value != now.value and is_an_amount:
            return f"{now.value - was.value:+} {now.label}"
        if was.say(was.value) != now.say(now.value):
            return f"{now.label}: {was.say(was.value)} → {now.say(now.value)}"
    elif was and was.value:
        return f"{was.label}: {was.say(was.value)} → none"
    elif now and now.value:
        return f"{now.label}: {now.say(now.value)}"
    return None


def _figure_changes(old: Mapping[str, str | None], new: Mapping[str, str | None]) -> Iterator[str]:
    gone = [label for label in old if label not in new]
    for label in [*gone, *new]:
        was, now = old.get(label, "none"), new.get(label, "none")
        is_hidden = was is None or now is None
        if was != now and not is_hidden:
            yield f"{label}: {was} → {now}"


def _owed(table: AnyTable) -> Counter[tuple[str | None, str]]:
    return Counter((table.name(owed.seat), table.rules.say_owed(owed)) for owed in table.state.owed)


def _owed_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    old, new = _owed(before), _owed(after)
    for name, what in (old - new).elements():
        yield f"{name} no longer owes: {what}"
    for name, what in (new - old).elements():
        yield f"{name} now owes: {what}"
