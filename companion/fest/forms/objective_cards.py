"""Asks what an objective card is: its type, what it measures, and the name that it is remembered by."""

from itertools import count

from companion.core.moves import Move
from companion.core.text.english import capital
from companion.core.text.matching import find
from companion.core.values import Name, Number
from companion.fest.measures import MEASURES, card_name
from companion.fest.state import Table
from companion.forms.fields import Values
from companion.forms.pickers import ask, number, picked_or_typed
from companion.forms.steps import Flow, Option, choose, keyed

GOAL = Number(1, usual=range(1, 13))
_NEW_NAME = Name("objective")
_BY_HAND = Option("Something else", "", "counted by hand", key="x")


def describe(table: Table, move: Move) -> Flow[Values]:
    """A card that the books can count is named after its measure. Any other, and a change of name, asks for one."""
    if "vp" in move.values or table.setup.depth != "full":
        return {"id": (yield from _name(table, move))}
    kind = move.verb.by_name["type"].kind
    card_type = move["type"] or (yield from ask(kind, "Which type of objective?"))
    measure = yield from _measure(
        "Speed objective: what must a player have?"
        if card_type == "speed"
        else "End objective: who has the most of what?"
    )
    if not measure:
        return {"type": card_type, "id": (yield from _name(table, move))}
    goal = None
    if card_type == "speed":
        goal = yield from number(GOAL, f"{capital(MEASURES[measure].many)}: how many complete it?")
    return {"type": card_type, "measure": measure, "goal": goal, "id": _unused(table, card_name(measure, goal))}


def _measure(prompt: str) -> Flow[str]:
    """The key of a measure, or "" for none."""
    loose = [Option(capital(each.many), key) for key, each in MEASURES.items() if not each.group]
    groups = dict.fromkeys(each.group for each in MEASURES.values() if each.group)
    picked = yield from choose(prompt, keyed([*loose, *(Option(f"{group}…", group) for group in groups), _BY_HAND]))
    if picked not in groups:
        return picked
    options = [Option(capital(each.many), key) for key, each in MEASURES.items() if each.group == picked]
    return (yield from choose(f"{picked}: what is counted?", options))


def _name(table: Table, move: Move) -> Flow[str]:
    prompt = move.verb.by_name["id"].prompt
    places = [Option(name, name) for name in ("A1", "A2", "B1", "B2") if not find(name, table.state.objectives)]
    return picked_or_typed(_NEW_NAME, prompt, places, "Another…")


def _unused(table: Table, name: str) -> str:
    """A second card of the same name would correct the first."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if not find(each, table.state.objectives))
