"""Draws a `PiecePicture` for the terminal. Every piece lies on its side, with its start on the left."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from companion.app.styles import DIM, FAINT, KEY, MARKED
from companion.app.text import centred, cut, fit, tagged, text
from companion.core.blocks import PiecePicture, PieceShape, Position, Space

_WIDEST_SPACE = 22
_RAILS: dict[PieceShape, str] = {"fader": "━", "track": "─", "path": "─", "knob": "·", "lineup": "─"}
"""The line that runs along each kind of piece."""


def draw_piece(picture: PiecePicture, width: int, *, is_whole: bool = True) -> list[Content]:
    """Draw all of a piece under its title, or else only as much around the lit space as fits in `width`."""
    margin = max(map(cell_len, picture.headings), default=0)
    bands = _bands(picture.positions, width - margin - 1)
    if not is_whole:
        bands = [next((band for band in bands if any(at.is_lit for at in band)), bands[0])] if bands else []
    lines = [line for band in bands for line in _band(picture, band, margin)]
    head = text((picture.title, KEY), "  " if picture.title else "") if is_whole else text("")
    if picture.end and (is_whole or picture.end.is_lit):
        head = text(head, (f"{picture.end_label} ", DIM), _space(picture.end, len(picture.end.value or "?") + 4))
    return [cut(line, width) for line in ([head, *lines] if head.plain else lines)]


def _width(position: Position) -> int:
    widths = [cell_len(space.value or "?") + 4 for space in position.spaces if space]
    return min(_WIDEST_SPACE, max([cell_len(position.label) + 4, *widths]))


def _bands(positions: Sequence[Position], width: int) -> list[list[Position]]:
    """Split the positions into runs that each fit in `width`."""
    bands: list[list[Position]] = []
    for position in positions:
        if not bands or sum(map(_width, [*bands[-1], position])) > width:
            bands.append([])
        bands[-1].append(position)
    return bands


def _band(picture: PiecePicture, band: Sequence[Position], margin: int) -> list[Content]:
    """Draw the positions' labels on the piece's rail, and under them a line for each column."""
    line = _RAILS.get(picture.shape, " ")
    labels = [(f" {at.label} ".center(_width(at), line), KEY if at.is_lit else DIM) for at in band]
    lines = [text(" " * (margin + 1), *labels)]
    for column, heading in enumerate(picture.headings):
        lines.append(text(fit((heading, DIM), margin + 1), *(_space(at.spaces[column], _width(at)) for at in band)))
    return lines


def _space(space: Space | None, width: int) -> Content:
    if space is None:
        return fit("", width)
    value = cut(space.value or "?", width - 4).plain
    drawn = text((f"▶ {value} ◀", MARKED)) if space.is_lit else text((value, "bold" if space.value else FAINT))
    return centred(drawn, width) if space.number is None else tagged(centred(drawn, width), row=space.number)
