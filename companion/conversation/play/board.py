"""Builds the parts of a page that show a game's state: the board, the headline and the list of recent moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.conversation.page import Headline
from companion.core.blocks import Item, Span, Tone
from companion.core.game import AnyGame
from companion.core.receipts import Receipt, by_owner
from companion.core.setup import Depth
from companion.core.table import AnyTable, State
from companion.games import GAMES

_LATEST = 60
_MOST_OWED_NAMED = 2
_MAIN_FIGURES = 2


class LogEntry(NamedTuple):
    number: int
    receipt: Receipt
    seat: int | None
    """The seat of the player who made the move."""
    entered_by: str
    """The player on whose phone the move was entered, or "" unless that differs from the move's player."""

    def item(
        self, players: Sequence[str], digits: int = 3, *, as_notation: bool = False, has_figures: bool = True
    ) -> Item:
        """Format the move as a list item: its number and description, with the player's name in their colour."""
        receipt = self.receipt
        said = receipt.line if as_notation else receipt.sentence
        tone: Tone = "warning" if receipt.forced else "plain"
        before, name, after = (said, "", "") if self.seat is None else said.partition(players[self.seat])
        notes = ["forced"] if receipt.forced and not as_notation else []
        if self.entered_by:
            notes.append(f"entered by {self.entered_by}")
        figures = _main_figures(receipt) if has_figures and not as_notation else []
        label = (
            Span("⚑ " if receipt.flags else "", "bad"),
            Span(before, tone),
            Span(name, seat=self.seat),
            Span(after, tone),
            Span("".join(f" · {figure}" for figure in figures), "quiet"),
            Span(f" ({', '.join(notes)})" if notes else "", "quiet"),
        )
        return Item(label, mark=Span(f"{self.number:>{digits}}", "quiet"))


class TableBoard(NamedTuple):
    """The data of the `Art` block that shows a game's whole table."""

    game: str
    depth: Depth
    books: Any
    """The game-specific board data, from `fest/board.py` or `hair/board.py`. Only that game's code can draw it."""
    latest: tuple[LogEntry, ...]
    """The most recent moves that led to this state, oldest first."""


def _main_figures(receipt: Receipt) -> list[str]:
    """Return the figures by which a move can be found in the log: the two largest that it changed for its player."""
    owners = by_owner(change for change in receipt.changes if change.player == receipt.player)
    order = {piece: rank for rank, piece in enumerate(receipt.wordings)}
    changes = [change for owner in owners for change in owner.changes if change.key and change.moved]
    changes.sort(key=lambda change: order.get(change.key.partition(".")[0], len(order)))
    return [f"{change.lead_in} {change.after}" for change in changes[:_MAIN_FIGURES]]


def log_entries(game: AnyGame, start: int = 0, end: int | None = None) -> tuple[LogEntry, ...]:
    """Return the entries for a slice of the game's moves."""
    players, entries = game.setup.players, []
    for index, receipt in enumerate(game.replay.receipts[start:end], start):
        player = receipt.move.player if receipt.move else None
        author = game.entered_by[index] if game.entered_by else ""
        seat = players.index(player) if player else None
        entries.append(LogEntry(index + 1, receipt, seat, "" if author == player else author))
    return tuple(entries)


def table_board(game: AnyGame, table: AnyTable, count: int) -> TableBoard:
    """Return the data for drawing `table`, which is the state after the first `count` moves of `game`."""
    books = GAMES[game.rules.game].boards().board(table)
    return TableBoard(game.rules.game, game.setup.depth, books, log_entries(game, max(0, count - _LATEST), count))


def waited_for(state: State) -> int | None:
    """Return the seat whose turn it is or, between turns, the first seat that owes something."""
    if state.turn is None and state.owed:
        return state.owed[0].seat
    return state.turn


def turn_headline(table: AnyTable, own_seat: int | None = None) -> Headline:
    """Return a headline that says whose turn it is, what they owe, and how near the end is."""
    state: State = table.state
    near, seat = GAMES[table.rules.game].boards().how_near(table, own_seat), waited_for(state)
    if seat is None:
        phase = "Game over" if state.phase == "over" else table.rules.phase_titles.get(state.phase, "")
        return Headline(f"{table.rules.title} · {phase}", near, "between")
    name, owed = table.setup.players[seat], state.owed_by(seat)
    text = f"▶ {table.say_owed(*owed)}" if owed else f"▶ {name}'s turn"
    if len(owed) > _MOST_OWED_NAMED:
        text = f"▶ {table.say_owed(owed[0])}, and {len(owed) - 1} more"
    return Headline(text, near, seat=seat, name=name)
