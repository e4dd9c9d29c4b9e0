"""The commands that enter, plan, change and list a game's moves."""

import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from companion.cli import receipts
from companion.cli.options import AsJson, group
from companion.cli.output import INVENTED, box_set_command, print_json, warning_lines
from companion.cli.show import caution_lines, file_warnings, owed_lines, print_data, print_report, state_data
from companion.cli.user_files import GamePath, open_game
from companion.conversation.mend.reports import report_change
from companion.conversation.play.plan_report import evaluate_plan
from companion.core import limits
from companion.core.blocks import Block, Item, Items
from companion.core.errors import Refused, Unreadable
from companion.core.game import AnyGame
from companion.core.lazy import Lazy
from companion.core.notation import parse_move, split_moves
from companion.core.partial_rows import row_of
from companion.core.replay import attempt
from companion.core.schema import dotted
from companion.core.text.english import counted
from companion.core.text.user_text import cited
from companion.games import GAMES, announced_result
from companion.store.files import decode
from companion.store.games import GameFile

commands = group()
Force = Annotated[bool, typer.Option("--force", help="Enter moves that break a rule, as ! does.")]
_NEW_RECORDS: Lazy[Any] = Lazy("companion.playlog.new_records")


@commands.command(epilog='\b\nExample: companion move game.toml "book punk cost=4 hype=3 stars=1 slot=2"')
def move(
    file: GamePath,
    lines: Annotated[list[str] | None, typer.Argument(metavar="[LINE…]", help="Default: standard input.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Enter moves and print their receipts. If one fails, none is entered."""
    saved = open_game(file)
    entered = [line for text in lines or [_standard_input()] for line in text.removesuffix("\n").split("\n")]
    game = saved.change(lambda game: game.enter(entered, force=force))
    numbered = list(enumerate(game.entered, len(game.lines) - len(game.entered) + 1))
    has_new_result = announced_result(game) not in (None, announced_result(saved.before))
    records = _NEW_RECORDS().records_set_by(saved.home, saved.path) if has_new_result else []
    if as_json:
        data = {
            "receipts": [receipts.receipt_data(*each) for each in numbered],
            "surprises": game.surprises,
            "records": [record._asdict() for record in records],
        }
        print_data(saved, {**state_data(game), **data})
        return
    blocks: list[Block | str] = [line for each in numbered for line in receipts.entered_lines(*each)]
    blocks += _unchecked_lines(game)
    if owed_lines(game) != game.entered[-1].texts("owed"):
        blocks += owed_lines(game)
    blocks += caution_lines(game)
    if records:
        blocks.append(Items([Item(sentence, mark="★") for sentence in _NEW_RECORDS().announcements(records)]))
    print_report(saved, blocks)


def _standard_input() -> str:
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


def _unchecked_lines(game: AnyGame) -> Iterator[str]:
    """Yield a "Not checked" warning for each box row that was needed to validate the new moves but is missing."""
    rows = ((key, row_of(game.box, key)) for receipt in game.entered for key in receipt.unchecked_keys)
    for key in dict.fromkeys(dotted(row.path) if row else key for key, row in rows):
        yield f"Not checked, because the box lacks {key}. To add it: {box_set_command(game.rules.game, key)}"


@commands.command(epilog='\b\nExample: companion plan game.toml "Simone: book punk cost=4 hype=3 stars=1 slot=2"')
def plan(
    file: GamePath,
    line: Annotated[str, typer.Argument(metavar="LINE", help="The move, with its player in front.")],
    as_json: AsJson = False,
) -> None:
    """Work out a move as if it were its player's turn. Nothing is saved."""
    saved = open_game(file)
    game = saved.preview(lambda as_saved: as_saved)
    planned, planning = evaluate_plan(game, saved.lender, line), GAMES[game.rules.game].planning()
    if as_json:
        print_json(receipts.plan_data(planned, file_warnings(saved)))
    else:
        print_report(saved, [*receipts.plan_lines(planned, planning), *caution_lines(game)])


@commands.command(epilog='\b\nExample: companion edit game.toml 12 "Tarja: sell 1"')
def edit(
    file: GamePath,
    number: Annotated[int, typer.Argument(metavar="N", help="The move's number in the log, from 1.")],
    line: Annotated[str | None, typer.Argument(metavar="[LINE]", help="The new move.")] = None,
    insert: Annotated[bool, typer.Option("--insert", help="Put the line before move N.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Remove move N.")] = False,
    expect: Annotated[str | None, typer.Option(metavar="LINE", help="Refuse unless move N is this line.")] = None,
    force: Force = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and save nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Replace, insert or delete an earlier move, and keep the rest."""
    is_deletion = delete and line is None and not insert
    is_new_line = line is not None and not delete
    if not (is_deletion or is_new_line):
        raise Unreadable("Give a LINE to replace move N, a LINE and --insert to put it before, or --delete alone.")

    def edited(game: AnyGame) -> AnyGame:
        if expect is not None:
            _check_expected(game, number, expect)
        return game.edit(number, line, insert=insert, force=force)

    saved = open_game(file)
    if dry_run:
        _print_change("Would make {change}.", saved, saved.preview(edited), as_json)
    else:
        _print_change("Made {change}.", saved, saved.change(edited), as_json)


def _check_expected(game: AnyGame, number: int, expected: str) -> None:
    """Enforce `--expect`: raise `Refused` unless move `number` is the move `expected`, however that is written."""
    if not 1 <= number <= len(game.lines):
        moves = counted(len(game.lines), "move")
        raise Refused(f"There is no move {number}: the game has {moves}. Nothing was changed.")
    line = game.lines[number - 1]
    if expected.strip() != line.strip() and not _is_same_move(game, number, expected):
        raise Refused(f"Move {number} is {cited(line)}, not {cited(expected)}. Nothing was changed.")


def _is_same_move(game: AnyGame, number: int, expected: str) -> bool:
    """Return whether `expected` means the same as move `number`. If that names its player, `expected` must too."""
    table, played = game.table_before(number), game.replay.receipts[number - 1].move
    try:
        ours, theirs = split_moves(game.lines[number - 1]), split_moves(expected)
        if len(ours) != 1 or len(theirs) != 1:
            return False
        if played is None:  # a line that cannot be read has no spelling but its own
            return ours[0].split() == theirs[0].split()
        written, meant = parse_move(ours[0], table), parse_move(theirs[0], table)
    except Unreadable:
        return False
    if written.player and not meant.player:
        return False
    return str(meant) in (str(written), str(played)) or str(attempt(table, meant).move) == str(played)


@commands.command()
def undo(file: GamePath, as_json: AsJson = False) -> None:
    """Take back the latest change: a move, an edit, a detail or a box value."""
    saved = open_game(file)
    _print_change("Took back {change}.", saved, saved.step(lambda game: game.undo()), as_json)


@commands.command()
def redo(file: GamePath, as_json: AsJson = False) -> None:
    """Repeat the change that was last undone."""
    saved = open_game(file)
    _print_change("Redid {change}.", saved, saved.step(lambda game: game.redo()), as_json)


def _print_change(headline: str, file: GameFile, after: AnyGame, as_json: bool) -> None:
    """Print what an edit, undo or redo did. `headline` is a sentence with a `{change}` field."""
    report = report_change(file.before, after)
    if as_json:
        print_data(file, {**state_data(after), **receipts.change_data(report, after)})
        return
    headline = headline.format(change=report.what)
    if report.by:
        headline += f" {report.by} had entered it."
    status = [*warning_lines(after.surprises), *owed_lines(after), *caution_lines(after)]
    print_report(file, [headline, *receipts.change_lines(report, after), *status])


@commands.command()
def log(
    file: GamePath,
    notation: Annotated[bool, typer.Option("--notation", help="Print the saved lines instead of sentences.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the moves by round, with what each changed and who entered it."""
    saved = open_game(file)
    game = saved.game
    if as_json:
        view, authors = game.view(), game.entered_by or [""] * len(game.lines)
        moves = [
            {**receipts.receipt_data(number, receipt), "entered_by": author or None}
            for number, (receipt, author) in enumerate(zip(game.replay.receipts, authors, strict=True), 1)
        ]
        print_data(saved, {"game": view["game"], "moves": moves, "flagged": view["flagged"], "needs": view["needs"]})
        return
    lines = list(receipts.log_lines(game, in_notation=notation)) or ["No moves yet."]
    print_report(saved, [*lines, INVENTED] if game.box.invented else lines)
