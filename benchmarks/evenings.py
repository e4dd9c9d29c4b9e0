"""Counts all that a first and a second evening take in the real app. Run: python -m benchmarks.evenings [--items]"""

import asyncio
import sys
import tempfile
from pathlib import Path

from companion.store.home import Home
from tests.app.driver import AppHands, using
from tests.conversation.evenings import SAMPLES, Host
from tests.conversation.tally import Stage


async def play_evening(name, home):
    async with using(home) as user:
        host = Host(AppHands(user), name)
        tally = await host.play_evening()
        got, expected = host.outcome()
    if got != expected:
        sys.exit(f"{name}: the evening differs from the sample:\n{got}\n{expected}")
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
    latest = {}
    for name in SAMPLES:
        with tempfile.TemporaryDirectory() as folder:
            for which in ("first", "second"):
                tally = latest[name] = asyncio.run(play_evening(name, Home(Path(folder))))
                report(f"{name}, {which} evening", tally)
                if with_items:
                    for subject, keys in tally.keys_by_subject().most_common():
                        print(f"  {keys:5}  {subject}")
    saved = 1 - latest["hair-cards"].keys / latest["hair-by-hand"].keys
    print(f"On a second evening, described cards take {saved:.0%} fewer keys than effects by hand (target 30%)")


if __name__ == "__main__":
    report_evenings(with_items="--items" in sys.argv)
