"""The picker with which Gear, Talents, Managers and Drama cards are described. Importing this file registers it."""

from collections.abc import Mapping
from enum import Enum
from functools import partial
from typing import cast

from companion.core.benefits import Benefit, Bundle, Counted, Gain
from companion.core.box import Box
from companion.core.schema import Path, dotted
from companion.core.text.english import capital, listed
from companion.core.text.matching import find
from companion.core.values import Maybe, Number, Parsed, Text
from companion.forms.pickers import ask, finish_gain, number
from companion.forms.steps import Flow, Option, Step, Takes, choose, numbered, put, signed, with_detail
from companion.forms.teaching import Rows, as_typed
from companion.hair.box import IN_PART, WHOLE
from companion.hair.effects import Group, effects_of
from companion.hair.values import (
    AFTER_SHOW,
    ANYTIME,
    CONDITION,
    DEEDS,
    DIE,
    DRAMA_GIVES,
    FEE,
    GIVES,
    LOSE,
    LOSSES,
    SECOND,
    TESTED,
    WHERE,
    loss_in,
    outcomes_of,
)

Values = dict[str, Parsed]
"""One card's rows, by their last key."""

_SEE_THE_CARD = "see the card"
_USUAL_GAINS = {
    "bonus": "More on the score",
    "volume": "Volume",
    "awesome": "Awesome",
    "fans": "Fans",
    "flyers": "Flyers",
    "boosts": "Boost tokens",
}
_LOSSES = {
    "awesome": "Lose Awesome",
    "fans": "Lose Fans",
    "volume": "Lose Volume",
    "song": "Lose the latest Song",
    "gear": "Lose Gear",
    "rocker": "Replace a Rocker",
    "manager": "Replace the Manager",
    "flyers": "Flyers come down",
}


class More(Enum):
    """An answer that leads to other answers."""

    GAINS = "gains"
    LOSSES = "losses"
    DIE = "die"
    STACK = "stack"
    NOTHING = "nothing"
    TWO_PLACES = "two places"


_REMINDER: Option[str | More] = Option("Something else: a reminder", "note", key="0")
_CARD_EFFECTS: list[Option[str | More]] = [
    *(Option(label, kind) for kind, label in _USUAL_GAINS.items()),
    Option("Another gain…", More.GAINS),
    Option("A loss…", More.LOSSES, key="-"),
    _REMINDER,
]
_DIE_EFFECTS: list[Option[str | More]] = [Option("Changes a die", More.DIE), Option("Stacks a die", More.STACK)]
_DRAMA_EFFECTS: list[Option[str | More]] = [
    *(Option(label, LOSE + kind) for kind, label in _LOSSES.items()),
    Option("Another loss…", More.LOSSES),
    Option("A gain…", More.GAINS, key="+"),
    _REMINDER,
]


def _one_effect(prompt: str, options: list[Option[str | More]], *, is_drama: bool) -> Flow[Gain | More]:
    """A gain or a loss, or the `More` that is neither."""
    gains = (DRAMA_GIVES if is_drama else GIVES).gains
    kind = yield from choose(prompt, options)
    if kind is More.GAINS:
        sorts = {key: sort for key, sort in gains.sorts.items() if key not in ("bonus", "note") and LOSE not in key}
        kind = yield from choose("Which gain?", signed(Option(sort.label, key) for key, sort in sorts.items()))
    elif kind is More.LOSSES:
        kind = yield from choose("Which loss?", signed(Option(sort.label, LOSE + key) for key, sort in LOSSES.items()))
    if isinstance(kind, More):
        return kind
    if kind == "note":
        return Gain("note", 1, ((yield from _reminder()),))
    if kind == "bonus":
        return Counted(kind, (yield from number(Number(1, usual=range(1, 7)), "How much does it add?")))
    return (yield from finish_gain(gains, kind, None))


def _reminder() -> Flow[str]:
    options = [Option("Just remind us of the card", _SEE_THE_CARD)]
    return put(
        Step("What should the reminder say?", options, partial(as_typed, Text()), "then Enter", takes=Takes.TEXT)
    )


def _grown(outcomes: Benefit, gain: Gain, how: str) -> Benefit:
    if how == "or" or not outcomes:
        return (*outcomes, (gain,))
    return (*outcomes[:-1], (*outcomes[-1], gain))


def as_rows(outcomes: Benefit) -> Values:
    """Losses alone go in `loses`, and anything else in `gives`."""
    losses = [[loss_in(gain) for gain in side] for side in outcomes]
    if not outcomes or not all(map(all, losses)):
        return {"gives": outcomes, "loses": None}
    sides: list[Bundle] = [tuple(filter(None, side)) for side in losses]
    return {"gives": None, "loses": tuple(sides)}


_YES = Option("Yes, remember it", "yes", key="y")
_GROWING = [Option("…and also", "and", key="+"), Option("…or instead", "or", key="/")]
_AGAIN = Option("Another effect in its place", "again", key="x")
_NEXT_PROMPTS = {"and": "And what as well?", "or": "Or what?", "again": "What does it do?"}


def drama_outcomes(yes: str, outcomes: Benefit | None = None) -> Flow[Benefit]:
    """All that a Drama card does. `yes` labels the answer that this is all."""
    how = "again" if outcomes is None else ""
    outcomes = outcomes or ()
    while True:
        if how:
            nothing: list[Option[str | More]] = [Option("Nothing", More.NOTHING, key="-")] if how == "again" else []
            effect = yield from _one_effect(_NEXT_PROMPTS[how], [*_DRAMA_EFFECTS, *nothing], is_drama=True)
            kept = () if how == "again" else outcomes
            outcomes = _grown(kept, effect, how) if isinstance(effect, Gain) else ()
        options = [Option(yes, "yes", key="y"), *(_GROWING if outcomes else []), _AGAIN]
        how = yield from choose("Is that all?", options, 0, detail=[capital(GIVES.say(outcomes))])
        if how == "yes":
            return outcomes


def conditions() -> list[Option[str]]:
    """A Drama card's colours, with the keys that the locations have in a turn."""
    return numbered([*(Option(capital(deed), at) for at, deed in DEEDS.items()), Option("DUUUDE", "any")])


def describe_drama(box: Box, card: Path, condition: str | None = None) -> Flow[Rows]:
    title = box.schema.question(dotted(card))[0]
    gives, loses = box.get(*card, "gives"), box.get(*card, "loses")
    known = None if gives is None and loses is None else outcomes_of(gives, loses)
    if condition is None and known is None:
        condition = box.get(*card, "at")
    condition = condition or (yield from choose(f"{title}: “If you…”?", conditions()))
    detail = [f"{title} ({CONDITION.say(condition)})"]
    outcomes = yield from with_detail(detail, drama_outcomes(_YES.label, known))
    return _rows(card, {"at": condition, **as_rows(outcomes)})


def _rows(card: Path, values: Mapping[str, Parsed]) -> Rows:
    return {(*card, key): value for key, value in values.items()}


def _when(prompt: str) -> Flow[str]:
    places = [Option(capital(WHERE.say(place)), place) for place in DEEDS]
    options: list[Option[str | More]] = [
        *places,
        Option("With any die (white)", "any"),
        Option("After a Show", AFTER_SHOW),
        Option("Two things in one round…", More.TWO_PLACES),
        Option("At any time, with no die", ANYTIME),
    ]
    when = yield from choose(prompt, options)
    if isinstance(when, str):
        return when
    first = yield from choose("A die at which place?", places)
    second = yield from choose("And in the same round, one at which?", places)
    return f"{first}+{second}"


def _die_change() -> Flow[str]:
    labels = {"any": "To anything", "up": "Up by 1", "down": "Down by 1", "step": "Up or down by 1"}
    options = [*(Option(label, word) for word, label in labels.items()), Option("One value into another…", "")]
    if change := (yield from choose("How does it change the die?", options)):
        return change
    was = yield from ask(DIE, "Which value does it change?")
    return f"{was}:{(yield from ask(DIE, 'Into which?'))}"


class _Description:
    """A Gear token, a Talent or a Manager, as far as it has been described."""

    def __init__(self, box: Box, card: Path, start: Mapping[str, Parsed]) -> None:
        self._box, self._card = box, card
        self._is_manager = card[0] == "managers"
        known = {path[-1]: box.get(*path) for path in box.schema.rows_at(dotted(card))}
        self._values: Values = {**start, **{key: value for key, value in known.items() if value is not None}}
        self._ability = ""
        """The ending of the rows that are being asked for."""

    def _get(self, key: str) -> Parsed:
        return self._values.get(key + self._ability)

    @property
    def _has_second(self) -> bool:
        return any(self._values.get(key + SECOND) for key in ("gives", "loses", "die"))

    def _set(self, **values: Parsed) -> None:
        self._values |= {key + self._ability: value for key, value in values.items()}

    def run(self) -> Flow[Rows]:
        title = self._box.schema.question(dotted(self._card))[0]
        yield from with_detail([title], self._fill_gaps())
        while True:
            box = self._box.with_rows(self._as_rows())
            said = [f"{title}: {listed(effects_of(box, cast(Group, self._card[0]), self._card[1]), 'or')}"]
            if self._has_second:
                said.append(f"A change is to the {'second' if self._ability else 'first'} ability.")
            said += [f"⚠ {doubt.naming(lambda _: 'It')}" for doubt in box.doubts_since(self._box)]
            change = yield from choose("Is that what the cardboard says?", self._changes(), 0, detail=said)
            if change == "yes":
                return self._as_rows()
            yield from with_detail(said, self._change(change))

    def _as_rows(self) -> Rows:
        values = dict(self._values)
        if self._card[0] == "gear" and values.get("gives") is None:
            values["gives"] = ()
        return _rows(self._card, values)

    def _fill_gaps(self) -> Flow[None]:
        if not self._is_manager and self._get("at") is None:
            self._set(at=(yield from _when("Where does it work (its colour)?")))
        if self._is_manager and self._get("fee") is None:
            self._set(fee=(yield from ask(FEE, "The fee in Volume?")))
        if all(self._get(key) is None for key in ("gives", "loses", "die")):
            yield from self._add_effect("again")
            if self._is_manager and not self._get("die"):
                self._set(at=(yield from _when("When can it be used?")))

    def _add_effect(self, how: str) -> Flow[None]:
        outcomes = outcomes_of(self._get("gives"), self._get("loses"))
        if how == "again":
            outcomes = ()
            self._set(die="" if self._get("die") else None)
        options = _CARD_EFFECTS if how == "or" else [*_CARD_EFFECTS, *_DIE_EFFECTS]
        effect = yield from _one_effect(_NEXT_PROMPTS[how], options, is_drama=False)
        if isinstance(effect, Gain):
            outcomes = _grown(outcomes, effect, how)
        else:
            self._set(die="stack" if effect is More.STACK else (yield from _die_change()))
        self._set(**as_rows(outcomes))

    def _changes(self) -> list[Option[str]]:
        has_outcomes = self._get("gives") or self._get("loses")
        options = [_YES, *(_GROWING if has_outcomes else _GROWING[:1])]
        if not self._is_manager:
            options.append(Option("No trash can" if self._get("once") else "It has a trash can", "once", key="t"))
            options.append(Option("How often…", "often", key="o"))
        elif self._ability:
            options.append(Option("Change the first ability…", "first", key="s"))
            options.append(Option("No second ability", "no second", key="n"))
        else:
            options.append(
                Option("Change the second ability…" if self._has_second else "A second ability…", "second", key="s")
            )
        if any(gain.kind == "bonus" for side in self._get("gives") or () for gain in side):
            options.append(Option("Only for one rating…", "tests", key="r"))
        return [*options, Option("Fee…", "fee", key="f"), Option("Where…", "at", key="w"), _AGAIN]

    def _change(self, what: str) -> Flow[None]:
        match what:
            case "once":
                self._set(once=not self._get("once"), often=None)
            case "often":
                often, optional = yield from choose("How often does it work?", _HOW_OFTEN)
                self._set(often=often, optional=optional, once=False if self._get("once") else None)
            case "tests":
                self._set(tests=(yield from ask(Maybe(TESTED, "whatever is tested"), "Which rating does it add to?")))
            case "fee":
                self._set(fee=(yield from ask(FEE, "The fee in Volume?")))
            case "at":
                if self._has_second and self._values.get("at" + SECOND) is None:  # it has followed the first so far
                    self._values["at" + SECOND] = self._values.get("at") or "any"
                self._set(at=(yield from _when("Where or when does it work?")))
            case "second":
                self._ability, is_new = SECOND, not self._has_second
                yield from self._fill_gaps()
                if is_new and self._get("at") is None and self._values.get("at"):
                    self._set(at="any")
            case "first":
                self._ability = ""
            case "no second":
                self._values |= {key: None for key in self._values if key.endswith(SECOND)}
                self._ability = ""
            case _:
                yield from self._add_effect(what)


_HOW_OFTEN: list[Option[tuple[str | None, bool | None]]] = [
    Option("Every time", (None, None)),
    Option("Once a round", ("round", None)),
    Option("Whenever we choose", (None, True)),
    Option("Once a round, when we choose", ("round", True)),
]


def as_in_rulebook(box: Box, card: Path) -> Values:
    """What the rulebook says of a card."""
    group, name = card
    cards = WHOLE.get(group, {}) | IN_PART.get(group, {})
    stored = cards.get(find(name, cards) or "", {})
    return {key: box.schema.row(dotted((*card, key))).kind.load(value) for key, value in stored.items()}


def describe_card(box: Box, card: Path, start: Mapping[str, Parsed] | None = None) -> Flow[Rows]:
    """Asks for what the box, the rulebook and `start` leave open, and reads the whole card back."""
    return _Description(box, card, as_in_rulebook(box, card) | dict(start or {})).run()
