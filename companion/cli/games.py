"""The commands that start, change and show a game."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.shared import (
    AsJson,
    BoxPath,
    GameName,
    GamePath,
    HouseRules,
    WhichGame,
    emit,
    group,
    house_rules,
    is_terminal,
    to_read,
    to_write,
)
from companion.core import limits
from companion.core.errors import Unreadable

if TYPE_CHECKING:
    from companion.core.game import AnyGame
    from companion.store.games import GameFile

commands = group("")
Force = Annotated[bool, typer.Option("--force", help="Put ! in front of each move.")]


def opened(path: Path) -> "GameFile":
    from companion.store.games import GameFile
    from companion.store.home import Home

    return GameFile(path, Home.default())


def open_app(file: "GameFile | None" = None, demo: str | None = None) -> None:
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise Unreadable("The app needs a terminal. For scripts, see: companion --help")
    from companion.app.app import launch
    from companion.conversation.device import Device
    from companion.conversation.evening import Evening
    from companion.store.home import Home

    evening = Evening(Home.default())
    device = Device(evening)
    try:
        if demo:
            device.open_demo(demo)
        elif file:
            device.open_game(evening.share(file))
        else:
            device.go_home()
        raise typer.Exit(launch(device, keeps_theme=not demo))
    finally:
        evening.close()


@commands.command()
def play(
    file: Annotated[Path | None, typer.Argument(help="A saved game. Default: the latest.", callback=to_read)] = None,
) -> None:
    """Open the app on a game."""
    from companion.store.home import Home
    from companion.store.recent import latest

    open_app(opened(file or latest(Home.default())))


@commands.command()
def demo(game: WhichGame = GameName.fest) -> None:
    """Open the app on a half-played game with invented numbers."""
    open_app(demo=game.value)


@commands.command(epilog="\b\nExample: companion new fest Janis Simone --genres metal,punk,rock,pop")
def new(
    game: WhichGame,
    names: Annotated[
        list[str], typer.Argument(metavar="NAME…", help="The players, in turn order.", show_default=False)
    ],
    file: Annotated[
        Path | None, typer.Option(help="Where to save it. Default: the data folder.", callback=to_write)
    ] = None,
    box: BoxPath = None,
    genres: Annotated[str | None, typer.Option(help="Fest Season's genres, with commas between.")] = None,
    faders_only: Annotated[bool, typer.Option("--faders-only", help="Track only Fest Season's faders.")] = False,
    depth: Annotated[str, typer.Option(help="full; for fest also faders or scorepad; for hair also check.")] = "full",
    rule: HouseRules = None,
    as_json: AsJson = False,
) -> None:
    """Create a game, and print its file's path."""
    from companion.core.table import Setup
    from companion.core.text.quoting import split, unquote
    from companion.store import boxes
    from companion.store.games import GameFile, new_game
    from companion.store.home import Home

    if faders_only and depth not in ("full", "faders"):
        raise Unreadable("Give --faders-only or --depth, not both.")
    home = Home.default()
    chosen = tuple(map(unquote, split(genres, ","))) if genres is not None else ()
    setup = Setup(tuple(names), "faders" if faders_only else depth, chosen)
    created = GameFile.create(
        new_game(game.value, setup, boxes.chosen_box(home, game.value, box), house_rules(rule)), home, file
    )
    emit(as_json, {"file": str(created.path), "needs": created.game.view()["needs"]}, [str(created.path)])


@commands.command(epilog='\b\nExample: companion move game.toml "book punk cost=4 hype=3 stars=1 slot=2"')
def move(
    file: GamePath,
    lines: Annotated[list[str] | None, typer.Argument(metavar="[LINE…]", help="Default: standard input.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Enter moves, all or none, and print their receipts."""
    from companion.cli import reports

    saved = opened(file)
    entered = [line for text in lines or [_standard_input()] for line in text.removesuffix("\n").split("\n")]
    saved.change(lambda game: game.enter(entered, force=force))
    emit(as_json, *reports.with_warnings(saved, reports.entered(saved.game)))


def _standard_input() -> str:
    from companion.store.files import decode

    way_on = "Give the moves as arguments, or send them in with < FILE."
    if sys.stdin is None or sys.stdin.closed:
        raise Unreadable(f"No move was given, and standard input is closed. {way_on}")
    try:
        raw = sys.stdin.buffer.read(limits.FILE_BYTES + 1) or b""
    except OSError as error:
        raise Unreadable(f"Standard input cannot be read: {error.strerror or error}. {way_on}") from None
    if len(raw) > limits.FILE_BYTES:
        raise Unreadable(f"The input is larger than {limits.FILE_BYTES // 1_000_000} MB, which is the limit.")
    return decode(raw)


@commands.command()
def undo(file: GamePath, as_json: AsJson = False) -> None:
    """Take back the latest change: a move, an edit or a box value."""
    from companion.cli import reports

    saved = opened(file)
    after = saved.step(lambda game: game.undo())
    emit(as_json, *reports.with_warnings(saved, reports.changed("Took back", saved.before, after)))


@commands.command()
def redo(file: GamePath, as_json: AsJson = False) -> None:
    """Make the change that was undone again."""
    from companion.cli import reports

    saved = opened(file)
    after = saved.step(lambda game: game.redo())
    emit(as_json, *reports.with_warnings(saved, reports.changed("Redid", saved.before, after)))


@commands.command(epilog='\b\nExample: companion edit game.toml 12 "Tarja: sell 1"')
def edit(
    file: GamePath,
    number: Annotated[int, typer.Argument(metavar="N", help="The move's number in the log, from 1.")],
    line: Annotated[str | None, typer.Argument(metavar="[LINE]", help="The new move.")] = None,
    insert: Annotated[bool, typer.Option("--insert", help="Put the line before move N.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Remove move N.")] = False,
    expect: Annotated[str | None, typer.Option(metavar="LINE", help="Refuse unless move N is this line.")] = None,
    force: Force = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would differ, and save nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Replace, insert or delete an earlier move, and keep the rest."""
    from companion.cli import reports
    from companion.cli.expect import check_move

    if (line is None) != delete or (insert and delete):
        raise Unreadable("Give a LINE to replace move N, a LINE and --insert to put it before, or --delete alone.")

    def edited(game: "AnyGame") -> "AnyGame":
        if expect is not None:
            check_move(game, number, expect)
        return game.edit(number, line, insert=insert, force=force)

    saved = opened(file)
    after = saved.preview(edited) if dry_run else saved.change(edited)
    report = reports.changed("Would make" if dry_run else "Made", saved.before, after)
    emit(as_json, *reports.with_warnings(saved, report))


@commands.command()
def accept(file: GamePath, as_json: AsJson = False) -> None:
    """Let a game that was changed by hand count by its moves."""
    from companion.cli import reports

    saved = opened(file)
    saved.accept()
    emit(as_json, *reports.with_warnings(saved, reports.state(saved)))


@commands.command()
def show(file: GamePath, as_json: AsJson = False) -> None:
    """Print the books as they stand."""
    from companion.cli import reports

    saved = opened(file)
    emit(as_json, *reports.with_warnings(saved, reports.state(saved)))


@commands.command()
def log(file: GamePath, as_json: AsJson = False) -> None:
    """Print the numbered moves with their receipts."""
    from companion.cli import reports

    saved = opened(file)
    emit(as_json, *reports.with_warnings(saved, reports.log(saved.game)))
