"""Undo and redo. The table's own device undoes the game's latest change, and a guest the last thing done there."""

from functools import partial

from companion.conversation.mend.mending import MOVE_CHANGED, mend
from companion.conversation.mend.reports import ChangeReport
from companion.conversation.messages import UNCHANGED, remark
from companion.conversation.page import Revision
from companion.conversation.play.file_place import FilePlace
from companion.conversation.play.own_actions import OwnChange, PlanChange, author_of, key_of, latest_change
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.blocks import Span
from companion.core.errors import Refused, StaleChange
from companion.core.game import AnyGame, Game
from companion.core.undo_history import Change, Pass
from companion.forms.menus import DismissQuestion, Menu
from companion.games import GAMES


def undo(place: FilePlace) -> Task[ChangeReport | None]:
    """Undo the device's latest action. Return a report if that was the game's latest change, and otherwise None."""
    _adopt_inactive_tab_actions(place)
    own, game = place.own_actions, place.game
    is_tables = not place.device.IS_GUEST and place.author.player is None
    while isinstance(latest := own.latest, Pass | PlanChange):
        stands = latest in game.passed if isinstance(latest, Pass) else game.kept_plan(latest.player) == latest.new
        if not stands:
            own.actions.pop()
            own.has_untracked_change = True
        elif is_tables and latest.after != len(game.lines):
            break
        elif isinstance(latest, Pass):
            yield from undo_pass(place, latest)
            place.say(remark("Took back your last answer.", "warning"))
            return None
        else:
            yield from _undo_plan(place, latest)
            return None
    return (yield from _undo_latest(place, place.seen) if is_tables else _undo_own_change(place))


def redo(place: FilePlace) -> Task[ChangeReport]:
    """Redo the last undone change, and return its report. A player's device may redo only that player's changes."""
    player, redos = place.author.player, place.game.redos
    if player and redos and author_of(redos[-1], place.game) != player:
        raise Refused(f"{player} has nothing to redo.")
    after = yield from place.save(partial(place.shared.commit_step, Game.redo, by=place.author, seen=place.seen))
    place.own_actions.note(place.shared.file.before, after)
    return _report_undo_or_redo(place, after, is_undo=False)


def _adopt_inactive_tab_actions(place: FilePlace) -> None:
    """Move the undoable actions of a player's inactive tab to their new one, as after they scan the code again."""
    device, own = place.device, place.own_actions
    for phone in reversed(device.session.connected.phones_of(device.holder)) if device.holder else ():
        if not (own.actions or phone.is_awake):
            earlier = place.shared.actions_of(phone)
            own.actions, earlier.actions, own.has_untracked_change = earlier.actions, [], True


def menu_of(game: AnyGame, seat: int | None) -> Menu:
    """Return the current menu of moves for `seat`, or for all players if `seat` is None."""
    return GAMES[game.rules.game].menus().what_now(game.table, {each.question for each in game.passed}, seat)


def undo_pass(place: FilePlace, passed: Pass) -> Task[None]:
    """Ask again an optional question that was declined. Raise `Refused` if the game has moved past that question."""

    def reopened(game: AnyGame) -> AnyGame:
        before = game.unpassing(passed.question)
        if passed.after == len(game.lines) or game.setup.depth != "full":
            return before
        options = (option for seat in before.table.seats for option in menu_of(before, seat).options)
        if any(option.value == DismissQuestion(passed.question) for option in options):
            return before
        place.own_actions.forget(passed)
        place.own_actions.has_untracked_change = True
        raise Refused("The game has gone on since your last answer. The log can add a move that was left out.")

    yield from place.commit(reopened)
    place.own_actions.forget(passed)


def _undo_plan(place: FilePlace, change: PlanChange) -> Task[None]:
    player, old = change.player, change.old
    if change.after != len(place.game.lines):
        prompt = f"Bring back {player}'s earlier plan?" if old else f"Forget the plan that {player} has kept?"
        yield from confirm_or_withdraw(prompt, id="undo plan", if_dropped=UNCHANGED)
    old_line, is_private = (old.line, old.is_private) if old else (None, False)
    yield from place.commit(lambda game: game.keeping(player, old_line, is_private=is_private))
    place.own_actions.forget(change)
    place.say(remark(f"{player}'s earlier plan is back." if old else f"{player}'s plan is no longer kept.", "warning"))


def _undo_own_change(place: FilePlace) -> Task[ChangeReport | None]:
    """Undo this device's latest change. Confirm first, unless nothing has been done since, here or elsewhere."""
    own, game, seen = place.own_actions, place.game, place.seen
    found = _change_to_undo(place)
    is_move = found.change.is_one_new_move
    if not found.is_latest:
        correct = place.shared.job.correct_instead
        if not (is_move and correct and (yield from correct()(place, found.start + 1))):
            yield from _take_back(place, found)
        return None
    is_last_here = (
        own.latest is not None and key_of(own.latest) == key_of(found.change) and not own.has_untracked_change
    )
    others_have_passed = is_move and any(each.after == len(game.lines) for each in game.passed)
    if others_have_passed or not is_last_here:
        what = game.replay.receipts[-1].sentence if is_move else found.change.what
        prompt = f"Take back “{what}”?"
        yield from confirm_or_withdraw(
            prompt, id="take back", yes="Yes, do it", no="No, leave it", if_dropped=UNCHANGED
        )
    return (yield from _undo_latest(place, seen))


def _change_to_undo(place: FilePlace) -> OwnChange:
    """Return the latest change made on this device, or else (as after a restart) by its player. Raise if none."""
    game, player = place.game, place.author.player
    keys = {key_of(action) for action in place.own_actions.actions}

    def is_players(change: Change) -> bool:
        return player is None or author_of(change, game) == player

    made_here = latest_change(game, lambda change: key_of(change) in keys) if keys else None
    if found := made_here or latest_change(game, is_players):
        return found
    raise Refused(f"{player} has nothing to undo." if player else "There is nothing to undo.")


def _take_back(place: FilePlace, own: OwnChange) -> Task[None]:
    """Reverse a change that others' moves have followed. This edits history, so it is confirmed first."""
    change, player, number = own.change, place.author.player, own.start + 1
    what, prompt = f"the reversal of {change.what}", f"Take back {change.what}?"
    if change.is_one_new_move:
        receipt = place.game.replay.receipts[own.start]
        what, prompt = f"the deletion of move {number}", f"Take back “{receipt.sentence}”?"

    def reversed_change(game: AnyGame) -> AnyGame:
        now = latest_change(game, own.is_own)
        if now is None or (now.change, now.start) != (change, own.start):
            raise StaleChange(MOVE_CHANGED)
        taken_back = game.take_back(change, own.start, what)
        return taken_back.made_by(player) if player else taken_back

    def commit(seen: Revision) -> AnyGame:
        return place.shared.commit_step(reversed_change, by=place.author, seen=seen)

    if (yield from mend(place, reversed_change, commit, prompt=prompt, about="Others have moved since.")):
        place.own_actions.forget(change)


def _undo_latest(place: FilePlace, seen: Revision) -> Task[ChangeReport]:
    after = yield from place.save(partial(place.shared.commit_step, Game.undo, by=place.author, seen=seen))
    if after.redos:
        place.own_actions.forget(after.redos[-1])
    return _report_undo_or_redo(place, after, is_undo=True)


def _report_undo_or_redo(place: FilePlace, after: AnyGame, *, is_undo: bool) -> ChangeReport:
    """Show what an undo or a redo did, and return its report. The table's device adds who had entered the move."""
    report = place.report(place.shared.file.before, after)
    is_of_new_moves = not (report.added if is_undo else report.removed)
    headlines = report.moves if is_of_new_moves else [report.what]
    moved_by = {receipt.player for receipt in (*report.added, *report.removed)}
    if report.by and report.by not in moved_by and not (place.device.IS_PHONE and place.author.player):
        headlines.append(f"entered by {report.by}")
    place.say(report.shown(Span("Undone:" if is_undo else "Done again:", "warning"), *headlines))
    return report
