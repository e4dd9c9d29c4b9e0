"""Hair Band's win check in a full game: as it stands, or the signing itself."""

from collections.abc import Iterator

from companion.app.boards.strip import cards, race
from companion.app.boards.verdict import verdict
from companion.app.screens.result import ResultScreen
from companion.app.text import HEAVY, Part, centred, panel
from companion.hair import rounds
from companion.hair.board import board, win_check


class SigningScreen(ResultScreen):
    GUIDE = "Who has which requirements, each tie-break in order, and what every other band still lacks."

    def heading(self) -> tuple[Part, Part, str]:
        if self.game.result is None:
            return "Hair Band · the win check, if the round ended now", self.tags(), "accent"
        return f"★ {rounds.check(self.table.state).headline} ★", self.tags(), "success"

    def shout(self) -> str:
        result = self.game.result
        return result.winners[0] if result and not result.winners[1:] else ""

    def lines(self, width: int) -> Iterator[Part]:
        table, check = self.table, win_check(self.table)
        if self.game.result and check.is_outright_win:
            inner = width - 2
            deal: list[Part] = [
                "★ ★ ★  R E C O R D   D E A L  ★ ★ ★",
                (check.winners[0], "bold $text-accent"),
                f"signed after round {table.state.round}",
            ]
            yield from panel(
                "Sunset Strip", [centred(line, inner) for line in deal], inner + 2, "$text-accent", edges=HEAVY
            )
        else:
            yield ""
        if self.is_tall:
            yield from cards(board(table), width, 13 if table.setup.depth == "full" else 6)
        else:
            yield from (race(board(table), seat, width) for seat in table.seats)
        yield from verdict(check, width, roomy=True)
        yield from self.stored_result(width)
