"""Writes to standard output and standard error."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from companion.core.errors import Unwritable
from companion.core.lazy import Lazy
from companion.core.progress import Progress
from companion.core.result import Calculation
from companion.core.text.user_text import printable
from companion.games import GAMES

JsonObject = Mapping[str, object]

INVENTED = "Demo box: its numbers are made up."
_JSON_DUMPS: Lazy[Callable[..., str]] = Lazy("json:dumps")
_ECHO: Lazy[Callable[..., None]] = Lazy("typer:echo")
_IS_CLOSED_PIPE: Lazy[Callable[[OSError], bool]] = Lazy("companion.store.files:is_closed_pipe")
_PROGRESS_WIDTH = 60
_PROGRESS_BAR = 10


def emit(as_json: bool, data: JsonObject, lines: Iterable[str]) -> None:
    """Print the data as JSON, or else the lines as text."""
    if as_json:
        print_json(data)
    else:
        print_lines(lines)


def emit_calculation(as_json: bool, calculation: Calculation, *heading: str) -> None:
    """Print a calculator's result as JSON or as text, with a warning for each input that looks like a typo."""
    data = {**calculation.view(), "surprises": list(calculation.surprises)}
    emit(as_json, data, [*heading, *calculation.working, *warning_lines(calculation.surprises)])


def warning_lines(warnings: Iterable[object]) -> list[str]:
    """Return a line that begins with "Check:" for each warning."""
    return [f"Check: {warning}" for warning in warnings]


def box_set_command(game: str, key: str) -> str:
    """Return the `companion box set` command that would fill in row `key`, with placeholders for its values."""
    return f"companion box set {game} {shlex.quote(key)} {GAMES[game].schema().shape(key)}"


def json_view(data: object) -> Any:
    """Recursively convert the named tuples in `data` to dicts, so that JSON keeps their field names."""
    if hasattr(data, "_asdict"):
        data = data._asdict()
    if isinstance(data, dict):
        return {key: json_view(value) for key, value in data.items()}
    return [json_view(item) for item in data] if isinstance(data, list | tuple) else data


def json_text(data: object, indent: int | None = 2) -> str:
    return _JSON_DUMPS()(data, indent=indent, default=str) + "\n"


def print_json(data: JsonObject) -> None:
    print_raw(json_text(data))


def print_lines(lines: Iterable[str]) -> None:
    """Print `lines`, replacing control characters so that they cannot send escape codes to the terminal."""
    print_raw(_without_controls("\n".join(lines)) + "\n")


def print_raw(output: str | bytes) -> None:
    """Write text or bytes to standard output unchanged, escape codes included."""
    try:
        _ECHO()(output, nl=False)
    except OSError as error:
        output_failed(error)


def warn(*messages: str) -> None:
    """Print each message that is not empty on standard error, unless that stream is closed."""
    _print_error("".join(f"{_without_controls(message)}\n" for message in messages if message))


def show_progress(progress: Progress | None) -> None:
    """Redraw the progress bar on standard error, or erase it if `progress` is None. Only a terminal gets one."""
    if not is_terminal(sys.stderr):
        return
    line = ""
    if progress:
        bar = ("■" * (_PROGRESS_BAR * progress.done // progress.total)).ljust(_PROGRESS_BAR, "□")
        line = f"{bar} {progress.done:,}/{progress.total:,} {printable(progress.title)}"
    _print_error(f"{line:<{_PROGRESS_WIDTH}.{_PROGRESS_WIDTH}}\r")


def output_failed(error: OSError) -> None:
    """Raise `Unwritable` for a failed write to standard output, unless a reader such as `head` only stopped early."""
    _silence(sys.stdout)
    if not _IS_CLOSED_PIPE()(error):
        raise Unwritable(f"The command is done, but its output cannot be written: {error.strerror}.") from None


def is_terminal(stream: TextIO | None) -> bool:
    """Return whether the stream is an open terminal. Python gives None for a stream that was closed at the start."""
    return stream is not None and not stream.closed and stream.isatty()


def _print_error(text: str) -> None:
    try:
        _ECHO()(text, nl=False, err=True)
    except OSError:
        _silence(sys.stderr)


def _without_controls(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _silence(stream: TextIO) -> None:
    """Point a broken stream at the null device, so that Python does not fail again when it flushes it at exit."""
    with suppress(OSError, AttributeError), Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
