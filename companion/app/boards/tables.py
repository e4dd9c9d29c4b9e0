"""Tables of text, lined up and cut to fit."""

from collections.abc import Iterator

from companion.app.text import DIM, Part, fit, joined, right, text
from companion.core.blocks import Table, plain


def text_table(table: Table, width: int) -> Iterator[Part]:
    """The widest columns give way first."""
    rows = [list(map(plain, row)) for row in (table.header, *table.rows)]
    widths = [max(text(cell).cell_length for cell in column) for column in zip(*rows, strict=True)]
    while sum(widths) + len(widths) - 1 > width and max(widths) > 3:
        widths[widths.index(max(widths))] -= 1
    gap = "  " if sum(widths) + 2 * len(widths) <= width else " "
    yield table.title, "bold $text-accent"
    for number, row in enumerate(rows):
        style = DIM if number == 0 else ""
        words = [fit((cell, style), room) for cell, room in zip(row[: table.left], widths, strict=False)]
        figures = [
            right((cell, style), room) for cell, room in zip(row[table.left :], widths[table.left :], strict=True)
        ]
        yield joined([*words, *figures], gap)
