"""Hair Band's win check in full: as it stands, or the signing itself."""

from typing import NamedTuple

from companion.conversation.page import Headline
from companion.conversation.score.result_place import ResultPlace
from companion.hair.board import HairBoard, WinCheck, board, win_check


class SigningBoard(NamedTuple):
    books: HairBoard
    check: WinCheck
    signed_by: str
    """The band that has the deal, if one has it alone."""
    other_saved_result: str
    records: tuple[str, ...] = ()
    """A sentence for each kind of record that the game has set."""


class SigningPlace(ResultPlace):
    NAME = "signing"

    def headline(self) -> Headline:
        if self.final is None:
            return Headline("Hair Band · the win check, if the round ended now", self.tags(), "hair")
        return Headline(f"★ {win_check(self.table).headline} ★", self.tags(), "won", name=self.sole_winner())

    def board(self) -> SigningBoard:
        check = win_check(self.table)
        signed_by = check.winners[0] if self.final and check.is_outright_win else ""
        records = self.new_records() if self.final else ()
        return SigningBoard(board(self.table), check, signed_by, self.other_saved_result(), records)
