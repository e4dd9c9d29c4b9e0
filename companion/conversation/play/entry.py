"""Lines of moves on their way into a game."""

from typing import NamedTuple

from companion.conversation.page import Revision
from companion.core.game import AnyGame
from companion.core.notation import parse_head, split_moves
from companion.core.values import Reading


class MoveInput(NamedTuple):
    text: str
    """One or more lines."""
    seen: Revision | None
    """The game as the person saw it; None where the lines mean the same whatever has happened since."""
    is_typed: bool = False
    """A person may cut words short. What the app has spelled out is taken to the letter."""
    counts_from_seen: bool = False
    """Worked out from a figure that was seen, so that naming its player is not enough."""

    def enter(self, game: AnyGame) -> AnyGame:
        return game.enter(self.text.split("\n"), prefix=self.is_typed)

    def needs_revision(self, game: AnyGame) -> Revision | None:
        """The revision that the game must still have.

        Moves that name their player need none: the rules check them again. Any other would go to whoever is next by now.
        """
        reading = Reading(game.table, prefix=True)
        moves = [move for line in self.text.split("\n") for move in split_moves(line)]
        all_name_a_player = all(parse_head(move, reading)[1] for move in moves)
        return None if all_name_a_player and not self.counts_from_seen else self.seen

    def with_move(self, position: int, meant: str) -> "MoveInput":
        """With one of its moves, counted from 0, spelled another way."""
        lines = []
        for line in self.text.split("\n"):
            moves = split_moves(line)
            if 0 <= position < len(moves):
                moves[position] = meant
            position -= len(moves)
            lines.append("; ".join(moves))
        return self._replace(text="\n".join(lines))

    def forced(self) -> "MoveInput":
        """With every move forced."""
        lines = ["; ".join(f"! {move.lstrip('! ')}" for move in split_moves(line)) for line in self.text.split("\n")]
        return self._replace(text="\n".join(lines))
