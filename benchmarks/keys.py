"""Counts the keys that the two sample games take in the real app. Run: python -m benchmarks.keys [--mouse]"""

import asyncio
import json
import statistics
import sys
import tempfile
from pathlib import Path

from companion.core.notation import parse_move
from companion.core.table import Setup
from companion.store import boxes
from companion.store.games import GameFile, new_game
from companion.store.home import Home
from tests.app.driver import using
from tests.app.guided import Guided
from tests.support import EXAMPLES, GENRES, PLAYERS, sample_box, sample_moves

PART_OF_A_TURN = {"take", "skip", "discard", "claim", "boost", "post", "drop", "raise"}


async def play(game, home, *, mouse=False, habit=False):
    """The keys of each turn, with all that it owes, and the game. Nothing is remembered at the start."""
    if mouse:  # a mouse cannot type the sample's project categories, so it is told them
        names = {("named", "category", name): "-" for name in ("safety", "media", "green", "food", "art")}
        boxes.change_box(home, game, lambda box: box.with_rows(names))
    setup = Setup(PLAYERS[game], "full", GENRES[:5] if game == "fest" else ())
    turns, counting = [], False
    async with using(home, GameFile.create(new_game(game, setup, sample_box(game)), home)) as user:
        guided = Guided(user, mouse=mouse, habit=habit)
        for line in sample_moves(game):
            move, before = parse_move(line, user.game.table), user.presses
            is_over = user.game.table.state.phase not in ("play", "dice")
            await guided.play(line)
            if move.verb.action and not move.values.get("free") and move.verb.name not in ("fader", "pass"):
                turns.append(user.presses - before)
                counting = True
            elif counting and not is_over and (move.verb.name in PART_OF_A_TURN or move.values.get("free")):
                turns[-1] += user.presses - before
        return turns, user.game, user.presses


def totals(game, played):
    """What the guided game came to, beside what the sample says it must."""
    expected = json.loads((EXAMPLES / f"{game}-game.json").read_text(encoding="utf-8"))["show"]["players"]
    return [
        {key: player[key] for key in wanted} for player, wanted in zip(played.view()["players"], expected, strict=True)
    ], expected


def main():
    mouse = "--mouse" in sys.argv
    for game, unit, target in (("fest", "turn", 12), ("hair", "placement", 6)):
        with tempfile.TemporaryDirectory() as folder:
            turns, played, presses = asyncio.run(play(game, Home(Path(folder)), mouse=mouse))
        got, expected = totals(game, played)
        if got != expected:
            sys.exit(f"{game}: the guided game differs from the sample:\n{got}\n{expected}")
        print(
            f"{game}: median {statistics.median(turns):g} {'clicks' if mouse else 'keys'} for a {unit} (target {target}),"
            f" mean {statistics.mean(turns):.1f}, most {max(turns)}, over {len(turns)}; {presses} in the whole game"
        )


if __name__ == "__main__":
    main()
