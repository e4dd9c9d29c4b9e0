"""The message that a page shows above its question: lines of styled text, and receipts."""

from enum import Enum, auto
from typing import NamedTuple

from companion.core.blocks import LabelledReceipt, Span, Tone
from companion.core.errors import CompanionError, StaleChange
from companion.core.text.user_text import cited


class Advice(Enum):
    """A tip on which key or button to use. Each front end words it for its own controls."""

    FORCE = auto()
    """How to enter a refused move anyway."""
    GO_BACK = auto()
    """How to cancel the open question."""
    SAVE_ELSEWHERE = auto()
    """How to save the game to another file and carry on there."""
    RESTORE = auto()
    """How to restore a deleted game from the trash."""
    WHAT_IF = auto()
    """How to open the "What if?" page."""
    PHONES = auto()
    """How to show the QR code for phones."""
    SCORE = auto()
    """How to open the running score."""


class Line(NamedTuple):
    """One line of a message."""

    parts: tuple[Span | Advice, ...]


Message = tuple[Line | LabelledReceipt, ...]
NOT_BOOKED = "Nothing was entered."
UNCHANGED = "Nothing was changed."


def line(*parts: str | Span | Advice) -> Line:
    return Line(tuple(Span(part) if isinstance(part, str) else part for part in parts))


def remark(text: str, tone: Tone = "plain") -> Line:
    """Return a message line with all of `text` in one style."""
    return line(Span(text, tone))


def error_message(error: CompanionError) -> Message:
    """Return the message for an error: what is wrong, and under that what can be done about it."""
    cause = error.message
    if error.line:
        cause = f"Line {error.line}, {cited(error.move)}: {cause}"
    first, *rest = cause.split("\n")
    lines = [remark(first, "warning" if isinstance(error, StaleChange) else "bad"), *map(remark, rest)]
    ways_on: list[Span] = []
    if error.way_on:
        ways_on.append(Span(f"{error.way_on} "))
    if error.notation:
        ways_on.append(Span(f"{error.notation} ", "notation"))
    if ways_on:
        lines.append(line(*ways_on))
    return tuple(lines)


def with_advice(message: Message, advice: Advice) -> Message:
    """Return the message with the advice added to its last line."""
    if message and isinstance(last := message[-1], Line):
        return (*message[:-1], line(*last.parts, advice))
    return (*message, line(advice))


def has_advice(message: Message, advice: Advice) -> bool:
    return any(isinstance(item, Line) and advice in item.parts for item in message)
