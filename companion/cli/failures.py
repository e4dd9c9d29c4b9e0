"""How a failure is told: as text or as JSON, with the ways on that only the command line has."""

import json
import shlex
from collections.abc import Sequence

from companion.cli.output import JsonObject, warn
from companion.core.errors import Ambiguous, CompanionError, Missing, Refused
from companion.core.text.user_text import printable
from companion.games import GAMES

_LONGEST_MOVE = 200


def report(error: CompanionError, arguments: Sequence[str]) -> int:
    """Tells the failure on standard error, and returns its exit status."""
    way_to_answer = _way_to_answer(error, arguments)
    message = _message(error, way_to_answer)
    if "--json" in arguments:
        warn(json.dumps(_error_data(error, message, way_to_answer)))
    elif error.move:
        warn(f"{printable(error.move[:_LONGEST_MOVE])}\n{message}")
    else:
        warn(message)
    return error.status


def _message(error: CompanionError, way_to_answer: str) -> str:
    message = str(error)
    if isinstance(error, Refused) and error.breaches:
        message += " Or put ! in front, if the table says otherwise."
    if way_to_answer:
        message += f"\n{way_to_answer}"
    if error.line:
        message += f"\nThat is line {error.line} of the input. None of the lines was entered."
    return message


def _way_to_answer(error: CompanionError, arguments: Sequence[str]) -> str:
    """How to give a value that the box lacks. Empty for any other failure."""
    if not isinstance(error, Missing) or not error.game:
        return ""
    if any(argument.partition("=")[0] == "--box" for argument in arguments):
        return f"Add {error.key} to the box file."

    shape = GAMES[error.game].schema().shape(error.key)
    return f"Answer with: companion box set {error.game} {shlex.quote(error.key)} {shape}"


def _error_data(error: CompanionError, message: str, way_to_answer: str) -> JsonObject:
    data: dict[str, object] = {
        "code": error.code,
        "message": message,
        "key": error.key,
        "move": error.move,
        "rule": error.rule if isinstance(error, Refused) else None,
        "way_on": way_to_answer or error.way_on or None,
    }
    if isinstance(error, Ambiguous):
        data["choices"] = [{"label": label, "move": move} for label, move in error.choices]
    return data
