"""Asks which card a move uses. It may be a new card, whose values then have to be added to the box."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.core.box import Box
from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.schema import RowPath
from companion.core.text.english import printed_name
from companion.core.text.matching import VERY_CLOSE, find, nearest, slug
from companion.core.values import Name, Parsed
from companion.forms.pickers import as_typed
from companion.forms.steps import KEYS_ONLY, Flow, Option, Step, T, Takes, ask_text, put, signed

_NAME = Name("name")
Rows = dict[RowPath, Parsed]
"""Answers for the box, by the path of each row."""
Interview = Callable[[Box, RowPath], Flow[Rows]]
"""A function that asks for the card or the row at a path. A card's path may end in "", to ask for its name too."""


class RenamedRows(Rows):
    """The answers for a card under its old name, if the user has also given it a `new_name`."""

    new_name: str


class NewName(str):
    """Marks a card's name as typed in as new, not picked from the list. The box may still have a card of that name."""


NOT_LISTED = Option("Not listed…", NewName(""), key="+", id="another")
"""The option for a new card, whose name is asked for together with its values."""
_FIRST_CARD = replace(NOT_LISTED, label="Copy the card…")


class RowsToSave(CompanionError):
    """Raised to pause a form while `rows` are saved in the box. The form then restarts from the move `so_far`."""

    def __init__(self, rows: Rows, so_far: Move) -> None:
        super().__init__("The box has to learn a card first.")
        self.rows, self.so_far = rows, so_far


def new_name(known: Sequence[str], *, is_optional: bool = False) -> Flow[str]:
    """Ask the user to type a new name. If it matches one of `known`, return that spelling."""
    none, read = [Option("No name", "", part=KEYS_ONLY, id="none")] if is_optional else [], partial(as_typed, _NAME)
    step = Step("What name is on it?", none, read, "then Enter", default=len(none) - 1, takes=Takes.TEXT, id="name")
    name = yield from put(step)
    return NewName(name and (yield from _checked_for_typo(find(name, known) or name, known)))


def other_name(box: Box, card: RowPath) -> Flow[str]:
    """Ask for a new name for a card of the box, refusing one that another card has."""
    prompt = f"What is the right name for “{printed_name(card[1])}”?"
    return ask_text(prompt, lambda text: box.checked_new_name(card, as_typed(_NAME, text)), id="name")


def _checked_for_typo(name: str, known: Sequence[str]) -> Flow[str]:
    """If `name` closely resembles one of `known`, ask which was meant. Return the intended name."""
    meant = None if name in known else nearest(name, known, VERY_CLOSE)
    if meant is None:
        return name
    options = [Option("Yes", meant, key="y", id="yes"), Option(f"No, {name} is new", name, key="n", id="no")]
    return (yield from put(Step(f"Did you mean {printed_name(meant)}?", options, default=-1, assumed=1, id="slip")))


def pick_card(kind: Name, prompt: str, cards: Sequence[Option[str]], others: Sequence[Option[T]] = ()) -> Flow[str | T]:
    """Ask the user to pick one of `cards` or `others`, or to type a name. A card that is not listed is a `NewName`."""
    names = [card.value for card in cards]

    def read(text: str) -> str:
        name = as_typed(kind, text)
        starting = [each for each in names if slug(each).startswith(slug(name))]
        return find(name, names) or (starting[0] if len(starting) == 1 else NewName(name))

    options: list[Option[str | T]] = [*cards, NOT_LISTED if cards else _FIRST_CARD, *others]
    picked = yield from put(Step[str | T](prompt, signed(options), read, "or type its name", default=-1, id="card"))
    return (yield from _checked_for_typo(picked, names)) if picked and isinstance(picked, NewName) else picked
