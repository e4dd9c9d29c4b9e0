"""The fields and kinds that several of Hair Band's moves share."""

from companion.core.moves import Field, Move
from companion.core.text.english import printed_name
from companion.core.values import Name, Number, Text
from companion.hair import rulebook, shows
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
SHOW_OR_VENUE = Name("Show", lambda table: [*table.box.names("shows"), *rulebook.VENUES], printed=shows.show_name)
WAY = Field("way", Number(1, 9), "In which of its ways is the card used?", format=2)
NOTE = Field("note", Text(), "What does it do?")


def by_hand(table: Table, move: Move) -> bool:
    return shows.is_by_hand(move)


def worked_out(table: Table, move: Move) -> bool:
    """Whether the companion works out the score, as it does for every Song and for a Show with a card."""
    return not shows.is_by_hand(move)


def as_it_is(table: Table, move: Move) -> Move:
    """The cheapest way to finish a move whose other fields cost nothing."""
    return move
