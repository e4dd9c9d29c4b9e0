"""A recap as one web page that needs no other file, no network and no script."""

from collections.abc import Sequence
from itertools import count, groupby
from math import ceil, floor
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from companion.core.text.english import ordinal
from companion.fest.sums import time_of_day
from companion.keepsakes.recap import Line, Race, Recap

_WIDTH, _HEIGHT = 360, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 306, 12, 206
_LABEL_HEIGHT = 15


def recap_html(recap: Recap) -> str:
    pages = Environment(
        loader=PackageLoader("companion.keepsakes"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters |= {"ordinal": ordinal, "time_of_day": time_of_day, "by_label": _by_label}
    return pages.get_template(f"{recap.game}.html").render(
        recap=recap,
        chart=_chart(recap.race) if recap.race.series else None,
        looks={story.name: number for number, story in enumerate(recap.stories)},
    )


def _by_label(lines: Sequence[Line]) -> list[tuple[str, list[Line]]]:
    return [(label, list(same)) for label, same in groupby(lines, key=lambda line: line.label)]


def _step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that cuts the span into so many parts at most."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(int(step) for step in steps if step * most >= span)


def _apart(heights: Sequence[float]) -> list[float]:
    """Heights from the top down, moved so that no label covers another or leaves the chart."""
    moved: list[float] = []
    for number, height in enumerate(heights):
        lowest = _BOTTOM - _LABEL_HEIGHT * (len(heights) - 1 - number)
        moved.append(min(lowest, max(height, moved[-1] + _LABEL_HEIGHT) if moved else height))
    return moved


def _chart(race: Race) -> dict[str, Any]:
    """Where everything goes in the SVG."""
    figures = [0, 1, *(figure for each in race.series.values() for figure in each)]
    step = _step(max(figures) - min(figures), 6)
    low, high = floor(min(figures) / step) * step, ceil(max(figures) / step) * step
    rounds = max(map(len, race.series.values())) - 1

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / rounds, 1)

    def y(figure: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (figure - low) / (high - low), 1)

    ranked = sorted(race.series.items(), key=lambda item: -item[1][-1])
    labels = _apart([y(each[-1]) for _, each in ranked])
    return {
        "size": (_WIDTH, _HEIGHT),
        "left": _LEFT,
        "right": _RIGHT,
        "bottom": _BOTTOM,
        "levels": [(figure, y(figure)) for figure in range(low, high + 1, step)],
        "rounds": [(number, x(number)) for number in range(0, rounds + 1, _step(rounds, 10))],
        "lines": [
            {"name": name, "last": each[-1], "label": label, "points": [(x(n), y(at)) for n, at in enumerate(each)]}
            for (name, each), label in zip(ranked, labels, strict=True)
        ],
    }
