"""Hair Band's result page: the win check as it stands, or the signing of the Record Deal once the game is over."""

from typing import NamedTuple

from companion.conversation.page import Headline
from companion.conversation.score.result_place import ResultPlace
from companion.core.blocks import Art, Block
from companion.hair.board import HairBoard, board, win_check
from companion.hair.deal import WinCheck
from companion.hair.state import Table


class SigningBoard(NamedTuple):
    """The result, for the front ends to draw."""

    books: HairBoard
    check: WinCheck
    signed_by: str
    """The winner's name, or "" if the game is not over or ended in a tie."""
    other_saved_result: str
    records: tuple[str, ...] = ()
    """A sentence for each kind of record that the game has set."""


def players_who_left(table: Table) -> list[str]:
    return [band.name for band in table.state.bands if band.has_left]


class SigningPlace(ResultPlace):
    NAME = "signing"
    CONTROLS = ResultPlace.CONTROLS._replace(
        help="Who has which goals, each tie-break in order, and what every other band still lacks.",
    )

    def headline(self) -> Headline:
        if self.final is None:
            return Headline("Hair Band · the win check, if the round ended now", self.headline_aside(), "hair")
        return Headline(f"★ {win_check(self.table).headline} ★", self.headline_aside(), "won", name=self.sole_winner())

    def blocks(self) -> list[Block]:
        check = win_check(self.table)
        signed_by = check.winners[0] if self.final and check.outcome == "win" else ""
        records = self.new_records() if self.final else ()
        return [Art(SigningBoard(board(self.table), check, signed_by, self.other_saved_result(), records))]
