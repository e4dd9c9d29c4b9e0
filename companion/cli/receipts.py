"""Receipts as JSON and as text: for a new move, a plan, a change to earlier moves, and the log."""

from collections.abc import Iterator, Sequence

from companion.cli.blocks import RECEIPT_INDENT, changed_figures, draw, receipt_details, receipt_lines
from companion.cli.output import JsonObject, warning_lines
from companion.conversation.mend.reports import ChangeReport
from companion.conversation.play.board import log_entries
from companion.conversation.play.plan_report import verdict_lines
from companion.core.blocks import Item, Items, LabelledReceipt, Span, Text, Words, plain
from companion.core.game import AnyGame
from companion.core.plans import Plan, Planning
from companion.core.receipts import Receipt, summarize

_MOST_LISTED = 10


def receipt_data(number: int, receipt: Receipt) -> JsonObject:
    summary = summarize([receipt])
    return {
        "number": number,
        "move": receipt.line,
        "receipt": _texts(receipt),
        "forced": receipt.forced,
        "flags": receipt.flags,
        "surprises": receipt.surprises,
        "headline": receipt.sentence,
        "chapter": receipt.chapter,
        "working": summary.working,
        "changes": _figures_data(receipt),
        "instructions": [{"player": player, "text": each.text} for player, own in summary.to_do() for each in own],
        "explained": receipt.explained,
        "chores": receipt.texts("chore"),
        "owed": summary.owed,
        "warnings": summary.warnings,
        "tips": receipt.texts("tip"),
        "next": summary.next_up,
    }


def plan_data(plan: Plan, warnings: Sequence[str]) -> JsonObject:
    return {
        "allowed": not plan.refusals,
        "price": plan.price,
        "short": plan.short,
        "vp": plan.score.total,
        "warnings": [*plan.summary.warnings, *warnings],
        "receipt": [text for receipt in plan.receipts for text in _texts(receipt)],
        "player": plan.player,
        "move": plan.line,
        "refusals": plan.refusals,
        "changes": [change for receipt in plan.receipts for change in _figures_data(receipt)],
        "outlook": list(plan.outlook),
        "needs": list(dict.fromkeys(missing.key for missing in plan.score.lacking)),
    }


def change_data(report: ChangeReport, after: AnyGame) -> JsonObject:
    first = after.latest.start + 1 if after.latest else 1
    return {
        "change": report.what,
        "differences": report.differences,
        "surprises": after.surprises,
        "removed": [receipt_data(*each) for each in enumerate(report.removed, first)],
        "added": [receipt_data(*each) for each in enumerate(report.added, first)],
        "newly_flagged": [
            {"number": each.number, "headline": each.sentence, "why": each.why} for each in report.newly_flagged
        ],
    }


def _texts(receipt: Receipt) -> list[str]:
    return [receipt.sentence, *(note.text for note in receipt.notes)]


def _figures_data(receipt: Receipt) -> list[JsonObject]:
    return [
        {"player": each.player, "figure": each.figure, "from": each.before, "to": each.after, "why": each.why}
        for each in receipt.changes
    ]


def entered_lines(number: int, receipt: Receipt) -> list[str]:
    """Format the full receipt of a move that has just been entered."""
    details = [f"Saved as: {receipt.line}", *receipt_details(summarize([receipt])), *warning_lines(receipt.surprises)]
    return receipt_lines(number, _headline(receipt), details)


def plan_lines(plan: Plan, planning: Planning) -> list[str]:
    """Format a what-if move: the receipt that it would give, its consequences, and whether it is allowed."""
    outlook = draw(plan.outlook, indent=RECEIPT_INDENT)
    verdict = map(Text, verdict_lines(plan._replace(outlook=()), planning))
    return draw([LabelledReceipt(Span("If"), plan.summary), *outlook, *verdict, "Nothing was entered."])


def change_lines(report: ChangeReport, after: AnyGame) -> Iterator[str]:
    """Format an edit, undo or redo: the moves removed and added, the changed values, and newly flagged moves."""
    for receipt in report.removed[:_MOST_LISTED]:
        yield from receipt_lines("−", _headline(receipt), _saved_line(receipt))
    yield from _and_more_line(report.removed)
    for receipt in report.added[:_MOST_LISTED]:
        warnings = summarize([receipt]).warnings if receipt is after.replay.receipts[-1] else ()
        yield from receipt_lines("+", _headline(receipt), [*_saved_line(receipt), *warning_lines(warnings)])
    yield from _and_more_line(report.added)
    yield "On the table:" if report.differences else "On the table: nothing differs"
    effect = report.effect._replace(owed=())  # the report ends with all that is owed
    yield from draw(receipt_details(effect), indent=RECEIPT_INDENT)
    if report.newly_flagged:
        yield "No longer fitting the rules:"
    for flagged in report.newly_flagged[:_MOST_LISTED]:
        yield from receipt_lines(flagged.number, flagged.sentence, [Text(flagged.why)])
    yield from _and_more_line(report.newly_flagged)


def log_lines(game: AnyGame, *, in_notation: bool) -> Iterator[str]:
    """Format the log: each move with its changed values and flags, under headings such as the round."""
    chapter = ""
    for entry in log_entries(game):
        receipt, author = entry.receipt, entry.entered_by
        if receipt.chapter not in ("", chapter):  # a line with only a comment has no chapter
            yield from ("", receipt.chapter) if chapter else (receipt.chapter,)
            chapter = receipt.chapter
        if in_notation:
            words: Words = Span(f"{receipt.line}  # entered by {author}" if author else receipt.line, "notation")
        else:
            words = plain(entry.item(game.setup.players, has_figures=False).label)
        details = [changed_figures(summarize([receipt]))] if receipt.changes else []
        details += [Items([Item(flag, mark="Flagged:")]) for flag in receipt.flags]
        yield from receipt_lines(entry.number, words, details)


def _headline(receipt: Receipt) -> str:
    return f"{receipt.sentence} (forced)" if receipt.forced else receipt.sentence


def _saved_line(receipt: Receipt) -> list[str]:
    """Return `[receipt.line]`, or [] if that is already the headline. It tells apart moves that read alike."""
    return [receipt.line] if receipt.headline else []


def _and_more_line(moves: Sequence[object]) -> list[str]:
    """Return an "and 3 more" line if `moves` has more than `_MOST_LISTED` items, or else []."""
    return [f"{'':{RECEIPT_INDENT}}and {len(moves) - _MOST_LISTED} more"] if len(moves) > _MOST_LISTED else []
