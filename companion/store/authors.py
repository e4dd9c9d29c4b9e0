"""Who entered each move, to and from a game file's keys `entered_by` and `entered_by_checksum`."""

from collections.abc import Sequence
from zlib import crc32

_WHOLE_TABLE = "-"


def checksum(players: Sequence[str], lines: Sequence[str]) -> str:
    text = "\n".join([*players, *lines])
    return f"{crc32(text.encode(errors='replace')):08x}"


def write_authors(authors: Sequence[str], players: Sequence[str]) -> str:
    """A character for each move: its author's seat from 1, or a dash."""
    seats = {name: str(number) for number, name in enumerate(players, 1)}
    return "".join(seats.get(author, _WHOLE_TABLE) for author in authors)


def read_authors(seats: str, stored_checksum: str, players: Sequence[str], lines: Sequence[str]) -> tuple[str, ...]:
    """Empty where a hand or an older release has changed the moves since, as the seats may then have slipped."""
    if not seats or len(seats) != len(lines) or stored_checksum != checksum(players, lines):
        return ()
    names = {str(number): name for number, name in enumerate(players, 1)}
    return tuple(names.get(seat, "") for seat in seats)
