"""Fest Season, as the rest of the companion sees it."""

from companion.core.errors import Unreadable
from companion.core.result import Result
from companion.core.table import Rules, Setup
from companion.core.text.matching import checked_names
from companion.fest import benefits, bounds, box, corrections, figures, moves, renaming, state, sums, turn, view
from companion.fest.finishing import gaps
from companion.fest.pad import sheet_of
from companion.fest.ranking import Verdict, judge
from companion.fest.scoring import clash_matters
from companion.fest.state import Festival, Table


def default_genres(players: int) -> tuple[str, ...]:
    """The five genres that the rulebook names, then stand-ins."""
    count = sums.GENRES_BY_PLAYERS[players]
    return (*sums.EXAMPLE_GENRES, *(f"Genre {n}" for n in range(len(sums.EXAMPLE_GENRES) + 1, count + 1)))[:count]


def _set_up(setup: Setup) -> Setup:
    players = len(setup.players)
    genres = checked_names(setup.genres, "genre") or default_genres(players)
    if len(genres) != sums.GENRES_BY_PLAYERS[players]:
        raise Unreadable(f"{players} players use {sums.GENRES_BY_PLAYERS[players]} genres, not {len(genres)}.")
    return setup._replace(genres=genres)


def verdict(table: Table) -> Verdict:
    """The scores as the game stands."""
    if table.state.undealt:
        raise table.box.missing(f"setup.{table.state.undealt[0] + 1}")
    return judge(sheet_of(table), table.box)


def settled_verdict(table: Table) -> Verdict:
    """Like `verdict`, but first wants the table's reading of the clash, if that changes a score."""
    if table.box.get("rules", "clash") is None and clash_matters(sheet_of(table), table.box):
        raise table.box.missing("rules.clash")
    return verdict(table)


def _result(table: Table) -> Result | None:
    if table.state.phase != "over" or not (table.state.finished or table.setup.depth == "full"):
        return None
    result = verdict(table).result  # first, so that the printed values which it lacks are borrowed or asked for
    return None if any(gaps(table)) else result


RULES: Rules[Festival] = Rules(
    game="fest",
    title="Fest Season",
    seats=range(min(sums.GENRES_BY_PLAYERS), max(sums.GENRES_BY_PLAYERS) + 1),
    verbs=moves.VERBS,
    schema=box.SCHEMA,
    benefits=box.BENEFITS,
    house_rules={"clash": box.CLASH},
    set_up=_set_up,
    start=state.start,
    after_move=turn.after_move,
    view=view.view,
    settings=corrections.settings,
    figures=figures.figures,
    totals=figures.totals,
    result=_result,
    chapter=state.chapter,
    say_owed=benefits.say_owed,
    bounds=lambda table: bounds.bounds(table.box),
    renamed=renaming.renamed,
)
