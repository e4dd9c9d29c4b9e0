"""The list of commands, and the typer program that is built from it."""

import copy
import errno
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated

import typer

from companion.cli.options import Host, HostName, Port
from companion.cli.output import output_failed, print_lines, show_progress
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.progress import reporting_to
from companion.games import GAMES

COMMANDS: dict[tuple[str, ...], Lazy[typer.Typer]] = {
    ("play", "demo", "serve"): Lazy("companion.cli.play:commands"),
    ("new", "rename", "seats", "details"): Lazy("companion.cli.details:commands"),
    ("move", "plan", "edit", "undo", "redo", "log"): Lazy("companion.cli.moves:commands"),
    ("show", "accept", "keep"): Lazy("companion.cli.books:commands"),
    ("rules",): Lazy("companion.cli.rules:commands"),
    ("history", "stats", "export", "recap"): Lazy("companion.cli.history:commands"),
    ("backup", "restore"): Lazy("companion.cli.backup:commands"),
}
"""Each module of top-level commands, by the names of its commands."""
GROUPS: dict[str, Lazy[typer.Typer]] = {
    "box": Lazy("companion.cli.box:commands"),
    **{game.key: game.commands for game in GAMES.values()},
    "people": Lazy("companion.cli.people:commands"),
}
"""Each module of subcommands, by the word that is typed before them."""

_OPEN_HOME_PAGE: Lazy[Callable[[typer.Context], None]] = Lazy("companion.cli.play:open_home_page")
_VERSION_OF: Lazy[Callable[[str], str]] = Lazy("importlib.metadata:version")


def invoke(arguments: Sequence[str]) -> int:
    """Parse the arguments and run their command. Return its exit status, or raise `CompanionError`."""
    if any("\0" in each for each in arguments):
        raise Unreadable("An argument holds a NUL character, which no name or move can have.")
    program = _program_for(arguments) or whole_program()
    try:
        with reporting_to(show_progress):
            return int(program(list(arguments), prog_name="companion", standalone_mode=False) or 0)
    except typer.TyperException as error:
        if "--json" in arguments or not hasattr(error, "show"):
            raise Unreadable(error.format_message()) from None
        with suppress(OSError):
            error.show()
        return 2
    except typer.Abort:
        return 130
    except OSError as error:
        if error.errno != errno.EINVAL or error.filename:
            raise
        output_failed(error)  # typer printed the help into a closed pipe, on Windows
        return 0


def whole_program() -> typer.Typer:
    """Return the program with every command, as the help, Tab completion and the guess at a typo need it."""
    program = _empty_program(add_completion=True)
    for commands in COMMANDS.values():
        program.add_typer(commands())
    for name, group in GROUPS.items():
        program.add_typer(group(), name=name)
    return program


def _program_for(arguments: Sequence[str]) -> typer.Typer | None:
    """Return a program with only the command that the arguments begin with, or None if they begin with no command.

    Typer builds every command that it is given, which takes longer than running most of them.
    """
    first, second, *_ = (*arguments, "", "")
    program = _empty_program(add_completion=False)
    if first in GROUPS:
        program.add_typer(_narrowed(GROUPS[first](), second), name=first)
    for names, commands in COMMANDS.items():
        if first in names:
            program.add_typer(_narrowed(commands(), first))
    return program if program.registered_groups else None


def _narrowed(commands: typer.Typer, name: str) -> typer.Typer:
    """Return a copy of the commands that has only the named one, or all of them if none has that name."""
    narrowed = copy.copy(commands)
    narrowed.registered_commands = [
        each for each in commands.registered_commands if each.callback and name == (each.name or each.callback.__name__)
    ]
    return narrowed if narrowed.registered_commands else commands


def _empty_program(*, add_completion: bool) -> typer.Typer:
    return typer.Typer(
        callback=_before_command,
        invoke_without_command=True,
        add_completion=add_completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _before_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    host: Host = None,
    port: Port = None,
    name: HostName = None,
) -> None:
    """An unofficial bookkeeper for Fest Season and Hair Band. With no command, it opens the app.

    Exit status: 0 done; 1 refused by the rules; 2 cannot be read or written; 3 a value is missing.
    """
    if version:
        print_lines([_VERSION_OF()("table-companion")])
        raise typer.Exit
    if context.invoked_subcommand is None:
        _OPEN_HOME_PAGE()(context)
