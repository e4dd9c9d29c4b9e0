"""Describes what Gear, Talents, Managers and Drama cards do, and reads those effects from the box.

An *outcome* is a bundle of gains and losses, such as `volume:2+lose-fans:25`. Several outcomes are a choice.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion.core.benefits import NOTE, Benefit, Benefits, Bundle, Gain, Gains, GainType
from companion.core.box import Box
from companion.core.errors import Missing, Unreadable
from companion.core.schema import dotted
from companion.core.text.english import listed, printed_name, some
from companion.core.text.matching import find
from companion.core.text.quoting import split
from companion.core.text.user_text import cited
from companion.core.values import PLAIN, Digit, Kind, Parsed, Reading, Word
from companion.hair.rulebook import DEEDS, LOCATIONS, RATINGS, ROLES, VENUES
from companion.hair.values import DIE, GAINS, INSTRUMENT, REWARD_GAINS, WHERE, PrintedBenefits

if TYPE_CHECKING:  # the calculators start without it
    from companion.core.table import AnyTable

Group = Literal["gear", "talents", "managers"]
GROUPS: tuple[Group, ...] = ("gear", "talents", "managers")
AFTER_SHOW, ANYTIME = "after-show", "anytime"
SECOND = "2"
"""The suffix of the rows that describe a Manager's second ability."""
LOSE = "lose-"
"""The prefix that turns a kind of gain into a loss, as in `lose-fans`."""
LOSSES = {
    **{kind: GAINS[kind] for kind in ("awesome", "fans", "volume")},
    "song": GainType("Song"),
    "gear": GainType("Gear"),
    "rocker": GainType("Rocker", details=(INSTRUMENT,), plain="Any Rocker"),
    "manager": GainType("Manager"),
    **{kind: GAINS[kind] for kind in ("flyers", *RATINGS, "groupie")},
    "talent": GainType("Talent"),
}
CARD_GAINS = REWARD_GAINS | {
    "gear": GAINS["gear"]._replace(plain="Drawn from the bag"),
    "song": GAINS["song"]._replace(plain="", needs_details=True),
}
_DIE_CHANGES = {
    "any": "turns the die to any number",
    "up": "turns the die up by 1",
    "down": "turns the die down by 1",
    "step": "turns the die up or down by 1",
    "stack": "stacks the die on a rival's",
}
_BONUS_GIVES = {"practice": "volume", "print": "flyers", "party": "boosts"}
"""What a bonus adds to at each location where no score is made."""
_TESTED_AT = {"song": ("songwriting",), "any": tuple(RATINGS)} | dict.fromkeys(("show", *VENUES), ("rock", "hotness"))


class _Timing(Word):
    """The value type for when a card works, such as `song`, `after-show` or `party+show` (both in one round)."""

    def __init__(self) -> None:
        super().__init__("place", {**WHERE.labels, AFTER_SHOW: "after a Show", ANYTIME: "at any time, with no die"})

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        if len(places := split(raw, "+", 1)) == 1:
            return super().parse(raw, reading)
        both = [WHERE.parse(each, reading) for each in places]
        if "any" in both:
            raise Unreadable(f"{cited(raw)} does not name two places, as party+show does.")
        return "+".join(both)

    def say(self, value: str) -> str:
        return (
            f"if you go to {listed(map(WHERE.say, value.split('+')))} in one round"
            if "+" in value
            else super().say(value)
        )


class _Condition(_Timing):
    """What a band must have done in the round for a Drama card to hit it."""

    def say(self, value: str) -> str:
        if value in ("any", ANYTIME):
            return "DUUUDE"
        return f"if you {listed(DEEDS.get(each) or f'performed at {LOCATIONS[each]}' for each in places_of(value))}"


def places_of(when: str) -> list[str]:
    """Split a card's `at` value into its locations: "party+show" gives ["party", "show"]."""
    return when.replace(AFTER_SHOW, "show").split("+")


def works_at(when: str, location: str, visited: Sequence[str] = ()) -> bool:
    """Return whether a card whose `at` value is `when` applies to a die at `location`, after dice at `visited`."""
    first, *second = places_of(when)
    if not second:
        return first in (location, "any") or (first == "show" and location in VENUES)
    orders = ((first, second[0]), (second[0], first))
    return any(works_at(now, location) and any(works_at(before, each) for each in visited) for now, before in orders)


def meets_condition(condition: str, visited: Sequence[str]) -> bool:
    """Return whether a band that went to the visited locations meets a Drama card's condition."""
    if condition in ("any", ANYTIME):
        return True
    return any(works_at(condition, location, visited[:at]) for at, location in enumerate(visited))


class _DieChange(Kind[str]):
    """What a card does to a die before it is placed: a word such as `up`, or `1:6` for turning a 1 into a 6."""

    placeholder = "|".join([*_DIE_CHANGES, "N:N"])

    def parse(self, raw: str, reading: Reading = PLAIN) -> str:
        if len(faces := split(raw, ":", 1)) == 1:
            return Word("change to a die", _DIE_CHANGES).parse(raw, reading)
        before, after = map(DIE.parse, faces)
        if before == after:
            raise Unreadable(f"{cited(raw)} changes nothing. Give the die as rolled and as placed, such as 1:6.")
        return f"{before}:{after}"

    def say(self, value: str) -> str:
        return _DIE_CHANGES.get(value) or "turns a {} into a {}".format(*value.split(":"))

    def words(self, table: "AnyTable | None") -> Sequence[str]:
        return list(_DIE_CHANGES)


def faces_after(change: str, rolled: Iterable[int]) -> list[int]:
    """Return the sorted faces that `change` can make from any die in `rolled`: "up" and [2, 6] give [3]."""
    faces: set[int] = set()
    for was in rolled:
        by_word = {"any": range(1, 7), "up": [was + 1], "down": [was - 1], "step": [was - 1, was + 1]}
        faces |= set([int(change[-1])] if change.startswith(f"{was}:") else by_word.get(change, [])) - {was}
    return sorted(faces & set(range(1, 7)))


def say_gear(gain: Gain) -> str:
    return f"the Gear {printed_name(gain.details[0])}" if gain.details else f"{gain.amount} Gear"


def say_loss(loss: Gain) -> str:
    """Return a loss as a card would put it: "lose 50 Fans", "replace the drummer"."""
    kind, amount, details = loss
    if kind == "rocker":
        return f"replace the {ROLES[details[0]]}" if details else f"replace {some(amount, 'Rocker')}"
    if kind == "manager":
        return "replace the Manager"
    if kind == "song":
        return "lose the latest Song" if amount == 1 else f"lose the {amount} latest Songs"
    if kind == "flyers":
        return f"take down {some(amount, 'Flyer')}"
    if kind in ("talent", "groupie"):
        return f"lose {some(amount, LOSSES[kind].label)}"
    return f"lose {amount} {LOSSES[kind].label}"


def as_loss(gain: Gain) -> Gain | None:
    """Convert a gain such as `lose-fans:25` to the amount lost, `fans:25`. Return None for a real gain."""
    return gain._replace(kind=gain.kind.removeprefix(LOSE)) if gain.kind.startswith(LOSE) else None


def as_outcome(losses: Bundle) -> Bundle:
    return tuple(loss if loss.kind == "note" else loss._replace(kind=LOSE + loss.kind) for loss in losses)


def outcomes_of(gives: Benefit | None, loses: Benefit | None) -> Benefit:
    """Merge a card's `gives` and `loses` rows into outcomes: one for each pairing of their alternatives."""
    if not loses:
        return gives or ()
    return tuple((*as_outcome(lost), *gained) for lost in loses for gained in gives or [()])


class _GainsAndLosses(Gains):
    def say(self, value: Gain) -> str:
        if loss := as_loss(value):
            return say_loss(loss)
        if value.kind == "bonus":
            return f"+{super().say(value)}"
        if value.kind == "note":
            return f"remember: {value.details[0]}"
        return say_gear(value) if value.kind == "gear" else super().say(value)


class Outcomes(Benefits):
    """The value type for a card's outcomes, which may hold any loss and the kinds of gain in `gains`."""

    def __init__(self, gains: Mapping[str, GainType]) -> None:
        super().__init__({})
        self.gains = _GainsAndLosses({**gains, **{LOSE + kind: sort for kind, sort in LOSSES.items()}})


class _PrintedOutcomes(Outcomes, PrintedBenefits):
    pass


class _Losses(PrintedBenefits):
    def say(self, value: Benefit) -> str:
        return GIVES.say(tuple(map(as_outcome, value)))


GIVES = _PrintedOutcomes({"bonus": GainType("to the die's total", range(1, 7))} | CARD_GAINS)
DRAMA_GIVES = _PrintedOutcomes(CARD_GAINS)
LOSES = _Losses({**LOSSES, "note": NOTE})
WHEN, CONDITION, DIE_CHANGE = _Timing(), _Condition(), _DieChange()
OFTEN = Word("frequency", {"always": "every time", "round": "once a round", "once": "one use"})
FEE = Digit(0, 9)


def has_gain(outcomes: Benefit | None, *kinds: str) -> bool:
    """Return whether any of the outcomes holds a gain of one of these kinds."""
    return any(gain.kind in kinds for side in outcomes or () for gain in side)


class Effect(NamedTuple):
    """What a Gear token, a Talent or a Manager does, when, and at what fee. A card can have several to choose from."""

    at: str
    outcomes: Benefit
    """All that the card gives and takes, its bonus included."""
    bonus_kinds: tuple[str, ...]
    """The kinds of gain that add to a score or an amount, and are not given to the band."""
    tests: str
    """The rating that a score must use for the bonus to apply, such as "rock", or "" for any."""
    often: str
    fee: int
    die: str
    is_optional: bool
    """Whether the player chooses when to use the card. If not, it applies automatically."""

    def bonus(self, tested: str | None) -> int:
        """Return what the card adds to a score using the rating `tested`, or for None to an amount such as Volume."""
        if len(self.outcomes) != 1 or self.tests not in ("", tested) or self.at == AFTER_SHOW:
            return 0
        if tested is None and self.at == "any":  # white cards add only to scores
            return 0
        kinds = [kind for kind in ("bonus", tested) if kind in self.bonus_kinds]
        return sum(gain.amount for gain in self.outcomes[0] if gain.kind in kinds)

    @property
    def has_bonus(self) -> bool:
        return has_gain(self.outcomes, *self.bonus_kinds)

    @property
    def rewards(self) -> Benefit:
        """Return the card's outcomes with the bonus removed, or () if any outcome consists of the bonus alone."""
        sides = tuple(tuple(gain for gain in side if gain.kind not in self.bonus_kinds) for side in self.outcomes)
        return sides if all(sides) else ()

    @property
    def stacks(self) -> bool:
        return self.die == "stack"

    @property
    def turns_die(self) -> bool:
        return self.die not in ("", "stack")

    @property
    def needs_no_die(self) -> bool:
        return self.at == ANYTIME or (self.at == "any" and self.is_optional and not (self.die or self.has_bonus))

    @property
    def does(self) -> str:
        """Describe what the card does, such as "get 2 Volume", without when or at what price."""
        parts = [DIE_CHANGE.say(self.die)] if self.die else []
        if self.outcomes:
            kinds = {"bonus": _BONUS_GIVES.get(self.at, "bonus")}
            sides = tuple(
                tuple(each._replace(kind=kinds.get(each.kind, each.kind)) for each in side) for side in self.outcomes
            )
            is_got = any(
                each.kind in CARD_GAINS and each.kind not in ("note", *self.bonus_kinds) for each in sides[0][:1]
            )
            gives = f"get {GIVES.say(sides)}" if is_got else GIVES.say(sides)
            parts.append(f"{gives} if the Show uses {RATINGS[self.tests]}" if self.tests else gives)
        return ", and ".join(parts) or "nothing"

    @property
    def hint(self) -> str:
        """Describe what the card does, its fee and whether that uses it up, for a menu."""
        does = f"pay {self.fee} Volume: {self.does}" if self.fee else self.does
        return f"{does}, then it is used up" if self.often == "once" else does

    def __str__(self) -> str:
        terms = [WHEN.say(self.at)]
        if "+" not in self.at:
            terms.append(OFTEN.say(self.often))
        if self.fee:
            terms.append(f"if you pay {self.fee} Volume")
        elif self.is_optional and self.often != "once":
            terms.append("if you like")
        return f"{self.does} ({', '.join(terms)})"


def is_described(box: Box, group: str, name: str) -> bool:
    """Return whether the box knows anything about the card, even if not enough to apply it."""
    return find(name, box.names(group)) is not None


def is_fully_described(box: Box, group: Group, name: str) -> bool:
    """Return whether the box has all the rows that are needed to apply a card."""
    try:
        return (group, name) in box.memo or (is_described(box, group, name) and bool(effects_of(box, group, name)))
    except Missing:
        return False


def effects_of(box: Box, group: Group, name: str) -> tuple[Effect, ...]:
    """Return a card's alternative effects, or raise `Missing` if the box does not describe it fully.

    A Manager has one for each ability. A choice that involves a bonus is split into one for each alternative, since the
    player must choose before scoring. Gear whose alternatives all give more than a bonus is not split: the player
    chooses afterwards.
    """
    known: tuple[Effect, ...] | None = box.memo.get((group, name))
    if known:
        return known
    if not is_described(box, group, name):
        raise box.missing(dotted((group, name)))
    has_second = group == "managers" and any(box.get(group, name, row + SECOND) for row in ("gives", "loses", "die"))
    ways: list[Effect] = []
    for suffix in ("", SECOND) if has_second else ("",):
        effect = _read_ability(box, group, name, suffix)
        if len(effect.outcomes) > 1 and effect.has_bonus and not (group == "gear" and effect.rewards):
            ways += [effect._replace(outcomes=(side,), is_optional=True) for side in effect.outcomes]
        else:
            ways.append(effect)
    known = box.memo[group, name] = tuple(ways)
    return known


def _read_ability(box: Box, group: Group, name: str, suffix: str) -> Effect:
    """Read one ability from a card's rows in the box. `suffix` is `SECOND` for a Manager's second."""

    def row(key: str) -> Parsed:
        if key == "die" and box.own((group, name, "gives")) is not None:
            return box.own((group, name, key + suffix))  # the rulebook's Roadie adds nothing to the user's own
        return box.get(group, name, key + suffix)

    is_manager = group == "managers"
    at = (row("at") or box.get(group, name, "at") or "any") if is_manager else box.need(group, name, "at")
    if row("gives") is None and not (row("loses") or row("die")):
        box.need(group, name, "gives" + suffix)
    often = "once" if row("once") else row("often") or ("round" if is_manager or "+" in at else "always")
    fee, die = row("fee") or 0, row("die") or ""
    # A rating that no score tests there moves its marker, but never for Gear that goes with a die.
    ratings = tuple(RATINGS) if group == "gear" and at not in (AFTER_SHOW, ANYTIME) else _TESTED_AT.get(at, ())
    is_optional = bool(is_manager or fee or die or often == "once" or at == ANYTIME or row("optional"))
    outcomes = outcomes_of(row("gives"), row("loses"))
    return Effect(at, outcomes, ("bonus", *ratings), row("tests") or "", often, fee, die, is_optional)
