"""The switch on a scorepad's row, between giving its points and letting the app count, and the counting of pieces."""

from functools import partial
from typing import NamedTuple

from companion.conversation.page import Choice, NumberInput, Question
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.task import Task
from companion.core.values import SIGNED
from companion.fest.forms.cells import Pad, PadCell
from companion.fest.forms.pieces import (
    NEW_CATEGORY,
    PIECE_ROWS,
    Pieces,
    Tray,
    cell_text,
    is_complete,
    token,
    tray_of,
)
from companion.fest.rulebook import TRACKS
from companion.forms.steps import Takes

_COUNTING = {
    "lineup": "Count artists",
    "tracks": "Compare tracks",
    "projects": "Count cards",
    "stages": "Count boards",
    "money": "Count money",
}
"""The label for counting, by kind of row. All the genres' rows share one switch."""


class RowSwitch(NamedTuple):
    """The two ways to fill in a row."""

    counting: str
    takes_points: bool
    points: str = "Type the points"

    @property
    def offer(self) -> str:
        """The label of the way that is not in use."""
        return self.counting if self.takes_points else self.points


def _kind(cell: PadCell) -> str:
    return cell.row.partition(".")[0]


class RowCounter:
    """Holds one device's switches, and writes its pieces in the cursor's cell as each is added or taken back."""

    def __init__(self, place: GridPlace) -> None:
        self._place = place
        self._takes_points: dict[str, bool] = {}
        """How each switch has been set, by kind of row."""
        self._flipped_cell = ""
        """The `start` of the cell at which a switch was last set, which overrules what is written in it."""
        self._unsaved: tuple[str, Pieces] = "", ()
        """A cell's `start` and its pieces while they cannot be scored, such as two tokens of three."""

    def takes_points(self, cell: PadCell) -> bool:
        """Return whether a cell is switched to points. A phone opens one that holds pieces with those."""
        if cell.row not in PIECE_ROWS:
            return self._takes_points.get(_kind(cell), False)
        if cell.written and cell.start != self._flipped_cell:
            return not (self._place.device.IS_PHONE and self._tray(cell).laid)
        return self._takes_points.get(cell.row, True)

    def switch(self, cell: PadCell) -> RowSwitch | None:
        """Return the switch of a cell's row, or None if the row has only one way to fill it in."""
        if _kind(cell) not in _COUNTING:
            return None
        lacks_worth = _kind(cell) == "lineup" and cell.is_sum
        return RowSwitch(_COUNTING[_kind(cell)], lacks_worth or self.takes_points(cell))

    def flip(self, cell: PadCell) -> None:
        """Switch a cell's row to its other way. The first switch to pieces also sets the other rows of pieces."""
        switch = self.switch(cell)
        assert switch
        if cell.row in PIECE_ROWS and switch.takes_points:
            self._takes_points = dict.fromkeys(PIECE_ROWS, False) | self._takes_points
        self._takes_points[_kind(cell)], self._flipped_cell = not switch.takes_points, cell.start
        self.drop_unfinished()

    def drop_unfinished(self) -> None:
        self._unsaved = "", ()

    def tray(self, cell: PadCell) -> Tray | None:
        """Return a cell's pieces, or None unless it is switched to counting them."""
        return self._tray(cell) if cell.row in PIECE_ROWS and not self.takes_points(cell) else None

    def _tray(self, cell: PadCell) -> Tray:
        assert cell.blank
        start, pieces = self._unsaved
        unsaved = pieces if start == cell.start else None
        return tray_of(self._place.table, self._place.shared.cached(Pad).scores, cell.blank.seat, cell.row, unsaved)

    def question(self, cell: PadCell, others: list[Choice]) -> Question | None:
        """Return the question for a cell's next piece, with `others` as further choices. None if it takes no pieces."""
        if not (cell.blank and (tray := self.tray(cell))):
            return None
        choices = [
            Choice(id, piece.answer, partial(self._lay, cell, tray.with_piece(piece)), shortcut=key)
            for (id, piece), key in zip(tray.offered.items(), _keys(tray), strict=True)
        ]
        for index, piece in enumerate(tray.laid):
            choices.append(
                Choice(f"remove {index}", f"Take back {piece.label}", partial(self._lay, cell, tray.without(index)))
            )
        prompt = f"{self._place.players[cell.blank.seat]} · {cell.row}: {tray.asks}"
        question = Question(prompt, [*choices, *others], "pieces", "next")
        if tray.row != "tracks":
            return question
        figure = None if tray.offered else NumberInput(None, 0, blank="", is_signed=True)
        return question._replace(takes=Takes.NUMBER, figure=figure, hint="the VP, then Enter")

    def asks_for_token(self, cell: PadCell) -> bool:
        return cell.row == "tracks" and not self.takes_points(cell)

    def type_token(self, cell: PadCell, typed: str) -> Task[None]:
        """Lay the next token, beside the VP that was typed."""
        tray = self._tray(cell)
        yield from self._lay(cell, tray.with_piece(token(len(tray.laid) % len(TRACKS), SIGNED.parse(typed))))

    def _lay(self, cell: PadCell, pieces: Pieces) -> Task[None]:
        """Make `pieces` the cell's pieces. They are saved once they can be scored, and the third token moves on."""
        self._takes_points[cell.row], self._flipped_cell = False, cell.start
        is_tracks = cell.row == "tracks"
        if not is_complete(cell.row, pieces) or (is_tracks and not pieces):
            self._unsaved = cell.start, pieces
            self._place.say()
            return
        self.drop_unfinished()
        text = cell_text(cell.row, pieces)
        if text != cell_text(cell.row, self._tray(cell).laid):
            yield from self._place.write(text or "0", moves_on=is_tracks)
        elif is_tracks:
            self._place.advance()


def _keys(tray: Tray) -> list[str]:
    """Return each offered piece's key in the terminal. A token's VP is typed, and a board's key is its number."""
    if tray.row == "stages":
        return [str(board.stars if board.figure is None else board.figure) for board in tray.offered.values()]
    if tray.row == "tracks":
        return [""] * len(tray.offered)
    keys = iter("123456789abcdefghi")
    return ["+" if id == NEW_CATEGORY else next(keys, "") for id in tray.offered]
