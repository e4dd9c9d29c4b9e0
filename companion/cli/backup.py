"""The commands that take everything along: a backup, and its restore."""

import os
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import AsJson, at_home, group, to_read
from companion.cli.output import checks, emit
from companion.core.errors import Unreadable, Unwritable
from companion.core.text.user_text import cited

commands = group("")


@commands.command(epilog="\b\nExample: companion backup games.zip")
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The zip, or a folder for it.")],
    as_json: AsJson = False,
) -> None:
    """Write your games, boxes and people as one zip."""
    from companion.conversation.playlog.backup_words import backup_warnings, say_backup
    from companion.store.backup import write_backup
    from companion.store.home import Home

    path = at_home(Path(file))
    if file.endswith(("/", os.sep)) and not os.path.isdir(path):  # noqa: PTH112 - Path's own raises on a long name
        raise Unwritable(f"There is no folder {cited(file)}. Make it first, or give the zip's name.")
    made = write_backup(Home.default(), path)
    warnings = backup_warnings(made)
    data = {
        "file": str(made.path),
        "games": made.games,
        "trash": made.trashed,
        "boxes": made.boxes,
        "people": made.people,
        "kept": str(made.kept) if made.kept else None,
        "warnings": warnings,
    }
    emit(as_json, data, [say_backup(made), *checks(warnings)])


@commands.command(epilog="\b\nExample: companion restore games.zip --dry-run")
def restore(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="A backup.", callback=to_read)] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and save nothing.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the latest restore instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add a backup to what is here. Of two versions of a game, the later stays."""
    from companion.cli.reports import carried
    from companion.store import restore as restoring
    from companion.store import undo_records
    from companion.store.home import Home

    home = Home.default()
    if undo and (file or dry_run):
        raise Unreadable("--undo takes back the latest restore, and goes with no file and no --dry-run.")
    if undo:
        undone = undo_records.undo(home, "restore")
        emit(as_json, carried.undone_data(undone), carried.undone_lines(undone))
        return
    if file is None:
        raise Unreadable("Name the backup's zip file, or add --undo to take back the latest restore.")
    plan = restoring.plan_restore(home, file)
    if not dry_run:
        restoring.restore(home, plan)
    emit(as_json, carried.plan_data(home, plan, dry_run=dry_run), carried.plan_lines(plan, dry_run=dry_run))
