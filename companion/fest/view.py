"""Fest Season's part of `show --json`."""

from typing import Any

from companion.fest import sums
from companion.fest.state import Player, Table, fader_path, turns_left
from companion.fest.sums import at


def view(table: Table) -> dict[str, Any]:
    state, left, knob = table.state, turns_left(table), table.box.get("knob")
    is_full = table.setup.depth == "full"
    wanted = [("master",), *(fader_path(table, fader) for fader in sums.FADERS)] * (left is None) + [
        ("knob",)
    ] * is_full
    return {
        "master": state.master,
        "faders": dict(state.faders),
        "turns_left": left._asdict() if left else {"min": None, "max": None},
        "knobs": dict(state.knobs),
        "volumes": {genre: at(knob, line) if knob and is_full else None for genre, line in state.knobs.items()},
        "objectives": {
            name: [table.name(seat) for seat in card.claims]
            for name, card in state.objectives.items()
            if card.type == "speed"
        },
        "players": [_player(table, seat, player) for seat, player in enumerate(state.players)],
        "needs": [
            *(f"setup.{seat + 1}" for seat in state.undealt),
            *(".".join(path) for path in wanted if table.box.get(*path) is None),
        ],
    }


def _player(table: Table, seat: int, player: Player) -> dict[str, Any]:
    books = {
        **{
            key: getattr(player, key)
            for key in ("money", "sponsors", "hand", "hype", *sums.TRACKS, "slots", "mud", "venue")
        },
        "constructions": dict(player.constructions),
        "projects": list(player.projects),
        "boards": [board.stars for board in player.boards],
        "lineups": {
            str(number): {str(slot): board.artists.get(slot) for slot in sums.SLOTS}
            for number, board in enumerate(player.boards, 1)
        },
        "counts": {name: card.counts.get(seat) for name, card in table.state.objectives.items() if card.type == "end"},
    }
    if table.setup.depth != "full":
        books = dict.fromkeys(books)
    elif seat in table.state.undealt:
        books |= dict.fromkeys(("money", "hand", "boards", "lineups"))
    return {"name": player.name, **books}
