"""Asks for one value of a row, or for those that a row still lacks."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum

from companion.core import parts
from companion.core.benefits import Benefit, Benefits
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import Part, Path, Row, list_of, series_of
from companion.core.surprises import printed_surprises
from companion.core.values import Number, Parsed
from companion.forms.benefit_picker import quick_benefit
from companion.forms.number_picker import number, number_or
from companion.forms.pickers import keeps_despite
from companion.forms.steps import Flow, Option, choose, with_detail

Answers = dict[Path, Parsed]
_SEEN_KEYS = "qw"
"""No benefit is spelled with one of these in front."""


class Instead(Enum):
    """An answer that is no value."""

    NO_SUCH = "the row ends before"
    REST = "the rest of the row"
    WHOLE = "the whole row"
    LAST_ANSWER = "the answer before"


def say_so_far(box: Box, row: Row) -> str:
    """The row with a ? for each value that it lacks, or "" if nothing is known of it."""
    known, kind = box.known(row.path), list_of(row).item
    has_a_given_end = known.last is not None and bool(series_of(row).last_at)
    if not has_a_given_end and not known.values.keys() - series_of(row).stated.keys():
        return ""
    positions = range(known.first, (max(known.values) if known.last is None else known.last) + 1)
    said = [kind.say(known.values[position]) if position in known.values else "?" for position in positions]
    return ", ".join([*said, "…"] if known.last is None else said)


def ask_part(box: Box, part: Part, besides: Sequence[Option[Instead]] = ()) -> Flow[Answers | Instead]:
    """One value, or where the row ends. Only an answer that looks wrong is read back."""
    detail = [part.where]
    if not parts.is_blank(box, part.row) and (so_far := say_so_far(box, part.row)):
        detail.append(f"The row so far: {so_far}")
    while True:
        answer = yield from with_detail(detail, _question(box, part, besides))
        if answer is Instead.NO_SUCH:
            return (yield from _ends_before(box, part))
        if isinstance(answer, Instead):
            return answer
        if (yield from keeps_despite(_doubts(box, part, answer))):
            return {part.path: answer, **_same_spaces(box, part, answer)}


def _question(box: Box, part: Part, besides: Sequence[Option[Instead]]) -> Flow[Parsed]:
    others: list[Option[Parsed]] = [*_same_as(box, part), *_no_such(box, part), *besides]
    if part.position is None:
        low = parts.highest_position(box, part.row)
        return number_or(others, Number(low, low + 59, range(low, low + 16)), part.question, None, none=False)
    if isinstance(part.kind, Benefits):
        return quick_benefit(part.kind, part.question, [*_seen_before(box, part.kind), *others], part.series.unlikely)
    assert isinstance(part.kind, Number)
    return number_or(others, Number(part.kind.low, part.kind.high, part.series.usual), part.question, None, none=False)


def _same_as(box: Box, part: Part) -> list[Option[Parsed]]:
    """What a row that is often printed alike has at the same position, or else what this one has just before it."""
    if part.position is None:
        return []
    for other in box.schema.in_series.values():
        is_alike = part.row.like and other.like == part.row.like and other is not part.row
        if is_alike and (value := parts.value_of(box, Part(other, part.position))) is not None:
            return [Option(f"{value} too", value, f"as on {Part(other, part.position).title}", key="=")]
    before = parts.value_of(box, Part(part.row, part.position - 1))
    if part.series.repeats and before is not None:
        return [Option(f"{before} too", before, "as just before it", key="=")]
    return []


def _seen_before(box: Box, kind: Benefits) -> list[Option[Parsed]]:
    """The commonest benefits so far, of those that need an amount. A board repeats a few all over."""
    rows = [row for row in box.schema.in_series.values() if list_of(row).item is kind]
    seen = Counter(value for row in rows for value in box.known(row.path).values.values())
    slow = [benefit for benefit, _ in seen.most_common() if _needs_an_amount(kind, benefit)]
    return [Option(kind.say(benefit), benefit, key=key) for key, benefit in zip(_SEEN_KEYS, slow, strict=False)]


def _needs_an_amount(kind: Benefits, benefit: Benefit) -> bool:
    sorts = [kind.gains.sorts[gain.kind] for bundle in benefit for gain in bundle]
    return len(sorts) == 1 and bool(sorts[0].usual) and not sorts[0].is_mostly_one


def _no_such(box: Box, part: Part) -> list[Option[Instead]]:
    if parts.may_end_before(box, part):
        return [Option(part.series.no_such, Instead.NO_SUCH, key="x")]
    return []


def _ends_before(box: Box, part: Part) -> Flow[Answers]:
    low, high = parts.highest_position(box, part.row), (part.position or 0) - 1
    last = Part(part.row, None)
    if low == high:
        return {last.path: high}
    return {last.path: (yield from number(Number(low, high, range(low, high + 1)), last.question))}


def _doubts(box: Box, part: Part, value: Parsed) -> list[str]:
    if part.position is None:
        return printed_surprises(part.kind, value)
    known, doubts = box.known(part.row.path), printed_surprises(part.kind, value)
    try:
        list_of(part.row).check(known._replace(values={**known.values, part.position: value}).in_order())
    except Unreadable as error:
        doubts.append(f"In this row, {error.message}")
    return doubts


def _same_spaces(box: Box, part: Part, value: Parsed) -> Answers:
    """A corrected space is corrected for every number of players that had it wrong in the same way."""
    wrong = parts.value_of(box, part)
    if part.position is None or wrong is None:
        return {}
    tracks = parts.same_spaces(box, part.row, box.known(part.row.path).last)
    twins = [Part(other, part.position + shift) for other, shift in tracks]
    return {twin.path: value for twin in twins if parts.value_of(box, twin) == wrong}


def ask_rest(box: Box, row: Row) -> Flow[Answers]:
    """Where the row ends, if that is not known, and then each value that it lacks."""
    answers: Answers = {}
    while (part := _next_lacking(so_far := box.with_rows(answers), row)) is not None:
        answer = yield from ask_part(so_far, part)
        assert not isinstance(answer, Instead)
        answers |= answer
    return answers


def _next_lacking(box: Box, row: Row) -> Part | None:
    known = box.known(row.path)
    if known.last is None:
        return Part(row, None)
    return next((Part(row, at) for at in range(known.first, known.last + 1) if at not in known.values), None)


def pick_part(box: Box, row: Row) -> Flow[Part | Instead]:
    """Which of a row's known values is to be changed."""
    known, last = box.known(row.path), Part(row, None)
    given = [Part(row, position) for position in sorted(known.values) if position not in last.series.stated]
    options: list[Option[Part | Instead]] = [
        Option(part.title, part, part.kind.say(parts.value_of(box, part))) for part in given
    ]
    if last.path and known.last is not None and not isinstance(box.own(row.path), tuple):
        options.append(Option(last.title, last, str(known.last)))
    return choose("Change which?", [*options, Option("The whole row", Instead.WHOLE, key="r")])
