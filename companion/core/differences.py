"""What differs between two tables, in words: what an undo or a mend does to the cardboard."""

from collections import Counter
from collections.abc import Iterator

from companion.core.corrections import all_settings
from companion.core.errors import CompanionError
from companion.core.result import Result
from companion.core.table import AnyTable
from companion.core.text.english import listed, ordinal


def differences(before: AnyTable, after: AnyTable) -> list[str]:
    """All that differs between two tables: the winner first, then the cardboard, the scores, places and what is owed."""
    old, new = _result(before), _result(after)
    return [
        *_winner_change(old, new),
        *_setting_changes(before, after),
        *_figure_changes(before, after),
        *_place_changes(old, new),
        *_owed_changes(before, after),
    ]


def _result(table: AnyTable) -> Result | None:
    try:
        return table.rules.result(table)
    except CompanionError:
        return None


def _winner_change(old: Result | None, new: Result | None) -> Iterator[str]:
    was, now = (listed(result.winners) if result else "nobody yet" for result in (old, new))
    if (old and old.winners) != (new and new.winners):
        yield f"Winner: {was} → {now}"


def _place_changes(old: Result | None, new: Result | None) -> Iterator[str]:
    if old and new:
        places = {each.name: each.place for each in old.standings}
        for each in new.standings:
            if each.place != places[each.name]:
                yield f"{each.name} place: {ordinal(places[each.name])} → {ordinal(each.place)}"


def _setting_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    """What to move on the cardboard. A setting that only one of the tables has is told where it holds something."""
    old, new = ({(seat, each.key): each for seat, each in all_settings(table)} for table in (before, after))
    for (seat, key), setting in (new | old).items():
        was, now = old.get((seat, key)), new.get((seat, key))
        who = "" if seat is None else f"{after.name(seat)} "
        if was and now:
            if was.value != now.value and type(now.value) is int and not now.printed:
                yield f"{who}{now.value - was.value:+} {now.label}"
            elif was.say(was.value) != now.say(now.value):
                yield f"{who}{now.label}: {was.say(was.value)} → {now.say(now.value)}"
        elif setting.value:
            said = f"{who}{setting.label}: {setting.say(setting.value)}"
            yield said if now else f"{said} → none"


def _figure_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    old, new = before.rules.figures(before), after.rules.figures(after)
    for label in [*(label for label in old if label not in new), *new]:
        was, now = old.get(label, "none"), new.get(label, "none")
        if was != now and None not in (was, now):
            yield f"{label}: {was} → {now}"


def _owed_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    old, new = (
        Counter((table.name(owed.seat), table.rules.say_owed(owed)) for owed in table.state.owed)
        for table in (before, after)
    )
    yield from (f"{name} no longer owes: {what}" for name, what in (old - new).elements())
    yield from (f"{name} now owes: {what}" for name, what in (new - old).elements())
