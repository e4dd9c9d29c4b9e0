"""`edit --expect`: a script says which move it saw, so that it never changes another."""

from companion.core.errors import Refused, Unreadable
from companion.core.game import AnyGame
from companion.core.notation import parse_move, split_moves
from companion.core.replay import attempt
from companion.core.text.english import counted
from companion.core.text.user_text import cited


def check_move(game: AnyGame, number: int, expected: str) -> None:
    """Refuses unless the move is that line, in any spelling. Where the move names its player, the line must too."""
    if not 1 <= number <= len(game.lines):
        raise Refused(
            f"There is no move {number}: the game has {counted(len(game.lines), 'move')}. Nothing was changed."
        )
    line = game.lines[number - 1]
    if expected.strip() != line.strip() and not _means_the_same(game, number, expected):
        raise Refused(f"Move {number} is {cited(line)}, not {cited(expected)}. Nothing was changed.")


def _means_the_same(game: AnyGame, number: int, expected: str) -> bool:
    table, played = game.table_before(number), game.replay.receipts[number - 1].move
    try:
        ours, theirs = split_moves(game.lines[number - 1]), split_moves(expected)
        if len(ours) != 1 or len(theirs) != 1:
            return False
        if played is None:  # a line that cannot be read has no spelling but its own
            return ours[0].split() == theirs[0].split()
        written, meant = parse_move(ours[0], table), parse_move(theirs[0], table)
    except Unreadable:
        return False
    if written.player and not meant.player:
        return False
    return str(meant) in (str(written), str(played)) or str(attempt(table, meant).move) == str(played)
