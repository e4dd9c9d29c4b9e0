"""Guided entry of any move, made from the verb's definition."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.core import whose
from companion.core.errors import Ambiguous, Missing
from companion.core.moves import Field, Move, Verb
from companion.core.notation import recall
from companion.core.pickers import ask, number
from companion.core.replay import attempt, is_legal
from companion.core.settings import SET, Setting, all_settings, correction
from companion.core.steps import Flow, Option, Step, T, choose, dressed, numbered
from companion.core.table import Table
from companion.core.values import PLAYER, Name, Number, Switch, Word
from companion.core.words import capital, find

_PLAIN_NAMES = {
    "gives": "benefits",
    "name": "name it",
    "was": "was before",
    "use": "use Gear",
    "found": "Boosts",
    "time": "day/night",
}
"""For fields whose key would puzzle someone who has not learned the notation."""

MORE = "more"
"""The value of the option that every menu ends with."""


class Guided(NamedTuple):
    """An option's value that leads through steps of its own to a line."""

    start: Callable[[], Flow[str]]


class Unfinished(str):
    """A move's line, whose form can only go on once the box has answered `key`."""

    move: Move
    key: str

    def __new__(cls, move: Move, key: str) -> "Unfinished":
        line = super().__new__(cls, move)
        line.move, line.key = move, key
        return line


def guided(flow: Callable[..., Flow[str]], *arguments: object, **options: object) -> Guided:
    return Guided(partial(flow, *arguments, **options))


def menu(prompt: str, options: list[Option], detail: tuple[str, ...] = (), default: int = 0) -> Step:
    """What to do now. An option's value is a move to fill in, `Guided`, `Passed` or `Open`."""
    previewed = [
        replace(each, line=str(each.value)) if isinstance(each.value, Move) and each.value.is_complete else each
        for each in options
    ]
    return Step(prompt, [*numbered(previewed), Option("More…", MORE, key=".")], detail=detail, default=default)


def any_move(table: Table[Any], chosen: Verb | None = None) -> Flow[str]:
    """Reaches every verb, for any player."""
    verb = chosen or (
        yield from choose("Which move? Type to search", [Option(verb.title, verb) for verb in table.verbs.values()])
    )
    if verb is SET:
        return (yield from _any_setting(table))
    move = verb()
    if verb.whose is not whose.nobody:
        move = move.by((yield from ask(PLAYER, f"{verb.title}: who?", table)))
    return (yield from fill(table, move, review=True))


def fill(table: Table[Any], move: Move, *, review: bool = False, first: str = "") -> Flow[str]:
    """Asks for what the move lacks, starting with the field `first`, and returns its line."""
    move, recalled = yield from _by_name(table, move)
    for field in sorted(move.verb.fields, key=lambda each: (each.name != first, not each.required, not each.early)):
        needed = field.is_needed(move.values)
        if field.name in move.values or (recalled and field.printed and not needed):
            continue
        if field.early and isinstance(error := attempt(table, move).error, Missing):
            return Unfinished(move, error.key)
        if field.early and field.relevant(table, move):
            move = move.but(**(yield from _for(field, field.early(table, move))))
        elif needed or ((field.ask(table, move) if callable(field.ask) else field.ask) and field.relevant(table, move)):
            move = yield from _for(field, _field(table, move, field, again=False))
    if review or move.verb.review or attempt(table, move).breaches:
        return (yield from amend(table, move))
    return str(move)


def amend(table: Table[Any], move: Move) -> Flow[str]:
    """Shows the filled-in form, where any field can be changed, until it is entered."""
    while True:
        move = replace(move, forced=False)
        for field in move.verb.fields:
            if field.is_needed(move.values) and field.name not in move.values:
                move = yield from _for(field, _field(table, move, field, again=False))
        refused = bool(attempt(table, move).breaches)
        fields = [each for each in move.verb.fields if each.name in move.values or each.relevant(table, move)]
        options = numbered(Option(_label(each, move), each) for each in fields)
        options += [Option(f"by {move.player}", PLAYER, key="@")] if move.player else []
        force = Option("Enter it anyway", True, key="!", line=f"! {move}")
        options = [*options, force] if refused else [Option("✓ Enter it", False), *options]
        prompt = "The rules refuse this. Change something?" if refused else f"{move.verb.title}: is this right?"
        answer = yield Step(prompt, options, line=str(move), default=-1 if refused else 0)
        if isinstance(answer, bool):
            return str(replace(move, forced=answer))
        if answer is PLAYER:
            move = move.by((yield from ask(PLAYER, "Whose move is it?", table)))
        elif isinstance(answer.kind, Switch):
            move = move.but(**{answer.name: not move[answer.name] or None})
        else:
            move = yield from _for(answer, _field(table, move, answer, again=True))


def _for(field: Field, flow: Flow[T]) -> Flow[T]:
    return dressed(flow, lambda step: replace(step, field=field.name))


def _label(field: Field, move: Move) -> str:
    name = _PLAIN_NAMES.get(field.name, field.name)
    if isinstance(field.kind, Switch):
        return f"{name}: {'yes' if move[field.name] else 'no'}"
    return f"{name}: {field.kind.say(move[field.name])}" if field.name in move.values else f"{name}…"


def _by_name(table: Table[Any], move: Move) -> Flow[tuple[Move, bool]]:
    """Offers the tiles that were named before together with the verb's first question."""
    verb = move.verb
    tiles = [
        (name, recall(verb, name, table))
        for name in table.named.get(verb.name, ())
        if not find(name, verb.on_table(table))
    ]
    first = next((field for field in verb.fields if field.printed), None)
    options = [
        Option(name, {**values, verb.known_by: name}, "remembered")
        for name, values in reversed(tiles)
        if first and first.name in values and first.name not in move.values
    ]
    if not options:
        return move, False
    values = yield from choose(f"{verb.title}: which? Type to search", [Option("Another one", {}, key="0"), *options])
    return move.but(**values), bool(values)


def _field(table: Table[Any], move: Move, field: Field, *, again: bool) -> Flow[Move]:
    """The move with one field answered. The first time round, a field with one legal answer is not asked."""
    prompt = f"{move.player} · {field.prompt}" if move.player else field.prompt
    options = _legal(table, move, field)
    kind = field.kind
    are_numbers = isinstance(kind, Number) and all(each.label.lstrip("-").isdigit() for each in options)
    is_open = (isinstance(kind, Name) and not kind.closed) or (are_numbers and field.printed)
    if len(options) == 1 and not again and not is_open:
        return move.but(**options[0].value)
    leave_out = [Option("Leave out", None, key="x")] if again and not field.is_needed(move.values) else []
    if options and isinstance(kind, Number) and are_numbers:
        flow = number(
            kind,
            prompt,
            None if again and not field.required else [replace(each, value=each.value[field.name]) for each in options],
        )
        value = yield from dressed(flow, lambda step: replace(step, options=[*step.options, *leave_out]))
    elif options:
        other = [Option("Another…", _OTHER, key="o")] if again or is_open else []
        value = yield from choose(prompt, [*options, *other, *leave_out])
        value = (yield from ask(kind, prompt, table)) if value is _OTHER else value
    else:
        value = yield from ask(kind, prompt, table, leave_out)
    return move.but(**(value if isinstance(value, Mapping) else {field.name: value}))


_OTHER = object()


def _legal(table: Table[Any], move: Move, field: Field) -> list[Option]:
    """The answers to offer. Those that complete the move are tried, and the ones that the rules refuse left out."""
    if field.offer:
        options = list(field.offer(table, move))
    elif isinstance(field.kind, Word):
        options = [Option(label, {field.name: word}) for word, label in field.kind.labels.items()]
    else:
        return []
    legal = []
    for option in options:
        made = move.but(**option.value)
        if option.partial or not made.is_complete:
            legal.append(option)
        elif is_legal(table, made):
            legal.append(replace(option, line=str(made)))
    return legal or options


def correct(table: Table[Any], seat: int | None, setting: Setting) -> Flow[str]:
    """Asks for a setting's true value, in what is printed on the cardboard."""
    who = "" if seat is None else f"{table.name(seat)}'s "
    prompt = f"{capital(who + setting.label) if seat is None else who + setting.label}: the books say {setting.say(setting.value)}. And the table?"
    if setting.printed:
        options = [Option(str(label), at) for at, label in enumerate(setting.printed)]
        value = yield Step(prompt, options, default=min(setting.value, len(options) - 1))
    else:
        kind = setting.kind
        value = yield from ask(kind, prompt, table)
    return str(correction(table, seat, setting, value))


def _any_setting(table: Table[Any]) -> Flow[str]:
    owners = [Option(name, seat) for seat, name in enumerate(table.setup.players)]
    seat = yield from choose("Correct whose books?", [*owners, Option("The table's", None)])
    options = [Option(each.label, each, each.say(each.value)) for at, each in all_settings(table) if at == seat]
    return (yield from correct(table, seat, (yield from choose("Correct what?", options)))) if options else ""


def settle_doubt(error: Ambiguous) -> Flow[str]:
    """Asks which of its meanings an ambiguous move has."""
    options = [Option(label, line, line=line) for label, line in error.choices]
    return str((yield from choose(error.message.split("?")[0] + "?", options)))
