"""`log`: every move under its chapter."""

from collections.abc import Iterator

from companion.cli.layout import hanging
from companion.cli.output import INVENTED, JsonObject
from companion.cli.reports.receipts import change_lines, flag_lines, headline, numbered, receipt_data
from companion.conversation.mend.log_entries import LogEntry, log_entries
from companion.core.game import AnyGame
from companion.core.receipts import summarize


def log_data(game: AnyGame) -> JsonObject:
    view = game.view()
    authors = game.entered_by or [""] * len(game.lines)
    moves = [
        {**receipt_data(number, receipt), "entered_by": author or None}
        for number, (receipt, author) in enumerate(zip(game.replay.receipts, authors, strict=True), 1)
    ]
    return {"game": view["game"], "moves": moves, "flagged": view["flagged"], "needs": view["needs"]}


def log_lines(game: AnyGame, *, in_notation: bool) -> Iterator[str]:
    if not game.lines:
        yield "No moves yet."
    chapter = ""
    for entry in log_entries(game):
        if entry.receipt.chapter not in ("", chapter):  # a line with only a comment has no chapter
            if chapter:
                yield ""
            chapter = entry.receipt.chapter
            yield chapter
        yield from _entry_lines(entry, in_notation)
    if game.box.invented:
        yield INVENTED


def _entry_lines(entry: LogEntry, in_notation: bool) -> Iterator[str]:
    """A saved line is never broken, so that it can be copied."""
    receipt, start = entry.receipt, numbered(entry.number)
    author = f"entered by {entry.entered_by}"
    if in_notation:
        yield f"{start}{receipt.line}  # {author}" if entry.entered_by else start + receipt.line
    else:
        yield from hanging(start, f"{headline(receipt)} ({author})" if entry.entered_by else headline(receipt))
    if receipt.changes:
        yield from change_lines(summarize([receipt]))
    yield from flag_lines(receipt)
