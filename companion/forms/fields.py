"""How guided entry asks for a move's fields. The notation needs none of this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from companion.core.moves import Field, Move, Verb
from companion.core.table import AnyTable
from companion.forms.steps import Flow, Option

Values = Mapping[str, object]
"""Some of a move's fields, by name."""
When = Callable[[AnyTable, Move], bool]
Offer = Callable[[AnyTable, Move], Sequence[Option[Values]]]


def always(table: AnyTable, move: Move) -> bool:
    return True


def never(table: AnyTable, move: Move) -> bool:
    return False


class Detour(NamedTuple):
    """A field that is one key from the closing question, and leads back to it."""

    label: str
    key: str
    question: Callable[[AnyTable, Move], Flow[Values]]


@dataclass(frozen=True)
class FieldQuestion:
    ask: When = never
    """Whether an optional field is asked for without the player's asking."""
    relevant: When = always
    """Whether the field is shown at all."""
    offer: Offer | None = None
    """The legal answers."""
    open_ended: bool = False
    """The offered answers are only the usual ones."""
    question: Callable[[AnyTable, Move], Flow[Values]] | None = None
    """Asked in place of its kind's question, where the wording depends on the fields before it."""
    early: Callable[[AnyTable, Move], Flow[Values]] | None = None
    """Its own steps, taken right after the required fields, because the other answers depend on it."""
    closing: When = never
    """Whether the field is asked last, under the move's preview, so that its answer enters the move."""
    detour: Detour | None = None
    keys_for_all: bool = False
    """Set on the field that names a tile: each remembered one gets a key, though that leaves no letters to search by."""
    cheapest: Callable[[AnyTable, Move], Move] | None = None
    """Set on a field that is a price: the move made whole in the cheapest way, to see whether it can be paid."""


_PLAINLY = FieldQuestion()


@dataclass(frozen=True, eq=False)
class GuidedField(Field):
    asking: FieldQuestion = _PLAINLY


def asked(field: Field, asking: FieldQuestion) -> GuidedField:
    """The field, to be asked for in this way."""
    return GuidedField(**{each.name: getattr(field, each.name) for each in fields(Field)}, asking=asking)


def asking_of(field: Field) -> FieldQuestion:
    return field.asking if isinstance(field, GuidedField) else _PLAINLY


Form = Callable[[AnyTable, Move], Flow[str]]


@dataclass(frozen=True, eq=False)
class GuidedVerb(Verb):
    form: Form | None = None


def with_own_form(verb: Verb, form: Form) -> GuidedVerb:
    """The verb, to be filled in by these steps in place of field after field. They show the move as they see fit."""
    return GuidedVerb(**{each.name: getattr(verb, each.name) for each in fields(Verb)}, form=form)


def own_form(verb: Verb) -> Form | None:
    return verb.form if isinstance(verb, GuidedVerb) else None
