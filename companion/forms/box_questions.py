"""Asks the box's questions: one value, one row or one card at a time. A row or a card is checked and read back."""

from collections.abc import Mapping
from functools import partial

from companion.core import parts
from companion.core.box import Box
from companion.core.schema import Part, Path, Row, dotted
from companion.core.surprises import printed_surprises
from companion.core.text.english import capital
from companion.core.text.matching import slug
from companion.core.values import Parsed
from companion.forms.card_layouts import LAYOUTS
from companion.forms.pickers import ask, confirm, keeps_despite
from companion.forms.steps import Flow, Option, choose, with_detail
from companion.forms.teaching import INTERVIEWS
from companion.forms.value_questions import Answers, Instead, ask_part, ask_rest, pick_part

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
    if own := INTERVIEWS.get((box.schema.game, at[0])):
        return (yield from own(box, at))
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
    layout = LAYOUTS.get((box.schema.game, at[0]))
    if card and layout:
        return [where, *layout(card.name_in(at), said, settled)]
    return [f"{title}. {where}", "", *(f"  {row.title}: {said[path[-1]]}" for path, row in rows.items())]
