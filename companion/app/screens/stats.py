"""Wins, best and mean scores, records and head-to-head."""

from collections.abc import Iterator

from companion.app.boards.tables import text_table
from companion.app.screens.base import Page
from companion.app.text import DIM, WARN, Part, wrapped
from companion.keepsakes.stats import TextTable, stats, stats_tables, stats_warnings


class StatsScreen(Page):
    HEADING = "Statistics"
    GUIDE = "Every finished game counts, at any depth, except demos and copies."
    _tables: list[TextTable] | None = None
    _warnings: list[str]

    def lines(self, width: int) -> Iterator[Part]:
        if self._tables is None:
            data = stats(self.companion.home)
            self._tables, self._warnings = stats_tables(data), stats_warnings(data)
        for warning in self._warnings:
            yield from wrapped((warning, WARN), width)
        for table in self._tables:
            yield from ("", *text_table(table, width))
        yield from () if self._tables else ("", ("No game has been finished yet.", DIM))
