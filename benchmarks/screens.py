"""Counts the screens of turns and of new cards on a phone, with an empty box. Run: python -m benchmarks.screens

Three players enter their setup cards, and play Fest Season's sample game. A screen is a page or a card that comes up
after the action is picked. A tap on the same card is none, and the choices that a turn sets off are not counted.
"""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from companion.store.home import Home
from tests.conversation.screens import screens_of_new_card, screens_of_turns


def main():
    with tempfile.TemporaryDirectory() as folder:
        turns = asyncio.run(screens_of_turns(Home(Path(folder))))
    print(f"the first booking: {next(screens for verb, screens in turns if verb == 'book')} screens")
    for screens, count in sorted(Counter(screens for _, screens in turns).items()):
        print(f"turns with {screens} screens: {count}")
    for noun, group, name in (("Rocker", "rockers", "Velvet Vane"), ("Show", "shows", "tin-roof")):
        with tempfile.TemporaryDirectory() as folder:
            screens, taps = asyncio.run(screens_of_new_card(Home(Path(folder)), group, name))
        print(f"a new {noun} in Hair Band: {screens} screens, with {taps} taps and its name")


if __name__ == "__main__":
    main()
