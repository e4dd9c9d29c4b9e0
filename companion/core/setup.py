"""A game's set-up. It stands apart from the table, so that listing saved games loads no rules."""

from typing import NamedTuple

from companion.core.depths import Depth


class Setup(NamedTuple):
    """What is fixed when a game starts. Players are in turn order."""

    players: tuple[str, ...]
    depth: Depth = "full"
    genres: tuple[str, ...] = ()
