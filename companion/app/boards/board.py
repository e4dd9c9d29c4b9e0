"""The picture of a table, whichever game it is, with as much of the log as there is room for."""

from collections.abc import Sequence

from textual.content import Content

from companion.app.text import DIM, HUES, Part, beside, fit, log_line, notes, panel, text, wrapped
from companion.core.owed import say_all
from companion.core.receipts import Receipt
from companion.core.table import AnyTable, State

_WIDE = 116


def board(table: AnyTable, receipts: Sequence[Receipt], count: int, width: int, height: int) -> list[Part]:
    """`count` moves have led to this table."""
    side = (width // 4 + 2) * (width >= _WIDE)
    lines = _books(table, width - side, height)
    if side:
        return list(
            beside(
                [fit(line, width - side) for line in lines[:height]] or [fit("", width - side)],
                panel(
                    "Log",
                    _log(table.setup.players, receipts, count, side - 2, height - 2, True),
                    side,
                    height=height - 2,
                ),
            )
        )
    room = height - len(lines)
    return [
        *lines,
        *(
            panel("Log", _log(table.setup.players, receipts, count, width - 2, room - 2, False), width)
            if room > 2 and count
            else []
        ),
    ]


def _books(table: AnyTable, width: int, height: int) -> list[Content]:
    if table.rules.game == "hair":
        from companion.app.boards.strip import strip
        from companion.hair.board import board as hair_board

        return strip(hair_board(table), width, height)
    from companion.app.boards.desk import desk
    from companion.fest import board as fest

    return desk(fest.board(table), width, height)


def _log(
    players: Sequence[str], receipts: Sequence[Receipt], count: int, width: int, height: int, with_notes: bool
) -> list[Content]:
    lines: list[Content] = []
    for number in range(count, 0, -1):
        receipt = receipts[number - 1]
        entry = [log_line(number, receipt, players)]
        if with_notes:
            first, *rest = wrapped(entry[0][4:], width - 4)
            entry = [text(entry[0][:4], first), *(text("    ", line) for line in rest)]
        if with_notes and width > 40:
            booked = notes(note for note in receipt.notes if note.tone == "book").plain
            entry += [text("    ", line) for line in wrapped((booked, DIM), width - 4) if line]
        if len(lines) + len(entry) > height:
            break
        lines = entry + lines
    return lines


def waited_for(table: AnyTable) -> int | None:
    """The seat whose turn it is or, between turns, the first that owes."""
    state: State = table.state
    return state.owed[0].seat if state.turn is None and state.owed else state.turn


def headline(table: AnyTable) -> tuple[str, str, str]:
    """Whose turn it is and what they owe, how near the end is, and their colour."""
    state = table.state
    if table.rules.game == "fest":
        from companion.fest.board import how_near

        near = how_near(table)
    else:
        near = f"Round {state.round}"
    seat = waited_for(table)
    if seat is None:
        phases = {"over": "Game over", "setup": "Auditions", "drama": "Drama phase", "flyers": "Flyers phase"}
        return f"{table.rules.title} · {phases.get(state.phase, '')}", near, "secondary"
    owed = state.owed_by(seat)
    return f"▶ {table.name(seat)}" + (f" owes: {say_all(table, owed)}" if owed else "'s turn"), near, HUES[seat]
