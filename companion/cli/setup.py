"""The command that prints the set-up checklist."""

from typing import Annotated

import typer

from companion.cli.blocks import draw
from companion.cli.options import AsJson, WhichGame, group
from companion.cli.output import emit
from companion.conversation.start.setup_steps import stand_in_game, steps_without_names
from companion.core.blocks import Checklist, Text
from companion.store.home import Home

commands = group()


@commands.command(epilog="\b\nExample: companion setup fest --players 3")
def setup(
    game: WhichGame,
    players: Annotated[int, typer.Option(metavar="N", help="The number of players.")],
    as_json: AsJson = False,
) -> None:
    """Print how to lay the table for this many players, as a checklist."""
    stand_in = stand_in_game(Home.default(), game.value, players)
    parts = [part.as_check_part({}) for part in steps_without_names(stand_in)]
    steps = [
        {"id": item.id, "group": part.title, "title": item.label, "text": item.text}
        for part in parts
        for item in part.items
    ]
    title = Text(f"Set up {stand_in.rules.title} for {players} players")
    emit(as_json, {"game": game.value, "players": players, "steps": steps}, draw([title, "", Checklist(parts)]))
