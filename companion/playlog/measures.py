"""The figures by which each game's players are compared, in the order of a table's columns."""

from companion.core.result import Standing
from companion.fest.scoring import CATEGORIES

MEASURES = {"fest": ("total", *CATEGORIES), "hair": ("awesome", "fans", "requirements")}
"""The first is the one that a game's standings show."""
UNITS = {"total": "VP", "awesome": "Awesome", "fans": "Fans", "requirements": "requirements"}


def figures_of(standing: Standing) -> dict[str, int]:
    """Return a player's figures by measure, without those that nobody gave."""
    figures = {**standing.categories, "total": standing.total}
    return {measure: figure for measure, figure in figures.items() if figure is not None}
