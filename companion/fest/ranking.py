"""The winner and the places, by points and then by each tie-breaker, and where the game was won or lost."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.result import Result, Standing
from companion.core.text.english import listed
from companion.fest.rulebook import TIE_BREAKERS, TieBreaker
from companion.fest.score_checks import find_conflicts
from companion.fest.scoring import CATEGORIES, Column, Score, Sheet, tally

_MARGINS = {
    (True, True): "{winner} wins by {vp} VP over {loser}, all in {where}.",
    (True, False): "{winner} wins by {vp} VP over {loser}, mainly in {where}.",
    (False, True): "{loser} is {vp} VP behind {winner}, all in {where}.",
    (False, False): "{loser} is {vp} VP behind {winner}, mainly in {where}.",
}
"""The sentences on a margin, by whether they are for the winner and whether they name every category with a lead."""


class TieNeeds(Missing):
    """A tie for first place that cannot be broken without one more figure from some of the tied players."""

    def __init__(self, breaker: TieBreaker, tied: Sequence[str], lacking: Sequence[str]) -> None:
        super().__init__(f"{listed(tied)} are tied, and the next tie-breaker is {breaker.label}.", breaker.fact)
        self.notation = f"Give `{breaker.fact}` for {listed(lacking)}."
        self.breaker, self.tied, self.lacking = breaker, tied, lacking


class Verdict(NamedTuple):
    """A game's result with its explanation. Lists of players start with the best."""

    result: Result
    scores: list[Score]
    steps: Sequence[str] = ()
    """Sentences that say how first place was decided: the points, and then each tie-break."""
    won_or_lost: dict[str, str] = {}
    """A sentence for each player, by name, on where they won or lost the game."""
    warnings: Sequence[str] = ()
    surprises: Sequence[str] = ()
    is_final: bool = True
    """False for a game that is still being played."""

    @classmethod
    def of_stored(cls, result: Result) -> "Verdict":
        """Return a saved result as a verdict with no explanation, for a game whose moves now give another result."""
        scores = [Score(each.name, dict.fromkeys(CATEGORIES, 0) | dict(each.categories)) for each in result.standings]
        return cls(result, scores)

    @property
    def tie_breaks(self) -> Sequence[str]:
        return self.steps[1:]

    @property
    def headline(self) -> str:
        winners = listed(self.result.winners)
        return f"Winner: {winners}" if self.is_final else f"Ahead so far: {winners}"

    def view(self) -> dict[str, Any]:
        """Return the data that `fest score --json` prints."""
        return {
            "winners": list(self.result.winners),
            "decided_by": self.result.decided_by,
            "finished": self.is_final,
            "scores": [
                {"name": each.name, "place": each.place, "total": each.total, **each.categories, "genres": score.genres}
                for each, score in zip(self.result.standings, self.scores, strict=True)
            ],
            "steps": list(self.steps),
            "won_or_lost": self.won_or_lost,
            "clashes": [clash for score in self.scores for clash in score.clashes],
            "warnings": list(self.warnings),
            "surprises": list(self.surprises),
        }


class _Rival(NamedTuple):
    name: str
    column: Column
    score: Score
    rank: list[int]
    """The player's total, followed by their figure for each tie-breaker that was applied to them. Higher is better."""


def judge(sheet: Sheet, box: Box) -> Verdict:
    """Rank the players. Raises `Missing` for a value that the points need, or that a tie for first place needs."""
    scores = tally(sheet, box)
    if lacking := [missing for score in scores for missing in score.lacking]:
        raise lacking[0]
    rivals = [_Rival(each.name, column, each, [each.total]) for column, each in zip(sheet.columns, scores, strict=True)]
    for depth, breaker in enumerate(TIE_BREAKERS, 1):
        for rank in [rival.rank.copy() for rival in rivals if len(rival.rank) == depth]:
            if len(tied := [rival for rival in rivals if rival.rank == rank]) > 1:
                _break_tie(tied, breaker, box, is_for_first=rank == max(rival.rank for rival in rivals))
    ranked = sorted(rivals, key=lambda rival: rival.rank, reverse=True)
    ranks = [rival.rank for rival in ranked]
    winners = tuple(rival.name for rival in ranked if rival.rank == ranks[0])
    decided_by = "shared" if len(winners) > 1 else ("points", *(each.name for each in TIE_BREAKERS))[len(ranks[0]) - 1]
    standings = [
        Standing(each.name, ranks.index(each.rank) + 1, each.rank[0], each.score.categories) for each in ranked
    ]
    result, scores = Result(winners, decided_by, tuple(standings)), [rival.score for rival in ranked]
    warnings = [*sheet.warnings, *find_conflicts(sheet, box)]
    if len(rivals) == 1:
        return Verdict(result, scores, warnings=warnings, surprises=sheet.surprises)
    won_or_lost = {rival.name: _say_won_or_lost(rival, ranked, winners) for rival in ranked}
    return Verdict(result, scores, list(_say_steps(rivals, ranked[0])), won_or_lost, warnings, sheet.surprises)


def _break_tie(tied: list[_Rival], breaker: TieBreaker, box: Box, *, is_for_first: bool) -> None:
    """Extend the tied players' ranks by a tie-breaker. Below first place, an unknown figure leaves them tied."""
    figures = {rival.name: _figure(rival, breaker.fact, box, is_needed=is_for_first) for rival in tied}
    if lacking := [name for name, figure in figures.items() if figure is None]:
        if is_for_first:
            raise TieNeeds(breaker, list(figures), lacking)
        return
    for rival in tied:
        rival.rank.append(figures[rival.name] or 0)


def _figure(rival: _Rival, fact: str, box: Box, *, is_needed: bool) -> int | None:
    """Return a player's figure for a tie-breaker, if their column gives it or implies it."""
    column = rival.column
    if fact in column.facts:
        return column.facts[fact]
    if fact == "artists":
        return column.artists_booked
    if column.steps and fact in column.steps:
        path, step = ("tracks", fact, "values"), column.steps[fact]
        value: int | None = box.need_value(path, step) if is_needed else box.known(path).at(step)
        return value
    if fact == "completed" and "claimed" in column.facts:
        return column.facts["claimed"] + len(rival.score.end_objectives)
    return None


def _say_steps(by_seat: list[_Rival], first: _Rival) -> Iterator[str]:
    """Yield a sentence on the points, and one on each tie-break for first place."""
    tied = [rival for rival in by_seat if rival.rank[0] == first.rank[0]]
    if len(tied) > 1:
        yield f"{listed(rival.name for rival in tied)} are level on {first.rank[0]} VP."
    else:
        second = max((rival for rival in by_seat if rival is not first), key=lambda rival: rival.rank[0])
        own, other, margin = first.score.categories, second.score.categories, first.rank[0] - second.rank[0]
        edge = max(CATEGORIES, key=lambda category: own[category] - other[category])
        yield f"{first.name} wins by {margin} VP, gaining most on {second.name} in {edge} ({own[edge]} to {other[edge]})."
    for depth, breaker in enumerate(TIE_BREAKERS[: len(first.rank) - 1], 1):
        figures = ", ".join(f"{rival.name} {rival.rank[depth]}" for rival in tied)
        tied = [rival for rival in tied if rival.rank[depth] == first.rank[depth]]
        if len(tied) > 1:
            yield f"Tie-break, {breaker.label}: {figures}; still level."
        else:
            yield f"Tie-break, {breaker.label}: {figures}; {first.name} wins."
    if len(tied) > 1:
        yield "Nothing parts them, so they share the victory."


def _say_won_or_lost(player: _Rival, ranked: list[_Rival], winners: Sequence[str]) -> str:
    """Compare the winner with the runner-up, or any other player with the winner."""
    name, first, has_won = player.name, ranked[0], player.name in winners
    if has_won and len(winners) > 1:
        others = listed(other for other in winners if other != name)
        return f"{name} shares the victory with {others}, level on {player.rank[0]} VP and on every tie-break."
    behind = ranked[1] if has_won else player
    depth, high, low = next((at, a, b) for at, (a, b) in enumerate(zip(first.rank, behind.rank, strict=False)) if a > b)
    if depth and has_won:
        return f"{name} wins the tie with {behind.name} on {TIE_BREAKERS[depth - 1].label} ({high} to {low})."
    if depth:
        return f"{name} loses the tie with {first.name} on {TIE_BREAKERS[depth - 1].label} ({low} to {high})."
    gaps = {category: first.score.categories[category] - behind.score.categories[category] for category in CATEGORIES}
    leads = sorted((category for category in gaps if gaps[category] > 0), key=lambda category: -gaps[category])
    named = leads[:2]
    if len(named) == 2 and gaps[named[0]] > gaps[named[1]] and gaps[named[0]] >= high - low:
        named.pop()  # the widest gap explains the margin by itself
    where = listed(f"{category} ({'+' if has_won else '−'}{gaps[category]})" for category in named)
    return _MARGINS[has_won, named == leads].format(winner=first.name, loser=behind.name, vp=high - low, where=where)
