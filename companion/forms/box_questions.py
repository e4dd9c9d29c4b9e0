"""The questions for one printed value, and the box's values in words."""

from collections import Counter
from dataclasses import replace
from enum import Enum
from typing import NamedTuple, TypeGuard

from companion.core import limits, partial_rows
from companion.core.benefits import Benefit, Benefits
from companion.core.bounds import printed_surprises
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import PARTS, Doubt, Part, Row, RowPath, dotted, list_of, series_of
from companion.core.text.english import capital, counted
from companion.core.values import ListOf, Number, Parsed
from companion.forms.pickers import ask, number, quick_benefit
from companion.forms.steps import Flow, Option, Step, cut_short, with_detail, with_id
from companion.forms.teaching import Rows

_SEEN_KEYS = "qw"
"""The keyboard keys for options that repeat an earlier benefit. No typed benefit starts with either letter."""


class _NoValue(Enum):
    NO_SUCH = "the piece ends before this position"


class _Several(NamedTuple):
    """Values that were typed in one line, for a position and those after it."""

    values: tuple[Parsed, ...]


def question_key(box: Box, key: str) -> str:
    """Return the key of the question that covers the row `key`: its card's key if it is on a card, or else its own."""
    path, _ = box.schema.locate(key)
    return dotted(path[:-1] if box.schema.card(path[:-1]) else path)


def say_answer(box: Box, key: str) -> str | None:
    """Format the box's values for the row or card `key` for display. Return None if a required value is missing."""
    if row := partial_rows.row_of(box, key):
        known = box.known(row.path)
        return row.kind.say(known.in_order()) if known.is_whole else None
    rows = box.schema.rows_at(key)
    pieces = []
    for path, row in rows.items():
        value = box.get(*path)
        if value is not None:
            said = row.kind.say(value)
            pieces.append(said if len(rows) == 1 else f"{row.label} {said}")
        elif not row.optional:
            return None
    return " · ".join(pieces) or None


def say_so_far(box: Box, row: Row) -> str:
    """Format a partly known list row, such as "1, ?, 3, …". Return "" if the user has entered nothing for it."""
    known, kind = box.known(row.path), list_of(row).item
    has_a_given_end = known.last is not None and bool(series_of(row).last_at)
    if not has_a_given_end and not known.values.keys() - series_of(row).stated.keys():
        return ""
    positions = range(known.first, (max(known.values) if known.last is None else known.last) + 1)
    said = [kind.say(known.values[position]) if position in known.values else "?" for position in positions]
    return ", ".join([*said, "…"] if known.last is None else said)


def ask_value(box: Box, key: str) -> Flow[Rows]:
    """Ask for the value `key`, which is a row or a `Part` of a list row. Return the rows to set."""
    if part := partial_rows.part_of(box, key):
        return with_detail([part.where], with_id(key, _ask_part(box, part)))
    return _ask_row(box, key)


def _ask_row(box: Box, key: str) -> Flow[Rows]:
    path, row = box.schema.locate(key)[0], box.schema.row(key)
    question = ask(row.kind, row.asks or capital(row.title), id=key)
    return {path: (yield from with_detail([row.where] if row.where and row.shape == "card" else [], question))}


def _ask_part(box: Box, part: Part) -> Flow[Rows]:
    if part.position is None:
        low = part.series.first
        last = yield from number(Number(low, low + limits.ITEMS - 1, range(1, 19)), part.question, id="")
        return partial_rows.changes_to_end_at(box, part.row, last)

    def is_several(answer: object) -> TypeGuard[_Several]:
        return isinstance(answer, _Several)

    answer = yield from cut_short(_value_question(box, part), lambda step: _taking_several(box, part, step), is_several)
    if answer is _NoValue.NO_SUCH:
        return (yield from _earlier_end(box, part))
    values = answer.values if is_several(answer) else (answer,)
    parts = {Part(part.row, at).path: value for at, value in enumerate(values, part.position)}
    return parts | dict.fromkeys(_same_mistakes(box, part), values[0])


def _taking_several(box: Box, part: Part, step: Step[object]) -> Step[object]:
    """Return `step` changed to read several values with spaces between, if it is known how far the piece goes."""
    last, read_one = box.known(part.row.path).last, step.read
    if last is None or part.position is None or read_one is None:
        return step
    room = last - part.position + 1

    def read(text: str) -> object:
        if len(text.split()) < 2:
            return read_one(text)
        values = ListOf(part.kind, joint=" ", least=1).parse(text.strip())
        if len(values) > room:
            raise Unreadable(f"From here on there is room for {counted(room, 'value')}, not {len(values)}.")
        return _Several(values)

    return replace(step, read=read)


def _value_question(box: Box, part: Part) -> Flow[Parsed]:
    others = _likely_value(box, part)
    if partial_rows.may_end_before(box, part):
        others.append(Option(part.series.no_such, _NoValue.NO_SUCH, key="x"))
    if isinstance(part.kind, Benefits):
        return quick_benefit(part.kind, part.question, [*_seen_before(box, part.kind), *others], part.series.unlikely)
    assert isinstance(part.kind, Number)
    return number(Number(part.kind.low, part.kind.high, part.series.usual), part.question, others=others, id="")


def _likely_value(box: Box, part: Part) -> list[Option[Parsed]]:
    """Return at most one option that suggests a value: a similar row's at this position, or else the previous value."""
    assert part.position is not None
    for row in box.schema.in_series.values():
        is_alike = row.like and row.like == part.row.like and row is not part.row
        if is_alike and (value := partial_rows.value_of(box, Part(row, part.position))) is not None:
            return [Option(f"{value} here too", value, f"like the {series_of(row).piece.lower()}", key="=", id="same")]
    before = partial_rows.value_of(box, Part(part.row, part.position - 1))
    if part.series.repeats and before is not None:
        return [Option(part.series.repeats.format(before), before, key="=", id="same")]
    return []


def _seen_before(box: Box, kind: Benefits) -> list[Option[Parsed]]:
    """Return shortcut options for the box's most common benefits that need an amount, to save entering the amount."""

    def needs_an_amount(benefit: Benefit) -> bool:
        sorts = [kind.gains.types[gain.kind] for bundle in benefit for gain in bundle]
        return len(sorts) == 1 and bool(sorts[0].usual) and not sorts[0].is_mostly_one

    rows = [row for row in box.schema.in_series.values() if list_of(row).item is kind]
    seen = Counter(value for row in rows for value in box.known(row.path).values.values())
    slow = [benefit for benefit, _ in seen.most_common() if needs_an_amount(benefit)]
    return [Option(kind.say(benefit), benefit, key=key) for key, benefit in zip(_SEEN_KEYS, slow, strict=False)]


def _earlier_end(box: Box, part: Part) -> Flow[Rows]:
    """Ask for a list row's last position, after the user has said that the row ends before `part`."""
    low, high = partial_rows.highest_position(box, part.row), (part.position or 0) - 1
    last = Part(part.row, None)
    if low == high:
        return {last.path: high}
    return {last.path: (yield from number(Number(low, high, range(low, high + 1)), last.question, id="end"))}


def _same_mistakes(box: Box, part: Part) -> list[RowPath]:
    """Return the paths where other rows on the same track hold `part`'s old value, so that they are corrected too."""
    wrong = partial_rows.value_of(box, part)
    if part.position is None or wrong is None:
        return []
    tracks = partial_rows.same_track_offsets(box, part.row, box.known(part.row.path).last)
    twins = [Part(other, part.position + shift) for other, shift in tracks]
    return [twin.path for twin in twins if partial_rows.value_of(box, twin) == wrong]


def doubts_about(box: Box, rows: Rows) -> list[str]:
    """Return a sentence for each way in which setting `rows` looks like a slip, or contradicts the box."""
    doubts: list[str] = []
    lists: dict[RowPath, dict[int, Parsed]] = {}
    for path, value in rows.items():
        part = partial_rows.part_of(box, dotted(path))
        is_length = part and isinstance(value, int) and part.position is None
        doubts += printed_surprises(part.kind if part and is_length else box.schema.row(dotted(path)).kind, value)
        if part and part.position is not None and value is not None:
            lists.setdefault(part.row.path, dict(box.known(part.row.path).values))[part.position] = value
    for path, values in lists.items():
        try:
            list_of(box.schema.in_series[path]).check(tuple(values[at] for at in sorted(values)))
        except Unreadable as error:
            return [*doubts, error.message]
    after = box.with_rows(rows)
    if any(_drops_values(box, after, dotted(path)) for path in rows if path[0] != PARTS):
        doubts.append("Values were entered for spaces past that end. They will be forgotten.")
    return doubts + [say_doubt(box, doubt) for doubt in after.doubts_since(box)]


def _drops_values(before: Box, after: Box, key: str) -> bool:
    part = partial_rows.part_of(before, key)
    return bool(part and partial_rows.highest_position(before, part.row) > after.known(part.row.path).furthest)


def say_doubt(box: Box, doubt: Doubt) -> str:
    """Describe a contradiction between box rows, with the rows' titles in place of their keys."""
    return doubt.naming(lambda path: f"“{box.schema.question(dotted(path))[0]}”")
