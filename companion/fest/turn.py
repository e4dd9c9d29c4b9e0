"""A player's turn: the fader, the refresh, the master fader and the end of the game."""

from companion.core.box import Box
from companion.core.owed import lapse, say_all
from companion.core.receipts import Note, Receipt
from companion.core.text.english import listed
from companion.fest import ledger
from companion.fest.benefits import Chain, release_hype
from companion.fest.box import BENEFITS
from companion.fest.rulebook import ActionFader
from companion.fest.state import Play, Player, fader_length, fader_path, need_setup, printed

INCOME: dict[ActionFader, str] = {
    "construction": "attendance + ticket price",
    "artist": "sponsors",
    "project": "sponsors",
}
REFILLS: dict[ActionFader, str] = {
    "construction": "Refill the construction market",
    "artist": "Refill the artist market",
    "project": "Slide the projects along and refill the market",
}
_REFRESH_CHORES = REFILLS | {"project": "Discard the marked projects, then slide and refill the market"}
_MARKETS: dict[str, ActionFader] = {"build": "construction", "book": "artist"}
"""The verbs that take a tile, and the market that it comes from."""
_LOW_MARKET = 3
REFRESH = "refresh"
"""The outcome of a move that brings one."""


def begin(play: Play, fader: ActionFader, *, acting: bool = True) -> None:
    """Makes it the player's turn, with this fader moved.

    Whatever stands in the way is a breach. For a move that goes on all the same, an unfinished turn is closed first.
    """
    need_setup(play)
    state = play.state
    _check_turn(play, fader, acting=acting)
    close_other_turn(play)
    state.phase, state.turn, state.turn_open, state.finished = "play", play.seat, True, False
    if state.moved is None:
        state.last, state.may_discard = None, ()
        _move_fader(play, fader)
    state.acted = acting


def close_other_turn(play: Play) -> None:
    """Ends the turn that is under way, unless it is this player's and its action is still to come."""
    state = play.state
    if state.turn_open and (state.acted or play.seat != state.turn):
        lapse(play, state.owed_by(state.turn))
        _finish(play)


def _check_turn(play: Play, fader: ActionFader, *, acting: bool) -> None:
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


def _move_fader(play: Play, fader: ActionFader) -> None:
    state, path = play.state, fader_path(play.table, fader)
    length, before = play.box.need_last(path), state.faders[fader]
    space = min(before + 1, length)
    state.moved, state.faders[fader] = fader, space
    ledger.record(play, None, f"{fader} fader", before, space)
    if space == length:
        play.box.need("master")
    if play.table.setup.depth == "full":
        if not isinstance(play.box.own(path), tuple):
            play.receipt.format = 2  # the space may be known from another number of players
        Chain(play).benefit(play.box.need_value(path, space), "fader")
    elif benefit := play.box.known(path).at(space):
        play.chore(f"Take {play.name}'s benefit: {BENEFITS.say(benefit)}")


def fader(play: Play) -> None:
    state = play.state
    if state.moved and play.seat == state.turn and not state.acted:
        play.headline(f"{play.name} had moved the {state.moved} fader already")
    else:
        play.headline(f"{play.name} moved the {play.move['fader']} fader")
    begin(play, play.move["fader"], acting=play.table.setup.depth != "full")


def end_if_done(play: Play) -> None:
    """A turn ends by itself once its action is done and its player owes nothing."""
    if play.state.owed:
        release_hype(play)
    _file_under_last_round(play)
    if play.state.acted and not play.state.owed_by(play.state.turn):
        _finish(play)
    _remind_of_market(play)


def has_raised_master(receipt: Receipt) -> bool:
    return any(change.figure == "master fader" for change in receipt.changes)


def _file_under_last_round(play: Play) -> None:
    """A discard or a claim that follows the last seat's turn belongs to that turn's round."""
    state, verb = play.state, play.move.verb.name
    is_between_rounds = state.turn == 0 and not state.turn_open and state.last is not None and state.round > 1
    if is_between_rounds and (verb == "discard" or (verb == "claim" and play.seat == state.last)):
        play.receipt.chapter = f"Round {state.round - 1}"


def _remind_of_market(play: Play) -> None:
    """After a tile was taken, unless its market is refilled anyway or the game is over."""
    fader = _MARKETS.get(play.move.verb.name)
    is_needless = play.state.phase == "over" or play.table.is_what_if
    if fader and not is_needless and REFILLS[fader] not in play.receipt.texts("chore"):
        play.note(f"{REFILLS[fader]} if {_LOW_MARKET} or fewer are left", "tip")


def _finish(play: Play) -> None:
    state, seat = play.state, play.state.turn or 0
    if state.moved and state.faders[state.moved] >= (fader_length(play.table, state.moved) or 1):
        _refresh(play, state.moved)
    state.last, state.moved, state.acted, state.turn_open = seat, None, False, False
    is_last_seat = seat == len(state.players) - 1
    if is_last_seat and state.master and state.master >= play.box.need("master"):
        state.phase, state.turn = "over", None
        play.note("The game is over", "turn")
        return
    if is_last_seat:
        state.turn, state.round = 0, state.round + 1
    else:
        state.turn = seat + 1
    play.note(f"{play.table.name(state.turn)}'s turn", "turn")


def _refresh(play: Play, fader: ActionFader) -> None:
    """Everyone is paid, the fader goes back, its market is refreshed, and the master fader goes up."""
    state, top = play.state, play.box.need("master")
    play.receipt.outcome = REFRESH
    if play.table.setup.depth == "full":
        ledger.collect_each(play, "refresh", [(player, income(play.box, player, fader)) for player in state.players])
    else:
        play.chore(f"Pay everyone their {INCOME[fader]}")
    _reset_fader(play, fader)
    refill = Note("chore", REFILLS[fader])
    if refill in play.receipt.notes:
        play.receipt.notes.remove(refill)  # the refresh's own chore covers the action's
    play.chore(_REFRESH_CHORES[fader])
    if state.master >= top:
        play.note("The master fader stays at the top")
        return
    state.master += 1
    ledger.record(play, None, "master fader", state.master - 1, state.master)
    seat = state.turn or 0
    still_to_play = play.table.setup.players[seat + 1 :]
    if state.master == top and still_to_play:
        play.note(f"The end is near: last turns for {listed(still_to_play)}", "warn")


def income(box: Box, player: Player, fader: ActionFader) -> int:
    """What the fader's refresh pays a player."""
    if fader == "construction":
        return printed(box, player, "attendance") + printed(box, player, "ticket")
    return player.sponsors


def _reset_fader(play: Play, fader: ActionFader) -> None:
    """Where the fader went to its end in this same move, the receipt tells the way up and back as one change."""
    figure, notes = f"{fader} fader", play.receipt.notes
    end, play.state.faders[fader] = play.state.faders[fader], 0
    for index, note in enumerate(notes):
        if note.change and note.change.figure == figure and note.change.after == end:
            both_ways = note.change._replace(after=0, why="refresh")
            notes[index] = Note("change", f"{figure} {both_ways.before} → 0 (refresh)", both_ways)
            return
    ledger.record(play, None, figure, end, 0, "refresh")
