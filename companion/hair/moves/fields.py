"""The fields and kinds that several of Hair Band's moves share."""

from companion.core.moves import Field, Move
from companion.core.text.english import printed_name
from companion.core.values import Name, Number, Text
from companion.hair.flyers import Postings
from companion.hair.state import Table


def _held_names(table: Table) -> list[str]:
    names: list[str] = []
    for band in table.state.bands:
        names += [*band.gear, *(talent.name for talent in band.talents)]
    return list(dict.fromkeys(names))


SMALL = Number(usual=range(10))
POSTING = Postings()
HELD = Name("Gear", _held_names, picked=True, printed=printed_name)
"""Gear or a Talent that a band holds."""
WAY = Field("way", Number(1, 9), "In which of its ways is the card used?", format=2)
NOTE = Field("note", Text(), "What does it do?")


def as_it_is(table: Table, move: Move) -> Move:
    """The cheapest way to finish a move whose other fields cost nothing."""
    return move
