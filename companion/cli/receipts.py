"""Receipts as JSON and as blocks: for a new move, a plan, a change to earlier moves, and the log."""

from collections.abc import Iterable, Iterator, Sequence

from companion.cli.blocks import draw, labelled
from companion.cli.output import JsonObject, checks
from companion.conversation.mend.log_entries import LogEntry
from companion.conversation.mend.reports import ChangeReport
from companion.core.blocks import Block, Item, Items, Span, Text, Words
from companion.core.game import AnyGame
from companion.core.plans import Plan
from companion.core.receipts import Receipt, Summary, summarize

_INDENT = 5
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
        "chores": summary.chores,
        "owed": summary.owed,
        "warnings": summary.warnings,
        "tips": summary.tips,
        "next": summary.next_up,
    }


def plan_data(plan: Plan, file_warnings: Sequence[str]) -> JsonObject:
    return {
        "allowed": not plan.refusals,
        "price": plan.price,
        "short": plan.short,
        "vp": plan.score.total,
        "warnings": [*plan.summary.warnings, *file_warnings],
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


def entered_blocks(number: int, receipt: Receipt) -> list[Block | str]:
    """Return the whole receipt of a move that has just been entered."""
    summary = summarize([receipt])
    details = [f"Saved as: {receipt.line}", *_effects(summary), *_follow_ups(summary), *checks(receipt.surprises)]
    return _entry(number, _headline(receipt), details)


def plan_blocks(plan: Plan) -> list[Block | str]:
    summary = plan.summary
    return _entry("If ", " · ".join(summary.headlines), [*_effects(summary), *_follow_ups(summary), *plan.outlook])


def change_blocks(report: ChangeReport, after: AnyGame) -> Iterator[Block | str]:
    """Yield the moves that a change removed and added, what now differs on the table, and the moves that it flagged."""
    for receipt in report.removed[:_MOST_LISTED]:
        yield from _entry("−", _headline(receipt), _saved_line(receipt))
    yield from _left_out(report.removed)
    for receipt in report.added[:_MOST_LISTED]:
        summary = summarize([receipt])._replace(owed=())  # the report ends with all that is owed
        follow_ups = _follow_ups(summary) if receipt is after.replay.receipts[-1] else []
        yield from _entry("+", _headline(receipt), [*_saved_line(receipt), *_effects(summary), *follow_ups])
    yield from _left_out(report.added)
    yield "On the table:" if report.differences else "On the table: nothing differs"
    yield from draw(map(Text, report.differences), indent=_INDENT)
    if report.newly_flagged:
        yield "Newly flagged:"
    for flagged in report.newly_flagged[:_MOST_LISTED]:
        yield from _entry(flagged.number, flagged.sentence, [Text(flagged.why)])
    yield from _left_out(report.newly_flagged)


def log_blocks(entries: Iterable[LogEntry], *, in_notation: bool) -> Iterator[Block | str]:
    """Yield each move under its chapter, with the figures that it changed and its flags."""
    chapter = ""
    for entry in entries:
        receipt, author = entry.receipt, entry.entered_by
        if receipt.chapter not in ("", chapter):  # a line with only a comment has no chapter
            yield from ("", receipt.chapter) if chapter else (receipt.chapter,)
            chapter = receipt.chapter
        if in_notation:
            words: Words = Span(f"{receipt.line}  # entered by {author}" if author else receipt.line, "notation")
        else:
            words = f"{_headline(receipt)} (entered by {author})" if author else _headline(receipt)
        figures = [_figures(summarize([receipt]))] if receipt.changes else []
        yield from _entry(entry.number, words, [*figures, *_marked("Flagged:", receipt.flags)])


def _entry(mark: int | str, headline: Words, details: Iterable[Block | str]) -> list[Block | str]:
    """Return a move's headline after its number or sign, with the details indented below."""
    return [Items([Item(headline, mark=f"{mark:>{_INDENT - 2}} ")]), *draw(details, indent=_INDENT)]


def _headline(receipt: Receipt) -> str:
    return f"{receipt.sentence} (forced)" if receipt.forced else receipt.sentence


def _saved_line(receipt: Receipt) -> list[str]:
    """Return a move's notation, unless that is its headline. Two moves that differ in one figure can read alike."""
    return [receipt.line] if receipt.headline else []


def _effects(summary: Summary) -> list[Block]:
    """Return a receipt's working and the figures that changed."""
    working = [Text(" · ".join(summary.working))] if summary.working else []
    return [*working, _figures(summary)]


def _figures(summary: Summary) -> Items:
    """Return a line for each player whose figures changed, and then one for the shared figures."""
    owners = sorted(summary.owners, key=lambda owner: owner.player is None)
    return labelled((owner.player or "Table", map(str, owner.changes)) for owner in owners)


def _follow_ups(summary: Summary) -> list[Block]:
    """Return what the players should do or know after a move."""
    chores = [Text("To do:"), *_marked("  -", summary.chores)] if summary.chores else []
    advice = [*_marked("Warning:", summary.warnings), *_marked("Tip:", summary.tips)]
    return [*chores, *map(Text, summary.owed), *advice, *_marked("Next:", summary.next_up)]


def _marked(mark: str, texts: Sequence[str]) -> list[Block]:
    return [Items([Item(text, mark=mark) for text in texts])] if texts else []


def _left_out(moves: Sequence[object]) -> list[str]:
    """Return a line that counts the moves beyond those that are listed, if there are any."""
    return [f"{'':{_INDENT}}and {len(moves) - _MOST_LISTED} more"] if len(moves) > _MOST_LISTED else []
