"""Every saved game, a line each."""

from textual.content import Content

from companion.app.boards.banner import colour_of
from companion.app.screens.kinds import ListScreen
from companion.app.text import BAD, DIM, WARN, fit, joined, text
from companion.conversation.places.history import DamagedFile, HistoryBoard, PastGame


class HistoryScreen(ListScreen):
    GUIDE = (
        "↑ and ↓ pick a game. A copy is for trying something out, and never counts in the statistics. A deleted game"
        " goes to the trash, from which it can be restored."
    )
    KEYS = {
        "recap": "r",
        "rematch": "m",
        "copy": "c",
        "accept": "a",
        "delete": "d",
        "stats": "s",
        "export": "e",
        "trash": "t",
        "back": "Esc",
    }
    HINTS = {"game": "↑ ↓ pick a game"}
    _listed: object = None

    @property
    def at(self) -> int:
        return self.board_as(HistoryBoard).at

    def draw(self) -> None:
        games = self.board_as(HistoryBoard).games
        if games is self._listed:
            self.rows.point_at(self.at)
        else:
            self._listed = games
            self.rows.show([_row(game) for game in games], self.at)

    def message(self) -> Content:
        doubt = text((self.board_as(HistoryBoard).doubt, WARN))
        return joined(filter(None, [super().message(), doubt]), " ")


def _row(game: PastGame | DamagedFile) -> Content:
    if isinstance(game, DamagedFile):
        return text(("⚑ cannot be read  ", BAD), game.name)
    return text(
        fit((game.day, DIM), 11),
        fit((game.game.title, f"$text-{colour_of(game.game.mood)}"), 12),
        fit((game.depth, DIM), 14),
        ("".join(f"{label} · " for label in game.labels), WARN),
        (game.outcome, "bold" if game.is_finished else DIM),
        f" · {', '.join(game.players)}",
    )
