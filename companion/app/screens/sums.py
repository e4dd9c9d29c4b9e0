"""The one-off sums: a list of them, and then one with its answer and its working."""

from collections.abc import Iterator

from textual import events
from textual.content import Content

from companion.app.boards.banner import colour_of
from companion.app.screens.kinds import ReadingScreen
from companion.app.text import (
    DIM,
    HEAVY,
    KEY,
    WARN,
    Part,
    beside,
    centred,
    fit,
    letters,
    panel,
    shares,
    tagged,
    text,
    wrapped,
)
from companion.conversation.lookup.sums import MOST_CHANGES, Sheet, SumsBoard
from companion.conversation.page import Picked
from companion.conversation.start.home import Shelf

_WIDEST = 96
_SUM_KEYS = {
    "fest artist": "1",
    "fest project": "2",
    "fest collect": "3",
    "fest turns": "4",
    "fest score": "5",
    "hair song": "6",
    "hair show": "7",
    "hair ratings": "8",
    "hair win": "9",
}


class SumsScreen(ReadingScreen):
    GUIDE = (
        "Press the key beside a sum, and answer its questions. The answer comes with its working. Then change any one"
        " figure to see what it would do. Nothing here is booked in a game."
    )
    KEYS = {
        **_SUM_KEYS,
        **{f"change {number}": str(number % 10) for number in range(1, MOST_CHANGES + 1)},
        "change": "c",
        "again": "+",
        "others": "o",
    }

    def lines(self, width: int) -> Iterator[Part]:
        board, inner = self.board_as(SumsBoard), min(width, _WIDEST)
        if board.sheet:
            colour = next(_colour(shelf) for shelf in board.shelves if shelf.game.key == board.sheet.game)
            lines = _sheet(board.sheet, inner, colour)
        else:
            widths = shares(inner, len(board.shelves))
            most = max(len(shelf.starts) for shelf in board.shelves)
            lines = beside(*(_shelf(shelf, each, most) for shelf, each in zip(board.shelves, widths, strict=True)))
        yield from [""] * (4 if self.is_tall else 0)
        yield from (text(" " * ((width - inner) // 2), line) for line in lines)

    def on_click(self, event: events.Click) -> None:
        if command := event.style.meta.get("command"):
            self.send(Picked(command))


def _colour(shelf: Shelf) -> str:
    return f"$text-{colour_of(shelf.game.key)}"


def _shelf(shelf: Shelf, width: int, most: int) -> list[Content]:
    lines: list[Part] = [""]
    for start in shelf.starts:
        line = text(" ", (_SUM_KEYS[start.command], KEY), " ", fit((start.title, "bold"), 15), (start.summary, DIM))
        lines += [tagged(fit(line, width - 2), command=start.command), ""]
    colour = _colour(shelf)
    return panel((shelf.game.title.upper(), f"bold {colour}"), lines, width, colour, 2 * most + 1, HEAVY)


def _sheet(sheet: Sheet, width: int, colour: str) -> list[Content]:
    title, inner = text((sheet.title.upper(), f"bold {colour}"), (f" {sheet.summary}", DIM)), width - 4
    lines: list[Part] = [""]
    if sheet.worked is None:
        lines += wrapped(sheet.how, inner)
    else:
        lines += [centred((row, f"bold {colour}"), inner) for row in _large(sheet.worked.answer, inner)]
        lines.append("")
        for step in sheet.worked.working:
            lines += wrapped(step, inner)
        for surprise in sheet.worked.surprises:
            lines += wrapped((f"⚠ {surprise}", WARN), inner)
    return panel(title, [text(" ", line) for line in [*lines, ""]], width, colour, edges=HEAVY)


def _large(answer: str, width: int) -> list[str]:
    """In large letters, where there are such letters and they fit."""
    rows = letters(answer.replace(",", "  ").rstrip("!'"))
    return rows if rows and len(rows[0]) <= width else [answer]
