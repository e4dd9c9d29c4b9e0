"""The questions that build a list, or a benefit, one item at a time."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple, TypeGuard, cast

from companion.core.benefits import Benefits, Bundle, Counted, Gain
from companion.core.errors import Unreadable
from companion.core.table import AnyTable
from companion.core.text.english import counted
from companion.core.values import (
    AnyKind,
    ListOf,
    Parsed,
    Reading,
)
from companion.forms.pickers import ask, steps_for, with_short_cuts
from companion.forms.steps import (
    KEYS_ONLY,
    LIST,
    Flow,
    Option,
    Step,
    StepChange,
    Takes,
    cut_short,
    with_detail,
    with_id,
)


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


def ask_list(kind: ListOf[Parsed], prompt: str, reading: Reading) -> Flow[tuple[Parsed, ...]]:
    return _ListPicker(kind, prompt, reading).run()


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
        hint = "" if step.takes is Takes.CHOICE else step.hint
        return replace(step, prompt=prompt, options=options, hint=hint)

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
            controls.append(Option("It is a choice: or…", _Control.OR, key="/", part=LIST))
        if self._gains and self._kind.least and self._room:
            controls.append(Option("Nothing", _NO_BENEFIT, key="-", id="none"))
        if self.items:
            controls.append(Option("Remove the last", _Control.TAKE_BACK, key="<", part=LIST))
        return controls

    def _next_item(self, change: StepChange) -> Flow[_Items | _Control]:
        kind, prompt, at = self._kind, self._prompt, len(self.items)
        if kind.most != 1:
            prompt += f" · {kind.labels[at]}" if kind.labels else f" · {kind.each} {at + 1}"
        item = self._gains or kind.item
        steps = with_short_cuts(steps_for(item, prompt, self._reading), item, self._controls())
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
