"""The kinds of field that Hair Band's printed cards share: one answer of a few, a number, a switch, and gains."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.core.benefits import Benefit, Counted, Gain
from companion.core.text.english import capital
from companion.core.values import FreeText, Number, Parsed
from companion.forms.cards import CardField
from companion.forms.pickers import as_typed, finish_gain, number
from companion.forms.steps import Flow, Option, Step, Takes, choose, put, signed, value_id, with_id
from companion.hair.effects import GIVES

Printed = Mapping[str, Parsed]
"""What is known of one card: its rows of the box by name, such as {"at": "song"}, and the parts of any long row."""
GainOptions = Sequence[Option["Gain | str | GainOptions | None"]]
"""The answers to what a card does: a whole gain, a kind of gain, a further list of answers, or None for nothing."""

_HOW_TO_GO_ON = (
    Option("Add more…", "and", key="+", icon="another"),
    Option("Add an “or”…", "or", key="/"),
    Option("Change it…", "again", key="x"),
)
_MOST_LEFT_OPEN = 3
"""The most answers that stay in view once one of them is picked."""
_NEXT_PROMPTS = {"and": "And what else?", "or": "Or what?"}


def stored_as(name: str, question: Callable[[], Flow[Parsed]]) -> Callable[[], Flow[Printed]]:
    """Return a field's `ask`, which gives the answer to `question` as the value `name`."""

    def ask() -> Flow[Printed]:
        return {name: (yield from with_id(name, question()))}

    return ask


def choice_field(values: Printed, name: str, label: str, prompt: str, options: Sequence[Option[Parsed]]) -> CardField:
    picked = [option for option in options if name in values and option.value == values[name]]
    ask = stored_as(name, partial(choose, prompt, options, id=""))
    said, is_closed = picked[0].label if picked else "", bool(picked) and len(options) > _MOST_LEFT_OPEN
    return CardField(name, label, said, ask, [each.id for each in picked], need="needed", is_closed=is_closed)


def number_field(values: Printed, name: str, label: str, prompt: str, kind: Number, *, zero: str = "") -> CardField:
    """Return a field for a number. With `zero`, that is the label of the answer 0."""
    value, none = values.get(name), [Option(zero, 0, key="n")] if zero else []
    said = "" if value is None else str(value or zero or 0)
    ask = stored_as(name, partial(number, kind, prompt, others=none, id=""))
    return CardField(name, label, said, ask, [] if value is None else [value_id(value)], need="needed")


def switch_field(label: str, is_on: bool, name: str, change: Printed, key: str) -> CardField:
    """Return a field that is flipped by one tap, which applies `change`."""

    def flip() -> Flow[Printed]:
        yield from ()
        return change

    return CardField(name, label, "Yes" if is_on else "", flip, key=key)


def gains_field(values: Printed, name: str, label: str, prompt: str, options: GainOptions) -> CardField:
    """Return a field for what a card gives or takes. Once it has an answer, more can be added to that."""
    outcomes: Benefit | None = values.get(name)
    ask = stored_as(name, partial(_ask_outcomes, outcomes, prompt, options))
    said = "" if outcomes is None else capital(GIVES.say(outcomes))
    return CardField(name, label, said, ask, need="needed", is_closed=outcomes == (), keeps_keys=bool(outcomes))


def _ask_outcomes(outcomes: Benefit | None, prompt: str, options: GainOptions) -> Flow[Benefit]:
    how = yield from ask_how_to_go_on(outcomes)
    return with_gain(outcomes or (), (yield from ask_gain(prompt, options, how)), how)


def ask_how_to_go_on(so_far: object) -> Flow[str]:
    """Ask whether the next gain is given as well ("and"), is an alternative ("or"), or replaces all ("again")."""
    return (yield from choose("Does it say more?", _HOW_TO_GO_ON, id="more")) if so_far else "again"


def with_gain(outcomes: Benefit, gain: Gain | None, how: str) -> Benefit:
    kept = () if how == "again" else outcomes
    if gain is None:
        return kept
    return (*kept[:-1], (*kept[-1], gain)) if kept and how == "and" else (*kept, (gain,))


def ask_gain(prompt: str, options: GainOptions, how: str = "again") -> Flow[Gain | None]:
    """Ask for one gain or loss, with its amount. Return None for nothing."""
    offered = [option for option in options if how == "again" or option.value is not None]
    answer = yield from choose(_NEXT_PROMPTS.get(how, prompt), offered, id=how)
    if answer is None or isinstance(answer, Gain):
        return answer
    if not isinstance(answer, str):
        return (yield from with_id("other", ask_gain("Which?", signed(answer))))
    if answer == "note":
        plain, read = [Option("Just “see the card”", "see the card", id="plain")], partial(as_typed, FreeText())
        step = Step("What shall the app remind you of?", plain, read, "then Enter", takes=Takes.TEXT, id="reminder")
        return Gain("note", 1, ((yield from put(step)),))
    if answer == "bonus":
        return Counted(answer, (yield from number(Number(1, usual=range(1, 7)), "How much does it add?", id="bonus")))
    return (yield from with_id(answer, finish_gain(GIVES.gains, answer, None)))


def counted_option(kind: str, amount: int, key: str) -> Option[Gain]:
    """Return the option for a gain together with its amount, such as "2 Awesome"."""
    gain = Counted(kind, amount)
    return Option(GIVES.gains.say(gain), gain, key=key, icon=kind)
