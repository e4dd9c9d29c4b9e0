"""A player's turn: the fader, the refresh, the master fader and the end of the game."""

from companion.core.owed import lapse, say_all
from companion.core.text.english import listed
from companion.fest import money
from companion.fest.benefits import Chain, release_hype
from companion.fest.box import BENEFITS
from companion.fest.state import Play, fader_length, fader_path, need_setup, printed

INCOME = {"construction": "attendance + ticket price", "artist": "sponsors", "project": "sponsors"}
CHORES = {
    "construction": "refill the construction market",
    "artist": "refill the artist market",
    "project": "discard the marked projects, then slide and refill the market",
}


def begin(play: Play, fader: str, *, acting: bool = True) -> None:
    """Makes it the player's turn, with this fader moved. Whatever stands in the way is a breach, and is closed."""
    need_setup(play)
    state, active = play.state, play.table.name(play.state.turn)
    owes = say_all(play.table, state.owed_by(state.turn))
    if state.phase == "over":
        play.breach("end", "The game is over.", "Undo or correct a move")
    elif state.acted:
        play.breach("owed", f"{active} has acted, and still owes: {owes}.", "Settle or skip that first")
    elif play.seat != state.turn:
        play.breach("turn", f"It is {active}'s turn, not {play.name}'s.", f"Enter {active}'s move first")
    elif state.moved and (state.moved != fader or not acting):
        play.breach("turn", f"{active} has moved the {state.moved} fader.", "Take one of its two actions")
    if state.turn_open and (state.acted or play.seat != state.turn):
        lapse(play, state.owed_by(state.turn))
        _finish(play)
    state.phase, state.turn, state.turn_open, state.finished = "play", play.seat, True, False
    if state.moved is None:
        state.last, state.may_discard = None, ()
        _move_fader(play, fader)
    state.acted = acting


def _move_fader(play: Play, fader: str) -> None:
    state, path = play.state, fader_path(play.table, fader)
    spaces = play.box.need(*path)
    is_full = play.table.setup.depth == "full"
    if is_full and isinstance(spaces, int):
        raise play.box.missing(".".join(path))
    length = fader_length(play.table, fader) or 1
    state.moved, state.faders[fader] = fader, min(state.faders[fader] + 1, length)
    play.note(f"{fader} fader → {state.faders[fader]} of {length}")
    if state.faders[fader] == length:
        play.box.need("master")
    if isinstance(spaces, tuple) and (benefit := spaces[state.faders[fader] - 1]):
        if is_full:
            Chain(play).benefit(benefit, "fader")
        else:
            play.chore(f"{play.name} gets {BENEFITS.say(benefit)}")


def fader(play: Play) -> None:
    begin(play, play.move["fader"], acting=play.table.setup.depth != "full")


def after_move(play: Play) -> None:
    """A turn ends by itself once its action is done and its player owes nothing."""
    if play.state.owed:
        release_hype(play)
    if play.state.acted and not play.state.owed_by(play.state.turn):
        _finish(play)


def _finish(play: Play) -> None:
    state, seat = play.state, play.state.turn or 0
    if state.moved and state.faders[state.moved] >= (fader_length(play.table, state.moved) or 1):
        _refresh(play, state.moved)
    state.last, state.moved, state.acted, state.turn_open = seat, None, False, False
    if seat == len(state.players) - 1 and state.master and state.master >= play.box.need("master"):
        state.phase, state.turn = "over", None
        play.note("The game is over", "turn")
    else:
        state.turn = (seat + 1) % len(state.players)
        if state.turn == 0:
            state.round += 1
        play.note(f"{play.table.name(state.turn)}'s turn", "turn")


def _refresh(play: Play, fader: str) -> None:
    state, box, top = play.state, play.box, play.box.need("master")
    if play.table.setup.depth != "full":
        play.chore(f"Refresh: everyone collects their {INCOME[fader]}")
    elif fader == "construction":
        incomes = [(each, printed(box, each, "attendance") + printed(box, each, "ticket")) for each in state.players]
        money.collect_each(play, f"Refresh, {INCOME[fader]}", incomes)
    else:
        money.collect_each(play, f"Refresh, {INCOME[fader]}", [(each, each.sponsors) for each in state.players])
    state.faders[fader] = 0
    play.chore(f"{CHORES[fader]}; the {fader} fader goes back to its start")
    if state.master >= top:
        play.note("the master fader stays at the top")
        return
    state.master += 1
    play.chore(f"master fader → {state.master} of {top}")
    if state.master == top and (waiting := play.table.setup.players[(state.turn or 0) + 1 :]):
        play.note(f"The end is near: last turns for {listed(waiting)}", "warn")
