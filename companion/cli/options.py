"""The arguments and options that many commands have."""

import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.core.errors import Unreadable
from companion.core.text.user_text import cited

_HOST = r"(?a)(?=.{1,253}$)(?:[\w-]{1,63}(?:\.[\w-]{1,63})*|(?:[0-9A-Fa-f]{0,4}:){2,7}[0-9A-Fa-f.]*)"
"""A name or an IPv4 address, or else an IPv6 address."""


class GameName(StrEnum):
    """The keys of `conversation.games.GAMES`, which a one-off sum has no time to load."""

    fest = "fest"
    hair = "hair"


def at_home(path: Path) -> Path:
    """No shell expands the ~ of `--file=~/game.toml`, and Windows expands none."""
    if path.parts[:1] != ("~",):
        return path
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own may raise


def _matching(path: Path) -> list[Path]:
    """Windows leaves * and ? to the program. They are expanded in the names of files only, never in a move."""
    path = at_home(path)
    text = str(path)
    has_wildcard = "*" in text or "?" in text
    if not has_wildcard or os.path.lexists(text):
        return [path]
    import glob

    found = sorted(glob.glob(text.replace("[", "[[]")))  # noqa: PTH207 - Path's own takes no absolute pattern
    return [Path(each) for each in found] or [path]


def one_file(path: Path) -> Path:
    found = _matching(path)
    if len(found) > 1:
        raise Unreadable(f"{cited(path)} fits {len(found)} files, and one is wanted here.")
    return found[0]


def to_write(path: Path | None) -> Path | None:
    return at_home(path) if path else None


def to_read(path: Path | None) -> Path | None:
    return one_file(path) if path else None


def _in_data_folder(path: Path) -> Path:
    """A bare name that is no file here may be a game's in the data folder, in whichever subfolder."""
    if len(path.parts) != 1 or os.path.lexists(path):
        return path
    from companion.store.home import Home

    home = Home.default()
    if os.path.isfile(home.games / path):  # noqa: PTH113 - Path's own raises on a long name
        return home.games / path
    found = home.saved_as(path.name)
    if len(found) > 1:
        raise Unreadable(f"{len(found)} saved games are called {cited(path)}. Give the path that the history lists.")
    return found[0] if found else path


def _to_game(path: Path) -> Path:
    return one_file(_in_data_folder(path))


def all_to_read(paths: list[Path] | None) -> list[Path]:
    return [each for path in paths or () for each in _matching(_in_data_folder(path))]


def _host(text: str | None) -> str | None:
    """An address or a name, as it can stand in a link. An empty one must not come to mean every network."""
    if text is None:
        return None
    bare = text.removeprefix("[").removesuffix("]")
    if not re.fullmatch(_HOST, bare):
        raise typer.BadParameter(f"{cited(text)} is no address or name. Write it like 192.168.1.20, with no port.")
    return bare


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GamePath = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.", show_default=False, callback=_to_game)]
WhichGame = Annotated[
    GameName, typer.Argument(case_sensitive=False, help="Fest Season or Hair Band.", show_default=False)
]
BoxPath = Annotated[Path | None, typer.Option("--box", help="A box file to use instead of your own.", callback=to_read)]
HouseRules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule, such as clash=any.")
]
Genres = Annotated[str | None, typer.Option("--genres", help="Fest Season's genres, with commas between.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.", callback=to_write)]
Host = Annotated[
    str | None,
    typer.Option(
        "--host",
        metavar="H",
        callback=_host,
        help="The address at which phones are let in. Default: all of the laptop's.",
    ),
]
Port = Annotated[
    int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="The port for phones; 0 for any free one.")
]
HostName = Annotated[
    str | None,
    typer.Option(
        "--name", metavar="NAME", callback=_host, help="What phones call the laptop, if not by its own address."
    ),
]


def group(summary: str) -> typer.Typer:
    return typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def house_rules(rules: list[str] | None) -> dict[str, str]:
    house = {}
    for rule in rules or ():
        key, sign, value = rule.partition("=")
        if not sign:
            raise Unreadable(f"Write the house rule {cited(key)} as KEY=VALUE, such as clash=any.")
        house[key] = value
    return house


def genre_list(genres: str | None) -> tuple[str, ...]:
    from companion.core.text.quoting import split, unquote

    return () if genres is None else tuple(map(unquote, split(genres, ",")))
