"""Writes the command reference at the end of commands.md from the typer commands."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion.cli.commands import COMMANDS, load_command

PAGE = Path(__file__).with_name("commands.md")
MARK = "<!-- Everything below is written by: python docs/make_commands.py -->"


def _usage(parameter: Any) -> str:
    """Return an argument or an option as it is typed, in brackets if it is optional."""
    if parameter.param_type_name == "option":
        flags = "/".join([parameter.opts[0], *parameter.secondary_opts])
        typed = flags if parameter.is_flag else f"{flags}=…"
        return typed if parameter.required else f"[{typed}]"
    choices = "\\|".join(getattr(parameter.type, "choices", ()))
    name = parameter.metavar or choices or parameter.name.upper()
    return name if parameter.required or name.startswith("[") else f"[{name}]"


def _rows(name: str, command: Any) -> Iterator[str]:
    """Yield a table row for the command, if it can be run, and one for each of its subcommands."""
    if command.callback:
        usage = " ".join([name, *(_usage(each) for each in command.params if each.name != "as_json")])
        yield f"| `{usage}` | {' '.join(command.help.split())} |"
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _rows(f"{name} {word}", subcommand)


def page() -> str:
    """Return the page as it should be."""
    by_hand = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    rows = [row for names in COMMANDS.values() for name in names for row in _rows(name, load_command(name))]
    return "\n".join([by_hand + MARK, "", "| command | does |", "|---|---|", *rows, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
