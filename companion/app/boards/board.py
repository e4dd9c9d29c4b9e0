"""The picture of a table, whichever game it is, with as much of the log as there is room for."""

from collections.abc import Sequence
from typing import Any

from textual.content import Content

from companion.app.text import DIM, HUES, Part, beside, fit, log_line, notes, panel, text, wrapped
from companion.core.owed import say_all
from companion.core.table import Receipt, Table

_WIDE = 116


def board(table: Table[Any], receipts: Sequence[Receipt], count: int, width: int, height: int) -> list[Part]:
    """`count` moves have led to this table."""
    side = (width // 4 + 2) * (width >= _WIDE)
    lines = _books(table, width - side, height)
    if side:
        return list(
            beside(
                [fit(line, width - side) for line in lines[:height]] or [fit("", width - side)],
                panel("Log", _log(receipts, count, side - 2, height - 2, True), side, height=height - 2),
            )
        )
    room = height - len(lines)
    return [
        *lines,
        *(panel("Log", _log(receipts, count, width - 2, room - 2, False), width) if room > 2 and count else []),
    ]


def _books(table: Table[Any], width: int, height: int) -> list[Content]:
    if table.rules.game == "hair":
        from companion.app.boards.strip import strip

        return strip(table, width, height)
    from companion.app.boards.desk import desk

    return desk(table, width, height)


def _log(receipts: Sequence[Receipt], count: int, width: int, height: int, with_notes: bool) -> list[Content]:
    lines: list[Content] = []
    for number in range(count, 0, -1):
        receipt = receipts[number - 1]
        entry = wrapped(log_line(number, receipt, 1), width) if with_notes else [log_line(number, receipt)]
        if with_notes and width > 40:
            booked = notes(note for note in receipt.notes if note.tone == "book").plain
            entry += [text("  ", line) for line in wrapped((booked, DIM), width - 2) if line]
        if len(lines) + len(entry) > height:
            break
        lines = entry + lines
    return lines


def headline(table: Table[Any]) -> tuple[str, str, str]:
    """Whose turn it is and what they owe, how near the end is, and their colour."""
    state = table.state
    if table.rules.game == "fest":
        from companion.app.boards.faders import how_near

        near = how_near(table)
    else:
        near = f"Round {state.round}"
    seat = state.turn if state.turn is not None or not state.owed else state.owed[0].seat
    if seat is None:
        phases = {"over": "Game over", "setup": "Auditions", "drama": "Drama phase", "flyers": "Flyers phase"}
        return f"{table.rules.title} · {phases.get(state.phase, '')}", near, "secondary"
    owed = state.owed_by(seat)
    return f"▶ {table.name(seat)}" + (f" owes: {say_all(table, owed)}" if owed else "'s turn"), near, HUES[seat]
