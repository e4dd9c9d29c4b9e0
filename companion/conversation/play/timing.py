"""Notes how long each turn takes, as its moves are entered in the app or on a phone, and reads the clock."""

import time

from companion.conversation.page import ClockFace
from companion.core.clock import say_seconds
from companion.core.corrections import SET
from companion.core.game import AnyGame
from companion.games import GAMES

_ROUNDING_SECONDS = 300
_LEAST_SECONDS = 3
"""A quicker turn was typed in afterwards or sent by a program, and gets no time."""


def now() -> int:
    """Return the Unix time. Everything that shows or notes the clock reads it here."""
    return int(time.time())


def say_clock(face: ClockFace) -> str:
    """Return what the clock reads now. Between two views, a phone's `clock.js` does the same."""
    time_now = now()
    if not face.since:
        return f"Paused at {say_seconds(face.seconds)}"
    if not face.since <= time_now <= face.break_at:
        return "On a break"
    taken, end = f"Turn time {say_seconds(face.seconds + time_now - face.since)}", max(face.ends, time_now)
    at = time.strftime("%H:%M", time.localtime(end + -end % _ROUNDING_SECONDS))
    return f"{taken} · {face.ending} {at}" if face.ending else taken


def has_clock(game: AnyGame) -> bool:
    return GAMES[game.rules.game].is_entered_during_play(game.setup.depth)


def timed(before: AnyGame, after: AnyGame) -> AnyGame:
    """Return `after` with its clock moved on, and with the time of the turn that its new moves have ended, if any."""
    if before.clock.is_off or not has_clock(after):
        return after
    if not after.lines and after.box != before.box:  # the table is still setting up
        return after.with_clock(after.clock.restarted(now()))
    if not (after.entered and after.latest and after.latest.start == len(before.lines)):
        return after
    was, state = before.table.state, after.table.state
    clock = before.clock.counted_to(now())
    moves = [receipt.move for receipt in after.entered if receipt.move]
    actions = sum(1 for move in moves if move.takes_a_turn)
    has_turn_ended = was.turn != state.turn or (not state.turn_open and (was.turn_open or actions > 0))
    if not has_turn_ended and was.turn is not None and was.phase != "setup":
        has_missed_taps = after.setup.depth != "full"
        return after.with_clock(clock._replace(is_partial=clock.is_partial or has_missed_taps))
    player = before.table.name(was.turn)
    is_one_turn = actions <= 1 and all(move.player == player and move.verb is not SET for move in moves)
    is_live = clock.seconds >= _LEAST_SECONDS and not clock.is_partial and len(before.redos) <= 1
    seconds = clock.seconds if player and has_turn_ended and is_one_turn and is_live else 0
    return after.with_clock(clock.restarted(now()), seconds)
