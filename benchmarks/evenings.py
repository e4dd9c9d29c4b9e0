"""Counts all that a first and a second evening take in the real app. Run: python -m benchmarks.evenings [--items]

The first evening has an empty data folder, and the second has what the first left. `--items` lists the keys of each box
question and each field of a move.

- Keys: every press, Enter included.
- Set-up: the home screen, the names and Hair Band's auditions.
- After the last move: the checklist and one key that skips the reveal, or the last Drama, rewards and win check.
- Box questions: their keys, read-back included. The setup cards and describing a card are among them; typing a card's
  name is not.
- Questions: every prompt that is answered, by a pick or by a typed line.
- Printed values: what the box questions are told. Each item of a list is one, even a space with no benefit, and so is any
  other row. House rules, and what a move asks about its own tile, do not count.

The player (`Host` in tests/conversation/evenings.py) makes no mistakes, and always takes the way with the fewest keys: an
option's key, the arrows, Tab or typing whole words.

- They take the proposed genres, fill in no piece ahead of time, and begin the second evening with Rematch.
- They answer the box from the example box, only what is asked, and pick a remembered card by its name.
- They describe four objectives that give the sample's claims and ranks, and put off the claims that it does not make.
- They enter each of a band's Rockers, and no rolls. In the random game a band suffers a loss on its own Drama card if it
  has one left, and other cards are dodged.
- They type a move only where no menu offers it.

The game with described cards has six rounds, chosen by a simple greedy program, and each band has two Talents and a
Manager. By hand, no Talent or Manager is entered, and Rockers and Drama cards have no names. Both must come to
examples/hair-cards-game.json, which is what release 1.0.0 makes of the moves by hand.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.tally import CountingHands, Tally
from companion.store.home import Home
from tests.app.driver import AppHands, using
from tests.conversation.evenings import SAMPLES, Host, Stage


async def play_evening(name, home):
    async with using(home) as user:
        hands = CountingHands(AppHands(user))
        host = hands.host = Host(hands, name)
        await host.play_evening()
        got, expected = host.outcome()
    if got != expected:
        sys.exit(f"{name}: the evening differs from the sample:\n{got}\n{expected}")
    tally = Tally(hands.answers, host.box_questions)
    if tally.keys != user.presses:
        sys.exit(f"{name}: {tally.keys} keys were counted, but {user.presses} were pressed")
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
                if which == "second" and tally.box_questions:
                    sys.exit(f"{name}: the second evening asks the box again: {tally.box_questions}")
                if with_items:
                    for subject, keys in tally.keys_by_subject().most_common():
                        print(f"  {keys:5}  {subject}")
    saved = 1 - latest["hair-cards"].keys / latest["hair-by-hand"].keys
    print(f"On a second evening, described cards take {saved:.0%} fewer keys than effects by hand (target 30%)")


if __name__ == "__main__":
    report_evenings(with_items="--items" in sys.argv)
