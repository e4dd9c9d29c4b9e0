"""Counts all that a first and a second evening take in the real app. Run: python -m benchmarks.evenings [--items]"""

import asyncio
import sys
import tempfile
from pathlib import Path

from companion.store.home import Home
from tests.app.driver import AppHands, using
from tests.conversation.evenings import Host
from tests.conversation.tally import Stage


async def play_evening(game, home):
    async with using(home) as user:
        host = Host(AppHands(user), game)
        tally = await host.play_evening()
        got, expected = host.outcome()
    if got != expected:
        sys.exit(f"{game}: the evening differs from the sample:\n{got}\n{expected}")
    return tally


def report(title, tally):
    """A stage's keys are given without those of its box questions."""
    stages = {stage: tally.during(stage) for stage in Stage}
    keys = [f"{stage.value} {part.keys - part.box_keys}" for stage, part in stages.items() if part.keys]
    end = stages[Stage.END]
    print(f"{title}: {tally.keys} keys, {len(tally.answers)} questions, {tally.values} printed values")
    print(f"  keys: {', '.join(keys)}, {len(tally.box_questions)} box questions {tally.box_keys}")
    print(f"  of the box questions, after the last move: {end.box_keys} keys, {end.values} printed values")


def report_evenings(*, with_items=False):
    for game in ("fest", "hair"):
        with tempfile.TemporaryDirectory() as folder:
            for which in ("first", "second"):
                tally = asyncio.run(play_evening(game, Home(Path(folder))))
                report(f"{game}, {which} evening", tally)
                if with_items:
                    for subject, keys in tally.keys_by_subject().most_common():
                        print(f"  {keys:5}  {subject}")


if __name__ == "__main__":
    report_evenings(with_items="--items" in sys.argv)
