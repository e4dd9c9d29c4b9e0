"""Draws a receipt: its headline, a line for each player whose figures changed, and the chores as a list."""

from collections.abc import Sequence
from enum import IntEnum

from textual.content import Content

from companion.app.text import DIM, WARN, Part, fit, flowed, seat_hue, text
from companion.core.receipts import NetChange, Owner, Summary

_INDENT = "  "
_LONGEST_NAME = 12
_MOST_HEADLINES = 3


class _Squeeze(IntEnum):
    """What a receipt gives up where it has too few lines. Each step includes those before it."""

    NOTHING = 0
    LINE_FOR_THE_TABLE = 1
    LINE_FOR_EACH_CHORE = 2
    WORKING = 3
    REASONS = 4
    LINE_FOR_EACH_PAYOUT = 5


def draw_receipt(label: Content, summary: Summary, players: Sequence[str], width: int, room: int) -> list[Content]:
    """In `room` lines if that can be done. No figure and no chore is ever left out."""
    for squeeze in _Squeeze:
        lines = [
            *_head(label, summary, squeeze, width),
            *(line for warning in summary.warnings for line in flowed(_INDENT, [(f"⚠ {warning}", WARN)], width)),
            *_players_lines(summary, players, squeeze, width),
            *_to_do(summary, squeeze, width),
        ]
        if len(lines) <= room:
            break
    return lines


def _head(label: Content, summary: Summary, squeeze: _Squeeze, width: int) -> list[Content]:
    """The headline with what comes next, which the question says too; and under it the table's part."""
    headlines, tables_part = _headlines(summary), _tables_part(summary, squeeze)
    if squeeze >= _Squeeze.LINE_FOR_THE_TABLE:
        on_one_line = flowed(label, [*headlines, *tables_part], width)
        if len(on_one_line) == 1:
            return on_one_line
    if squeeze is _Squeeze.NOTHING:
        headlines += [(each, DIM) for each in summary.next_up[-1:]]
    return [*flowed(label, headlines, width), *flowed(_INDENT, tables_part, width)]


def _headlines(summary: Summary) -> list[Part]:
    headlines = list(summary.headlines)
    if len(headlines) > _MOST_HEADLINES:
        headlines[1:-1] = [f"{len(headlines) - 2} more moves"]
    return [(headline, "bold") for headline in headlines]


def _tables_part(summary: Summary, squeeze: _Squeeze) -> list[Part]:
    """The working, and the table's own figures."""
    parts: list[Part] = [] if squeeze >= _Squeeze.WORKING else list(summary.working)
    for owner in summary.owners:
        if owner.player is None:
            parts += _changes(owner, squeeze)
    return parts


def _players_lines(summary: Summary, players: Sequence[str], squeeze: _Squeeze, width: int) -> list[Content]:
    owners = {owner.player: owner for owner in summary.owners if owner.player is not None}
    room = min(_LONGEST_NAME, max((text(name).cell_length for name in owners), default=0))
    lines, payouts = [], []
    for player, owner in owners.items():
        name = fit((player, f"bold {seat_hue(players.index(player))}"), room)
        if squeeze >= _Squeeze.LINE_FOR_EACH_PAYOUT and len(owner.changes) == 1:
            payouts.append(text(name.rstrip(), " ", *_changes(owner, squeeze)))
        else:
            lines += flowed(text(_INDENT, name, "  "), _changes(owner, squeeze), width)
    return [*lines, *flowed(_INDENT, payouts, width)]


def _changes(owner: Owner, squeeze: _Squeeze) -> list[Content]:
    """The table's figures keep their reasons: a refresh is what explains everyone else's."""
    has_reasons = squeeze < _Squeeze.REASONS or owner.player is None
    return [_change(change, has_reasons=has_reasons) for change in owner.changes]


def _change(change: NetChange, *, has_reasons: bool) -> Content:
    why = f" ({change.reasons})" if has_reasons and change.reasons else ""
    return text(f"{change.lead_in} ", (str(change.after), "bold"), (why, DIM))


def _to_do(summary: Summary, squeeze: _Squeeze, width: int) -> list[Content]:
    items: list[Part] = [(f"» {chore}", "$text-primary") for chore in summary.chores]
    items += [(owed, WARN) for owed in summary.owed]
    items += [(tip, f"italic {DIM}") for tip in summary.tips]
    if squeeze >= _Squeeze.LINE_FOR_EACH_CHORE:
        return flowed(_INDENT, items, width, joint="  ")
    return [line for item in items for line in flowed(_INDENT, [item], width)]
