"""A player's turn: moving a fader, the refresh actions, the master fader and the end of the game."""

from companion.core.box import Box
from companion.core.owed import lapse, say_all
from companion.core.receipts import Note, Receipt
from companion.core.text.english import listed
from companion.fest import ledger
from companion.fest.benefits import Chain, release_hype
from companion.fest.box import BENEFITS
from companion.fest.rulebook import ActionFader
from companion.fest.state import Play, Player, fader_length, fader_path, need_setup, track_value

REFILLS = {
    "construction": "Refill the construction market",
    "artist": "Refill the artist market",
    "project": "Slide the projects along and refill the market",
}
REFRESH = "refresh"
"""The `outcome` on the receipt of a move that triggers a refresh action."""
_REFRESH_CHORES = REFILLS | {"project": "Discard the marked projects, then slide and refill the market"}
_LOW_MARKET_TIPS = {
    "build": ("construction", "Refill the construction market if 3 or fewer are left"),
    "book": ("artist", "Refill the artist market if 3 or fewer are left"),
}
_MASTER_FADER = "master fader"


def fader(play: Play) -> None:
    """Move a fader without its action. In the fader tracker, that is a whole turn."""
    state = play.state
    if state.moved and play.seat == state.turn and not state.acted:
        play.headline(f"{play.name} had moved the {state.moved} fader already")
    else:
        play.headline(f"{play.name} moved the {play.move['fader']} fader")
    begin(play, play.move["fader"], acting=play.table.setup.depth != "full")


def begin(play: Play, fader: ActionFader, *, acting: bool = True) -> None:
    """Start the moving player's turn and move this fader, unless that is done. Acting out of turn is a breach."""
    need_setup(play)
    state, active = play.state, play.table.name(play.state.turn)
    if state.phase == "over":
        play.breach("end", "The game is over.", "Undo or correct a move")
    elif state.acted:
        owes = say_all(play.table, state.owed_by(state.turn))
        play.breach("owed", f"{active} has acted, and still owes: {owes}.", "Settle that first, or give it up")
    elif play.seat != state.turn:
        play.breach("turn", f"It is {active}'s turn, not {play.name}'s.", f"Enter {active}'s move first")
    elif state.moved and (state.moved != fader or not acting):
        play.breach("turn", f"{active} has moved the {state.moved} fader.", "Take one of its two actions")
    close_other_turn(play)
    state.phase, state.turn, state.turn_open, state.finished = "play", play.seat, True, False
    if state.moved is None:
        state.last, state.may_discard = None, ()
        _move_fader(play, fader)
    state.acted = acting


def close_other_turn(play: Play) -> None:
    """End the current turn, unless it is the moving player's and they have yet to take their action."""
    state = play.state
    if state.turn_open and (state.acted or play.seat != state.turn):
        lapse(play, state.owed_by(state.turn))
        _end_turn(play)


def _move_fader(play: Play, fader: ActionFader) -> None:
    state, path = play.state, fader_path(play.table, fader)
    length, before = play.box.need_last(path), state.faders[fader]
    space = min(before + 1, length)
    state.moved, state.faders[fader] = fader, space
    ledger.record(play, None, _label(fader), before, space)
    if space == length:
        play.box.need("master")
    if play.table.setup.depth == "full":
        if not isinstance(play.box.own(path), tuple):
            play.receipt.format = 2  # the space may be known from another number of players
        Chain(play).benefit(play.box.need_value(path, space), "fader")
    elif benefit := play.box.known(path).at(space):
        play.chore(f"Take {play.name}'s benefit: {BENEFITS.say(benefit)}")


def _label(fader: ActionFader) -> str:
    return f"{fader} fader"


def end_if_done(play: Play) -> None:
    """After any move, end the turn if its player has acted and owes nothing, and remind them to refill the market."""
    state, verb = play.state, play.move.verb.name
    if state.owed:
        release_hype(play)
    is_between_rounds = state.turn == 0 and not state.turn_open and state.last is not None and state.round > 1
    if is_between_rounds and (verb == "discard" or (verb == "claim" and play.seat == state.last)):
        play.receipt.chapter = f"Round {state.round - 1}"  # it belongs to the last seat's turn
    if state.acted and not state.owed_by(state.turn):
        _end_turn(play)
    if verb in _LOW_MARKET_TIPS and state.phase != "over" and not play.table.is_what_if:
        market, tip = _LOW_MARKET_TIPS[verb]
        if Note("chore", REFILLS[market]) not in play.receipt.notes:
            play.note(tip, "tip")


def _end_turn(play: Play) -> None:
    state, seat = play.state, play.state.turn or 0
    if state.moved and state.faders[state.moved] >= (fader_length(play.table, state.moved) or 1):
        _refresh(play, state.moved)
    state.end_turn(seat)
    if seat < len(state.players) - 1:
        state.turn = seat + 1
    elif state.master and state.master >= play.box.need("master"):
        state.phase, state.turn = "over", None
    else:
        state.turn, state.round = 0, state.round + 1
    play.note("The game is over" if state.turn is None else f"{play.table.name(state.turn)}'s turn", "turn")


def _refresh(play: Play, fader: ActionFader) -> None:
    """Pay everyone their income, send the fader back, refresh its market, and move the master fader up."""
    state, top = play.state, play.box.need("master")
    play.receipt.outcome = REFRESH
    if play.table.setup.depth == "full":
        for player in state.players:
            ledger.add(play, player, "money", income(play.box, player, fader), "refresh")
    elif fader == "construction":
        play.chore("Pay everyone their attendance + ticket price")
    else:
        play.chore("Pay everyone their sponsors")
    _reset_fader(play, fader)
    if (refill := Note("chore", REFILLS[fader])) in play.receipt.notes:
        play.receipt.notes.remove(refill)  # the refresh's own chore covers the action's
    play.chore(_REFRESH_CHORES[fader])
    if state.master >= top:
        play.note("The master fader stays at the top")
        return
    state.master += 1
    ledger.record(play, None, _MASTER_FADER, state.master - 1, state.master)
    if state.master == top and (still_to_play := play.table.setup.players[(state.turn or 0) + 1 :]):
        play.note(f"The end is near: last turns for {listed(still_to_play)}", "warn")


def has_raised_master(receipt: Receipt) -> bool:
    return any(change.figure == _MASTER_FADER for change in receipt.changes)


def income(box: Box, player: Player, fader: ActionFader) -> int:
    """Return the money that a fader's refresh action pays a player."""
    if fader == "construction":
        return track_value(box, player, "attendance") + track_value(box, player, "ticket")
    return player.sponsors


def _reset_fader(play: Play, fader: ActionFader) -> None:
    """Send a fader back to its start. If this move also took it to its end, the receipt shows both as one change."""
    figure, notes = _label(fader), play.receipt.notes
    end, play.state.faders[fader] = play.state.faders[fader], 0
    for index, note in enumerate(notes):
        if note.change and note.change.figure == figure and note.change.after == end:
            both_ways = note.change._replace(after=0, why="refresh")
            notes[index] = Note("change", f"{figure} {both_ways.before} → 0 (refresh)", both_ways)
            return
    ledger.record(play, None, figure, end, 0, "refresh")
