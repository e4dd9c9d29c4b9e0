"""The `companion` command: which of its parts to load, and how every failure leaves it."""

import copy
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer
from typer.models import CommandInfo

from companion.cli.options import Host, HostName, Port
from companion.cli.output import output_failed, print_lines
from companion.core.errors import CompanionError, Fault, Unreadable
from companion.core.lazy import Lazy
from companion.games import GAMES

_PLAIN: tuple[Lazy[typer.Typer], ...] = (
    Lazy("companion.cli.games:commands"),
    Lazy("companion.cli.details:commands"),
    Lazy("companion.cli.history:commands"),
    Lazy("companion.cli.rules:commands"),
    Lazy("companion.cli.serve:commands"),
    Lazy("companion.cli.backup:commands"),
)
_GROUPS: dict[str, Lazy[typer.Typer]] = {
    "box": Lazy("companion.cli.box:commands"),
    **{game.key: game.commands for game in GAMES.values()},
    "people": Lazy("companion.cli.people:commands"),
}
"""Modules of `companion.cli`, each with its `commands`. A group's name stands before its commands."""


def home(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    host: Host = None,
    port: Port = None,
    name: HostName = None,
) -> None:
    """Keeps the books for Fest Season and Hair Band (unofficial). With no command, it opens the app.

    Exit status: 0 done; 1 the rules refuse; 2 the input cannot be read or written; 3 a value is needed first.
    """
    if version:
        from importlib.metadata import version as version_of

        print_lines([version_of("table-companion")])
        raise typer.Exit
    if context.invoked_subcommand is None:
        from companion.cli.games import listening_from, open_app

        open_app(listening=listening_from(context, host, port, name))


def _command_line(arguments: Sequence[str]) -> typer.Typer:
    """Typer builds every command that it is given, which takes longer than a sum. So it gets only the one that is named.

    The help, Tab completion and the guess at a mistyped command need them all.
    """
    if not arguments and "_COMPANION_COMPLETE" not in os.environ:
        return _root(add_completion=False)
    return _with_named_command(arguments) or _with_every_command()


def _root(*, add_completion: bool) -> typer.Typer:
    return typer.Typer(
        callback=home,
        invoke_without_command=True,
        add_completion=add_completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _with_every_command() -> typer.Typer:
    app = _root(add_completion=True)
    for commands in _PLAIN:
        app.add_typer(commands())
    for name, group in _GROUPS.items():
        app.add_typer(group(), name=name)
    return app


def _with_named_command(arguments: Sequence[str]) -> typer.Typer | None:
    """None unless the arguments begin with a command or a group."""
    first, second, *_ = (*arguments, "", "")
    app = _root(add_completion=False)
    if first in _GROUPS:
        group = _GROUPS[first]()
        app.add_typer(_only(group, second) or group, name=first)
        return app
    for commands in _PLAIN:
        if command := _only(commands(), first):
            app.add_typer(command)
            return app
    return None


def _only(commands: typer.Typer, name: str) -> typer.Typer | None:
    """A copy that has only the command of that name, or None if there is no such command."""
    narrowed = copy.copy(commands)
    narrowed.registered_commands = [each for each in commands.registered_commands if _name_of(each) == name]
    return narrowed if narrowed.registered_commands else None


def _name_of(command: CommandInfo) -> str | None:
    if command.name is None and command.callback:
        return command.callback.__name__
    return command.name


def _invoke(arguments: Sequence[str]) -> int:
    if any("\0" in each for each in arguments):
        raise Unreadable("An argument holds a NUL character, which no name or move can have.")
    try:
        status = _command_line(arguments)(list(arguments), prog_name="companion", standalone_mode=False)
    except OSError as error:
        if error.errno != errno.EINVAL or error.filename:
            raise
        output_failed(error)  # the help, which typer prints itself
        return 0
    return int(status or 0)


def _report(error: CompanionError, arguments: Sequence[str]) -> int:
    from companion.cli.failures import report

    return report(error, arguments)


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    try:
        return _invoke(arguments)
    except CompanionError as error:
        return _report(error, arguments)
    except typer.TyperException as error:
        if "--json" in arguments or not hasattr(error, "show"):
            return _report(CompanionError(error.format_message()), arguments)
        with suppress(OSError):
            error.show()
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
