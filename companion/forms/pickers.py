"""The questions that ask for a value of any kind: a number, a name, a benefit or a list."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from enum import Enum
from functools import partial
from itertools import count
from typing import NamedTuple, TypeGuard, cast

from companion.core.benefits import NOTE, Benefit, Benefits, Bundle, Counted, Gain, Gains
from companion.core.errors import Refused, Unreadable
from companion.core.limits import NUMBER
from companion.core.table import AnyTable
from companion.core.text.english import capital, counted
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
    KEYS_ONLY,
    LIST,
    Flow,
    Option,
    S,
    Step,
    StepChange,
    T,
    Takes,
    choose,
    confirm,
    cut_short,
    numbered,
    put,
    with_detail,
    with_id,
)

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
    steps: Flow[T] = _steps_for(kind, prompt, Reading(table, prefix=True))
    return with_id(id, _with_short_cuts(steps, kind, short_cuts))


def _steps_for(kind: AnyKind, prompt: str, reading: Reading) -> Flow[Parsed]:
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
            return (yield from _with_short_cuts(steps, kind.kind, [none], default=0 if kind.is_usual else -1))
        case ListOf():
            return (yield from _ListPicker(kind, prompt, reading).run())
        case Benefits():  # built like a list that is full after one item
            return (yield from _ListPicker(ListOf(kind, least=1, most=1), prompt, reading).run())[0]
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


def _with_short_cuts(flow: Flow[T], kind: AnyKind, short_cuts: Sequence[Option[S]], default: int = 0) -> Flow[T | S]:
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
    options = [*offered, Option(f"New: {kind.say(stand_in)}", stand_in)]
    hint = "then Enter; Tab completes a known one" if offered else "then Enter"
    return put(Step(prompt, options, read, hint, default=-1, takes=Takes.TEXT, id=""))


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
        prompt = f"How much {gain_type.label}?" if gain_type.usual.step == 1 else f"How many {gain_type.label}?"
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
        either = yield from with_id("either", _gain(gains, "Either?", singles, Reading()))
        return (either,), ((yield from with_id("or", _gain(gains, "Or?", singles, Reading()))),)
    if isinstance(answer, Unlisted):
        return (yield from ask(kind, prompt, id="other"))
    if isinstance(answer, str):
        answer = yield from finish_gain(gains, answer, None)
    return ((answer,),) if isinstance(answer, Gain) else answer


# Lists.


class _Control(Enum):
    """A command given while building a list, such as Done, instead of the next item."""

    DONE = "done"
    TAKE_BACK = "remove the latest item"
    AND = "add a gain to the latest benefit"
    OR = "add an alternative to the latest benefit"


class _Items(NamedTuple):
    """One or more items that the user gave, to append to the list being built."""

    values: tuple[Parsed, ...]
    were_typed: bool = False


_NO_BENEFIT = _Items(((),))
"""One item, the empty benefit, for a space on a track that gives nothing."""


def _is_items(answer: object) -> TypeGuard[_Items]:
    return isinstance(answer, _Items)


def grows_by_item(kind: AnyKind) -> TypeGuard[ListOf[Parsed]]:
    """Return whether `kind` is a list that is whole after every item, so that a card can add them one at a time."""
    return type(kind) is ListOf and kind.least <= 1 and not kind.picker


def one_more(
    kind: ListOf[Parsed],
    prompt: str,
    items: Sequence[Parsed],
    table: AnyTable,
    usual: Sequence[Option[object]],
    is_needed: bool,
) -> Flow[tuple[tuple[Parsed, ...], bool]]:
    """Ask for one change to a list on a card. Return its items, and whether the user has said that these are all.

    `usual` are whole items to offer. Done is left off the card, whose button says as much, unless the list `is_needed`
    and it stands for "None".
    """
    picker = _ListPicker(kind, prompt, Reading(table, prefix=True), items)

    off_card = {"and", *(["done"] if items or not is_needed else [])}

    def on_card(step: Step[object]) -> Step[object]:
        offered = [*step.options, *(option.holding(_Items((option.value,))) for option in usual)]
        offered.sort(key=lambda option: option.part == LIST and option.id != "done")  # they come and go, so go last
        options = [replace(each, part=KEYS_ONLY) if each.id in off_card else each for each in offered]
        return replace(step, prompt=prompt, options=options)

    is_done = yield from picker.change(on_card)
    return tuple(picker.items), is_done


class _ListPicker:
    """Asks for a list one item at a time. The user can also pick a `_Control`, or type several items at once.

    A list of benefits asks for one gain as each item. `AND` and `OR` then add to that benefit.
    """

    def __init__(self, kind: ListOf[Parsed], prompt: str, reading: Reading, items: Sequence[Parsed] = ()) -> None:
        self._kind, self._prompt, self._reading = kind, prompt, reading
        self._gains = kind.item.gains if isinstance(kind.item, Benefits) else None
        self.items = list(items)

    @property
    def _room(self) -> int:
        return self._kind.most - len(self.items)

    @property
    def _has_enough(self) -> bool:
        return len(self.items) >= self._kind.least

    def run(self) -> Flow[tuple[Parsed, ...]]:
        problem: list[str] = []
        while True:
            so_far = [f"So far: {self._kind.say(self.items)}", *problem] if self.items else []
            is_done = not (self._room or self._gains or problem)  # a full list's last benefit can still grow
            problem = []
            if is_done or (yield from with_detail(so_far, self.change(lambda step: step))):
                try:
                    return self._kind.checked(self.items)
                except Unreadable as error:
                    problem = [error.message]

    def change(self, change_step: StepChange) -> Flow[bool]:
        """Ask for the next item or command and carry it out. Return whether the list is now done."""
        if self._room:
            answer = yield from with_id(str(len(self.items) + 1), self._next_item(change_step))
        else:
            answer = cast(_Control, (yield change_step(Step(self._prompt, self._controls(), id="full"))))
        if isinstance(answer, _Items):
            self._add(answer)
            return self._is_whole_list(answer)
        if answer is _Control.TAKE_BACK:
            self.items.pop()
        elif answer is not _Control.DONE:
            yield from self._add_to_latest(answer)
        return answer is _Control.DONE

    def _is_whole_list(self, answer: _Items) -> bool:
        """Return whether all of the list was typed at once. A single typed item may be only the first."""
        is_all = answer.were_typed and len(answer.values) == len(self.items)
        return is_all and self._has_enough and (len(self.items) > 1 or not self._room)

    def _add(self, new: _Items) -> None:
        is_one_gain = self._gains and not new.were_typed and len(new.values[0]) == 1
        is_by_position = self._kind.least and self._kind.joint == " "  # each item is a space of its own
        if is_one_gain and not is_by_position and self.items and len(self.items[-1]) == 1:
            (latest,), ((gain,),) = self.items[-1], new.values[0]
            if len(latest) == len(grown := self._with_gain(latest, gain)):
                self.items[-1] = (grown,)
                return
        self.items += new.values

    def _with_gain(self, bundle: Bundle, gain: Gain) -> Bundle:
        """Return `bundle` with `gain` appended. A "+1" gain that repeats the last one raises its amount instead."""
        assert self._gains
        *earlier, last = bundle
        if last.kind == gain.kind and self._gains.types[gain.kind].is_mostly_one:
            return (*earlier, Counted(gain.kind, last.amount + gain.amount))
        return (*bundle, gain)

    def _add_to_latest(self, how: _Control) -> Flow[None]:
        assert self._gains
        *earlier_sides, last_side = self.items[-1]
        if how is _Control.AND:
            gain = yield from ask(self._gains, "And what as well?", self._reading.table, id="and")
            self.items[-1] = (*earlier_sides, self._with_gain(last_side, gain))
        else:
            gain = yield from ask(self._gains, "Or what?", self._reading.table, id="or")
            self.items[-1] = (*earlier_sides, last_side, (gain,))

    def _controls(self) -> list[Option[_Items | _Control]]:
        controls: list[Option[_Items | _Control]] = []
        if self._has_enough:
            controls.append(Option("Done" if self.items else "None", _Control.DONE, key=".", part=LIST))
        if self._gains and self.items and self.items[-1]:
            controls.append(Option("…and also", _Control.AND, key="+", part=LIST))
        if self.items and isinstance(self._kind.item, Benefits) and self._kind.item.offers_choice and self.items[-1]:
            controls.append(Option("…or, as a choice", _Control.OR, key="/", part=LIST))
        if self._gains and self._kind.least and self._room:
            controls.append(Option("Nothing", _NO_BENEFIT, key="-", id="none"))
        if self.items:
            controls.append(Option("Take one back", _Control.TAKE_BACK, key="<", part=LIST))
        return controls

    def _next_item(self, change: StepChange) -> Flow[_Items | _Control]:
        kind, prompt, at = self._kind, self._prompt, len(self.items)
        if kind.most != 1:
            prompt += f" · {kind.labels[at]}" if kind.labels else f" · {kind.each} {at + 1}"
        item = self._gains or kind.item
        steps = _with_short_cuts(_steps_for(item, prompt, self._reading), item, self._controls())
        answer = yield from cut_short(steps, lambda step: change(self._taking_typed_items(step)), _is_items)
        if isinstance(answer, _Items | _Control):
            return answer
        value: Parsed = ((answer,),) if self._gains else answer
        return _Items((value,))

    def _taking_typed_items(self, step: Step[object]) -> Step[object]:
        """Return `step` changed to accept several typed items, with Done the default once there are enough items."""
        kind, room = self._kind, self._room

        def read(text: str) -> _Items:
            typed = ListOf(kind.item, joint=kind.joint, least=1, most=kind.most).parse(text.strip(), self._reading)
            if len(typed) > room:
                raise Unreadable(f"There is room for {counted(room, 'more value')} here, not {len(typed)}.")
            return _Items(typed, were_typed=True)

        hint = "or type it"
        if kind.most > 1 and step.takes is Takes.CHOICE:
            hint = "or type them all, with spaces between"
        elif kind.most > 1:
            hint = "or all of them with spaces between, then Enter"
        if self._gains:
            example = self._gains.example
            hint += f": {example} - {example}" if kind.most > 1 and kind.least else f": {example}"
        return replace(step, read=read, hint=hint, default=0 if self._has_enough else -1)
