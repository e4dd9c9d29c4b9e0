"""A game's set-up. It stands apart from the table, so that listing saved games loads no rules."""

from typing import Literal, NamedTuple

Depth = Literal["full", "faders", "scorepad", "check"]

DEPTH_TITLES: dict[Depth, str] = {
    "full": "every move",
    "faders": "fader tracker",
    "scorepad": "scorepad",
    "check": "win check",
}


class Setup(NamedTuple):
    """What is fixed when a game starts. Players are in turn order."""

    players: tuple[str, ...]
    depth: Depth = "full"
    genres: tuple[str, ...] = ()
