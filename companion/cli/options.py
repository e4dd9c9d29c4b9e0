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
"""An enum of the games' keys, so that typer can validate and list them."""


def group(summary: str = "") -> typer.Typer:
    """Return a new Typer group, with `summary` as its help and Rich formatting turned off."""
    return typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def expand_home(path: Path) -> Path:
    """Expand a leading ~ in `path`. No shell does so in `--file=~/game.toml`, and Windows never does."""
    if path.parts[:1] != ("~",):
        return path
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own may raise


def matching_files(path: Path) -> list[Path]:
    """Expand ~, * and ? in `path`, since Windows shells do not. Return `[path]` if nothing matches."""
    path = expand_home(path)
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


def output_path(path: Path | None) -> Path | None:
    """Expand ~ in the path of an output file. None, for an omitted option, stays None."""
    return expand_home(path) if path else None


def input_path(path: Path | None) -> Path | None:
    """Expand ~ and wildcards in the path of one input file. None, for an omitted option, stays None."""
    return one_file(path) if path else None


def house_rules(rules: list[str] | None) -> dict[str, str]:
    """Parse the `--rule KEY=VALUE` options into a dict."""
    house = {}
    for rule in rules or ():
        key, sign, value = rule.partition("=")
        if not sign:
            raise Unreadable(f"Write the house rule {cited(key)} as KEY=VALUE, such as clash=any.")
        house[key] = value
    return house


def _or_global(context: typer.Context, option: typer.CallbackParam, value: object) -> object:
    """Return `value`, or if it is None the same option from before the command, as in `companion --port 80 play`."""
    return context.find_root().params.get(str(option.name)) if value is None else value


def _checked_host(context: typer.Context, option: typer.CallbackParam, text: str | None) -> object:
    """Validate a host name or address, and strip IPv6 brackets. An empty one would mean every network, so it fails."""
    bare = text and text.removeprefix("[").removesuffix("]")
    if bare is not None and not re.fullmatch(_HOST, bare):
        raise typer.BadParameter(f"{cited(text)} is no address or name. Write it like 192.168.1.20, with no port.")
    return _or_global(context, option, bare)


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
WhichGame = Annotated[GameName, typer.Argument(case_sensitive=False, help="The game.")]
BoxPath = Annotated[
    Path | None, typer.Option("--box", metavar="FILE", help="Use this box instead of your own.", callback=input_path)
]
HouseRules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule, such as clash=any.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.", callback=output_path)
]
Host = Annotated[
    str | None,
    typer.Option("--host", metavar="H", callback=_checked_host, help="The address to listen on. Default: all."),
]
Port = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=65535, callback=_or_global, help="The port for phones; 0 for any free one."),
]
HostName = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", callback=_checked_host, help="The laptop's host name in the phones' link."),
]
