"""Lets a whole game's scorepad follow its books: what was written over a figure goes when that figure changes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from companion.core.text.english import printed_name
from companion.fest import sums
from companion.fest.measures import MEASURES
from companion.fest.names import genre_name
from companion.fest.pad import LINEUP, claimed_vp, row_name
from companion.fest.state import Play, Table


class _Override(NamedTuple):
    label: str
    books: object
    """What the books hold underneath it."""
    clear: Callable[[], object]


def drop_outdated(play: Play) -> None:
    """Clear each cell, genre's VP and count whose figure in the books the move has changed."""
    state, kept = play.state, {}
    for label, books, clear in list(_overrides(play.table)):
        if state.overridden.get(label, books) == books:
            kept[label] = books
        else:
            clear()
            play.note(f"The scorepad follows the game again for {label}, which this move has changed", "warn")
    state.overridden = kept


def _overrides(table: Table) -> Iterator[_Override]:
    state = table.state
    for seat, row in state.pad:
        label = f"{table.name(seat)}'s {row_name(row)}"
        if row.startswith(LINEUP):
            label += " artists"
        yield _Override(label, _in_the_books(table, seat, row), partial(state.pad.pop, (seat, row)))
    for genre in state.worth:
        yield _Override(
            f"the VP of each {genre_name(genre)} artist", state.knobs[genre], partial(state.worth.pop, genre)
        )
    for name, card in state.objectives.items():
        for seat in card.counts if card.measure else ():
            books = card.measure, MEASURES[card.measure].count(state.players[seat])
            yield _Override(
                f"{table.name(seat)}'s count in {printed_name(name)}", books, partial(card.counts.pop, seat)
            )


def _in_the_books(table: Table, seat: int, row: str) -> object:
    """Return what a cell stands in for. A tie-break's figure stands in for nothing."""
    player = table.state.players[seat]
    if row.startswith("lineup"):
        artists = sorted(artist for board in player.boards for artist in board.artists.items())
        return [(slot, genre) for slot, genre in artists if row in ("lineup", LINEUP + genre)]
    return {
        "tracks": [getattr(player, track) for track in sums.TRACKS],
        "objectives": claimed_vp(table, seat),
        "venue": player.venue,
        "projects": player.projects,
        "stages": [(board.stars, len(board.artists)) for board in player.boards],
        "money": player.money,
    }.get(row)
