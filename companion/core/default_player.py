"""Decides who makes a move that names no player. Each verb has one of these functions as its `default_player`.

Their `line` argument is the name of the player who made an earlier move on the same line, or None.
"""

from collections.abc import Iterable

from companion.core.errors import Ambiguous
from companion.core.moves import DefaultPlayer, Move
from companion.core.table import AnyTable, State
from companion.core.text.english import listed
from companion.core.text.quoting import quote


def one_of(table: AnyTable, move: Move, seats: Iterable[int]) -> str:
    """Return the player's name if `seats` holds only one seat. Otherwise raise `Ambiguous` to ask whose move it is."""
    names = [table.setup.players[seat] for seat in dict.fromkeys(seats)]
    if len(names) == 1:
        return names[0]
    raise Ambiguous(
        f"{move.verb.title}: whose move is it, {listed(names, 'or')}?",
        [(name, str(move.by(name))) for name in names],
        f"Put the name in front, as in {quote(names[0])}: {move.verb.name} …",
    )


def nobody(table: AnyTable, move: Move, line: str | None) -> None:
    """Return None, for a move that no single player makes."""


def named(table: AnyTable, move: Move, line: str | None) -> str:
    """Return `line`, the player of the line's earlier moves. If there is none, raise `Ambiguous` to ask for one."""
    return line or one_of(table, move, table.seats)


def on_turn(table: AnyTable, move: Move, line: str | None) -> str:
    """Return the player whose turn it is. If it is nobody's, use `named` for a forced move, or else the first seat."""
    if (name := table.name(table.state.turn)) is not None:
        return name
    return named(table, move, line) if move.forced else table.setup.players[0]


def bookkeeping(table: AnyTable, move: Move, line: str | None) -> str:
    """Return the player for a move that takes no turn: `line`, or else the player who is in mid-turn.

    Between turns, raise `Ambiguous` to ask, with the previous and the next player listed first.
    """
    state: State = table.state
    if line:
        return line
    if state.turn is not None and (state.turn_open or state.last is None):
        return table.setup.players[state.turn]
    likeliest = [seat for seat in (state.last, state.turn) if seat is not None]
    return one_of(table, move, [*likeliest, *table.seats])


def owing(*kinds: str, otherwise: DefaultPlayer = on_turn) -> DefaultPlayer:
    """Make a `DefaultPlayer` that picks the player who owes one of `kinds`, or who owes anything if none are given.

    It asks if several players do, and calls `otherwise` if none does.
    """

    def player(table: AnyTable, move: Move, line: str | None) -> str | None:
        seats = [owed.seat for owed in table.state.owed if not kinds or owed.family in kinds]
        return one_of(table, move, seats) if seats else otherwise(table, move, line)

    return player
