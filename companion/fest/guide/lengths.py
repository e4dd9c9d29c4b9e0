"""The questions that start the fader tracker: four lengths, and where a game under way stands."""

from collections.abc import Mapping
from typing import Any

from companion.core.box import Path
from companion.core.corrections import SET
from companion.core.values import PLAYER, Number
from companion.fest.box import LENGTH
from companion.fest.state import Table, fader_length, fader_path
from companion.fest.sums import FADERS
from companion.guide.pickers import ask, number
from companion.guide.steps import Flow, Option, choose, with_detail

_LENGTH = Number(LENGTH.low, LENGTH.high, range(1, 10))


def _known(table: Table) -> dict[str, int | None]:
    return {"master": table.box.get("master"), **{fader: fader_length(table, fader) for fader in FADERS}}


def _drawn(lengths: Mapping[str, int | None], asking: str = "") -> list[str]:
    return [
        f"{'▶' if name == asking else ' '} {name.title():<13}start ■{'──○' * min(length or 0, 12)}{f' top, {length} spaces up' if length else ' ?'}"
        for name, length in lengths.items()
    ]


def ask_lengths(table: Table) -> Flow[dict[Path, Any]]:
    """Draws each track as it is answered, so that a wrong length is seen at once. Returns the rows that changed."""
    known = _known(table)
    lengths, todo = dict(known), [name for name, length in known.items() if length is None]
    while True:
        for name in todo:
            start = "its lowest position" if name == "master" else f"its {len(table.seats)}-player start"
            lengths[name] = yield from with_detail(
                _drawn(lengths, name), number(_LENGTH, f"The {name} fader: how many spaces above {start}?")
            )
        options = [Option("Yes", None, key="y"), *(Option(f"Change {name}", name) for name in lengths)]
        if (wrong := (yield from choose("Do these match the board?", options, 0, detail=_drawn(lengths)))) is None:
            changed = {name: length for name, length in lengths.items() if length != known[name]}
            return {
                ("master",) if name == "master" else fader_path(table, name): length for name, length in changed.items()
            }
        todo = [wrong]


def ask_positions(table: Table) -> Flow[str]:
    moves = []
    for name, length in _known(table).items():
        places = Number(0, (length or 1) - (name != "master"))
        at = yield from number(places, f"How many spaces above its start is the {name} fader now?")
        moves.append(SET(key=name if name == "master" else f"faders.{name}", value=str(at)))
    moves.append(SET(key="turn", value=PLAYER.write((yield from ask(PLAYER, "Whose turn is it?", table)))))
    return "; ".join(map(str, moves))
