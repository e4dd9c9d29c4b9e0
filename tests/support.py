"""A game in memory that tests play in the user's notation."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

from companion.core.box import Box
from companion.core.setup import Setup
from companion.games import GAMES
from companion.store.boxes import read_box
from companion.store.games import new_game

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
PLAYERS = {"fest": ("Janis", "Simone", "Tarja"), "hair": ("Axl", "Lita", "Joan")}
GENRES = ("metal", "punk", "alternative", "rock", "hip-hop", "pop", "jazz", "folk")


@cache
def sample_box(game):
    """Read once: a box never changes."""
    return read_box(EXAMPLES / f"{game}-box.toml")


def sample_moves(game):
    lines = (EXAMPLES / f"{game}-game.moves").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


class Scrap:
    """`box` is a Box or a box's keys (default: the sample box); `rows` answers questions on top of it."""

    def __init__(self, game, *lines, players=None, box=None, rows=None, depth="full", rules=None):
        players = tuple(players or PLAYERS[game])
        if box is None:
            box = sample_box(game)
        elif not isinstance(box, Box):
            box = Box(GAMES[game].schema(), box)
        for key, answer in (rows or {}).items():
            box = box.with_rows(box.schema.parse_answer(key, answer))
        genres = GENRES[: {2: 4, 3: 5, 4: 7, 5: 8}[len(players)]] if game == "fest" else ()
        self.game = new_game(game, Setup(players, depth, genres), box, rules)
        if lines:
            self.play(*lines)

    def play(self, *lines):
        """Enters the lines, and returns their receipts as one text."""
        self.game = self.game.enter(lines)
        said = [[receipt.headline, *(note.text for note in receipt.notes)] for receipt in self.game.entered]
        return " · ".join(text for texts in said for text in texts if text)

    @property
    def view(self):
        return self.game.view()

    def player(self, name):
        return SimpleNamespace(**next(each for each in self.view["players"] if each["name"] == name))
