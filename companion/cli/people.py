"""The commands that list the players, and that merge two spellings of a name."""

import shlex
import sys
from typing import Annotated

import typer

from companion.cli.blocks import draw
from companion.cli.options import AsJson
from companion.cli.output import JsonObject, emit, is_terminal, json_view, print_lines, warning_lines
from companion.conversation.playlog.people import changes_table, merge_cautions, say_outcome, say_question
from companion.core.blocks import Block
from companion.core.text.user_text import printable
from companion.playlog.roster import roster, roster_table
from companion.store.home import Home
from companion.store.people_merge import MergePlan, carry_out, plan_merge, plan_undo

commands = typer.Typer(invoke_without_command=True, rich_markup_mode=None, pretty_exceptions_enable=False)

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and save nothing.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first. Without a terminal it never asks.")]


@commands.callback()
def people(context: typer.Context, as_json: AsJson = False) -> None:
    """List everyone who has played, or make two spellings one person."""
    if context.invoked_subcommand:
        return
    everyone = roster(Home.default())
    table = roster_table(everyone.people)._replace(title="")
    report: list[Block | str] = [table if table.rows else "Nobody has played yet."]
    for pair in everyone.alike:
        dashes = ["--"] if any(name.startswith("-") for name in pair) else []
        report.append(f"{pair.old} and {pair.new} may be one person. If so:")
        report.append(f"  companion people merge {shlex.join([*dashes, *pair])}")
    emit(as_json, json_view(everyone), draw([*report, *warning_lines(everyone.warnings)]))


@commands.command(epilog="\b\nExample: companion people merge Jannis Janis --dry-run")
def merge(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help="The spelling to replace.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The spelling to keep. It may be a new one.")],
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Make two spellings one person, in every game of the data folder or in none."""
    _confirm_and_save(context, plan_merge(Home.default(), old, new), dry_run=dry_run, yes=yes, as_json=as_json)


@commands.command()
def undo(context: typer.Context, dry_run: DryRun = False, yes: Yes = False, as_json: AsJson = False) -> None:
    """Take back the latest merge. Moves that were made since then stay."""
    _confirm_and_save(context, plan_undo(Home.default()), dry_run=dry_run, yes=yes, as_json=as_json)


def _confirm_and_save(context: typer.Context, plan: MergePlan, *, dry_run: bool, yes: bool, as_json: bool) -> None:
    as_json = as_json or bool(context.parent and context.parent.params.get("as_json"))  # `people --json merge`
    if not as_json:
        print_lines([*draw([changes_table(plan), *merge_cautions(plan)]), ""])
    asks = not (yes or as_json) and is_terminal(sys.stdin) and is_terminal(sys.stdout)
    if dry_run or (asks and not typer.confirm(printable(say_question(plan)))):
        emit(as_json, _plan_json(plan, is_done=False), ["Nothing was saved."])
        return
    carry_out(Home.default(), plan)
    way_back = [] if plan.is_undo else ["To take that back: companion people undo"]
    emit(as_json, _plan_json(plan, is_done=True), [say_outcome(plan), *way_back])


def _plan_json(plan: MergePlan, *, is_done: bool) -> JsonObject:
    games = [
        {"file": game.path, "game": game.game, "date": game.day, "from": old, "to": new, "in_trash": is_in_trash}
        for game, is_in_trash, old, new, _ in plan.changes
    ]
    return {
        "old": plan.merge.old,
        "new": plan.merge.new,
        "done": is_done,
        "games": games,
        "damaged": [{"file": path, "problem": problem} for path, problem in plan.unread.items()],
        "passed_over": plan.passed_over,
    }
