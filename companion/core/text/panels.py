"""Statistics as people read them, for a front end to lay out. Each says how many games it rests on."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from companion.core.text.english import counted
from companion.core.text.text_table import TextTable

FEW = 5
"""A figure that rests on fewer games than this is marked."""
WIN = "★"
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def say_games(count: int) -> str:
    """Such as "12 games" and "only 2 games"."""
    return f"only {counted(count, 'game')}" if count < FEW else counted(count, "game")


class Bar(NamedTuple):
    share: float
    """How much of the room it fills, from 0 to 1."""
    mark: float | None = None
    """Where the figure that it is read against stands."""


class Panel(NamedTuple):
    """A table. One with no rows has a note that says why."""

    figures: TextTable
    plays: int
    row_plays: Sequence[int] = ()
    """For each row, where the rows rest on different games. The table has a column for it."""
    bars: Sequence[Bar] = ()
    """For each row."""
    note: str = ""
    has_count_in_title: bool = False
    name_columns: int = 1
    """So many columns hold one name each, which must not be cut to read like another."""

    @property
    def basis(self) -> str:
        """What follows the title."""
        if self.has_count_in_title:
            return "few games" if self.plays < FEW else ""
        return say_games(self.plays) if self.plays else ""

    def is_few(self, row: int) -> bool:
        """Whether a row needs a mark of its own, since the heading has none."""
        return bool(self.row_plays) and self.row_plays[row] < FEW <= self.plays


class Point(NamedTuple):
    date: str
    value: int
    mark: str
    """One character: a star for a win, or else the place."""


class FormChart(NamedTuple):
    """A player's games as columns, the earliest first."""

    title: str
    facts: Sequence[str]
    """To stand above it."""
    unit: str
    points: Sequence[Point]


Block = Panel | FormChart


def bar_text(bar: Bar, width: int, signs: str = "■·|") -> str:
    """`signs` are for what is filled, what is not, and the mark, which stands between two cells."""
    room = width if bar.mark is None else width - 1
    filled = min(room, max(1, round(bar.share * room))) if bar.share > 0 else 0
    cells = list((signs[0] * filled).ljust(room, signs[1]))
    if bar.mark is not None:
        cells.insert(max(0, round(bar.mark * room)), signs[2])
    return "".join(cells)


class Plot(NamedTuple):
    """As many of a chart's latest games as fit."""

    points: Sequence[Point]
    axis: list[str]
    """A label for each row, most of them empty."""
    rows: list[list[str]]
    """From the top, with a cell for each game. All cells are equally wide."""
    marks: list[str]
    dates: str
    caption: str


def plotted(chart: FormChart, width: int, height: int) -> Plot:
    points = chart.points[-width:]
    step = min(4, width // len(points))
    thickness = max(1, step - 1)
    values = [point.value for point in points]
    low, high = min(0, *values), max(1, *values)
    eighths = [max(1, math.ceil((value - low) * height * 8 / (high - low))) for value in values]
    rows = [
        [(_EIGHTHS[min(8, max(0, each - row * 8))] * thickness).ljust(step) for each in eighths]
        for row in reversed(range(height))
    ]
    axis = [str(high), *[""] * (height - 2), str(low)]
    marks = [point.mark.center(thickness).ljust(step) for point in points]
    first, last = points[0].date, points[-1].date
    span = step * (len(points) - 1) + thickness
    dates = first + last.rjust(span - len(first)) if span > len(first + last) else f"{first} to {last}"
    which = "each game" if len(points) == len(chart.points) else f"the last {len(points)} games"
    caption = f"{chart.unit} in {which}, with {WIN} for a win or else the place"
    return Plot(points, axis, rows, marks, first if first == last else dates, caption)
