"""What a Gear token, a Talent or a Manager does, read from the rows of a game's box."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.core.benefits import Benefit, Bundle
from companion.core.box import Box
from companion.core.errors import Missing
from companion.core.schema import dotted
from companion.core.text.matching import find
from companion.core.values import Parsed
from companion.hair import rulebook
from companion.hair.values import (
    AFTER_SHOW,
    ANYTIME,
    DIE_CHANGE,
    GIVES,
    OFTEN,
    SECOND,
    WHEN,
    outcomes_of,
    places_of,
)

Group = Literal["gear", "talents", "managers"]
_TESTED_AT = {"song": ("songwriting",), "any": tuple(rulebook.RATINGS)} | dict.fromkeys(
    ("show", *rulebook.VENUES), ("rock", "hotness")
)
"""The ratings that a score can test at each place."""


def _is_at(place: str, location: str) -> bool:
    return place in (location, "any") or (place == "show" and location in rulebook.VENUES)


def works_at(where: str, location: str, earlier: Sequence[str] = ()) -> bool:
    """Whether a card works with a die at the location, for a band that went to the `earlier` ones in this round."""
    first, *second = places_of(where)
    if not second:
        return _is_at(first, location)
    orders = ((first, second[0]), (second[0], first))
    return any(_is_at(now, location) and any(_is_at(before, each) for each in earlier) for now, before in orders)


def has_done(condition: str, visited: Sequence[str]) -> bool:
    """Whether a band that went to these locations meets a Drama card's condition."""
    if condition in ("any", ANYTIME):
        return True
    return any(works_at(condition, location, visited[:at]) for at, location in enumerate(visited))


class Effect(NamedTuple):
    """One way to use a card."""

    at: str
    outcomes: Benefit
    """What it gives and takes, bonus included. Several sides are the player's choice."""
    score_kinds: tuple[str, ...]
    """The kinds of gain that add to a score or an amount, and are not given to the band."""
    tests: str = ""
    often: str = "always"
    fee: int = 0
    die: str = ""
    is_optional: bool = False
    """It works only when its player says so."""

    def bonus(self, tested: str | None) -> int:
        """What it adds to a score that tests a rating, or else to an amount. White cards add only to scores."""
        if len(self.outcomes) != 1 or self.tests not in ("", tested) or self.at == AFTER_SHOW:
            return 0
        if tested is None and self.at == "any":
            return 0
        counted = [kind for kind in ("bonus", tested) if kind in self.score_kinds]
        return sum(gain.amount for gain in self.outcomes[0] if gain.kind in counted)

    @property
    def has_bonus(self) -> bool:
        return any(gain.kind in self.score_kinds for side in self.outcomes for gain in side)

    @property
    def rewards(self) -> Benefit:
        """The outcomes without the bonus. There are none if that leaves a side empty."""
        sides = tuple(without(side, *self.score_kinds) for side in self.outcomes)
        return sides if all(sides) else ()

    @property
    def needs_no_die(self) -> bool:
        """Whether it can be used between placements."""
        return self.at == ANYTIME or (self.at == "any" and self.is_optional and not (self.die or self.has_bonus))

    @property
    def does(self) -> str:
        """Such as "2 on the score", with neither when nor at what price."""
        deeds = [DIE_CHANGE.say(self.die)] if self.die else []
        if self.outcomes:
            tested = f" if {rulebook.RATINGS[self.tests]} is tested" if self.tests else ""
            deeds.append(GIVES.say(self.outcomes) + tested)
        return ", and ".join(deeds) or "nothing"

    @property
    def for_fee(self) -> str:
        return f" for {self.fee} Volume" if self.fee else ""

    def __str__(self) -> str:
        terms = [WHEN.say(self.at)]
        if self.often != "always" and "+" not in self.at:
            terms.append(OFTEN.say(self.often))
        if self.fee:
            terms.append(f"for {self.fee} Volume")
        elif self.is_optional and self.often != "once" and not self.die:
            terms.append("if wanted")
        return f"{self.does} ({', '.join(terms)})"


def without(bundle: Bundle, *kinds: str) -> Bundle:
    return tuple(gain for gain in bundle if gain.kind not in kinds)


def is_described(box: Box, group: str, name: str) -> bool:
    return find(name, box.names(group)) is not None


def can_act(box: Box, group: Group, name: str) -> bool:
    """Whether the box says enough of the card, and not just some of its rows."""
    if not is_described(box, group, name):
        return False
    try:
        effects_of(box, group, name)
    except Missing:
        return False
    return True


def effects_of(box: Box, group: Group, name: str) -> tuple[Effect, ...]:
    """Each way to use the card: a Manager's abilities, and the sides of a choice that has to be made before a score.

    Raises `Missing` if the box does not say enough.
    """
    if not is_described(box, group, name):
        raise box.missing(dotted((group, name)))
    abilities = [_ability(box, group, name, "")]
    if group == "managers" and any(box.get(group, name, row + SECOND) for row in ("gives", "loses", "die")):
        abilities.append(_ability(box, group, name, SECOND))
    return tuple(way for ability in abilities for way in _ways(ability, group))


def _ability(box: Box, group: Group, name: str, ability: str) -> Effect:
    def row(key: str) -> Parsed:
        if key == "die" and box.own((group, name, "gives")) is not None:
            return box.own((group, name, key + ability))  # a Roadie that the user has described is theirs alone
        return box.get(group, name, key + ability)

    is_manager = group == "managers"
    at = (row("at") or box.get(group, name, "at") or "any") if is_manager else box.need(group, name, "at")
    if row("gives") is None and not (row("loses") or row("die")):
        box.need(group, name, "gives" + ability)
    often = row("often") or ("round" if is_manager or "+" in at else "always")
    if row("once"):
        often = "once"
    fee, die = row("fee") or 0, row("die") or ""
    return Effect(
        at,
        outcomes_of(row("gives"), row("loses")),
        score_kinds=("bonus", *_ratings_for_scores(group, at)),
        tests=row("tests") or "",
        often=often,
        fee=fee,
        die=die,
        is_optional=bool(is_manager or fee or die or often == "once" or at == ANYTIME or row("optional")),
    )


def _ratings_for_scores(group: Group, at: str) -> tuple[str, ...]:
    """The ratings whose points add to a score. Any other moves its marker, though never for Gear that goes with a die."""
    if group == "gear" and at not in (AFTER_SHOW, ANYTIME):
        return tuple(rulebook.RATINGS)
    return _TESTED_AT.get(at, ())


def _ways(effect: Effect, group: Group) -> list[Effect]:
    """Gear with a choice in which each side gives something besides a bonus owes that choice afterwards."""
    is_chosen_first = len(effect.outcomes) > 1 and effect.has_bonus and not (group == "gear" and effect.rewards)
    if not is_chosen_first:
        return [effect]
    return [effect._replace(outcomes=(side,), is_optional=True) for side in effect.outcomes]
