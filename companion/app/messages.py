"""Draws a page's message: its lines, and its receipts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.content import Content

from companion.app.text import BAD, DIM, GOOD, KEY, WARN, Part, fit, hue, joined, stacked, text, wrapped
from companion.conversation.messages import Advice, LabelledReceipt, Line, Message, Span, Tone

if TYPE_CHECKING:
    from companion.core.receipts import NetChange, Owner, Summary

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
}
_CHORE = "$text-primary"
_LONGEST_NAME = 12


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
    summary = receipt.summary
    head = [_headline(receipt), *(text("  ", (f"⚠ {warning}", WARN)) for warning in summary.warnings)]
    head += _players_lines(summary, players)
    chores = [text((f"» {chore}", _CHORE)) for chore in summary.chores]
    owed: list[Part] = [(each, WARN) for each in summary.owed]
    tail = [*owed, *((tip, f"italic {DIM}") for tip in summary.tips)]
    listed = [*head, *(text("  ", each) for each in (*chores, *tail))]
    if not (chores or tail) or sum(len(wrapped(each, width)) for each in listed) <= room:
        return listed
    return [*head, text("  ", joined([*chores, *tail], "  "))]


def _headline(receipt: LabelledReceipt) -> Content:
    """The moves, and behind them their working, what they did to the table's own figures, and what comes next."""
    summary = receipt.summary
    parts: list[Part] = [(headline, "bold") for headline in summary.headlines]
    parts += summary.working
    parts += [_change(change) for owner in summary.owners if owner.player is None for change in owner.changes]
    parts += [(each, DIM) for each in summary.next_up]
    return text(_part(receipt.label), " ", joined(parts)) if receipt.label.text else joined(parts)


def _players_lines(summary: Summary, players: Sequence[str]) -> list[Content]:
    owners = [(owner.player, owner) for owner in summary.owners if owner.player is not None]
    width = min(_LONGEST_NAME, max((text(name).cell_length for name, _ in owners), default=0))
    return [
        text("  ", fit((name, f"bold {hue(players.index(name))}"), width), "  ", changes_of(owner))
        for name, owner in owners
    ]


def changes_of(owner: Owner) -> Content:
    return joined(map(_change, owner.changes))


def _change(change: NetChange) -> Content:
    why = f" ({change.reasons})" if change.reasons else ""
    return text(f"{change.figure} {change.before} → ", (str(change.after), "bold"), (why, DIM))
