"""Reports on an edit, an undo or a redo, for the pages and the command line."""

from typing import NamedTuple

from companion.core.blocks import LabelledReceipt, Span
from companion.core.differences import as_lines, difference
from companion.core.game import AnyGame
from companion.core.receipts import Receipt, Summary
from companion.core.setup_changes import amendments, dropped_moves
from companion.core.undo_history import Change


class Flagged(NamedTuple):
    """A move that no longer fits the rules."""

    number: int
    sentence: str
    why: str


class ChangeReport(NamedTuple):
    what: str
    """A description of the change, such as "the deletion of move 12"."""
    by: str
    """The player on whose phone the change was first made, if any."""
    removed: tuple[Receipt, ...]
    added: tuple[Receipt, ...]
    effect: Summary
    """Where the game is now, and how to move the pieces to match."""
    newly_flagged: list[Flagged]

    @property
    def differences(self) -> list[str]:
        return as_lines(self.effect)

    @property
    def moves(self) -> list[str]:
        """The moves that were added or else removed, in words. A change to no move gives its own description."""
        moves = [receipt.sentence for receipt in self.added or self.removed]
        if len(moves) > 2:
            moves[1:] = [f"{len(moves) - 1} more moves"]
        return moves or [self.what]

    def shown(self, label: Span, *headlines: str) -> LabelledReceipt:
        """Return the change as a receipt with these headlines."""
        news = self.effect.news if self.effect.news or self.effect.to_do() else ("No piece has to move",)
        return LabelledReceipt(label, self.effect._replace(headlines=headlines, news=news), is_mend=True)


def report_change(
    before: AnyGame, after: AnyGame, *, hides_scores: bool = False, hides_note: bool = False
) -> ChangeReport:
    """Report on the one change that has turned `before` into `after`."""
    change = after.latest
    if change is None:
        return ChangeReport("no change", "", (), (), Summary(), [])
    if change.is_amendment:
        return _report_amendment(change, before, after, list(amendments(before, after, hides_note=hides_note)))
    removed = tuple(before.replay.receipts[change.start : change.start + len(change.removed)])
    added = tuple(after.replay.receipts[change.start : change.start + len(change.added)])
    goes_back = len(after.lines) < len(before.lines)
    effect = difference(before.table, after.table, hides_scores=hides_scores, goes_back=goes_back)
    if change.start == len(after.lines):  # no later move has used what these moves' chores brought out
        ids = {note.id for receipt in removed for note in receipt.notes}
        effect = effect._replace(chores=tuple(chore for id, chore in after.rules.undoing.items() if id in ids))
    return ChangeReport(change.what, change.by, removed, added, effect, _newly_flagged(before, after))


def _report_amendment(change: Change, before: AnyGame, after: AnyGame, amended: list[str]) -> ChangeReport:
    """Report on a change of names, seats or details. Game states are not compared, since their seats may differ."""
    gone = dropped_moves(before, after) if len(after.lines) < len(before.lines) else []
    back = dropped_moves(after, before) if len(after.lines) > len(before.lines) else []
    return ChangeReport(change.what, change.by, tuple(gone), tuple(back), Summary(news=tuple(amended)), [])


def _newly_flagged(before: AnyGame, after: AnyGame) -> list[Flagged]:
    """Return the moves that break a rule in `after` but not `before`. They are matched by text, as numbers shift."""
    known = {(receipt.line, *receipt.flags) for receipt in before.replay.receipts if receipt.flags}
    return [
        Flagged(number, receipt.sentence, receipt.flags[0])
        for number, receipt in enumerate(after.replay.receipts, 1)
        if receipt.flags and (receipt.line, *receipt.flags) not in known
    ]


def say_differences(differs: list[str], most: int = 14) -> str:
    shown = differs[:most]
    if len(differs) > most:
        shown.append(f"and {len(differs) - most} more")
    return " · ".join(shown) or "Nothing differs."
