"""Asks for the benefit on one space. Most are a single gain, which takes one key, or one key and its amount."""

from collections.abc import Collection, Sequence
from enum import Enum

from companion.core.benefits import Benefit, Benefits, Gain, Gains
from companion.forms.pickers import ask, gain_options, whole_gain
from companion.forms.steps import Flow, Option, Step, T, put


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
        either = yield from _gain(gains, "Either?", singles)
        return (either,), ((yield from _gain(gains, "Or?", singles)),)
    if isinstance(answer, Gain | str):
        return (((yield from whole_gain(gains, answer)),),)
    return answer


def _gain(gains: Gains, prompt: str, options: Sequence[Option[str | Gain]]) -> Flow[Gain]:
    answer = yield from put(Step[str | Gain](prompt, options, gains.parse, default=-1))
    return (yield from whole_gain(gains, answer))
