"""Asks for a value of any kind, in steps that each take a choice, a number or text."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import singledispatch
from itertools import count

from companion.core.benefits import Benefit, Benefits, Counted, Gain, Gains, Sort
from companion.core.errors import Refused
from companion.core.limits import NUMBER
from companion.core.table import AnyTable
from companion.core.text.english import capital
from companion.core.text.matching import find
from companion.core.values import AnyKind, Kind, ListOf, Maybe, Name, Number, Parsed, Reading, Switch, Word
from companion.forms.list_picker import ListPicker
from companion.forms.number_picker import InSteps, number
from companion.forms.short_cuts import S, Whole, with_short_cuts
from companion.forms.steps import Flow, Option, Step, T, Takes, choose, numbered, put, with_id

__all__ = [
    "Whole",
    "ask",
    "confirm",
    "finish_gain",
    "gain_options",
    "keeps_despite",
    "number",
    "picked_or_typed",
    "steps_for",
    "whole_gain",
]

_MOST_ICONS = 6


class Unlisted(Enum):
    """The answer that what is wanted is not among the options."""

    ANOTHER = "another"


def ask(
    kind: Kind[T], prompt: str, table: AnyTable | None = None, short_cuts: Sequence[Option[S]] = (), *, id: str = ""
) -> Flow[T | S]:
    """The value. `short_cuts` are whole values, offered before any other option of the first step."""
    steps: Flow[T] = steps_for(kind, prompt, Reading(table, prefix=True))
    return with_id(id, with_short_cuts(steps, kind, short_cuts))


def confirm(
    prompt: str, yes: str, no: str, detail: Sequence[str] = (), default: int = 0, *, id: str = ""
) -> Flow[bool]:
    """Every question with a yes and a no has the keys y and n."""
    options = [Option(yes, True, key="y"), Option(no, False, key="n")]
    return put(Step(prompt, options, detail=detail, default=default, id=id))


def keeps_despite(doubts: Sequence[str], detail: Sequence[str] = ()) -> Flow[bool]:
    """Whether an answer stands. It is asked about only if something speaks against it."""
    if not doubts:
        return True
    said = [*detail, *(f"⚠ {doubt}" for doubt in doubts)]
    answers_again = yield from confirm("That looks wrong. Answer again?", "Yes", "No, keep it", said)
    return not answers_again


@singledispatch
def steps_for(kind: AnyKind, prompt: str, reading: Reading) -> Flow[Parsed]:
    """The steps that ask for a kind of value; as text, unless it is registered. A game registers its own kinds here."""
    return (yield from _text(kind, prompt, reading, "note", known=[], offered=[]))


@steps_for.register(Number)
def _number(kind: Number, prompt: str, reading: Reading) -> Flow[int]:
    return number(kind, prompt)


@steps_for.register(Switch)
def _switch(kind: Switch, prompt: str, reading: Reading) -> Flow[bool]:
    return confirm(prompt, "Yes", "No", default=-1)


@steps_for.register(Word)
def _word(kind: Word, prompt: str, reading: Reading) -> Flow[str]:
    return choose(prompt, [Option(label, word) for word, label in kind.labels.items()])


@steps_for.register(Maybe)
def _maybe(kind: Maybe, prompt: str, reading: Reading) -> Flow[object]:
    none = Option(capital(kind.label), kind.nothing, key="-")
    steps = ask(kind.kind, prompt, reading.table)
    return with_short_cuts(steps, kind.kind, [none], default=0 if kind.is_usual else -1)


@steps_for.register(ListOf)
def _list(kind: ListOf[T], prompt: str, reading: Reading) -> Flow[tuple[T, ...]]:
    return ListPicker(kind, prompt, reading, steps_for).run()


@steps_for.register(Benefits)
def _benefit(kind: Benefits, prompt: str, reading: Reading) -> Flow[Benefit]:
    """One benefit is built like a list that is full after one item."""
    (benefit,) = yield from _list(ListOf(kind, least=1, most=1), prompt, reading)
    return benefit


@steps_for.register(Name)
def _name(kind: Name, prompt: str, reading: Reading) -> Flow[str]:
    """The options show the printed names, and hold the saved ones."""
    known = list(kind.known(reading.table)) if reading.table else []
    if kind.closed and not known:
        raise Refused(f"This game has no {kind.what} yet.")
    if kind.closed:
        return (yield from choose(prompt, [Option(kind.say(name), name) for name in known]))
    offered = [Option(kind.say(name), name) for name in known if not name.isdigit()]
    if kind.picked and offered:
        options: list[Option[str | Unlisted]] = [*offered, Option("A new one…", Unlisted.ANOTHER, key="+")]
        answer = yield from choose(prompt, options)
        if answer is not Unlisted.ANOTHER:
            return answer
        offered = []
    return (yield from _text(kind, prompt, reading, kind.what, known, offered))


def _text(
    kind: Kind[str], prompt: str, reading: Reading, what: str, known: list[str], offered: list[Option[str]]
) -> Flow[str]:
    """A name or a note. What is typed is taken as it stands, and never as the start of a known name."""
    by_label = {option.label: option.value for option in offered}

    def read(text: str) -> str:
        text = text.strip()
        if text in by_label and text not in known:
            return by_label[text]
        return kind.parse(kind.write(text), Reading(reading.table))

    stand_in = _unused_name(what, known)
    options = [*offered, Option(f"New: {kind.say(stand_in)}", stand_in)]
    hint = "then Enter; Tab completes a known one" if offered else "then Enter"
    return put(Step(prompt, options, read, hint, default=-1, takes=Takes.TEXT))


def picked_or_typed(
    kind: Name,
    prompt: str,
    options: Iterable[Option[str]],
    another: str,
    table: AnyTable | None = None,
    *,
    id: str = "",
) -> Flow[str]:
    """A name by its one key, or a new one typed at once. `another` labels the way to a name that starts with a key."""

    def read(text: str) -> str:
        return kind.parse(kind.write(text.strip()), Reading(table))

    offered = [*numbered(options), Option(another, "", key="+", id="another")]
    picked = yield from put(
        Step(prompt, offered, read, "or type a new one that starts with a letter", default=-1, id=id)
    )
    return picked or (yield from ask(kind, prompt, table, id=f"{id}.new"))


def _unused_name(what: str, known: list[str]) -> str:
    """Such as "Show 2", for those who would rather not type."""
    candidates = (f"{what} {each}" for each in count(1))
    return next(name for name in candidates if not find(name, known))


@steps_for.register(Gains)
def _gain(gains: Gains, prompt: str, reading: Reading) -> Flow[Gain]:
    """Its kind is picked, and then finished; or the whole gain is typed."""
    options = gain_options(gains, gains.offered)
    hint = f"or type it: {gains.example}"
    answer = yield from put(
        Step[str | Gain](prompt, options, lambda text: gains.parse(text, reading), hint, default=-1)
    )
    return (yield from whole_gain(gains, answer, reading.table))


def whole_gain(gains: Gains, picked: str | Gain, table: AnyTable | None = None) -> Flow[Gain]:
    """The gain that an answer to `gain_options` comes to."""
    if isinstance(picked, Gain):
        return picked
    return (yield from finish_gain(gains, picked, table))


def gain_options(gains: Gains, kinds: Iterable[str], *, with_details: bool = True) -> list[Option[str | Gain]]:
    """A whole gain where one key can say it, and otherwise its kind, to be finished."""
    options: list[Option[str | Gain]] = []
    for kind in kinds:
        sort = gains.sorts[kind]
        label = capital(sort.label)
        if sort.is_mostly_one:
            options.append(Option(f"{label} +1", Counted(kind, 1)))
        else:
            options.append(Option(label, Gain(kind) if sort.detail_keys else kind))
        for detail, key in sort.detail_keys.items() if with_details else ():
            options.append(Option(f"{label} {sort.details[0].say(detail)}", Gain(kind, 1, (detail,)), key=key))
    return numbered(options)


def _icons(sort: Sort, prompt: str) -> Flow[int | None]:
    """None for an amount that has to be typed."""
    if not sort.icon:
        return None
    rows: list[Option[int | None]] = [
        Option(sort.icon * each, each, key=str(each)) for each in range(1, _MOST_ICONS + 1)
    ]
    return (yield from choose(prompt, [*rows, Option("Another…", None, key="+")]))


def finish_gain(gains: Gains, kind: str, table: AnyTable | None, *, named: bool = False) -> Flow[Gain]:
    """Asks for the amount or the details of a gain whose kind is known. With `named`, the details must be given."""
    sort = gains.sorts[kind]
    if sort.usual:
        prompt = f"How much: {sort.label}?" if sort.usual.step == 1 else f"How many {sort.label}?"
        amounts = InSteps(f"{sort.label} move in {sort.usual.step}s", NUMBER, sort.usual)
        amount = (yield from _icons(sort, prompt)) or (yield from number(amounts, prompt))
        return Counted(kind, amount)
    details: list[str] = []
    for detail in sort.details:
        without_details = []
        if not (sort.needs_details or named or details):
            without_details.append(Option(sort.plain or sort.label, None, key="0"))
        answer = yield from ask(detail, f"Which {sort.label}?", table, without_details)
        if answer is None:
            break
        details.append(answer)
    return Gain(kind, 1, tuple(details))
