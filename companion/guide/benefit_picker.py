"""Asks for the benefit on one space. Most are a single gain, which takes one key, or one key and its amount."""

from collections.abc import Sequence
from enum import Enum

from companion.core.benefits import Benefit, Benefits, Counted, Gain, Gains
from companion.core.text.english import capital
from companion.guide.pickers import ask, finish_gain
from companion.guide.steps import Flow, Option, Step, T, numbered, put


class Shape(Enum):
    """A benefit that is more than one gain."""

    BOTH = "both"
    CHOICE = "choice"
    OTHER = "other"


class _Sort(str):
    """The kind of a gain whose amount or details are still to be asked for."""

    __slots__ = ()


_SHAPES = [
    Option("Two things…", Shape.BOTH, key="+"),
    Option("A choice…", Shape.CHOICE, key="/"),
    Option("Something else…", Shape.OTHER, key="."),
]


def quick_benefit(kind: Benefits, prompt: str, others: Sequence[Option[T]]) -> Flow[Benefit | T]:
    """`others` are more answers, after the benefits."""
    nothing: Option[Benefit] = Option("Nothing", (), key="-")
    options: list[Option[Benefit | Gain | _Sort | Shape | T]] = [nothing, *_gains(kind.gains), *_SHAPES, *others]
    hint = f"or type it: {kind.gains.example}"
    answer = yield from put(Step(prompt, options, lambda text: kind.parse(text.strip()), hint, default=-1))
    if answer is Shape.OTHER:
        return (yield from ask(kind, prompt))
    if answer is Shape.BOTH:
        return (((yield from _gain(kind.gains, "The first thing?")), (yield from _gain(kind.gains, "And?"))),)
    if answer is Shape.CHOICE:
        return ((yield from _gain(kind.gains, "Either?")),), ((yield from _gain(kind.gains, "Or?")),)
    if isinstance(answer, Gain | _Sort):
        return (((yield from _finished(kind.gains, answer)),),)
    return answer


def _gains(gains: Gains) -> list[Option[Gain | _Sort]]:
    options: list[Option[Gain | _Sort]] = []
    for kind, sort in gains.sorts.items():
        if sort.is_mostly_one:
            options.append(Option(f"{capital(sort.label)} +1", Counted(kind, 1)))
        elif not sort.needs_details:
            options.append(Option(capital(sort.label), _Sort(kind)))
    return numbered(options)


def _gain(gains: Gains, prompt: str) -> Flow[Gain]:
    answer = yield from put(Step[Gain | _Sort](prompt, _gains(gains), gains.parse, default=-1))
    return (yield from _finished(gains, answer))


def _finished(gains: Gains, picked: Gain | _Sort) -> Flow[Gain]:
    if isinstance(picked, Gain):
        return picked
    return (yield from finish_gain(gains, str(picked), None))
