"""Asks for a list, item by item or typed all at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeGuard

from companion.core.benefits import Benefit, Benefits, Bundle, Counted, Gain
from companion.core.errors import Unreadable
from companion.core.text.english import counted
from companion.core.values import AnyKind, ListOf, Parsed, Reading
from companion.forms.short_cuts import cut_short, with_short_cuts
from companion.forms.steps import LIST, Flow, Option, Step, Takes, put, with_detail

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
