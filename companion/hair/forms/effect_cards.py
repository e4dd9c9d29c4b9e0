"""The fields of the cards that do something: a Gear token, a Talent, a Manager and a Drama card."""

from collections.abc import Iterator
from functools import partial

from companion.core.benefits import Benefit, Gain
from companion.core.text.english import capital
from companion.core.values import Parsed
from companion.forms.cards import CardField
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option, choose, numbered, with_id
from companion.hair import effects
from companion.hair.effects import DIE_CHANGE, GIVES, LOSE, LOSSES, SECOND, as_loss, has_gain, outcomes_of
from companion.hair.forms.card_fields import (
    GainOptions,
    Printed,
    ask_gain,
    ask_how_to_go_on,
    choice_field,
    gains_field,
    number_field,
    stored_as,
    switch_field,
    with_gain,
)
from companion.hair.rulebook import COLOURS, DEEDS, LOCATIONS
from companion.hair.values import DIE, GAINS, TESTED

_USUAL_LOSSES = {
    "awesome": "Lose Awesome",
    "fans": "Lose Fans",
    "volume": "Lose Volume",
    "song": "Lose the latest Song",
    "gear": "Lose Gear",
    "rocker": "Replace a Rocker",
    "manager": "Replace the Manager",
    "flyers": "Take down Flyers",
}
_ALL_GAINS: GainOptions = [Option(sort.label, kind) for kind, sort in effects.CARD_GAINS.items() if kind != "note"]
_ALL_LOSSES: GainOptions = [Option(sort.label, LOSE + kind) for kind, sort in LOSSES.items()]
_REMINDER = Option("Just remind me…", "note", key="0")
_TURNS, _STACKS = Gain("die"), Gain("stack")
"""The answers that stand for an effect on the die, which is no gain."""
USUAL_GAINS: GainOptions = [
    *(Option(GAINS[kind].label, kind) for kind in ("volume", "awesome", "fans", "flyers", "boosts")),
    Option("Another gain…", _ALL_GAINS, id="gains"),
]
_ABILITIES: GainOptions = [
    Option("Adds to the die's total", "bonus"),
    *USUAL_GAINS,
    Option("A loss…", _ALL_LOSSES, key="-", id="losses"),
]
_ON_THE_DIE: GainOptions = [
    Option("Changes a die's number", _TURNS),
    Option("Puts a die on a rival's", _STACKS, icon="die"),
]
DRAMA_EFFECTS: GainOptions = [
    *(Option(label, LOSE + kind) for kind, label in _USUAL_LOSSES.items()),
    Option("Another loss…", _ALL_LOSSES, id="losses"),
    Option("A gain…", _ALL_GAINS, key="+", id="gains"),
    _REMINDER,
    Option("Nothing", None, key="-", id="nothing"),
]
CONDITIONS = numbered(
    [*(Option(capital(deed), at, icon=at) for at, deed in DEEDS.items()), Option("DUUUDE", "any", icon="drama")]
)
"""The options for a Drama card's condition. Each has the same number key as its location in a turn's menu."""
_PLACES = [Option(LOCATIONS.get(place, "A Show"), place, COLOURS.get(place, "")) for place in DEEDS]
_TIMES = [
    Option("Anywhere", "any", "white", icon="die"),
    Option("After a Show", effects.AFTER_SHOW),
    Option("Two places in a round…", "", id="two_places"),
    Option("At any time, with no die", effects.ANYTIME),
]
_DIE_CHANGES = {"any": "To any number", "up": "Up by 1", "down": "Down by 1", "step": "Up or down by 1"}
_HOW_OFTEN: list[Option[Printed]] = [
    Option("Every time", {"often": None, "optional": None}, id="always"),
    Option("Once a round", {"often": "round", "optional": None}, id="round"),
    Option("Whenever you choose", {"often": None, "optional": True}, id="optional"),
    Option("Once a round, when you choose", {"often": "round", "optional": True}, id="optional round"),
]
_ABILITY_ROWS = ("at", "gives", "loses", "tests", "fee", "die")


def as_rows(outcomes: Benefit, suffix: str = "") -> dict[str, Parsed]:
    """Convert `outcomes` to a card's `gives` and `loses` rows. `loses` is used only if there are no gains at all."""
    losses = tuple(tuple(map(as_loss, side)) for side in outcomes)
    if outcomes and all(map(all, losses)):
        return {"gives" + suffix: None, "loses" + suffix: losses}
    return {"gives" + suffix: outcomes, "loses" + suffix: None}


# A Drama card.


def drama_fields(values: Printed) -> Iterator[CardField]:
    condition = choice_field(values, "at", "If you…", "What does it say at the top: “If you…”?", CONDITIONS)
    if values.get("at") and not condition.said:  # the box can say more than the options, such as one venue
        condition = condition._replace(said=capital(effects.CONDITION.say(values["at"])))
    yield condition._replace(icon="place")
    yield gains_field(values, "outcomes", "Effect", "What happens to the band?", DRAMA_EFFECTS)._replace(icon="drama")


def drama_parts(rows: Printed) -> Printed:
    is_known = rows.get("gives") is not None or rows.get("loses") is not None
    return {"outcomes": outcomes_of(rows.get("gives"), rows.get("loses"))} if is_known else {}


def drama_rows(values: Printed) -> Printed:
    return as_rows(values["outcomes"])


# A Gear token or a Talent.


def gear_fields(values: Printed) -> Iterator[CardField]:
    """Yield the fields of a Gear token, which are a Talent's too."""
    yield _place_field(values, "", "Works at", "Where does it work? Its colour tells you.")
    yield _effect_field(values, "")
    is_once = bool(values.get("once")) or values.get("often") == "once"
    trash_can = switch_field("One use (trash can)", is_once, "once", {"once": not is_once, "often": None}, "t")
    yield trash_can._replace(icon="trash")
    yield from _rating_field(values, "")
    often = [each for each in _HOW_OFTEN[1:] if all((values.get(key) or None) == each.value[key] for key in each.value)]
    said, picked = (often[0].label, [often[0].id]) if often else ("", [])
    yield CardField("often", "How often", said, partial(_ask_how_often, is_once), picked, need="rare", key="o")
    fee = _fee_field(values, "")
    yield fee._replace(said=fee.said if values.get("fee") else "", need="rare")


def gear_rows(values: Printed) -> Printed:
    """Return the `gives` row, which Gear needs even if it gives nothing."""
    return {"gives": values.get("gives") or ()}


def _ask_how_often(is_once: bool) -> Flow[Printed]:
    rows = yield from choose("How often does it work?", _HOW_OFTEN, id="often")
    return {**rows, "once": False if is_once else None}


# A Manager.


def manager_fields(values: Printed) -> Iterator[CardField]:
    yield from _ability_fields(values, "")
    has_second = bool(values.get("second"))
    yield switch_field("Second ability", has_second, "second", {"second": not has_second}, "s")
    if has_second:
        for field in _ability_fields(values, SECOND):
            yield field._replace(label=f"Second: {field.label.lower()}", key="")


def _ability_fields(values: Printed, suffix: str) -> Iterator[CardField]:
    yield _fee_field(values, suffix)
    yield _effect_field(values, suffix)
    is_for_gains = bool(_outcomes(values, suffix))
    when = _place_field(values, suffix, "Works at", "Where or when can it be used?")
    yield when._replace(need="needed" if is_for_gains else "rare")
    yield from _rating_field(values, suffix)


def manager_parts(rows: Printed) -> Printed:
    """Return whether there is a second ability, and where each works if the box leaves that to be understood."""
    has_second = any(rows.get(key + SECOND) for key in ("gives", "loses", "die"))
    first = rows.get("at") or ("any" if _outcomes(rows, "") else None)
    second = rows.get("at" + SECOND) or rows.get("at") or ("any" if _outcomes(rows, SECOND) else None)
    return {"second": has_second, "at": first, "at" + SECOND: second if has_second else None}


def manager_rows(values: Printed) -> Printed:
    """Return the rows of the second ability that differ from the card's values. Its place must not be the first's."""
    if not values.get("second"):
        return dict.fromkeys(key + SECOND for key in _ABILITY_ROWS)
    return {"at" + SECOND: values.get("at" + SECOND) or ("any" if values.get("at") else None)}


# The parts of an ability. `suffix` is `SECOND` for a Manager's second, or else "".


def _outcomes(values: Printed, suffix: str) -> Benefit:
    return outcomes_of(values.get("gives" + suffix), values.get("loses" + suffix))


def _place_field(values: Printed, suffix: str, label: str, prompt: str) -> CardField:
    name = "at" + suffix
    at, asking = values.get(name), stored_as(name, partial(_ask_place, prompt))
    said = capital(effects.WHEN.say(at)) if at else ""
    return CardField(name, label, said, asking, [at or ""], need="needed", icon="place", key="w", is_closed=bool(at))


def _ask_place(prompt: str) -> Flow[str]:
    if when := (yield from choose(prompt, _PLACES + _TIMES, id="")):
        return when
    first = yield from choose("Which is the first place?", _PLACES, id="first_place")
    second = yield from choose("And which is the other?", _PLACES, id="second_place")
    return f"{first}+{second}"


def _fee_field(values: Printed, suffix: str) -> CardField:
    prompt = "How much Volume does it cost to use?"
    return number_field(values, "fee" + suffix, "Volume fee", prompt, effects.FEE)._replace(icon="volume", key="f")


def _rating_field(values: Printed, suffix: str) -> Iterator[CardField]:
    """Yield the field that limits a bonus to one rating, if the ability has a bonus or such a limit."""
    name = "tests" + suffix
    if has_gain(values.get("gives" + suffix), "bonus") or values.get(name):
        options = [*(Option(label, key) for key, label in TESTED.labels.items()), Option("Any score", "", key="-")]
        field = choice_field(values, name, "Only for", "Does it add to only one rating?", options)
        yield field._replace(need="rare", icon="rock", key="r")


def _effect_field(values: Printed, suffix: str) -> CardField:
    outcomes, die = _outcomes(values, suffix), values.get("die" + suffix)
    parts = [DIE_CHANGE.say(die) if die else "", GIVES.say(outcomes) if outcomes else ""]
    said, name = capital(", and ".join(filter(None, parts))), "effect" + suffix

    def asking() -> Flow[Printed]:
        return with_id(name, _ask_effect(outcomes, die, suffix))

    return CardField(name, "What it does", said, asking, need="needed", icon="awesome", keeps_keys=True)


def _ask_effect(outcomes: Benefit, die: str | None, suffix: str) -> Flow[Printed]:
    how = yield from ask_how_to_go_on(outcomes or die)
    options = [*_ABILITIES, _REMINDER] if how == "or" else [*_ABILITIES, *_ON_THE_DIE, _REMINDER]
    gain = yield from ask_gain("What does it give you?", options, how)
    if gain in (_TURNS, _STACKS):
        gain, die = None, "stack" if gain == _STACKS else (yield from _ask_die_change())
    elif die and how == "again":
        die = ""  # None would bring back what the rulebook says
    return {"die" + suffix: die, **as_rows(with_gain(outcomes, gain, how), suffix)}


def _ask_die_change() -> Flow[str]:
    options = [Option(label, word) for word, label in _DIE_CHANGES.items()]
    options.append(Option("One number into another…", "", id="faces"))
    if change := (yield from choose("How does it change the die?", options, id="die_change")):
        return change
    was = yield from ask(DIE, "Which number does it change?", id="was")
    others = [Option(str(face), face, key=str(face)) for face in range(1, 7) if face != was]
    return f"{was}:{(yield from choose('Into which number?', others, id='becomes'))}"
