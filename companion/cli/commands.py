"""The list of commands, and the typer program that is built from it."""

import copy
import errno
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_group

from companion.cli.options import Host, HostName, Port
from companion.cli.output import output_failed, print_lines, show_progress
from companion.core.errors import Unreadable
from companion.core.lazy import Lazy
from companion.core.progress import reporting_to
from companion.games import GAMES

COMMANDS: dict[Lazy[typer.Typer], dict[str, str]] = {
    Lazy("companion.cli.play:commands"): {
        "play": "Open a saved game in the app.",
        "demo": "Try a half-played game.",
    },
    Lazy("companion.cli.serve:commands"): {"serve": "Play on phones, with no app."},
    Lazy("companion.cli.site:commands"): {"site": "Build a web app for phones with no laptop."},
    Lazy("companion.cli.details:commands"): {
        "new": "Create a game.",
        "rename": "Rename a player or a genre.",
        "seats": "Reorder, add or drop players.",
        "details": "Set a game's date, place, note or colours.",
    },
    Lazy("companion.cli.result:commands"): {"result": "Log a game by its totals or its winner."},
    Lazy("companion.cli.moves:commands"): {
        "move": "Enter moves.",
        "plan": "Work out a move without saving it.",
        "edit": "Change an earlier move.",
        "undo": "Take back the latest change.",
        "redo": "Repeat a change that was undone.",
        "log": "List a game's moves.",
    },
    Lazy("companion.cli.show:commands"): {
        "show": "Print a game as it stands.",
        "accept": "Accept the result that a game's moves give.",
        "keep": "Keep one version of a game.",
    },
    Lazy("companion.cli.box:commands"): {"box": "Show or change the printed numbers of your copy."},
    **{game.commands: {game.key: f"Use the calculators for {game.title}."} for game in GAMES.values()},
    Lazy("companion.cli.teach:commands"): {"teach": "Learn a game in five minutes."},
    Lazy("companion.cli.setup:commands"): {"setup": "Print how to lay the table."},
    Lazy("companion.cli.rules:commands"): {"rules": "Look up a rule."},
    Lazy("companion.cli.history:commands"): {
        "history": "List the saved games.",
        "stats": "Print statistics.",
    },
    Lazy("companion.cli.export:commands"): {
        "export": "Export games to a spreadsheet or BG Stats.",
        "recap": "Tell the story of a game.",
    },
    Lazy("companion.cli.people:commands"): {"people": "List the players, or merge two spellings of a name."},
    Lazy("companion.cli.backup:commands"): {"backup": "Back up everything as a zip.", "restore": "Restore a backup."},
}
"""Each module of commands, with the names and summaries that `companion --help` lists without importing the module.

A name is one of the module's commands, or else it stands for the whole module as a group of subcommands.
"""

_OPEN_APP: Lazy[Callable[..., int]] = Lazy("companion.cli.launch:open_app")
_LISTENING: Lazy[Callable[..., object]] = Lazy("companion.conversation.session:ListenSettings")
_VERSION_OF: Lazy[Callable[[str], str]] = Lazy("importlib.metadata:version")


def invoke(arguments: Sequence[str]) -> int:
    """Parse the arguments and run their command. Return its exit status, or raise `CompanionError`."""
    if any("\0" in each for each in arguments):
        raise Unreadable("An argument holds a NUL character, which no name or move can have.")
    program = typer.Typer(
        cls=_LazyGroup,
        callback=_before_command,
        invoke_without_command=True,
        add_completion=not arguments or arguments[0].startswith("-"),  # a command starts sooner without
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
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


class _LazyGroup(TyperGroup):
    """The top-level group. It lists a placeholder for each command, and loads only the command that is run."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for summaries in COMMANDS.values():
            for name, summary in summaries.items():
                self.add_command(TyperCommand(name, short_help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        if args[0] in self.commands:
            self.add_command(load_command(*args[:2]), args[0])
        return super().resolve_command(ctx, args)


def load_command(name: str, subcommand: str = "") -> Any:
    """Import and build the command or group called `name`. If the group has `subcommand`, build only that one.

    Typer takes longer to build all of a module's commands than most commands take to run.
    """
    commands = next(module for module, names in COMMANDS.items() if name in names)()
    if command := _only(commands, name):
        return get_group(command).commands[name]
    return get_group(_only(commands, subcommand) or commands)


def _only(commands: typer.Typer, name: str) -> typer.Typer | None:
    """Return a copy of `commands` with only the command called `name`, or None if there is no such command."""
    narrowed = copy.copy(commands)
    narrowed.registered_commands = [
        each for each in commands.registered_commands if each.callback and name == (each.name or each.callback.__name__)
    ]
    return narrowed if narrowed.registered_commands else None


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
        raise typer.Exit(_OPEN_APP()(listening=_LISTENING()(host, port, name)))
