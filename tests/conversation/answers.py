"""What to answer, step by step, to give a value."""

from typing import NamedTuple

from companion.conversation.page import Picked, Typed
from companion.core.benefits import Benefits, Gain, Gains
from companion.core.text.english import capital
from companion.core.text.matching import fold
from companion.core.values import ListOf


class Route(NamedTuple):
    """One way to answer: the keys, and the reply that they come to."""

    keys: list[str]
    reply: Picked | Typed | None


class Label(str):
    """An answer that is known by its option's label."""


class Id(str):
    """An answer that is known by its option's id."""


def same(a, b):
    return fold(a) == fold(b) if isinstance(a, str) and isinstance(b, str) else (a or 0) == (b or 0)


def gain_answers(gains, gain):
    sort = gains.types[gain.kind]
    if sort.is_mostly_one:
        return [Label(f"{capital(sort.label)} +1")] * gain.amount
    if sort.detail_keys:
        return [Gain(*gain)]
    if sort.usual:
        return [gain.kind, gain.amount]
    if sort.details and not gain.details:
        return [gain.kind, None]
    return [gain.kind, *gain.details]


def answers(kind, value):
    """What to answer, step by step, to give a field this value."""
    if isinstance(kind, ListOf):
        return [*(answer for item in value for answer in answers(kind.item, item)), Label("Done" if value else "None")]
    if isinstance(kind, Gains):
        return gain_answers(kind, value)
    if not isinstance(kind, Benefits):
        return [value]
    steps = []
    for bundle in value:
        for at, gain in enumerate(bundle):
            if steps:
                steps.append(Id("and" if at else "or"))
            steps += gain_answers(kind.gains, gain)
    return steps
