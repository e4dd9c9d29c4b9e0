"""Works out a plan on a saved game, with whatever the user's own box can lend."""

from companion.conversation.games import planning_of
from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.game import AnyGame
from companion.core.plans import Plan, plan


def plan_on(game: AnyGame, lender: Box, line: str, player: str | None = None, *, prefix: bool = False) -> Plan:
    """Raises `Missing` for a value that the move needs. One that only the score needs is in the plan."""
    while True:
        try:
            worked_out = plan(game.table, planning_of(game.rules.game), line, player, prefix=prefix)
        except Missing as missing:
            if not missing.game or (richer := game.borrow(missing.key, lender)) is None:
                raise
        else:
            keys = [missing.key for missing in worked_out.score.lacking if missing.game]
            if (richer := next(filter(None, (game.borrow(key, lender) for key in keys)), None)) is None:
                return worked_out
        game = richer
