"""Asks for a value of any kind, in steps that each take one key or one click."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from companion.core.benefits import Benefit, Benefits, Counted, Gain, Gains
from companion.core.errors import Unreadable
from companion.core.steps import Flow, Option, Step, choose, dressed, numbered
from companion.core.table import Table
from companion.core.values import Kind, ListOf, Maybe, Name, Number, Reading, Switch, Word
from companion.core.words import capital, find


class Whole(NamedTuple):
    """An answer that cuts the steps short: the whole value, typed at once or taken from a short cut."""

    value: Any
    kind: Kind
    """Whose steps it cuts short, where one kind's steps lie within another's."""


_DONE, _BACK, _MORE, _LESS, _AND, _OR = (object() for _ in range(6))


def ask(kind: Kind, prompt: str, table: Table[Any] | None = None, short_cuts: Sequence[Option] = ()) -> Flow[Any]:
    """The value. `short_cuts` are whole values, offered before any other option of the first step."""
    cuts = [replace(option, value=Whole(option.value, kind)) for option in short_cuts]
    flow, answer = _ask(kind, prompt, Reading(table, prefix=True)), None
    while True:
        try:
            step = flow.send(answer)
        except StopIteration as done:
            return done.value
        answer = yield _offering(cuts, step)
        if isinstance(answer, Whole) and answer.kind is kind:
            return answer.value
        cuts = []


def _offering(first: Sequence[Option], step: Step) -> Step:
    return replace(step, options=[*first, *step.options], default=0) if first else step


def _ask(kind: Kind, prompt: str, reading: Reading) -> Flow[Any]:
    if own := getattr(kind, "ask", None):
        return (yield from own(prompt, reading.table))
    if isinstance(kind, Number):
        return (yield from number(kind, prompt))
    if isinstance(kind, Switch):
        return (yield Step(prompt, [Option("No", False, key="n"), Option("Yes", True, key="y")]))
    if isinstance(kind, Word):
        return (yield from choose(prompt, [Option(label, word) for word, label in kind.labels.items()]))
    if isinstance(kind, Maybe):
        return (yield from ask(kind.kind, prompt, reading.table, [Option(capital(kind.label), kind.nothing, key="-")]))
    if isinstance(kind, Gains):
        return (yield from _gain(kind, prompt, reading))
    if isinstance(kind, Benefits | ListOf):
        return (yield from _items(kind, prompt, reading))
    known = list(kind.known(reading.table)) if isinstance(kind, Name) and reading.table else []
    if isinstance(kind, Name) and kind.closed:
        return (yield from choose(prompt, [Option(name, name) for name in known]))
    options = [Option(name, name) for name in known if not name.isdigit()]
    what = kind.what if isinstance(kind, Name) else "note"
    stand_in = next(name for n in range(1, len(known) + 2) if not find(name := f"{what} {n}", known))
    options.append(Option(f"New: {stand_in}", stand_in))
    return (yield from choose(prompt, options, read=lambda text: _name(kind, text, reading), hint="or type a name"))


def _name(kind: Kind, text: str, reading: Reading) -> Any:
    return kind.parse(kind.write(text.strip()), reading)


def number(kind: Number, prompt: str, options: Sequence[Option] | None = None) -> Flow[Any]:
    """Where every usual answer is one digit, that digit answers at once; otherwise a number is typed, or clicked."""
    shown = kind.usual
    while True:
        chips = list(options or [Option(str(n), n) for n in shown if kind.low <= n <= kind.high])
        instant = shown[-1] < 10 and all(option.value < 10 for option in chips)
        chips = [replace(chip, key=str(chip.value)) if instant and chip.value >= 0 else chip for chip in chips]
        default = next((at for at, chip in enumerate(chips) if chip.value == 0 and shown[-1] < 10), -1)
        if not options and shown[0] - shown.step >= kind.low:
            chips.append(Option("less…", _LESS, key="<"))
        if not options and shown[-1] + shown.step <= kind.high:
            chips.append(Option("more…", _MORE, key=">"))
        hint = "press its number" if instant else "type a number, then Enter"
        answer = yield Step(prompt, chips, kind.parse, hint, default=default)
        if answer not in (_MORE, _LESS):
            return answer
        span = 20 * shown.step
        start = shown[-1] + shown.step if answer is _MORE else shown[0] - span
        shown = range(start, start + span, shown.step)


def _gain(gains: Gains, prompt: str, reading: Reading) -> Flow[Gain]:
    options = [Option(capital(sort.label), kind) for kind, sort in gains.sorts.items()]
    kind = yield from choose(
        prompt, options, read=lambda text: gains.parse(text, reading), hint=f"or type it: {gains.example}"
    )
    return kind if isinstance(kind, Gain) else (yield from finish_gain(gains, kind, reading.table))


def finish_gain(gains: Gains, kind: str, table: Table[Any] | None, *, named: bool = False) -> Flow[Gain]:
    """Asks for the amount or the details of a gain whose kind is known."""
    sort = gains.sorts[kind]
    if sort.usual:
        amounts = Number(0, usual=sort.usual)
        if sort.usual.step == 1:
            return Counted(kind, (yield from number(amounts, f"How much: {sort.label}?")))
        options = [*(Option(f"{n} {sort.label}", n) for n in sort.usual), Option("more…", None, key=">")]
        amount = yield from choose(f"How many {sort.label}?", options)
        return Counted(kind, amount or (yield from number(amounts, f"How many {sort.label}?")))
    details: list[str] = []
    for detail in sort.details:
        plain = [] if sort.needs_details or named or details else [Option(sort.plain or sort.label, None, key="0")]
        if (answer := (yield from ask(detail, f"Which {sort.label}?", table, plain))) is None:
            break
        details.append(answer)
    return Gain(kind, 1, tuple(details))


def _items(kind: ListOf | Benefits, prompt: str, reading: Reading) -> Flow[Any]:
    """Builds a list item by item. One benefit is built like a list that is full after one item."""
    row = kind if isinstance(kind, ListOf) else ListOf(kind, least=1, most=1)
    benefits = row.item if isinstance(row.item, Benefits) else None
    items: list[Any] = []
    problem: list[str] = []
    while True:
        full = len(items) == row.most
        controls = [Option("Done" if items else "None", _DONE)] if len(items) >= row.least else []
        if not full or benefits or problem:
            if benefits and items and items[-1]:
                controls += [Option("…and also", _AND, key="+"), Option("…or instead", _OR, key="/")]
            if benefits and row.least and not full:
                controls.append(Option("Nothing", (), key="-"))
            controls += [Option("Take one back", _BACK, key="<")] if items else []
            detail = [f"So far: {ListOf.say(row, items)}", *problem] if items else []
            label = (
                ""
                if full or row.most == 1
                else row.labels[len(items)]
                if row.labels
                else f"{row.each} {len(items) + 1}"
            )
            answer = yield from _item(row, f"{prompt} · {label}" if label else prompt, reading, controls, detail, full)
        else:
            answer = _DONE
        problem = []
        if answer is _BACK:
            items.pop()
        elif benefits and answer in (_AND, _OR):
            gain = yield from _gain(benefits.gains, "And what as well?" if answer is _AND else "Or what?", reading)
            last: Benefit = items[-1]
            items[-1] = (*last[:-1], (*last[-1], gain)) if answer is _AND else (*last, (gain,))
        else:
            typed = isinstance(answer, _Typed)
            items += answer.items[: row.most - len(items)] if typed else [] if answer is _DONE else [answer]
            if answer is _DONE or (typed and len(answer.items) == len(items) >= max(row.least, min(2, row.most))):
                try:
                    return row.checked(items) if row is kind else items[0]
                except Unreadable as error:
                    problem = [error.message]


class _Typed(NamedTuple):
    items: list[Any]


def _item(
    row: ListOf, prompt: str, reading: Reading, controls: list[Option], detail: list[str], full: bool
) -> Flow[Any]:
    """The next item, several typed at once, or one of the controls."""
    item = row.item
    asked = item.gains if isinstance(item, Benefits) else item

    def read(text: str) -> Whole:
        typed = ListOf(item, joint=row.joint, least=1, most=row.most).parse(text.strip(), reading)
        return Whole(_Typed(list(typed)), asked)

    if full:
        return (yield Step(prompt, controls, detail=detail))
    first = True
    typed_row = row.joint == " " and isinstance(item, Number) and item.high > 9

    def dress(step: Step) -> Step:
        nonlocal first
        if first and typed_row:  # a digit would answer at once, and so cut off a row that is typed whole
            step = replace(
                step, options=[replace(each, key="") if each.key.isdigit() else each for each in step.options]
            )
        if first:
            has_default = any(option.value is _DONE for option in controls)
            hint = "or type them all, with spaces between" if row.most > 1 else "or type it"
            if isinstance(item, Benefits):
                hint += f": {item.gains.example}{f' - {item.gains.example}' * (row.most > 1 and row.least > 0)}"
            step = replace(step, read=read, hint=hint, default=0 if has_default else -1)
        first = False
        return replace(step, detail=[*detail, *step.detail])

    answer = yield from dressed(ask(asked, prompt, reading.table, controls), dress)
    return ((answer,),) if isinstance(item, Benefits) and isinstance(answer, Gain) else answer


def confirm(prompt: str, yes: str, no: str, detail: Sequence[str] = ()) -> Flow[bool]:
    return bool((yield Step(prompt, numbered([Option(yes, True), Option(no, False)]), detail=detail)))
