"""Asks for a value of any kind, in steps that each take a choice, a number or text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch
from typing import Any, NamedTuple

from companion.core.benefits import Benefit, Benefits, Counted, Gain, Gains, Sort
from companion.core.errors import Unreadable
from companion.core.table import AnyTable
from companion.core.text.english import capital, counted
from companion.core.text.matching import find
from companion.core.values import PLAIN, Digit, Kind, ListOf, Maybe, Name, Number, Reading, Switch, Word
from companion.guide.steps import Flow, Option, Step, Takes, choose, numbered, put, with_each_step


class Whole(NamedTuple):
    """An answer that cuts the steps short: the whole value, typed at once or taken from a short cut."""

    value: Any
    kind: Kind
    """Whose steps it cuts short, where one kind's steps lie within another's."""


_DONE, _BACK, _MORE, _LESS, _AND, _OR, _NEW = (object() for _ in range(7))


def ask(kind: Kind, prompt: str, table: AnyTable | None = None, short_cuts: Sequence[Option] = ()) -> Flow[Any]:
    """The value. `short_cuts` are whole values, offered before any other option of the first step."""
    cuts = [replace(option, value=Whole(option.value, kind)) for option in short_cuts]
    flow, answer = steps_for(kind, prompt, Reading(table, prefix=True)), None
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
    if not first:
        return step
    step = replace(step, options=[*first, *step.options], default=0)
    read, dash = step.read, next((option for option in first if option.key == "-"), None)
    if read and dash and step.takes.is_typed("-"):
        return replace(step, read=lambda text: dash.value if text == "-" else read(text))
    return step


@singledispatch
def steps_for(kind: Kind, prompt: str, reading: Reading) -> Flow[Any]:
    """The steps that ask for a kind of value. A game registers its own kinds here."""
    if own := getattr(kind, "ask", None):
        return (yield from own(prompt, reading.table))
    if isinstance(kind, Number):
        return (yield from number(kind, prompt))
    if isinstance(kind, Switch):
        return (yield Step(prompt, [Option("Yes", True, key="y"), Option("No", False, key="n")], default=-1))
    if isinstance(kind, Word):
        return (yield from choose(prompt, [Option(label, word) for word, label in kind.labels.items()]))
    if isinstance(kind, Maybe):
        return (yield from ask(kind.kind, prompt, reading.table, [Option(capital(kind.label), kind.nothing, key="-")]))
    if isinstance(kind, Gains):
        return (yield from _gain(kind, prompt, reading))
    if isinstance(kind, Benefits | ListOf):
        return (yield from _items(kind, prompt, reading))
    return (yield from _text(kind, prompt, reading))


def _text(kind: Kind, prompt: str, reading: Reading) -> Flow[Any]:
    """A name or a note. What is typed is taken as it stands, and never as the start of a known name."""
    known = list(kind.known(reading.table)) if isinstance(kind, Name) and reading.table else []
    if isinstance(kind, Name) and kind.closed:
        return (yield from choose(prompt, [Option(name, name) for name in known]))
    options = [Option(name, name) for name in known if not name.isdigit()]
    what = kind.what if isinstance(kind, Name) else "note"
    if isinstance(kind, Name) and kind.picked and options:
        if (name := (yield from choose(prompt, [*options, Option("A new one…", _NEW, key="+")]))) is not _NEW:
            return name
        options = []
    stand_in = next(name for n in range(1, len(known) + 2) if not find(name := f"{what} {n}", known))

    def read(text: str) -> Any:
        return kind.parse(kind.write(text.strip()), Reading(reading.table))

    hint = "then Enter; Tab completes a known one" if options else "then Enter"
    options.append(Option(f"New: {stand_in}", stand_in))
    return (yield Step(prompt, options, read, hint, default=-1, takes=Takes.TEXT))


def number(kind: Number, prompt: str, options: Sequence[Option] | None = None, *, none: bool = False) -> Flow[Any]:
    """A number is typed, or one of the usual ones is clicked. With `none`, Enter alone or one key says 0."""
    if isinstance(kind, Digit):
        faces = options or [Option(str(n), n) for n in range(kind.low, kind.high + 1)]
        return (yield Step(prompt, [replace(face, key=str(face.value)) for face in faces], default=-1))
    shown = kind.usual
    while True:
        chips = list(options or [Option(str(n), n) for n in shown if kind.low <= n <= kind.high])
        default = next((at for at, chip in enumerate(chips) if none and chip.value == 0), -1)
        if default >= 0:
            chips[default] = replace(chips[default], label="none", key="n")
        if not options and shown[0] - shown.step >= kind.low:
            chips.append(Option("less…", _LESS, key="<"))
        if options or shown[-1] + shown.step <= kind.high:
            chips.append(Option("more…", _MORE, key=">"))
        answer = yield Step(prompt, chips, kind.parse, "then Enter", default=default, takes=Takes.NUMBER)
        if answer not in (_MORE, _LESS):
            return answer
        if options:
            options = None
            continue
        span = 20 * shown.step
        start = shown[-1] + shown.step if answer is _MORE else shown[0] - span
        shown = range(start, start + span, shown.step)


def _gain(gains: Gains, prompt: str, reading: Reading) -> Flow[Gain]:
    options = [Option(capital(sort.label), kind) for kind, sort in gains.sorts.items()]
    kind = yield from put(
        Step(
            prompt,
            numbered(options),
            lambda text: gains.parse(text, reading),
            f"or type it: {gains.example}",
            default=-1,
        )
    )
    return kind if isinstance(kind, Gain) else (yield from finish_gain(gains, kind, reading.table))


class Amount(Number):
    """How much a gain gives, in the steps in which the game counts it."""

    def __init__(self, sort: Sort) -> None:
        super().__init__(0, usual=sort.usual)
        self._label = sort.label

    def parse(self, raw: str, reading: Reading = PLAIN) -> int:
        if (amount := super().parse(raw, reading)) % self.usual.step:
            raise Unreadable(f"{self._label} move in {self.usual.step}s, so {amount} cannot be right.")
        return amount


def finish_gain(gains: Gains, kind: str, table: AnyTable | None, *, named: bool = False) -> Flow[Gain]:
    """Asks for the amount or the details of a gain whose kind is known."""
    sort = gains.sorts[kind]
    if sort.usual:
        prompt = f"How much: {sort.label}?" if sort.usual.step == 1 else f"How many {sort.label}?"
        return Counted(kind, (yield from number(Amount(sort), prompt)))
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
        controls = [Option("Done" if items else "None", _DONE, key=".")] if len(items) >= row.least else []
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
            asking = f"{prompt} · {label}" if label else prompt
            answer = yield from _item(row, asking, reading, controls, detail, row.most - len(items))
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
            items += answer.items if typed else [] if answer is _DONE else [answer]
            if answer is _DONE or (typed and len(answer.items) == len(items) >= max(row.least, min(2, row.most))):
                try:
                    return row.checked(items) if row is kind else items[0]
                except Unreadable as error:
                    problem = [error.message]


class _Typed(NamedTuple):
    items: list[Any]


def _item(
    row: ListOf, prompt: str, reading: Reading, controls: list[Option], detail: list[str], room: int
) -> Flow[Any]:
    """The next item, several typed at once, or one of the controls."""
    item = row.item
    asked = item.gains if isinstance(item, Benefits) else item

    def read(text: str) -> Whole:
        typed = ListOf(item, joint=row.joint, least=1, most=row.most).parse(text.strip(), reading)
        if len(typed) > room:
            raise Unreadable(f"There is room for {counted(room, 'more value')} here, not {len(typed)}.")
        return Whole(_Typed(list(typed)), asked)

    if not room:
        return (yield Step(prompt, controls, detail=detail))
    first = True

    def dress(step: Step) -> Step:
        nonlocal first
        if first:
            has_default = any(option.value is _DONE for option in controls)
            hint = "or type them all, with spaces between" if row.most > 1 else "or type it"
            if step.takes is not Takes.CHOICE and row.most > 1:
                hint = "or all of them with spaces between, then Enter"
            if isinstance(item, Benefits):
                hint += f": {item.gains.example}{f' - {item.gains.example}' * (row.most > 1 and row.least > 0)}"
            step = replace(step, read=read, hint=hint, default=0 if has_default else -1)
        first = False
        return replace(step, detail=[*detail, *step.detail])

    answer = yield from with_each_step(ask(asked, prompt, reading.table, controls), dress)
    return ((answer,),) if isinstance(item, Benefits) and isinstance(answer, Gain) else answer


def confirm(prompt: str, yes: str, no: str, detail: Sequence[str] = (), default: int = 0) -> Flow[bool]:
    """Every question with a yes and a no has the keys y and n."""
    options = [Option(yes, True, key="y"), Option(no, False, key="n")]
    return bool((yield Step(prompt, options, detail=detail, default=default)))
