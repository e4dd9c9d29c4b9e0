"""Where everything goes in the recap page's drawing of a race. Heights are SVG's, which grow downwards."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from companion.core.story import Race

_WIDTH, _HEIGHT = 360, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 306, 12, 206
_LABEL_HEIGHT = 15
_MOST_LEVELS, _MOST_ROUNDS = 6, 10


class Curve(NamedTuple):
    """One player's figures."""

    name: str
    last: int
    label: float
    """The height at which the last figure is written."""
    points: list[tuple[float, float]]


class Chart(NamedTuple):
    levels: list[tuple[int, float]]
    """The figures that have a grid line, each with its height."""
    rounds: list[tuple[int, float]]
    """The rounds that are numbered, each with its place along the bottom."""
    lines: list[Curve]
    """The leader's first."""
    size: tuple[int, int] = (_WIDTH, _HEIGHT)
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def chart_of(race: Race) -> Chart:
    """For a race that has had at least one round."""
    lowest = min(0, *map(min, race.series.values()))
    highest = max(1, *map(max, race.series.values()))
    step = _step(highest - lowest, _MOST_LEVELS)
    low, high = floor(lowest / step) * step, ceil(highest / step) * step
    rounds = max(map(len, race.series.values())) - 1

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / rounds, 1)

    def y(figure: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (figure - low) / (high - low), 1)

    ranked = sorted(race.series, key=lambda name: -race.series[name][-1])
    labels = _spread_out([y(race.series[name][-1]) for name in ranked])
    curves = []
    for name, label in zip(ranked, labels, strict=True):
        figures = race.series[name]
        points = [(x(number), y(figure)) for number, figure in enumerate(figures)]
        curves.append(Curve(name, figures[-1], label, points))
    return Chart(
        levels=[(figure, y(figure)) for figure in range(low, high + 1, step)],
        rounds=[(number, x(number)) for number in range(0, rounds + 1, _step(rounds, _MOST_ROUNDS))],
        lines=curves,
    )


def _step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that cuts the span into so many parts at most."""
    scale = 1
    while True:
        for step in (scale, 2 * scale, 5 * scale):
            if step * most >= span:
                return step
        scale *= 10


def _spread_out(heights: Sequence[float]) -> list[float]:
    """Heights from the top down, moved so that no label covers another or leaves the chart."""
    moved: list[float] = []
    for number, wanted in enumerate(heights):
        clear = max(wanted, moved[-1] + _LABEL_HEIGHT) if moved else wanted
        labels_below = len(heights) - 1 - number
        moved.append(min(_BOTTOM - _LABEL_HEIGHT * labels_below, clear))
    return moved
