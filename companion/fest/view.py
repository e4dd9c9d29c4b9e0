"""Fest Season's part of `show --json`."""

from typing import Any

from companion.core.parts import is_blank
from companion.core.schema import Path
from companion.fest import measures, sums
from companion.fest.box import KNOB
from companion.fest.state import Board, Player, Table, fader_path, turns_left, volume_if_known

_FIGURES = ("money", "sponsors", "hand", "hype", *sums.TRACKS, *sums.UNLOCKS, "venue")


def view(table: Table) -> dict[str, Any]:
    state, left = table.state, turns_left(table)
    speed_cards = {name: card for name, card in state.objectives.items() if card.type == "speed"}
    return {
        "master": state.master,
        "faders": dict(state.faders),
        "turns_left": left._asdict() if left else {"min": None, "max": None},
        "knobs": dict(state.knobs),
        "volumes": _volumes(table),
        "objectives": {name: list(map(table.name, card.claims)) for name, card in speed_cards.items()},
        "players": [_player(table, seat, player) for seat, player in enumerate(state.players)],
        "needs": _needs(table),
    }


def _volumes(table: Table) -> dict[str, int | None]:
    """All are null until the box has something to say of the knobs."""
    if table.setup.depth != "full" or is_blank(table.box, table.box.schema.in_series[KNOB]):
        return dict.fromkeys(table.state.knobs)
    return {genre: volume_if_known(table, genre) for genre in table.state.knobs}


def _needs(table: Table) -> list[str]:
    """The box's keys for want of which a figure of the view is null."""
    wanted: list[Path] = []
    if turns_left(table) is None:
        wanted += [("master",), *(fader_path(table, fader) for fader in sums.FADERS)]
    if table.setup.depth == "full" and None in _volumes(table).values():
        wanted.append(KNOB)
    cards = [f"setup.{seat + 1}" for seat in table.state.undealt]
    return cards + [".".join(path) for path in wanted if table.box.get(*path) is None]


def _player(table: Table, seat: int, player: Player) -> dict[str, Any]:
    books = {key: getattr(player, key) for key in _FIGURES}
    cards = table.state.objectives.items()
    books |= {
        "constructions": dict(player.constructions),
        "projects": list(player.projects),
        "boards": [board.stars for board in player.boards],
        "lineups": {str(number): _lineup(board) for number, board in enumerate(player.boards, 1)},
        "counts": {name: measures.counts(table, card).get(seat) for name, card in cards if card.type == "end"},
        "progress": {
            name: measures.progress(table, card, seat) for name, card in cards if card.type == "speed" and card.measure
        },
    }
    if table.setup.depth != "full":
        books = dict.fromkeys(books)
    elif seat in table.state.undealt:
        books |= dict.fromkeys(("money", "hand", "boards", "lineups"))
    return {"name": player.name, **books}


def _lineup(board: Board) -> dict[str, str | None]:
    return {str(slot): board.artists.get(slot) for slot in sums.SLOTS}
