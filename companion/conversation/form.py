"""A guided flow under way. It remembers its answers, so that it can go back, or start again on a changed table."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from companion.core.errors import CompanionError
from companion.forms.steps import Flow, Option, Step

T = TypeVar("T", covariant=True)


class NoLongerFits(CompanionError):
    """Closes a form after someone else's change. The message is the reason."""


class _Answer(NamedTuple):
    prompt: str
    text: str
    """What was typed, or the label of what was picked."""
    option: Option[object] | None = None
    had_twin: bool = False
    """Another option had the same label, so that only the value tells which was meant."""


class Form(Generic[T]):
    result: T
    """Set once `step` is None."""

    def __init__(self, start: Callable[[], Flow[T]], if_dropped: str = "") -> None:
        """`start` makes the flow for the table as it is at that moment. It may raise to say that there is none."""
        self._start = start
        self.if_dropped = if_dropped
        """What to say if the person backs out of the first step."""
        self._answers: list[_Answer] = []
        self.step: Step[object] | None = None

    def pick(self, index: int) -> None:
        assert self.step
        option = self.step.options[index]
        had_twin = len(_called(option.label, self.step.options)) > 1
        self._answers.append(_Answer(self.step.prompt, option.label, option, had_twin))
        self._send(option.value)

    def type(self, text: str, value: object) -> None:
        """Answers with the value that the step has read from this text."""
        assert self.step
        self._answers.append(_Answer(self.step.prompt, text))
        self._send(value)

    @property
    def can_go_back(self) -> bool:
        return bool(self._answers)

    def back(self) -> None:
        self._answers.pop()
        self.run_again()

    def begin(self) -> None:
        self._flow = self._start()
        self._send(None)

    def run_again(self) -> None:
        """Gives every answer to a fresh flow, each to the question that it was given for.

        Raises NoLongerFits where that cannot be done, or where the flow would now end without a last answer.
        """
        self.begin()
        for number, answer in enumerate(self._answers):
            if self.step is None or self.step.prompt != answer.prompt:
                self._meet_other_question(number, answer.prompt)
                return
            self._send(_value_now(answer, self.step))
        if self.step is None:
            raise NoLongerFits("Nothing is left to ask.")

    def follow(self) -> None:
        """Like `run_again`, after someone else's change. A question that was open again stays open."""
        was_open = self.step.prompt if self.step else ""
        was_asked_again = bool(self._answers) and self._answers[-1].prompt == was_open
        self.run_again()
        if was_asked_again and self.step and self.step.prompt != was_open:
            self.back()

    def _meet_other_question(self, number: int, expected: str) -> None:
        """The flow did not ask what the answer with this index was given for."""
        earlier = self._answers[number - 1] if number else None
        if earlier and earlier.prompt == expected:  # it was refused then and passes now, but was corrected since
            del self._answers[number - 1]
            self.run_again()
        elif earlier and self.step and self.step.prompt == earlier.prompt:  # it is refused now
            raise NoLongerFits(" ".join([_no_longer(earlier), *self.step.detail[:1]]))
        else:
            raise NoLongerFits(_no_longer(self._answers[number]))

    def _send(self, value: object) -> None:
        try:
            self.step = self._flow.send(value)
        except StopIteration as end:
            self.step, self.result = None, end.value


def _called(label: str, options: Sequence[Option[object]]) -> list[Option[object]]:
    return [option for option in options if option.label == label]


def _no_longer(answer: _Answer) -> str:
    return f"“{answer.prompt}” can no longer be answered with “{answer.text}”."


def _value_now(answer: _Answer, step: Step[object]) -> object:
    """What an earlier answer means at this step."""
    no_longer = _no_longer(answer)
    if answer.option is None:
        if step.read is None:
            raise NoLongerFits(no_longer)
        try:
            return step.read(answer.text)
        except CompanionError as error:
            raise NoLongerFits(f"{no_longer} {error.message}") from None
    candidates = _called(answer.text, step.options)
    if answer.had_twin or len(candidates) > 1:
        candidates = [option for option in candidates if option.value == answer.option.value]
    if not candidates:
        raise NoLongerFits(no_longer)
    return candidates[0].value
