"""The arguments and options that several commands share."""

import glob
import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.core.errors import Unreadable
from companion.core.text.user_text import cited
from companion.games import GAMES

_HOST = r"(?a)(?=.{1,253}$)(?:[\w-]{1,63}(?:\.[\w-]{1,63})*|(?:[0-9A-Fa-f]{0,4}:){2,7}[0-9A-Fa-f.]*)"
"""Matches a host name, an IPv4 address or an IPv6 address."""

GameName = StrEnum("GameName", tuple(GAMES))  # type: ignore[misc]
"""The games' keys, as an enum from which typer makes a choice."""


def group(summary: str = "") -> typer.Typer:
    """Return an empty set of commands, with plain help text."""
    return typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def at_home(path: Path) -> Path:
    """Expand a leading ~ in the path. No shell does so in `--file=~/game.toml`, and Windows never does."""
    if path.parts[:1] != ("~",):
        return path
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own may raise


def matching_files(path: Path) -> list[Path]:
    """Expand ~, * and ? in a path, which Windows leaves to the program. Return the path itself if nothing matches."""
    path = at_home(path)
    text = str(path)
    has_wildcard = "*" in text or "?" in text
    if not has_wildcard or os.path.lexists(text):
        return [path]
    found = sorted(glob.glob(text.replace("[", "[[]")))  # noqa: PTH207 - Path's own takes no absolute pattern
    return [Path(each) for each in found] or [path]


def one_file(path: Path) -> Path:
    """Expand ~ and wildcards in a path, and refuse it if it matches several files."""
    found = matching_files(path)
    if len(found) > 1:
        raise Unreadable(f"{cited(path)} fits {len(found)} files, and one is wanted here.")
    return found[0]


def to_write(path: Path | None) -> Path | None:
    """Expand an optional path to a file that will be written."""
    return at_home(path) if path else None


def to_read(path: Path | None) -> Path | None:
    """Expand an optional path to a file that will be read."""
    return one_file(path) if path else None


def house_rules(rules: list[str] | None) -> dict[str, str]:
    """Parse the KEY=VALUE texts of `--rule`."""
    house = {}
    for rule in rules or ():
        key, sign, value = rule.partition("=")
        if not sign:
            raise Unreadable(f"Write the house rule {cited(key)} as KEY=VALUE, such as clash=any.")
        house[key] = value
    return house


def _or_earlier(context: typer.Context, option: typer.CallbackParam, value: object) -> object:
    """Return an option's value, or else the value that it was given before the command's name."""
    return context.find_root().params.get(str(option.name)) if value is None else value


def _checked_host(context: typer.Context, option: typer.CallbackParam, text: str | None) -> object:
    """Return a host name or address without brackets. Refuse an empty one, which would mean every network."""
    bare = text and text.removeprefix("[").removesuffix("]")
    if bare is not None and not re.fullmatch(_HOST, bare):
        raise typer.BadParameter(f"{cited(text)} is no address or name. Write it like 192.168.1.20, with no port.")
    return _or_earlier(context, option, bare)


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
WhichGame = Annotated[GameName, typer.Argument(case_sensitive=False, help="The game.")]
BoxPath = Annotated[
    Path | None, typer.Option("--box", metavar="FILE", help="Use this box instead of your own.", callback=to_read)
]
HouseRules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule, such as clash=any.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.", callback=to_write)
]
Host = Annotated[
    str | None,
    typer.Option("--host", metavar="H", callback=_checked_host, help="The address to listen on. Default: all."),
]
Port = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=65535, callback=_or_earlier, help="The port for phones; 0 for any free one."),
]
HostName = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", callback=_checked_host, help="The laptop's host name in the phones' link."),
]
