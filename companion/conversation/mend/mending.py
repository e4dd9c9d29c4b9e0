"""Shows what a change to earlier moves would do, and makes the change once that is confirmed."""

from collections.abc import Callable
from functools import partial

from companion.conversation.box.answers import with_box_answers
from companion.conversation.form import NoLongerFits
from companion.conversation.mend.reports import ChangeReport, say_differences
from companion.conversation.messages import UNCHANGED, line
from companion.conversation.page import Revision
from companion.conversation.play.file_place import FilePlace
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.errors import StaleChange
from companion.core.game import AnyGame, Operation
from companion.core.text.english import listed
from companion.core.text.user_text import cited
from companion.forms.steps import Flow, confirm

MOVE_CHANGED = "Someone else has changed that move or one before it, so nothing was done. Look again."
_FLAGS_IN_FULL, _FLAGS_BY_NUMBER = 2, 10


def on_same_moves(seen: AnyGame, count: int, change: Operation) -> Operation:
    """Wrap a change so that it raises `StaleChange` unless the game's first `count` moves are still as in `seen`."""

    def checked(game: AnyGame) -> AnyGame:
        if game.lines[:count] != seen.lines[:count]:
            raise StaleChange(MOVE_CHANGED)
        return change(game)

    return checked


def mend(
    place: FilePlace, change: Operation, commit: Callable[[Revision], AnyGame] | None = None, about: str = ""
) -> Task[bool]:
    """Preview how `change` alters the current game state, and save it if confirmed. Return whether it was saved.

    The preview is updated when others move, and a yes counts only for the preview that the user saw.
    """

    def report() -> ChangeReport:
        return place.report(place.game, place.shared.preview(change))

    def question() -> Flow[ChangeReport | None]:
        try:
            shown = report()
        except StaleChange as overtaken:
            raise NoLongerFits(overtaken.message) from None
        detail = [about, *_report_lines(shown)] if about else _report_lines(shown)
        agrees = yield from confirm(f"Go ahead with {shown.what}?", "Yes, do it", "No, leave it", detail, id="go ahead")
        return shown if agrees else None

    yield from with_box_answers(place, report)
    if (agreed := (yield from ask(question, UNCHANGED))) is None:
        return False
    if commit:
        yield from place.save(partial(commit, place.seen))
    else:
        yield from place.commit(change, place.seen)
    place.tasks.hold("")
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
