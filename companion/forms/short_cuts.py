"""Answers that end a picker at its first step, such as "Same as the last track" or "Leave out"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeGuard, TypeVar, cast

from companion.core.values import AnyKind
from companion.forms.steps import Flow, Option, Step, T, resumed

S = TypeVar("S")
"""What a short cut stands for."""


@dataclass(frozen=True, eq=False)
class Whole(Generic[S]):
    """What a short cut's option holds: the whole value, in place of the answer to one step."""

    value: S
    kind: AnyKind
    """Whose steps it cuts short, where one kind's steps lie within another's."""

    def __eq__(self, other: object) -> bool:
        """A flow that is run again may make its kinds anew, so only their classes are compared."""
        return isinstance(other, Whole) and self.value == other.value and type(self.kind) is type(other.kind)


def cut_short(
    flow: Flow[T], dress: Callable[[Step[object]], Step[object]], is_final: Callable[[object], TypeGuard[S]]
) -> Flow[T | S]:
    """The flow with its first step passed through `dress`. A final answer to that step is the result at once."""
    try:
        first = next(flow)
    except StopIteration as done:
        return cast(T, done.value)
    answer = yield dress(first)
    if is_final(answer):
        return answer
    return (yield from resumed(flow, answer))


def with_short_cuts(flow: Flow[T], kind: AnyKind, short_cuts: Sequence[Option[S]], default: int = 0) -> Flow[T | S]:
    """The flow that asks for `kind`, with these options before those of its first step. The `default` is proposed."""
    if not short_cuts:
        return (yield from flow)
    wholes = [Whole(option.value, kind) for option in short_cuts]
    options = [option.holding(whole) for option, whole in zip(short_cuts, wholes, strict=True)]

    def is_short_cut(answer: object) -> TypeGuard[Whole[S]]:
        return answer in wholes

    answer = yield from cut_short(flow, lambda step: _offering(options, step, default), is_short_cut)
    return answer.value if isinstance(answer, Whole) else answer


def _offering(short_cuts: Sequence[Option[object]], step: Step[object], default: int) -> Step[object]:
    """Where a minus is typed and so cannot be an option's key, a lone minus still picks the option that had that key.

    If Enter picks nothing, that option gets the key n, like "none" among numbers.
    """
    read = step.read
    dash = next((option for option in short_cuts if option.key == "-"), None)
    if read and dash and step.takes.is_typed("-"):
        step = replace(step, read=lambda text: dash.value if text == "-" else read(text))
        if default < 0:
            short_cuts = [replace(option, key="n") if option is dash else option for option in short_cuts]
    return replace(step, options=[*short_cuts, *step.options], default=default)
