"""A table of texts, for a front end to lay out."""

from typing import NamedTuple


class TextTable(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    left: int = 1
    """So many columns are words, to set flush left. The rest are figures."""
