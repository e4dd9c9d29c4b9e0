"""Answers a flow as a person would, with no screen."""

from typing import NamedTuple


class Typed(NamedTuple):
    text: str


class Run(NamedTuple):
    steps: list
    result: object
    """None while the flow still waits at its last step."""

    @property
    def labels(self):
        return [option.label for option in self.steps[-1].options]

    @property
    def ids(self):
        return [option.id for option in self.steps[-1].options]


def answer(flow, *answers):
    """Each answer is an option's id, or typed text."""
    steps = []
    try:
        steps.append(next(flow))
        for each in answers:
            steps.append(flow.send(_value(steps[-1], each)))
    except StopIteration as done:
        assert len(steps) == len(answers), "The flow ended before the answers did."
        return Run(steps, done.value)
    return Run(steps, None)


def _value(step, given):
    if isinstance(given, Typed):
        return step.read(given.text)
    return {each.id: each.value for each in (*(step.card.options if step.card else ()), *step.options)}[given]
