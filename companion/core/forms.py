"""Guided entry of any move, made from the verb's definition."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.core import whose
from companion.core.errors import Ambiguous, Missing, Unreadable
from companion.core.moves import Field, Move, Verb
from companion.core.notation import recall
from companion.core.pickers import ask, number
from companion.core.replay import attempt, is_legal
from companion.core.settings import SET, Setting, all_settings, correction
from companion.core.steps import Flow, Option, Step, T, Takes, choose, dressed, numbered, under
from companion.core.table import Table
from companion.core.values import PLAYER, Name, Number, Switch, Word
from companion.core.words import capital, cited, find

_PLAIN_NAMES = {
    "gives": "benefits",
    "name": "name it",
    "was": "was before",
    "use": "use Gear",
    "found": "Boosts",
    "time": "day/night",
}
"""For fields whose key would puzzle someone who has not learned the notation."""

_UNPAID = ("money", "volume")
"""The rules that a price too high breaks."""

MORE = "more"
"""The value of the option that every menu ends with."""
_CHANGE = Option("The whole form…", {}, key="f")
_MORE = Option("More…", MORE, key=".")


class Guided(NamedTuple):
    """An option's value that leads through steps of its own to a line."""

    start: Callable[[], Flow[str]]


class Spelled(NamedTuple):
    """An option's value that is a whole line."""

    line: str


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


def menu(prompt: str, options: list[Option], detail: tuple[str, ...] = ()) -> Step:
    """What to do now. An option's value is a move to fill in, `Guided`, `Spelled`, `Passed` or `Open`.

    Enter alone picks nothing, so that one too many after the last move starts no other.
    """
    return Step(prompt, [*numbered(map(_previewed, options)), _MORE], detail=detail, default=-1)


def number_menu(prompt: str, kind: Number, meaning: Callable[[int], Option], most: int) -> Step:
    """A menu whose answer is a number. `meaning` gives the option that each number from 0 stands for."""
    options = [_previewed(meaning(number)) for number in range(most + 1)]
    options[0] = replace(options[0], label="none", key="n")

    def read(text: str) -> Any:
        return meaning(kind.parse(text)).value

    return Step(prompt, [*options, _MORE], read, "then Enter", default=-1, takes=Takes.NUMBER)


def _previewed(option: Option) -> Option:
    if isinstance(option.value, Move) and option.value.is_complete:
        return replace(option, line=str(option.value))
    return option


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
    closing = None
    for field in sorted(move.verb.fields, key=lambda each: (each.name != first, not each.required, not each.early)):
        needed = field.is_needed(move.values)
        if recalled and field.name in move.values:
            move = yield from _for(field, _payable(table, move, field))
        if field.name in move.values or (recalled and field.printed and not needed):
            continue
        if field.early and isinstance(error := attempt(table, move).error, Missing):
            return Unfinished(move, error.key)
        if field.early and field.relevant(table, move):
            move = move.but(**(yield from _for(field, field.early(table, move))))
        elif needed or ((field.ask(table, move) if callable(field.ask) else field.ask) and field.relevant(table, move)):
            if field.closing(table, move) and not review:
                closing = field
            else:
                move = yield from _for(field, _field(table, move, field, again=False))
    if closing:
        return (yield from _close(table, move, closing))
    if review or move.verb.review or attempt(table, move).breaches:
        return (yield from amend(table, move))
    return str(move)


def _close(table: Table[Any], move: Move, field: Field) -> Flow[str]:
    """The last question, which stands in for the filled-in form. Every other field is one key behind it."""
    while _has_a_choice(table, move, field) and not attempt(table, move).breaches:
        question = _answered(table, move, field, again=False, besides=[_CHANGE])
        answered = yield from _for(field, dressed(question, partial(_previewing, move, field)))
        if field.name in answered.values:
            move = yield from _for(field, _payable(table, answered, field))
            return (yield from amend(table, move)) if attempt(table, move).breaches else str(move)
        changes = _changes(table, move, besides=field)
        move = yield from _change(table, move, (yield Step("Change what?", changes, line=str(move), default=-1)))
    return (yield from amend(table, (yield from _for(field, _field(table, move, field, again=False)))))


def _has_a_choice(table: Table[Any], move: Move, field: Field) -> bool:
    return len(_legal(table, move, field)) != 1


def _previewing(move: Move, field: Field, step: Step) -> Step:
    options = [
        replace(each, line=str(move.but(**{field.name: each.value}))) if isinstance(each.value, int) else each
        for each in step.options
    ]
    return replace(step, options=options, line=str(move), hint="then Enter books the move", default=-1)


def amend(table: Table[Any], move: Move) -> Flow[str]:
    """Shows the filled-in form, where any field can be changed, until it is entered."""
    while True:
        move = replace(move, forced=False)
        for field in move.verb.fields:
            if field.is_needed(move.values) and field.name not in move.values:
                move = yield from _for(field, _field(table, move, field, again=False))
        changes = _changes(table, move)
        if attempt(table, move).breaches:
            force = _previewed(Option("Enter it anyway", replace(move, forced=True), key="!"))
            form = Step("The rules refuse this. Change something?", [*changes, force], line=str(move), default=-1)
        else:
            enter = Option("✓ Enter it", move, key="y")
            form = Step(f"{move.verb.title}: is this right?", [enter, *changes], line=str(move))
        if isinstance(answer := (yield form), Move):
            return str(answer)
        move = yield from _change(table, move, answer)


def _changes(table: Table[Any], move: Move, besides: Field | None = None) -> list[Option]:
    fields = [each for each in move.verb.fields if each.name in move.values or each.relevant(table, move)]
    options = numbered(Option(_label(each, move), each) for each in fields if each is not besides)
    if move.player:
        options.append(Option(f"by {move.player}", PLAYER, key="@"))
    return options


def _change(table: Table[Any], move: Move, what: Field | Name) -> Flow[Move]:
    """The move with one field, or its player, changed."""
    if isinstance(what, Name):
        return move.by((yield from ask(PLAYER, "Whose move is it?", table)))
    if isinstance(what.kind, Switch):
        return move.but(**{what.name: not move[what.name] or None})
    return (yield from _for(what, _field(table, move, what, again=True)))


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
    move = yield from _answered(table, move, field, again=again)
    return (yield from _payable(table, move, field))


def _payable(table: Table[Any], move: Move, field: Field) -> Flow[Move]:
    """Asks for a price again for as long as the player cannot pay it, unless the table says that it stands."""
    while field.cheapest and field.name in move.values:
        breaches = attempt(table, field.cheapest(table, move)).breaches
        if not (gap := next((breach.gap for breach in breaches if breach.rule in _UNPAID), None)):
            break
        stands = Option(f"{move[field.name]} stands", {field.name: None}, "the table says so", key="!")
        other = yield from under([f"⚠ {gap}"], _answered(table, move, field, again=False, besides=[stands]))
        if field.name not in other.values:
            break
        move = other
    return move


def _answered(
    table: Table[Any], move: Move, field: Field, *, again: bool, besides: Sequence[Option] = ()
) -> Flow[Move]:
    """The move with one field answered. The first time round, a field with one legal answer is not asked."""
    prompt = f"{move.player} · {field.prompt}" if move.player else field.prompt
    options, kind = _legal(table, move, field), field.kind
    numbers = [each for each in options if each.label.lstrip("-").isdigit()] if isinstance(kind, Number) else []
    is_open = field.open_ended or (isinstance(kind, Name) and not kind.closed) or bool(numbers and field.printed)
    if len(options) == 1 and not again and not is_open and not besides:
        return move.but(**options[0].value)
    extras = list(besides)
    if again and not field.is_needed(move.values):
        extras.append(Option("Leave out", None, key="x"))
    if isinstance(kind, Number) and (numbers or not options):
        extras = [*(each for each in options if each not in numbers), *extras]
        offered = [replace(each, value=each.value[field.name]) for each in numbers]
        flow = number(kind, prompt, None if again and not field.required else offered, none=field.default == 0)
        value = yield from dressed(flow, lambda step: replace(step, options=[*step.options, *extras]))
    elif options:
        if again or is_open:
            extras.insert(0, Option("Another…", _OTHER, key="+"))
        value = yield from choose(prompt, [*options, *extras])
        value = (yield from ask(kind, prompt, table)) if value is _OTHER else value
    else:
        value = yield from ask(kind, prompt, table, extras)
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
        read = partial(printed_step, setting)
        value = yield Step(prompt, options, read, "then Enter", default=-1, takes=Takes.NUMBER)
    else:
        kind = setting.kind
        value = yield from ask(kind, prompt, table)
    return str(correction(table, seat, setting, value))


def printed_step(setting: Setting, typed: str) -> int:
    """The step of a track that shows this value."""
    printed = [str(each) for each in setting.printed]
    if (value := find(typed, printed)) is None:
        raise Unreadable(f"No step of {setting.label} shows {cited(typed)}. It has {', '.join(printed)}.")
    return printed.index(value)


def _any_setting(table: Table[Any]) -> Flow[str]:
    owners = [Option(name, seat) for seat, name in enumerate(table.setup.players)]
    seat = yield from choose("Correct whose books?", [*owners, Option("The table's", None)])
    options = [Option(each.label, each, each.say(each.value)) for at, each in all_settings(table) if at == seat]
    return (yield from correct(table, seat, (yield from choose("Correct what?", options)))) if options else ""


def settle_doubt(error: Ambiguous) -> Flow[str]:
    """Asks which of its meanings an ambiguous move has."""
    options = [Option(label, line, line=line) for label, line in error.choices]
    return str((yield from choose(error.message.split("?")[0] + "?", options)))
