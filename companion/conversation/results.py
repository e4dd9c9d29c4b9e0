"""When the table may be told a game's result."""

from companion.core.game import AnyGame
from companion.core.result import Result
from companion.games import GAMES


def announced_result(game: AnyGame) -> Result | None:
    """A festival's result is announced only once the checklist and the scorepad are through."""
    is_through = GAMES[game.rules.game].ends_with_result or game.table.state.finished
    return game.result if is_through else None
