"""Fest Season's scores, for `fest score` and `show`."""

from collections.abc import Container, Sequence

from companion.cli.layout import fitted_columns
from companion.cli.output import checks
from companion.core.result import Result
from companion.fest.ranking import TIE_BREAKERS, Verdict
from companion.fest.scoring import CATEGORIES, Score


def verdict_lines(verdict: Verdict, notes: Sequence[str] = ()) -> list[str]:
    """The score table, how it was decided, and the winner. `notes` are further things to check."""
    result = verdict.result
    places = ["place", *(str(each.place) for each in result.standings)]
    return [
        *fitted_columns([*_rows(verdict.scores), places]),
        "",
        *_clashes(verdict.scores),
        *([*verdict.steps, *_won_or_lost(verdict)] if verdict.is_final else []),
        *checks([*verdict.warnings, *notes, *verdict.surprises]),
        f"{verdict.headline} ({say_why(result)})",
    ]


def tally_lines(scores: Sequence[Score], unfinished: Container[int] = ()) -> list[str]:
    """The score table by seat, while there is no winner yet. The `unfinished` seats have empty cells."""
    lacking = dict.fromkeys(missing.message for score in scores for missing in score.lacking)
    return [*fitted_columns(_rows(scores, unfinished)), *_clashes(scores), *lacking]


def say_why(result: Result) -> str:
    """What gave the winners first place, with the totals."""
    best = result.standings[0].total
    if result.decided_by == "points":
        return "most VP: " + ", ".join(f"{each.name} {each.total}" for each in result.standings)
    if result.decided_by == "shared":
        return f"level on {best} VP and on every tie-break"
    breaker = next(each for each in TIE_BREAKERS if each.name == result.decided_by)
    return f"level on {best} VP, most {breaker.label}"


def _won_or_lost(verdict: Verdict) -> list[str]:
    """The steps have told of the winners already."""
    return [sentence for name, sentence in verdict.won_or_lost.items() if name not in verdict.result.winners]


def _rows(scores: Sequence[Score], unfinished: Container[int] = ()) -> list[list[str]]:
    rows = [["", *(score.name for score in scores)]]
    for category in CATEGORIES:
        rows.append([category, *(str(score.categories[category]) for score in scores)])
    totals = [f"{score.total}{'?' if score.lacking or seat in unfinished else ''}" for seat, score in enumerate(scores)]
    return [*rows, ["total", *totals]]


def _clashes(scores: Sequence[Score]) -> list[str]:
    return [clash for score in scores for clash in score.clashes]
