"""The scorepad as rows of cells: what each cell shows, what it asks for, and the move that fills it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core.blocks import At, GridCell, GridRow
from companion.core.errors import Missing, Unreadable
from companion.core.game import AnyGame
from companion.core.limits import NUMBER
from companion.core.moves import Move
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.quoting import split
from companion.core.values import Number
from companion.fest.finishing import Blank, gaps
from companion.fest.objectives import is_measured
from companion.fest.rulebook import TIE_BREAK_ROWS, TRACKS, genre_name, say_step
from companion.fest.scorepad import LINEUP, pad_conflicts, row_name, sheet_of
from companion.fest.scoring import CATEGORIES, PlayerScore, Sheet, tally, worth
from companion.fest.state import Table
from companion.forms.cards import Values
from companion.forms.pickers import number
from companion.forms.steps import Flow, with_each_step

Wordings = tuple[str, ...]
"""Versions of one text, longest first, so that a cell can show the longest that fits."""

WORTH_COLUMN = 1
"""The index of the "VP each" column, which holds each genre's VP per artist. The players' columns follow it."""
_ARTISTS_ALONE = re.compile(r"@.*|\d+\s*[x×*]")
_FIGURES = re.compile(r"[\d\s+,.−-]*\d")
_QUESTIONS = {
    "lineup": ("how many VP do all your artists give?", "points, or a sum: 6+4"),
    "tracks": ("how many VP are beside your lowest token?", "points; or all three VP: 10 7 14"),
    "objectives": ("how many VP are above your markers?", "points, or a sum: 8+5"),
    "venue": ("how many VP are on your constructions?", "points, or a sum: 1+3+2"),
    "projects": ("how many VP do your groups give?", "points; or the categories: food food art"),
    "stages": ("how many VP do your lineup boards give?", "points, or a sum: 7+1-2; or stars:artists: 3:4 1:2"),
    "money": ("how much do you have left?", "money, at 1 VP for each 5; or its points: 4vp"),
    **dict.fromkeys(TIE_BREAK_ROWS, ("how many?", "a count")),
}
_ADVICE = {
    "objectives": "Add up every completed objective.",
    "venue": "Add up every construction's VP.",
    "stages": "The bottom of each lineup board shows its VP. Add them up.",
    "projects": "Group cards of different categories. Your player board shows each group's VP.",
    "tracks": "Look at amenities, attendance and ticket price.",
}


class PadCell(NamedTuple):
    """One cell of the scorepad: what it shows, the prompt that asks for it, and the move that fills it."""

    prompt: str
    hint: str
    write: Callable[[str], Move]
    """Makes the move that puts typed text in the cell."""
    start: str
    """The prefix of every move that writes in this cell, in notation. It identifies the cell."""
    written: str
    """The text that was typed into the cell. Empty if none was, even if a whole game's moves give it points."""
    points: str = ""
    """The VP that the cell scores, or "" while it is empty."""
    facts: Wordings = ()
    """What the points come from, such as "2 artists"."""
    blank: Blank | None = None
    """The entry that `gaps` lists for this cell while it is empty. None for an optional cell."""
    answer: int | None = None
    """The number that currently answers `prompt` (artists, money or points), or None if there is none."""
    is_sum: bool = False
    row: str = ""
    """The cell's row, such as "money" or "lineup.punk". Empty for an end objective's count and for optional rows."""
    advice: str = ""
    """A tip for the player on how to find the answer on the physical game."""

    @property
    def shown(self) -> GridCell:
        in_full, *shorter = self.facts or ("",)
        return GridCell(self.points, in_full, shorter_facts=tuple(shorter))


class Pad:
    """The scorepad's rows, cells and scores for one state of a game. All devices share it."""

    def __init__(self, game: AnyGame) -> None:
        table, sheet = game.table, sheet_of(game.table)
        self.scores = tally(sheet)
        self.conflicts = pad_conflicts(table)
        self.blanks = set(gaps(table).blanks)
        """The players' cells that have yet to be filled. Those that `finish` has counted as 0 are not among them."""
        self.rows: list[GridRow] = []
        self.cells: dict[At, PadCell] = {}
        for genre in table.setup.genres:
            vp_each = None if table.state.is_paper else _worth_cell(table, sheet, genre)
            self._add_row(genre_name(genre), partial(_genre_cell, table, sheet, genre), vp_each)
        for category in CATEGORIES[1:]:
            self._add_row(category.title(), partial(_category_cell, table, sheet, category))
            for name in sheet.end_objectives if category == "objectives" else ():
                self._add_row(f"End: {printed_name(name)}", partial(_count_cell, table, name))
        self._add_row("Whole lineup", partial(_extra_cell, table, sheet, "lineup"))
        for fact in TIE_BREAK_ROWS:
            self._add_row(f"Tie: {row_name(fact)}", partial(_extra_cell, table, sheet, fact))

    def _add_row(
        self, label: str, cell_of: Callable[[int, PlayerScore], PadCell | None], worth: PadCell | None = None
    ) -> None:
        """Add a row: `worth` in the "VP each" column, then `cell_of` each player. Add nothing if all are None."""
        cells = [worth, *(cell_of(seat, score) for seat, score in enumerate(self.scores))]
        if any(cells):
            self.cells |= {(len(self.rows), column): cell for column, cell in enumerate(cells, WORTH_COLUMN) if cell}
            self.rows.append(GridRow(label, tuple(cell.shown if cell else None for cell in cells)))

    def is_blank(self, at: At) -> bool:
        cell = self.cells[at]
        return not cell.points if at[1] == WORTH_COLUMN else cell.blank in self.blanks


def for_points(cell: PadCell, player: str) -> PadCell:
    """Return a player's cell so that it asks for points, even where a bare number would be artists or money."""
    if cell.row != "money" and not cell.row.startswith(LINEUP):
        return cell
    return cell._replace(
        prompt=f"{player} · {row_name(cell.row)}: points",
        hint="points, as on the paper pad",
        write=lambda typed: cell.write(f"{typed}vp" if _FIGURES.fullmatch(typed) else typed),
        answer=int(cell.points) if cell.points else None,
        is_sum=cell.row != "money",
        advice="1 VP for each 5 money." if cell.row == "money" else cell.advice,
    )


def ask_value(table: Table, move: Move) -> Flow[Values]:
    """Ask for the `value` of a `score` move, with the prompt and validation of the scorepad cell that it fills."""
    cell = _score_cell(table, sheet_of(table), table.seat_of(move.player), move["row"])

    def read(typed: str) -> str:
        if not typed:
            raise Unreadable("Give a number, or - for an empty cell.")
        cell.write(typed)
        return typed

    figure = number(Number(-NUMBER, usual=range(21)), cell.prompt, id="")
    answer = yield from with_each_step(figure, lambda step: replace(step, read=read, hint=cell.hint))
    return {"value": cell.write(str(answer))["value"]}


def _known_worth(sheet: Sheet, genre: str) -> int | None:
    try:
        return worth(sheet, genre)
    except Missing:
        return None


def _score_cell(table: Table, sheet: Sheet, seat: int, row: str) -> PadCell:
    """Return a player's cell with its prompt and its move, but with no points filled in yet.

    In a genre's row, a typed number counts artists if the genre's VP per artist is known, and otherwise points.
    """
    player, name, is_genre = table.name(seat), row_name(row), row.startswith(LINEUP)
    move = table.verbs["score"](player, row=row)
    vp_each = _known_worth(sheet, row.removeprefix(LINEUP)) if is_genre else None
    if not is_genre:
        asks, hint = _QUESTIONS[row]
    elif vp_each is None:
        asks, hint = "points", "points; or artists × VP: 2x3"
    else:
        asks, hint = f"how many artists score? ({vp_each} VP each)", "artists; or their slots: @1 3 3; or points: 12vp"

    def write(typed: str) -> Move:
        if is_genre and vp_each is None and _ARTISTS_ALONE.fullmatch(typed):
            raise Unreadable(f"Give {name}'s VP first, in the column on the left, or write artists × VP, such as 2x3.")
        if len(split(typed, ";#=")) > 1:
            raise Unreadable("A cell takes no ; # or = sign.")
        return move.but(value=f"{typed}x" if vp_each is not None and typed.isdigit() else typed)

    return PadCell(f"{player} · {name}: {asks}", hint, write, f"{move} ", table.state.pad.get((seat, row), ""))


def _worth_cell(table: Table, sheet: Sheet, genre: str) -> PadCell:
    move, vp_each = table.verbs["worth"](genre=genre), _known_worth(sheet, genre)
    return PadCell(
        prompt=f"{genre_name(genre)}: how many VP for each artist?",
        hint="or Tab, if you have each player's points",
        write=partial(_with_parsed_field, move, "vp"),
        start=f"{move} ",
        written=str(table.state.worth.get(genre, "")),
        points="" if vp_each is None else str(vp_each),
        answer=vp_each,
        row=LINEUP + genre,
        advice="Look at its knob. One of you enters it for all."
        if vp_each is None
        else "Already given. Go on if it is right.",
    )


def _with_parsed_field(move: Move, field: str, typed: str) -> Move:
    return move.but(**{field: move.verb.by_name[field].kind.parse(typed)})


def _genre_cell(table: Table, sheet: Sheet, genre: str, seat: int, score: PlayerScore) -> PadCell:
    column, vp_each, points = score.column, _known_worth(sheet, genre), score.genres.get(genre, 0)
    cell = _score_cell(table, sheet, seat, LINEUP + genre)
    if cell.written or table.setup.depth == "full":
        cell = cell._replace(points=str(points), answer=points // vp_each if vp_each else points)
    if slots := sorted(slot for artist, slot in column.slots if artist == genre):
        facts = _say_slots(slots, points // vp_each if genre in score.genres and vp_each else len(set(slots)))
    elif genre in column.scoring_artists:
        facts = (counted(column.scoring_artists[genre], "artist"),)
    else:
        facts = _say_sum(cell.written)
    advice = "Two of this genre in the same time slot count as one."
    row = LINEUP + genre
    return cell._replace(facts=facts, advice=advice, blank=Blank(seat, row), row=row, is_sum=vp_each is None)


def _say_slots(slots: list[int], scoring: int) -> Wordings:
    artists = counted(len(slots), "artist")
    booked = f"{artists} in slot {slots[0]}" if len(slots) == 1 else f"{artists} in slots {listed(slots)}"
    if scoring == len(slots):
        return booked, artists
    in_full = f"{booked}; 1 scores" if scoring == 1 else f"{booked}; {scoring} score"
    return in_full, f"{scoring} of {artists}", f"{scoring} of {len(slots)}"


def _say_sum(written: str) -> Wordings:
    """Return a typed sum such as 8+5 for display beside its total, or () if `written` is empty or one number."""
    figures = written.lower().removesuffix("vp").strip()
    if not figures or figures.lstrip("+-−").isdecimal():
        return ()
    return (figures.replace("x", "×").replace("*", "×"),)


def _category_cell(table: Table, sheet: Sheet, category: str, seat: int, score: PlayerScore) -> PadCell:
    column, points, advice = score.column, score.categories[category], _ADVICE.get(category, "")
    cell = _score_cell(table, sheet, seat, category)
    if category == "objectives" and sheet.end_objectives:
        points -= sum(score.end_objectives.values())
        cell = cell._replace(prompt=f"{score.name} · objectives: how many VP, without the “End” objectives?")
        advice = "The objectives that are marked “End” are asked next."
    if cell.written or table.setup.depth == "full":
        cell = cell._replace(points=str(points), answer=points)
    if cell.points and category in score.lacking:
        cell = cell._replace(points="?", answer=None)
    if category == "money":
        cell = cell._replace(answer=None if "money" in column.points else column.facts.get("money"))
    facts, is_sum = _say_facts(score, category, cell.written), category not in ("tracks", "money")
    return cell._replace(facts=facts, blank=Blank(seat, category), is_sum=is_sum, advice=advice, row=category)


def _say_facts(score: PlayerScore, category: str, written: str) -> Wordings:
    """Return a caption that explains a category's points, such as "23 money left", or () if there is none."""
    column = score.column
    if category == "tracks" and score.tokens:
        return f"the lowest of {listed(score.tokens)}", "the lowest", "lowest"
    if category in column.points:
        return _say_sum(written)
    if category == "projects" and column.projects:
        count = len(column.projects)
        return listed(map(printed_name, column.projects)), counted(count, "project"), counted(count, "card")
    if category == "stages" and column.boards:
        boards = [f"{counted(artists, 'artist')} on a {stars}-star" for stars, artists in column.boards]
        return listed(boards), counted(len(boards), "stage")
    if category == "money" and "money" in column.facts:
        return f"{column.facts['money']} money left", f"{column.facts['money']} money"
    return ()


def _count_cell(table: Table, name: str, seat: int, score: PlayerScore) -> PadCell:
    """Return the cell for a player's count in an end objective."""
    card, count = table.state.objectives[name], score.column.counts.get(name)
    move, is_in_steps = table.verbs["count"](score.name, id=name), is_measured(table, card) and card.measure in TRACKS
    question = "how many steps up the track?" if is_in_steps else "how many do you have of what the card shows?"
    facts: Wordings = () if count is None else (f"{count} counted", f"has {count}")
    if is_in_steps:
        facts = (say_step(count),) if count else ("never left the start, so no marker", "no marker", "start")
    return PadCell(
        prompt=f"{score.name} · {printed_name(name)}: {question}",
        hint=f"a count; the places pay {', '.join(map(str, card.vp))}",
        write=partial(_with_parsed_field, move, "count"),
        start=f"{move} ",
        written=str(card.counts.get(seat, "")),
        points="" if count is None else str(score.end_objectives.get(name, 0)),
        facts=facts,
        blank=Blank(seat, name, is_count=True),
        answer=count,
    )


def _extra_cell(table: Table, sheet: Sheet, row: str, seat: int, score: PlayerScore) -> PadCell | None:
    """Return a player's cell in an optional row (the lineup total or a tie-breaker), or None if it is empty."""
    if (seat, row) not in table.state.pad:
        return None
    column, cell = score.column, _score_cell(table, sheet, seat, row)
    if (figure := (column.points | column.facts).get(row)) is None:
        return cell._replace(facts=(f"{cell.written} does not fit the scores", f"not {cell.written}"))
    return cell._replace(points=str(figure), answer=figure)
