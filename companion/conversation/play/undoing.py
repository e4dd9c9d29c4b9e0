"""Undo and redo. On a phone, Undo takes back the last thing that was done on that phone."""

from collections.abc import Callable
from functools import partial

from companion.conversation.mend.mending import MOVE_CHANGED, mend, on_same_moves
from companion.conversation.mend.reports import ChangeReport, say_differences
from companion.conversation.messages import line, remark
from companion.conversation.page import Revision
from companion.conversation.play.file_place import FilePlace
from companion.conversation.play.own_actions import PlanChange, key_of
from companion.conversation.play.own_changes import OwnChange, author_of, latest_change
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.core.blocks import Span
from companion.core.changes import Change, Pass
from companion.core.errors import Overtaken, Refused
from companion.core.game import AnyGame, Operation
from companion.core.moves import Move
from companion.forms.menus import Passed
from companion.forms.steps import Option, choose
from companion.games import GAMES

_UNCHANGED = "Nothing was changed."


def undo(place: FilePlace) -> Task[ChangeReport | None]:
    """Take back the device's latest action. The laptop is the whole table's, and takes back anyone's latest change."""
    _take_over_from_closed_tab(place)
    own, game = place.own_actions, place.game
    is_tables = not place.device.IS_PHONE and place.author.player is None
    while isinstance(latest := own.latest, Pass | PlanChange):
        if not _still_stands(latest, game):
            own.actions.pop()
            own.has_done_more = True
        elif is_tables and latest.after != len(game.lines):
            break
        elif isinstance(latest, Pass):
            yield from undo_pass(place, latest)
            place.say(remark("Took back your last answer.", "warning"))
            return None
        else:
            yield from _undo_plan(place, latest)
            return None
    if is_tables:
        return (yield from _undo_latest(place, place.seen))
    return (yield from _undo_own_change(place))


def _take_over_from_closed_tab(place: FilePlace) -> None:
    """A phone that has scanned the code again goes on from what it did before."""
    device, own = place.device, place.own_actions
    for phone in reversed(device.session.connected.phones_of(device.holder)) if device.holder else ():
        if not (own.actions or phone.is_awake):
            earlier = place.shared.actions_of(phone)
            own.actions, earlier.actions, own.has_done_more = earlier.actions, [], True


def _still_stands(action: Pass | PlanChange, game: AnyGame) -> bool:
    return action in game.passed if isinstance(action, Pass) else game.kept_plan(action.player) == action.new


def undo_pass(place: FilePlace, passed: Pass) -> Task[None]:
    """Open a question again that was answered without a move."""

    def reopened(game: AnyGame) -> AnyGame:
        before = game.unpassing(passed.question)
        if passed.after != len(game.lines) and game.setup.depth == "full" and not _is_asked(before, passed.question):
            place.own_actions.forget(passed)
            place.own_actions.has_done_more = True
            raise Refused(
                "Your last answer booked nothing, and the table has gone on since. The log can insert a move."
            )
        return before

    yield from place.commit(reopened)
    place.own_actions.forget(passed)


def _is_asked(game: AnyGame, question: str) -> bool:
    table, passed = game.table, {each.question for each in game.passed}
    menus = (GAMES[game.rules.game].menus().what_now(table, passed, seat) for seat in table.seats)
    return any(option.value == Passed(question) for menu in menus for option in menu.options)


def _undo_plan(place: FilePlace, change: PlanChange) -> Task[None]:
    player, old = change.player, change.old
    if change.after != len(place.game.lines):
        question = f"Bring back {player}'s earlier plan?" if old else f"Drop the plan that {player} has kept?"
        yield from confirm_or_withdraw(question, if_dropped=_UNCHANGED)

    def as_before(game: AnyGame) -> AnyGame:
        return game.keeping(player, old.line, is_private=old.is_private) if old else game.keeping(player, None)

    yield from place.commit(as_before)
    place.own_actions.forget(change)
    place.say(remark(f"{player}'s earlier plan is back." if old else f"{player}'s plan is no longer kept.", "warning"))


def _undo_own_change(place: FilePlace) -> Task[ChangeReport | None]:
    """The change is named first, unless it is the last thing that happened both here and at the table."""
    own, game, seen = place.own_actions, place.game, place.seen
    found, is_own = _change_to_undo(place)
    if not found.is_latest:
        move = game.replay.receipts[found.start].move if found.change.is_one_new_move else None
        if game.setup.depth == "faders" and move and move.verb.action:
            yield from _correct_fader(place, found, move, is_own)
        else:
            yield from _take_back(place, found, is_own)
        return None
    is_last_here = own.latest is not None and key_of(own.latest) == key_of(found.change) and not own.has_done_more
    others_have_passed = any(each.after == len(game.lines) for each in game.passed) and found.change.is_one_new_move
    if others_have_passed or not is_last_here:
        what = game.replay.receipts[-1].sentence if found.change.is_one_new_move else found.change.what
        yield from confirm_or_withdraw(
            f"Take back “{what}”?", yes="Yes, do it", no="No, leave it", if_dropped=_UNCHANGED
        )
    return (yield from _undo_latest(place, seen))


def _change_to_undo(place: FilePlace) -> tuple[OwnChange, Callable[[Change], bool]]:
    """Return the change, and the test that found it. After a restart, only its seat tells what a phone has done."""
    game, player = place.game, place.author.player
    keys = {key_of(action) for action in place.own_actions.actions}

    def was_made_here(change: Change) -> bool:
        return key_of(change) in keys

    def is_players(change: Change) -> bool:
        return player is None or author_of(change, game) == player

    for is_own in (was_made_here, is_players) if keys else (is_players,):
        if found := latest_change(game, is_own):
            return found, is_own
    raise Refused(f"{player} has nothing to undo." if player else "There is nothing to undo.")


def _take_back(place: FilePlace, own: OwnChange, is_own: Callable[[Change], bool]) -> Task[None]:
    """Others have moved since, so it is a mend."""
    change, player = own.change, place.author.player
    what, about = f"the reversal of {change.what}", ""
    if change.is_one_new_move:
        receipt = place.game.replay.receipts[own.start]
        whose = f"{receipt.move.player}'s " if receipt.move and receipt.move.player else ""
        what, about = f"the removal of {whose}move {own.start + 1}", f"{receipt.sentence}."

    def reversed_change(game: AnyGame) -> AnyGame:
        now = latest_change(game, is_own)
        if now is None or (now.change, now.start) != (change, own.start):
            raise Overtaken(MOVE_CHANGED)
        taken_back = game.take_back(change, own.start, what)
        return taken_back.made_by(player) if player else taken_back

    def commit(seen: Revision) -> AnyGame:
        return place.shared.commit_step(reversed_change, by=place.author, seen=seen)

    if (yield from mend(place, reversed_change, commit, f"{about} Others have moved since.".strip())):
        place.own_actions.forget(change)


def _correct_fader(place: FilePlace, own: OwnChange, move: Move, is_own: Callable[[Change], bool]) -> Task[None]:
    """In the tracker the turn was taken all the same, so it is the fader that was wrong."""
    from companion.fest.rulebook import FADERS

    seen, number = place.game, own.start + 1
    options = [Option[str | None](fader.title(), fader) for fader in FADERS if fader != move["fader"]]
    options.append(Option("None: it was entered twice", None))
    question = f"It was entered as the {move['fader']} fader. Which fader did {move.player} move?"
    if (meant := (yield from ask(partial(choose, question, options, -1), _UNCHANGED))) is None:
        yield from _take_back(place, own, is_own)
        return
    corrected = str(move.but(fader=meant))
    after = yield from place.commit(on_same_moves(seen, number, lambda game: game.edit(number, corrected)))
    differs = say_differences(place.report(place.shared.file.before, after).differences)
    place.say(line(Span(f"✓ {move.player} moved the {meant} fader. ", "strong"), differs))


def _undo_latest(place: FilePlace, seen: Revision) -> Task[ChangeReport]:
    after = yield from _step(place, lambda game: game.undo(), seen)
    if after.redos:
        place.own_actions.forget(after.redos[-1])
    return _tell(place, "Took back", after)


def redo(place: FilePlace) -> Task[ChangeReport]:
    player, redos = place.author.player, place.game.redos
    if player and redos and author_of(redos[-1], place.game) != player:
        raise Refused(f"{player} has nothing to redo.")
    after = yield from _step(place, lambda game: game.redo(), place.seen)
    place.own_actions.note(place.shared.file.before, after)
    return _tell(place, "Redid", after)


def _step(place: FilePlace, step: Operation, seen: Revision) -> Task[AnyGame]:
    return place.save(partial(place.shared.commit_step, step, by=place.author, seen=seen))


def _tell(place: FilePlace, done: str, after: AnyGame) -> ChangeReport:
    report = place.report(place.shared.file.before, after)
    whose = f", entered by {report.by}" if report.by and not (place.device.IS_PHONE and place.author.player) else ""
    moves = " · ".join(receipt.sentence for receipt in (report.added or report.removed)[:2])
    lines = [line(Span(f"{done} {report.what}{whose}  ", "warning"), Span(moves, "quiet"))]
    if report.differences:
        lines.append(remark(say_differences(report.differences)))
    place.say(*lines)
    return report
