"""Opens a game's demo: a half-played game on a box whose cards and numbers are invented."""

from pathlib import Path

from companion.core.game import AnyGame
from companion.core.setup import Setup
from companion.games import GAMES
from companion.store import boxes, files, toml_files
from companion.store.games import GameFile, new_game
from companion.store.home import Home


def demo_game(game: str, scratch: Path) -> GameFile:
    """Save a game's demo in a scratch data folder, so that it touches none of the user's files."""
    home, folder = Home(scratch), GAMES[game].demo
    box = boxes.read_box(folder / "box.toml")
    if box.named:  # a game finds its tiles by name in its data folder's box
        boxes.replace_box(home, box)
    table, lines = toml_files.parse_table(files.read_bytes(folder / "players.toml")), demo_lines(game)
    players = tuple(table["players"])
    movers = [line.partition(":")[0] for line in lines[:-1]]
    authors = (*(mover if mover in players else "" for mover in movers), table["last_entered_by"])
    played = new_game(game, Setup(players), box).but(lines=lines, entered_by=authors)
    for player, plan in table["plans"].items():
        played = played.keeping(player, plan)
    return GameFile.create(played, home, demo=True)


def demo_lines(game: str) -> tuple[str, ...]:
    """Return the moves that are already played when a game's demo opens, in notation."""
    lines = (GAMES[game].demo / "game.moves").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


def has_only_demo_moves(game: AnyGame) -> bool:
    """Return whether a demo game's moves are still exactly those that it opened with."""
    return game.lines == demo_lines(game.rules.game)
