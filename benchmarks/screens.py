"""Counts the screens of each Fest Season turn on a phone, with an empty box. Run: python -m benchmarks.screens

Three players enter their setup cards, and play the sample game. A screen is a page or a card that comes up after the
action is picked. A tap on the same card is none, and the choices that a turn sets off are not counted.
"""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from companion.store.home import Home
from tests.conversation.screens import screens_of_turns


def main():
    with tempfile.TemporaryDirectory() as folder:
        turns = asyncio.run(screens_of_turns(Home(Path(folder))))
    print(f"the first booking: {next(screens for verb, screens in turns if verb == 'book')} screens")
    for screens, count in sorted(Counter(screens for _, screens in turns).items()):
        print(f"turns with {screens} screens: {count}")


if __name__ == "__main__":
    main()
