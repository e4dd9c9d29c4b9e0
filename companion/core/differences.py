"""What differs between two tables, in words: what an undo or a mend does to the cardboard."""

from collections import Counter
from collections.abc import Iterator, Mapping

from companion.core.corrections import Setting, all_settings
from companion.core.result import Result
from companion.core.table import AnyTable
from companion.core.text.english import listed, ordinal


def differences(before: AnyTable, after: AnyTable, *, hides_scores: bool = False) -> list[str]:
    """All that differs between two tables: the winner first, then the cardboard, the scores, places and what is owed."""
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


def _winners(result: Result | None) -> tuple[str, ...] | None:
    return result.winners if result else None


def _say_winners(result: Result | None) -> str:
    return listed(result.winners) if result else "nobody yet"


def _winner_change(old: Result | None, new: Result | None) -> Iterator[str]:
    if _winners(old) != _winners(new):
        yield f"Winner: {_say_winners(old)} → {_say_winners(new)}"


def _place_changes(old: Result | None, new: Result | None) -> Iterator[str]:
    if old and new:
        places = {each.name: each.place for each in old.standings}
        for each in new.standings:
            if each.place != places[each.name]:
                yield f"{each.name} place: {ordinal(places[each.name])} → {ordinal(each.place)}"


def _settings(table: AnyTable) -> dict[tuple[int | None, str], Setting]:
    return {(seat, setting.key): setting for seat, setting in all_settings(table)}


def _setting_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    """What to move on the cardboard."""
    old, new = _settings(before), _settings(after)
    for seat, key in new | old:
        if change := _say_change(old.get((seat, key)), new.get((seat, key))):
            yield change if seat is None else f"{after.name(seat)} {change}"


def _say_change(was: Setting | None, now: Setting | None) -> str | None:
    """A setting that only one of the tables has is told if it holds something."""
    if was and now:
        if was.value != now.value and _is_an_amount(now):
            return f"{now.value - was.value:+} {now.label}"
        if was.say(was.value) != now.say(now.value):
            return f"{now.label}: {was.say(was.value)} → {now.say(now.value)}"
    elif was and was.value:
        return f"{was.label}: {was.say(was.value)} → none"
    elif now and now.value:
        return f"{now.label}: {now.say(now.value)}"
    return None


def _is_an_amount(setting: Setting) -> bool:
    """A number that is counted, unlike a switch or a position on a printed track."""
    return type(setting.value) is int and not setting.printed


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
