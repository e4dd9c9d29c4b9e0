"""Asks for one field of a move, offering only the answers that the rules allow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from companion.core.moves import Field, Move
from companion.core.replay import attempt, is_legal
from companion.core.table import AnyTable
from companion.core.values import Name, Number, Word
from companion.forms.fields import Values, asking_of
from companion.forms.number_picker import number_or
from companion.forms.pickers import Unlisted, ask
from companion.forms.steps import Flow, Option, T, choose, with_detail, with_each_step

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
