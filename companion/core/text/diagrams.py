"""Draws a `Diagram` with characters, for both the app and the command line."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from companion.core.blocks import SKETCHED_SPACES, Diagram, Shape, Span

_GAP = "  "
_LABEL_WIDTHS = (24, 14, 10, 8)
"""The widths to which labels are wrapped. The first with which the whole picture fits side by side is used."""
_PIPS = {"1": " / ● / ", "2": "  ●/ /●  ", "3": "  ●/ ● /●  ", "4": "● ●/ /● ●", "5": "● ●/ ● /● ●", "6": "● ●/● ●/● ●"}

_Line = tuple[Span, ...]


def diagram_lines(diagram: Diagram, width: int) -> list[_Line]:
    """Return the diagram's lines, centred in `width`. Its rows stand side by side if they fit."""
    shapes = list(diagram.rows[0])
    for row in diagram.rows[1:]:
        is_new_sum = shapes[-1].kind == "number" and row[0].kind == "number"
        shapes += [Shape("sign", "   "), *row] if is_new_sum else row
    lines = _narrowed(shapes, width)
    if _width(lines) > width:
        lines = [line for row in diagram.rows for line in _narrowed(row, width)]
    if diagram.caption:
        lines.append((Span(diagram.caption, "quiet"),))
    return [(Span(" " * ((width - _width([line])) // 2)), *line) for line in lines]


def _narrowed(shapes: Sequence[Shape], width: int) -> list[_Line]:
    attempts = [list(_side_by_side(shapes, label_width)) for label_width in _LABEL_WIDTHS]
    return next((lines for lines in attempts if _width(lines) <= width), attempts[-1])


def _width(lines: Sequence[_Line]) -> int:
    return max(sum(len(span.text) for span in line) for line in lines)


def _side_by_side(shapes: Sequence[Shape], label_width: int) -> Iterator[_Line]:
    height = max(len(_drawing(shape)) for shape in shapes)
    columns = [_column(shape, height, label_width) for shape in shapes]
    widths = [max(len(span.text) for span in column) for column in columns]
    for row in zip_longest(*columns, fillvalue=Span("")):
        yield tuple(
            span._replace(text=span.text.center(room + len(_GAP))) for span, room in zip(row, widths, strict=True)
        )


def _column(shape: Shape, height: int, label_width: int) -> list[Span]:
    """Return a shape's drawing in the middle of `height` lines, with its label and its note beneath."""
    drawing = _drawing(shape)
    above = [""] * ((height - len(drawing)) // 2)
    below = [""] * (height - len(drawing) - len(above))
    return [
        *(Span(line, "lead" if shape.is_lit else "plain") for line in (*above, *drawing, *below)),
        *(Span(line, "strong") for line in wrap(shape.label, label_width, break_long_words=False)),
        *(Span(line, "quiet") for line in wrap(shape.note, label_width, break_long_words=False)),
    ]


def _drawing(shape: Shape) -> Sequence[str]:
    spaces = reversed(range(SKETCHED_SPACES))
    match shape.kind:
        case "pictogram":
            return shape.lines
        case "sign":
            return [shape.figure]
        case "number":
            return _framed([shape.figure.center(3)], "┏┓┗┛━┃" if shape.is_lit else "┌┐└┘─│")
        case "knob":
            return ["╲ │ ╱", f"( {shape.figure} )", "╱   ╲"]
        case "die":
            return _framed([" ".join(row.center(3)) for row in _PIPS[shape.figure].split("/")], "╭╮╰╯─│")
        case "fader":
            return ["▐███▌" if space == shape.at else "╶─╂─╴" for space in spaces]
        case "track":
            return ["├─■─┤" if space == shape.at else "├───┤" for space in spaces]
        case "board":
            return _framed([f" {line} " for line in shape.lines], "┌┐└┘─│")


def _framed(lines: Sequence[str], edges: str) -> list[str]:
    """Draw a frame round `lines`. `edges` has the four corners, then the horizontal and the vertical edge."""
    width = max(map(len, lines))
    inside = [edges[5] + line.ljust(width) + edges[5] for line in lines]
    return [edges[0] + edges[4] * width + edges[1], *inside, edges[2] + edges[4] * width + edges[3]]
