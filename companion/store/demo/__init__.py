"""Half-played games on the demo box, whose numbers are invented."""

from pathlib import Path

from companion.core.table import Setup
from companion.store import boxes
from companion.store.games import GameFile, new_game
from companion.store.home import Home

_HERE = Path(__file__).parent
_SETUPS = {"fest": Setup(("Janis", "Simone", "Tarja")), "hair": Setup(("Axl", "Lita", "Joan"))}


def demo_game(game: str, scratch: Path) -> GameFile:
    """The demo lives in a data folder of its own, so it touches none of the user's files."""
    lines = (_HERE / f"{game}.moves").read_text(encoding="utf-8").splitlines()
    played = new_game(game, _SETUPS[game], boxes.read_box(_HERE / f"{game}-box.toml")).enter(lines)
    return GameFile.create(played, Home(scratch), demo=True)
