"""The picture of a table, whichever game it is, with as much of the log as there is room for."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from textual.content import Content
from textual.geometry import Size

from companion.app.boards.banner import frame_lines
from companion.app.text import BAD, DIM, WARN, Part, beside, fit, panel, seat_hue, text, wrapped
from companion.conversation.mend.log_entries import LogEntry, TableBoard
from companion.core.receipts import summarize

if TYPE_CHECKING:
    from companion.fest.board import FestBoard
    from companion.hair.board import HairBoard

_WIDE = 116
_KEPT_FOR_THE_QUESTION = {"fest": 11, "hair": 8}
"""The lines that most questions take, with their receipt. Fest Season's are longer."""
_NUMBER = 4
"""The width of a move's number, with the space after it."""


def draw_table(board: TableBoard, players: Sequence[str], window: Size, height: int) -> list[Part]:
    """The layout goes by the window and the number of players alone, so that nothing moves between questions.

    `height` is what the question and the message have left. Where that is too little, they cover the last lines.
    In a wide window the log stands beside the books, and otherwise in whatever room is left under them.
    """
    width, planned = window.width, _planned_height(board, window)
    if width >= _WIDE:
        side, shown = width // 4 + 2, min(height, planned)
        books = _books(board, width - side, planned, shown)[:shown] or [text()]
        log = _latest((_wrapped_entry(entry, players, side - 2) for entry in reversed(board.latest)), shown - 2)
        return [*beside([fit(line, width - side) for line in books], panel("Log", log, side, height=shown - 2))]
    books = _books(board, width, planned, height)
    room = min(height, planned) - len(books) - 2
    if room <= 0 or not board.latest:
        return [*books[:height]]
    return [*books, *panel("Log", [log_line(entry, players) for entry in board.latest[-room:]], width)]


def _planned_height(board: TableBoard, window: Size) -> int:
    return window.height - frame_lines(window) - _KEPT_FOR_THE_QUESTION[board.game]


def least_height(board: TableBoard, window: Size) -> int:
    """The lines that a receipt leaves to the board if it can: those down to the last player's figures."""
    planned = _planned_height(board, window)
    if board.game == "hair":
        from companion.app.hair.strip import strip_needs

        return strip_needs(cast("HairBoard", board.books), planned)
    from companion.app.fest.desk import desk_needs

    return desk_needs(cast("FestBoard", board.books), planned)


def _books(board: TableBoard, width: int, planned: int, shown: int) -> list[Content]:
    """Each drawing is imported only for its own game."""
    if board.game == "hair":
        from companion.app.hair.strip import strip

        return strip(cast("HairBoard", board.books), width, planned, shown)
    from companion.app.fest.desk import desk

    return desk(cast("FestBoard", board.books), width, planned)


def log_line(
    entry: LogEntry, players: Sequence[str], digits: int = _NUMBER - 1, *, as_notation: bool = False
) -> Content:
    """A move's number and sentence, with its player's name in that player's colour."""
    receipt = entry.receipt
    said = text((receipt.line if as_notation else receipt.sentence, WARN if receipt.forced else ""))
    if entry.seat is not None and (at := said.plain.find(players[entry.seat])) >= 0:
        said = said.stylize(seat_hue(entry.seat), at, at + len(players[entry.seat]))
    marks = []
    if receipt.forced and not as_notation:
        marks.append("forced")
    if entry.entered_by:
        marks.append(f"entered by {entry.entered_by}")
    flag = "⚑ " if receipt.flags else ""
    return text(
        (f"{entry.number:>{digits}} ", DIM), (flag, BAD), said, (f" ({', '.join(marks)})" if marks else "", DIM)
    )


def _wrapped_entry(entry: LogEntry, players: Sequence[str], width: int) -> list[Content]:
    line = log_line(entry, players)
    lines = wrapped(line[_NUMBER:], width - _NUMBER)
    if width > 40:
        owners = summarize([entry.receipt]).owners
        changes = [f"{owner.player}: {', '.join(map(str, owner.changes))}" for owner in owners if owner.player]
        lines += [part for change in changes for part in wrapped((change, DIM), width - _NUMBER)]
    return [text(line[:_NUMBER], lines[0]), *(text(" " * _NUMBER, each) for each in lines[1:])]


def _latest(newest_first: Iterable[list[Content]], height: int) -> list[Content]:
    """As many whole entries from the end as fit."""
    lines: list[Content] = []
    for entry in newest_first:
        if len(lines) + len(entry) > height:
            break
        lines = entry + lines
    return lines
