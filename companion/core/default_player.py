"""Decides who makes a move that names no player. Each verb has one of these functions as its `default_player`.

Their `line` is the player of an earlier move on the same line, if there is one.
"""

from collections.abc import Iterable

from companion.core.errors import Ambiguous
from companion.core.moves import DefaultPlayer, Move
from companion.core.table import AnyTable, State
from companion.core.text.english import listed
from companion.core.text.quoting import quote


def one_of(table: AnyTable, move: Move, seats: Iterable[int]) -> str:
    """Return the name of the only candidate, or raise `Ambiguous` to ask who is meant."""
    names = [table.setup.players[seat] for seat in dict.fromkeys(seats)]
    if len(names) == 1:
        return names[0]
    raise Ambiguous(
        f"{move.verb.title}: whose move is it, {listed(names, 'or')}?",
        [(name, str(move.by(name))) for name in names],
        f"Put the name in front, as in {quote(names[0])}: {move.verb.name} …",
    )


def nobody(table: AnyTable, move: Move, line: str | None) -> None:
    """Return no player, for a move that belongs to the table as a whole."""


def named(table: AnyTable, move: Move, line: str | None) -> str:
    """Return the player who was named earlier in the line, or else ask who is meant."""
    return line or one_of(table, move, table.seats)


def on_turn(table: AnyTable, move: Move, line: str | None) -> str:
    """Return the player on turn. With nobody on turn, ask who is meant only if the move is forced."""
    if (name := table.name(table.state.turn)) is not None:
        return name
    return named(table, move, line) if move.forced else table.setup.players[0]


def bookkeeping(table: AnyTable, move: Move, line: str | None) -> str:
    """Return the player in the middle of a turn. Between turns, ask, with the last and the next player first."""
    state: State = table.state
    if line:
        return line
    if state.turn is not None and (state.turn_open or state.last is None):
        return table.setup.players[state.turn]
    likeliest = [seat for seat in (state.last, state.turn) if seat is not None]
    return one_of(table, move, [*likeliest, *table.seats])


def owing(*kinds: str, otherwise: DefaultPlayer = on_turn) -> DefaultPlayer:
    """Make a function that returns the only player who owes one of these kinds, or anything if no kind is given."""

    def player(table: AnyTable, move: Move, line: str | None) -> str | None:
        seats = [owed.seat for owed in table.state.owed if not kinds or owed.family in kinds]
        return one_of(table, move, seats) if seats else otherwise(table, move, line)

    return player
