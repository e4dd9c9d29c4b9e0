"""A game's moves as sentences, and the board of a table with its latest ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.page import Headline
from companion.core.game import AnyGame
from companion.core.owed import say_all
from companion.core.receipts import Receipt
from companion.core.setup import Depth
from companion.core.table import AnyTable, Phase, State
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.fest.board import FestBoard
    from companion.hair.board import HairBoard

_LATEST = 60
_PHASES: dict[Phase, str] = {
    "over": "Game over",
    "setup": "Auditions",
    "drama": "Drama phase",
    "flyers": "Flyers phase",
}


class LogEntry(NamedTuple):
    number: int
    receipt: Receipt
    seat: int | None
    """Whose move it is."""
    entered_by: str
    """The player on whose own device it was entered, where that is somebody else."""


class TableBoard(NamedTuple):
    game: str
    depth: Depth
    books: FestBoard | HairBoard
    latest: tuple[LogEntry, ...]
    """The last moves that led here, oldest first."""


def log_entries(game: AnyGame, start: int = 0, end: int | None = None) -> tuple[LogEntry, ...]:
    """The moves in a slice of the log."""
    players, entries = game.setup.players, []
    for index, receipt in enumerate(game.replay.receipts[start:end], start):
        player = receipt.move.player if receipt.move else None
        author = game.entered_by[index] if game.entered_by else ""
        seat = players.index(player) if player else None
        entries.append(LogEntry(index + 1, receipt, seat, "" if author == player else author))
    return tuple(entries)


def table_board(game: AnyGame, table: AnyTable, count: int) -> TableBoard:
    """The board of a table that the game's first `count` moves have led to."""
    books = GAMES[game.rules.game].boards().board(table)
    return TableBoard(game.rules.game, game.setup.depth, books, log_entries(game, max(0, count - _LATEST), count))


def waited_for(state: State) -> int | None:
    """The seat whose turn it is or, between turns, the first that owes."""
    if state.turn is None and state.owed:
        return state.owed[0].seat
    return state.turn


def turn_headline(table: AnyTable) -> Headline:
    """Whose turn it is, what they owe, and how near the end is."""
    state: State = table.state
    near, seat = GAMES[table.rules.game].boards().how_near(table), waited_for(state)
    if seat is None:
        return Headline(f"{table.rules.title} · {_PHASES.get(state.phase, '')}", near, "between")
    name, owed = table.setup.players[seat], state.owed_by(seat)
    text = f"▶ {name} owes: {say_all(table, owed)}" if owed else f"▶ {name}'s turn"
    return Headline(text, near, seat=seat, name=name)
