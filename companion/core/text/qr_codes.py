"""Lays out a QR code as characters, for both the app and the command line."""

from typing import Any

from companion.core.errors import Unwritable
from companion.core.lazy import Lazy

LOWER_HALF = "▄"
_BLOCKS = {(False, False): " ", (False, True): LOWER_HALF, (True, False): "▀", (True, True): "█"}
"""The character for a cell, by whether its upper and its lower half are dark."""
_QUIET_ZONE = 2
_segno: Lazy[Any] = Lazy("segno")


def qr_cells(text: str) -> list[list[tuple[bool, bool]]]:
    """Return a QR code as rows of terminal cells, each a pair: (upper half is dark, lower half is dark).

    Draw each cell as LOWER_HALF in the lower half's colour, on the upper half's. A terminal fills the gap between its
    lines with the background, so the code stays unbroken where block characters alone would be striped.
    """
    try:
        code = _segno().make_qr(text, error="L")
    except _segno().DataOverflowError:
        raise Unwritable("The link is too long for a QR code. Export the file instead.") from None
    rows = [list(map(bool, row)) for row in code.matrix_iter(border=_QUIET_ZONE)]
    rows.append([False] * len(rows))  # a code has an odd number of rows
    return [list(zip(upper, lower, strict=True)) for upper, lower in zip(rows[::2], rows[1::2], strict=True)]


def qr_lines(text: str) -> list[str]:
    """Return a QR code as lines of block characters, meant to be shown black on white."""
    return ["".join(_BLOCKS[cell] for cell in row) for row in qr_cells(text)]
