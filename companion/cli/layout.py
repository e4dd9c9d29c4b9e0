"""Plain text laid out by its width on a terminal, where a Chinese character takes two columns. Nothing is cut off."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

WIDTH = 80
_GAP = "  "
_LONGEST_LABEL = 16
_LONGEST_METER = 24
_ONE_COLUMN_EACH = re.compile("[ -~·×→−]*")


def _width(text: str) -> int:
    """Most lines have only the characters of a receipt, and counting them is much quicker than looking each up."""
    return len(text) if _ONE_COLUMN_EACH.fullmatch(text) else cell_len(text)


def wrapped(text: str, width: int = WIDTH) -> list[str]:
    """The text broken at spaces. A word that is wider than a line is broken too."""
    if _width(text) <= width:
        return [text]
    pieces = [piece for word in text.split(" ") for piece in chop_cells(word, width)]
    return _packed(pieces, " ", width) or [""]


def hanging(start: str, text: str) -> list[str]:
    """The text after a start such as "  - ", with its further lines indented as far."""
    return _behind(start, wrapped(text, WIDTH - _width(start)))


def dotted_line(items: Sequence[str], width: int = WIDTH) -> list[str]:
    """The items with a dot between them. A line ends between two items, unless one is too wide by itself."""
    return [line for packed in _packed(items, " · ", width) for line in wrapped(packed, width)]


def labelled(rows: Sequence[tuple[str, Sequence[str]]], indent: str) -> list[str]:
    """Each label with its items beside it, lined up. A long label stands above its items. Empty rows are left out."""
    rows = [(label, items) for label, items in rows if items]
    widths = [_width(label) for label, _ in rows]
    label_width = max((width for width in widths if width <= _LONGEST_LABEL), default=0)
    lines = []
    for (label, items), width in zip(rows, widths, strict=True):
        if width > label_width:
            lines += hanging(indent, label)
            start = indent + _padded("", label_width) + _GAP
        else:
            start = indent + _padded(label, label_width) + _GAP
        lines += _behind(start, dotted_line(items, WIDTH - _width(start)))
    return lines


def columns(rows: Sequence[Sequence[object]], left: int = 1) -> list[str]:
    """Rows lined up, each on one line however long. The first `left` columns are flush left."""
    texts = [[str(cell) for cell in row] for row in rows]
    widths = _column_widths(texts)
    return [_row(row, widths, left) for row in texts]


def fitted_columns(rows: Sequence[Sequence[object]], left: int = 1) -> list[str]:
    """Like `columns`, but within the width: a cell goes on in the lines below."""
    texts = [[str(cell) for cell in row] for row in rows]
    widths = _narrowed_widths(texts)
    lines = []
    for row in texts:
        cells = [wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
        lines += [_row(line, widths, left) for line in zip_longest(*cells, fillvalue="")]
    return lines


def meter(filled: int, length: int | None) -> str:
    """Such as ■■□□□. Empty for a length that is not known, or too great to count by eye."""
    if length is None or length > _LONGEST_METER:
        return ""
    return ("■" * min(filled, length)).ljust(length, "□")


def paragraphs(blocks: Iterable[Sequence[str]]) -> list[str]:
    """The blocks that have any lines, with an empty line between them."""
    lines: list[str] = []
    for block in filter(None, blocks):
        if lines:
            lines.append("")
        lines += block
    return lines


def _packed(items: Sequence[str], joint: str, width: int) -> list[str]:
    """As many items to a line as fit, and at least one."""
    lines = list(items[:1])
    for item in items[1:]:
        longer = lines[-1] + joint + item
        if _width(longer) <= width:
            lines[-1] = longer
        else:
            lines.append(item)
    return lines


def _behind(start: str, lines: Sequence[str]) -> list[str]:
    indent = " " * _width(start)
    return [start + lines[0], *(indent + line for line in lines[1:])]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _row(cells: Sequence[str], widths: Sequence[int], left: int) -> str:
    padded = []
    for at, (cell, width) in enumerate(zip(cells, widths, strict=True)):
        space = " " * (width - _width(cell))
        padded.append(cell + space if at < left else space + cell)
    return _GAP.join(padded).rstrip()


def _column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(_width, column)) for column in zip(*rows, strict=True)]


def _narrowed_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """Takes from the widest column until all fit."""
    widths = _column_widths(rows)
    room = WIDTH - len(_GAP) * (len(widths) - 1)
    widths = [min(width, room) for width in widths]
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    return widths
