"""Prints QR codes."""

import os

import typer

from companion.cli.output import print_raw
from companion.playlog import exports

_BLACK, _WHITE = 16, 231  # in any theme


def print_code(link: str, *, has_colours: bool = True) -> None:
    if not has_colours or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        lines = exports.qr_lines(link)
    else:
        lines = ["".join(_coloured(*cell) for cell in row) for row in exports.qr_cells(link)]
    print_raw("".join(f"{line}\n" for line in lines))


def _coloured(upper: bool, lower: bool) -> str:
    return typer.style(exports.LOWER_HALF, fg=_BLACK if lower else _WHITE, bg=_BLACK if upper else _WHITE)
