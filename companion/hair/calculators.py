"""The calculators for a Song, a Show and a new band's ratings, which need no game."""

from collections.abc import Sequence

from companion.core.box import Box
from companion.core.result import Calculation
from companion.hair.rulebook import QUALITY_AWESOME, RATINGS, WHITE_LINE, band_picks, white_number
from companion.hair.scores import GRADES, HEADLINER, GradedScore, show_chart, show_rewards, show_score, song_score
from companion.hair.usual_ranges import BONUS, SETLIST, SPEND
from companion.hair.values import REWARD


def _next_grade(score: GradedScore) -> dict[str, object]:
    grade, volume = next(iter(score.upgrades.items()), (None, None))
    return {"next": grade, "volume_to_next": volume}


def song(die: int, rating: int, first: bool, spend: int, bonus: int) -> Calculation:
    score = song_score(die, rating, first, spend, bonus)
    quality, awesome = GRADES[score.grade], QUALITY_AWESOME[score.grade]
    working = [f"Score {score.total} = {score.working}", f"{quality}: {awesome} Awesome", *score.say_upgrades()]
    figures = {"score": score.total, "quality": score.grade, "awesome": awesome, **_next_grade(score)}
    return Calculation(quality, figures, working, [*SPEND.surprises(spend), *BONUS.surprises(bonus)])


def show(
    box: Box, card: str, *, die: int, rating: int, flyers: int, spend: int, bonus: int, headliner: bool, setlist: int
) -> Calculation:
    """Calculate a Show's score and rewards. The Awesome and Fans totals omit any reward that offers a choice."""
    score = show_score(show_chart(box, card), "rating", die, rating, flyers, spend, bonus)
    result, rewards = GRADES[score.grade].upper(), show_rewards(box, card, score.grade, setlist)
    if headliner:
        rewards["headliner"] = HEADLINER
    gains = [gain for reward in rewards.values() if len(reward) == 1 for gain in reward[0]]
    totals = {kind: sum(gain.amount for gain in gains if gain.kind == kind) for kind in ("awesome", "fans")}
    choices = [REWARD.write(reward) for reward in rewards.values() if len(reward) > 1]
    in_all = "In all: {awesome} Awesome, {fans} Fans"
    if choices:
        in_all = "In all: {awesome} Awesome, {fans} Fans, and the choice"
    working = [
        f"Score {score.total} = {score.working}: {result}",
        *(f"  {source}: {REWARD.say(reward)}" for source, reward in rewards.items()),
        in_all.format(**totals),
        *score.say_upgrades(),
    ]
    if die == 6:
        working.append("A placed 6 draws a Drama card.")
    figures = {"score": score.total, "result": score.grade, **totals, "choices": choices, **_next_grade(score)}
    surprises = [*SPEND.surprises(spend), *BONUS.surprises(bonus), *SETLIST.surprises(setlist)]
    return Calculation(result, figures, working, surprises)


def ratings(rockers: Sequence[Sequence[int]]) -> Calculation:
    """Work out a new band's ratings from each Rocker's ROCK, HOTNESS and SONGWRITING."""
    picks = band_picks(rockers)
    rated = {name: white_number(count) for name, count in picks.items()}
    awesome = sum(count >= WHITE_LINE for count in picks.values())
    working = []
    for at, (name, label) in enumerate(RATINGS.items()):
        addition = " + ".join(str(rocker[at]) for rocker in rockers)
        working.append(f"{label} {rated[name]}: {addition} = {picks[name]} pick spaces")
    if awesome:
        working.append(f"Past the white line: {awesome} Awesome")
    answer = ", ".join(f"{label} {rated[name]}" for name, label in RATINGS.items())
    return Calculation(answer, {"picks": picks, "ratings": rated, "awesome": awesome}, working)
