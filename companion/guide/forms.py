"""Guided entry of any move, made from the verb's definition."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.core import whose
from companion.core.corrections import SET
from companion.core.errors import Ambiguous, Missing
from companion.core.moves import Field, Move, Verb
from companion.core.notation import recall
from companion.core.replay import attempt, is_legal
from companion.core.table import AnyTable
from companion.core.text.matching import find
from companion.core.values import PLAYER, Name, Number, Switch, Word
from companion.guide.correcting import any_setting
from companion.guide.fields import asking_of
from companion.guide.menus import previewed
from companion.guide.pickers import ask, number
from companion.guide.steps import Flow, Option, Step, T, choose, numbered, with_detail, with_each_step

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

_CHANGE = Option("The whole form…", {}, key="f")


class Unfinished(Missing):
    """A form that can only go on, with `so_far`, once the box has answered `key`."""

    def __init__(self, missing: Missing, so_far: Move) -> None:
        super().__init__(missing.message, missing.key, missing.game)
        self.so_far = so_far


def any_move(table: AnyTable, chosen: Verb | None = None) -> Flow[str]:
    """Reaches every verb, for any player."""
    verb = chosen or (
        yield from choose("Which move? Type to search", [Option(verb.title, verb) for verb in table.verbs.values()])
    )
    if verb is SET:
        return (yield from any_setting(table))
    move = verb()
    if verb.whose is not whose.nobody:
        move = move.by((yield from ask(PLAYER, f"{verb.title}: who?", table)))
    return (yield from fill(table, move, review=True))


def fill(table: AnyTable, move: Move, *, review: bool = False, first: str = "") -> Flow[str]:
    """Asks for what the move lacks, starting with the field `first`, and returns its line."""
    move, recalled = yield from _by_name(table, move)
    closing = None
    for field in sorted(
        move.verb.fields, key=lambda each: (each.name != first, not each.required, not asking_of(each).early)
    ):
        needed = field.is_needed(move.values)
        if recalled and field.name in move.values:
            move = yield from _for(field, _payable(table, move, field))
        if field.name in move.values or (recalled and field.printed and not needed):
            continue
        if asking_of(field).early and isinstance(error := attempt(table, move).error, Missing):
            raise Unfinished(error, move)
        if asking_of(field).early and asking_of(field).relevant(table, move):
            move = move.but(**(yield from _for(field, asking_of(field).early(table, move))))
        elif needed or (asking_of(field).ask(table, move) and asking_of(field).relevant(table, move)):
            if asking_of(field).closing(table, move) and not review:
                closing = field
            else:
                move = yield from _for(field, _field(table, move, field, again=False))
    if closing:
        return (yield from _close(table, move, closing))
    if review or move.verb.review or attempt(table, move).breaches:
        return (yield from amend(table, move))
    return str(move)


def _close(table: AnyTable, move: Move, field: Field) -> Flow[str]:
    """The last question, which stands in for the filled-in form. Every other field is one key behind it."""
    while _has_a_choice(table, move, field) and not attempt(table, move).breaches:
        question = _answered(table, move, field, again=False, besides=[_CHANGE])
        answered = yield from _for(field, with_each_step(question, partial(_previewing, move, field)))
        if field.name in answered.values:
            move = yield from _for(field, _payable(table, answered, field))
            return (yield from amend(table, move)) if attempt(table, move).breaches else str(move)
        changes = _changes(table, move, besides=field)
        move = yield from _change(table, move, (yield Step("Change what?", changes, line=str(move), default=-1)))
    return (yield from amend(table, (yield from _for(field, _field(table, move, field, again=False)))))


def _has_a_choice(table: AnyTable, move: Move, field: Field) -> bool:
    return len(_legal(table, move, field)) != 1


def _previewing(move: Move, field: Field, step: Step) -> Step:
    options = [
        replace(each, line=str(move.but(**{field.name: each.value}))) if isinstance(each.value, int) else each
        for each in step.options
    ]
    return replace(step, options=options, line=str(move), hint="then Enter books the move", default=-1)


def amend(table: AnyTable, move: Move) -> Flow[str]:
    """Shows the filled-in form, where any field can be changed, until it is entered."""
    while True:
        move = replace(move, forced=False)
        for field in move.verb.fields:
            if field.is_needed(move.values) and field.name not in move.values:
                move = yield from _for(field, _field(table, move, field, again=False))
        changes = _changes(table, move)
        if attempt(table, move).breaches:
            force = previewed(Option("Enter it anyway", replace(move, forced=True), key="!"))
            form = Step("The rules refuse this. Change something?", [*changes, force], line=str(move), default=-1)
        else:
            enter = Option("✓ Enter it", move, key="y")
            form = Step(f"{move.verb.title}: is this right?", [enter, *changes], line=str(move))
        if isinstance(answer := (yield form), Move):
            return str(answer)
        move = yield from _change(table, move, answer)


def _changes(table: AnyTable, move: Move, besides: Field | None = None) -> list[Option]:
    fields = [each for each in move.verb.fields if each.name in move.values or asking_of(each).relevant(table, move)]
    options = numbered(Option(_label(each, move), each) for each in fields if each is not besides)
    if move.player:
        options.append(Option(f"by {move.player}", PLAYER, key="@"))
    return options


def _change(table: AnyTable, move: Move, what: Field | Name) -> Flow[Move]:
    """The move with one field, or its player, changed."""
    if isinstance(what, Name):
        return move.by((yield from ask(PLAYER, "Whose move is it?", table)))
    if isinstance(what.kind, Switch):
        return move.but(**{what.name: not move[what.name] or None})
    return (yield from _for(what, _field(table, move, what, again=True)))


def _for(field: Field, flow: Flow[T]) -> Flow[T]:
    return with_each_step(flow, lambda step: replace(step, field=field.name))


def _label(field: Field, move: Move) -> str:
    name = _PLAIN_NAMES.get(field.name, field.name)
    if isinstance(field.kind, Switch):
        return f"{name}: {'yes' if move[field.name] else 'no'}"
    return f"{name}: {field.kind.say(move[field.name])}" if field.name in move.values else f"{name}…"


def _by_name(table: AnyTable, move: Move) -> Flow[tuple[Move, bool]]:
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


def _field(table: AnyTable, move: Move, field: Field, *, again: bool) -> Flow[Move]:
    move = yield from _answered(table, move, field, again=again)
    return (yield from _payable(table, move, field))


def _payable(table: AnyTable, move: Move, field: Field) -> Flow[Move]:
    """Asks for a price again for as long as the player cannot pay it, unless the table says that it stands."""
    while asking_of(field).cheapest and field.name in move.values:
        breaches = attempt(table, asking_of(field).cheapest(table, move)).breaches
        if not (gap := next((breach.gap for breach in breaches if breach.rule in _UNPAID), None)):
            break
        stands = Option(f"{move[field.name]} stands", {field.name: None}, "the table says so", key="!")
        other = yield from with_detail([f"⚠ {gap}"], _answered(table, move, field, again=False, besides=[stands]))
        if field.name not in other.values:
            break
        move = other
    return move


def _answered(table: AnyTable, move: Move, field: Field, *, again: bool, besides: Sequence[Option] = ()) -> Flow[Move]:
    """The move with one field answered. The first time round, a field with one legal answer is not asked."""
    prompt = f"{move.player} · {field.prompt}" if move.player else field.prompt
    options, kind = _legal(table, move, field), field.kind
    numbers = [each for each in options if each.label.lstrip("-").isdigit()] if isinstance(kind, Number) else []
    is_open = (
        asking_of(field).open_ended or (isinstance(kind, Name) and not kind.closed) or bool(numbers and field.printed)
    )
    if len(options) == 1 and not again and not is_open and not besides:
        return move.but(**options[0].value)
    extras = list(besides)
    if again and not field.is_needed(move.values):
        extras.append(Option("Leave out", None, key="x"))
    if isinstance(kind, Number) and (numbers or not options):
        extras = [*(each for each in options if each not in numbers), *extras]
        offered = [replace(each, value=each.value[field.name]) for each in numbers]
        flow = number(kind, prompt, None if again and not field.required else offered, none=field.default == 0)
        value = yield from with_each_step(flow, lambda step: replace(step, options=[*step.options, *extras]))
    elif options:
        if again or is_open:
            extras.insert(0, Option("Another…", _OTHER, key="+"))
        value = yield from choose(prompt, [*options, *extras])
        value = (yield from ask(kind, prompt, table)) if value is _OTHER else value
    else:
        value = yield from ask(kind, prompt, table, extras)
    return move.but(**(value if isinstance(value, Mapping) else {field.name: value}))


_OTHER = object()


def _legal(table: AnyTable, move: Move, field: Field) -> list[Option]:
    """The answers to offer. Those that complete the move are tried, and the ones that the rules refuse left out."""
    if asking_of(field).offer:
        options = list(asking_of(field).offer(table, move))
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


def which_meaning(error: Ambiguous) -> Flow[str]:
    """Asks which of its meanings an ambiguous move has."""
    options = [Option(label, line, line=line) for label, line in error.choices]
    return str((yield from choose(error.message, options)))
