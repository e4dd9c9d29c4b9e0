"""Wins, best and mean scores, records and head-to-head."""

from collections.abc import Iterator

from companion.app.boards.tables import text_table
from companion.app.screens.base import Page
from companion.app.text import DIM, Part
from companion.store.stats import TextTable, stats, stats_tables


class StatsScreen(Page):
    HEADING = "Statistics"
    GUIDE = "Every finished game counts, at any depth, except demos and copies."
    _tables: list[TextTable] | None = None

    def lines(self, width: int) -> Iterator[Part]:
        if self._tables is None:
            self._tables = stats_tables(stats(self.companion.home))
        for table in self._tables:
            yield from ("", *text_table(table, width))
        yield from () if self._tables else ("", ("No game has been finished yet.", DIM))
