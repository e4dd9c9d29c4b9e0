"""Wins, best and mean scores, records and head-to-head."""

from collections.abc import Iterator

from companion.app.boards.tables import text_table
from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, WARN, Part, wrapped
from companion.conversation.places.stats import StatsBoard


class StatsScreen(ReadingScreen):
    GUIDE = "Every finished game counts, at any depth, except demos and copies."

    def lines(self, width: int) -> Iterator[Part]:
        board = self.board_as(StatsBoard)
        for warning in board.warnings:
            yield from wrapped((warning, WARN), width)
        for table in board.tables:
            yield from ("", *text_table(table, width))
        if not board.tables:
            yield from ("", ("No game has been finished yet.", DIM))
