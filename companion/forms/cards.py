"""Fills in a card: a form whose fields are all in view, are answered in any order, and end with one button."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from companion.core.blocks import PiecePicture
from companion.forms.steps import KEYS_ONLY, Component, ComponentField, Flow, Option, Step, Takes, signed, with_id

Values = Mapping[str, object]
"""Some of a card's or a move's values, by name."""
FieldNeed = Literal["needed", "asked", "optional", "rare"]
"""What an empty field does. "needed": it stops the card from being entered. "asked": a terminal's cursor stops at it
once. "optional": it is only shown. "rare": it is folded away until it is opened."""
CardEnding = Literal["never", "by_enter", "by_answer"]
"""How a field can enter a card that it leaves complete, in place of the button. "by_enter": by the Enter that ends its
number in a terminal. "by_answer": by any first answer, on a phone too, since that answer is the whole move."""


class Unfinished(dict[str, object]):
    """The values of an answer after which the cursor stays at its field, as for one more item of a list."""


class CardField(NamedTuple):
    name: str
    label: str
    said: str
    """The value so far in words, or "" while the field is empty."""
    ask: Callable[[], Flow[Values]]
    """Starts the field's questions, which return the values to change. With no question, the field is a switch."""
    picked: Collection[str] = ()
    """The ids of the options that the present value stands for, which are drawn lit."""
    need: FieldNeed = "optional"
    ends_card: CardEnding = "never"
    icon: str = ""
    key: str = ""
    """The key that opens the field in a terminal, also while a pick or a number could enter the card."""
    keeps_keys: bool = False
    """Whether the keys of the field's answers still work after the cursor has moved on, to add to its value."""
    is_closed: bool = False
    """Whether only the value is drawn, and the answers once the field is opened."""
    is_list: bool = False
    """Whether the value is drawn on a line of its own, so that the answers stay in place while it grows."""
    picture: PiecePicture | None = None
    """A picture of where to read the value. It and the field's answers are drawn only under the cursor."""
    reminder: str = ""
    """The label of a button that opens the field while it is unanswered. It stands beside the one that enters the card."""

    @property
    def is_lacking(self) -> bool:
        return self.need == "needed" and not self.said

    @property
    def is_shown(self) -> bool:
        return self.need != "rare" or bool(self.said)


class Card(NamedTuple):
    title: str
    fields: Sequence[CardField]
    button: str
    """The label of the one button, with the price or the score so far, such as "Book it for 4"."""
    line: str = ""
    """The move to preview, once no needed field is empty."""
    warnings: Sequence[str] = ()
    """What looks wrong, or what the rules refuse. The card is then entered only by its button, never by default."""
    others: Sequence[Option[Values]] = ()
    """Other ways to enter the card, such as forcing it. Each one's values are added to the card's."""
    is_barred: bool = False
    """Whether the button does nothing, because the values are refused. `warnings` say why."""
    icon: str = ""
    note: str = ""
    """A line under the title, such as where to find the card or what it does."""
    hint: str = ""
    """A remark on the button."""


class _Asking(NamedTuple):
    """A field's flow, paused at a question."""

    flow: Flow[Values]
    step: Step[object]


_Questions = Mapping[str, _Asking | None]
"""The open question of each field in view, by name. A switch has None."""


class _Answer(NamedTuple):
    """The value of an option that is drawn on the card."""

    field: str
    value: object


class _Open(NamedTuple):
    """The value of the option that puts the cursor on a field."""

    field: str


class _Enter(NamedTuple):
    values: Values
    is_button: bool = False


def fill_card(make: Callable[[Values], Card], values: Values | None = None, *, id: str) -> Flow[Values]:
    """Show the card that `make` returns for the values so far, until the user enters it. Return the values.

    Each step is the question of the field under the cursor, and has that field's name in its id, or else is "enter".
    A field's questions may be a card of their own, which is then shown in place of this one.
    """
    return with_id(id, _Filling(make, values or {}).run())


class _Filling:
    """One card while it is filled in: its values, its cursor, and the fields that are half answered."""

    def __init__(self, make: Callable[[Values], Card], values: Values) -> None:
        self._make, self._values, self._card = make, values, make(values)
        self._answered: list[str] = []
        self._follow_ups: dict[str, _Asking] = {}
        """The fields that have had one answer and need another, such as an amount."""
        self._opened = ""
        """The field that the user has put the cursor on, if any."""
        self._unfinished = ""
        """The field whose latest answer was `Unfinished`, if any."""

    def run(self) -> Flow[Values]:
        while True:
            current = self._current()
            asking = {
                field.name: self._asking(field) for field in self._card.fields if field is current or field.is_shown
            }
            if current and (inner := asking[current.name]) and inner.step.card:
                on_top = replace(inner.step, card=inner.step.card._replace(is_on_another=True))
                self._answer(current.name, inner, (yield on_top))
                continue
            answer = yield self._step(current, asking)
            ending = [field.name for field in self._waiting() if field.ends_card == "by_answer"]
            match answer:
                case _Enter(values, is_button):
                    self._opened = ""
                    if not self._lacking() and not (is_button and self._card.is_barred):
                        return {**self._values, **values}
                case _Open(name):
                    self._open(next(field for field in self._card.fields if field.name == name))
                case _Answer(name, value):
                    self._answer(name, asking[name], value)
                    if name in ending and self._is_done():
                        return self._values
                case _:
                    assert current
                    may_enter = self._enters_card(current)
                    self._answer(current.name, asking[current.name], answer)
                    if may_enter and self._is_done():
                        return self._values

    def _enters_card(self, field: CardField) -> bool:
        """Return whether an answer to the field under the cursor enters the card, if it leaves that complete."""
        if field.ends_card == "by_answer":
            return field in self._waiting()
        return field.ends_card == "by_enter" and not self._opened

    def _is_done(self) -> bool:
        return not (self._current() or self._card.warnings or self._card.is_barred)

    def _lacking(self) -> list[CardField]:
        return [field for field in self._card.fields if field.is_lacking or field.name in self._follow_ups]

    def _current(self) -> CardField | None:
        """Return the field under the cursor: the one that the user opened, or else the first that needs an answer."""
        fields = self._card.fields
        opened = [field for field in fields if field.name == self._opened]
        begun = [field for field in fields if field.name in self._follow_ups]
        unfinished = [field for field in fields if field.name == self._unfinished]
        on_top = [field for field in begun if self._follow_ups[field.name].step.card]
        return next(iter([*on_top, *opened, *begun, *unfinished, *self._waiting()]), None)

    def _waiting(self) -> list[CardField]:
        """Return the empty fields that the cursor has yet to stop at."""
        return [
            field
            for field in self._card.fields
            if field.is_lacking or (field.need == "asked" and not field.said and field.name not in self._answered)
        ]

    def _asking(self, field: CardField) -> _Asking | None:
        """Return the field's open question, or None if it is a switch."""
        if field.name in self._follow_ups:
            return self._follow_ups[field.name]
        flow = field.ask()
        step = next(flow, None)
        return _Asking(flow, step) if step else None

    def _open(self, field: CardField) -> None:
        """Put the cursor on a field's first question, or flip the field if it is a switch."""
        self._follow_ups.pop(field.name, None)
        try:
            next(field.ask())
            self._opened = field.name
        except StopIteration as done:
            self._change(field.name, done.value)

    def _answer(self, name: str, asking: _Asking | None, value: object) -> None:
        assert asking
        try:
            self._follow_ups[name] = _Asking(asking.flow, asking.flow.send(value))
            self._opened = name if self._opened else ""
        except StopIteration as done:
            self._follow_ups.pop(name, None)
            self._change(name, done.value)

    def _change(self, name: str, values: Values) -> None:
        self._answered.append(name)
        self._unfinished = name if isinstance(values, Unfinished) else ""
        self._opened, self._values = "", {**self._values, **values}
        self._card = self._make(self._values)

    def _step(self, current: CardField | None, asking: _Questions) -> Step[object]:
        """Return the question of the field under the cursor, or else the button's, with the whole card to draw."""
        card, lacking, adding = self._card, self._lacking(), self._adding_options(asking, current)
        line = "" if lacking else card.line
        button = Option(card.button, _Enter({}, is_button=True), card.hint, "y", is_barred=card.is_barred, id="enter")
        others = [option.holding(_Enter(option.value)) for option in card.others if not lacking]
        openers = [_opener(field) for field in card.fields]
        reminders = [
            Option[object](field.reminder, _Open(field.name), id=f"reminder {field.name}")
            for field in self._waiting()
            if field.reminder and not (lacking or card.is_barred or field.name == self._opened)
        ]
        component = Component(
            card.title,
            tuple(
                self._drawn(field, opener, asking.get(field.name), field is current)
                for field, opener in zip(card.fields, signed([*openers, *others, *adding]), strict=False)
            ),
            replace(button, id="card enter"),
            tuple(replace(option, id=f"card {option.id}") for option in others),
            tuple(field.label for field in lacking),
            tuple(card.warnings),
            card.icon,
            card.note,
            reminders=tuple(reminders),
            is_at_last_field=bool(current and self._waiting() == [current] and self._enters_card(current)),
        )
        if current is None:
            options = [*([] if card.is_barred else [button]), *others, *adding]
            default = -1 if card.warnings or card.is_barred else 0
            return Step(card.title, options, line=line, default=default, card=component, id="enter")
        opened = asking[current.name]
        assert opened, f"The field {current.name!r} needs a question."
        step = opened.step
        answers = list(step.options)
        if self._may_end_at(current, step):  # so the other fields' keys have to work already
            taken = ["", *(option.key for option in answers)]
            answers += [opener for opener in openers if opener.key not in taken]
        if card.is_barred:
            answers += others
        if step.takes is Takes.CHOICE and not (self._opened or self._follow_ups):
            answers += [each for each in adding if each.key not in [option.key for option in answers]]
        if any(field is not current for field in lacking):
            answers = [replace(each, line="") for each in answers]
        id = step.id or current.name
        return replace(step, options=answers, detail=(), line=line, field=current.name, card=component, id=id)

    def _may_end_at(self, current: CardField, step: Step[object]) -> bool:
        """Return whether the card may be entered before its button is reached. Typed text keeps its letters."""
        if not step.read and any(field.ends_card == "by_answer" for field in self._card.fields):
            return True
        return current.ends_card == "by_enter" and self._waiting() == [current]

    def _adding_options(self, asking: _Questions, current: CardField | None) -> list[Option[object]]:
        """Return the answers that add to a field's value: of the latest such field to be answered, or of the first.

        Under another field's question, they are only those of the field that was answered just before it.
        """
        fields = {field.name: field for field in self._card.fields if field.keeps_keys and field.said}
        for name in self._answered[-1:] if current else (*reversed(self._answered), *fields):
            if field := fields.get(name):
                drawn = self._drawn(field, _opener(field), asking.get(name), field is current)
                return [replace(each, label=f"{field.label}: {each.label.lower()}") for each in drawn.options]
        return []

    def _drawn(
        self, field: CardField, opener: Option[object], asking: _Asking | None, is_current: bool
    ) -> ComponentField:
        id, step = opener.id, asking.step if asking else Step[object]("", id="")
        is_follow_up = field.name in self._follow_ups
        is_closed = step.card or (field.is_closed and not (is_current or is_follow_up))

        def on_card(option: Option[object]) -> Option[object]:
            return replace(option, value=_Answer(field.name, option.value), id=f"{id} {option.id}")

        return ComponentField(
            field.name,
            field.label,
            field.said,
            opener,
            tuple(on_card(option) for option in step.options if option.part != KEYS_ONLY and not is_closed),
            frozenset(f"{id} {each}" for each in field.picked if not is_follow_up),
            step.prompt,
            tuple(step.detail),
            step.takes if step.read else Takes.CHOICE,
            field.need == "needed",
            is_current,
            is_follow_up or field.name == self._opened,
            not (is_current or field.is_shown),
            field.icon or field.name,
            field.is_list and not is_follow_up,
            picture=field.picture,
        )


def _opener(field: CardField) -> Option[object]:
    return Option(field.label, _Open(field.name), key=field.key, id=f"field {field.name}")
