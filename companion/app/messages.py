"""Draws a page's message: its lines, and any receipt."""

from collections.abc import Sequence

from textual.content import Content

from companion.app.text import BAD, DIM, GOOD, KEY, WARN, Part, stacked, text
from companion.conversation.messages import Advice, Line, Message
from companion.core.blocks import LabelledReceipt, Span, Tone

_STYLES: dict[Tone, str] = {
    "plain": "",
    "quiet": DIM,
    "strong": "bold",
    "lead": KEY,
    "good": GOOD,
    "warning": WARN,
    "bad": BAD,
    "notation": "",
}
_ADVICE = {
    Advice.FORCE: "Or put ! in front, if the table says otherwise.",
    Advice.GO_BACK: " Or press Esc.",
    Advice.STOP_ASKING: " Esc stops; the rest are asked when needed.",
    Advice.SAVE_ELSEWHERE: " The game is still here: the Menu can save it elsewhere.",
    Advice.RESTORE: " The trash (t) can restore it.",
    Advice.WHAT_IF: "press *",
    Advice.PHONES: "press Ctrl+N",
    Advice.SCORE: "press Ctrl+S",
}


def draw_message(message: Message, players: Sequence[str], width: int, room: int) -> Content:
    """A receipt is drawn closer together where it would take more than `room` lines."""
    lines: list[Content] = []
    for item in message:
        if isinstance(item, Line):
            lines.append(text(*map(_part, item.parts)).rstrip())
        else:
            lines += _receipt(item, players, width, room - len(message) + 1)
    return stacked(lines)


def _part(part: Span | Advice) -> Part:
    return _ADVICE[part] if isinstance(part, Advice) else (part.text, _STYLES[part.tone])


def _receipt(receipt: LabelledReceipt, players: Sequence[str], width: int, room: int) -> list[Content]:
    from companion.app.receipts import draw_receipt  # the first paint has none

    gap = "  " if len(receipt.label.text) > 1 else " "
    label = text(_part(receipt.label), gap) if receipt.label.text else text()
    return draw_receipt(label, receipt.summary, players, width, room)
