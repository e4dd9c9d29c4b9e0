"""Who wins: the points, then each tie-breaker in turn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.result import Result, Standing
from companion.core.text.english import listed
from companion.fest.scoring import CATEGORIES, Column, Score, Sheet, artists_booked, doubts, tally
from companion.fest.sums import at


class TieBreaker(NamedTuple):
    name: str
    fact: str
    """Its key on a sheet."""
    label: str


TIE_BREAKERS = (
    TieBreaker("artists", "artists", "artists in the lineup"),
    TieBreaker("attendance", "attendance", "attendance"),
    TieBreaker("amenities", "amenities", "amenities"),
    TieBreaker("objectives", "completed", "completed objectives"),
    TieBreaker("money", "money", "money"),
)


class TieNeeds(Missing):
    """A tie for first place that cannot be broken without one more fact about some of the tied."""

    def __init__(self, breaker: TieBreaker, tied: Sequence[str], lacking: Sequence[str]) -> None:
        message = f"{listed(tied)} are tied, and the next tie-breaker is {breaker.label}. Give `{breaker.fact}` for {listed(lacking)}."
        super().__init__(message, breaker.fact)
        self.breaker, self.tied, self.lacking = breaker, tied, lacking


class Verdict(NamedTuple):
    result: Result
    scores: list[Score]
    """Best first."""
    steps: list[str]
    """How first place was decided, a sentence for each step."""
    warnings: list[str]
    surprises: list[str]

    def view(self) -> dict[str, Any]:
        return {
            "winners": list(self.result.winners),
            "decided_by": self.result.decided_by,
            "scores": [
                {"name": each.name, "place": each.place, "total": each.total, **each.categories, "genres": score.genres}
                for each, score in zip(self.result.standings, self.scores, strict=True)
            ],
            "steps": self.steps,
            "clashes": [clash for score in self.scores for clash in score.clashes],
            "warnings": self.warnings,
            "surprises": self.surprises,
        }


def _fact(box: Box, column: Column, score: Score, fact: str, *, needed: bool) -> int | None:
    if fact == "artists":
        return artists_booked(column)
    if fact not in column.facts and column.steps and fact in column.steps:
        values = (box.need if needed else box.get)("tracks", fact, "values")
        return values and at(values, column.steps[fact])
    if fact == "completed" and fact not in column.facts and "claimed" in column.facts:
        return column.facts["claimed"] + len(score.end_objectives)
    return column.facts.get(fact)


def judge(sheet: Sheet, box: Box) -> Verdict:
    """Raises `Missing` for a printed table that the points need, or for a fact that a tie for first place needs."""
    scores = tally(sheet, box)
    for score in scores:
        if score.lacking:
            raise score.lacking[0]
    groups = _parted(list(range(len(scores))), [score.total for score in scores])
    best, decided_by = scores[groups[0][0]], "points"
    steps = (
        [f"{listed(scores[seat].name for seat in groups[0])} are level on {best.total} VP."] if groups[0][1:] else []
    )
    if not steps and groups[1:]:
        second = scores[groups[1][0]]
        edge = max(CATEGORIES, key=lambda category: best.categories[category] - second.categories[category])
        lead = f"{best.categories[edge]} to {second.categories[edge]}"
        steps = [
            f"{best.name} wins by {best.total - second.total} VP, gaining most on {second.name} in {edge} ({lead})."
        ]

    settled: set[int] = set()  # seats in a tie that stays, for want of a fact
    for breaker in TIE_BREAKERS:
        parted: list[list[int]] = []
        for group in groups:
            is_first = group is groups[0]
            if len(group) == 1 or group[0] in settled:
                parted.append(group)
                continue
            names = [scores[seat].name for seat in group]
            facts = [_fact(box, sheet.columns[seat], scores[seat], breaker.fact, needed=is_first) for seat in group]
            known = [fact for fact in facts if fact is not None]
            if len(known) < len(group):
                if is_first:
                    raise TieNeeds(
                        breaker, names, [name for name, fact in zip(names, facts, strict=True) if fact is None]
                    )
                settled.update(group)
                parted.append(group)
                continue
            parted += _parted(group, known)
            if is_first:
                decided_by = breaker.name if len(parted[0]) == 1 else "shared"
                figures = ", ".join(f"{name} {fact}" for name, fact in zip(names, known, strict=True))
                outcome = f"{scores[parted[0][0]].name} wins" if len(parted[0]) == 1 else "still level"
                steps.append(f"Tie-break, {breaker.label}: {figures}; {outcome}.")
        groups = parted
    if decided_by == "shared":
        steps.append("Nothing parts them, so they share the victory.")

    standings: list[Standing] = []
    for group in groups:
        place = len(standings) + 1
        standings += [Standing(scores[seat].name, place, scores[seat].total, scores[seat].categories) for seat in group]
    result = Result(tuple(scores[seat].name for seat in groups[0]), decided_by, tuple(standings))
    ranked = [scores[seat] for group in groups for seat in group]
    return Verdict(result, ranked, steps, list(doubts(sheet)), sheet.surprises)


def _parted(seats: list[int], figures: list[int]) -> list[list[int]]:
    """The seats in groups of equal figures, highest first."""
    pairs = list(zip(seats, figures, strict=True))
    return [[seat for seat, figure in pairs if figure == level] for level in sorted(set(figures), reverse=True)]
