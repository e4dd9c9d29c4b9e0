"""Ranks the players by points and tie-breakers, and explains which categories won or lost the game."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.result import Result, Standing
from companion.core.text.english import listed
from companion.fest.rulebook import TIE_BREAKERS, TieBreaker
from companion.fest.score_checks import find_conflicts
from companion.fest.scoring import CATEGORIES, PlayerScore, Sheet, SheetColumn, all_clashes, all_lacking, tally

_MARGIN_SENTENCES = {
    (True, True): "{winner} wins by {vp} VP over {loser}, all in {where}.",
    (True, False): "{winner} wins by {vp} VP over {loser}, mainly in {where}.",
    (False, True): "{loser} is {vp} VP behind {winner}, all in {where}.",
    (False, False): "{loser} is {vp} VP behind {winner}, mainly in {where}.",
}
"""Templates keyed by (it is about the winner, `where` lists every category in which the winner leads)."""


class UnbrokenTie(Missing):
    """Raised when breaking a tie for first place needs a value that the players in `lacking` have not entered."""

    def __init__(self, breaker: TieBreaker, tied: Sequence[str], lacking: Sequence[str]) -> None:
        super().__init__(f"{listed(tied)} are tied, and the next tie-breaker is {breaker.label}.", breaker.fact)
        self.notation = f"Give `{breaker.fact}` for {listed(lacking)}."
        self.breaker, self.tied, self.lacking = breaker, tied, lacking


class Verdict(NamedTuple):
    """A game's result with its explanation. Lists of players start with the best."""

    result: Result
    scores: list[PlayerScore]
    steps: Sequence[str] = ()
    """Sentences that say how first place was decided: the points, and then each tie-break."""
    won_or_lost: dict[str, str] = {}
    """A sentence for each player, by name, on which categories or tie-breaker won or lost them the game."""
    warnings: Sequence[str] = ()
    surprises: Sequence[str] = ()
    is_final: bool = True
    """False for a game that is still being played."""

    @classmethod
    def of_stored(cls, result: Result) -> "Verdict":
        """Wrap a saved result as a verdict with no explanation, for when a replay gives a different result."""
        zeros = dict.fromkeys(CATEGORIES, 0)
        return cls(
            result, [PlayerScore(SheetColumn(each.name), {**zeros, **each.categories}) for each in result.standings]
        )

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
            "clashes": all_clashes(self.scores),
            "warnings": list(self.warnings),
            "surprises": list(self.surprises),
        }


def judge(sheet: Sheet) -> Verdict:
    """Score and rank the players. Raises `Missing` if a score or a tie for first place needs an unknown value."""
    scores = tally(sheet)
    if lacking := all_lacking(scores):
        raise lacking[0]
    named = _named_winner(sheet)
    _break_ties(scores, sheet.box, needs_winner=named is None)
    for score in scores:
        score.is_named = score.name == named
    ranked = sorted(scores, key=lambda score: score.rank, reverse=True)
    winners = tuple(score.name for score in ranked if score.rank == ranked[0].rank)
    result = Result(winners, "shared" if len(winners) > 1 else _decider(ranked[0]), tuple(standings(ranked)))
    warnings = [*sheet.warnings, *find_conflicts(sheet)]
    if len(scores) == 1:
        return Verdict(result, ranked, warnings=warnings, surprises=sheet.surprises)
    won_or_lost = {score.name: _say_won_or_lost(score, ranked, winners) for score in ranked}
    return Verdict(result, ranked, list(_say_steps(scores, ranked[0])), won_or_lost, warnings, sheet.surprises)


def standings(scores: Sequence[PlayerScore]) -> list[Standing]:
    """Return a `Standing` for each score, in the same order. Tied players share a place."""
    ranks = sorted((score.rank for score in scores), reverse=True)
    return [Standing(score.name, ranks.index(score.rank) + 1, score.total, score.categories) for score in scores]


def tied_for_first(sheet: Sheet) -> list[str]:
    """Return the players who tie for first place, without those whom a known tie-breaker rules out. [] if none do."""
    scores = tally(sheet)
    _break_ties(scores, sheet.box, needs_winner=False)
    best = max(score.rank for score in scores)
    tied = [score for score in scores if score.rank == best]
    if len(best) <= len(TIE_BREAKERS):
        fact = TIE_BREAKERS[len(best) - 1].fact
        figures = {score.name: _tie_break_value(score, fact, sheet.box, is_needed=False) for score in tied}
        highest = max(figure or 0 for figure in figures.values())
        tied = [score for score in tied if figures[score.name] in (None, highest)]
    return [score.name for score in tied] if len(tied) > 1 else []


def _named_winner(sheet: Sheet) -> str | None:
    """Return the winner whom the table has named, unless a correction has ended their tie or brought in a new rival."""
    if sheet.named_winner is None:
        return None
    name, among = sheet.named_winner
    tied = tied_for_first(sheet)
    return name if name in tied and among.issuperset(tied) else None


def _decider(winner: PlayerScore) -> str:
    """Return the result's `decided_by` for a sole winner."""
    if winner.is_named:
        return "named"
    return TIE_BREAKERS[len(winner.tie_breaks) - 1].name if winner.tie_breaks else "points"


def _break_ties(scores: list[PlayerScore], box: Box, *, needs_winner: bool) -> None:
    """Apply the tie-breakers in order to each tie. With `needs_winner`, first place may not lack a value."""
    for depth, breaker in enumerate(TIE_BREAKERS, 1):
        for rank in [score.rank for score in scores if len(score.rank) == depth]:
            if len(tied := [score for score in scores if score.rank == rank]) > 1:
                is_for_first = rank == max(score.rank for score in scores)
                _break_tie(tied, breaker, box, is_needed=needs_winner and is_for_first)


def _break_tie(tied: list[PlayerScore], breaker: TieBreaker, box: Box, *, is_needed: bool) -> None:
    """Append each tied player's value for `breaker` to their `tie_breaks`.

    If a value is unknown, raise `UnbrokenTie` if it `is_needed`, and otherwise leave the players tied.
    """
    figures = {score.name: _tie_break_value(score, breaker.fact, box, is_needed=is_needed) for score in tied}
    if lacking := [name for name, figure in figures.items() if figure is None]:
        if is_needed:
            raise UnbrokenTie(breaker, list(figures), lacking)
        return
    for score in tied:
        score.tie_breaks.append(figures[score.name] or 0)


def _tie_break_value(score: PlayerScore, fact: str, box: Box, *, is_needed: bool) -> int | None:
    """Return a player's value for the tie-breaker `fact`, as entered or derived from their scores, or else None."""
    column = score.column
    if fact in column.facts:
        return column.facts[fact]
    if fact == "artists":
        return column.artists_booked
    if column.steps and fact in column.steps:
        path, step = ("tracks", fact, "values"), column.steps[fact]
        value: int | None = box.need_value(path, step) if is_needed else box.known(path).at(step)
        return value
    if fact == "completed" and "claimed" in column.facts:
        return column.facts["claimed"] + len(score.end_objectives)
    return None


def _say_steps(by_seat: list[PlayerScore], first: PlayerScore) -> Iterator[str]:
    """Yield the sentences that explain how `first` won: one about the points, then one for each tie-breaker used."""
    tied = [rival for rival in by_seat if rival.total == first.total]
    if len(tied) > 1:
        yield f"{listed(rival.name for rival in tied)} are tied at {first.total} VP."
    else:
        second = max((rival for rival in by_seat if rival is not first), key=lambda rival: rival.total)
        own, other, margin = first.categories, second.categories, first.total - second.total
        edge = max(CATEGORIES, key=lambda category: own[category] - other[category])
        yield f"{first.name} wins by {margin} VP, gaining most on {second.name} in {edge} ({own[edge]} to {other[edge]})."
    for depth, breaker in enumerate(TIE_BREAKERS[: len(first.tie_breaks)], 1):
        figures = ", ".join(f"{rival.name} {rival.rank[depth]}" for rival in tied)
        tied = [rival for rival in tied if rival.rank[depth] == first.rank[depth]]
        if len(tied) > 1:
            yield f"Tie-break, {breaker.label}: {figures}; still tied."
        else:
            yield f"Tie-break, {breaker.label}: {figures}; {first.name} wins."
    if first.is_named:
        yield f"The players say that {first.name} wins the tie."
    elif len(tied) > 1:
        yield "No tie-break decides, so they share the victory."


def _say_won_or_lost(player: PlayerScore, ranked: list[PlayerScore], winners: Sequence[str]) -> str:
    """Return a sentence on why `player` won or lost, compared with the runner-up or the winner respectively."""
    name, first, has_won = player.name, ranked[0], player.name in winners
    if has_won and len(winners) > 1:
        others = listed(other for other in winners if other != name)
        return f"{name} shares the victory with {others}, tied at {player.total} VP and in every tie-break."
    behind = ranked[1] if has_won else player
    if first.is_named and behind.rank == first.rank[:-1]:
        if has_won:
            tied = listed(other.name for other in ranked[1:] if other.rank == behind.rank)
            return f"{name} wins the tie with {tied}, as the players decided."
        return f"{name} loses the tie with {first.name}, as the players decided."
    depth, high, low = next((at, a, b) for at, (a, b) in enumerate(zip(first.rank, behind.rank, strict=False)) if a > b)
    if depth and has_won:
        return f"{name} wins the tie with {behind.name} on {TIE_BREAKERS[depth - 1].label} ({high} to {low})."
    if depth:
        return f"{name} loses the tie with {first.name} on {TIE_BREAKERS[depth - 1].label} ({low} to {high})."
    gaps = {category: first.categories[category] - behind.categories[category] for category in CATEGORIES}
    leads = sorted((category for category in gaps if gaps[category] > 0), key=lambda category: -gaps[category])
    named = leads[:2]
    if len(named) == 2 and gaps[named[0]] > gaps[named[1]] and gaps[named[0]] >= high - low:
        named.pop()  # the widest gap explains the margin by itself
    where = listed(f"{category} ({'+' if has_won else '−'}{gaps[category]})" for category in named)
    return _MARGIN_SENTENCES[has_won, named == leads].format(
        winner=first.name, loser=behind.name, vp=high - low, where=where
    )
