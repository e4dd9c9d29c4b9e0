"""A merge of two people in words, for the app and the command line alike."""

from companion.core.text.english import counted
from companion.core.text.text_table import TextTable
from companion.games import GAMES
from companion.store import history
from companion.store.people_merge_plans import MergePlan, Renamed


def changes_table(plan: MergePlan) -> TextTable:
    """A row for each game that will change."""
    old, new = plan.merge.old, plan.merge.new
    change = f"{new} becomes {old} again" if plan.is_undo else f"{old} becomes {new}"
    title = f"{change} in {counted(len(plan.changes), 'game')}"
    return TextTable(title, ("Date", "Game", "With", ""), [_row(each) for each in plan.changes], left=4)


def _row(change: Renamed) -> tuple[str, ...]:
    record = change.game.record
    others = [name for name in record.setup.players if name != change.old]
    labels = history.labels(record)
    if record.result is None and not record.is_being_scored:
        labels.insert(0, "unfinished")
    if change.game.is_in_trash:
        labels.insert(0, "in the trash")
    return history.day(record), GAMES[record.game].title, ", ".join(others), ", ".join(labels)


def cautions(plan: MergePlan) -> list[str]:
    """What the plan leaves out."""
    said = [f"Left as it is: {each.problem}" for each in plan.unread]
    if plan.passed_over:
        games = counted(plan.passed_over, "game of the merge is", "games of the merge are")
        said.append(f"{games} gone, unreadable or renamed since, and left out.")
    return said


def question(plan: MergePlan) -> str:
    old, new = plan.merge.old, plan.merge.new
    return f"Undo the merge of {old} into {new}?" if plan.is_undo else f"Merge {old} into {new}?"


def outcome(plan: MergePlan) -> str:
    old, new, games = plan.merge.old, plan.merge.new, counted(len(plan.changes), "game")
    return f"{old} is back in {games}." if plan.is_undo else f"{old} is now {new} in {games}."
