"""The options that many commands have, and how results are printed."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from companion.core.errors import Unreadable, Unwritable
from companion.core.text.user_text import cited, printable


class GameName(StrEnum):
    fest = "fest"
    hair = "hair"


def _at_home(path: Path) -> Path:
    """No shell expands the ~ of `--file=~/game.toml`, and Windows expands none."""
    return Path(os.path.expanduser(path)) if path.parts[:1] == ("~",) else path  # noqa: PTH111 - Path's own may raise


def _matching(path: Path) -> list[Path]:
    """Windows leaves * and ? to the program. They are expanded in the names of files only, never in a move."""
    text = str(path := _at_home(path))
    if os.path.lexists(text) or not ("*" in text or "?" in text):
        return [path]
    import glob

    return [Path(each) for each in sorted(glob.glob(text.replace("[", "[[]")))] or [path]  # noqa: PTH207


def to_write(path: Path | None) -> Path | None:
    return path and _at_home(path)


def to_read(path: Path | None) -> Path | None:
    return path and one_file(path)


def all_to_read(paths: list[Path] | None) -> list[Path]:
    return [each for path in paths or () for each in _matching(path)]


def one_file(path: Path) -> Path:
    if len(found := _matching(path)) > 1:
        raise Unreadable(f"{cited(path)} fits {len(found)} files, and one is wanted here.")
    return found[0]


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GamePath = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.", show_default=False, callback=to_read)]
WhichGame = Annotated[
    GameName, typer.Argument(case_sensitive=False, help="Fest Season or Hair Band.", show_default=False)
]
BoxPath = Annotated[Path | None, typer.Option("--box", help="A box file to use instead of your own.", callback=to_read)]
HouseRules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule, such as clash=any.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.", callback=to_write)]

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
        output_failed(error)


def output_failed(error: OSError) -> None:
    from companion.store.disk import is_closed_pipe

    _silence(sys.stdout)
    if not is_closed_pipe(error):
        raise Unwritable(f"The command is done, but its output cannot be written: {error.strerror}.") from None


def _silence(stream: TextIO) -> None:
    """Python would otherwise fail again, flushing the stream at its exit."""
    with suppress(OSError, AttributeError), open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def warn(text: str) -> None:
    """Writes to standard error, if anyone is there to read it."""
    try:
        typer.echo("\n".join(map(printable, text.split("\n"))), err=True)
    except OSError:
        _silence(sys.stderr)


def is_terminal(stream: TextIO | None) -> bool:
    """A stream that was closed before the start is None."""
    return stream is not None and not stream.closed and stream.isatty()


def show_coloured(lines: Iterable[str]) -> None:
    """For lines of our own making, whose escape codes are meant."""
    _print("".join(f"{line}\n" for line in lines))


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
    from companion.store import files, paths

    paths.check_replaceable(output, raw)
    files.write_out(output, raw)
