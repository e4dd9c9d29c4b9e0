"""The question for one field of a move. It offers only the answers that the rules allow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple, cast

from companion.core.benefits import Benefits
from companion.core.moves import Field, Move, Verb, lead
from companion.core.owed import say_option
from companion.core.replay import attempt, is_legal
from companion.core.table import AnyTable, Owed
from companion.core.values import Name, Number, Word
from companion.forms.pickers import Unlisted, ask, number
from companion.forms.steps import Flow, Option, T, choose, with_detail, with_each_step, with_id
from companion.forms.teaching import Rows

Values = Mapping[str, object]
"""Some of a move's values, by field name."""
When = Callable[[AnyTable, Move], bool]
"""A predicate on the table and the partly filled move."""
Offer = Callable[[AnyTable, Move], Sequence[Option[Values]]]
"""A function that lists the answers to offer for a field."""
Questions = Callable[[AnyTable, Move], Flow[Values]]
"""A game's custom flow that asks for a field. The values that it returns may fill other fields too."""

_LEAVE_OUT = Option("Leave out", None, key="x", id="leave_out")
_ANOTHER = Option("Another…", Unlisted.ANOTHER, key="+")


def always(table: AnyTable, move: Move) -> bool:
    return True


def never(table: AnyTable, move: Move) -> bool:
    return False


class Detour(NamedTuple):
    """An option in a form's last question that asks for another field, and then returns to that question."""

    label: str
    key: str
    question: Questions


class FieldQuestion(NamedTuple):
    """When and how a form asks for a field."""

    ask: When = never
    """Whether to ask for the field although it is optional."""
    relevant: When = always
    """Whether to show the field at all."""
    offer: Offer | None = None
    open_ended: bool = False
    """Whether an answer that is not offered may be given."""
    question: Questions | None = None
    """Replaces the usual question, for a field whose wording depends on earlier fields."""
    early: Questions | None = None
    """Like `question`, but asked right after the required fields, because the other answers depend on this one."""
    closing: When = never
    """Whether to ask for the field last, with a preview of the move. Its answer then books the move."""
    detour: Detour | None = None
    keys_for_all: bool = False
    """For the field that names a tile: give every remembered tile a key, which leaves no letters for searching."""
    cheapest: Callable[[AnyTable, Move], Move] | None = None
    """For a price field: fills in the rest of the move as cheaply as possible, to test whether the player can pay."""


_USUAL_QUESTION = FieldQuestion()


@dataclass(frozen=True, eq=False)
class _AskedField(Field):
    question: FieldQuestion = _USUAL_QUESTION


def asked(field: Field, question: FieldQuestion) -> Field:
    """Return a copy of `field` with `question` attached, which tells forms when and how to ask for it."""
    return _AskedField(**{each.name: getattr(field, each.name) for each in fields(Field)}, question=question)


def question_of(field: Field) -> FieldQuestion:
    return field.question if isinstance(field, _AskedField) else _USUAL_QUESTION


class FilledMove(NamedTuple):
    """The result of a verb's custom form: the move, which may still have empty fields."""

    move: Move
    rows: Rows = {}
    """Rows to save in the box before the move is entered."""
    wants_review: bool = False
    """Whether to show the whole form before the move is entered."""


OwnForm = Callable[[AnyTable, Move], Flow[FilledMove | None]]
"""A custom flow that runs at the start of a verb's form. It returns None to cancel the move."""


@dataclass(frozen=True, eq=False)
class _VerbWithForm(Verb):
    form: OwnForm | None = None


def with_own_form(verb: Verb, form: OwnForm) -> Verb:
    """Return a copy of `verb` whose form starts with the custom flow `form`. The usual questions fill any gaps."""
    return _VerbWithForm(**{each.name: getattr(verb, each.name) for each in fields(Verb)}, form=form)


def own_form(verb: Verb) -> OwnForm | None:
    return verb.form if isinstance(verb, _VerbWithForm) else None


# Asking for a field.


def number_option(name: str, value: int, hint: str = "", *, partial: bool = False) -> Option[Values]:
    """Make an option that sets the field `name` to the number `value`, just as typing that number would."""
    return Option(str(value), {name: value}, hint, partial=partial, is_number=True, id=str(value))


def for_field(move: Move, name: str, flow: Flow[T]) -> Flow[T]:
    """Wrap `flow` so that each of its steps records the `move` and the field `name` that it is asking about."""
    return with_each_step(with_id(name, flow), lambda step: replace(step, field=name, move=move))


def ask_field(table: AnyTable, move: Move, field: Field, *, again: bool = False) -> Flow[Move]:
    """Ask for a field, and return the move with the answer. `again` means that the user chose to change the field."""
    move = yield from ask_once(table, move, field, again=again)
    return (yield from ask_until_payable(table, move, field))


def ask_until_payable(table: AnyTable, move: Move, field: Field) -> Flow[Move]:
    """While the player cannot afford the price in `field`, warn and ask for it again, unless they confirm it."""
    while gap := _why_unpayable(table, move, field):
        stands = Option[Values](f"{move[field.name]} stands", {field.name: None}, "the table says so", "!", id="stands")
        answered = yield from with_detail([f"⚠ {gap}"], ask_once(table, move, field, besides=[stands]))
        if field.name not in answered.values:
            break
        move = answered
    return move


def _why_unpayable(table: AnyTable, move: Move, field: Field) -> str | None:
    cheapest = question_of(field).cheapest
    if table.is_what_if or cheapest is None or field.name not in move.values:
        return None
    breaches = attempt(table, cheapest(table, move)).breaches
    return next((breach.gap for breach in breaches if breach.rule == table.rules.price_rule), None)


def field_prompt(move: Move, field: Field) -> str:
    return f"{move.player} · {field.prompt}" if move.player else field.prompt


def ask_once(
    table: AnyTable, move: Move, field: Field, *, again: bool = False, besides: Sequence[Option[Values]] = ()
) -> Flow[Move]:
    """Ask for a field without testing that a price can be paid. `besides` are options to add after the field's own.

    If only one answer is possible, it is filled in without a question.
    """
    options = legal_answers(table, move, field)
    numbers = [option for option in options if option.is_number]
    takes_others = again or _is_open_ended(field, has_numbers=bool(numbers))
    if len(options) == 1 and not takes_others and not besides:
        return move.but(**options[0].value)
    extras: list[Option[Values | None]] = list(besides)
    if again and not field.is_needed(move.values):
        extras.append(_LEAVE_OUT)
    prompt = field_prompt(move, field)
    question: Flow[object]
    if own := question_of(field).question:
        question = own(table, move)
    elif isinstance(field.kind, Number) and (numbers or not options):
        others = [option for option in options if not option.is_number]
        offered = numbers if field.required or not again else []  # with none, the kind's usual numbers are offered
        amounts = [option.holding(cast(int, option.value[field.name])) for option in offered]
        question = number(field.kind, prompt, amounts, others=[*others, *extras], none=field.default == 0, id="")
    elif options:
        question = _choose(table, field, prompt, [*options, _ANOTHER, *extras] if takes_others else [*options, *extras])
    else:
        question = ask(field.kind, prompt, table, extras, id="")
    answer = yield from for_field(move, field.name, question)
    if isinstance(answer, Mapping):  # an offered answer, which may fill several fields
        return move.but(**answer)
    return move.but(**{field.name: answer})


def _is_open_ended(field: Field, *, has_numbers: bool) -> bool:
    """Return whether the user may give an answer that is not listed, such as a new name or a tile's printed number."""
    if question_of(field).open_ended:
        return True
    if isinstance(field.kind, Name):
        return not field.kind.closed
    return field.printed and has_numbers


def _choose(table: AnyTable, field: Field, prompt: str, options: Sequence[Option[object]]) -> Flow[object]:
    answer = yield from choose(prompt, options, id="")
    if answer is Unlisted.ANOTHER:
        return (yield from ask(field.kind, prompt, table, id="another"))
    return answer


def legal_answers(table: AnyTable, move: Move, field: Field) -> list[Option[Values]]:
    """Return the options for a field, leaving out those that would make the move illegal.

    If the rules refuse every option, all are returned, so that the move can still be forced.
    """
    options: list[Option[Values]] = []
    if offer := question_of(field).offer:
        options = list(offer(table, move))
    elif isinstance(field.kind, Word):
        options = [Option(label, {field.name: word}, id=word) for word, label in field.kind.labels.items()]
    legal = []
    for option in options:
        made = move.but(**option.value)
        if option.partial or not made.is_complete:
            legal.append(option)
        elif is_legal(table, made):
            legal.append(replace(option, line=str(made)))
    return legal or options


# The fields of `take` and `skip`, which every game has.


def take_options(table: AnyTable, owed: Owed) -> list[Option[Move]]:
    """Return an option with a `take` move for each alternative of an owed choice."""
    options = []
    for side in owed.options:
        label = say_option(table, side)
        if label[0].isdigit():
            label = f"+{label}"  # or the amount would look like the option's key
        options.append(Option(label, table.verbs["take"](table.name(owed.seat), option=(side,))))
    return options


def _every_side(table: AnyTable, move: Move) -> list[Option[Values]]:
    owed = table.state.owed_by(table.seat_of(move.player))
    return [option.holding(option.value.values) for each in owed for option in take_options(table, each)]


def option_field(options: Benefits) -> Field:
    """Make the `take` move's field, which says which option of a choice the player takes."""
    return asked(lead("option", options, "Which option?"), FieldQuestion(offer=_every_side))


def kind_field(kinds: Word) -> Field:
    """Make the `skip` move's field, which says which kind of owed thing the player gives up."""
    return asked(Field("kind", kinds, "Give up what?", bare=True), FieldQuestion(ask=always))
