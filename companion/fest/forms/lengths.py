"""The questions that start the fader tracker: four lengths, and where a game under way stands."""

from collections.abc import Mapping

from companion.core.corrections import SET
from companion.core.schema import Path
from companion.core.values import PLAYER, Number
from companion.fest.box import LENGTH
from companion.fest.rulebook import FADERS, FaderName
from companion.fest.state import Table, fader_length, fader_path
from companion.forms.pickers import ask, number
from companion.forms.steps import Flow, Option, choose, with_detail

_LENGTH = Number(LENGTH.low, LENGTH.high, range(1, 10))
_MOST_SPACES_DRAWN = 12


def ask_lengths(table: Table) -> Flow[dict[Path, int]]:
    """Draws each track as it is answered, so that a wrong length is seen at once. Returns the rows that changed."""
    known = _known_lengths(table)
    answers: dict[FaderName, int] = {}
    to_ask = [name for name, length in known.items() if length is None]
    options: list[Option[FaderName | None]] = [Option("Yes", None, key="y")]
    options += [Option(f"Change {name}", name) for name in known]
    while True:
        for name in to_ask:
            start = "its lowest position" if name == "master" else f"its {len(table.seats)}-player start"
            question = number(_LENGTH, f"The {name} fader: how many spaces above {start}?")
            answers[name] = yield from with_detail(_draw_tracks(known | answers, name), question)
        wrong = yield from choose("Do these match the board?", options, 0, detail=_draw_tracks(known | answers))
        if wrong is None:
            return {_box_path(table, name): length for name, length in answers.items() if length != known[name]}
        to_ask = [wrong]


def ask_positions(table: Table) -> Flow[str]:
    """Returns the corrections that put the faders and the turn where they stand on the table."""
    corrections = []
    for name, length in _known_lengths(table).items():
        end = length or 1
        if name == "master":
            key, highest = "master", end
        else:
            key, highest = f"faders.{name}", end - 1  # at its end, it would have gone back
        space = yield from number(Number(0, highest), f"How many spaces above its start is the {name} fader now?")
        corrections.append(SET(key=key, value=str(space)))
    player = yield from ask(PLAYER, "Whose turn is it?", table)
    corrections.append(SET(key="turn", value=PLAYER.write(player)))
    return "; ".join(map(str, corrections))


def _known_lengths(table: Table) -> dict[FaderName, int | None]:
    lengths: dict[FaderName, int | None] = {"master": table.box.get("master")}
    for fader in FADERS:
        lengths[fader] = fader_length(table, fader)
    return lengths


def _box_path(table: Table, name: FaderName) -> Path:
    return ("master",) if name == "master" else fader_path(table, name)


def _draw_tracks(lengths: Mapping[FaderName, int | None], asking: FaderName | None = None) -> list[str]:
    lines = []
    for name, length in lengths.items():
        pointer = "▶" if name == asking else " "
        track = f"{'──○' * min(length, _MOST_SPACES_DRAWN)} top, {length} spaces up" if length else " ?"
        lines.append(f"{pointer} {name.title():<13}start ■{track}")
    return lines
