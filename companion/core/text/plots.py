"""Lays out bars and column charts as characters, for both the app and the command line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from companion.core.blocks import Bar, Column, ColumnChart

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def bar_text(bar: Bar, width: int, signs: str = "■·|") -> str:
    """Draw a bar in `width` characters. `signs` has the characters for filled, empty and the reference line."""
    room = width if bar.mark is None else width - 1
    filled = min(room, max(1, round(bar.share * room))) if bar.share > 0 else 0
    cells = list((signs[0] * filled).ljust(room, signs[1]))
    if bar.mark is not None:
        cells.insert(max(0, round(bar.mark * room)), signs[2])
    return "".join(cells)


class Plot(NamedTuple):
    """A column chart laid out as text, ready to print in a terminal."""

    columns: Sequence[Column]
    """The chart's last columns, as many as fit."""
    axis: list[str]
    """The y-axis label for each row. Only the top and the bottom row have one."""
    rows: list[list[str]]
    """The rows from the top down, each with an equally wide cell for every column."""
    marks: list[str]
    labels: str
    """The line with the first and the last column's labels."""
    caption: str


def plot(chart: ColumnChart, width: int, height: int) -> Plot:
    """Lay out as many of a chart's last columns as fit in the width."""
    columns = chart.columns[-width:]
    step = min(4, width // len(columns))
    thickness = max(1, step - 1)
    values = [column.value for column in columns]
    low, high = min(0, *values), max(1, *values)
    eighths = [max(1, math.ceil((value - low) * height * 8 / (high - low))) for value in values]
    rows = [
        [(_EIGHTHS[min(8, max(0, each - row * 8))] * thickness).ljust(step) for each in eighths]
        for row in reversed(range(height))
    ]
    axis = [str(high), *[""] * (height - 2), str(low)]
    marks = [column.mark.center(thickness).ljust(step) for column in columns]
    first, last = columns[0].label, columns[-1].label
    span = step * (len(columns) - 1) + thickness
    labels = first + last.rjust(span - len(first)) if span > len(first + last) else f"{first} to {last}"
    caption = chart.caption if len(columns) == len(chart.columns) else chart.caption_if_cut.format(count=len(columns))
    return Plot(columns, axis, rows, marks, first if first == last else labels, caption)
