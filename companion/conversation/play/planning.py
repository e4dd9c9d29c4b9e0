"""Works out a plan on a saved game, with whatever the user's own box can lend."""

from functools import partial

from companion.core.box import Box
from companion.core.game import AnyGame
from companion.core.plans import Plan, plan
from companion.games import GAMES


def plan_on(game: AnyGame, lender: Box, line: str, player: str | None = None, *, prefix: bool = False) -> Plan:
    """Raises `Missing` for a value that the move needs. One that only the score needs is in the plan."""
    work_out = partial(plan, planning=GAMES[game.rules.game].planning(), line=line, player=player, prefix=prefix)
    while True:
        game, worked_out = game.read_borrowing(work_out, lambda: lender)
        keys = [missing.key for missing in worked_out.score.lacking if missing.game]
        if (richer := game.borrow_any(keys, lender)) is None:
            return worked_out
        game = richer
