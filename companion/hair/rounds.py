"""The flow of a round: the roll, the tucked Drama card, turns, the fourth die, the phases, and players who leave."""

from companion.core.owed import lapse, say_unfinished
from companion.core.table import Owed
from companion.core.text.english import listed
from companion.hair import check_mode, corrections, signing
from companion.hair.drama import skip_unresolved
from companion.hair.flyers import award_majorities
from companion.hair.ledger import Ledger
from companion.hair.reset import reset
from companion.hair.rulebook import BEAST_AWESOME, DICE, LOCATIONS, MAX_VOLUME
from companion.hair.state import Phase, Play, Strip, Table

_FEWEST_BANDS = 2
_NEXT = "The move for that is next."
_NOT_THE_DICE_PHASE: dict[Phase, tuple[str, str, str]] = {
    "setup": ("The auditions are not finished.", "Enter every band first", ""),
    "drama": ("This is the Drama phase, not the Dice phase.", "Enter the Drama cards, then end the phase", _NEXT),
    "flyers": ("This is the Flyers phase, not the Dice phase.", "Take the Flyer rewards, then end the round", _NEXT),
    "over": ("The game is over.", "Undo or correct a move", ""),
}
"""The error for a Dice phase move made in each other phase: what is wrong, what to do, and what to type."""


def chapter(table: Table) -> str:
    """Return the log's heading for the next move, such as "Round 3"."""
    return "Set-up" if table.state.phase == "setup" else f"Round {table.state.round}"


def _refuse_phase(play: Play) -> None:
    play.breach("round", *_NOT_THE_DICE_PHASE[play.state.phase])


def _refuse_while_owing(play: Play, seat: int | None) -> None:
    play.breach("owed", say_unfinished(play.table, seat), "Do that first, or give it up", "To give it up, write skip.")


def drop_what_is_owed(play: Play, seat: int | None) -> None:
    """Cancel all the actions that one band owes, and discard its Volume over 11."""
    lapse(play, play.state.owed_by(seat))
    Ledger(play, seat).cut_volume()


def _drop_all_that_is_owed(play: Play) -> None:
    lapse(play, play.state.owed)
    for seat in play.table.seats:
        Ledger(play, seat).cut_volume()


def skip_to_next_round(play: Play) -> None:
    lapse(play, play.state.owed)
    reset(play)


def _require_dice_phase(play: Play) -> None:
    """Refuse a Dice phase move in another phase. If it applies anyway, end the set-up or a finished round first."""
    state = play.state
    if state.phase != "dice":
        _refuse_phase(play)
    if state.phase in ("flyers", "over"):
        skip_to_next_round(play)
    elif state.phase == "setup":
        state.phase, state.turn = "dice", state.start


def begin_turn(play: Play) -> None:
    """Start the moving player's turn. If the previous phase or turn is unfinished, record a broken rule."""
    _require_dice_phase(play)
    state = play.state
    if state.phase != "dice":
        return
    if state.turn_open:
        _refuse_while_owing(play, state.turn)
        drop_what_is_owed(play, state.turn)
    elif play.seat != state.turn and not play.receipt.breaches:
        active = play.table.name(state.turn)
        play.breach("turn", f"It is {active}'s turn, not {play.name}'s.", f"Enter {active}'s die first")
    if state.fourth and play.seat in state.fourth:
        decided = state.fourth.index(play.seat) + 1
        state.fourth_decided += state.fourth[:decided]
        state.fourth = state.fourth[decided:]
    state.turn, state.turn_open, state.last = play.seat, True, None


def roll(play: Play) -> None:
    _require_dice_phase(play)
    band, dice = play.state.bands[play.seat], play.move["dice"]
    play.headline(f"{band.name} rolled {listed(dice)}")
    if band.placed:
        play.breach("dice", f"{band.name} has placed a die already this round.", "Change that move instead")
    elif band.rolled is not None:
        play.breach("dice", f"{band.name} has rolled already this round.", "Change that move instead")
    band.rolled = dice
    if dice.count(6) >= 3 and not band.beast:
        _mark_of_the_beast(play)


def beast(play: Play) -> None:
    play.headline(f"{play.name} rolled three 6s")
    _mark_of_the_beast(play)


def _mark_of_the_beast(play: Play) -> None:
    _require_dice_phase(play)
    band = play.state.bands[play.seat]
    if band.beast:
        play.breach("beast", f"{play.name} has had the Awesome for three 6s this round.", "Go on")
    elif band.rolled is not None and not band.placed and band.rolled.count(6) < 3:
        play.breach("beast", f"{play.name}'s roll has no three 6s.", "Correct the roll")
    band.beast = True
    Ledger(play).change("awesome", BEAST_AWESOME, "three 6s")


def tuck(play: Play) -> None:
    _require_dice_phase(play)
    state, location = play.state, play.move["location"]
    play.headline(f"{play.name} hid a Drama card under {LOCATIONS[location]}")
    if play.seat != state.start:
        gap = f"{play.table.name(state.start)} holds the Guitar, and hides the card."
        play.breach("tuck", gap, "Enter it as theirs")
    if state.tucked or state.dice:
        play.breach("tuck", "One card is hidden in a round, before the first die.", "Insert it earlier in the log")
    state.tucked, state.tuck_taken = location, False
    play.explain("tuck")


def decline(play: Play) -> None:
    """Apply the move `pass`, which declines to place a fourth die. If forced, it skips any turn of the Dice phase."""
    state = play.state
    if state.phase == "dice" and play.seat in (state.fourth or ()):
        play.headline(f"{play.name} placed no fourth die")
        begin_turn(play)
        return
    _, way_on, notation = _NOT_THE_DICE_PHASE.get(state.phase, ("", "Place a die", ""))
    play.breach("fourth-die", f"{play.name} has no fourth die to keep now.", way_on, notation)
    if state.phase == "dice" and play.move.forced:
        play.headline(f"{play.name} passed without placing a die")
        begin_turn(play)
    else:
        play.headline(f"{play.name} had no fourth die to keep")


def after_move(play: Play) -> None:
    """Update the state after every move: Flyer rewards, the winner, owed actions, and whose turn it is."""
    state, verb = play.state, play.move.verb.name
    if verb == "set" and play.move.player:
        corrections.after_correction(play)
    if state.rewards is not None and (state.phase == "flyers" or (state.signed and play.is_new)):
        award_majorities(play)
    if state.signed:
        signing.review_signing(play)
    if play.table.setup.depth != "full":
        check_mode.track_entries(play)
        return
    if play.move.player and state.bands[play.seat].has_left and verb not in ("leave", "set"):
        gap = f"{play.name} has left the game."
        play.breach("leaving", gap, "Bring them back first", "The move for that is rejoin.")
    if play.move.player:
        signing.report_progress(play)
    for seat, band in enumerate(state.bands):
        if state.owed or band.volume > MAX_VOLUME:
            _update_owed(play, seat)
    if state.phase == "setup" and all(band.formed or band.has_left for band in state.bands):
        state.phase, state.turn = "dice", state.start
        play.note(f"Round 1: everyone rolls, and {play.table.name(state.start)} starts", "turn")
        play.explain("goal", *play.table.seats)
    elif state.phase == "dice" and state.turn_open and not state.owed_by(state.turn):
        _end_turn(play)
    elif state.phase == "dice" and not state.turn_open and _has_fourth_die_changed(state):
        _give_turn(play, state.turn or 0)


def _update_owed(play: Play, seat: int) -> None:
    """Update a band's owed actions: it must spend any Volume over 11, and need not return Gear if it has none."""
    state, band = play.state, play.state.bands[seat]
    over = band.volume - MAX_VOLUME
    if owed := state.owed_by(seat, "volume"):
        state.settle(owed[0], owed[0].count - over)
    elif over > 0:
        play.owe(Owed(seat, "volume", over))
    if not band.gear:
        for drop in state.owed_by(seat, "drop"):
            state.settle(drop)


def _end_turn(play: Play) -> None:
    state, seat = play.state, play.state.turn or 0
    state.turn_open, state.last = False, seat
    _give_turn(play, seat + 1)


def _give_turn(play: Play, first: int) -> None:
    """Give the turn to the next band with a die to place, starting at seat `first`, or else end the Dice phase."""
    state = play.state
    waiting = [each for each in state.turn_order(first) if len(state.bands[each].placed) < DICE]
    before, state.fourth = state.fourth, None if waiting else _fourth_die_seats(state)
    if state.fourth and state.fourth != before:
        names, lowest = listed(map(play.table.name, state.fourth)), sum(state.bands[state.fourth[0]].placed)
        play.note(f"{names} may place a fourth die (lowest total, {lowest})")
        play.explain("fourth", *play.table.seats)
    if following := waiting or state.fourth:
        state.turn = following[0]
        play.note(f"{play.table.name(state.turn)}'s turn", "turn")
    else:
        _start_drama_phase(play)


def _fourth_die_seats(state: Strip) -> tuple[int, ...] | None:
    """Return the seats that may still place a fourth die (lowest dice total), or None until all have placed three."""
    placed = {seat: state.bands[seat].placed[:DICE] for seat in state.turn_order(state.start)}
    if any(len(dice) < DICE for dice in placed.values()):
        return None
    lowest = min(map(sum, placed.values()))
    return tuple(seat for seat, dice in placed.items() if sum(dice) == lowest and seat not in state.fourth_decided)


def _has_fourth_die_changed(state: Strip) -> bool:
    """Return whether a correction, or a band that left or came back, has changed who may place a fourth die."""
    return state.fourth is not None and state.fourth != _fourth_die_seats(state)


def _start_drama_phase(play: Play) -> None:
    state = play.state
    state.phase, state.turn, state.turn_open = "drama", None, False
    if location := state.tucked_card_at:
        state.tuck_taken = True
        if not state.bands[state.start].has_left:
            why = f"from under {LOCATIONS[location]}: nobody went there"
            Ledger(play, state.start).take_drama_card(why, is_hidden=True)
    held = listed(f"{band.name} {band.drama}" for band in state.bands if band.drama)
    play.note(f"Drama phase: reveal the cards ({held})" if held else "Drama phase: nobody holds a card", "turn")
    for seat in play.table.seats:
        if state.bands[seat].drama:
            play.explain("reveal", seat)


def _start_flyers_phase(play: Play) -> None:
    skip_unresolved(play)
    play.state.phase = "flyers"
    play.note("Flyers phase", "turn")
    award_majorities(play)


def next_phase(play: Play) -> None:
    """End the Drama phase, or end the Flyers phase and with it the round. In any other phase, that breaks a rule."""
    state = play.state
    if play.is_new and signing.is_over_without_winner(state):
        signing.take_back_signing(play)
    if state.owed and state.phase in ("drama", "flyers"):
        _refuse_while_owing(play, state.owed[0].seat)
        _drop_all_that_is_owed(play)
    if state.phase == "drama":
        play.headline("The Drama phase ended")
        _start_flyers_phase(play)
    elif state.phase == "flyers":
        skip_unresolved(play)
        signing.end_round(play)
    elif state.phase == "dice":
        _cut_dice_phase_short(play)
    elif state.phase == "over":
        _play_on_after_signing(play)
    else:
        _refuse_phase(play)
        play.headline("The auditions were cut short" if play.move.forced else "The auditions could not end yet")
        if play.move.forced:
            state.phase, state.turn = "dice", state.start


def _cut_dice_phase_short(play: Play) -> None:
    """End the Dice phase early, because of a `next` move made before all dice were placed.

    An unforced `next` gets here when an edit has removed an earlier die. It was meant to end the Drama phase, so it
    ends that too.
    """
    play.breach("round", "The Dice phase is not finished.", f"Enter {play.table.name(play.state.turn)}'s die")
    if not play.state.dice and not play.move.forced:
        play.headline("The Dice phase could not end yet")
        return
    _drop_all_that_is_owed(play)
    _start_drama_phase(play)
    if play.move.forced:
        play.headline("The Dice phase was cut short")
    else:
        play.headline("The Dice phase was cut short, and the Drama phase ended")
        _start_flyers_phase(play)


def _play_on_after_signing(play: Play) -> None:
    """Apply `next` after the game is over. If forced, start a round; else in check mode, end one more round."""
    _refuse_phase(play)
    if play.move.forced:
        play.headline("Play went on after the signing")
        skip_to_next_round(play)
    elif play.table.setup.depth != "full":
        reset(play)
        signing.end_round(play)
    else:
        play.headline("The game had ended already")


def leave(play: Play) -> None:
    """Take a band out of the game before its end. The rulebook has no rule for this; docs/rulings.md gives ours."""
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
    drop_what_is_owed(play, play.seat)
    if band.unresolved_drama:
        play.chore(f"Discard {play.name}'s Drama cards")
    band.has_left, band.drama = True, min(band.drama, band.resolved)
    play.chore(f"Leave {play.name}'s dice and Flyers where they are")
    if state.start == play.seat and not state.has_round_begun and state.phase in ("setup", "dice"):
        state.start = others[0]
        play.chore(f"Pass the Guitar to {play.table.name(state.start)}")
    if state.phase == "dice" and state.turn == play.seat:
        _end_turn(play)


def rejoin(play: Play) -> None:
    """Bring back a band that left, with all that it had. In the Dice phase, it places the dice that it has missed."""
    band = play.state.bands[play.seat]
    play.headline(f"{play.name} came back")
    if not band.has_left:
        play.breach("leaving", f"{play.name} has not left.", "Go on")
    band.has_left = False
