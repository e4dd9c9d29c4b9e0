"""Guided entry of any move, made from the verb's definition."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import TypeGuard

from companion.core import whose
from companion.core.corrections import SET
from companion.core.errors import Ambiguous, Missing
from companion.core.moves import Field, Move, Verb
from companion.core.notation import parse_move, recall, split_moves
from companion.core.replay import attempt
from companion.core.table import AnyTable
from companion.core.text.matching import find
from companion.core.values import PLAYER, Switch
from companion.forms.correcting import any_setting
from companion.forms.fields import (
    Detour,
    Values,
    ask_field,
    ask_once,
    ask_until_payable,
    asking_of,
    for_field,
    legal_answers,
    own_form,
)
from companion.forms.pickers import ask, cut_short
from companion.forms.steps import (
    ENTER_IT,
    WORK_IT_OUT,
    Flow,
    Option,
    Step,
    choose,
    confirm,
    keyed,
    numbered,
    put,
    with_each_step,
)

_PLAIN_NAMES = {
    "gives": "benefits",
    "name": "name it",
    "was": "was before",
    "use": "use a card",
    "manager": "Manager's ability",
    "loses": "losses",
    "found": "Boosts",
    "time": "day/night",
}
"""For fields whose key would puzzle someone who has not learned the notation."""

_SEARCH = "or type to search"
_WHOLE_FORM = Option[Values]("The whole form…", {}, key="f", id="whole_form")
_UNNAMED_TILE = Option[Values]("Another one", {}, key="0", id="another")


class Mover(Enum):
    """The one part of a form that is no field: whose move it is."""

    PLAYER = "player"


class Unfinished(Missing):
    """A form that can only go on, with `so_far`, once the box has answered `key`."""

    def __init__(self, missing: Missing, so_far: Move) -> None:
        super().__init__(missing.message, missing.key, missing.game)
        self.part, self.so_far = missing.part, so_far


def any_move(table: AnyTable, chosen: Verb | None = None) -> Flow[str]:
    """Reaches every verb, for any player."""
    verb = chosen
    if verb is None:
        options = [Option(each.title, each) for each in table.verbs.values()]
        verb = yield from choose("Which move?", options, hint=_SEARCH)
    if verb is SET:
        return (yield from any_setting(table))
    player = None
    if verb.whose is not whose.nobody:
        player = yield from ask(PLAYER, f"{verb.title}: who?", table)
    return (yield from fill(table, verb(player), review=True))


def fill(table: AnyTable, move: Move, *, review: bool = False, first: str = "") -> Flow[str]:
    """Asks for what the move lacks, starting with the field `first`, and returns its line."""
    form = own_form(move.verb)
    if form and not first:
        return (yield from form(table, move))
    return (yield from fill_by_field(table, move, review=review, first=first))


def fill_by_field(table: AnyTable, move: Move, *, review: bool = False, first: str = "") -> Flow[str]:
    """Like `fill`, whether or not the verb has a form of its own.

    1. The tiles that were named before are offered. One that is picked fills in its printed fields.
    2. Each empty field is asked for if the move needs it or its `Asking` says so.
    3. The filled-in form is shown if `review` or the verb wants that, or if the rules refuse the move. Where a field is
       the closing one, its question is put last and stands in for the form.
    """
    tile = yield from _remembered_tile(table, move)
    move = move.but(**tile)
    closing = None
    for field in _asking_order(move.verb, first):
        if field.name in move.values:
            if tile:
                move = yield from ask_until_payable(table, move, field)
            continue
        if tile and field.printed and not field.is_needed(move.values):
            continue  # the tile was remembered without it
        if early_steps := _early_steps(table, move, field):
            values = yield from early_steps
            move = move.but(**values)
        elif _is_asked(table, move, field):
            if asking_of(field).closing(table, move) and not review:
                closing = field
            else:
                move = yield from ask_field(table, move, field)
    if closing:
        return (yield from _close(table, move, closing))
    if review or move.verb.review or _is_refused(table, move):
        return (yield from amend(table, move))
    return str(move)


def _asking_order(verb: Verb, first: str) -> list[Field]:
    """`first`, then the required fields, then those that others depend on, then the rest."""
    return sorted(verb.fields, key=lambda field: (field.name != first, not field.required, not asking_of(field).early))


def _early_steps(table: AnyTable, move: Move, field: Field) -> Flow[Values] | None:
    """The field's own steps, if it has any that apply. They rest on the box, so what that lacks is asked for first."""
    asking = asking_of(field)
    if asking.early is None:
        return None
    error = attempt(table, move).error
    if isinstance(error, Missing):
        raise Unfinished(error, move)
    if not asking.relevant(table, move):
        return None
    return for_field(field, asking.early(table, move))


def _is_asked(table: AnyTable, move: Move, field: Field) -> bool:
    asking = asking_of(field)
    return field.is_needed(move.values) or (asking.ask(table, move) and asking.relevant(table, move))


def _is_refused(table: AnyTable, move: Move) -> bool:
    return not table.is_what_if and bool(attempt(table, move).breaches)


def _remembered_tile(table: AnyTable, move: Move) -> Flow[Values]:
    """The name and printed values of the tile that is picked, or none. The latest to be named is offered first."""
    verb = move.verb
    first_printed = next((field for field in verb.fields if field.printed), None)
    if first_printed is None or not verb.known_by or verb.known_by in move.values:
        return {}
    has_keys = asking_of(verb.by_name[verb.known_by]).keys_for_all
    given = move.values.get(first_printed.name)
    options: list[Option[Values]] = []
    for name in reversed(list(table.named.get(verb.name, ()))):
        values = recall(verb, name, table)
        is_of_that_sort = first_printed.name in values and given in (None, values[first_printed.name])
        if is_of_that_sort and not find(name, verb.on_table(table)):
            label = verb.by_name[verb.known_by].kind.say(name)
            printed = " · ".join(verb.by_name[key].kind.say(value) for key, value in values.items())
            options.append(
                Option(label, {**values, verb.known_by: name}, printed if has_keys else "remembered", id=name)
            )
    if not options:
        return {}
    if has_keys:
        return (yield from choose(f"{verb.title}: which?", keyed([_UNNAMED_TILE, *options])))
    return (yield from choose(f"{verb.title}: which?", [_UNNAMED_TILE, *options], hint=_SEARCH))


def _close(table: AnyTable, move: Move, field: Field) -> Flow[str]:
    """The last question, whose answer enters the move. Every other field is one key behind it.

    It cannot stand in for the form where it has only one answer, or where the rules refuse the move already.
    """
    while len(legal_answers(table, move, field)) != 1 and not _is_refused(table, move):
        question = with_each_step(
            ask_once(table, move, field, besides=[_WHOLE_FORM]), partial(_previewing, table, move, field)
        )
        answered = yield from cut_short(question, partial(_with_detours, move), _is_detour)
        if isinstance(answered, Detour):
            move = move.but(**(yield from answered.question(table, move)))
            continue
        if field.name in answered.values:
            move = yield from ask_until_payable(table, answered, field)
            if _is_refused(table, move):
                return (yield from amend(table, move))
            return str(move)
        part = yield from put(Step("Change what?", _parts(table, move, besides=field), line=str(move), default=-1))
        move = yield from _change(table, move, part)
    move = yield from ask_field(table, move, field)
    return (yield from amend(table, move))


def _with_detours(move: Move, step: Step[object]) -> Step[object]:
    detours = filter(None, (asking_of(field).detour for field in move.verb.fields))
    *options, whole_form = step.options
    return replace(step, options=[*options, *(Option(each.label, each, key=each.key) for each in detours), whole_form])


def _is_detour(answer: object) -> TypeGuard[Detour]:
    return isinstance(answer, Detour)


def _previewing(table: AnyTable, move: Move, field: Field, step: Step[object]) -> Step[object]:
    """The closing step, under the move's preview, in which each number previews the move that it would make."""
    options = []
    for option in step.options:
        if isinstance(option.value, int):
            option = replace(option, line=str(move.but(**{field.name: option.value})))
        elif isinstance(option.value, Mapping) and field.name in option.value:
            option = replace(option, line=str(move.but(**option.value)))
        options.append(option)
    hint = "then Enter" if table.is_what_if else "then Enter books the move"
    return replace(step, options=options, line=str(move), hint=hint, default=-1)


def amend(table: AnyTable, move: Move) -> Flow[str]:
    """Shows the filled-in form, where any field can be changed, until it is entered."""
    while True:
        move = replace(move, forced=False)
        for field in move.verb.fields:
            if field.is_needed(move.values) and field.name not in move.values:
                move = yield from ask_field(table, move, field)
        answer = yield from put(_form(table, move))
        if isinstance(answer, Move):
            return str(answer)
        move = yield from _change(table, move, answer)


def _form(table: AnyTable, move: Move) -> Step[Move | Field | Mover]:
    """Its answer is the move to enter, or the part to change."""
    parts = _parts(table, move)
    if _is_refused(table, move):
        forced = replace(move, forced=True)
        force = Option("Enter it anyway", forced, key="!", id="force", line=str(forced) if forced.is_complete else "")
        return Step("The rules refuse this. Change something?", [*parts, force], line=str(move), default=-1)
    enter = Option(WORK_IT_OUT if table.is_what_if else ENTER_IT, move, key="y", id="enter")
    return Step(f"{move.verb.title}: is this right?", [enter, *parts], line=str(move), id="review")


def _parts(table: AnyTable, move: Move, besides: Field | None = None) -> list[Option[Field | Mover]]:
    """What can be changed in the move."""
    fields = [each for each in move.verb.fields if each.name in move.values or asking_of(each).relevant(table, move)]
    options: list[Option[Field | Mover]] = numbered(
        Option(_label(field, move), field) for field in fields if field is not besides
    )
    if move.player:
        options.append(Option(f"by {move.player}", Mover.PLAYER, key="@"))
    return options


def _label(field: Field, move: Move) -> str:
    name = _PLAIN_NAMES.get(field.name, field.name)
    if field.name in move.values or isinstance(field.kind, Switch):
        return f"{name}: {field.kind.say(move[field.name])}"
    return f"{name}…"


def _change(table: AnyTable, move: Move, part: Field | Mover) -> Flow[Move]:
    """The move with one field, or its player, changed. A switch is flipped without a question."""
    if part is Mover.PLAYER:
        player = yield from ask(PLAYER, "Whose move is it?", table)
        return move.by(player)
    if isinstance(part.kind, Switch):
        flipped = None if move[part.name] else True
        return move.but(**{part.name: flipped})
    return (yield from ask_field(table, move, part, again=True))


def with_last_look(table: AnyTable, flow: Flow[str]) -> Flow[str]:
    """For a front end that cannot preview an option before it is picked.

    A turn's action is shown before it is entered, unless the flow's last step has shown just that.
    """
    previewed = ""

    def noted(step: Step[object]) -> Step[object]:
        nonlocal previewed
        previewed = step.line
        return step

    line = yield from with_each_step(flow, noted)
    if line and line != previewed:
        move = parse_move(split_moves(line)[0], table, partial=True)
        if move.verb.action and move.verb.fields and not move.forced and not own_form(move.verb):
            yield from put(
                Step(f"{move.verb.title}: is this right?", [Option(ENTER_IT, line, id="enter")], line=line, id="review")
            )
    return line


def despite(reason: str, table: AnyTable, move: Move) -> Flow[str]:
    """For an action that the rules bar: says why, and fills it in only if the table insists. Else the line is empty."""
    if (yield from confirm(reason, "The table says otherwise…", "Choose another action", default=1)):
        return (yield from fill(table, move))
    return ""


def which_meaning(error: Ambiguous) -> Flow[str]:
    """Asks which of its meanings an ambiguous move has."""
    return choose(error.message, [Option(label, line, line=line) for label, line in error.choices])
