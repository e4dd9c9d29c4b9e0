"""Describes the differences between two game states, to report what an undo or an edit changed."""

from collections import Counter
from collections.abc import Iterator, Mapping

from companion.core.corrections import all_settings
from companion.core.result import Result
from companion.core.table import AnyTable, Setting
from companion.core.text.english import listed, ordinal


def differences(before: AnyTable, after: AnyTable, *, hides_scores: bool = False) -> list[str]:
    """Return a line for each change from `before` to `after`: in the winner, pieces, scores, ranks and what is owed."""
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
            if (was := places[each.name]) and each.place and each.place != was:
                yield f"{each.name} place: {ordinal(was)} → {ordinal(each.place)}"


def _setting_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    """Yield a line for each setting that changed, so that the players can move the physical pieces to match."""
    old, new = ({(seat, each.key): each for seat, each in all_settings(table)} for table in (before, after))
    for seat, key in new | old:
        if change := _say_change(old.get((seat, key)), new.get((seat, key))):
            yield change if seat is None else f"{after.name(seat)} {change}"


def _say_change(was: Setting | None, now: Setting | None) -> str | None:
    """Describe a setting's change, such as "+3 money", or return None if there is nothing to report.

    `was` or `now` is None if the setting does not exist on that side. It is then reported unless it is zero or empty.
    """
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


def _owed(table: AnyTable) -> Counter[str]:
    return Counter(map(table.say_owed, table.state.owed))


def _owed_changes(before: AnyTable, after: AnyTable) -> Iterator[str]:
    old, new = _owed(before), _owed(after)
    for sentence in (old - new).elements():
        yield f"Cancelled: {sentence}"
    yield from (new - old).elements()
