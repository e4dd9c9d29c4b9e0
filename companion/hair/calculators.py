"""Hair Band's one-off sums, which need no game, each with its working."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from companion.core.result import Calculation
from companion.hair import deal, rulebook, scores, usual_ranges
from companion.hair.values import REWARD

if TYPE_CHECKING:
    from companion.core.benefits import Benefit
    from companion.core.box import Box


def more_volume(score: int, chart: dict[str, int], labels: dict[str, str]) -> list[str]:
    """A line for each better line of the chart, with the Volume that it would take."""
    return [f"{more} more Volume: {labels[name]}" for name, more in rulebook.next_grades(score, chart).items()]


def _nearest_grade(score: int, chart: dict[str, int]) -> dict[str, object]:
    nearest, volume = next(iter(rulebook.next_grades(score, chart).items()), (None, None))
    return {"next": nearest, "volume_to_next": volume}


def song(die: int, rating: int, first: bool, spend: int, bonus: int) -> Calculation:
    parts = rulebook.song_parts(die, rating, first, spend, bonus)
    score = sum(parts.values())
    quality = rulebook.grade(score, rulebook.QUALITY_SCORES)
    awesome = rulebook.QUALITY_AWESOME[quality]
    working = [
        f"Score {score} = {rulebook.working(parts)}",
        f"{rulebook.QUALITIES[quality]}: {awesome} Awesome",
        *more_volume(score, rulebook.QUALITY_SCORES, rulebook.QUALITIES),
    ]
    figures = {"score": score, "quality": quality, "awesome": awesome, **_nearest_grade(score, rulebook.QUALITY_SCORES)}
    surprises = [*usual_ranges.SPEND.surprises(spend), *usual_ranges.BONUS.surprises(bonus)]
    return Calculation(rulebook.QUALITIES[quality], figures, working, surprises)


def _total(rewards: Iterable[Benefit], kind: str) -> int:
    """How much of one kind the rewards give that are no choice."""
    bundles = [reward[0] for reward in rewards if len(reward) == 1]
    return sum(gain.amount for bundle in bundles for gain in bundle if gain.kind == kind)


def show(
    box: Box, card: str, *, die: int, rating: int, flyers: int, spend: int, bonus: int, headliner: bool, setlist: int
) -> Calculation:
    """Where a reward is a choice, the totals leave it out. Raises `Missing` for a row that the box lacks."""
    parts = rulebook.show_parts(die, rating, flyers, spend, bonus)
    score, chart = sum(parts.values()), scores.chart(box, card)
    result = rulebook.grade(score, chart)
    rewards = scores.rewards(box, card, result, setlist)
    if headliner:
        rewards["headliner"] = scores.HEADLINER
    totals = {kind: _total(rewards.values(), kind) for kind in ("awesome", "fans")}
    choices = [REWARD.write(each) for each in rewards.values() if len(each) > 1]
    in_all = f"In all: {totals['awesome']} Awesome, {totals['fans']} Fans"
    working = [
        f"Score {score} = {rulebook.working(parts)}: {rulebook.RESULTS[result].upper()}",
        *(f"  {source}: {REWARD.say(each)}" for source, each in rewards.items()),
        f"{in_all}, and the choice" if choices else in_all,
        *more_volume(score, chart, rulebook.RESULTS),
    ]
    if die == 6:
        working.append("A placed 6 draws a Drama card.")
    figures = {"score": score, "result": result, **totals, "choices": choices, **_nearest_grade(score, chart)}
    surprises = [
        *usual_ranges.SPEND.surprises(spend),
        *usual_ranges.BONUS.surprises(bonus),
        *usual_ranges.SETLIST.surprises(setlist),
    ]
    return Calculation(rulebook.RESULTS[result].upper(), figures, working, surprises)


def ratings(rockers: Sequence[Sequence[int]]) -> Calculation:
    """Each Rocker is their ROCK, HOTNESS and SONGWRITING."""
    picks = rulebook.band_picks(rockers)
    rated = {name: rulebook.rating(count) for name, count in picks.items()}
    awesome = len([count for count in picks.values() if count >= rulebook.WHITE_LINE])
    working = []
    for at, (name, label) in enumerate(rulebook.RATINGS.items()):
        added_up = " + ".join(str(rocker[at]) for rocker in rockers)
        working.append(f"{label} {rated[name]}: {added_up} = {picks[name]} pick spaces")
    if awesome:
        working.append(f"Past the white line: {awesome} Awesome")
    answer = ", ".join(f"{label} {rated[name]}" for name, label in rulebook.RATINGS.items())
    return Calculation(answer, {"picks": picks, "ratings": rated, "awesome": awesome}, working)


def win(bands: Sequence[deal.Contender]) -> Calculation:
    """A line for each band, where the command line has room for a table."""
    check = deal.win_check(bands)
    working = []
    for band in bands:
        lacks = f"; lacks {', '.join(band.missing.values())}" if band.missing else ""
        working.append(f"{band.name} has {len(band.met)} of {len(deal.REQUIREMENTS)}{lacks}")
    working += [*check.steps, *check.warnings]
    return Calculation(check.headline, check.view(), working, list(usual_ranges.surprises_in(bands)))
