"""`edit`, `undo` and `redo`: which moves went and came, and what that does to the table and to the later moves."""

from collections.abc import Iterator, Sequence

from companion.cli.layout import hanging
from companion.cli.output import JsonObject, checks
from companion.cli.reports.receipts import INDENT, effect_lines, follow_up_lines, headline, numbered, receipt_data
from companion.cli.reports.status import caution_lines, owed_lines, state_data
from companion.conversation.mend.reports import Flagged, report_change
from companion.core.game import AnyGame
from companion.core.receipts import Receipt, summarize

_MOST_LISTED = 10


def changed_data(before: AnyGame, after: AnyGame) -> JsonObject:
    report = report_change(before, after)
    first = after.latest.start + 1 if after.latest else 1
    return {
        **state_data(after),
        "change": report.what,
        "differences": report.differences,
        "surprises": after.surprises,
        "removed": [receipt_data(number, receipt) for number, receipt in enumerate(report.removed, first)],
        "added": [receipt_data(number, receipt) for number, receipt in enumerate(report.added, first)],
        "newly_flagged": [
            {"number": each.number, "headline": each.sentence, "why": each.why} for each in report.newly_flagged
        ],
    }


def changed_lines(done: str, before: AnyGame, after: AnyGame) -> Iterator[str]:
    """`done` is what was done to the change, such as "Took back"."""
    report = report_change(before, after)
    yield f"{done} {report.what}, which {report.by} made." if report.by else f"{done} {report.what}."
    for receipt in report.removed[:_MOST_LISTED]:
        yield from _move_lines("−", receipt)
    yield from _more(report.removed)
    for receipt in report.added[:_MOST_LISTED]:
        yield from _added_lines(receipt, is_latest=receipt is after.replay.receipts[-1])
    yield from _more(report.added)
    yield from _difference_lines(report.differences)
    yield from _flagged_lines(report.newly_flagged)
    yield from checks(after.surprises)
    yield from owed_lines(after)
    yield from caution_lines(after)


def _move_lines(sign: str, receipt: Receipt) -> Iterator[str]:
    """The saved line goes with the sentence, since two moves that differ in one figure can read alike."""
    yield from hanging(f"  {sign}  ", headline(receipt))
    if receipt.headline:
        yield INDENT + receipt.line


def _added_lines(receipt: Receipt, *, is_latest: bool) -> Iterator[str]:
    """The chores and the next turn of a move in the past are long over."""
    summary = summarize([receipt])
    yield from _move_lines("+", receipt)
    yield from effect_lines(summary)
    if is_latest:
        yield from follow_up_lines(summary._replace(owed=()))  # all that is owed closes the report


def _more(items: Sequence[object]) -> Iterator[str]:
    if len(items) > _MOST_LISTED:
        yield f"{INDENT}and {len(items) - _MOST_LISTED} more"


def _difference_lines(differences: Sequence[str]) -> Iterator[str]:
    yield "On the table:" if differences else "On the table: nothing differs"
    for difference in differences:
        yield from hanging(INDENT, difference)


def _flagged_lines(flagged: Sequence[Flagged]) -> Iterator[str]:
    if flagged:
        yield "Newly flagged:"
    for each in flagged[:_MOST_LISTED]:
        yield from hanging(numbered(each.number), each.sentence)
        yield from hanging(INDENT, each.why)
    yield from _more(flagged)
