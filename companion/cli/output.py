"""Writing to standard output, to standard error and to a file."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import typer

from companion.core.errors import Unwritable
from companion.core.text.user_text import printable
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.core.calculation import Calculation

JsonObject = Mapping[str, object]

INVENTED = "Demo box: its numbers are invented."


def emit(as_json: bool, data: JsonObject, lines: Iterable[str]) -> None:
    """Prints the data as JSON, or the lines as text."""
    if as_json:
        print_json(data)
    else:
        print_lines(lines)


def emit_sum(as_json: bool, worked: "Calculation", *heading: str) -> None:
    """Prints a one-off sum, and then each figure that is probably a slip."""
    data = {**worked.view(), "surprises": list(worked.surprises)}
    emit(as_json, data, [*heading, *worked.working, *checks(worked.surprises)])


def checks(doubts: Iterable[object]) -> list[str]:
    """A line for each thing that the user should look at again."""
    return [f"Check: {doubt}" for doubt in doubts]


def json_text(data: object) -> str:
    return json.dumps(data, indent=2, default=str) + "\n"


def print_json(data: JsonObject) -> None:
    _print(json_text(data))


def print_lines(lines: Iterable[str]) -> None:
    _print(_harmless("\n".join(lines)) + "\n")


def print_coloured(lines: Iterable[str]) -> None:
    """For lines of our own making, whose escape codes are meant."""
    _print("".join(f"{line}\n" for line in lines))


def warn(text: str) -> None:
    """Writes to standard error, if anyone is there to read it."""
    try:
        typer.echo(_harmless(text), err=True)
    except OSError:
        _silence(sys.stderr)


def is_own_box(path: Path) -> bool:
    from companion.store.home import Home

    return os.path.realpath(path) in (os.path.realpath(Home.default().box(game)) for game in GAMES)


def deliver(raw: bytes, output: Path | None) -> None:
    """Writes bytes to a file, or as they are to standard output. A file of another kind is never written over."""
    if output is None:
        _print(raw)
        return
    from companion.store import files, paths

    if is_own_box(output):
        raise Unwritable(f"{files.named(output)} is your own box, and is not overwritten. Choose another name.")
    paths.check_replaceable(output, raw)
    files.write_out(output, raw)


def _harmless(text: str) -> str:
    """The same lines, without anything that could steer a terminal."""
    return "\n".join(map(printable, text.split("\n")))


def _print(output: str | bytes) -> None:
    try:
        typer.echo(output, nl=False)
    except OSError as error:
        output_failed(error)


def output_failed(error: OSError) -> None:
    """Raises Unwritable, unless a reader such as `head` has stopped early: the command has done its work by now."""
    from companion.store.disk import is_closed_pipe

    _silence(sys.stdout)
    if not is_closed_pipe(error):
        raise Unwritable(f"The command is done, but its output cannot be written: {error.strerror}.") from None


def _silence(stream: TextIO) -> None:
    """Python would otherwise fail again, flushing the stream at its exit."""
    with suppress(OSError, AttributeError), Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def is_terminal(stream: TextIO | None) -> bool:
    """A stream that was closed before the start is None."""
    return stream is not None and not stream.closed and stream.isatty()
