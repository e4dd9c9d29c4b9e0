"""Pasted text as rows of cells, whether it comes from a list, a chat or a spreadsheet."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.core.blocks import At
from companion.core.errors import Unreadable
from companion.core.text.matching import slug
from companion.core.text.user_text import cited, printable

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


def find_cells(rows: Sequence[Sequence[str]], layout: Layout, cursor: At | None) -> list[tuple[At, str]]:
    """The cell of each pasted figure: by the name above it and the label before it, or else from the cursor on."""
    named_columns = [_named(heading, layout.columns[1:], 1) for heading in rows[0]]
    has_headings = any(named_columns)
    first_line = 1 if has_headings else 0
    has_labels = any(_named(row[0], layout.rows) is not None for row in rows[first_line:])
    first_figure = 1 if has_labels else 0
    if cursor is None and not has_labels:
        raise Unreadable("Pick the cell where it starts, and paste again.")

    top, left = cursor or (0, 1)
    width = max(map(len, rows)) - first_figure
    if has_headings:
        columns = [*named_columns[first_figure:], *[None] * width]
    else:
        left = _first_column((top, 1 if has_labels else left), width, layout, has_labels=has_labels)
        columns = list(range(left, left + width))

    cells = []
    for down, line in enumerate(rows[first_line:]):
        row = _named(line[0], layout.rows) if has_labels else top + down
        for column, figure in zip(columns, line[first_figure:], strict=False):
            if not figure:
                continue
            if row is None:
                raise Unreadable(f"No row here is called {cited(line[0])}.")
            if column is None or (row, column) not in layout.open:
                raise Unreadable(f"There is no cell for {cited(figure)}, in its line {first_line + down + 1}.")
            cells.append(((row, column), figure))
    if not cells:
        raise Unreadable("It holds no figure.")
    return cells


def _first_column(start: At, width: int, layout: Layout, *, has_labels: bool) -> int:
    """Figures that fit start at the first player's column, unless one unlabelled column is pasted on an open cell."""
    fits_the_players = width <= len(layout.columns) - layout.first_player
    is_meant_for_start = width == 1 and not has_labels and start in layout.open
    if fits_the_players and not is_meant_for_start:
        return max(start[1], layout.first_player)
    return start[1]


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
