"""What `restore`, `box import --merge` and their undoing print."""

from collections.abc import Iterator, Sequence

from companion.cli.output import JsonObject, checks
from companion.conversation.box.reports import both_sides, merge_warnings, say_merge
from companion.conversation.playlog.backup_words import Item, plan_items, plan_warnings, undone_items
from companion.core.schema import dotted
from companion.store.box_merge import Merge
from companion.store.home import Home
from companion.store.restore import Plan
from companion.store.undo_records import Undone

NOT_SAVED = "This was a dry run: nothing was saved."


def merge_data(merged: Merge) -> JsonObject:
    return {"added": list(map(dotted, merged.added)), "disagreements": [each._asdict() for each in both_sides(merged)]}


def merge_lines(merged: Merge) -> list[str]:
    lines = [say_merge(merged), *merge_warnings(merged), *_disagreement_lines(merged, "theirs")]
    if merged.disagreements:
        lines.append("To take one of theirs, run this again with --take and the key in brackets, or a card's name.")
    return [*lines, *checks(merged.box.schema.doubts(merged.box))]


def _disagreement_lines(merged: Merge, whose: str) -> Iterator[str]:
    for key, title, mine, theirs in both_sides(merged):
        yield from (f"  {title} [{key}]", f"    yours   {mine}", f"    {whose}  {theirs}")


def plan_data(home: Home, plan: Plan, *, dry_run: bool) -> JsonObject:
    games = [
        {
            "name": game.name,
            "outcome": game.outcome,
            "file": str(home.root / game.file.name) if game.file else None,
            "same_as": str(game.twin) if game.twin else None,
        }
        for game in plan.games
    ]
    return {
        "changed": plan.changes_anything and not dry_run,
        "games": games,
        "boxes": {game: merge_data(merged) for game, merged in plan.boxes.items()},
        "people": plan.people,
        "warnings": plan_warnings(plan),
    }


def plan_lines(plan: Plan, *, dry_run: bool) -> list[str]:
    lines = _item_lines(plan_items(plan))
    for game, merged in plan.boxes.items():
        if merged.disagreements:
            lines += [
                f"Where the boxes disagree (box set {game} changes a row):",
                *_disagreement_lines(merged, "backup"),
            ]
    lines += checks(plan_warnings(plan))
    if not plan.changes_anything:
        return [*lines, "The backup holds nothing new, so nothing has changed."]
    return [*lines, NOT_SAVED if dry_run else "Restored. To take it back: companion restore --undo"]


def undone_data(undone: Undone) -> JsonObject:
    return {**undone._asdict(), "folder": str(undone.folder)}


def undone_lines(undone: Undone) -> list[str]:
    return [f"Took back {undone.what}.", *_item_lines(undone_items(undone))]


def _item_lines(items: Sequence[Item]) -> list[str]:
    return [line for item in items for line in (item.text, *(f"  {game}" for game in item.about))]
