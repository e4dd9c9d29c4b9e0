"""The picture of a table, whichever game it is, with as much of the log as there is room for."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from textual.content import Content

from companion.app.text import BAD, DIM, WARN, Part, beside, fit, hue, panel, text, wrapped
from companion.conversation.log_entries import LogEntry, TableBoard
from companion.core.receipts import summarize

if TYPE_CHECKING:
    from companion.fest.board import FestBoard
    from companion.hair.board import HairBoard

_WIDE = 116
_NUMBER = 4
"""The width of a move's number, with the space after it."""


def draw_table(board: TableBoard, players: Sequence[str], width: int, height: int) -> list[Part]:
    """In a wide window the log stands beside the books, and otherwise in whatever room is left under them."""
    if width >= _WIDE:
        side = width // 4 + 2
        books = _books(board, width - side, height)[:height] or [text()]
        log = _latest((_wrapped_entry(entry, players, side - 2) for entry in reversed(board.latest)), height - 2)
        return [*beside([fit(line, width - side) for line in books], panel("Log", log, side, height=height - 2))]
    books = _books(board, width, height)
    room = height - len(books) - 2
    if room <= 0 or not board.latest:
        return [*books]
    return [*books, *panel("Log", [log_line(entry, players) for entry in board.latest[-room:]], width)]


def least_height(board: TableBoard, players: Sequence[str]) -> int:
    """The lines in which every player still shows."""
    return 5 + 2 * len(players) if board.game == "hair" else 8 + len(players)


def _books(board: TableBoard, width: int, height: int) -> list[Content]:
    """Each drawing is imported only for its own game."""
    if board.game == "hair":
        from companion.app.boards.strip import strip

        return strip(cast("HairBoard", board.books), width, height)
    from companion.app.boards.desk import desk

    return desk(cast("FestBoard", board.books), width, height)


def log_line(
    entry: LogEntry, players: Sequence[str], digits: int = _NUMBER - 1, *, as_notation: bool = False
) -> Content:
    """A move's number and sentence, with its player's name in that player's colour."""
    receipt = entry.receipt
    said = text((receipt.line if as_notation else receipt.sentence, WARN if receipt.forced else ""))
    if entry.seat is not None and (at := said.plain.find(players[entry.seat])) >= 0:
        said = said.stylize(hue(entry.seat), at, at + len(players[entry.seat]))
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
