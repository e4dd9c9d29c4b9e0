"""Changes to the past: a mend that the table confirms, undo and redo."""

from collections.abc import Callable
from functools import partial

from companion.conversation.kinds.file_place import FilePlace
from companion.conversation.messages import Span, line, remark
from companion.conversation.page import Revision
from companion.conversation.reports import ChangeReport, say_differences
from companion.conversation.tasks.box_answers import with_box_answers
from companion.conversation.tasks.form import NoLongerFits
from companion.conversation.tasks.own_changes import OwnChange, author_of, latest_change_by
from companion.conversation.tasks.running import Task, ask
from companion.core.errors import Overtaken, Refused
from companion.core.game import AnyGame, Operation
from companion.core.text.english import listed
from companion.core.text.user_text import cited
from companion.guide.pickers import confirm
from companion.guide.steps import Flow

MOVE_CHANGED = "Someone else has changed that move or one before it, so nothing was done. Look again."
_FLAGS_IN_FULL, _FLAGS_BY_NUMBER = 2, 10


def on_same_moves(seen: AnyGame, count: int, change: Operation) -> Operation:
    """The change, turned down unless the game's first moves are still those that were seen."""

    def checked(game: AnyGame) -> AnyGame:
        if game.lines[:count] != seen.lines[:count]:
            raise Overtaken(MOVE_CHANGED)
        return change(game)

    return checked


def mend(
    place: FilePlace, change: Operation, commit: Callable[[Revision], AnyGame] | None = None, about: str = ""
) -> Task[bool]:
    """Shows what a change does to the table now, and makes it if the person agrees.

    The report follows other people's moves while it is open, and a yes counts only for the report that was seen.
    """

    def report() -> ChangeReport:
        return place.report(place.game, place.shared.preview(change))

    def question() -> Flow[ChangeReport | None]:
        try:
            shown = report()
        except Overtaken as overtaken:
            raise NoLongerFits(overtaken.message) from None
        detail = [about, *_report_lines(shown)] if about else _report_lines(shown)
        agrees = yield from confirm(f"Go ahead with {shown.what}?", "Yes, do it", "No, leave it", detail)
        return shown if agrees else None

    yield from with_box_answers(place, report)
    if (agreed := (yield from ask(question, "Nothing was changed."))) is None:
        return False
    if commit:
        yield from place.save(partial(commit, place.seen))
    else:
        yield from place.commit(change, place.seen)
    place.hold("")
    place.device.announce(line(Span(f"✓ Made {agreed.what}. ", "strong"), say_differences(agreed.differences)))
    return True


def _report_lines(report: ChangeReport) -> list[str]:
    lines = [f"On the table now: {say_differences(report.differences)}"]
    in_full, others = report.newly_flagged[:_FLAGS_IN_FULL], report.newly_flagged[_FLAGS_IN_FULL:]
    lines += [f"⚑ Flags move {each.number} then, {cited(each.sentence)}: {each.why}" for each in in_full]
    if others:
        numbers = listed(each.number for each in others[:_FLAGS_BY_NUMBER])
        lines.append(f"⚑ And move {numbers} and more" if others[_FLAGS_BY_NUMBER:] else f"⚑ And move {numbers}")
    if not in_full:
        lines.append("No later move is flagged.")
    return lines


def undo(place: FilePlace) -> Task[ChangeReport | None]:
    """Takes back the latest change. On a player's own device, that is the player's latest."""
    player = place.author.player
    if player is None:
        return (yield from _step(place, "Took back", lambda game: game.undo()))
    if (own := latest_change_by(player, place.game)) is None:
        raise Refused(f"{player} has nothing to undo.")
    if own.is_latest:
        return (yield from _step(place, "Took back", lambda game: game.undo()))
    yield from _take_back(place, player, own)
    return None


def _take_back(place: FilePlace, player: str, own: OwnChange) -> Task[None]:
    """Others have moved since, so it is a mend."""
    change, receipts = own.change, place.game.replay.receipts
    if change.is_one_new_move:
        what, about = f"the removal of {player}'s move {own.start + 1}", f"{receipts[own.start].sentence}."
    else:
        what, about = f"the reversal of {change.what}", ""

    def reversed_change(game: AnyGame) -> AnyGame:
        now = latest_change_by(player, game)
        if now is None or (now.change, now.start) != (change, own.start):
            raise Overtaken(MOVE_CHANGED)
        return game.take_back(change, own.start, what).made_by(player)

    def commit(seen: Revision) -> AnyGame:
        return place.shared.commit_step(reversed_change, by=place.author, seen=seen)

    yield from mend(place, reversed_change, commit, f"{about} Others have moved since.".strip())


def redo(place: FilePlace) -> Task[ChangeReport]:
    player, redos = place.author.player, place.game.redos
    if player and redos and author_of(redos[-1], place.game) != player:
        raise Refused(f"{player} has nothing to redo.")
    return _step(place, "Redid", lambda game: game.redo())


def _step(place: FilePlace, done: str, step: Operation) -> Task[ChangeReport]:
    after = yield from place.save(partial(place.shared.commit_step, step, by=place.author, seen=place.seen))
    report = place.report(place.shared.file.before, after)
    whose = f", entered by {report.by}" if report.by and not (place.device.IS_PHONE and place.author.player) else ""
    moves = " · ".join(receipt.sentence for receipt in (report.added or report.removed)[:2])
    lines = [line(Span(f"{done} {report.what}{whose}  ", "warning"), Span(moves, "quiet"))]
    if report.differences:
        lines.append(remark(say_differences(report.differences)))
    place.say(*lines)
    return report
