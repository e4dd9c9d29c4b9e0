"""How much of a game a table keeps in the app."""

from typing import Literal

Depth = Literal["full", "faders", "scorepad", "check"]

DEPTH_TITLES: dict[Depth, str] = {
    "full": "every move",
    "faders": "fader tracker",
    "scorepad": "scorepad",
    "check": "win check",
}
