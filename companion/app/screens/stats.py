"""The statistics under their tabs, and a player's page."""

from collections.abc import Iterable, Iterator, Mapping

from textual.widget import Widget

from companion.app.boards.banner import colour_of
from companion.app.boards.panels import chart_lines, panel_lines
from companion.app.screens.kinds import ReadingScreen
from companion.app.text import DIM, KEY, WARN, Part, tagged, text, wrapped
from companion.app.widgets.chips import Chip
from companion.app.widgets.picture import Picture
from companion.conversation.page import Picked, Reply
from companion.conversation.playlog.stats import StatsBoard
from companion.core.text.panels import FEW, FormChart


class StatsScreen(ReadingScreen):
    GUIDE = (
        "Every finished game counts, at any depth, except demos, copies and those that were left out. Each figure"
        f" takes only the games that know it, and is marked where those are fewer than {FEW}. The filter is shared"
        " with the history."
    )
    KEYS = {"player": "p", "filter": "f", "unfilter": "a"}
    HINTS = {"tabs": "← → or a digit for another tab · ↑ ↓ scroll"}
    _drawn: object = None

    @property
    def _board(self) -> StatsBoard:
        return self.board_as(StatsBoard)

    def body(self) -> Iterable[Widget]:
        self._tabs = Picture(self._draw_tabs, self._clicked, classes="tabs")
        yield self._tabs
        yield from super().body()

    def draw(self) -> None:
        self._tabs.refresh()
        if self._drawn != (now := (self._board, self.app.size)):
            self._drawn = now
            super().draw()

    def _draw_tabs(self, width: int, height: int) -> list[Part]:
        tabs = []
        for number, tab in enumerate(self._board.tabs, 1):
            if tab.is_open:
                label = text((f"●{number} {tab.label} ", "bold reverse $text-primary"))
            else:
                label = text((f" {number} ", KEY), f"{tab.label} ")
            tabs.append(tagged(label, choice=tab.choice))
        return [text(" " * ((width - self.span) // 2 + 1), *tabs)]

    def _clicked(self, meta: Mapping[str, object]) -> None:
        if "choice" in meta and not self.page.question.is_in_form:
            self.send(Picked(str(meta["choice"])))

    def chips(self) -> list[Chip]:
        tabs = [Picked(tab.choice) for tab in self._board.tabs]
        return [chip for chip in super().chips() if chip.leads_to not in tabs]

    def steer(self, key: str) -> bool:
        tabs = self._board.tabs
        at = next((number for number, tab in enumerate(tabs) if tab.is_open), 0)
        targets = {"left": at - 1, "right": at + 1, **{str(number + 1): number for number in range(len(tabs))}}
        if not tabs or key not in targets:
            return super().steer(key)
        self.send(Picked(tabs[targets[key] % len(tabs)].choice))
        return True

    def answered(self, reply: Reply) -> None:
        self._scroll.scroll_home(animate=False)

    def lines(self, width: int) -> Iterator[Part]:
        board = self._board
        for warning in board.warnings:
            yield from wrapped((warning, WARN), width)
        for game, block in board.blocks:
            yield ""
            colour = f"$text-{colour_of(game.key)}"
            if isinstance(block, FormChart):
                yield from chart_lines(block, width, 8 if self.is_tall else 5, colour)
            else:
                yield from panel_lines(block, width, colour)
        if not board.blocks:
            yield from ("", (board.if_empty, DIM))
