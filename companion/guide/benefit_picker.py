"""Asks for the benefit on one space. Most are a single gain, which takes one key, or one key and its amount."""

from collections.abc import Sequence
from enum import Enum

from companion.core.benefits import Benefit, Benefits, Counted, Gain, Gains
from companion.guide.pickers import ask, finish_gain, gain_options
from companion.guide.steps import Flow, Option, Step, T, put


class Shape(Enum):
    """A benefit that is more than one gain."""

    BOTH = "both"
    CHOICE = "choice"
    OTHER = "other"


_SHAPES = [
    Option("Two things, or +2…", Shape.BOTH, key="+"),
    Option("A choice…", Shape.CHOICE, key="/"),
    Option("Something else…", Shape.OTHER, key="."),
]


def quick_benefit(kind: Benefits, prompt: str, others: Sequence[Option[T]]) -> Flow[Benefit | T]:
    """`others` are more answers, after the benefits."""
    nothing: Option[Benefit] = Option("Nothing", (), key="-")
    options: list[Option[Benefit | Gain | str | Shape | T]] = [nothing, *_gains(kind.gains), *_SHAPES, *others]
    hint = f"or type it: {kind.gains.example}"
    answer = yield from put(Step(prompt, options, lambda text: kind.parse(text.strip()), hint, default=-1))
    if answer is Shape.OTHER:
        return (yield from ask(kind, prompt))
    if answer is Shape.BOTH:
        first = yield from _gain(kind.gains, "The first thing?")
        second = yield from _gain(kind.gains, "And?")
        if first.kind == second.kind and kind.gains.sorts[first.kind].is_mostly_one:
            return ((Counted(first.kind, first.amount + second.amount),),)
        return ((first, second),)
    if answer is Shape.CHOICE:
        return ((yield from _gain(kind.gains, "Either?")),), ((yield from _gain(kind.gains, "Or?")),)
    if isinstance(answer, Gain | str):
        return (((yield from _finished(kind.gains, answer)),),)
    return answer


def _gains(gains: Gains) -> list[Option[str | Gain]]:
    return gain_options(gains, [kind for kind, sort in gains.sorts.items() if not sort.needs_details])


def _gain(gains: Gains, prompt: str) -> Flow[Gain]:
    answer = yield from put(Step[str | Gain](prompt, _gains(gains), gains.parse, default=-1))
    return (yield from _finished(gains, answer))


def _finished(gains: Gains, picked: str | Gain) -> Flow[Gain]:
    if isinstance(picked, Gain):
        return picked
    return (yield from finish_gain(gains, picked, None))
