"""Tables of text, lined up and cut to fit."""

from collections.abc import Iterator

from companion.app.text import DIM, Part, fit, joined, right, text
from companion.keepsakes.stats import TextTable


def text_table(table: TextTable, width: int) -> Iterator[Part]:
    """The widest columns give way first."""
    rows = [table.header, *table.rows]
    widths = [max(text(cell).cell_length for cell in column) for column in zip(*rows, strict=True)]
    while sum(widths) + len(widths) - 1 > width and max(widths) > 3:
        widths[widths.index(max(widths))] -= 1
    gap = " " * (1 + (sum(widths) + 2 * len(widths) <= width))
    yield table.title, "bold $text-accent"
    for number, row in enumerate(rows):
        cells = (
            (fit if at < table.left else right)((cell, "" if number else DIM), widths[at])
            for at, cell in enumerate(row)
        )
        yield joined(cells, gap)
