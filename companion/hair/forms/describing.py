"""The questions with which a player describes a Gear token, a Talent, a Manager or a Drama card."""

from collections.abc import Mapping
from enum import Enum
from functools import partial
from typing import cast

from companion.core.benefits import Benefit, Counted, Gain
from companion.core.box import Box
from companion.core.schema import RowPath, dotted
from companion.core.text.english import capital, listed
from companion.core.text.matching import find
from companion.core.values import FreeText, Maybe, Number, Parsed
from companion.forms.pickers import as_typed, ask, finish_gain, number
from companion.forms.steps import Flow, Option, Step, Takes, choose, numbered, put, signed, with_detail, with_id
from companion.forms.teaching import Rows
from companion.hair import effects
from companion.hair.box import PARTIAL_CARDS, WHOLE_CARDS
from companion.hair.effects import GIVES, LOSE, LOSSES, SECOND, Group, as_loss, has_gain, outcomes_of
from companion.hair.rulebook import DEEDS
from companion.hair.values import DIE, GAINS, TESTED, WHERE

_CardRows = dict[str, Parsed]
"""One card's values in the box by the row's name, such as {"at": "song", "fee": 1}."""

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


class _FollowUp(Enum):
    """An answer to "What does it do?" that is not itself a gain or a loss, such as "Changes a die"."""

    GAINS = "gains"
    LOSSES = "losses"
    DIE = "die"
    STACK = "stack"
    NOTHING = "nothing"


EffectOptions = list[Option[str | _FollowUp]]
_REMINDER = Option("Something else: a reminder", "note", key="0")
_CARD_EFFECTS: EffectOptions = [
    Option("More on the score", "bonus"),
    *(Option(GAINS[kind].label, kind) for kind in ("volume", "awesome", "fans", "flyers", "boosts")),
    Option("Another gain…", _FollowUp.GAINS),
    Option("A loss…", _FollowUp.LOSSES, key="-"),
    _REMINDER,
]
_DIE_EFFECTS: EffectOptions = [Option("Changes a die", _FollowUp.DIE), Option("Stacks a die", _FollowUp.STACK)]
_DRAMA_EFFECTS: EffectOptions = [
    *(Option(label, LOSE + kind) for kind, label in _LOSSES.items()),
    Option("Another loss…", _FollowUp.LOSSES),
    Option("A gain…", _FollowUp.GAINS, key="+"),
    _REMINDER,
]
CONDITIONS = numbered([*(Option(capital(deed), at) for at, deed in DEEDS.items()), Option("DUUUDE", "any")])
"""The options for a Drama card's condition. Each has the same number key as its location in a turn's menu."""
_YES = Option("Yes, remember it", "yes", key="y")
_AND, _OR = Option("…and also", "and", key="+"), Option("…or instead", "or", key="/")
_AGAIN = Option("Another effect in its place", "again", key="x")
_EFFECT_PROMPTS = {"and": "And what as well?", "or": "Or what?", "again": "What does it do?"}
_WHICH_ABILITY = {"": "A change is to the first ability.", SECOND: "A change is to the second ability."}
_HOW_OFTEN: list[Option[_CardRows]] = [
    Option("Every time", {"often": None, "optional": None}, id="always"),
    Option("Once a round", {"often": "round", "optional": None}, id="round"),
    Option("Whenever we choose", {"often": None, "optional": True}, id="optional"),
    Option("Once a round, when we choose", {"often": "round", "optional": True}, id="optional round"),
]


def rows_of(card: RowPath, values: Mapping[str, Parsed]) -> Rows:
    return {(*card, key): value for key, value in values.items()}


def as_in_rulebook(box: Box, card: RowPath) -> _CardRows:
    """Return the rows that the rulebook gives for a card."""
    group, name = card
    cards = WHOLE_CARDS.get(group, {}) | PARTIAL_CARDS.get(group, {})
    stored = cards.get(find(name, cards) or "", {})
    return {key: box.schema.row(dotted((*card, key))).kind.load(value) for key, value in stored.items()}


def as_rows(outcomes: Benefit) -> _CardRows:
    """Convert `outcomes` to a card's `gives` and `loses` rows. `loses` is used only if there are no gains at all."""
    losses = tuple(tuple(map(as_loss, side)) for side in outcomes)
    if outcomes and all(map(all, losses)):
        return {"gives": None, "loses": losses}
    return {"gives": outcomes, "loses": None}


def _ask_effect(how: str, options: EffectOptions) -> Flow[Gain | _FollowUp]:
    """Ask for one gain or loss. An answer that is neither, such as "Changes a die", is returned as it is."""
    kind = yield from choose(_EFFECT_PROMPTS[how], options, id=f"effect {how}")
    if kind is _FollowUp.GAINS:
        gains = signed(Option(sort.label, key) for key, sort in effects.CARD_GAINS.items() if key != "note")
        kind = yield from choose("Which gain?", gains, id="gain")
    elif kind is _FollowUp.LOSSES:
        losses = signed(Option(sort.label, LOSE + key) for key, sort in LOSSES.items())
        kind = yield from choose("Which loss?", losses, id="loss")
    if isinstance(kind, _FollowUp):
        return kind
    if kind == "note":
        plain, read = [Option("Just remind us of the card", "see the card", id="plain")], partial(as_typed, FreeText())
        step = Step("What should the reminder say?", plain, read, "then Enter", takes=Takes.TEXT, id="reminder")
        return Gain("note", 1, ((yield from put(step)),))
    if kind == "bonus":
        return Counted(kind, (yield from number(Number(1, usual=range(1, 7)), "How much does it add?", id="bonus")))
    return (yield from with_id(kind, finish_gain(GIVES.gains, kind, None)))


def _with_effect(outcomes: Benefit, effect: Gain | _FollowUp, how: str) -> Benefit:
    """Return `outcomes` with `effect` added to the last (`how` is "and"), as a new one ("or"), or alone ("again")."""
    kept = () if how == "again" else outcomes
    if isinstance(effect, _FollowUp):
        return kept
    return (*kept[:-1], (*kept[-1], effect)) if kept and how == "and" else (*kept, (effect,))


def ask_drama_outcomes(yes: str, outcomes: Benefit | None = None) -> Flow[Benefit]:
    """Ask what a Drama card does, starting from any known `outcomes`. `yes` is the confirming option's label."""
    how, outcomes = "again" if outcomes is None else "", outcomes or ()
    while how != "yes":
        if how:
            nothing: EffectOptions = [Option("Nothing", _FollowUp.NOTHING, key="-")] if how == "again" else []
            outcomes = _with_effect(outcomes, (yield from _ask_effect(how, _DRAMA_EFFECTS + nothing)), how)
        options = [Option(yes, "yes", key="y"), *([_AND, _OR] if outcomes else []), _AGAIN]
        how = yield from choose("Is that all?", options, 0, detail=[capital(GIVES.say(outcomes))], id="confirm")
    return outcomes


def describe_drama(box: Box, card: RowPath, condition: str | None = None) -> Flow[Rows]:
    title = box.schema.question(dotted(card))[0]
    gives, loses = box.get(*card, "gives"), box.get(*card, "loses")
    known = None if gives is None and loses is None else outcomes_of(gives, loses)
    if condition is None and known is None:
        condition = box.get(*card, "at")
    condition = condition or (yield from choose(f"{title}: “If you…”?", CONDITIONS, id="condition"))
    detail = [f"{title} ({effects.CONDITION.say(condition)})"]
    outcomes = yield from with_detail(detail, ask_drama_outcomes(_YES.label, known))
    return rows_of(card, {"at": condition, **as_rows(outcomes)})


def _ask_when(prompt: str) -> Flow[str]:
    places = [Option(capital(WHERE.say(place)), place) for place in DEEDS]
    others = [
        Option("With any die (white)", "any"),
        Option("After a Show", effects.AFTER_SHOW),
        Option("Two things in one round…", "", id="two_places"),
        Option("At any time, with no die", effects.ANYTIME),
    ]
    if when := (yield from choose(prompt, places + others, id="at")):
        return when
    first = yield from choose("A die at which place?", places, id="first_place")
    second = yield from choose("And in the same round, one at which?", places, id="second_place")
    return f"{first}+{second}"


def _ask_die_change() -> Flow[str]:
    labels = {"any": "To anything", "up": "Up by 1", "down": "Down by 1", "step": "Up or down by 1"}
    options = [Option(label, word) for word, label in labels.items()]
    options.append(Option("One value into another…", "", id="faces"))
    if change := (yield from choose("How does it change the die?", options, id="die_change")):
        return change
    was = yield from ask(DIE, "Which value does it change?", id="was")
    return f"{was}:{(yield from ask(DIE, 'Into which?', id='becomes'))}"


def describe_card(box: Box, card: RowPath, start: Mapping[str, Parsed] | None = None) -> Flow[Rows]:
    """Ask what a Gear token, Talent or Manager does, and return its rows. `start` holds answers already known."""
    return _Description(box, card, as_in_rulebook(box, card) | dict(start or {})).run()


class _Description:
    """Asks what one Gear token, Talent or Manager does, until the player confirms the whole description."""

    def __init__(self, box: Box, card: RowPath, start: Mapping[str, Parsed]) -> None:
        self._box, self._card = box, card
        self._is_manager = card[0] == "managers"
        known = {path[-1]: box.get(*path) for path in box.schema.rows_at(dotted(card))}
        self._values: _CardRows = {**start, **{key: value for key, value in known.items() if value is not None}}
        self._suffix = ""
        """The suffix of the rows now being asked for: `SECOND` for a Manager's second ability, or else ""."""

    def _get(self, key: str) -> Parsed:
        return self._values.get(key + self._suffix)

    @property
    def _has_second(self) -> bool:
        return any(self._values.get(key + SECOND) for key in ("gives", "loses", "die"))

    def _set(self, **values: Parsed) -> None:
        self._values |= {key + self._suffix: value for key, value in values.items()}

    def run(self) -> Flow[Rows]:
        title = self._box.schema.question(dotted(self._card))[0]
        yield from with_detail([title], self._fill_gaps())
        while True:
            box = self._box.with_rows(self._as_rows())
            said = [f"{title}: {listed(effects.effects_of(box, cast(Group, self._card[0]), self._card[1]), 'or')}"]
            if self._has_second:
                said.append(_WHICH_ABILITY[self._suffix])
            said += [f"⚠ {doubt.naming(lambda _: 'It')}" for doubt in box.doubts_since(self._box)]
            prompt = "Is that what the cardboard says?"
            change = yield from choose(prompt, self._changes(), 0, detail=said, id="confirm")
            if change == "yes":
                return self._as_rows()
            yield from with_detail(said, self._change(change))

    def _as_rows(self) -> Rows:
        values = dict(self._values)
        if self._card[0] == "gear" and values.get("gives") is None:
            values["gives"] = ()
        return rows_of(self._card, values)

    def _fill_gaps(self) -> Flow[None]:
        if not self._is_manager and self._get("at") is None:
            self._set(at=(yield from _ask_when("Where does it work (its colour)?")))
        if self._is_manager and self._get("fee") is None:
            self._set(fee=(yield from ask(effects.FEE, "The fee in Volume?", id="fee")))
        if all(self._get(key) is None for key in ("gives", "loses", "die")):
            yield from self._add_effect("again")
            if self._is_manager and not self._get("die"):
                self._set(at=(yield from _ask_when("When can it be used?")))

    def _add_effect(self, how: str) -> Flow[None]:
        if how == "again":
            self._set(die="" if self._get("die") else None)
        effect = yield from _ask_effect(how, _CARD_EFFECTS if how == "or" else _CARD_EFFECTS + _DIE_EFFECTS)
        if isinstance(effect, _FollowUp):
            self._set(die="stack" if effect is _FollowUp.STACK else (yield from _ask_die_change()))
        self._set(**as_rows(_with_effect(outcomes_of(self._get("gives"), self._get("loses")), effect, how)))

    def _changes(self) -> list[Option[str]]:
        options = [_YES, _AND, _OR] if self._get("gives") or self._get("loses") else [_YES, _AND]
        if not self._is_manager:
            options.append(Option("No trash can" if self._get("once") else "It has a trash can", "once", key="t"))
            options.append(Option("How often…", "often", key="o"))
        elif self._suffix:
            options.append(Option("Change the first ability…", "first", key="s"))
            options.append(Option("No second ability", "no second", key="n"))
        else:
            label = "Change the second ability…" if self._has_second else "A second ability…"
            options.append(Option(label, "second", key="s"))
        if has_gain(self._get("gives"), "bonus"):
            options.append(Option("Only for one rating…", "tests", key="r"))
        return [*options, Option("Fee…", "fee", key="f"), Option("Where…", "at", key="w"), _AGAIN]

    def _change(self, what: str) -> Flow[None]:
        """Edit one part of the card's description. `what` is the value of an option from `_changes`."""
        match what:
            case "once":
                self._set(once=not self._get("once"), often=None)
            case "often":
                rows = yield from choose("How often does it work?", _HOW_OFTEN, id="often")
                self._set(**rows, once=False if self._get("once") else None)
            case "tests":
                ratings = Maybe(TESTED, "whatever is tested")
                self._set(tests=(yield from ask(ratings, "Which rating does it add to?", id="tests")))
            case "fee":
                self._set(fee=(yield from ask(effects.FEE, "The fee in Volume?", id="fee")))
            case "at":
                if self._has_second and self._values.get("at" + SECOND) is None:  # so far it was the same as the first
                    self._values["at" + SECOND] = self._values.get("at") or "any"
                self._set(at=(yield from _ask_when("Where or when does it work?")))
            case "second":
                self._suffix, is_new = SECOND, not self._has_second
                yield from self._fill_gaps()
                if is_new and self._get("at") is None and self._values.get("at"):
                    self._set(at="any")
            case "first":
                self._suffix = ""
            case "no second":
                self._values |= {key: None for key in self._values if key.endswith(SECOND)}
                self._suffix = ""
            case _:
                yield from self._add_effect(what)
