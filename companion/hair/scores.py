"""Song scores, Performance scores and a Show's rewards, for a whole game, check mode and the calculators alike."""

from typing import NamedTuple

from companion.core.benefits import Benefit, Bundle, Counted
from companion.core.box import Box
from companion.core.limits import clamp
from companion.hair.box import ONE_REWARD
from companion.hair.rulebook import FIRST_SPACE_BONUS, QUALITIES, QUALITY_SCORES, RESULTS, VOLUME_PER_POINT

GRADES = QUALITIES | RESULTS
"""The printed name of each Song quality and each Show result."""
HEADLINER: Benefit = ((Counted("awesome", 1),),)

GradeChart = dict[str, int]
"""The lowest score for each grade, from the worst grade to the best."""


class GradedScore(NamedTuple):
    """A Song's or a Show's score: the terms that add up to it, and the thresholds for grades such as "hit"."""

    parts: dict[str, int]
    chart: GradeChart

    @property
    def total(self) -> int:
        return sum(self.parts.values())

    @property
    def grade(self) -> str:
        """Return the key of the best grade that the total reaches."""
        (worst, *better), total = self.chart, self.total
        return next((grade for grade in reversed(better) if total >= self.chart[grade]), worst)

    @property
    def working(self) -> str:
        """Return the addition as text, such as "4 die + 3 ROCK", without the parts that are 0."""
        return " + ".join(f"{value} {name}" for name, value in self.parts.items() if value).replace("+ -", "− ")

    @property
    def upgrades(self) -> dict[str, int]:
        """Return how much more Volume each better grade would cost."""
        (_, *better), total = self.chart.items(), self.total
        return {grade: (least - total) * VOLUME_PER_POINT for grade, least in better if least > total}

    def say_upgrades(self) -> list[str]:
        return [f"{volume} more Volume: {GRADES[grade]}" for grade, volume in self.upgrades.items()]


def song_score(die: int, songwriting: int, first: bool, spend: int, bonus: int) -> GradedScore:
    parts = {"die": die, "SONGWRITING": songwriting, "for being first": FIRST_SPACE_BONUS if first else 0}
    return GradedScore(parts | {"for Volume": spend // VOLUME_PER_POINT, "bonus": bonus}, QUALITY_SCORES)


def show_score(
    chart: GradeChart, tested: str, die: int, rating: int, flyers: int, spend: int, bonus: int
) -> GradedScore:
    """Return a Show's score. `tested` is the rating's name, used only as a label, and `rating` is its value."""
    parts = {"die": die, tested: rating, "Flyer" if flyers == 1 else "Flyers": flyers}
    return GradedScore(parts | {"for Volume": spend // VOLUME_PER_POINT, "bonus": bonus}, chart)


def show_chart(box: Box, card: str) -> GradeChart:
    return {"sucked": 0, "rocked": box.need("shows", card, "rocked"), "kicked-ass": box.need("shows", card, "kicked")}


def known_rewards(box: Box, card: str) -> dict[str, Benefit]:
    """Return a Show's reward for each result, leaving out the rewards that the box does not know."""
    if (row := box.get("shows", card, "rewards")) is not None:
        return dict(zip(RESULTS, row, strict=True))
    return {result: one for result in RESULTS if (one := box.get(ONE_REWARD, card, result)) is not None}


def show_rewards(box: Box, card: str, result: str, setlist_songs: int) -> dict[str, Benefit]:
    """Return a Show's reward for `result` under "Show", and any bonus under "setlist". Raise `Missing` if unknown."""
    known = known_rewards(box, card)
    if result not in known:
        raise box.missing_row(("shows", card, "rewards"))
    earned = {"Show": known[result]}
    if setlist_songs and (setlist := box.need("shows", card, "setlist")):
        _, for_each_song = setlist
        earned["setlist"] = tuple(_multiplied(side, setlist_songs) for side in for_each_song)
    return earned


def _multiplied(bundle: Bundle, count: int) -> Bundle:
    return tuple(gain if gain.details else Counted(gain.kind, clamp(gain.amount * count)) for gain in bundle)
