"""The scorepad laid out as rows of cells: what each shows, what it asks for, and the move that fills it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.core.moves import Move
from companion.core.text.english import counted, listed, printed_name
from companion.core.values import Number
from companion.fest import moves
from companion.fest.finishing import Blank
from companion.fest.forms.field_options import CellQuestion, category_question, genre_question, known_worth
from companion.fest.objectives import is_measured
from companion.fest.rulebook import TRACKS, genre_name, say_step
from companion.fest.scorepad import FACTS, LINEUP, row_name, track_tokens
from companion.fest.scoring import CATEGORIES, Column, Score, Sheet
from companion.fest.state import Table

Wordings = tuple[str, ...]
"""The same facts in full, and then ever shorter for a narrow cell. Empty where the points say it all."""
_ADVICE = {
    "objectives": "Add up every completed objective.",
    "venue": "Add up every construction's VP.",
    "stages": "Add up what each board gives or takes.",
}
_OWN_ROWS = "Leave out the end objectives that have a row of their own."
_CLASH = "Two of one genre that play at the same time count once."


class Cell(NamedTuple):
    prompt: str
    hint: str
    points: str
    """What the cell scores, or "" while it is empty."""
    facts: Wordings
    """What those points come from."""
    write: Callable[[str], Move]
    """The move that puts typed text in the cell."""
    start: str
    """How the saved lines for this cell begin."""
    blank: Blank | None = None
    """Which figure is missing while the cell is empty. None for a cell that need not be filled."""
    answer: int | None = None
    """The number that the prompt asks for, as the cell has it now."""
    written: str = ""
    """What stands on the pad, as against what a whole game's books say."""
    is_sum: bool = False
    advice: str = ""
    """How to find that number on the cardboard."""


class PadRow(NamedTuple):
    label: str
    cells: Sequence[Cell | None]
    """The printed VP, where the row has any, and then each player's."""


def pad_rows(table: Table, sheet: Sheet, scores: Sequence[Score]) -> list[PadRow]:
    """A row for each genre, then the other categories, with a row for each end objective under the objectives.

    A lineup that was given as one total, and each tie-breaker that was answered, have a row at the end.
    """
    rows = [_genre_row(table, sheet, scores, genre) for genre in table.setup.genres]
    for category in CATEGORIES[1:]:
        cells = [_category_cell(table, sheet, seat, scores[seat], category) for seat in table.seats]
        rows.append(PadRow(category.title(), [None, *cells]))
        if category == "objectives":
            rows += [_end_objective_row(table, sheet, scores, name) for name in sheet.end_objectives]
    for row in ("lineup", *FACTS):
        extras = [_extra_cell(table, seat, sheet.columns[seat], row) for seat in table.seats]
        if any(extras):
            rows.append(PadRow("Whole lineup" if row == "lineup" else f"Tie: {row_name(row)}", [None, *extras]))
    return rows


def _extra_cell(table: Table, seat: int, column: Column, row: str) -> Cell | None:
    written = table.state.pad.get((seat, row))
    if written is None:
        return None
    question, figure = category_question(column.name, row), {**column.points, **column.facts}.get(row)
    return Cell(
        prompt=question.prompt,
        hint=question.hint,
        points="" if figure is None else str(figure),
        facts=(f"{written} does not fit the scores", f"not {written}") if figure is None else (),
        write=partial(_score_move, column.name, row, question),
        start=f"{moves.SCORE(column.name, row=row)} ",
        answer=figure,
        written=written,
    )


def _score_move(player: str, row: str, question: CellQuestion, typed: str) -> Move:
    return moves.SCORE(player, row=row, value=question.spell(typed))


def _genre_row(table: Table, sheet: Sheet, scores: Sequence[Score], genre: str) -> PadRow:
    vp_each = known_worth(table, sheet, genre)
    cells = [_worth_cell(genre, vp_each)._replace(written=str(table.state.worth.get(genre, "")))]
    for seat, (column, score) in enumerate(zip(sheet.columns, scores, strict=True)):
        written = table.state.pad.get((seat, LINEUP + genre), "")
        facts = genre_words(column, score, genre, vp_each, written)
        points = str(score.genres.get(genre, 0)) if written or table.setup.depth == "full" else ""
        cell = _genre_cell(score.name, genre, vp_each, points, facts)
        if points:
            cell = cell._replace(answer=int(points) // vp_each if vp_each else int(points))
        cells.append(cell._replace(advice=_CLASH, blank=Blank(seat, LINEUP + genre), written=written))
    return PadRow(genre_name(genre), cells)


def _worth_cell(genre: str, vp_each: int | None) -> Cell:
    kind = moves.WORTH.by_name["vp"].kind
    return Cell(
        prompt=f"{genre_name(genre)}: the VP for each artist, by its knob",
        hint="or Tab, if you have each player's points",
        points="" if vp_each is None else str(vp_each),
        facts=(),
        write=lambda typed: moves.WORTH(genre=genre, vp=kind.parse(typed)),
        start=f"{moves.WORTH(genre=genre)} ",
        answer=vp_each,
        advice="The same for all: one of you is enough." if vp_each is None else "Already given. Go on if it is right.",
    )


def _genre_cell(player: str, genre: str, vp_each: int | None, points: str, facts: Wordings) -> Cell:
    row, question = LINEUP + genre, genre_question(player, genre, vp_each)
    write = partial(_score_move, player, row, question)
    return Cell(question.prompt, question.hint, points, facts, write, f"{moves.SCORE(player, row=row)} ")


def _category_cell(table: Table, sheet: Sheet, seat: int, score: Score, category: str) -> Cell:
    column, has_end_rows = sheet.columns[seat], category == "objectives" and bool(sheet.end_objectives)
    question = category_question(score.name, category, has_end_rows=has_end_rows)
    is_full = table.setup.depth == "full"
    written = table.state.pad.get((seat, category), "")
    points = score.categories[category]
    if category == "objectives":
        points -= sum(score.end_objectives.values())  # those have rows of their own
    answer = points if written or is_full else None
    if category == "money":
        answer = None if "money" in column.points else column.facts.get("money")
    return Cell(
        prompt=question.prompt,
        hint=question.hint,
        points=str(points) if written or is_full else "",
        facts=category_words(column, score, category, written),
        write=partial(_score_move, score.name, category, question),
        start=f"{moves.SCORE(score.name, row=category)} ",
        blank=Blank(seat, category),
        answer=answer,
        written=written,
        is_sum=category not in ("tracks", "money"),
        advice=_OWN_ROWS if has_end_rows else _ADVICE.get(category, ""),
    )


def _end_objective_row(table: Table, sheet: Sheet, scores: Sequence[Score], name: str) -> PadRow:
    """Clearing a cell gives the count back to the books, where they keep it."""
    card = table.state.objectives[name]
    is_in_steps = is_measured(table, card) and card.measure in TRACKS
    question = "how many steps up the track?" if is_in_steps else "how many of what the card counts?"

    def words(count: int) -> Wordings:
        if not is_in_steps:
            return count_words(count)
        return (say_step(count),) if count else ("never left the start, so no marker", "no marker", "start")

    def write(player: str, typed: str) -> Move:
        return moves.COUNT(player, id=name, count="" if typed == "-" else Number().parse(typed))

    cells = [
        Cell(
            prompt=f"{score.name} · {printed_name(name)}: {question}",
            hint=f"a count; the places pay {', '.join(map(str, sheet.end_objectives[name]))}",
            points=str(score.end_objectives.get(name, 0)) if name in column.counts else "",
            facts=words(column.counts[name]) if name in column.counts else (),
            write=partial(write, score.name),
            start=f"{moves.COUNT(score.name, id=name)} ",
            blank=Blank(seat, name, is_count=True),
            answer=column.counts.get(name),
            written=str(card.counts.get(seat, "")),
        )
        for seat, (column, score) in enumerate(zip(sheet.columns, scores, strict=True))
    ]
    return PadRow(f"End: {printed_name(name)}", [None, *cells])


def genre_words(column: Column, score: Score, genre: str, vp_each: int | None, written: str) -> Wordings:
    if slots := sorted(slot for artist, slot in column.slots if artist == genre):
        is_scored = genre in score.genres
        return _artists_in_slots(slots, score.genres[genre] // vp_each if is_scored and vp_each else len(set(slots)))
    if genre in column.scoring_artists:
        return (counted(column.scoring_artists[genre], "artist"),)
    return _sum(written)


def _artists_in_slots(slots: list[int], scoring: int) -> Wordings:
    artists = counted(len(slots), "artist")
    where = f"in {'slot' if len(slots) == 1 else 'slots'} {listed(slots)}"
    if scoring == len(slots):
        return f"{artists} {where}", artists
    verb = "scores" if scoring == 1 else "score"
    return f"{artists} {where}; {scoring} {verb}", f"{scoring} of {artists}", f"{scoring} of {len(slots)}"


def category_words(column: Column, score: Score, category: str, written: str) -> Wordings:
    if category == "tracks" and (tokens := track_tokens(category, written)):
        return f"the lowest of {listed(tokens)}", "the lowest", "lowest"
    if category in column.points:
        return _sum(written)
    if category == "tracks" and category in score.working:
        return score.working[category], "the lowest", "lowest"
    if category == "projects" and column.projects:
        count = len(column.projects)
        return listed(map(printed_name, column.projects)), counted(count, "project"), counted(count, "card")
    if category == "stages" and column.boards:
        boards = [f"{counted(artists, 'artist')} on a {stars}-star" for stars, artists in column.boards]
        return listed(boards), counted(len(boards), "stage")
    if category == "money" and "money" in column.facts:
        return f"{column.facts['money']} money left", f"{column.facts['money']} money"
    return ()


def count_words(count: int) -> Wordings:
    """For an end objective."""
    return f"{count} counted", f"has {count}"


def _sum(written: str) -> Wordings:
    """A sum stands as it was written. One figure is the points themselves."""
    figures = written.lower().removesuffix("vp").strip()
    if not figures or figures.lstrip("+-−").isdecimal():
        return ()
    return (figures.replace("x", "×").replace("*", "×"),)
