"""The entry point of `companion`. It runs one command line, and turns any failure into a message and an exit status."""

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence

from companion.cli.output import JsonObject, box_set_command, json_text, warn
from companion.core.errors import Ambiguous, CompanionError, Fault, Missing, Refused
from companion.core.lazy import Lazy
from companion.core.text.user_text import printable

_OPEN_APP: Lazy[Callable[[], int]] = Lazy("companion.cli.launch:open_app")
_INVOKE: Lazy[Callable[[Sequence[str]], int]] = Lazy("companion.cli.commands:invoke")
_LONGEST_MOVE = 200


def main() -> None:
    gc.set_threshold(150_000)  # imports and replays make many objects that stay, and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would otherwise fail on ★ or a name
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = run(sys.argv[1:])
    gc.freeze()  # Python would search every object for garbage as it exits
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        if arguments or "_COMPANION_COMPLETE" in os.environ:  # the shell sets that for Tab completion
            return _INVOKE()(arguments)
        return _OPEN_APP()()  # with nothing to parse, the app does not wait for typer to load
    except CompanionError as error:
        return _report_error(error, arguments)
    except Exception as error:  # noqa: BLE001 - the user is promised an error in words, never a traceback
        return _report_error(Fault.of(error), arguments)
    except KeyboardInterrupt:
        return 130


def _report_error(error: CompanionError, arguments: Sequence[str]) -> int:
    """Print the error on standard error, as text or as JSON, and return its exit status."""
    box_advice = _box_advice(error, arguments)
    message = str(error)
    if isinstance(error, Refused) and error.breaches:
        message += " Or put ! in front, if the table says otherwise."
    if box_advice:
        message += f"\n{box_advice}"
    if error.line:
        message += f"\nThat is line {error.line} of the input. None of the lines was entered."

    if "--json" in arguments:
        warn(json_text(_error_data(error, message, box_advice), indent=None).rstrip())
    else:
        warn(printable((error.move or "")[:_LONGEST_MOVE]), message)
    return error.status


def _box_advice(error: CompanionError, arguments: Sequence[str]) -> str:
    """Return a hint on how to add the missing box value that `error` reports, or "" for any other error."""
    if not isinstance(error, Missing) or not error.game:
        return ""
    if any(argument.partition("=")[0] == "--box" for argument in arguments):
        return f"Add {error.key} to the box file."
    return f"Answer with: {box_set_command(error.game, error.key)}"


def _error_data(error: CompanionError, message: str, box_advice: str) -> JsonObject:
    data: dict[str, object] = {
        "code": error.code,
        "message": message,
        "key": error.key,
        "move": error.move,
        "rule": error.rule if isinstance(error, Refused) else None,
        "way_on": box_advice or error.way_on or None,
    }
    if isinstance(error, Ambiguous):
        data["choices"] = [{"label": label, "move": move} for label, move in error.choices]
    return data
