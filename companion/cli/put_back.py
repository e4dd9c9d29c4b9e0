"""Prints the checklist of `companion show --put-back`."""

from companion.cli.show import caution_lines, print_data, print_report
from companion.conversation.pause.lists import game_status, put_back_list
from companion.core.blocks import Checklist, Text
from companion.store.games import GameFile


def print_put_back(file: GameFile, as_json: bool) -> None:
    game = file.game
    parts, status = put_back_list(game), game_status(game)
    if as_json:
        pieces = [
            {
                "id": item.id,
                "group": part.title,
                "player": game.table.name(part.seat),
                "piece": item.label,
                "place": item.text,
            }
            for part in parts
            for item in part.items
        ]
        print_data(file, {"turn": game.table.name(game.table.state.turn), **status._asdict(), "put_back": pieces})
        return
    title = Text(f"Put pieces back: {game.rules.title}, {game.rules.depths[game.setup.depth]}")
    print_report(file, [title, *status.blocks(), "", Checklist(parts), *map(Text, caution_lines(game))])
