"""Builds the lists for packing a game away and putting it back, and the summary of where the game stands."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.core.blocks import CheckItem, CheckPart, Span, Text
from companion.core.errors import Refused
from companion.core.game import AnyGame
from companion.core.pieces import Piece, PieceGroup
from companion.core.text.english import listed
from companion.games import GAMES
from companion.store.results import is_being_scored

_LAST_MOVES = 3


class GameStatus(NamedTuple):
    """Where a game stands, in sentences."""

    now: str
    owed: list[str]
    reminders: list[str]
    last_moves: list[str]
    """The latest moves, oldest first."""

    def blocks(self) -> list[Text]:
        blocks = [Text(Span(self.now, "strong"))]
        blocks += [Text(Span(sentence, "warning")) for sentence in (*self.owed, *self.reminders)]
        if self.last_moves:
            blocks.append(Text(Span(f"Last: {' '.join(self.last_moves)}", "quiet")))
        return blocks


def game_status(game: AnyGame) -> GameStatus:
    """Say whose turn it is, what is owed and what happened last. Moves that could give scores away are left out."""
    game_type, table = GAMES[game.rules.game], game.table
    last_moves = [f"{receipt.sentence}." for receipt in game.replay.receipts[-_LAST_MOVES:]]
    return GameStatus(
        " · ".join(game_type.boards().status_phrases(table)),
        [f"{table.say_owed(owed)}." for owed in table.state.owed],
        list(game_type.pieces().reminders(table)),
        ["The final scoring has begun."] if is_being_scored(game) else last_moves,
    )


def pack_away_list(game: AnyGame) -> list[CheckPart]:
    """Return what has to be photographed or bagged, because the game's file does not hold it."""
    return _parts(game, lambda piece: piece.packing)


def put_back_list(game: AnyGame) -> list[CheckPart]:
    """Return where every piece goes."""
    return _parts(game, lambda piece: piece.place)


def _parts(game: AnyGame, text_of: Callable[[Piece], str]) -> list[CheckPart]:
    parts = []
    for group in _groups(game):
        items = [CheckItem(f"{group.id}.{piece.id}", piece.name, text_of(piece)) for piece in group.pieces]
        parts.append(CheckPart(group.title, [item for item in items if item.text], group.seat))
    return [part for part in parts if part.items]


def _groups(game: AnyGame) -> Iterator[PieceGroup]:
    game_type = GAMES[game.rules.game]
    if game_type.is_only_final_scores(game.setup.depth):
        raise Refused("This game has only its final scores, so there is nothing to put back.")
    first, *others = game_type.pieces().groups(game.table)
    yield first._replace(pieces=[_seats(game), *first.pieces])
    yield from others


def _seats(game: AnyGame) -> Piece:
    colours = [game.details.colour_of(seat) for seat in game.table.seats]
    names = [f"{name} ({colour})" if colour else name for name, colour in zip(game.setup.players, colours, strict=True)]
    packing = "" if all(colours) else "Photograph the whole table, so that it shows who has which colour."
    return Piece("seats", "Seats", f"{listed(names)}, clockwise.", packing)
