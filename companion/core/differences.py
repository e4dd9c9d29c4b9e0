"""Describes the differences between two game states, to report what an undo or an edit changed."""

from collections import Counter
from collections.abc import Iterator, Mapping

from companion.core.corrections import all_settings
from companion.core.receipts import NetChange, OwnerChanges, Summary, ToDo, instructions_for
from companion.core.result import Result
from companion.core.table import AnyTable, Setting
from companion.core.text.english import listed, ordinal
from companion.core.values import ListOf

_TOLD_AS_NEWS = ("phase", "turn", "round")


def difference(before: AnyTable, after: AnyTable, *, hides_scores: bool = False, goes_back: bool = False) -> Summary:
    """Say where the game is in `after`, how to move the pieces to match it, and which scores differ from `before`."""
    rules = before.rules
    news, figures = (
        [*_stage_changes(before, after, goes_back=goes_back)],
        [*_figure_changes(rules.figures(before), rules.figures(after))],
    )
    if not hides_scores:
        old, new = before.result_if_known(), after.result_if_known()
        news += _winner_change(old, new)
        figures += [*_figure_changes(rules.totals(before), rules.totals(after)), *_place_changes(old, new)]
    owners = _changed_settings(before, after)
    pieces = tuple(ToDo(player, instructions_for(changes, rules.wordings)) for player, changes in owners)
    found = Summary(owners=owners, pieces=pieces, owed=tuple(_owed_changes(before, after)))
    if found.to_do():
        return found._replace(news=tuple(news), working=tuple(figures))
    return found._replace(news=(*news, *figures))


def as_lines(found: Summary) -> list[str]:
    """Return a `difference` as plain text, with a line such as "Janis +3 money" for each change."""
    lines = list(found.news)
    for player, changes in found.owners:
        for change in changes:
            said = f"{change.moved:+} {change.figure}" if isinstance(change.after, int) else str(change)
            lines.append(f"{player} {said}" if player else said)
    return [*dict.fromkeys(lines), *found.working, *found.owed]


def differences(before: AnyTable, after: AnyTable, *, hides_scores: bool = False) -> list[str]:
    return as_lines(difference(before, after, hides_scores=hides_scores))


def _stage_changes(before: AnyTable, after: AnyTable, *, goes_back: bool) -> Iterator[str]:
    """Say which round, phase and turn it is, as far as they have changed."""
    rules, was, now = after.rules, before.state, after.state
    if now.phase == "over":
        if was.phase != "over":
            yield "The game is over"
        return
    if was.phase == "over":
        yield "The game goes on"
    stages = [rules.chapter(after)] if rules.chapter(before) != rules.chapter(after) else []
    if was.phase != now.phase and now.phase in rules.phase_titles and after.setup.depth == "full":
        stages.append(f"the {rules.phase_titles[now.phase]}")
    if stages:
        yield f"{'Back' if goes_back else 'Now'} in {', in '.join(stages)}"
    if now.turn not in (None, was.turn):
        yield f"It is {after.name(now.turn)}'s turn"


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


def _changed_settings(before: AnyTable, after: AnyTable) -> tuple[OwnerChanges, ...]:
    old, new = ({(seat, each.key): each for seat, each in all_settings(table)} for table in (before, after))
    changes: dict[int | None, list[NetChange]] = {seat: [] for seat in (*after.seats, None)}
    for seat, key in new | old:
        if key not in _TOLD_AS_NEWS:
            changes[seat] += _setting_changes(old.get((seat, key)), new.get((seat, key)))
    return tuple(OwnerChanges(after.name(seat), tuple(own)) for seat, own in changes.items() if own)


def _setting_changes(was: Setting | None, now: Setting | None) -> Iterator[NetChange]:
    """Yield a setting's change. For a list, such as a band's Gear, yield a change for each item.

    `was` or `now` is None if the setting does not exist on that side, and then counts as zero or empty.
    """
    either = now or was
    assert either
    old, new = (each.value if each else type(either.value)() for each in (was, now))
    if old == new:
        return
    change = NetChange(either.label, (was or either).shown(old), either.shown(new), (), either.key)
    if isinstance(new, int):
        yield change._replace(moved=new - old)
    elif isinstance(either.kind, ListOf) and Counter(old) != Counter(new):
        counts = Counter(map(either.kind.item.say, new))
        counts.subtract(map(either.kind.item.say, old))
        yield from (change._replace(moved=count, item=item) for item, count in counts.items() if count)
    elif change.before != change.after:
        yield change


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
