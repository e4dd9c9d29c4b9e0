"""A half-played game of each kind, on a box whose cards and numbers are invented."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.core.game import AnyGame
from companion.core.table import Setup
from companion.store import boxes
from companion.store.games import GameFile, new_game
from companion.store.home import Home

_HERE = Path(__file__).parent


class _Demo(NamedTuple):
    players: tuple[str, ...]
    plans: Mapping[str, str]
    """What the waiting players have in mind."""
    last_entered_by: str
    """Who entered the last move for a neighbour. Every other move came from its own player's phone."""


_DEMOS = {
    "fest": _Demo(
        ("Janis", "Simone", "Tarja"),
        {
            "Janis": 'Janis: book Alternative cost=3 hype=2 stars=2 slot=2 board=2 day name="Cardigan Weather"',
            "Simone": 'Simone: book "Hip Hop/Rap" cost=4 hype=2 stars=3 slot=1 board=2 day name="Lil Thermos"',
        },
        last_entered_by="Janis",
    ),
    "hair": _Demo(("Axl", "Lita", "Joan"), {"Lita": "Lita: practice 5"}, last_entered_by="Lita"),
}


def demo_game(game: str, scratch: Path) -> GameFile:
    """The demo lives in a data folder of its own, so it touches none of the user's files."""
    home = Home(scratch)
    box = boxes.read_box(_HERE / f"{game}-box.toml")
    if box.named:  # a game finds its tiles by name in its data folder's box
        boxes.replace_box(home, box)
    demo, lines = _DEMOS[game], demo_lines(game)
    played = new_game(game, Setup(demo.players), box).but(lines=lines, entered_by=_authors(demo, lines))
    for player, plan in demo.plans.items():
        played = played.keeping(player, plan)
    return GameFile.create(played, home, demo=True)


def demo_lines(game: str) -> tuple[str, ...]:
    """The moves that a demo opens with, in their saved spelling."""
    lines = (_HERE / f"{game}.moves").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


def is_as_it_opens(game: AnyGame) -> bool:
    """For a game that is a demo: false once it has been played on or mended, and for its rematch."""
    return game.lines == demo_lines(game.rules.game)


def _authors(demo: _Demo, lines: tuple[str, ...]) -> tuple[str, ...]:
    """A move that names nobody is the whole table's."""
    first_words = [line.partition(":")[0] for line in lines[:-1]]
    return (*(word if word in demo.players else "" for word in first_words), demo.last_entered_by)
