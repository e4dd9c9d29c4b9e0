"""Asks the box's questions: one value, one row or one card at a time. A row or a card is checked and read back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import partial

from companion.core import parts
from companion.core.benefits import Benefit, Benefits
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import Part, Path, Row, dotted, list_of, series_of
from companion.core.surprises import printed_surprises
from companion.core.text.english import capital
from companion.core.text.matching import slug
from companion.core.values import Number, Parsed
from companion.forms.pickers import ask, number, number_or, quick_benefit
from companion.forms.steps import Flow, Option, choose, confirm, keeps_despite, with_detail
from companion.forms.teaching import Interview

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
        if (yield from keeps_despite(_value_doubts(box, part, answer))):
            return {part.path: answer, **_same_spaces(box, part, answer)}


def _question(box: Box, part: Part, besides: Sequence[Option[Instead]]) -> Flow[Parsed]:
    others: list[Option[Parsed]] = [*_value_alike(box, part), *_no_such(box, part), *besides]
    if part.position is None:
        low = parts.highest_position(box, part.row)
        return number_or(others, Number(low, low + 59, range(low, low + 16)), part.question, None, none=False)
    if isinstance(part.kind, Benefits):
        return quick_benefit(part.kind, part.question, [*_seen_before(box, part.kind), *others], part.series.unlikely)
    assert isinstance(part.kind, Number)
    return number_or(others, Number(part.kind.low, part.kind.high, part.series.usual), part.question, None, none=False)


def _value_alike(box: Box, part: Part) -> list[Option[Parsed]]:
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


def _value_doubts(box: Box, part: Part, value: Parsed) -> list[str]:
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


_READ_BACK = "Is that what the cardboard says?"
_SAME_AS_KEYS = "=~"
_REST = Option("The rest of this row too", Instead.REST, key="r")
_LAST_ANSWER = Option("Change the last answer", Instead.LAST_ANSWER, key="u")


def question_key(box: Box, key: str) -> str:
    """The key under which a row is asked for: its card's, if it is on one."""
    path, _ = box.schema.locate(key)
    return dotted(path[:-1] if box.schema.card(path[:-1]) else path)


def say_answer(box: Box, key: str) -> str | None:
    """The box's answer in plain words, or None while a needed part of it is missing."""
    if row := parts.row_of(box, key):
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


def interview(box: Box, key: str) -> Flow[dict[Path, Parsed]]:
    """Asks the question that a key belongs to, and returns the rows that were answered."""
    key = question_key(box, key)
    rows, (at, _) = box.schema.rows_at(key), box.schema.locate(key)
    if own := box.schema.interviews.get(at[0]):
        ask_card: Interview = own()
        return (yield from ask_card(box, at))
    if len(rows) > 1:
        return (yield from _card(box, key, rows))
    ((path, row),) = rows.items()
    value = yield from _one_row(box, path, row)
    return {path: value}


def what_is_needed(box: Box, key: str, last: Part | None = None) -> Flow[Answers]:
    """Asks for no more than a `Missing.part` stands for. `last` is the value that was given just before, if any."""
    part = parts.part_of(box, key)
    if part is None:
        path, _ = box.schema.locate(key)
        card = box.schema.card(path[:-1])
        return (yield from _row_of_card(box, path) if card and card.is_asked_by_row else what_is_lacking(box, key))
    answer = yield from ask_part(box, part, [_REST, _LAST_ANSWER] if last else [_REST])
    if last and answer is Instead.LAST_ANSWER:
        answer = yield from ask_part(box, last)
    if isinstance(answer, Instead) and part.series.first == 0:  # a whole row would begin with the start, not after it
        return (yield from ask_rest(box, part.row))
    if isinstance(answer, Instead):
        return (yield from what_is_lacking(box, dotted(part.row.path)))
    return answer


def what_is_lacking(box: Box, key: str) -> Flow[Answers]:
    """The rest of a row that is known in part, and otherwise the key's whole question."""
    row = parts.row_of(box, key)
    if row and not parts.is_blank(box, row) and not box.known(row.path).is_whole:
        return ask_rest(box, row)
    return interview(box, key)


def correct_one_value(box: Box, row: Row) -> Flow[Answers]:
    part = yield from pick_part(box, row)
    answer = part if isinstance(part, Instead) else (yield from ask_part(box, part))
    if isinstance(answer, Instead):
        return (yield from interview(box, dotted(row.path)))
    return answer


def _title(box: Box, path: Path) -> str:
    """Of a row or a card."""
    node = box.schema.locate(dotted(path))[1]
    return f"“{node.title if isinstance(node, Row) else box.schema.question(dotted(path))[0]}”"


def _doubts(box: Box, path: Path, value: object) -> list[str]:
    """What speaks against an answer, with each row called by its title and not by its key."""
    doubts = box.schema.doubts(box.with_rows({path: value}))
    return [
        doubt.naming(partial(_title, box))
        for doubt in doubts
        if list(map(slug, path)) in [list(map(slug, row)) for row in doubt.rows]
    ]


def _one_row(box: Box, path: Path, row: Row) -> Flow[object]:
    detail = [row.where]
    if box.get(*path) is not None:
        detail.append(f"Now: {row.kind.say(box.get(*path))}")
    short_cuts = _same_as(box, path, row)
    while True:
        value = yield from with_detail(detail, ask(row.kind, row.title, None, short_cuts))
        if (yield from _is_kept(box, path, row, value)):
            return value


def _same_as(box: Box, path: Path, row: Row) -> list[Option[object]]:
    """The answers of rows that are often printed like this one, each once, if nothing speaks against them here."""
    if not row.like:
        return []
    alike = {box.get(*other.path): other for other in box.schema.rows if other.like == row.like}
    fitting = [value for value, other in alike.items() if value and other != row and not _doubts(box, path, value)]
    keyed = zip(_SAME_AS_KEYS, fitting, strict=False)
    return [Option(f"Same as: {alike[value].title}", value, key=key) for key, value in keyed]


def _against_the_rulebook(row: Row, value: object) -> list[str]:
    """Such a row has most likely been begun one place too late."""
    if row.series is None or not isinstance(value, tuple):
        return []
    given = dict(enumerate(value, row.series.first))
    stated = [(Part(row, position), said) for position, said in row.series.stated.items() if given[position] != said]
    return [
        f"{part.title}: the rulebook has {part.kind.say(said)} there, and the row starts with it."
        for part, said in stated
    ]


def _is_kept(box: Box, path: Path, row: Row, value: object) -> Flow[bool]:
    """Read back a list, or an answer that looks wrong, and return whether it is kept."""
    doubts = [*_doubts(box, path, value), *_against_the_rulebook(row, value), *printed_surprises(row.kind, value)]
    count = f" ({len(value)} in all)" if isinstance(value, tuple) else ""
    read_back = [f"{row.title}{count}:", row.kind.say(value)]
    if doubts:
        return (yield from keeps_despite(doubts, read_back))
    if not isinstance(value, tuple):  # one figure or one choice was in view as it was given
        return True
    return (yield from confirm(_READ_BACK, "Yes, remember it", "No, again", read_back))


def _card(box: Box, key: str, rows: Mapping[Path, Row]) -> Flow[dict[Path, Parsed]]:
    """Asks for the rows that the box lacks, under a picture of the card. Any row can then be changed."""
    answers: dict[Path, Parsed] = {}
    options: list[Option[Path | None]] = [Option("Yes, remember it", None, key="y")]
    options += [Option(f"Change {row.label}", path) for path, row in rows.items()]
    to_ask = [path for path in rows if box.get(*path) is None]
    card, is_new = box.schema.card(box.schema.locate(key)[0]), bool(to_ask)
    while True:
        for path in to_ask:
            question = ask(rows[path].kind, capital(rows[path].title))
            answers[path] = yield from with_detail(_picture(box, key, answers, asking=path), question)
        detail = _picture(box, key, answers)
        surprises = [each for path, value in answers.items() for each in printed_surprises(rows[path].kind, value)]
        surprises += [doubt.naming(partial(_title, box)) for doubt in box.with_rows(answers).doubts_since(box)]
        if is_new and not surprises and card and not card.is_read_back:
            return answers
        to_change = yield from choose(
            _READ_BACK, options, -1 if surprises else 0, detail=[*detail, *(f"⚠ {each}" for each in surprises)]
        )
        if to_change is None:
            return answers
        to_ask, is_new = [to_change], False


def _row_of_card(box: Box, path: Path) -> Flow[dict[Path, Parsed]]:
    """Under a picture of the card. Only an answer that looks wrong is read back."""
    row = box.schema.row(dotted(path))
    while True:
        picture = _picture(box, dotted(path[:-1]), {}, asking=path)[1:]
        value = yield from with_detail(picture, ask(row.kind, capital(row.title)))
        if (yield from keeps_despite([*_doubts(box, path, value), *printed_surprises(row.kind, value)])):
            return {path: value}


def _picture(box: Box, key: str, answers: Mapping[Path, object], asking: Path | None = None) -> list[str]:
    """The card as far as it is known, with a mark on the row that is being asked for."""
    rows = box.schema.rows_at(key)
    said, settled = {}, {}
    for path, row in rows.items():
        value = answers.get(path, box.get(*path))
        if path == asking:
            said[path[-1]] = "▶ ? ◀"
        elif value is None:
            said[path[-1]] = "…"
        else:
            said[path[-1]], settled[path[-1]] = row.kind.say(value), value
    title, where = box.schema.question(key)
    at, _ = box.schema.locate(key)
    card = box.schema.card(at)
    if card and card.layout:
        return [where, *card.layout(card.name_in(at), said, settled)]
    return [f"{title}. {where}", "", *(f"  {row.title}: {said[path[-1]]}" for path, row in rows.items())]
