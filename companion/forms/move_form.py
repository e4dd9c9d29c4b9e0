"""The form for any move, made from its verb's fields."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import TypeGuard, cast

from companion.core import default_player
from companion.core.corrections import SET
from companion.core.errors import Ambiguous, Missing
from companion.core.moves import Field, Move, Verb
from companion.core.notation import parse_move, recall, split_moves
from companion.core.replay import attempt
from companion.core.table import AnyTable
from companion.core.text.matching import find
from companion.core.values import PLAYER, Switch
from companion.forms.correcting import correct_any_setting
from companion.forms.fields import (
    Detour,
    FilledMove,
    Values,
    ask_field,
    ask_once,
    ask_until_payable,
    field_prompt,
    for_field,
    legal_answers,
    own_form,
    question_of,
)
from companion.forms.pickers import ask
from companion.forms.steps import (
    Flow,
    FormField,
    Option,
    Step,
    choose,
    confirm,
    cut_short,
    keyed,
    numbered,
    put,
    with_each_step,
    with_id,
)
from companion.forms.teaching import Rows

_SEARCH = "or type to search"
_WHOLE_FORM = Option[Values]("The whole form…", {}, key="f", id="whole_form")
_UNNAMED_TILE = Option[Values]("Another one", {}, key="0", id="another")


class _ChangePlayer(Enum):
    """The value of the option that changes which player makes the move."""

    PLAYER = "player"


class MissingInForm(Missing):
    """Raised to pause a form while the user is asked for a missing box value. The form restarts from `so_far`."""

    def __init__(self, missing: Missing, so_far: Move) -> None:
        super().__init__(missing.message, missing.key, missing.game)
        self.part, self.so_far = missing.part, so_far


class LineWithRows(str):
    """A move's line that also carries `rows` to save in the box before the move is entered."""

    rows: Rows


def _with_rows(line: str, rows: Rows | None) -> str:
    if not rows:
        return line
    teaching = LineWithRows(line)
    teaching.rows = rows
    return teaching


def any_move(table: AnyTable, verb: Verb | None = None) -> Flow[str]:
    """Ask for a verb unless one is given, then for the player and the fields. Return the move's line."""
    if verb is None:
        options = [Option(each.title, each) for each in table.verbs.values()]
        verb = yield from choose("Which move?", options, hint=_SEARCH, id="verb")
    if verb is SET:
        return (yield from correct_any_setting(table))
    player = None
    if verb.default_player is not default_player.nobody:
        player = yield from ask(PLAYER, f"{verb.title}: who?", table, id="player")
    return (yield from fill(table, verb(player), review=True))


def fill(table: AnyTable, move: Move, *, review: bool = False) -> Flow[str]:
    """Ask for a move's empty fields and return its line, or "" if the move is cancelled.

    1. The verb's `OwnForm` runs. Without one, the tiles that the user has named before are offered.
    2. Each field that is still empty is asked for, if the move needs it or its `FieldQuestion` says so.
    3. The filled-in form is shown if the own form wants that. Without an own form it is shown if `review` or the verb
       wants that, or if the rules refuse the move.
    """
    form = own_form(move.verb)
    tile = {} if form else (yield from _remembered_tile(table, move))

    def steps(move: Move) -> Flow[str]:
        filled = (yield from form(table, move)) if form else FilledMove(move, wants_review=review or move.verb.review)
        if filled is None:
            return ""
        move, closing = yield from _ask_empty_fields(table, filled.move, is_tile=bool(tile), may_close=not review)
        line = str(move)
        if closing:
            line = yield from _ask_last_field(table, move, closing)
        elif filled.wants_review or (not form and _is_refused(table, move)):
            line = yield from _review(table, move)
        return _with_rows(line, filled.rows)

    return (yield from _in_any_order(table, move.but(**tile), steps))


def finish(table: AnyTable, move: Move, rows: Rows | None = None) -> Flow[str]:
    """Ask for the fields that a custom flow left empty, as `fill` would, and return the move's line.

    `rows` are attached to the line, to be saved in the box before the move is entered.
    """
    move, _ = yield from _ask_empty_fields(table, move, is_tile=False, may_close=False)
    return _with_rows(str(move), rows)


def amend(table: AnyTable, move: Move) -> Flow[str]:
    """Show a filled-in form in which any field can be changed, and return the line that is entered."""
    return _in_any_order(table, move, partial(_review, table))


# Filling the fields in any order.


def _in_any_order(table: AnyTable, move: Move, steps: Callable[[Move], Flow[str]]) -> Flow[str]:
    """Run `steps(move)`, letting the user jump to any field. After a jump, ask for that field and restart `steps`."""

    def field_first(move: Move, field: Field) -> Flow[str]:
        return (yield from steps((yield from _ask_out_of_order(table, move, field))))

    flow, answer = steps(move), None
    while True:
        try:
            step = flow.send(answer)
        except StopIteration as done:
            return cast(str, done.value)
        answer = yield replace(step, fields=_form_fields(table, step.move, step.field)) if step.move else step
        if step.move and isinstance(answer, FormField):
            flow, answer = field_first(step.move, step.move.verb.by_name[answer.name]), None


def _form_fields(table: AnyTable, move: Move, current: str) -> tuple[FormField, ...]:
    return tuple(
        FormField(
            field.name,
            table.rules.field_labels.get(field.name, field.name),
            field.kind.say(move[field.name]) if field.name in move.values or isinstance(field.kind, Switch) else None,
            field.is_needed(move.values),
            field.name == current,
        )
        for field in move.verb.fields
        if field.name in move.values or field.name == current or question_of(field).relevant(table, move)
    )


def _ask_out_of_order(table: AnyTable, move: Move, field: Field) -> Flow[Move]:
    """Ask for a field that the user jumped to. The rules are not checked while other required fields are empty."""
    if isinstance(field.kind, Switch) or move.lacking in ([], [field]):
        return (yield from _change(table, move, field))
    value = yield from for_field(move, field.name, ask(field.kind, field_prompt(move, field), table, id=""))
    return move.but(**{field.name: value})


# Filling them in the usual order.


def _remembered_tile(table: AnyTable, move: Move) -> Flow[Values]:
    """Let the user pick a tile that they have named before, newest first. Return its name and printed values, or {}."""
    verb = move.verb
    first_printed = next((field.name for field in verb.fields if field.printed), None)
    if first_printed is None or not verb.known_by or verb.known_by in move.values:
        return {}
    name_field = verb.by_name[verb.known_by]
    has_keys = question_of(name_field).keys_for_all
    options = [_UNNAMED_TILE]
    for name in reversed(list(table.named.get(verb.name, ()))):
        values = recall(verb, name, table)
        fits = first_printed in values and move.values.get(first_printed) in (None, values[first_printed])
        if fits and not find(name, verb.on_table(table)):
            printed = " · ".join(verb.by_name[key].kind.say(value) for key, value in values.items())
            hint = printed if has_keys else "remembered"
            options.append(Option(name_field.kind.say(name), {**values, verb.known_by: name}, hint, id=name))
    if len(options) == 1:
        return {}
    if has_keys:
        return (yield from choose(f"{verb.title}: which?", keyed(options), id="tile"))
    return (yield from choose(f"{verb.title}: which?", options, hint=_SEARCH, id="tile"))


def _ask_empty_fields(
    table: AnyTable, move: Move, *, is_tile: bool, may_close: bool
) -> Flow[tuple[Move, Field | None]]:
    """Ask for the empty fields: required, `early`, then the rest. Return the move and any field put off to the end."""
    closing = None
    for field in sorted(move.verb.fields, key=lambda field: (not field.required, not question_of(field).early)):
        question, is_needed = question_of(field), field.is_needed(move.values)
        if field.name in move.values:
            if is_tile:
                move = yield from ask_until_payable(table, move, field)
            continue
        if is_tile and field.printed and not is_needed:
            continue  # the tile was remembered without it
        if question.early and isinstance(error := attempt(table, move).error, Missing):
            raise MissingInForm(error, move)  # the early question needs that value of the box
        if question.early and question.relevant(table, move):
            move = move.but(**(yield from for_field(move, field.name, question.early(table, move))))
        elif is_needed or (question.ask(table, move) and question.relevant(table, move)):
            if may_close and question.closing(table, move):
                closing = field
            else:
                move = yield from ask_field(table, move, field)
    return move, closing


def _is_refused(table: AnyTable, move: Move) -> bool:
    return not table.is_what_if and bool(attempt(table, move).breaches)


def _ask_last_field(table: AnyTable, move: Move, field: Field) -> Flow[str]:
    """Ask for the form's last field, and return the move's line without a confirmation step.

    Confirmation is still asked for if the field has only one legal answer, or if the rules refuse the move.
    """
    while len(legal_answers(table, move, field)) != 1 and not _is_refused(table, move):
        question = ask_once(table, move, field, besides=[_WHOLE_FORM])
        question = with_each_step(question, partial(_previewing, table, move, field))
        answered = yield from cut_short(question, partial(_with_detours, move), _is_detour)
        if isinstance(answered, Detour):
            move = move.but(**(yield from with_id("detour", answered.question(table, move))))
        elif field.name in answered.values:
            move = yield from ask_until_payable(table, answered, field)
            return (yield from _review(table, move)) if _is_refused(table, move) else str(move)
        else:
            options = _changes(table, move, besides=field)
            part = yield from put(Step("Change what?", options, line=str(move), default=-1, move=move, id="change"))
            move = yield from _change(table, move, part)
    move = yield from ask_field(table, move, field)
    return (yield from _review(table, move))


def _with_detours(move: Move, step: Step[object]) -> Step[object]:
    *options, whole_form = step.options
    for field in move.verb.fields:
        if detour := question_of(field).detour:
            options.append(Option(detour.label, detour, key=detour.key, id=field.name))
    return replace(step, options=[*options, whole_form])


def _is_detour(answer: object) -> TypeGuard[Detour]:
    return isinstance(answer, Detour)


def _previewing(table: AnyTable, move: Move, field: Field, step: Step[object]) -> Step[object]:
    """Return `step` with preview lines added: the move so far, and for each option the move that it would make."""
    options = []
    for option in step.options:
        values = {field.name: option.value} if isinstance(option.value, int) else option.value
        is_answer = isinstance(values, dict) and field.name in values
        options.append(replace(option, line=str(move.but(**cast(Values, values)))) if is_answer else option)
    hint = "then Enter" if table.is_what_if else "then Enter books the move"
    return replace(step, options=options, line=str(move), hint=hint, default=-1)


# The filled-in form.


def _review(table: AnyTable, move: Move) -> Flow[str]:
    while True:
        move = replace(move, forced=False)
        for field in move.verb.fields:
            if field in move.lacking:
                move = yield from ask_field(table, move, field)
        changes = _changes(table, move)
        step: Step[Move | Field | _ChangePlayer]
        if _is_refused(table, move):
            forced = replace(move, forced=True)
            force = Option("Enter it anyway", forced, key="!", line=str(forced), id="force")
            step = Step("The rules refuse this. Change something?", [*changes, force], default=-1, id="refused")
        else:
            enter = Option("✓ Work it out" if table.is_what_if else "✓ Enter it", move, key="y", id="enter")
            step = Step(f"{move.verb.title}: is this right?", [enter, *changes], id="review")
        answer = yield from put(replace(step, line=str(move), move=move))
        if isinstance(answer, Move):
            return str(answer)
        move = yield from _change(table, move, answer)


def _changes(table: AnyTable, move: Move, besides: Field | None = None) -> list[Option[Field | _ChangePlayer]]:
    """Return an option for each field that can be changed, and one for the move's player."""
    options: list[Option[Field | _ChangePlayer]] = numbered(
        Option(f"{each.label}…" if each.value is None else f"{each.label}: {each.value}", field)
        for each in _form_fields(table, move, "")
        if (field := move.verb.by_name[each.name]) is not besides
    )
    if move.player:
        options.append(Option(f"by {move.player}", _ChangePlayer.PLAYER, key="@"))
    return options


def _change(table: AnyTable, move: Move, part: Field | _ChangePlayer) -> Flow[Move]:
    """Ask for a field or the player again, and return the changed move. A switch is flipped without a question."""
    if part is _ChangePlayer.PLAYER:
        return move.by((yield from ask(PLAYER, "Whose move is it?", table, id="player")))
    if isinstance(part.kind, Switch):
        return move.but(**{part.name: None if move[part.name] else True})
    return (yield from ask_field(table, move, part, again=True))


# Questions before and after a form.


def with_confirmation(table: AnyTable, flow: Flow[str]) -> Flow[str]:
    """Run `flow`, then ask to confirm its move if that is a turn's action and the last step did not preview it.

    This is for a front end that cannot preview an option before it is picked.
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
            enter = Option("✓ Enter it", line, id="enter")
            yield from put(Step(f"{move.verb.title}: is this right?", [enter], line=line, id="review"))
    return line


def fill_if_insisted(reason: str, table: AnyTable, move: Move) -> Flow[str]:
    """Show `reason`, why the rules forbid `move`. Run its form if the players insist, and otherwise return ""."""
    if (yield from confirm(reason, "The table says otherwise…", "Choose another action", default=1, id="despite")):
        return (yield from fill(table, move))
    return ""


def which_meaning(error: Ambiguous) -> Flow[str]:
    """Ask which meaning of an ambiguous move was intended, and return the line for that meaning."""
    return choose(error.message, [Option(label, line, line=line) for label, line in error.choices], id="meaning")
