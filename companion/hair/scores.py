"""What a Show card pays, for the game and for the calculator."""

from companion.core.benefits import Benefit, Bundle, Counted
from companion.core.box import Box
from companion.core.limits import clamp
from companion.core.schema import dotted
from companion.core.text.matching import VERY_CLOSE, find, nearest
from companion.core.text.user_text import checked_text, cited
from companion.hair import rulebook
from companion.hair.box import ONE_REWARD

HEADLINER: Benefit = ((Counted("awesome", 1),),)


def need_card(box: Box, group: str, name: str) -> str:
    """The card's name as the box spells it. One that the box lacks is asked for, with a word on a likely slip."""
    if (known := find(name, box.names(group))) is not None:
        return known
    missing = box.missing(dotted((group, checked_text(name))))
    if group == "shows":
        missing.part = dotted((group, name, "level"))
    if slip := nearest(name, box.names(group), VERY_CLOSE):
        missing.way_on = f"Or did you mean {cited(slip)}?"
    raise missing


def chart(box: Box, card: str) -> dict[str, int]:
    """The least score for each result."""
    return rulebook.result_scores(box.need("shows", card, "rocked"), box.need("shows", card, "kicked"))


def rewards(box: Box, card: str, result: str, matching: int) -> dict[str, Benefit]:
    """The chart's reward, and the setlist bonus for so many matching Songs."""
    earned = {"Show": _reward(box, card, result)}
    if matching and box.need("shows", card, "setlist"):
        _, for_each_song = box.need("shows", card, "setlist")
        earned["setlist"] = tuple(_times(side, matching) for side in for_each_song)
    return earned


def known_rewards(box: Box, card: str) -> dict[str, Benefit]:
    """By result: all three from their row, or those that were given one at a time."""
    if (row := box.get("shows", card, "rewards")) is not None:
        return dict(zip(rulebook.RESULTS, row, strict=True))
    return {result: one for result in rulebook.RESULTS if (one := box.get(ONE_REWARD, card, result)) is not None}


def _reward(box: Box, card: str, result: str) -> Benefit:
    known = known_rewards(box, card)
    if result not in known:
        missing = box.missing_row(("shows", card, "rewards"))
        missing.part = dotted((ONE_REWARD, card, result))
        raise missing
    return known[result]


def _times(bundle: Bundle, count: int) -> Bundle:
    """Each amount multiplied. A reminder stays as it is."""
    return tuple(gain if gain.details else Counted(gain.kind, clamp(gain.amount * count)) for gain in bundle)
