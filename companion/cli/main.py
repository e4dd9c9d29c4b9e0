"""The `companion` command: its parts, and how every failure leaves it."""

import errno
import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from companion.cli.shared import emit, output_failed, warn
from companion.core.errors import CompanionError, Fault, Missing, Refused, Unreadable
from companion.core.text.user_text import printable

_PLAIN = ("games", "history", "rules")
_GROUPS = ("box", "fest", "hair")
"""Modules of `companion.cli`, each with its `commands`. A group's name stands before its commands."""


def home(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Keeps the books for Fest Season and Hair Band (unofficial). With no command, it opens the app.

    Exit status: 0 done; 1 the rules refuse; 2 the input cannot be read or written; 3 a value is needed first.
    """
    if version:
        from importlib.metadata import version as version_of

        emit(False, None, [version_of("table-companion")])
        raise typer.Exit
    if context.invoked_subcommand is None:
        from companion.cli.games import open_app

        open_app()


def _commands(module: str) -> typer.Typer:
    commands: typer.Typer = import_module(f"companion.cli.{module}").commands
    return commands


def _command_line(arguments: Sequence[str]) -> typer.Typer:
    """Typer builds every command it is given, which takes longer than a sum. So it gets only those that can be meant."""
    app = typer.Typer(
        callback=home,
        invoke_without_command=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    if arguments and arguments[0] in _GROUPS:
        app.add_typer(_commands(arguments[0]), name=arguments[0])
    elif arguments or "_COMPANION_COMPLETE" in os.environ:
        for name in _PLAIN:
            app.add_typer(_commands(name))
        for name in _GROUPS:
            app.add_typer(_commands(name), name=name)
    return app


def _way_to_answer(error: CompanionError, arguments: Sequence[str]) -> str:
    if isinstance(error, Refused) and error.breaches:
        return " Or put ! in front, if the table says otherwise."
    if not (isinstance(error, Missing) and error.game):
        return ""
    import shlex

    from companion.store.catalog import schema_of

    if any(each.partition("=")[0] == "--box" for each in arguments):
        return f"\nAdd {error.key} to the box file."
    shape = schema_of(error.game).shape(error.key)
    return f"\nAnswer with: companion box set {error.game} {shlex.quote(error.key)} {shape}"


def _report(error: CompanionError, arguments: Sequence[str]) -> int:
    message = str(error) + _way_to_answer(error, arguments)
    if error.line:
        message += f"\nThat is line {error.line} of the input. None of the lines was entered."
    if "--json" in arguments:
        text = json.dumps({"code": error.code, "message": message, "key": error.key, "move": error.move})
    else:
        text = "\n".join(map(printable, [*([error.move[:200]] if error.move else []), *message.split("\n")]))
    warn(text)
    return error.status


def _invoke(arguments: Sequence[str]) -> int:
    if any("\0" in each for each in arguments):
        raise Unreadable("An argument holds a NUL character, which no name or move can have.")
    try:
        return int(_command_line(arguments)(list(arguments), prog_name="companion", standalone_mode=False) or 0)
    except OSError as error:
        if error.errno != errno.EINVAL or error.filename:
            raise
        output_failed(error)  # the help, which typer prints itself
        return 0


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    try:
        return _invoke(arguments)
    except CompanionError as error:
        return _report(error, arguments)
    except typer.TyperException as error:
        if "--json" in arguments:
            return _report(CompanionError(error.format_message()), arguments)
        with suppress(OSError):
            error.show()  # type: ignore[attr-defined]
        return 2
    except typer.Abort:
        return 130
    except Exception as error:  # noqa: BLE001 - the user is promised an error in words, never a traceback
        return _report(Fault.of(error), arguments)


def main() -> None:
    gc.set_threshold(50_000)  # imports and replays make many objects that stay, and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would otherwise fail on ★ or a name
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
