"""Changes that depend on what was seen. They are checked against the game as it is under the file's lock."""

from typing import NamedTuple

from companion.core.errors import Overtaken
from companion.core.game import AnyGame, Operation
from companion.core.notation import parse_head, split_moves
from companion.core.values import Reading

_OVERTAKEN = "The game changed meanwhile, so nothing was done. Look again, and repeat it if it still holds."


class Entry(NamedTuple):
    """One or more lines of moves on their way into a game."""

    line: str
    seen: tuple[str, ...] | None
    """The game's moves as the person saw them; None where the line means the same whatever they are."""
    shorthand: bool = False
    """Typed by a person, who may cut words short. What the app has spelled out is taken to the letter."""
    rests_on_seen: bool = False
    """Worked out from a figure that was seen, so that naming its player is not enough."""

    def enter(self, game: AnyGame) -> AnyGame:
        """Lines that name their player are left to the rules. Any other would go to whoever is next by now."""
        lines = self.line.split("\n")
        is_overtaken = self.seen not in (None, game.lines)
        if is_overtaken and (self.rests_on_seen or not all(_names_its_player(line, game) for line in lines)):
            raise Overtaken(_OVERTAKEN)
        return game.enter(lines, prefix=self.shorthand)

    def with_move(self, position: int, meant: str) -> "Entry":
        """With one of its moves, counted from 0, spelled another way."""
        lines = []
        for line in self.line.split("\n"):
            moves = split_moves(line)
            if 0 <= position < len(moves):
                moves[position] = meant
            position -= len(moves)
            lines.append("; ".join(moves))
        return self._replace(line="\n".join(lines))


def _names_its_player(line: str, game: AnyGame) -> bool:
    reading = Reading(game.table, prefix=True)
    return all(parse_head(move, reading)[1] is not None for move in split_moves(line))


def as_seen(seen: AnyGame, operation: Operation) -> Operation:
    """The operation, turned down unless the moves and the steps of undo and redo are still those that were seen."""

    def checked(game: AnyGame) -> AnyGame:
        if (game.lines, game.undos, game.redos) != (seen.lines, seen.undos, seen.redos):
            raise Overtaken(_OVERTAKEN)
        return operation(game)

    return checked
