"""How a scorepad cell is asked for, on the pad and in the form of the move that writes it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.core.errors import Missing, Unreadable
from companion.core.limits import NUMBER
from companion.core.moves import Move
from companion.core.text.quoting import split
from companion.core.values import Number
from companion.fest.names import genre_name
from companion.fest.pad import LINEUP, row_name, sheet_of
from companion.fest.scoring import Sheet, worth
from companion.fest.state import Table
from companion.forms.fields import Values
from companion.forms.number_picker import number
from companion.forms.steps import Flow, with_each_step

_ARTISTS_ALONE = re.compile(r"@.*|\d+\s*[x×*]")
_ASKS = {
    "lineup": ("the VP of all artists", "points, or a sum: 6+4"),
    "tracks": ("the VP beside the lowest of the three tokens", "points; or all three VP: 10 7 14"),
    "objectives": ("the VP above the markers", "points, or a sum: 8+5"),
    "venue": ("the VP on the constructions", "points, or a sum: 1+3+2"),
    "projects": ("the VP for project sets", "points; or the categories: food food art"),
    "stages": ("the VP of the lineup boards", "points, or a sum: 7+1-2; or stars:artists: 3:4 1:2"),
    "money": ("the money left (not its VP)", "money, at 1 VP for each 5; or its points: 4vp"),
}
_ASKS_OF_TIE_BREAKER = ("how many?", "a count")
_FIGURE = Number(-NUMBER, usual=range(21))


def _as_typed(typed: str) -> str:
    if len(split(typed, ";#=")) > 1:
        raise Unreadable("A cell takes no ; # or = sign.")
    return typed


class CellQuestion(NamedTuple):
    prompt: str
    hint: str
    spell: Callable[[str], str] = _as_typed
    """What goes in the cell for a typed answer."""


def known_worth(table: Table, sheet: Sheet, genre: str) -> int | None:
    try:
        return worth(sheet, table.box, genre)
    except Missing:
        return None


def genre_question(player: str, genre: str, vp_each: int | None) -> CellQuestion:
    """A bare number counts artists once the genre's VP is known, and points until then."""
    name = genre_name(genre)

    def points(typed: str) -> str:
        if _ARTISTS_ALONE.fullmatch(typed):
            raise Unreadable(f"Give {name}'s VP first, in the column on the left, or write artists × VP, such as 2x3.")
        return _as_typed(typed)

    def artists(typed: str) -> str:
        return f"{typed}x" if typed.isdigit() else _as_typed(typed)

    if vp_each is None:
        return CellQuestion(f"{player} · {name}: points", "points; or artists × VP: 2x3", points)
    prompt = f"{player} · {name}: how many artists score? ({vp_each} VP each)"
    return CellQuestion(prompt, "artists; or their slots: @1 3 3; or points: 12vp", artists)


def category_question(player: str, row: str, *, has_end_rows: bool = False) -> CellQuestion:
    asks, hint = _ASKS.get(row, _ASKS_OF_TIE_BREAKER)
    if has_end_rows:
        asks = "the VP above the markers, without the End rows"
    return CellQuestion(f"{player} · {row_name(row)}: {asks}", hint)


def ask_value(table: Table, move: Move) -> Flow[Values]:
    """For a `score` move that has its player and its row."""
    player, row = move.player or "", move["row"]
    if row.startswith(LINEUP):
        genre = row.removeprefix(LINEUP)
        question = genre_question(player, genre, known_worth(table, sheet_of(table), genre))
    else:
        question = category_question(player, row)

    def read(typed: str) -> str:
        if not typed:
            raise Unreadable("Give a number, or - for an empty cell.")
        question.spell(typed)
        return typed

    figure = number(_FIGURE, question.prompt)
    answer = yield from with_each_step(figure, lambda step: replace(step, read=read, hint=question.hint))
    return {"value": question.spell(str(answer))}
