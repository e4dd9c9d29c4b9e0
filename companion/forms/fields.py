"""How guided entry asks for a move's fields. The notation needs none of this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple, cast

from companion.core.benefits import Benefits, Bundle
from companion.core.moves import Field, Move, Verb, lead
from companion.core.owed import say_option
from companion.core.replay import attempt, is_legal
from companion.core.table import AnyTable, Owed
from companion.core.values import Name, Number, Word
from companion.forms.pickers import Unlisted, ask, number_or
from companion.forms.steps import Flow, Option, T, choose, with_detail, with_each_step

Values = Mapping[str, object]
"""Some of a move's fields, by name."""
When = Callable[[AnyTable, Move], bool]
Offer = Callable[[AnyTable, Move], Sequence[Option[Values]]]


def always(table: AnyTable, move: Move) -> bool:
    return True


def never(table: AnyTable, move: Move) -> bool:
    return False


class Detour(NamedTuple):
    """A field that is one key from the closing question, and leads back to it."""

    label: str
    key: str
    question: Callable[[AnyTable, Move], Flow[Values]]


@dataclass(frozen=True)
class FieldQuestion:
    ask: When = never
    """Whether an optional field is asked for without the player's asking."""
    relevant: When = always
    """Whether the field is shown at all."""
    offer: Offer | None = None
    """The legal answers."""
    open_ended: bool = False
    """The offered answers are only the usual ones."""
    question: Callable[[AnyTable, Move], Flow[Values]] | None = None
    """Asked in place of its kind's question, where the wording depends on the fields before it."""
    early: Callable[[AnyTable, Move], Flow[Values]] | None = None
    """Its own steps, taken right after the required fields, because the other answers depend on it."""
    closing: When = never
    """Whether the field is asked last, under the move's preview, so that its answer enters the move."""
    detour: Detour | None = None
    keys_for_all: bool = False
    """Set on the field that names a tile: each remembered one gets a key, though that leaves no letters to search by."""
    cheapest: Callable[[AnyTable, Move], Move] | None = None
    """Set on a field that is a price: the move made whole in the cheapest way, to see whether it can be paid."""


_PLAINLY = FieldQuestion()


@dataclass(frozen=True, eq=False)
class GuidedField(Field):
    asking: FieldQuestion = _PLAINLY


def asked(field: Field, asking: FieldQuestion) -> GuidedField:
    """The field, to be asked for in this way."""
    return GuidedField(**{each.name: getattr(field, each.name) for each in fields(Field)}, asking=asking)


def asking_of(field: Field) -> FieldQuestion:
    return field.asking if isinstance(field, GuidedField) else _PLAINLY


Form = Callable[[AnyTable, Move], Flow[str]]


@dataclass(frozen=True, eq=False)
class GuidedVerb(Verb):
    form: Form | None = None


def with_own_form(verb: Verb, form: Form) -> GuidedVerb:
    """The verb, to be filled in by these steps in place of field after field. They show the move as they see fit."""
    return GuidedVerb(**{each.name: getattr(verb, each.name) for each in fields(Verb)}, form=form)


def own_form(verb: Verb) -> Form | None:
    return verb.form if isinstance(verb, GuidedVerb) else None


_UNPAID = ("money", "volume")
"""The rules that a price too high breaks."""

_LEAVE_OUT = Option("Leave out", None, key="x")
_ANOTHER = Option("Another…", Unlisted.ANOTHER, key="+")


def for_field(field: Field, flow: Flow[T]) -> Flow[T]:
    """The same flow, with each step marked as helping to fill the field."""
    return with_each_step(flow, lambda step: replace(step, field=field.name))


def ask_field(table: AnyTable, move: Move, field: Field, *, again: bool = False) -> Flow[Move]:
    """The move with the field answered, and payable if it is a price. `again` is for changing a filled-in form."""
    move = yield from ask_once(table, move, field, again=again)
    return (yield from ask_until_payable(table, move, field))


def ask_until_payable(table: AnyTable, move: Move, field: Field) -> Flow[Move]:
    """Asks for a price again for as long as the player cannot pay it, unless the table says that it stands."""
    while gap := _why_unpayable(table, move, field):
        stands = Option[Values](f"{move[field.name]} stands", {field.name: None}, "the table says so", key="!")
        answered = yield from with_detail([f"⚠ {gap}"], ask_once(table, move, field, besides=[stands]))
        if field.name not in answered.values:
            break
        move = answered
    return move


def _why_unpayable(table: AnyTable, move: Move, field: Field) -> str | None:
    cheapest = asking_of(field).cheapest
    if table.is_what_if or cheapest is None or field.name not in move.values:
        return None
    breaches = attempt(table, cheapest(table, move)).breaches
    return next((breach.gap for breach in breaches if breach.rule in _UNPAID), None)


def ask_once(
    table: AnyTable, move: Move, field: Field, *, again: bool = False, besides: Sequence[Option[Values]] = ()
) -> Flow[Move]:
    """The move with the field answered. `besides` are more options, after the field's own.

    A field with one legal answer is filled in unasked, unless there is anything else that could be said.
    """
    options = legal_answers(table, move, field)
    takes_others = again or _is_open_ended(field, options)
    if len(options) == 1 and not takes_others and not besides:
        return move.but(**options[0].value)
    extras: list[Option[Values | None]] = list(besides)
    if again and not field.is_needed(move.values):
        extras.append(_LEAVE_OUT)
    prompt = f"{move.player} · {field.prompt}" if move.player else field.prompt
    question: Flow[object]
    if own := asking_of(field).question:
        question = own(table, move)
    elif isinstance(field.kind, Number) and (not options or _numbers_among(options, field)):
        question = _number_question(field, field.kind, prompt, options, extras, again=again)
    elif options:
        question = _choice_question(table, field, prompt, options, extras, takes_others=takes_others)
    else:
        question = ask(field.kind, prompt, table, extras)
    answer = yield from for_field(field, question)
    if isinstance(answer, Mapping):  # an offered answer, which may fill several fields
        return move.but(**answer)
    return move.but(**{field.name: answer})


def _numbers_among(options: Sequence[Option[Values]], field: Field) -> list[Option[Values]]:
    """The options that are nothing but a number for the field, and so could as well be typed."""
    if not isinstance(field.kind, Number):
        return []
    return [option for option in options if option.label.lstrip("-").isdigit()]


def _is_open_ended(field: Field, options: Sequence[Option[Values]]) -> bool:
    """Whether there can be answers beyond the options: a new name, or whatever number is printed on a tile."""
    if asking_of(field).open_ended:
        return True
    if isinstance(field.kind, Name):
        return not field.kind.closed
    return field.printed and bool(_numbers_among(options, field))


def _number_question(
    field: Field,
    kind: Number,
    prompt: str,
    options: Sequence[Option[Values]],
    extras: Sequence[Option[Values | None]],
    *,
    again: bool,
) -> Flow[int | Values | None]:
    """An optional number that is being changed is offered the usual numbers, and any other the legal ones."""
    numbers = _numbers_among(options, field)
    others = [option for option in options if option not in numbers]
    offered = []
    if field.required or not again:
        offered = [option.holding(cast(int, option.value[field.name])) for option in numbers]
    return number_or([*others, *extras], kind, prompt, offered, none=field.default == 0)


def _choice_question(
    table: AnyTable,
    field: Field,
    prompt: str,
    options: Sequence[Option[Values]],
    extras: Sequence[Option[Values | None]],
    *,
    takes_others: bool,
) -> Flow[object]:
    offered: list[Option[Values | Unlisted | None]] = list(options)
    if takes_others:
        offered.append(_ANOTHER)
    answer = yield from choose(prompt, [*offered, *extras])
    if answer is Unlisted.ANOTHER:
        return (yield from ask(field.kind, prompt, table))
    return answer


def legal_answers(table: AnyTable, move: Move, field: Field) -> list[Option[Values]]:
    """The answers to offer. Those that complete the move are tried, and the ones that the rules refuse left out.

    If that leaves none, all are offered, so that the move can still be forced.
    """
    options = _all_answers(table, move, field)
    legal = []
    for option in options:
        made = move.but(**option.value)
        if option.partial or not made.is_complete:
            legal.append(option)
        elif is_legal(table, made):
            legal.append(replace(option, line=str(made)))
    return legal or options


def _all_answers(table: AnyTable, move: Move, field: Field) -> list[Option[Values]]:
    if offer := asking_of(field).offer:
        return list(offer(table, move))
    if isinstance(field.kind, Word):
        return [Option(label, {field.name: word}) for word, label in field.kind.labels.items()]
    return []


def _label(table: AnyTable, bundle: Bundle) -> str:
    """With a plus before an amount, so that the amount cannot be taken for the digit that picks the option."""
    said = say_option(table, bundle)
    return f"+{said}" if said[0].isdigit() else said


def take_options(table: AnyTable, owed: Owed) -> list[Option[Move]]:
    """Each side of an owed choice as a move."""
    take = table.verbs["take"]
    return [Option(_label(table, bundle), take(table.name(owed.seat), option=(bundle,))) for bundle in owed.options]


def _every_side(table: AnyTable, move: Move) -> list[Option[Values]]:
    sides: list[Option[Values]] = []
    for owed in table.state.owed_by(table.seat_of(move.player)):
        sides += [option.holding(option.value.values) for option in take_options(table, owed)]
    return sides


def option_field(options: Benefits) -> Field:
    return asked(lead("option", options, "Which option?"), FieldQuestion(offer=_every_side))


def kind_field(kinds: Word) -> Field:
    return asked(Field("kind", kinds, "Give up what?", bare=True), FieldQuestion(ask=always))
