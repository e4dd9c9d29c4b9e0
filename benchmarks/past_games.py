"""A data folder as years of play would leave it: both games at three depths, with eight players and four places."""

import random
import re
import uuid
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.store import toml_files
from companion.store.game_record import REPLAY_STATS
from companion.store.games import GameFile
from companion.store.home import Home
from tests.support import PLAYERS, Scrap, sample_box, sample_moves

NAMES = ("Janis", "Simone", "Tarja", "Axl", "Lita", "Joan", "Ozzy", "Doro")
PLACES = ("The Cellar", "Joan's kitchen", "Meeple Café", "")
_CATEGORIES = {"lineup": 30, "tracks": 14, "objectives": 25, "venue": 12, "projects": 12, "stages": 9, "money": 40}
_SEATINGS = 10


@cache
def _sample(sample, seating):
    """A sample game with every move, as other players played it."""
    game = sample.removesuffix("-cards")
    names = dict(zip(PLAYERS[game], random.Random(f"{sample} {seating}").sample(NAMES, 3), strict=True))
    moves = [re.sub("|".join(names), lambda found: names[found[0]], line) for line in sample_moves(sample)]
    return _as_saved(Scrap(game, *moves, players=names.values(), box=sample_box(sample)))


def _scorepad(dice):
    players = dice.sample(NAMES, dice.randint(2, 5))
    cells = [f"{name}: score {row} {dice.randint(0, most)}" for name in players for row, most in _CATEGORIES.items()]
    tie_breaks = [f"{name}: score artists {count}" for count, name in enumerate(players, 5)]
    return _as_saved(Scrap("fest", *cells, *tie_breaks, "finish", players=players, depth="scorepad"))


def _win_check(dice):
    players = dice.sample(NAMES, dice.randint(2, 4))
    lines = [
        f"{name}: set awesome {dice.randint(30, 60)}; set fans {25 * dice.randint(10, 20)}; set groupies 0; "
        f"set {dice.choice(['album', 'kickass'])} yes"
        for name in players
    ]
    return _as_saved(Scrap("hair", *lines, "next", players=players, depth="check"))


def _as_saved(scrap):
    with TemporaryDirectory() as folder:
        return toml_files.read(GameFile.create(scrap.game, Home(Path(folder))).path)


def _game(number, dice):
    """Of every ten, three are Fest Season with every move, three Hair Band likewise, three scorepads and one a check."""
    kind = ("fest", "hair-cards", "pad", "fest", "hair", "pad", "fest", "hair-cards", "pad", "check")[number % 10]
    if kind == "pad":
        return _scorepad(dice)
    return _win_check(dice) if kind == "check" else _sample(kind, dice.randrange(_SEATINGS))


def played_home(root, count, *, has_replay_stats=True):
    """No two files are alike, so that each must be read. Earlier releases saved no replay statistics."""
    home, dice = Home(root), random.Random(count)
    home.games.mkdir(parents=True)
    for number in range(count):
        game, _, data = _game(number, dice)
        started = datetime(2025, 6, 1, 19, 30, tzinfo=UTC) - timedelta(days=2 * number)
        own = {
            "id": uuid.UUID(int=dice.getrandbits(128)).hex,
            "started": started,
            "finished": started + timedelta(minutes=dice.randint(50, 150)),
            "details": {"place": dice.choice(PLACES)},
        }
        path = home.games / f"{game}-{started.date()}.toml"
        kept = {key: value for key, value in data.items() if has_replay_stats or key != REPLAY_STATS}
        path.write_bytes(toml_files.dumps(game, "game", {**kept, **own}))
    return home
