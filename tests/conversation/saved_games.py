"""Games on the disk for a person or the app to open."""

from functools import cache

from companion.core.box import Box
from companion.core.setup import Setup
from companion.games import GAMES
from companion.store.games import GameFile, new_game
from tests.support import GENRES, PLAYERS, sample_box, sample_moves

FEST, HAIR, CARDS = sample_moves("fest"), sample_moves("hair"), sample_moves("hair-cards")
TURNS = ["build wc 5", "build water 6", "stage 1"]
"""Three turns of Fest Season, which leave the players 17, 17 and 24 money."""
PAIR = ("Ann", "Bob")


def saved(home, game, lines=(), depth="full", players=(), empty_box=False):
    """`game` may be "hair-cards", for Hair Band with that sample's box."""
    return GameFile.create(_played(game, tuple(lines), depth, players, empty_box), home)


@cache
def _played(sample, lines, depth, players, empty_box):
    """Played once: a game never changes."""
    game = sample.removesuffix("-cards")
    players = players or PLAYERS[game]
    genres = GENRES[: {2: 4, 3: 5, 4: 7, 5: 8}[len(players)]] if game == "fest" else ()
    box = Box(GAMES[game].schema()) if empty_box else sample_box(sample)
    fresh = new_game(game, Setup(players, depth, genres), box)
    return fresh.enter(lines) if lines else fresh


def pad(home, lines=()):
    """Ann and Bob's scorepad."""
    return saved(home, "fest", lines, "scorepad", PAIR, empty_box=True)


def stored(file, home):
    """The moves that are on the disk."""
    return GameFile(file.path, home).game.lines
