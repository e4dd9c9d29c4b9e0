"""A link, shown as a QR code."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.asking import Asking, Offer
from companion.conversation.page import Headline
from companion.conversation.place import Place
from companion.playlog import exports

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class CodeBoard(NamedTuple):
    cells: list[list[tuple[bool, bool]]]
    """Two modules of the code to a cell: whether the upper and the lower one are dark."""
    plain_lines: list[str]
    """The same code as block characters, for where there are no colours."""


@lru_cache(maxsize=1)
def code_board(link: str) -> CodeBoard:
    return CodeBoard(exports.qr_cells(link), exports.qr_lines(link))


class CodePlace(Place):
    NAME = "code"

    def __init__(self, device: BaseDevice, link: str) -> None:
        super().__init__(device)
        self._board = code_board(link)

    def headline(self) -> Headline:
        return Headline("BG Stats · scan this with the phone (not yet tried in BG Stats)")

    def board(self) -> CodeBoard:
        return self._board

    def resting(self) -> Asking:
        return Asking("", [Offer("back", "Back", self.leave)], "reading", default="back")
