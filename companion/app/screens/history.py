"""Every saved game, a line each."""

from collections.abc import Iterable

from textual.content import Content
from textual.widget import Widget

from companion.app.boards.banner import colour_of
from companion.app.screens.frame import Frame
from companion.app.text import BAD, DIM, WARN, fit, joined, stacked, text
from companion.app.widgets.long_list import LongList
from companion.conversation.page import Pointed
from companion.conversation.playlog.history import DamagedFile, HistoryBoard, PastGame

_NARROWEST_PLACE = 10


class HistoryScreen(Frame):
    GUIDE = (
        "↑ and ↓ pick a game. A copy is for trying something out, and never counts in the statistics. A deleted game"
        " goes to the trash, from which it can be restored. The filter holds for the statistics and the export too."
    )
    KEYS = {
        "recap": "r",
        "copy": "+",
        "accept": "!",
        "stats": "s",
        "export": "e",
        "filter": "f",
        "unfilter": "a",
        "trash": "t",
        "restore": "r",
    }
    HINTS = {"game": "↑ ↓ pick a game"}

    @property
    def at(self) -> int:
        return self.board_as(HistoryBoard).at

    def body(self) -> Iterable[Widget]:
        self._list = LongList(self._draw_row, self._point_at)
        yield self._list

    def draw(self) -> None:
        self._list.show(len(self.board_as(HistoryBoard).games), self.at)

    def _draw_row(self, number: int, width: int) -> Content:
        game = self.board_as(HistoryBoard).games[number]
        row = _row(game)
        if isinstance(game, DamagedFile) or not game.place:
            return row
        place = text((f" · at {game.place}", DIM))
        return text(row, place) if width - row.cell_length >= min(place.cell_length, _NARROWEST_PLACE) else row

    def _point_at(self, row: int) -> None:
        self.send(Pointed(row))

    def steer(self, key: str) -> bool:
        step = self._list.step_for(key)
        if step is not None:
            self._point_at(self.at + step)
        return step is not None

    def message(self) -> Content:
        board = self.board_as(HistoryBoard)
        said = joined(filter(None, [super().message(), text((board.doubt, WARN))]), " ")
        picked = board.games[board.at] if board.games else None
        return stacked(filter(None, [picked.about if isinstance(picked, PastGame) else "", said]))


def _row(game: PastGame | DamagedFile) -> Content:
    if isinstance(game, DamagedFile):
        return text(("⚑ cannot be read  ", BAD), game.name)
    return text(
        fit((game.day, DIM), 11),
        fit((game.game.title, f"$text-{colour_of(game.game.key)}"), 12),
        fit((game.depth, DIM), 14),
        ("".join(f"{label} · " for label in game.labels), WARN),
        (game.outcome, "bold" if game.is_finished else DIM),
        f" · {', '.join(game.players)}",
    )
