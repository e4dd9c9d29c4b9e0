"""Draws the parts of a page around its blocks: the banner, and the message with any receipt."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Size

from companion.app.layout import HEAVY, beside, flowed, large_letters, panel, stacked
from companion.app.styles import DIM, KEY, WARN, colour_of, seat_hue
from companion.app.text import Part, cut_distinctly, fit, joined, right, styled, text
from companion.conversation.messages import Advice, Line, Message
from companion.conversation.page import Headline
from companion.core.blocks import LabelledReceipt, Span

if TYPE_CHECKING:
    from companion.core.receipts import Instruction, Summary

SMALLEST = Size(80, 24)
MESSAGE_LINES = 8
"""The most lines that a message gets in a low window."""
_ADVICE = {
    Advice.FORCE: "Or put ! in front, if the table says otherwise.",
    Advice.GO_BACK: " Or press Esc.",
    Advice.SAVE_ELSEWHERE: " The game is still here: the Menu can save it elsewhere.",
    Advice.RESTORE: " The trash (t) can restore it.",
    Advice.WHAT_IF: "press *",
    Advice.PHONES: "press Ctrl+N",
    Advice.SCORE: "press Ctrl+S",
}
_INDENT = "  "
_JOINT = (" · ", KEY)
_LONGEST_NAME = 12
_MOST_HEADLINES = 3
_MOST_NEWS = 10


class _LeftOut(IntEnum):
    """How far a receipt is compacted to fit. Each level names what it gives up, on top of the levels before it."""

    NOTHING = 0
    OWN_LINES = 1
    OTHERS_SENTENCES = 2
    REASONS = 3
    WORKING = 4
    SENTENCES = 5
    FIRST_REASON = 6


def draw_banner(headline: Headline, window: Size, width: int, height: int) -> list[Content]:
    """Draw the coloured band at the top. If it is three lines high, the headline's name is in large letters."""
    colour = colour_of(headline.mood) if headline.seat is None else seat_hue(headline.seat)
    if window.width < SMALLEST.width or window.height < SMALLEST.height:
        too_small = f"Window too small: {window.width}×{window.height}, needs {SMALLEST.width}×{SMALLEST.height}"
        headline, colour = Headline(too_small), "$text-error"
    left, aside = text(" ", headline.text), headline.aside
    unnamed = aside.replace(f" for {headline.name}", "")
    for shorter in (unnamed, unnamed.rpartition(", ")[2], aside.rpartition(" · ")[2]):
        if left.cell_length + text(aside).cell_length + 2 > width:
            aside = shorter
    tail = text(" ", aside, " ")
    large = large_letters(headline.name) if height == 3 and headline.name else None
    if large and len(large[0]) < width // 2:
        rest = width - len(large[0]) - 2
        lines = beside([f"  {row}" for row in large], [right(tail, rest), fit(left, rest), ""])
    else:
        margin = [text(" " * width)] * (height // 2)
        lines = [*margin, text(fit(left, width - tail.cell_length), tail), *margin]
    return [line.stylize(f"bold reverse {colour}") for line in lines]


def draw_message(
    message: Message, players: Sequence[str], width: int, room: int, *, is_last_try: bool = True
) -> Content:
    """Draw a message, compacting any receipt in it if the whole would take more than `room` lines.

    Unless it `is_last_try`, a receipt overfills the room rather than giving up its lines, its first reason or its frame.
    """
    lines: list[Content] = []
    for item in message:
        if isinstance(item, Line):
            parts = [_ADVICE[part] if isinstance(part, Advice) else styled(part) for part in item.parts]
            lines.append(text(*parts).rstrip())
        else:
            draw = _draw_mend if item.is_mend else draw_receipt
            lines += draw(item, players, width, room - len(message) + 1, is_last_try=is_last_try)
    return stacked(lines)


def _draw_mend(
    receipt: LabelledReceipt, players: Sequence[str], width: int, room: int, *, is_last_try: bool
) -> list[Content]:
    """Draw a mend's difference in bold and in a heavy frame or, with no room for that, beside a bar."""
    inside = draw_receipt(receipt._replace(label=Span("")), players, width - 4, room - 2, is_last_try=is_last_try)
    if len(inside) + 2 > room and is_last_try:
        return [text(("┃ ", WARN), line) for line in draw_receipt(receipt, players, width - 2, room)]
    lines = [text(" ", line).stylize_before("bold") for line in inside]
    return panel(text((receipt.label.text.removesuffix(":"), f"bold {WARN}")), lines, width, WARN, edges=HEAVY)


def draw_receipt(
    receipt: LabelledReceipt, players: Sequence[str], width: int, room: int, *, is_last_try: bool = True
) -> list[Content]:
    """Draw a receipt, compacted to `room` lines if possible, at last as one paragraph with no tips.

    No instruction or warning is ever left out. A rule is, if it alone would overfill the room, or could not be seen.
    """
    label, summary = styled(receipt.label), receipt.summary
    if label:
        label = text(label, " ")
    warnings = [line for warning in summary.warnings for line in flowed(_INDENT, [(f"⚠ {warning}", WARN)], width)]
    rules: list[Part] = [(f"Rule: {rule}", "$text-primary") for rule in summary.rules_for(None)]
    for left_out in _LeftOut:
        is_in_banner = left_out >= _LeftOut.REASONS and not summary.is_record
        owed: list[Part] = [] if is_in_banner else [(each, WARN) for each in summary.owed]
        tips: list[Part] = [(tip, f"italic {DIM}") for tip in summary.tips]
        head, notes = flowed(label, _head(summary, left_out), width), flowed(_INDENT, [*owed, *rules, *tips], width)
        lines = [*head, *warnings, *_instructions(summary, players, left_out, width), *notes]
        if len(lines) <= room or (left_out is _LeftOut.SENTENCES and not is_last_try):
            return lines
    own, others = _in_few_words(summary, players)
    lines = [*head, *warnings, *flowed(_INDENT, [joined(own, _JOINT)] if own else [], width)]
    lines += flowed(_INDENT, others, width)
    if len(lines) + len(rules) > room:
        to_do = [*own, *others]
        lines = [*flowed("", [text(label, joined([*_head(summary, left_out), *to_do], _JOINT))], width), *warnings]
    spare = (room if len(lines) <= room else MESSAGE_LINES) - len(lines)
    return [*lines, *flowed(_INDENT, rules, width)[: max(0, spare)]]


def _in_few_words(summary: Summary, players: Sequence[str]) -> tuple[list[Part], list[Part]]:
    """Return the short forms of the mover's instructions, and those of each other player after their name."""
    own: list[Part] = []
    others: list[Part] = []
    for player, instructions in summary.to_do():
        shorts = [each.short for each in instructions]
        if player in (None, summary.mover):
            own += shorts
        else:
            others.append(text((f"{player}:", f"bold {seat_hue(players.index(player))}"), " ", joined(shorts, _JOINT)))
    return own, others


def _head(summary: Summary, left_out: _LeftOut) -> list[Part]:
    """Return a receipt's headlines and news and, unless they are left out, its arithmetic and who is next."""
    headlines = list(summary.headlines)
    if len(headlines) > _MOST_HEADLINES:
        headlines[1:-1] = [f"{len(headlines) - 2} more moves"]
    parts: list[Part] = [(headline, "bold") for headline in headlines]
    parts += [(news, f"bold {WARN}") for news in _at_most(summary.news, _MOST_NEWS)]
    if left_out < _LeftOut.WORKING:
        parts += summary.working
    if left_out <= _LeftOut.OWN_LINES:
        parts += [(each, DIM) for each in summary.next_up[-1:]]
    return parts


def _at_most(lines: Sequence[str], most: int) -> Sequence[str]:
    return lines if len(lines) <= most else [*lines[:most], f"and {len(lines) - most} more"]


def _instructions(summary: Summary, players: Sequence[str], left_out: _LeftOut, width: int) -> list[Content]:
    """Draw each player's instructions after their name. Once compacted, the other players share a line."""
    to_do = summary.to_do()
    room = min(_LONGEST_NAME, max((text(each.player).cell_length for each in to_do if each.player), default=0))
    lines, shared_line = [], []
    for player, instructions in to_do:
        name = text()
        if player:
            seat = players.index(player)
            name = text(fit((cut_distinctly(players, room)[seat], f"bold {seat_hue(seat)}"), room), "  ")
        is_other = summary.mover is not None and player != summary.mover
        is_short = summary.is_record or left_out >= (_LeftOut.OTHERS_SENTENCES if is_other else _LeftOut.SENTENCES)
        has_reasons = left_out < (_LeftOut.OTHERS_SENTENCES if is_other else _LeftOut.REASONS)
        has_first_reason = left_out < _LeftOut.FIRST_REASON and not summary.is_record
        parts = [
            _instruction(each, is_short=is_short, has_reasons=has_reasons or (has_first_reason and at == 0))
            for at, each in enumerate(instructions)
        ]
        head = text(_INDENT, name)
        if is_short and not has_reasons and len(parts) == 1:
            shared_line.append(text(name.rstrip(), ": " if name else "", *parts))
        elif is_short:
            lines += flowed(head, parts, width)
        elif left_out <= _LeftOut.OWN_LINES:
            lines += flowed(head, parts, width, joint=" " * (1 if left_out else width))
        else:
            lines += flowed(head, [joined(parts, " ")], width)
    return [*lines, *flowed(_INDENT, shared_line, width)]


def _instruction(instruction: Instruction, *, is_short: bool, has_reasons: bool) -> Content:
    why = f" ({instruction.why})" if has_reasons and instruction.why else ""
    if is_short:
        return text(instruction.short, (why, DIM))
    return text(instruction.text.removesuffix("."), (why, DIM), ".")
