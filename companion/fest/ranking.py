"""Who wins: the points, then each tie-breaker in turn."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.result import Result, Standing
from companion.core.text.english import listed
from companion.fest.score_checks import doubts
from companion.fest.scoring import CATEGORIES, Column, Score, Sheet, artists_booked, tally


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
        super().__init__(f"{listed(tied)} are tied, and the next tie-breaker is {breaker.label}.", breaker.fact)
        self.notation = f"Give `{breaker.fact}` for {listed(lacking)}."
        self.breaker, self.tied, self.lacking = breaker, tied, lacking


class Verdict(NamedTuple):
    result: Result
    scores: list[Score]
    """Best first."""
    steps: list[str]
    """How first place was decided, a sentence for each step."""
    warnings: list[str]
    surprises: list[str]
    tie_breaks: list[str]
    """Those of the steps that come after the points."""
    won_or_lost: dict[str, str]
    """A sentence for each player, by name and best first."""
    is_final: bool = True
    """False for a game that is still being played."""

    @classmethod
    def of_stored(cls, result: Result) -> "Verdict":
        """Return a saved result as a verdict. It has no working, since the moves no longer give it."""
        scores = [Score(each.name, dict.fromkeys(CATEGORIES, 0) | dict(each.categories)) for each in result.standings]
        return cls(result, scores, [], [], [], [], {})

    @property
    def headline(self) -> str:
        return f"{'Winner' if self.is_final else 'Ahead so far'}: {listed(self.result.winners)}"

    def view(self) -> dict[str, Any]:
        """As `fest score --json` prints it."""
        return {
            "winners": list(self.result.winners),
            "decided_by": self.result.decided_by,
            "finished": self.is_final,
            "scores": [
                {"name": each.name, "place": each.place, "total": each.total, **each.categories, "genres": score.genres}
                for each, score in zip(self.result.standings, self.scores, strict=True)
            ],
            "steps": self.steps,
            "won_or_lost": self.won_or_lost,
            "clashes": [clash for score in self.scores for clash in score.clashes],
            "warnings": self.warnings,
            "surprises": self.surprises,
        }


def judge(sheet: Sheet, box: Box) -> Verdict:
    """Raises `Missing` for a printed table that the points need, or for a fact that a tie for first place needs.

    A lower tie that lacks a fact just stays a tie.
    """
    scores = tally(sheet, box)
    for score in scores:
        if score.lacking:
            raise score.lacking[0]
    rivals = [_Rival(column, score) for column, score in zip(sheet.columns, scores, strict=True)]
    leaders, *others = _parted(rivals, [score.total for score in scores])
    on_points = _say_points(leaders, others)
    tie_breaks: list[str] = []
    lost: dict[str, LostTieBreak] = {}
    decided_by = "points"
    behind: list[list[_Rival]] = []
    for index, breaker in enumerate(TIE_BREAKERS):
        if len(leaders) == 1:
            break
        facts = _leaders_facts(box, leaders, breaker)
        figures = ", ".join(f"{rival.name} {fact}" for rival, fact in zip(leaders, facts, strict=True))
        for rival, fact in zip(leaders, facts, strict=True):
            if fact < max(facts):
                lost[rival.name] = LostTieBreak(breaker.label, fact, max(facts))
        leaders, *beaten = _parted(leaders, facts)
        behind = _all_ordered(box, beaten, TIE_BREAKERS[index + 1 :]) + behind
        if len(leaders) == 1:
            decided_by, outcome = breaker.name, f"{leaders[0].name} wins"
        else:
            decided_by, outcome = "shared", "still level"
        tie_breaks.append(f"Tie-break, {breaker.label}: {figures}; {outcome}.")
    if decided_by == "shared":
        tie_breaks.append("Nothing parts them, so they share the victory.")
    groups = [leaders, *behind, *_all_ordered(box, others, TIE_BREAKERS)]
    result = Result(tuple(rival.name for rival in leaders), decided_by, _standings(groups))
    ranked = [rival.score for group in groups for rival in group]
    steps = [*on_points, *tie_breaks]
    return Verdict(
        result,
        ranked,
        steps,
        [*sheet.warnings, *doubts(sheet, box)],
        sheet.surprises,
        tie_breaks,
        won_or_lost(result, lost),
    )


class _Rival(NamedTuple):
    column: Column
    score: Score

    @property
    def name(self) -> str:
        return self.score.name


def _say_points(leaders: list[_Rival], others: list[list[_Rival]]) -> list[str]:
    """What the points alone decide. A player with no rivals needs no sentence."""
    best = leaders[0].score
    if len(leaders) > 1:
        return [f"{listed(rival.name for rival in leaders)} are level on {best.total} VP."]
    if not others:
        return []
    second = others[0][0].score
    edge = max(CATEGORIES, key=lambda category: best.categories[category] - second.categories[category])
    lead = f"{best.categories[edge]} to {second.categories[edge]}"
    return [f"{best.name} wins by {best.total - second.total} VP, gaining most on {second.name} in {edge} ({lead})."]


def _leaders_facts(box: Box, leaders: list[_Rival], breaker: TieBreaker) -> list[int]:
    facts = [_fact(box, rival, breaker.fact, is_needed=True) for rival in leaders]
    if lacking := [rival.name for rival, fact in zip(leaders, facts, strict=True) if fact is None]:
        raise TieNeeds(breaker, [rival.name for rival in leaders], lacking)
    return [fact for fact in facts if fact is not None]


def _all_ordered(box: Box, groups: list[list[_Rival]], breakers: Sequence[TieBreaker]) -> list[list[_Rival]]:
    """The groups, each parted by these tie-breakers for as long as its facts are known."""
    ordered = []
    for group in groups:
        if len(group) == 1 or not breakers:
            ordered.append(group)
            continue
        facts = [_fact(box, rival, breakers[0].fact, is_needed=False) for rival in group]
        known = [fact for fact in facts if fact is not None]
        if len(known) < len(group):
            ordered.append(group)
        else:
            ordered += _all_ordered(box, _parted(group, known), breakers[1:])
    return ordered


def _fact(box: Box, rival: _Rival, fact: str, *, is_needed: bool) -> int | None:
    """What a tie-breaker compares, where the sheet gives it or it follows from the sheet."""
    column = rival.column
    if fact in column.facts:
        return column.facts[fact]
    if fact == "artists":
        return artists_booked(column)
    if column.steps and fact in column.steps:
        path, step = ("tracks", fact, "values"), column.steps[fact]
        value: int | None = box.need_value(path, step) if is_needed else box.known(path).at(step)
        return value
    if fact == "completed" and "claimed" in column.facts:
        return column.facts["claimed"] + len(rival.score.end_objectives)
    return None


def _parted(rivals: list[_Rival], figures: list[int]) -> list[list[_Rival]]:
    """The rivals in groups of equal figures, highest first."""
    groups: dict[int, list[_Rival]] = {}
    for rival, figure in zip(rivals, figures, strict=True):
        groups.setdefault(figure, []).append(rival)
    return [groups[figure] for figure in sorted(groups, reverse=True)]


def _standings(groups: list[list[_Rival]]) -> tuple[Standing, ...]:
    standings: list[Standing] = []
    for group in groups:
        place = len(standings) + 1
        standings += [Standing(rival.name, place, rival.score.total, rival.score.categories) for rival in group]
    return tuple(standings)


class LostTieBreak(NamedTuple):
    """The tie-breaker at which a player dropped out of a tie for first place."""

    label: str
    own: int
    winners: int


def won_or_lost(result: Result, lost_tie_breaks: Mapping[str, LostTieBreak]) -> dict[str, str]:
    """By name, best first. The winner is compared with the runner-up, and every other player with the winner.

    A player with no rivals gets no sentence.
    """
    first, *others = result.standings
    if not others:
        return {}
    sentences = {}
    for player in result.standings:
        if player.name not in result.winners:
            sentences[player.name] = _say_loss(player, first, lost_tie_breaks.get(player.name))
        elif len(result.winners) > 1:
            sentences[player.name] = _say_shared(player, result)
        else:
            sentences[player.name] = _say_win(player, others[0], lost_tie_breaks.get(others[0].name))
    return sentences


def _total(standing: Standing) -> int:
    return sum(standing.categories.values())


def _say_win(winner: Standing, second: Standing, tie_break: LostTieBreak | None) -> str:
    if tie_break:
        figures = f"{tie_break.winners} to {tie_break.own}"
        return f"{winner.name} wins the tie with {second.name} on {tie_break.label} ({figures})."
    margin = _total(winner) - _total(second)
    return f"{winner.name} wins by {margin} VP over {second.name}, {_say_gaps(winner, second, '+')}."


def _say_loss(player: Standing, winner: Standing, tie_break: LostTieBreak | None) -> str:
    if tie_break:
        figures = f"{tie_break.own} to {tie_break.winners}"
        return f"{player.name} loses the tie with {winner.name} on {tie_break.label} ({figures})."
    margin = _total(winner) - _total(player)
    return f"{player.name} is {margin} VP behind {winner.name}, {_say_gaps(winner, player, '−')}."


def _say_shared(player: Standing, result: Result) -> str:
    others = listed(name for name in result.winners if name != player.name)
    return f"{player.name} shares the victory with {others}, level on {player.total} VP and on every tie-break."


def _say_gaps(ahead: Standing, behind: Standing, sign: str) -> str:
    """The category with the widest gap. The next is named too if it is as wide, or if one does not make the margin."""
    gaps = {category: points - behind.categories[category] for category, points in ahead.categories.items()}
    leads = sorted((category for category in gaps if gaps[category] > 0), key=lambda category: -gaps[category])
    named = leads[:2]
    if len(named) == 2 and gaps[named[0]] > gaps[named[1]] and gaps[named[0]] >= sum(gaps.values()):
        named.pop()
    where = listed(f"{category} ({sign}{gaps[category]})" for category in named)
    return f"all in {where}" if named == leads else f"mainly in {where}"
