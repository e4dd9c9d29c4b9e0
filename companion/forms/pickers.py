"""The questions that ask for a value of any kind: a number, a name, a benefit or a list."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from enum import Enum
from functools import partial
from itertools import count
from typing import NamedTuple, TypeGuard, cast

from companion.core.benefits import NOTE, Benefit, Benefits, Counted, Gain, Gains
from companion.core.errors import Refused
from companion.core.lazy import Lazy
from companion.core.limits import NUMBER
from companion.core.table import AnyTable
from companion.core.text.english import capital
from companion.core.text.matching import find
from companion.core.values import (
    AnyKind,
    Digit,
    InSteps,
    Kind,
    ListOf,
    Maybe,
    Name,
    Number,
    Parsed,
    Reading,
    Switch,
    Word,
)
from companion.forms.steps import (
    Flow,
    Option,
    S,
    Step,
    T,
    Takes,
    ask_text,
    choose,
    confirm,
    cut_short,
    numbered,
    put,
    with_id,
)

_ASK_LIST: Lazy[Callable[..., Flow[tuple[Parsed, ...]]]] = Lazy("companion.forms.list_picker:ask_list")
"""A list asks for its items with this module's questions."""
_NUMBERS_ON_A_PAGE = 20
_MOST_ICONS = 6


class Unlisted(Enum):
    """The value of an option such as "more…" or "Another…", which leads to answers that are not listed yet."""

    ANOTHER = "another"
    LESS = "lower numbers"
    MORE = "higher numbers"
    CHOICE = "a choice between two gains"


def ask(
    kind: Kind[T], prompt: str, table: AnyTable | None = None, short_cuts: Sequence[Option[S]] = (), *, id: str
) -> Flow[T | S]:
    """Ask for a value of type `kind`, in one or more steps. `short_cuts` are extra options that answer at once."""
    steps: Flow[T] = steps_for(kind, prompt, Reading(table, prefix=True))
    return with_id(id, with_short_cuts(steps, kind, short_cuts))


def steps_for(kind: AnyKind, prompt: str, reading: Reading) -> Flow[Parsed]:
    """Ask the questions that suit `kind`, which have no id of their own."""
    if kind.picker:
        return (yield from kind.picker()(kind, prompt, reading))
    match kind:
        case Number():
            return (yield from number(kind, prompt, id=""))
        case Switch():
            return (yield from confirm(prompt, "Yes", "No", default=-1, id=""))
        case Word():
            return (yield from choose(prompt, [Option(label, word) for word, label in kind.labels.items()], id=""))
        case Maybe():
            none = Option(capital(kind.label), kind.nothing, key="-", id="none")
            steps = ask(kind.kind, prompt, reading.table, id="")
            return (yield from with_short_cuts(steps, kind.kind, [none], default=0 if kind.is_usual else -1))
        case ListOf():
            return (yield from _ASK_LIST()(kind, prompt, reading))
        case Benefits():  # built like a list that is full after one item
            return (yield from _ASK_LIST()(ListOf(kind, least=1, most=1), prompt, reading))[0]
        case Gains():
            return (yield from _gain(kind, prompt, _gain_options(kind, kind.offered), reading))
        case Name():
            return (yield from _name(kind, prompt, reading.table))
    return (yield from _text(kind, prompt, reading.table, "note", known=[], offered=[]))


class ShortCut(NamedTuple):
    """Wraps an option's value to mark it as the final answer, which skips the remaining steps of the question."""

    value: object
    kind: type
    """The class of `Kind` whose question it answers, to tell nested questions apart."""


def with_short_cuts(flow: Flow[T], kind: AnyKind, short_cuts: Sequence[Option[S]], default: int = 0) -> Flow[T | S]:
    """Add `short_cuts` to the front of `flow`'s first step. Picking one ends the flow with that option's value."""
    if not short_cuts:
        return (yield from flow)
    offered = [option.holding(ShortCut(option.value, type(kind))) for option in short_cuts]

    def offering(step: Step[object]) -> Step[object]:
        options, read = offered, step.read
        dash = next((option for option in offered if option.key == "-"), None)
        # A minus cannot be a key in a typed question, but typed alone it means the same.
        if read and dash and step.takes.is_typed("-"):
            step = replace(step, read=lambda text: dash.value if text == "-" else read(text))
            if default < 0:
                options = [replace(option, key="n") if option is dash else option for option in offered]
        return replace(step, options=[*options, *step.options], default=default)

    def is_short_cut(answer: object) -> TypeGuard[ShortCut]:
        return any(answer == option.value for option in offered)

    answer = yield from cut_short(flow, offering, is_short_cut)
    return cast(S, answer.value) if isinstance(answer, ShortCut) else answer


# Numbers.


def number(
    kind: Number,
    prompt: str,
    options: Sequence[Option[int]] | None = None,
    *,
    others: Sequence[Option[T]] = (),
    none: bool = False,
    id: str,
) -> Flow[int | T]:
    """Ask for a number, offering `options` (or the kind's usual numbers) and then `others`.

    With `none`, the option 0 is labelled "none" and is the default.
    """
    if isinstance(kind, Digit):
        faces = [replace(face, key=str(face.value)) for face in options or _numbers(range(kind.high + 1), kind)]
        return (yield from put(Step[int | T](prompt, [*faces, *others], default=-1, id=id)))
    shown = None if options else kind.usual
    while True:
        numbers = list(options or ()) if shown is None else _numbers(shown, kind)
        default = next((at for at, option in enumerate(numbers) if none and option.value == 0), -1)
        if default >= 0:
            label = "none" if numbers[default].label.isdecimal() else numbers[default].label
            numbers[default] = replace(numbers[default], label=label, key="n", id="0")
        offered: list[Option[int | Unlisted | T]] = list(numbers)
        if shown and shown[0] - shown.step >= kind.low:
            offered.append(Option("less…", Unlisted.LESS, key="<"))
        if not shown or shown[-1] + shown.step <= kind.high:
            offered.append(Option("more…", Unlisted.MORE, key=">"))
        step = Step(prompt, [*offered, *others], kind.parse, "then Enter", default=default, takes=Takes.NUMBER, id=id)
        answer = yield from put(step)
        if not isinstance(answer, Unlisted):
            return answer
        shown = _next_page(shown, answer) if shown else kind.usual


def _numbers(numbers: range, kind: Number) -> list[Option[int]]:
    return [Option(str(each), each) for each in numbers if kind.low <= each <= kind.high]


def _next_page(shown: range, way: Unlisted) -> range:
    span = _NUMBERS_ON_A_PAGE * shown.step
    start = shown[-1] + shown.step if way is Unlisted.MORE else shown[0] - span
    return range(start, start + span, shown.step)


# Names and notes.


def as_typed(kind: Kind[str], text: str, table: AnyTable | None = None) -> str:
    """Parse a typed name or note literally, so that characters such as quotes are not treated as notation."""
    return kind.parse(kind.write(text.strip()), Reading(table))


def _name(kind: Name, prompt: str, table: AnyTable | None) -> Flow[str]:
    known = list(kind.known(table)) if table else []
    if kind.closed and not known:
        raise Refused(f"This game has no {kind.what} yet.")
    offered = [Option(kind.say(name), name) for name in known if kind.closed or not name.isdigit()]
    if kind.closed:
        return (yield from choose(prompt, offered, id=""))
    if not (kind.picked and offered):
        return (yield from _text(kind, prompt, table, kind.what, known, offered))
    picked = yield from choose(prompt, [*offered, Option("A new one…", "", key="+", id="another")], id="")
    return picked or (yield from with_id("new", _text(kind, prompt, table, kind.what, known, offered=[])))


def _text(
    kind: Kind[str], prompt: str, table: AnyTable | None, what: str, known: list[str], offered: list[Option[str]]
) -> Flow[str]:
    """Ask for a name or a note, offering a placeholder such as "Show 2". Typed text is never auto-completed."""
    by_printed_name = {kind.say(option.value): option.value for option in offered}

    def read(text: str) -> str:
        text = text.strip()
        if text in by_printed_name and text not in known:
            return by_printed_name[text]
        return as_typed(kind, text, table)

    stand_in = next(name for each in count(1) if not find(name := f"{what} {each}", known))
    options = [*offered, Option(f"Call it “{kind.say(stand_in)}”", stand_in)]
    hint = "then Enter; Tab completes a known one" if offered else "then Enter"
    return ask_text(prompt, read, options, hint, id="")


def picked_or_typed(
    kind: Name,
    prompt: str,
    options: Iterable[Option[str]],
    another: str,
    table: AnyTable | None = None,
    *,
    id: str,
) -> Flow[str]:
    """Ask for a name, which the user picks from `options` or types. `another` labels the option for a new name."""
    read = partial(as_typed, kind, table=table)
    offered = [*numbered(options), Option(another, "", key="+", id="another")]
    picked = yield from put(
        Step(prompt, offered, read, "or type a new one that starts with a letter", default=-1, id=id)
    )
    return picked or (yield from with_id(id, ask(kind, prompt, table, id="new")))


# Gains and benefits.


def _gain_options(gains: Gains, kinds: Iterable[str], *, with_details: bool = True) -> list[Option[str | Gain]]:
    """Return an option for each of `kinds`. Its value is a `Gain`, or the kind's key if more may have to be asked."""
    options: list[Option[str | Gain]] = []
    for kind in kinds:
        gain_type = gains.types[kind]
        label = capital(gain_type.label)
        if gain_type.is_mostly_one:
            options.append(Option(f"{label} +1", Counted(kind, 1), id=kind))
        elif gain_type is NOTE:
            options.append(Option("Anything else: type it", kind, id=kind))
        else:
            options.append(Option(label, Gain(kind) if gain_type.detail_keys else kind, id=kind))
        for detail, key in gain_type.detail_keys.items() if with_details else ():
            options.append(Option(f"{label} {gain_type.details[0].say(detail)}", Gain(kind, 1, (detail,)), key=key))
    return numbered(options)


def _gain(gains: Gains, prompt: str, options: Sequence[Option[str | Gain]], reading: Reading) -> Flow[Gain]:
    hint = f"or type it: {gains.example}"
    step = Step[str | Gain](prompt, options, lambda text: gains.parse(text, reading), hint, default=-1, id="")
    answer = yield from put(step)
    return answer if isinstance(answer, Gain) else (yield from finish_gain(gains, answer, reading.table))


def finish_gain(gains: Gains, kind: str, table: AnyTable | None) -> Flow[Gain]:
    """Ask for the amount or the details of a gain whose kind is known."""
    gain_type = gains.types[kind]
    if gain_type.usual:
        prompt = f"How {'many' if gain_type.one or gain_type.usual.step > 1 else 'much'} {gain_type.label}?"
        if gain_type.icon:
            rows = [Option(gain_type.icon * each, each, key=str(each)) for each in range(1, _MOST_ICONS + 1)]
            if icons := (yield from choose(prompt, [*rows, Option("Another…", 0, key="+", id="another")], id="icons")):
                return Counted(kind, icons)
        amounts = InSteps(f"{gain_type.label} move in {gain_type.usual.step}s", NUMBER, gain_type.usual)
        return Counted(kind, (yield from number(amounts, prompt, id="amount")))
    details: list[str] = []
    for detail in gain_type.details:
        is_optional = not (gain_type.needs_details or gain_type.plain is None or details)
        no_details = [Option(gain_type.plain or gain_type.label, None, key="0")] if is_optional else []
        answer = yield from ask(detail, f"Which {gain_type.label}?", table, no_details, id=f"detail {len(details) + 1}")
        if answer is None:
            break
        details.append(answer)
    return Gain(kind, 1, tuple(details))


def quick_benefit(
    kind: Benefits, prompt: str, others: Sequence[Option[T]] = (), unlikely: Collection[str] = ()
) -> Flow[Benefit | T]:
    """Ask for a benefit in few keys: one to pick a single gain, and then its amount if it has one.

    `others` are extra options, listed last. The `unlikely` kinds of gain are reached through "Other…".
    """
    gains = kind.gains
    likely = [key for key, gain_type in gains.types.items() if not gain_type.needs_details and key not in unlikely]
    singles = _gain_options(gains, likely, with_details=False)
    options: list[Option[Benefit | Gain | str | Unlisted | T]] = [Option("Nothing", (), key="-"), *singles]
    options += [Option("A choice…", Unlisted.CHOICE, key="/"), Option("Other…", Unlisted.ANOTHER, key="."), *others]
    hint = f"or type it: {gains.example}"
    answer = yield from put(Step(prompt, options, lambda text: kind.parse(text.strip()), hint, default=-1, id=""))
    if answer is Unlisted.CHOICE:
        either = yield from with_id("either", _gain(gains, "What is the first of the two?", singles, Reading()))
        prompt = f"{capital(gains.say(either))}, or what?"
        return (either,), ((yield from with_id("or", _gain(gains, prompt, singles, Reading()))),)
    if isinstance(answer, Unlisted):
        return (yield from ask(kind, prompt, id="other"))
    if isinstance(answer, str):
        answer = yield from finish_gain(gains, answer, None)
    return ((answer,),) if isinstance(answer, Gain) else answer
