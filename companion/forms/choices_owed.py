"""Guided entry of `take` and `skip`, which settle what is owed in both games."""

from companion.core.benefits import Benefits, Bundle
from companion.core.moves import Field, Move, lead
from companion.core.owed import say_option
from companion.core.table import AnyTable, Owed
from companion.core.values import Word
from companion.forms.fields import FieldQuestion, Values, always, asked
from companion.forms.steps import Option


def _label(table: AnyTable, bundle: Bundle) -> str:
    """With a plus before an amount, so that the amount cannot be taken for the digit that picks the option."""
    said = say_option(table, bundle)
    return f"+{said}" if said[0].isdigit() else said


def take_options(table: AnyTable, owed: Owed) -> list[Option[Move]]:
    """Each side of an owed choice as a move."""
    take = table.verbs["take"]
    return [Option(_label(table, bundle), take(table.name(owed.seat), option=(bundle,))) for bundle in owed.options]


def _every_side(table: AnyTable, move: Move) -> list[Option[Values]]:
    sides: list[Option[Values]] = []
    for owed in table.state.owed_by(table.seat_of(move.player)):
        sides += [option.holding(option.value.values) for option in take_options(table, owed)]
    return sides


def option_field(options: Benefits) -> Field:
    return asked(lead("option", options, "Which option?"), FieldQuestion(offer=_every_side))


def kind_field(kinds: Word) -> Field:
    return asked(Field("kind", kinds, "Give up what?", bare=True), FieldQuestion(ask=always))
