"""Wins, best and mean scores, records and head-to-head."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.kinds.asking import Asking, Offer
from companion.conversation.kinds.place import Place
from companion.conversation.page import Headline
from companion.keepsakes.stats import TextTable, stats, stats_tables, stats_warnings

if TYPE_CHECKING:
    from companion.conversation.device import Device


class StatsBoard(NamedTuple):
    tables: tuple[TextTable, ...]
    warnings: tuple[str, ...]


class StatsPlace(Place):
    NAME = "stats"

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        figures = stats(device.evening.home)
        self._board = StatsBoard(tuple(stats_tables(figures)), tuple(stats_warnings(figures)))

    def headline(self) -> Headline:
        return Headline("Statistics")

    def board(self) -> StatsBoard:
        return self._board

    def resting(self) -> Asking:
        return Asking("", [Offer("back", "Back", self.leave)], "reading", default="back")
