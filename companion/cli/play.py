"""The commands that open the app on a saved game or on a demo."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import GameName, Host, HostName, Port, WhichGame, group, input_path
from companion.cli.user_files import open_game
from companion.conversation.session import ListenSettings
from companion.core.lazy import Lazy
from companion.store.home import Home
from companion.store.recent import latest_game

commands = group()
_OPEN_APP: Lazy[Callable[..., int]] = Lazy("companion.cli.launch:open_app")
_FIRST_GAME = next(iter(GameName))


@commands.command()
def play(
    file: Annotated[Path | None, typer.Argument(help="A saved game. Default: the latest.", callback=input_path)] = None,
    host: Host = None,
    port: Port = None,
    name: HostName = None,
) -> None:
    """Open the app on a saved game."""
    saved = open_game(file or latest_game(Home.default()), goes_to_later=True)
    raise typer.Exit(_OPEN_APP()(saved, listening=ListenSettings(host, port, name)))


@commands.command()
def demo(game: WhichGame = _FIRST_GAME, host: Host = None, port: Port = None, name: HostName = None) -> None:
    """Try a half-played game with invented numbers. Your files are not touched."""
    raise typer.Exit(_OPEN_APP()(demo=game.value, listening=ListenSettings(host, port, name)))
