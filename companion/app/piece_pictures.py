"""Draws a `PiecePicture` for the terminal. Every piece lies on its side, with its start on the left."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual.content import Content

from companion.app.layout import HEAVY, panel
from companion.app.styles import DIM, FAINT, KEY, MARKED
from companion.app.text import centred, cut, fit, tagged, text
from companion.app.widgets.body import Body
from companion.core.blocks import PiecePicture, Position, Space
from companion.core.schema import PieceShape

_WIDEST_SPACE = 34
_RAILS: dict[PieceShape, str] = {"fader": "━", "track": "─", "path": "─", "knob": "·", "lineup": "─"}
"""The line that runs along each kind of piece."""


def pieces_body(pictures: Sequence[PiecePicture], width: int) -> Body:
    """Lay out a page of whole pieces, each in a frame. It scrolls so that the lit space stays in view."""
    parts = [part for picture in pictures for part in _framed_parts(picture, width - 1)]
    at = next((number for number, (_, is_lit) in enumerate(parts) if is_lit), None)
    return Body((), len(parts), lambda number: parts[number][0], at)


def draw_piece(picture: PiecePicture, width: int, *, is_whole: bool = True) -> list[Content]:
    """Draw all of a piece under its title, or else only as much around the lit space as fits in `width`."""
    head, *bands = _parts(picture, width)
    if is_whole:
        return [line for lines, _ in (head, *bands) for line in lines]
    if picture.end and picture.end.is_lit and bands:
        return [text(bands[0][0][0], ("── how many? ", MARKED))]
    return next((lines for lines, is_lit in bands if is_lit), [])


def _framed_parts(picture: PiecePicture, width: int) -> list[tuple[list[Content], bool]]:
    ([title], is_end_lit), *bands = _parts(picture, width - 4)
    frame = partial(panel, title, width=width, style="$accent", edges=HEAVY)
    top, blank, bottom = frame([""])
    framed = [([*frame([text(" ", line) for line in lines])[1:-1], blank], is_lit) for lines, is_lit in bands]
    return [([top, blank], is_end_lit), *framed, ([bottom], False)]


def _parts(picture: PiecePicture, width: int) -> list[tuple[list[Content], bool]]:
    """Return the lines of the title, and those of each run of positions, with whether the lit space is among them."""
    margin, end = max(map(cell_len, picture.headings), default=0), picture.end
    head = text((picture.title, KEY))
    if end:
        head = text(head, "  " if head else "", (f"{picture.end_label} ", DIM), _space(end, len(end.value or "?") + 4))
    parts = [([cut(head, width)], bool(end and end.is_lit))]
    for band in _bands(picture.positions, width - margin - 1):
        parts.append(([cut(line, width) for line in _band(picture, band, margin)], any(at.is_lit for at in band)))
    return parts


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
