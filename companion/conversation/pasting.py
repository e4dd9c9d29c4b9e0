"""Pasted text as rows of cells, whether it comes from a list, a chat or a spreadsheet."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.text.matching import slug
from companion.core.text.user_text import cited, printable

At = tuple[int, int]
"""A cell's row and column."""

_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))")
_INVISIBLE = re.compile("[\u200b\ufeff]")


def rows_of(pasted: str) -> list[list[str]]:
    """Lines split at tabs, without colour codes. An empty cell keeps its place; empty lines at the end do not."""
    plain = _INVISIBLE.sub("", _ESCAPE_CODE.sub("", pasted))
    rows = [[printable(cell).strip() for cell in line.split("\t")] for line in plain.splitlines()]
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


class Layout(NamedTuple):
    """A grid, as far as a paste needs to know it."""

    rows: Sequence[str]
    columns: Sequence[str]
    """Their headings. The first column holds the rows' labels."""
    open: Collection[At]
    first_player: int = 1
    """The column from which on there is one for each player."""


def place(rows: Sequence[Sequence[str]], layout: Layout, cursor: At | None) -> list[tuple[At, str]]:
    """The cell of each pasted figure: by the names above it and the label before it, or else from the cursor on."""
    columns = [_named(heading, layout.columns[1:], 1) for heading in rows[0]]
    has_headings = any(columns)
    if has_headings:
        rows = rows[1:]
    has_labels = any(_named(row[0], layout.rows) is not None for row in rows)
    if cursor is None and not has_labels:
        raise Unreadable("Pick the cell where it starts, and paste again.")
    top, left = cursor or (0, 1)
    if has_labels and not has_headings:
        left = 1
    width = max((len(row) for row in rows), default=0) - has_labels
    if left < layout.first_player and (width <= len(layout.columns) - layout.first_player):
        is_one_column = width == 1 and not has_labels
        left = left if is_one_column and (top, left) in layout.open else layout.first_player
    cells = []
    for down, figures in enumerate(rows):
        row = _named(figures[0], layout.rows) if has_labels else top + down
        for across, figure in enumerate(figures):
            if not figure or (has_labels and across == 0):
                continue
            if row is None:
                raise Unreadable(f"No row here is called {cited(figures[0])}.")
            column = left + across - has_labels
            if has_headings:
                column = (columns[across] if across < len(columns) else None) or 0
            if (row, column) not in layout.open:
                raise Unreadable(f"There is no cell for {cited(figure)}, in its line {down + 1 + has_headings}.")
            cells.append(((row, column), figure))
    if not cells:
        raise Unreadable("It holds no figure.")
    return cells


def _named(label: str, labels: Sequence[str], first: int = 0) -> int | None:
    """A name that is only digits could as well be a figure, and is taken for one."""
    if label.isdigit():
        return None
    return next((at for at, each in enumerate(labels, first) if label and slug(each) == slug(label)), None)


def glimpse(lines: Sequence[str], most: int = 6) -> list[str]:
    """The lines, or the first few and the last of them."""
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 2], f"… {len(lines) - most + 1} more …", lines[-1]]
