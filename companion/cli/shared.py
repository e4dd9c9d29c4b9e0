"""The options that many commands have, and how results are printed."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.core.errors import Unreadable, Unwritable
from companion.core.words import cited, printable


class GameName(StrEnum):
    fest = "fest"
    hair = "hair"


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GamePath = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.", show_default=False)]
WhichGame = Annotated[
    GameName, typer.Argument(case_sensitive=False, help="Fest Season or Hair Band.", show_default=False)
]
BoxPath = Annotated[Path | None, typer.Option("--box", help="A box file to use instead of your own.")]
HouseRules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule, such as clash=any.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")]

INVENTED = "Demo box: its numbers are invented."


def group(summary: str) -> typer.Typer:
    return typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def emit(as_json: bool, data: Any, lines: Iterable[str]) -> None:
    """Prints the data as JSON, or the lines as text."""
    if as_json:
        _print(json.dumps(data, indent=2, default=str) + "\n")
    else:
        _print("\n".join(printable(line) for text in lines for line in text.split("\n")) + "\n")


def _print(output: str | bytes) -> None:
    """A reader that stops early, such as `head`, is no failure: the command has done its work by now."""
    try:
        typer.echo(output, nl=False)
    except OSError as error:
        with suppress(OSError), open(os.devnull, "w") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), sys.stdout.fileno())  # or Python would fail again, flushing at its exit
        if not isinstance(error, BrokenPipeError):
            raise Unwritable(f"The command is done, but its output cannot be written: {error.strerror}.") from None


def columns(rows: Sequence[Sequence[object]], left: int = 1) -> list[str]:
    """Rows lined up by the width of their text on a terminal. The first `left` columns are flush left."""
    from rich.cells import cell_len

    widths = [max(cell_len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]

    def padded(at: int, cell: str) -> str:
        gap = " " * (widths[at] - cell_len(cell))
        return cell + gap if at < left else gap + cell

    return ["  ".join(padded(at, str(cell)) for at, cell in enumerate(row)).rstrip() for row in rows]


def house_rules(rules: list[str] | None) -> dict[str, str]:
    pairs = [rule.partition("=") for rule in rules or ()]
    for key, sign, _ in pairs:
        if not sign:
            raise Unreadable(f"Write the house rule {cited(key)} as KEY=VALUE, such as clash=any.")
    return {key: value for key, _, value in pairs}


def deliver(raw: bytes, output: Path | None) -> None:
    """Writes bytes to a file, or as they are to standard output. A saved game is never written over."""
    if output is None:
        _print(raw)
        return
    from companion.store import files

    files.check_replaceable(output, raw)
    with files.writing(output):
        output.write_bytes(raw)
