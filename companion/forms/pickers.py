"""Asks for a value of any kind, in steps that each take a choice, a number or text."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import count
from typing import Generic, TypeGuard, TypeVar, cast

from companion.core.benefits import Benefit, Benefits, Bundle, Counted, Gain, Gains, Sort
from companion.core.errors import Refused, Unreadable
from companion.core.lazy import Lazy
from companion.core.limits import NUMBER
from companion.core.table import AnyTable
from companion.core.text.english import capital, counted
from companion.core.text.matching import find
from companion.core.values import (
    PLAIN,
    AnyKind,
    Digit,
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
    LIST,
    Flow,
    Option,
    Step,
    T,
    Takes,
    choose,
    confirm,
    numbered,
    put,
    resumed,
    with_detail,
    with_id,
)

S = TypeVar("S")
"""What a short cut stands for."""


@dataclass(frozen=True, eq=False)
class Whole(Generic[S]):
    """What a short cut's option holds: the whole value, in place of the answer to one step."""

    value: S
    kind: AnyKind
    """Whose steps it cuts short, where one kind's steps lie within another's."""

    def __eq__(self, other: object) -> bool:
        """A flow that is run again may make its kinds anew, so only their classes are compared."""
        return isinstance(other, Whole) and self.value == other.value and type(self.kind) is type(other.kind)


def cut_short(
    flow: Flow[T], dress: Callable[[Step[object]], Step[object]], is_final: Callable[[object], TypeGuard[S]]
) -> Flow[T | S]:
    """The flow with its first step passed through `dress`. A final answer to that step is the result at once."""
    try:
        first = next(flow)
    except StopIteration as done:
        return cast(T, done.value)
    answer = yield dress(first)
    if is_final(answer):
        return answer
    return (yield from resumed(flow, answer))


def with_short_cuts(flow: Flow[T], kind: AnyKind, short_cuts: Sequence[Option[S]], default: int = 0) -> Flow[T | S]:
    """The flow that asks for `kind`, with these options before those of its first step. The `default` is proposed."""
    if not short_cuts:
        return (yield from flow)
    wholes = [Whole(option.value, kind) for option in short_cuts]
    options = [option.holding(whole) for option, whole in zip(short_cuts, wholes, strict=True)]

    def is_short_cut(answer: object) -> TypeGuard[Whole[S]]:
        return answer in wholes

    answer = yield from cut_short(flow, lambda step: _offering(options, step, default), is_short_cut)
    return answer.value if isinstance(answer, Whole) else answer


def _offering(short_cuts: Sequence[Option[object]], step: Step[object], default: int) -> Step[object]:
    """Where a minus is typed and so cannot be an option's key, a lone minus still picks the option that had that key.

    If Enter picks nothing, that option gets the key n, like "none" among numbers.
    """
    read = step.read
    dash = next((option for option in short_cuts if option.key == "-"), None)
    if read and dash and step.takes.is_typed("-"):
        step = replace(step, read=lambda text: dash.value if text == "-" else read(text))
        if default < 0:
            short_cuts = [replace(option, key="n") if option is dash else option for option in short_cuts]
    return replace(step, options=[*short_cuts, *step.options], default=default)


_PAGE_LENGTH = 20


class InSteps(Number):
    """A number that moves in the steps of its usual ones. `rule` says so, with no full stop."""

    def __init__(self, rule: str, high: int, usual: range) -> None:
        super().__init__(0, high, usual)
        self._rule = rule

    def parse(self, raw: str, reading: Reading = PLAIN) -> int:
        amount = super().parse(raw, reading)
        if amount % self.usual.step:
            raise Unreadable(f"{self._rule}, so {amount} cannot be right.")
        return amount


class Page(Enum):
    """Asks for other numbers to pick from."""

    LESS = "less"
    MORE = "more"


_LESS = Option("less…", Page.LESS, key="<")
_MORE = Option("more…", Page.MORE, key=">")


def number(
    kind: Number, prompt: str, options: Sequence[Option[int]] | None = None, *, none: bool = False, id: str = ""
) -> Flow[int]:
    """`options` are offered in place of the kind's usual numbers. With `none`, one key says 0."""
    nothing_else: list[Option[int]] = []
    return with_id(id, number_or(nothing_else, kind, prompt, options, none=none))


def number_or(
    others: Sequence[Option[T]], kind: Number, prompt: str, options: Sequence[Option[int]] | None, *, none: bool
) -> Flow[int | T]:
    """Like `number`, with other answers after the numbers."""
    if isinstance(kind, Digit):
        faces = options or _options_for(range(kind.low, kind.high + 1), kind)
        keyed = [replace(face, key=str(face.value)) for face in faces]
        return (yield from put(Step[int | T](prompt, [*keyed, *others], default=-1)))

    def step(numbers: Sequence[Option[int]], pages: Sequence[Option[Page]]) -> Step[int | Page | T]:
        numbers = list(numbers)
        values = [option.value for option in numbers]
        default = -1
        if none and 0 in values:
            default = values.index(0)
            numbers[default] = replace(numbers[default], label="none", key="n", id="0")
        return Step(prompt, [*numbers, *pages, *others], kind.parse, "then Enter", default=default, takes=Takes.NUMBER)

    if options:
        answer = yield from put(step(options, [_MORE]))
        if not isinstance(answer, Page):
            return answer
    shown = kind.usual
    while True:
        answer = yield from put(step(_options_for(shown, kind), _pages_beside(shown, kind)))
        if not isinstance(answer, Page):
            return answer
        shown = _turned(shown, answer)


def _options_for(numbers: range, kind: Number) -> list[Option[int]]:
    return [Option(str(each), each) for each in numbers if kind.low <= each <= kind.high]


def _pages_beside(shown: range, kind: Number) -> list[Option[Page]]:
    pages = []
    if shown[0] - shown.step >= kind.low:
        pages.append(_LESS)
    if shown[-1] + shown.step <= kind.high:
        pages.append(_MORE)
    return pages


def _turned(shown: range, page: Page) -> range:
    span = _PAGE_LENGTH * shown.step
    start = shown[-1] + shown.step if page is Page.MORE else shown[0] - span
    return range(start, start + span, shown.step)


StepsFor = Callable[[AnyKind, str, Reading], Flow[Parsed]]
"""Gives the steps that ask for a value of a kind."""


class Control(Enum):
    """An answer that works on the list, in place of the next item."""

    DONE = "done"
    TAKE_BACK = "take back"
    AND = "and"
    """Another gain for the latest benefit."""
    OR = "or"
    """Another side for the latest benefit, which makes it a choice."""


@dataclass(frozen=True)
class Items:
    """One or more items for the list."""

    values: tuple[Parsed, ...]
    were_typed: bool = False


_NO_BENEFIT = Items(((),))
"""One item, the empty benefit: for a place on a track that gives nothing."""


def _is_items(answer: object) -> TypeGuard[Items]:
    return isinstance(answer, Items)


class ListPicker:
    """A list that is being built. Each round asks for the next item, with the controls offered beside it.

    An item may take several steps, and the controls are on the first. There, too, several items can be typed at once.
    A list of benefits asks for one gain as each item, and `AND` and `OR` then add to that.
    """

    def __init__(self, kind: ListOf[Parsed], prompt: str, reading: Reading, steps_for: StepsFor) -> None:
        self._kind = kind
        self._prompt = prompt
        self._reading = reading
        self._steps_for = steps_for
        self._gains = kind.item.gains if isinstance(kind.item, Benefits) else None
        self._items: list[Parsed] = []
        self._problem = ""
        """Why the items were not taken when they were last said to be all."""

    def run(self) -> Flow[tuple[Parsed, ...]]:
        while True:
            answer = yield from self._next_answer()
            self._problem = ""
            if isinstance(answer, Items):
                self._add(answer)
            elif answer is Control.TAKE_BACK:
                self._items.pop()
            elif answer in (Control.AND, Control.OR):
                yield from self._add_to_latest(answer)
            if answer is Control.DONE or self._is_whole_list(answer):
                try:
                    return self._kind.checked(self._items)
                except Unreadable as error:
                    self._problem = error.message

    def _add(self, new: Items) -> None:
        is_one_gain = self._gains and not new.were_typed and new != _NO_BENEFIT
        is_by_position = self._kind.least and self._kind.joint == " "  # each item is a space of its own
        if is_one_gain and not is_by_position and self._items and len(self._items[-1]) == 1:
            (latest,), ((gain,),) = self._items[-1], new.values[0]
            if len(latest) == len(grown := self._with_gain(latest, gain)):
                self._items[-1] = (grown,)
                return
        self._items += new.values

    def _with_gain(self, bundle: Bundle, gain: Gain) -> Bundle:
        """Picking the same "+1" again makes it one more."""
        assert self._gains
        *earlier, last = bundle
        if last.kind == gain.kind and self._gains.sorts[gain.kind].is_mostly_one:
            return (*earlier, Counted(gain.kind, last.amount + gain.amount))
        return (*bundle, gain)

    @property
    def _room(self) -> int:
        return self._kind.most - len(self._items)

    def _is_whole_list(self, answer: Items | Control) -> bool:
        """Typing ends the list if it gave all the items and enough of them. A single one may be only the first."""
        if not isinstance(answer, Items) or not answer.were_typed or len(answer.values) != len(self._items):
            return False
        is_several = len(self._items) > 1
        return len(self._items) >= self._kind.least and (is_several or not self._room)

    def _next_answer(self) -> Flow[Items | Control]:
        """A full list is done unasked, unless it was turned down or its last benefit could still grow."""
        if self._room:
            return (yield from with_detail(self._so_far(), self._next_item()))
        if not self._gains and not self._problem:
            return Control.DONE
        return (yield from put(Step(self._prompt, self._controls(), detail=self._so_far())))

    def _so_far(self) -> list[str]:
        if not self._items:
            return []
        lines = [f"So far: {self._kind.say(self._items)}"]
        if self._problem:
            lines.append(self._problem)
        return lines

    def _controls(self) -> list[Option[Items | Control]]:
        controls: list[Option[Items | Control]] = []
        if self._has_enough:
            controls.append(Option("Done" if self._items else "None", Control.DONE, key=".", part=LIST))
        if self._gains and self._items and self._items[-1]:
            controls += [
                Option("…and also", Control.AND, key="+", part=LIST),
                Option("…or instead", Control.OR, key="/", part=LIST),
            ]
        if self._gains and self._kind.least and self._room:
            controls.append(Option("Nothing", _NO_BENEFIT, key="-"))
        if self._items:
            controls.append(Option("Take one back", Control.TAKE_BACK, key="<", part=LIST))
        return controls

    @property
    def _has_enough(self) -> bool:
        return len(self._items) >= self._kind.least

    def _next_item(self) -> Flow[Items | Control]:
        asked = self._gains or self._kind.item
        steps = with_short_cuts(self._steps_for(asked, self._item_prompt(), self._reading), asked, self._controls())
        answer = yield from cut_short(steps, self._taking_typed_items, _is_items)
        if isinstance(answer, Items | Control):
            return answer
        if self._gains and isinstance(answer, Gain):
            benefit: Benefit = ((answer,),)
            return Items((benefit,))
        return Items((answer,))

    def _item_prompt(self) -> str:
        if self._kind.most == 1:
            return self._prompt
        if self._kind.labels:
            return f"{self._prompt} · {self._kind.labels[len(self._items)]}"
        return f"{self._prompt} · {self._kind.each} {len(self._items) + 1}"

    def _taking_typed_items(self, step: Step[object]) -> Step[object]:
        """Return an item's first step, changed so that typing gives any number of items and Done is its default."""
        default = 0 if self._has_enough else -1
        kind, room, reading = self._kind, self._room, self._reading

        def read(text: str) -> Items:
            typed = ListOf(kind.item, joint=kind.joint, least=1, most=kind.most).parse(text.strip(), reading)
            if len(typed) > room:
                raise Unreadable(f"There is room for {counted(room, 'more value')} here, not {len(typed)}.")
            return Items(typed, were_typed=True)

        return replace(step, read=read, hint=self._hint(step.takes), default=default)

    def _hint(self, takes: Takes) -> str:
        takes_several = self._kind.most > 1
        if not takes_several:
            hint = "or type it"
        elif takes is Takes.CHOICE:
            hint = "or type them all, with spaces between"
        else:
            hint = "or all of them with spaces between, then Enter"
        if not self._gains:
            return hint
        example = self._gains.example
        if takes_several and self._kind.least:
            return f"{hint}: {example} - {example}"
        return f"{hint}: {example}"

    def _add_to_latest(self, how: Control) -> Flow[None]:
        assert self._gains
        *earlier_sides, last_side = self._items[-1]
        if how is Control.AND:
            gain = yield from self._steps_for(self._gains, "And what as well?", self._reading)
            self._items[-1] = (*earlier_sides, self._with_gain(last_side, gain))
        else:
            gain = yield from self._steps_for(self._gains, "Or what?", self._reading)
            self._items[-1] = (*earlier_sides, last_side, (gain,))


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


def steps_for(kind: AnyKind, prompt: str, reading: Reading) -> Flow[Parsed]:
    """Return the steps that ask for a value of this kind."""
    match kind:
        case Kind(picker=Lazy() as picker):
            return cast(Flow[Parsed], picker()(kind, prompt, reading))
        case Number():
            return number(kind, prompt)
        case Switch():
            return confirm(prompt, "Yes", "No", default=-1)
        case Word():
            return choose(prompt, [Option(label, word) for word, label in kind.labels.items()])
        case Maybe():
            return _maybe(kind, prompt, reading)
        case ListOf():
            return _list(kind, prompt, reading)
        case Benefits():
            return _benefit(kind, prompt, reading)
        case Gains():
            return _gain(kind, prompt, reading)
        case Name():
            return _name(kind, prompt, reading)
    return _text(kind, prompt, reading, "note", known=[], offered=[])


def _maybe(kind: Maybe, prompt: str, reading: Reading) -> Flow[object]:
    none = Option(capital(kind.label), kind.nothing, key="-")
    steps = ask(kind.kind, prompt, reading.table)
    return with_short_cuts(steps, kind.kind, [none], default=0 if kind.is_usual else -1)


def _list(kind: ListOf[T], prompt: str, reading: Reading) -> Flow[tuple[T, ...]]:
    return ListPicker(kind, prompt, reading, steps_for).run()


def _benefit(kind: Benefits, prompt: str, reading: Reading) -> Flow[Benefit]:
    """One benefit is built like a list that is full after one item."""
    (benefit,) = yield from _list(ListOf(kind, least=1, most=1), prompt, reading)
    return benefit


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


class Shape(Enum):
    """A benefit that is more than one gain."""

    CHOICE = "choice"
    OTHER = "other"


_SHAPES = [Option("A choice…", Shape.CHOICE, key="/"), Option("Other…", Shape.OTHER, key=".")]


def quick_benefit(
    kind: Benefits, prompt: str, others: Sequence[Option[T]] = (), unlikely: Collection[str] = ()
) -> Flow[Benefit | T]:
    """`others` are more answers, after the benefits. The `unlikely` kinds of gain are behind "Other…"."""
    gains = kind.gains
    likely = [key for key, sort in gains.sorts.items() if not sort.needs_details and key not in unlikely]
    singles = gain_options(gains, likely, with_details=False)
    nothing: Option[Benefit] = Option("Nothing", (), key="-")
    options: list[Option[Benefit | Gain | str | Shape | T]] = [nothing, *singles, *_SHAPES, *others]
    hint = f"or type it: {gains.example}"
    answer = yield from put(Step(prompt, options, lambda text: kind.parse(text.strip()), hint, default=-1))
    if answer is Shape.OTHER:
        return (yield from ask(kind, prompt))
    if answer is Shape.CHOICE:
        either = yield from _side(gains, "Either?", singles)
        return (either,), ((yield from _side(gains, "Or?", singles)),)
    if isinstance(answer, Gain | str):
        return (((yield from whole_gain(gains, answer)),),)
    return answer


def _side(gains: Gains, prompt: str, options: Sequence[Option[str | Gain]]) -> Flow[Gain]:
    answer = yield from put(Step[str | Gain](prompt, options, gains.parse, default=-1))
    return (yield from whole_gain(gains, answer))
