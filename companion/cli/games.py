"""The commands that start, change and show a game."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.options import (
    AsJson,
    group,
)
from companion.cli.output import JsonObject, checks, emit, print_json, print_lines
from companion.cli.user_files import GamePath, opened
from companion.core import limits
from companion.core.errors import Unreadable
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.core.game import AnyGame
    from companion.store.games import GameFile

commands = group("")
Force = Annotated[bool, typer.Option("--force", help="Put ! in front of each move.")]


def _print_data(file: "GameFile", data: JsonObject) -> None:
    from companion.cli.reports.status import warnings_of

    print_json({**data, "warnings": warnings_of(file)})


def _print_text(file: "GameFile", lines: Iterable[str]) -> None:
    from companion.cli.reports.status import warnings_of

    print_lines([*lines, *checks(warnings_of(file))])


def _print_change(done: str, file: "GameFile", after: "AnyGame", as_json: bool) -> None:
    from companion.cli.reports.changed import changed_data, changed_lines

    if as_json:
        _print_data(file, changed_data(file.before, after))
    else:
        _print_text(file, changed_lines(done, file.before, after))


def _print_books(file: "GameFile", as_json: bool) -> None:
    from companion.cli.reports.books import books_data, books_lines

    if as_json:
        _print_data(file, books_data(file))
    else:
        print_lines(books_lines(file))


@commands.command(epilog='\b\nExample: companion move game.toml "book punk cost=4 hype=3 stars=1 slot=2"')
def move(
    file: GamePath,
    lines: Annotated[list[str] | None, typer.Argument(metavar="[LINE…]", help="Default: standard input.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Enter moves, all or none, and print their receipts."""
    from companion.cli.reports.entered import entered_data, entered_lines, records_just_set

    saved = opened(file)
    texts = lines or [_standard_input()]
    entered = [line for text in texts for line in text.removesuffix("\n").split("\n")]
    after = saved.change(lambda game: game.enter(entered, force=force))
    records, announced = records_just_set(saved)
    if as_json:
        _print_data(saved, {**entered_data(after), "records": records})
    else:
        _print_text(saved, [*entered_lines(after), *announced])


@commands.command(epilog='\b\nExample: companion plan game.toml "Simone: book punk cost=4 hype=3 stars=1 slot=2"')
def plan(
    file: GamePath,
    line: Annotated[str, typer.Argument(metavar="LINE", help="The move, with its player in front.")],
    as_json: AsJson = False,
) -> None:
    """Work out a move as if it were its player's turn. Nothing is booked."""
    from companion.cli.reports.plan import plan_data, plan_lines
    from companion.cli.reports.status import caution_lines, warnings_of
    from companion.conversation.play.planning import plan_on

    saved = opened(file)
    game = saved.preview(lambda as_saved: as_saved)
    worked_out = plan_on(game, saved.lender, line)
    if as_json:
        print_json(plan_data(worked_out, warnings_of(saved)))
    else:
        _print_text(saved, [*plan_lines(worked_out, GAMES[game.rules.game].planning()), *caution_lines(game)])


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
    """Take back the latest change: a move, an edit or a correction."""
    saved = opened(file)
    after = saved.step(lambda game: game.undo())
    _print_change("Took back", saved, after, as_json)


@commands.command()
def redo(file: GamePath, as_json: AsJson = False) -> None:
    """Make the change that was undone again."""
    saved = opened(file)
    after = saved.step(lambda game: game.redo())
    _print_change("Redid", saved, after, as_json)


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
    from companion.cli.expect import check_move

    is_deletion = delete and line is None and not insert
    is_new_line = line is not None and not delete
    if not (is_deletion or is_new_line):
        raise Unreadable("Give a LINE to replace move N, a LINE and --insert to put it before, or --delete alone.")

    def edited(game: "AnyGame") -> "AnyGame":
        if expect is not None:
            check_move(game, number, expect)
        return game.edit(number, line, insert=insert, force=force)

    saved = opened(file)
    if dry_run:
        _print_change("Would make", saved, saved.preview(edited), as_json)
    else:
        _print_change("Made", saved, saved.change(edited), as_json)


@commands.command()
def accept(file: GamePath, as_json: AsJson = False) -> None:
    """Let a game count by its moves, in place of its saved result."""
    saved = opened(file)
    saved.accept()
    _print_books(saved, as_json)


@commands.command()
def keep(file: GamePath, as_json: AsJson = False) -> None:
    """Keep this version of a game, and move the others to the trash."""
    from companion.store import files
    from companion.store.home import Home
    from companion.store.trash import keep_version

    trashed = keep_version(Home.default(), opened(file).path)
    lines = [
        f"Kept {files.named(file)}",
        *(f"The other version is in the trash: {files.named(each)}" for each in trashed),
    ]
    emit(as_json, {"file": str(file), "trashed": list(map(str, trashed))}, lines)


@commands.command()
def show(file: GamePath, as_json: AsJson = False) -> None:
    """Print the books as they stand."""
    _print_books(opened(file), as_json)


@commands.command()
def log(
    file: GamePath,
    notation: Annotated[bool, typer.Option("--notation", help="Print the saved lines instead of sentences.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print the numbered moves, round by round, with what each changed."""
    from companion.cli.reports.log import log_data, log_lines

    saved = opened(file)
    if as_json:
        _print_data(saved, log_data(saved.game))
    else:
        _print_text(saved, log_lines(saved.game, in_notation=notation))
