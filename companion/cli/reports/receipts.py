"""One move's receipt."""

from collections.abc import Iterator

from companion.cli.layout import WIDTH, dotted_line, hanging, labelled
from companion.cli.output import JsonObject, checks
from companion.core.receipts import FigureChange, Receipt, Summary, summarize

INDENT = " " * 5
"""As far as a move's number takes its sentence."""


def receipt_data(number: int, receipt: Receipt) -> JsonObject:
    summary = summarize([receipt])
    return {
        "number": number,
        "move": receipt.line,
        "receipt": receipt_texts(receipt),
        "forced": receipt.forced,
        "flags": receipt.flags,
        "surprises": receipt.surprises,
        "headline": receipt.sentence,
        "chapter": receipt.chapter,
        "working": summary.working,
        "changes": [change_data(change) for change in receipt.changes],
        "chores": summary.chores,
        "owed": summary.owed,
        "warnings": summary.warnings,
        "tips": summary.tips,
        "next": summary.next_up,
    }


def receipt_texts(receipt: Receipt) -> list[str]:
    return [receipt.sentence, *(note.text for note in receipt.notes)]


def change_data(change: FigureChange) -> JsonObject:
    return {
        "player": change.player,
        "figure": change.figure,
        "from": change.before,
        "to": change.after,
        "why": change.why,
    }


def numbered(number: int) -> str:
    """What stands before a move's sentence."""
    return f"{number:>3}  "


def headline(receipt: Receipt) -> str:
    return f"{receipt.sentence} (forced)" if receipt.forced else receipt.sentence


def receipt_lines(number: int, receipt: Receipt) -> Iterator[str]:
    """All that there is to say of a move that has just been entered."""
    yield from hanging(numbered(number), headline(receipt))
    yield f"{INDENT}Saved as: {receipt.line}"
    summary = summarize([receipt])
    yield from effect_lines(summary)
    yield from follow_up_lines(summary)
    yield from (INDENT + line for line in checks(receipt.surprises))


def effect_lines(summary: Summary) -> list[str]:
    """The working, and what it came to."""
    working = [INDENT + line for line in dotted_line(summary.working, WIDTH - len(INDENT))]
    return working + change_lines(summary)


def change_lines(summary: Summary) -> list[str]:
    """A line for each player whose figures changed, and then one for the table's own."""
    owners = sorted(summary.owners, key=lambda owner: owner.player is None)
    rows = [(owner.player or "Table", [str(change) for change in owner.changes]) for owner in owners]
    return labelled(rows, INDENT)


def follow_up_lines(summary: Summary) -> Iterator[str]:
    """What the players should do or know now."""
    if summary.chores:
        yield f"{INDENT}To do:"
    starts = (
        ("  - ", summary.chores),
        ("", summary.owed),
        ("Warning: ", summary.warnings),
        ("Tip: ", summary.tips),
        ("Next: ", summary.next_up),
    )
    for start, texts in starts:
        for text in texts:
            yield from hanging(INDENT + start, text)


def flag_lines(receipt: Receipt) -> Iterator[str]:
    for flag in receipt.flags:
        yield from hanging(f"{INDENT}Flagged: ", flag)
