"""A player's turn: moving a fader, ending the turn, and ending the game."""

from companion.core.owed import lapse, say_unfinished
from companion.core.receipts import AFFECTS_ACTION, FigureChange
from companion.fest import ledger
from companion.fest.benefits import Chain, release_hype
from companion.fest.box import BENEFITS
from companion.fest.master_fader import with_pick
from companion.fest.refresh import refresh, waiting_refresh
from companion.fest.rulebook import FADER_OF, ActionFader
from companion.fest.setup import need_setup
from companion.fest.state import Play, fader_path


def fader(play: Play) -> None:
    """Play the `fader` move, which advances a fader but takes no action. In the tracker, that is a whole turn."""
    state = play.state
    if state.moved and play.seat == state.turn and not state.acted:
        play.headline(f"{play.name} had moved the {state.moved} fader already")
    else:
        play.headline(f"{play.name} moved the {play.move['fader']} fader")
    is_full, hand = play.table.setup.depth == "full", state.players[play.seat].hand
    _start(play, play.move["fader"], acting=not is_full)
    if is_full and state.moved == "project" and state.players[play.seat].hand > hand:
        play.note("You may complete or sell the new project at once", "tip", AFFECTS_ACTION)


def begin(play: Play) -> None:
    """Start the turn for one of the six actions, moving the action's fader if the player has not."""
    _start(play, FADER_OF[play.move.verb.name], acting=True)


def _start(play: Play, fader: ActionFader, *, acting: bool) -> None:
    """Start the moving player's turn and advance `fader`, if not done yet. Records a breach if they may not act."""
    need_setup(play)
    state, active = play.state, play.table.name(play.state.turn)
    if state.phase == "over":
        play.breach("end", "The game is over.", "Undo or correct a move")
    elif state.acted:
        play.breach("owed", say_unfinished(play.table, state.turn), "Take that first, or give it up")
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
    """Move a fader up one space and give that space's benefit. The fader tracker only reminds the player of it."""
    state, path = play.state, fader_path(play.table, fader)
    length, before = play.box.need_last(path), state.faders[fader]
    space = min(before + 1, length)
    state.moved, state.faders[fader] = fader, space
    state.picks = with_pick(state.picks, fader)
    ledger.record(play, FigureChange(None, f"{fader} fader", before, space, key=f"faders.{fader}"), fader)
    if space == length:
        play.box.need("master")
    if play.table.setup.depth == "full":
        if not isinstance(play.box.own(path), tuple):
            play.receipt.format = 2  # the space may be known from another number of players
        if benefit := play.box.need_value(path, space):
            Chain(play).benefit(benefit, "fader")
            play.explain("fader")
    elif benefit := play.box.known(path).at(space):
        said = BENEFITS.say(benefit)
        play.note(f"Take {play.name}'s benefit: {said}", "chore", instruction=f"Take the fader's benefit: {said}")


def end_if_done(play: Play) -> None:
    """After any move, end the turn if its player has acted and owes nothing."""
    state, verb = play.state, play.move.verb.name
    if state.owed:
        release_hype(play)
    is_between_rounds = state.turn == 0 and not state.turn_open and state.last is not None and state.round > 1
    if is_between_rounds and (verb == "discard" or (verb == "claim" and play.seat == state.last)):
        play.receipt.chapter = f"Round {state.round - 1}"  # it belongs to the last seat's turn
    if state.acted and not state.owed_by(state.turn):
        _end_turn(play)


def _end_turn(play: Play) -> None:
    """Carry out any refresh, and then pass the turn on or end the game."""
    state, seat = play.state, play.state.turn or 0
    if fader := waiting_refresh(play.table):
        refresh(play, fader)
    state.end_turn(seat)
    if seat < len(state.players) - 1:
        state.turn = seat + 1
    elif state.master and state.master >= play.box.need("master"):
        state.phase, state.turn = "over", None
        play.explain("over", *play.table.seats)
        if play.table.setup.depth == "full":
            play.receipt.news += ("That was the game's last turn",)
    else:
        state.turn, state.round = 0, state.round + 1
    play.note("The game is over" if state.turn is None else f"{play.table.name(state.turn)}'s turn", "turn")
