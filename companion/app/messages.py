"""Draws the parts of a page around its blocks: the banner, and the message with any receipt."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Size

from companion.app.layout import beside, flowed, large_letters, stacked
from companion.app.styles import DIM, WARN, colour_of, seat_hue
from companion.app.text import Part, cut_distinctly, fit, right, styled, text
from companion.conversation.messages import Advice, Line, Message
from companion.conversation.page import Headline
from companion.core.blocks import LabelledReceipt

if TYPE_CHECKING:
    from companion.core.receipts import NetChange, OwnerChanges, Summary

SMALLEST = Size(80, 24)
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
_INDENT = "  "
_LONGEST_NAME = 12
_MOST_HEADLINES = 3


class _LeftOut(IntEnum):
    """How far a receipt is compacted to fit. Each level names what it gives up, on top of the levels before it."""

    NOTHING = 0
    TABLES_OWN_LINE = 1
    CHORES_OWN_LINES = 2
    WORKING = 3
    REASONS = 4
    PAYOUTS_OWN_LINES = 5


def draw_banner(headline: Headline, window: Size, width: int, height: int) -> list[Content]:
    """Draw the coloured band at the top. If it is three lines high, the headline's name is in large letters."""
    colour = colour_of(headline.mood) if headline.seat is None else seat_hue(headline.seat)
    if window.width < SMALLEST.width or window.height < SMALLEST.height:
        too_small = f"Window too small: {window.width}×{window.height}, needs {SMALLEST.width}×{SMALLEST.height}"
        headline, colour = Headline(too_small), "$text-error"
    left, tail = text(" ", headline.text), text(" ", headline.aside, " ")
    if left.cell_length + tail.cell_length > width:
        tail = text(" ", headline.aside.removeprefix(f"{headline.name}: "), " ")
    large = large_letters(headline.name) if height == 3 and headline.name else None
    if large and len(large[0]) < width // 2:
        rest = width - len(large[0]) - 2
        lines = beside([f"  {row}" for row in large], [right(tail, rest), fit(left, rest), ""])
    else:
        margin = [text(" " * width)] * (height // 2)
        lines = [*margin, text(fit(left, width - tail.cell_length), tail), *margin]
    return [line.stylize(f"bold reverse {colour}") for line in lines]


def draw_message(message: Message, players: Sequence[str], width: int, room: int) -> Content:
    """Draw a message, compacting any receipt in it if the whole would take more than `room` lines."""
    lines: list[Content] = []
    for item in message:
        if isinstance(item, Line):
            parts = [_ADVICE[part] if isinstance(part, Advice) else styled(part) for part in item.parts]
            lines.append(text(*parts).rstrip())
        else:
            lines += draw_receipt(item, players, width, room - len(message) + 1)
    return stacked(lines)


def draw_receipt(receipt: LabelledReceipt, players: Sequence[str], width: int, room: int) -> list[Content]:
    """Draw a receipt, compacted to `room` lines if possible. Changed values and reminders are never left out."""
    label, summary = styled(receipt.label), receipt.summary
    if label:
        label = text(label, "  " if len(label) > 1 else " ")
    for left_out in _LeftOut:
        lines = [
            *_head(label, summary, left_out, width),
            *(line for warning in summary.warnings for line in flowed(_INDENT, [(f"⚠ {warning}", WARN)], width)),
            *_players_lines(summary, players, left_out, width),
            *_to_do(summary, left_out, width),
        ]
        if len(lines) <= room:
            break
    return lines


def _head(label: Content, summary: Summary, left_out: _LeftOut, width: int) -> list[Content]:
    """Draw a receipt's first lines: its headlines, arithmetic, shared values and, if not compacted, who is next."""
    headlines, tables_part = _headlines(summary), _shared_part(summary, left_out)
    if left_out >= _LeftOut.TABLES_OWN_LINE:
        on_one_line = flowed(label, [*headlines, *tables_part], width)
        if len(on_one_line) == 1:
            return on_one_line
    if left_out is _LeftOut.NOTHING:
        headlines += [(each, DIM) for each in summary.next_up[-1:]]
    return [*flowed(label, headlines, width), *flowed(_INDENT, tables_part, width)]


def _headlines(summary: Summary) -> list[Part]:
    headlines = list(summary.headlines)
    if len(headlines) > _MOST_HEADLINES:
        headlines[1:-1] = [f"{len(headlines) - 2} more moves"]
    return [(headline, "bold") for headline in headlines]


def _shared_part(summary: Summary, left_out: _LeftOut) -> list[Part]:
    """Return a receipt's arithmetic, unless that is left out, and its changes to values that no player owns."""
    parts: list[Part] = [] if left_out >= _LeftOut.WORKING else list(summary.working)
    for owner in summary.owners:
        if owner.player is None:
            parts += _changes(owner, left_out)
    return parts


def _players_lines(summary: Summary, players: Sequence[str], left_out: _LeftOut, width: int) -> list[Content]:
    owners = {owner.player: owner for owner in summary.owners if owner.player is not None}
    room = min(_LONGEST_NAME, max((text(name).cell_length for name in owners), default=0))
    lines, payouts = [], []
    for player, owner in owners.items():
        seat = players.index(player)
        name = fit((cut_distinctly(players, room)[seat], f"bold {seat_hue(seat)}"), room)
        if left_out >= _LeftOut.PAYOUTS_OWN_LINES and len(owner.changes) == 1:
            payouts.append(text(name.rstrip(), " ", *_changes(owner, left_out)))
        else:
            lines += flowed(text(_INDENT, name, "  "), _changes(owner, left_out), width)
    return [*lines, *flowed(_INDENT, payouts, width)]


def _changes(owner: OwnerChanges, left_out: _LeftOut) -> list[Content]:
    """Draw each changed value of `owner`, with its reasons. Compacting drops the reasons only for a player."""
    has_reasons = left_out < _LeftOut.REASONS or owner.player is None
    return [_change(change, has_reasons=has_reasons) for change in owner.changes]


def _change(change: NetChange, *, has_reasons: bool) -> Content:
    why = f" ({change.reasons})" if has_reasons and change.reasons else ""
    return text(f"{change.lead_in} ", (str(change.after), "bold"), (why, DIM))


def _to_do(summary: Summary, left_out: _LeftOut, width: int) -> list[Content]:
    items: list[Part] = [(f"» {chore}", "$text-primary") for chore in summary.chores]
    items += [(owed, WARN) for owed in summary.owed]
    items += [(tip, f"italic {DIM}") for tip in summary.tips]
    if left_out >= _LeftOut.CHORES_OWN_LINES:
        return flowed(_INDENT, items, width, joint="  ")
    return [line for item in items for line in flowed(_INDENT, [item], width)]
