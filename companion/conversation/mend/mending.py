"""Makes a change to earlier moves, and says how to move the pieces to match."""

from collections.abc import Callable
from functools import partial

from companion.conversation.box.answers import with_box_answers
from companion.conversation.form import NoLongerFits
from companion.conversation.mend.reports import ChangeReport
from companion.conversation.messages import UNCHANGED
from companion.conversation.page import Revision
from companion.conversation.play.file_place import FilePlace
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.errors import StaleChange
from companion.core.game import AnyGame, Operation
from companion.core.text.english import listed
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
    place: FilePlace,
    change: Operation,
    commit: Callable[[Revision], AnyGame] | None = None,
    *,
    prompt: str = "",
    about: str = "",
) -> Task[bool]:
    """Save `change`, and say how to move the pieces to match. Return whether it was saved.

    Ask first if there is a `prompt`, or if later moves would no longer fit the rules. The question is updated when
    others move, and a yes counts only for what the user saw.
    """

    def report() -> ChangeReport:
        return place.report(place.game, place.shared.preview(change))

    def question() -> Flow[bool]:
        try:
            misfits = _misfit_lines(report())
        except StaleChange as overtaken:
            raise NoLongerFits(overtaken.message) from None
        detail = [about, *misfits] if about else misfits
        return confirm(prompt or "Make the change anyway?", "Yes, do it", "No, leave it", detail, id="go ahead")

    yield from with_box_answers(place, change)
    if (prompt or report().newly_flagged) and not (yield from ask(question, UNCHANGED)):
        return False
    if commit:
        after = yield from place.save(partial(commit, place.seen))
    else:
        after = yield from place.commit(change, place.seen)
    place.tasks.hold("")
    done = place.report(place.shared.file.before, after)
    label = "✓ Taken back:" if done.removed else "✓ Changed:"
    if done.added and after.latest:
        label = f"✓ Move {after.latest.start + 1} is now:"
    place.device.announce(done.shown(Span(label, "good"), *done.moves))
    return True


def _misfit_lines(report: ChangeReport) -> list[str]:
    """Return the warnings about later moves, which keep the numbers that the log shows until the change is made."""
    shift = len(report.removed) - len(report.added)
    flagged = [each._replace(number=each.number + shift) for each in report.newly_flagged]
    in_full, others = flagged[:_FLAGS_IN_FULL], flagged[_FLAGS_IN_FULL:]
    lines = [f"⚑ Move {each.number}, “{each.sentence}”, would no longer fit: {each.why}" for each in in_full]
    if others:
        numbers = listed(each.number for each in others[:_FLAGS_BY_NUMBER])
        lines.append(
            f"⚑ Nor would move {numbers}, and more" if others[_FLAGS_BY_NUMBER:] else f"⚑ Nor would move {numbers}"
        )
    return [*lines, "Such a move still counts, until you change or delete it in the log."] if lines else []
