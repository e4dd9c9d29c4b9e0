"""The scorepad laid out as rows of cells: what each shows, what it asks for, and the move that fills it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from companion.core.errors import Missing, Unreadable
from companion.core.moves import Move
from companion.core.text.quoting import split
from companion.core.values import Number
from companion.fest import moves
from companion.fest.pad import LINEUP
from companion.fest.scoring import CATEGORIES, Score, Sheet, worth
from companion.fest.state import Table

_ASKS = {
    "tracks": ("the VP beside the lowest of the three tokens", "points; or all three VP: 10 7 14"),
    "objectives": ("the VP above the markers", "points, or a sum: 8+5"),
    "venue": ("the VP on the constructions", "points, or a sum: 1+3+2"),
    "projects": ("the VP for project sets", "points; or the categories: food food art"),
    "stages": ("the VP of the lineup boards", "points, or a sum: 7+1-2; or stars:artists: 3:4 1:2"),
    "money": ("the money left (not its VP)", "money; 1 VP for each 5"),
}


class Cell(NamedTuple):
    prompt: str
    hint: str
    points: str
    facts: str
    write: Callable[[str], Move]
    start: str
    """How the saved lines for this cell begin."""
    is_count: bool = False


class PadRow(NamedTuple):
    label: str
    cells: Sequence[Cell | None]
    """The printed VP, where the row has any, and then each player's."""


def pad_rows(table: Table, sheet: Sheet, scores: Sequence[Score]) -> list[PadRow]:
    rows = [_genre(table, sheet, scores, genre) for genre in table.setup.genres]
    for category in CATEGORIES[1:]:
        rows.append(
            PadRow(
                category.title(),
                [None, *(_category(table, seat, score, category) for seat, score in enumerate(scores))],
            )
        )
        if category == "objectives":
            rows += [_end_objective(sheet, scores, name) for name in sheet.end_objectives]
    return rows


def _score(name: str, row: str, typed: str) -> Move:
    if len(split(typed, ";#=")) > 1:
        raise Unreadable("A cell takes no ; # or = sign.")
    return moves.SCORE(name, row=row, value=typed)


def _genre(table: Table, sheet: Sheet, scores: Sequence[Score], genre: str) -> PadRow:
    each = None
    with suppress(Missing):
        each = worth(sheet, table.box, genre)
    kind, row = moves.WORTH.by_name["vp"].kind, LINEUP + genre
    cells = [
        Cell(
            f"{genre}: the VP for each artist, by its knob",
            "a number; or just Enter, to give each player's points instead",
            "" if each is None else str(each),
            "",
            lambda typed: moves.WORTH(genre=genre, vp=kind.parse(typed)),
            f"{moves.WORTH(genre=genre)} ",
        )
    ]

    def write(name: str, typed: str) -> Move:
        if each is None and re.fullmatch(r"@.*|\d+\s*[x×*]", typed):
            raise Unreadable(f"Give {genre}'s VP first, in the column on the left, or write artists × VP, such as 2x3.")
        return _score(name, row, f"{typed}x" if each is not None and typed.isdigit() else typed)

    for seat, (column, score) in enumerate(zip(sheet.columns, scores, strict=True)):
        slots = " ".join(str(slot) for artist, slot in column.slots if artist == genre)
        written = table.state.pad.get((seat, row), "")
        facts = (
            f"@{slots}"
            if slots
            else f"{column.scoring_artists[genre]}×{each}"
            if genre in column.scoring_artists
            else written
        )
        points = str(score.genres.get(genre, 0)) if facts or table.setup.depth == "full" else ""
        if each is None:
            prompt, hint = f"{score.name} · {genre}: points", "points; or artists × VP: 2x3"
        else:
            prompt, hint = (
                f"{score.name} · {genre}: how many artists score? ({each} VP each)",
                "artists; or their slots: @1 3 3; or points: 12vp",
            )
        cells.append(
            Cell(prompt, hint, points, facts, partial(write, score.name), f"{moves.SCORE(score.name, row=row)} ")
        )
    return PadRow(genre, cells)


def _category(table: Table, seat: int, score: Score, category: str) -> Cell:
    asks, hint = _ASKS[category]
    written = table.state.pad.get((seat, category), "")
    points = score.categories[category] - (sum(score.end_objectives.values()) if category == "objectives" else 0)
    if category == "money" and not written and table.setup.depth == "full":
        written = str(table.state.players[seat].money)
    facts = f"${written}" if category == "money" and written.isdigit() else written
    shown = str(points) if written or table.setup.depth == "full" else ""
    return Cell(
        f"{score.name} · {category}: {asks}",
        hint,
        shown,
        facts,
        partial(_score, score.name, category),
        f"{moves.SCORE(score.name, row=category)} ",
    )


def _end_objective(sheet: Sheet, scores: Sequence[Score], name: str) -> PadRow:
    def write(player: str, typed: str) -> Move:
        return moves.COUNT(player, id=name, count=0 if typed == "-" else Number().parse(typed))

    cells = [
        Cell(
            f"{score.name} · {name}: how many of what the card counts?",
            f"a count; the places pay {', '.join(map(str, sheet.end_objectives[name]))}",
            str(score.end_objectives.get(name, 0)) if name in column.counts else "",
            f"({column.counts[name]})" if name in column.counts else "",
            partial(write, score.name),
            f"{moves.COUNT(score.name, id=name)} ",
            is_count=True,
        )
        for column, score in zip(sheet.columns, scores, strict=True)
    ]
    return PadRow(f" end: {name}", [None, *cells])
