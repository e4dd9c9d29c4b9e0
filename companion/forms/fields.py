"""The question for one field of a move. It offers only the answers that the rules allow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import NamedTuple, cast

from companion.core.benefits import Benefits
from companion.core.moves import Field, Move, Verb, lead
from companion.core.owed import say_option
from companion.core.replay import attempt, is_legal
from companion.core.table import AnyTable, Owed
from companion.core.values import Digit, Name, Number, Word
from companion.forms.cards import Values
from companion.forms.pickers import Unlisted, ask, number
from companion.forms.steps import Flow, Option, Step, T, choose, with_detail, with_each_step, with_id
from companion.forms.teaching import Rows

Answers = list[Option[Values]]
When = Callable[[AnyTable, Move], bool]
"""A predicate on the table and the partly filled move."""
Offer = Callable[[AnyTable, Move], Sequence[Option[Values]]]
"""A function that lists the answers to offer for a field."""
Questions = Callable[[AnyTable, Move], Flow[Values]]
"""A game's custom flow that asks for a field. The values that it returns may fill other fields too."""

_ANOTHER = Option("Other…", Unlisted.ANOTHER, key="+", icon="-")


def always(table: AnyTable, move: Move) -> bool:
    return True


def never(table: AnyTable, move: Move) -> bool:
    return False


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
    is_optional: bool = False
    """Whether a card can be entered without an answer to the field, although it asks for one."""
    proposal: Callable[[AnyTable, Move], object] | None = None
    """Returns the value that the field has until the user gives one, such as a name to know a card by."""
    usual_items: Sequence[Option[object]] = ()
    """For a list: whole items to offer as one answer each."""
    reminder: str = ""
    """For an optional field that must not be overlooked: the label of a button for it, beside the card's own."""
    hint: str = ""
    """For a number: says what to type."""
    note: str = ""
    """A line under the field's label that says what to look for on the cardboard."""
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


OwnForm = Callable[[AnyTable, Move], Flow[FilledMove | None]]
"""A custom flow that runs at the start of a verb's form. It returns None to cancel the move."""


class CardLayout(NamedTuple):
    """How a verb's card looks. A verb without one gets all of its fields and a plain button."""

    labels: Mapping[str, str]
    """The label of each field on the card, by its name, from the top. The others are set by these fields' answers."""
    button: Callable[[AnyTable, Move], str]
    """Returns the button's label for the move so far, with its price if that is known."""
    note: Callable[[AnyTable, Move], str]
    """Returns the line under the title."""
    hint: Callable[[Move], str] = lambda move: ""
    """Returns a remark for the button, such as what is entered for a field that may have been overlooked."""


@dataclass(frozen=True, eq=False)
class _VerbWithForm(Verb):
    form: OwnForm | None = None
    layout: CardLayout | None = None


def with_own_form(verb: Verb, form: OwnForm) -> Verb:
    """Return a copy of `verb` whose form starts with the custom flow `form`. The usual questions fill any gaps."""
    return _VerbWithForm(**{each.name: getattr(verb, each.name) for each in fields(Verb)}, form=form)


def own_form(verb: Verb) -> OwnForm | None:
    return verb.form if isinstance(verb, _VerbWithForm) else None


def with_layout(verb: Verb, layout: CardLayout) -> Verb:
    """Return a copy of `verb` that is always entered on a card, which is laid out as `layout` says."""
    return _VerbWithForm(**{each.name: getattr(verb, each.name) for each in fields(Verb)}, layout=layout)


def layout_of(verb: Verb) -> CardLayout | None:
    return verb.layout if isinstance(verb, _VerbWithForm) else None


# Asking for a field.


def is_asked(table: AnyTable, move: Move, field: Field) -> bool:
    """Return whether a form asks for a field of this move, rather than leaving it folded away."""
    question = question_of(field)
    return (field.is_needed(move.values) or question.ask(table, move)) and question.relevant(table, move)


def number_option(name: str, value: int, hint: str = "", *, partial: bool = False) -> Option[Values]:
    """Make an option that sets the field `name` to the number `value`, just as typing that number would."""
    return Option(str(value), {name: value}, hint, partial=partial, is_number=True, id=str(value))


def for_field(name: str, flow: Flow[T]) -> Flow[T]:
    """Wrap `flow` so that each of its steps records the field `name` that it is asking about."""
    return with_each_step(with_id(name, flow), lambda step: replace(step, field=name))


def why_unpayable(table: AnyTable, move: Move, field: Field) -> str | None:
    """Return why the player cannot pay the price in `field`, whatever the other answers will be, or else None."""
    cheapest = question_of(field).cheapest
    if table.is_what_if or cheapest is None or field.name not in move.values:
        return None
    whole = cheapest(table, move)
    breaches = attempt(table, whole).breaches if whole.is_complete else []
    return next((breach.gap for breach in breaches if breach.rule == table.rules.price_rule), None)


def field_prompt(move: Move, field: Field) -> str:
    return f"{move.player} · {field.prompt}" if move.player else field.prompt


def ask_field(table: AnyTable, move: Move, field: Field) -> Flow[Move]:
    """Ask for a field by itself, offering only legal answers. An only possible answer is not asked for."""
    question = ask_values(table, move, field, field_prompt(move, field), legal_answers(table, move, field))
    return move.but(**(only_answer(table, move, field) or (yield from question)))


def ask_values(
    table: AnyTable,
    move: Move,
    field: Field,
    prompt: str,
    options: Answers,
    extras: Sequence[Option[Values | None]] = (),
    *,
    takes_others: bool = False,
) -> Flow[Values]:
    """Ask a field's question, and return the values that the answer sets. `takes_others` allows unlisted answers."""
    numbers = [option for option in options if option.is_number]
    question: Flow[object]
    if own := question_of(field).question:
        question = own(table, move)
    elif isinstance(field.kind, Number) and (numbers or not options):
        others = [option for option in options if not option.is_number]
        amounts = [option.holding(cast(int, option.value[field.name])) for option in numbers]
        question = number(field.kind, prompt, amounts, others=[*others, *extras], none=field.default == 0, id="")
        question = with_each_step(question, partial(_for_typing, move, field))
    elif options:
        another = [_ANOTHER] if takes_others or _is_open_ended(field, has_numbers=False) else []
        question = _choose(table, field, prompt, [*options, *another, *extras])
    else:
        question = ask(field.kind, prompt, table, extras, id="")
    if note := question_of(field).note:
        question = with_detail([note], question)
    answer = yield from for_field(field.name, question)
    if isinstance(answer, Mapping):  # an offered answer, which may fill several fields
        return answer
    companions = set(options[0].value).intersection(*(option.value for option in options)) if options else set()
    return {**dict.fromkeys(companions), field.name: answer}


def _for_typing(move: Move, field: Field, step: Step[object]) -> Step[object]:
    """Return a number's question with the field's hint, and with each number's move to preview."""
    options = []
    for option in step.options:
        made = move.but(**{field.name: option.value})
        is_to_preview = isinstance(option.value, int) and made.is_complete and not option.line
        options.append(replace(option, line=str(made)) if is_to_preview else option)
    return replace(step, options=options, hint=question_of(field).hint or step.hint)


def takes_a_number(field: Field, options: Answers) -> bool:
    """Return whether a terminal answers the field by typing a number and Enter, rather than by one key."""
    is_typed = isinstance(field.kind, Number) and not isinstance(field.kind, Digit)
    return is_typed and (not options or any(option.is_number for option in options))


def only_answer(table: AnyTable, move: Move, field: Field) -> Values:
    """Return the values of a field's only possible answer, or of its proposal, or else {}."""
    if proposal := question_of(field).proposal:
        return {field.name: proposal(table, move)}
    options = legal_answers(table, move, field)
    if len(options) != 1 or _is_open_ended(field, has_numbers=options[0].is_number):
        return {}
    return options[0].value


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


def legal_answers(table: AnyTable, move: Move, field: Field) -> Answers:
    """Return the options for a field that the rules allow, or all if there is none, so that the move can be forced."""
    options = tried_answers(table, move, field)
    return [option for option in options if not option.is_barred] or options


def tried_answers(table: AnyTable, move: Move, field: Field) -> Answers:
    """Return the options for a field, with those barred that would make the move illegal.

    If the rules refuse every one, the fault lies in another field, and none is barred for it.
    """
    options: Answers = []
    if offer := question_of(field).offer:
        options = list(offer(table, move))
    elif isinstance(field.kind, Word):
        options = [Option(label, {field.name: word}, id=word) for word, label in field.kind.labels.items()]
    tried = []
    for option in options:
        made = move.but(**option.value)
        if option.partial or option.is_barred or not made.is_complete:
            tried.append(option)
        else:
            tried.append(replace(option, line=str(made), is_barred=not (table.is_what_if or is_legal(table, made))))
    return options if all(option.is_barred for option in tried) else tried


# The fields of `take` and `skip`, which every game has.


def take_options(table: AnyTable, owed: Owed) -> list[Option[Move]]:
    """Return an option with a `take` move for each alternative of an owed choice."""
    options = []
    for side in owed.options:
        label = say_option(table, side)
        if label[0].isdigit():
            label = f"+{label}"  # or the amount would look like the option's key
        options.append(Option(label, table.verbs["take"](table.name(owed.seat), option=(side,)), icon=side[0].kind))
    return options


def _every_side(table: AnyTable, move: Move) -> list[Option[Values]]:
    owed = table.state.owed_by(table.seat_of(move.player))
    return [option.holding(option.value.values) for each in owed for option in take_options(table, each)]


def option_field(options: Benefits) -> Field:
    """Make the `take` move's field, which says which option of a choice the player takes."""
    return asked(lead("option", options, "Which option?"), FieldQuestion(offer=_every_side))


def kind_field(kinds: Word) -> Field:
    """Make the `skip` move's field, which says which kind of owed thing the player gives up."""
    return asked(Field("kind", kinds, "What do you give up?", bare=True), FieldQuestion(ask=always))
