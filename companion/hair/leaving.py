"""A player who has to leave before the end. The rulebook has no rule for it, so docs/rulings.md gives ours."""

from companion.core.owed import lapse
from companion.hair import rounds
from companion.hair.books import Books
from companion.hair.state import Play

_FEWEST_BANDS = 2


def leave(play: Play) -> None:
    state, band = play.state, play.state.bands[play.seat]
    play.headline(f"{play.name} left the game")
    others = [seat for seat in state.turn_order(play.seat) if seat != play.seat]
    if state.phase == "over":
        play.breach("leaving", "The game is over.", "Undo or correct a move")
    elif len(others) < _FEWEST_BANDS and not band.has_left:
        play.breach("leaving", f"A game takes {_FEWEST_BANDS} bands.", "Stop here; the game stays saved")
    if band.has_left:
        play.breach("leaving", f"{play.name} has left already.", "Go on")
    if band.has_left or not others:
        return
    lapse(play, state.owed_by(play.seat))
    Books(play).cut_volume()
    if band.unresolved_drama:
        play.chore(f"Discard {play.name}'s Drama cards")
    band.has_left, band.drama = True, min(band.drama, band.resolved)
    play.chore(f"Leave {play.name}'s dice and Flyers where they are")
    has_round_begun = state.dice or state.tucked or state.phase not in ("setup", "dice")
    if state.start == play.seat and not has_round_begun:
        state.start = others[0]
        play.chore(f"Pass the Guitar to {play.table.name(state.start)}")
    if state.phase == "dice" and state.turn == play.seat:
        rounds.next_turn(play)


def rejoin(play: Play) -> None:
    """The band goes on as it stood. While the Dice phase lasts, it places the dice that it has missed."""
    band = play.state.bands[play.seat]
    play.headline(f"{play.name} came back")
    if not band.has_left:
        play.breach("leaving", f"{play.name} has not left.", "Go on")
    band.has_left = False
