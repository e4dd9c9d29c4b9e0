"""The questions that fill the box: for one value of a row, for a whole row, or for a card."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum

from companion.core import limits, partial_rows
from companion.core.benefits import Benefit, Benefits
from companion.core.bounds import printed_surprises
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import Doubt, Part, Row, RowPath, dotted, list_of, series_of
from companion.core.text.english import capital
from companion.core.text.matching import slug
from companion.core.values import Number, Parsed
from companion.forms.pickers import ask, number, quick_benefit
from companion.forms.steps import Flow, Option, choose, confirm, with_detail, with_id
from companion.forms.teaching import Interview, Rows

_READ_BACK = "Is that what the cardboard says?"
_SAME_AS_KEYS = "=~"
_SEEN_KEYS = "qw"
"""The keyboard keys for options that repeat an earlier benefit. No typed benefit starts with either letter."""


class _SpecialAnswer(Enum):
    """An answer that changes what is asked next, instead of giving the value."""

    NO_SUCH = "the row ends before this value"
    REST = "ask for the rest of the row"
    WHOLE = "ask for the whole row"
    LAST_ANSWER = "change the answer before"


_REST = Option("The rest of this row too", _SpecialAnswer.REST, key="r")
_LAST_ANSWER = Option("Change the last answer", _SpecialAnswer.LAST_ANSWER, key="u")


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


def interview(box: Box, key: str) -> Flow[Rows]:
    """Ask for the whole row or card that a key belongs to, and return the rows that were answered."""
    key = question_key(box, key)
    rows, (at, _) = box.schema.rows_at(key), box.schema.locate(key)
    if own := box.schema.interviews.get(at[0]):
        ask_card: Interview = own()
        return ask_card(box, at)
    return _card(box, key, rows) if len(rows) > 1 else _row(box, *next(iter(rows.items())))


def ask_needed_value(box: Box, key: str, last: Part | None = None) -> Flow[Rows]:
    """Ask for the one value, row or card that `key` names. Also offer to change `last`, the previous answer."""
    part = partial_rows.part_of(box, key)
    if part is None:
        path, _ = box.schema.locate(key)
        card = box.schema.card(path[:-1])
        return (yield from _row_of_card(box, path) if card and card.is_asked_by_row else ask_rest(box, key))
    answer = yield from _value(box, part, [_REST, _LAST_ANSWER] if last else [_REST])
    if last and answer is _SpecialAnswer.LAST_ANSWER:
        answer = yield from _value(box, last)
    if not isinstance(answer, _SpecialAnswer):
        return answer
    if part.series.first == 0:  # the question for a whole row would ask for the start space too
        return (yield from _rest_of_row(box, part.row))
    return (yield from ask_rest(box, dotted(part.row.path)))


def ask_rest(box: Box, key: str) -> Flow[Rows]:
    """Ask for the missing values if `key` is a partly known list row. Otherwise ask for its whole row or card."""
    row = partial_rows.row_of(box, key)
    if row and not partial_rows.is_blank(box, row) and not box.known(row.path).is_whole:
        return _rest_of_row(box, row)
    return interview(box, key)


def correct_one_value(box: Box, row: Row) -> Flow[Rows]:
    """Ask which of a row's known values is wrong, and then for the right one."""
    known, last = box.known(row.path), Part(row, None)
    given = [Part(row, position) for position in sorted(known.values) if position not in last.series.stated]
    if last.path and known.last is not None and not isinstance(box.own(row.path), tuple):
        given.append(last)
    options: list[Option[Part | _SpecialAnswer]] = [
        Option(part.title, part, part.kind.say(partial_rows.value_of(box, part)), id=dotted(part.path))
        for part in given
    ]
    part = yield from choose(
        "Change which?", [*options, Option("The whole row", _SpecialAnswer.WHOLE, key="r")], id="which"
    )
    answer = part if isinstance(part, _SpecialAnswer) else (yield from _value(box, part))
    if isinstance(answer, _SpecialAnswer):
        return (yield from interview(box, dotted(row.path)))
    return answer


# Answers that look wrong.


def _is_kept_despite(doubts: Sequence[str], detail: Sequence[str] = ()) -> Flow[bool]:
    """Show the warnings `doubts`, and return whether the user keeps their answer. With none, return True unasked."""
    if not doubts:
        return True
    said = [*detail, *(f"⚠ {doubt}" for doubt in doubts)]
    return not (yield from confirm("That looks wrong. Answer again?", "Yes", "No, keep it", said, id="again"))


def _say_doubts(box: Box, doubts: Iterable[Doubt]) -> list[str]:
    """Format contradictions in the box as messages that name rows and cards by title instead of by key."""

    def title(path: RowPath) -> str:
        node = box.schema.locate(dotted(path))[1]
        return f"“{node.title if isinstance(node, Row) else box.schema.question(dotted(path))[0]}”"

    return [doubt.naming(title) for doubt in doubts]


def _conflicts(box: Box, path: RowPath, value: object) -> list[str]:
    """Return a sentence for each way in which an answer for a row would contradict the box."""
    slugs = list(map(slug, path))
    doubts = box.schema.doubts(box.with_rows({path: value}))
    return _say_doubts(box, (doubt for doubt in doubts if slugs in [list(map(slug, row)) for row in doubt.rows]))


# One value of a row.


def _value(box: Box, part: Part, besides: Sequence[Option[_SpecialAnswer]] = ()) -> Flow[Rows | _SpecialAnswer]:
    """Ask for one value of a list row, or for the row's last position. `besides` are extra options to offer."""
    detail = [part.where]
    if not partial_rows.is_blank(box, part.row) and (so_far := say_so_far(box, part.row)):
        detail.append(f"The row so far: {so_far}")
    while True:
        answer = yield from with_detail(detail, with_id(dotted(part.path), _value_question(box, part, besides)))
        if answer is _SpecialAnswer.NO_SUCH:
            return (yield from _earlier_end(box, part))
        if isinstance(answer, _SpecialAnswer):
            return answer
        if (yield from _is_kept_despite(_value_doubts(box, part, answer))):
            return dict.fromkeys([part.path, *_same_mistakes(box, part)], answer)


def _value_question(box: Box, part: Part, besides: Sequence[Option[_SpecialAnswer]]) -> Flow[Parsed]:
    others = _likely_value(box, part)
    if partial_rows.may_end_before(box, part):
        others.append(Option(part.series.no_such, _SpecialAnswer.NO_SUCH, key="x"))
    others += besides
    if isinstance(part.kind, Benefits):
        return quick_benefit(part.kind, part.question, [*_seen_before(box, part.kind), *others], part.series.unlikely)
    assert isinstance(part.kind, Number)
    kind = Number(part.kind.low, part.kind.high, part.series.usual)
    if part.position is None:
        low = partial_rows.highest_position(box, part.row)
        kind = Number(low, low + limits.ITEMS - 1, range(low, low + 16))
    return number(kind, part.question, others=others, id="")


def _likely_value(box: Box, part: Part) -> list[Option[Parsed]]:
    """Return at most one option that suggests a value: a similar row's at this position, or else the previous value."""
    if part.position is None:
        return []
    rows = [
        row for row in box.schema.in_series.values() if row.like and row.like == part.row.like and row is not part.row
    ]
    sources = [(other := Part(row, part.position), f"as on {other.title}") for row in rows]
    if part.series.repeats:
        sources.append((Part(part.row, part.position - 1), "as just before it"))
    for source, hint in sources:
        if (value := partial_rows.value_of(box, source)) is not None:
            return [Option(f"{value} too", value, hint, key="=", id=f"{value} too")]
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


def _value_doubts(box: Box, part: Part, value: Parsed) -> list[str]:
    known, doubts = box.known(part.row.path), printed_surprises(part.kind, value)
    if part.position is not None:
        try:
            list_of(part.row).check(known._replace(values={**known.values, part.position: value}).in_order())
        except Unreadable as error:
            doubts.append(f"In this row, {error.message}")
    return doubts


def _same_mistakes(box: Box, part: Part) -> list[RowPath]:
    """Return the paths where other rows on the same track hold `part`'s old value, so that they are corrected too."""
    wrong = partial_rows.value_of(box, part)
    if part.position is None or wrong is None:
        return []
    tracks = partial_rows.same_track_offsets(box, part.row, box.known(part.row.path).last)
    twins = [Part(other, part.position + shift) for other, shift in tracks]
    return [twin.path for twin in twins if partial_rows.value_of(box, twin) == wrong]


def _rest_of_row(box: Box, row: Row) -> Flow[Rows]:
    """Ask where the row ends if that is not known, and then for each value that it lacks."""
    answers: Rows = {}
    while not (known := (so_far := box.with_rows(answers)).known(row.path)).is_whole:
        positions = () if known.last is None else range(known.first, known.last + 1)
        answer = yield from _value(so_far, Part(row, next((at for at in positions if at not in known.values), None)))
        assert not isinstance(answer, _SpecialAnswer)
        answers |= answer
    return answers


# A whole row.


def _row(box: Box, path: RowPath, row: Row) -> Flow[Rows]:
    """Ask for a whole row. Ask for confirmation if the answer is a list or looks wrong."""
    detail = [row.where]
    if box.get(*path) is not None:
        detail.append(f"Now: {row.kind.say(box.get(*path))}")
    short_cuts = _rows_alike(box, path, row)
    while True:
        value = yield from with_detail(detail, ask(row.kind, row.title, None, short_cuts, id=dotted(path)))
        doubts = [*_conflicts(box, path, value), *_against_rulebook(row, value), *printed_surprises(row.kind, value)]
        count = f" ({len(value)} in all)" if isinstance(value, tuple) else ""
        read_back = [f"{row.title}{count}:", row.kind.say(value)]
        if doubts or not isinstance(value, tuple):
            is_kept = yield from _is_kept_despite(doubts, read_back)
        else:
            is_kept = yield from confirm(_READ_BACK, "Yes, remember it", "No, again", read_back, id="read_back")
        if is_kept:
            return {path: value}


def _rows_alike(box: Box, path: RowPath, row: Row) -> list[Option[object]]:
    """Return "Same as: …" options that copy the answer of a similar row, except any that would contradict the box."""
    alike = {box.get(*other.path): other for other in box.schema.rows if row.like and other.like == row.like}
    fitting = [value for value, other in alike.items() if value and other != row and not _conflicts(box, path, value)]
    return [
        Option(f"Same as: {alike[value].title}", value, key=key, id=dotted(alike[value].path))
        for key, value in zip(_SAME_AS_KEYS, fitting, strict=False)
    ]


def _against_rulebook(row: Row, value: object) -> list[str]:
    """Return a warning for each value of a row that differs from what the rulebook states."""
    if row.series is None or not isinstance(value, tuple):
        return []
    given = dict(enumerate(value, row.series.first))
    stated = [(Part(row, position), said) for position, said in row.series.stated.items() if given[position] != said]
    return [
        f"{part.title}: the rulebook has {part.kind.say(said)} there, and the row starts with it."
        for part, said in stated
    ]


# A card.


def _card(box: Box, key: str, rows: Mapping[RowPath, Row]) -> Flow[Rows]:
    """Ask for a card's missing rows while showing a picture of the card, and then let the user change any row."""
    answers: Rows = {}
    options: list[Option[RowPath | None]] = [Option("Yes, remember it", None, key="y", id="yes")]
    options += [Option(f"Change {row.label}", path, id=path[-1]) for path, row in rows.items()]
    to_ask = [path for path in rows if box.get(*path) is None]
    card, is_new = box.schema.card(box.schema.locate(key)[0]), bool(to_ask)
    while True:
        for path in to_ask:
            question = ask(rows[path].kind, capital(rows[path].title), id=dotted(path))
            answers[path] = yield from with_detail(_picture(box, key, answers, asking=path), question)
        doubts = [each for path, value in answers.items() for each in printed_surprises(rows[path].kind, value)]
        doubts += _say_doubts(box, box.with_rows(answers).doubts_since(box))
        if is_new and not doubts and card and not card.is_read_back:
            return answers
        detail = [*_picture(box, key, answers), *(f"⚠ {doubt}" for doubt in doubts)]
        to_change = yield from choose(_READ_BACK, options, -1 if doubts else 0, detail=detail, id="read_back")
        if to_change is None:
            return answers
        to_ask, is_new = [to_change], False


def _row_of_card(box: Box, path: RowPath) -> Flow[Rows]:
    """Ask for one row while showing a picture of its card. Ask for confirmation only if the answer looks wrong."""
    row = box.schema.row(dotted(path))
    picture = _picture(box, dotted(path[:-1]), {}, asking=path)[1:]
    while True:
        value = yield from with_detail(picture, ask(row.kind, capital(row.title), id=dotted(path)))
        if (yield from _is_kept_despite([*_conflicts(box, path, value), *printed_surprises(row.kind, value)])):
            return {path: value}


def _picture(box: Box, key: str, answers: Mapping[RowPath, object], asking: RowPath | None = None) -> list[str]:
    """Draw a card as lines of text with the values known so far, marking the row `asking`."""
    rows = box.schema.rows_at(key)
    said, known = {}, {}
    for path, row in rows.items():
        value = answers.get(path, box.get(*path))
        if path == asking:
            said[path[-1]] = "▶ ? ◀"
        elif value is None:
            said[path[-1]] = "…"
        else:
            said[path[-1]], known[path[-1]] = row.kind.say(value), value
    title, where = box.schema.question(key)
    at, _ = box.schema.locate(key)
    if (card := box.schema.card(at)) and card.layout:
        return [where, *card.layout(card.name_in(at), said, known)]
    return [f"{title}. {where}", "", *(f"  {row.title}: {said[path[-1]]}" for path, row in rows.items())]
