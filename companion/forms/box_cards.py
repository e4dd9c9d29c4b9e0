"""The cards that fill the box: one for a printed card, and one for all the values that a move lacks."""

from collections.abc import Callable, Container, Sequence
from functools import cache, partial
from typing import NamedTuple, cast

from companion.core import partial_rows
from companion.core.box import Box
from companion.core.look_ahead import dummy_rows
from companion.core.schema import PrintedPiece, RowPath, dotted
from companion.core.text.english import capital
from companion.core.values import Parsed
from companion.forms.box_questions import ask_value, doubts_about, question_key
from companion.forms.cards import Card, CardField, Values, fill_card
from companion.forms.piece_pictures import say_value, value_keys, value_picture
from companion.forms.steps import Flow
from companion.forms.teaching import Interview, Rows

SAVE = "Save"
_MOST_FORESEEN = 10


class Need(NamedTuple):
    """What is still to be asked after some answers, and how the card reads then."""

    key: str = ""
    """The key of the next row, card or single value that the box lacks, or "" if it lacks nothing."""
    button: str = SAVE
    note: str = ""


def interview(box: Box, key: str) -> Flow[Rows]:
    """Ask for the whole card that a key belongs to, or else for its row. Return the rows that were answered."""
    key = question_key(box, key)
    if has_own_interview(box, key):
        at, _ = box.schema.locate(key)
        ask_card: Interview = box.schema.interviews[at[0]]()
        return (yield from ask_card(box, at))
    keys, (title, where) = [dotted(path) for path in box.schema.rows_at(key)], box.schema.question(key)
    return (yield from ask_values(box, title, keys, where if len(keys) > 1 else ""))


def ask_values(box: Box, title: str, keys: Sequence[str], note: str = "") -> Flow[Rows]:
    """Ask on one card for those of the values `keys` that the box lacks. The others can be changed there."""

    def make(values: Values) -> Card:
        rows = _rows_of(values)
        after = box.with_rows(rows)
        fields = [_field(box, after, each) for each in keys]
        if len(fields) == 1 and not values:  # the user has come to change it
            return Card(title, [fields[0]._replace(said="")], SAVE, note=fields[0].said and f"Now: {fields[0].said}")
        return Card(title, fields, SAVE, warnings=doubts_about(box, rows), note=note)

    return _rows_of((yield from fill_card(make, id="box")))


def has_own_interview(box: Box, key: str) -> bool:
    """Return whether `key` belongs to a kind of card that its game asks for in a way of its own."""
    return box.schema.locate(key)[0][0] in box.schema.interviews


def ask_needed(box: Box, title: str, need_after: Callable[[Rows], Need]) -> Flow[Rows]:
    """Ask on one card for each value that `need_after` names, given the answers before it. Return the rows to set.

    Values that will be needed whatever the answers are have their fields from the start.
    An answer that is changed takes away the fields that only it led to.
    """

    @cache
    def after(answers: tuple[tuple[RowPath, Parsed], ...]) -> tuple[Box, Need]:
        return box.with_rows(dict(answers)), need_after(dict(answers))

    def follow(values: Values) -> tuple[list[CardField], Rows, Need]:
        fields: dict[str, CardField] = {}
        rows: Rows = {}
        while True:
            before, need = after(tuple(rows.items()))
            keys = [key for key in _keys_to_ask(before, need.key) if key not in fields]
            for key in keys:
                rows |= cast(Rows, values.get(key, {}))
            for key in keys:
                fields[key] = _field(before, after(tuple(rows.items()))[0], key, is_answered=key in values)
            if not keys or not values.keys() >= {*keys}:
                return list(fields.values()), rows, need

    def keys_on_trial(rows: Rows, values: Values, number: int) -> list[str]:
        """Return the keys that are asked for after `rows`, with dummies based on `number` for the answers not given."""
        keys: list[str] = []
        while len(keys) < _MOST_FORESEEN:
            before, need = after(tuple(rows.items()))
            if need.key in keys or _keys_to_ask(before, need.key) != [need.key]:
                break
            keys.append(need.key)
            rows = rows | (cast(Rows, values.get(need.key)) or dummy_rows(before, need.key, number))
        return keys

    def foreseen(rows: Rows, values: Values, shown: Container[str]) -> list[CardField]:
        """Return a field for each later value that two trials with different dummies both ask for."""
        first, second = (keys_on_trial(rows, values, number) for number in (1, 2))
        before, keys = after(tuple(rows.items()))[0], [key for key in first if key in second and key not in shown]
        given = {key: before.with_rows(cast(Rows, values[key])) for key in keys if key in values}
        return [_field(before, given.get(key, before), key, is_answered=key in given) for key in keys]

    def make(values: Values) -> Card:
        fields, rows, need = follow(values)
        fields += foreseen(rows, values, [field.name for field in fields])
        return Card(title, fields, need.button, warnings=doubts_about(box, rows), note=need.note)

    return follow((yield from fill_card(make, id="box")))[1]


def _keys_to_ask(box: Box, key: str) -> list[str]:
    """Return the keys of the values to ask for when `key` is lacking: itself, or all that its card lacks."""
    if not key or has_own_interview(box, key):
        return []
    if partial_rows.part_of(box, key):
        return [key]
    if row := partial_rows.row_of(box, key):
        piece = PrintedPiece(key, row.title, (key,))
        return [each for each in value_keys(box, piece) if not say_value(box, each)][:1]
    return [dotted(path) for path in box.schema.rows_at(question_key(box, key)) if box.get(*path) is None]


def _rows_of(values: Values) -> Rows:
    return {path: value for rows in values.values() for path, value in cast(Rows, rows).items()}


def _field(before: Box, after: Box, key: str, *, is_answered: bool = False) -> CardField:
    """Return the field for the value `key`. Its value on the card is the rows that its answer sets."""
    part = partial_rows.part_of(before, key)
    label = part.title if part else _row_label(before, key)
    said = say_value(after, key)
    if is_answered and not said:
        said = part.series.no_such if part else "entered"
    ask = partial(_answer, before, key)
    return CardField(
        key, label, said, ask, (said,), need="needed", ends_card="by_enter", picture=value_picture(after, key)
    )


def _row_label(box: Box, key: str) -> str:
    row = box.schema.row(key)
    return capital(row.label if row.short or box.schema.card(row.path[:-1]) else row.title)


def _answer(box: Box, key: str) -> Flow[Values]:
    return {key: (yield from ask_value(box, key))}
