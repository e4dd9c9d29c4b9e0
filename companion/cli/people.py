"""The commands about people: who has played, and making two spellings one person."""

import shlex
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.layout import fitted_columns, paragraphs
from companion.cli.options import AsJson
from companion.cli.output import JsonObject, checks, emit, is_terminal, print_lines

if TYPE_CHECKING:
    from companion.playlog.roster import Pair
    from companion.store.home import Home
    from companion.store.people_merge import MergePlan

commands = typer.Typer(invoke_without_command=True, rich_markup_mode=None, pretty_exceptions_enable=False)

DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first. Without a terminal it never asks.")]


@commands.callback()
def people(context: typer.Context, as_json: AsJson = False) -> None:
    """List everyone who has played, or make two spellings one person."""
    if context.invoked_subcommand:
        return
    from companion.playlog.json_view import json_view
    from companion.playlog.roster import roster, roster_table
    from companion.store.home import Home

    everyone = roster(Home.default())
    table = roster_table(everyone.people)
    lines = fitted_columns([table.header, *table.rows], table.left) if table.rows else ["Nobody has played yet."]
    hints = [line for pair in everyone.alike for line in _hint(pair)]
    emit(as_json, json_view(everyone), paragraphs([lines, hints, checks(everyone.warnings)]))


def _hint(pair: "Pair") -> Iterator[str]:
    dashes = ["--"] if any(name.startswith("-") for name in pair) else []
    yield f"{pair.old} and {pair.new} may be one person. If so:"
    yield f"  companion people merge {shlex.join([*dashes, *pair])}"


@commands.command(epilog="\b\nExample: companion people merge Jannis Janis --dry-run")
def merge(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help="The spelling that is to go.", show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The one that stays. It may be new.", show_default=False)],
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Make two spellings one person, in every game of the data folder or in none."""
    from companion.store.home import Home
    from companion.store.people_merge import plan_merge

    home = Home.default()
    _show_and_do(home, plan_merge(home, old, new), dry_run=dry_run, yes=yes, as_json=as_json or _is_json(context))


@commands.command()
def undo(context: typer.Context, dry_run: DryRun = False, yes: Yes = False, as_json: AsJson = False) -> None:
    """Take back the latest merge. Moves that were made since then stay."""
    from companion.store.home import Home
    from companion.store.people_merge import plan_undo

    home = Home.default()
    _show_and_do(home, plan_undo(home), dry_run=dry_run, yes=yes, as_json=as_json or _is_json(context))


def _is_json(context: typer.Context) -> bool:
    """Whether --json stands before the command's name."""
    return bool(context.parent and context.parent.params.get("as_json"))


def _show_and_do(home: "Home", plan: "MergePlan", *, dry_run: bool, yes: bool, as_json: bool) -> None:
    from companion.conversation.playlog import people as people_words
    from companion.core.text.user_text import printable
    from companion.store import people_merge

    if not as_json:
        table = people_words.changes_table(plan)
        rows = fitted_columns([table.header, *table.rows], table.left) if table.rows else []
        print_lines([*paragraphs([[table.title, *rows], people_words.cautions(plan)]), ""])
    if dry_run:
        people_merge.drafts(home, plan)
        emit(as_json, _data(plan, is_done=False), ["Nothing was saved."])
        return
    asks = not (yes or as_json) and is_terminal(sys.stdin) and is_terminal(sys.stdout)
    if asks and not typer.confirm(printable(people_words.question(plan))):
        print_lines(["Nothing was saved."])
        return
    people_merge.carry_out(home, plan)
    way_back = "" if plan.is_undo else " To take that back: companion people undo"
    emit(as_json, _data(plan, is_done=True), [people_words.outcome(plan) + way_back])


def _data(plan: "MergePlan", *, is_done: bool) -> JsonObject:
    from companion.store.history import day

    games = [
        {
            "file": str(game.path),
            "game": game.record.game,
            "date": day(game.record),
            "from": old,
            "to": new,
            "in_trash": game.is_in_trash,
        }
        for game, old, new in plan.changes
    ]
    return {
        "old": plan.merge.old,
        "new": plan.merge.new,
        "done": is_done,
        "games": games,
        "damaged": [{"file": str(path), "problem": problem} for path, problem in plan.unread],
        "passed_over": plan.passed_over,
    }
