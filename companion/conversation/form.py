"""`Form`: runs a flow of questions and records the answers, to replay them after Back or a change to the game."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from companion.core.errors import CompanionError
from companion.forms.steps import ID_SUFFIX_MARK, Flow, Option, Step

T = TypeVar("T", covariant=True)


class NoLongerFits(CompanionError):
    """Raised to close an open form when someone else's change has made it invalid. The message says why."""


class _Answer(NamedTuple):
    step: Step[object]
    given: Option[object] | str
    """The option that was picked, or the text that was typed."""

    @property
    def said(self) -> str:
        return self.given if isinstance(self.given, str) else self.given.label

    def no_longer_fits(self, *reasons: str) -> NoLongerFits:
        return NoLongerFits(" ".join([f"“{self.step.prompt}” can no longer be answered with “{self.said}”.", *reasons]))

    def value_at(self, step: Step[object]) -> object:
        """Return this answer's value for `step`, a rebuilt version of its question, or raise `NoLongerFits`."""
        is_asked = _is_same_step(self.step, step)
        match self.given:
            case Option():
                for option in step.options if is_asked else ():
                    if _is_same_option(self.given, option):
                        return option.value
                for option in step.card.options if step.card else ():
                    if option.id in (self.given.id, f"field {self.step.field} {self.given.id}"):
                        return option.value
            case str() if step.read and is_asked:
                try:
                    return step.read(self.given)
                except CompanionError as error:
                    raise self.no_longer_fits(error.message) from None
        raise self.no_longer_fits()


def _is_same_option(old: Option[object], new: Option[object]) -> bool:
    """Compare two options by id. Duplicate ids have a suffix that depends on order, so those are compared by value."""
    if ID_SUFFIX_MARK in old.id or ID_SUFFIX_MARK in new.id:
        return old.id.partition(ID_SUFFIX_MARK)[0] == new.id.partition(ID_SUFFIX_MARK)[0] and old.value == new.value
    return old.id == new.id


def _is_same_step(one: Step[object] | None, other: Step[object] | None) -> bool:
    return one is not None and other is not None and one.id == other.id


class Form(Generic[T]):
    result: T
    """The flow's result, set once `step` is None."""

    def __init__(self, start: Callable[[], Flow[T]], if_dropped: str = "") -> None:
        """`start` creates the flow from the current game state. It may raise if the flow no longer applies."""
        self._start = start
        self.if_dropped = if_dropped
        """The message to show if the user cancels the form by going back from its first question."""
        self._answers: list[_Answer] = []
        self.step: Step[object] | None = None
        self.lost: list[str] = []
        """A warning for each answer on a card that someone else's change has taken away, until the next answer."""

    def begin(self) -> None:
        self._flow = self._start()
        self._send(None)

    def pick(self, index: int) -> None:
        """Answer with one of the step's options."""
        assert self.step
        self._answer(self.step.options[index], self.step.options[index].value)

    def pick_on_card(self, option: Option[object]) -> None:
        """Answer with an option of the step's card, whichever field it belongs to."""
        self._answer(option, option.value)

    def type(self, text: str, value: object) -> None:
        """Answer the current step with typed `text`, which the caller has already parsed into `value`."""
        self._answer(text, value)

    @property
    def given(self) -> list[str]:
        """The answers so far: each is the text that was typed, or the id of what was picked."""
        return [each.given if isinstance(each.given, str) else each.given.id for each in self._answers]

    @property
    def can_go_back(self) -> bool:
        return bool(self._answers)

    def back(self) -> None:
        self._answers.pop()
        self.run_again()

    def close_top_card(self) -> None:
        """Go back to the card whose field has led to the open one."""
        while self._answers and (step := self._answers.pop().step).card and step.card.is_on_another:
            pass
        self.run_again()

    def run_again(self) -> None:
        """Restart the flow and replay the recorded answers.

        Raise `NoLongerFits` if an answer is no longer valid, or if the flow ends with no question left to ask.
        """
        self.begin()
        for number, answer in enumerate(self._answers):
            if self.step and self.step.assumed >= 0 and not _is_same_step(self.step, answer.step):
                self._send(self.step.options[self.step.assumed].value)
            if self.step and self.step.card and answer.step.card:
                self._return_to_field(answer)
                try:
                    value = answer.value_at(self.step)
                except NoLongerFits:  # the card stays open, with its other answers
                    self.lost.append(f"⚠ “{answer.said}” is no longer possible.")
                    del self._answers[number]
                    self.run_again()
                    return
                self._send(value)
                continue
            if self.step and _is_same_step(self.step, answer.step):
                self._send(answer.value_at(self.step))
                continue
            earlier = self._answers[number - 1] if number else None
            if earlier and _is_same_step(earlier.step, answer.step):  # it was refused and corrected, but passes now
                del self._answers[number - 1]
                self.run_again()
                return
            if earlier and self.step and _is_same_step(earlier.step, self.step):  # it passed, but is refused now
                raise earlier.no_longer_fits(*self.step.detail[:1])
            raise answer.no_longer_fits()
        if self.step is None:
            raise NoLongerFits("Nothing is left to ask.")

    def _return_to_field(self, answer: _Answer) -> None:
        """Open the card's field that a typed answer was for, as the cursor may stop elsewhere after a change."""
        assert self.step and self.step.card and answer.step.card
        was_open = any(field.is_current and field.is_opened for field in answer.step.card.fields)
        if isinstance(answer.given, str) and not was_open:
            for field in self.step.card.fields:
                if field.name == answer.step.field and field.prompt:
                    self._send(field.opener.value)

    def follow(self) -> None:
        """Replay the answers after someone else's change. A question that was being asked again stays open."""
        was_open = self.step
        was_asked_again = bool(self._answers) and _is_same_step(self._answers[-1].step, was_open)
        self.run_again()
        if was_asked_again and not _is_same_step(self.step, was_open) and not (was_open and was_open.card):
            self.back()

    def _answer(self, given: Option[object] | str, value: object) -> None:
        assert self.step
        self.lost = []
        self._answers.append(_Answer(self.step, given))
        self._send(value)

    def _send(self, value: object) -> None:
        try:
            self.step = self._flow.send(value)
            assert self.step.id, f"The question {self.step.prompt!r} needs an id."
        except StopIteration as end:
            self.step, self.result = None, end.value
