"""The round: the roll and the tuck, whose turn it is, the fourth die, and how one phase leads to the next."""

from companion.core.owed import lapse, say_all
from companion.core.table import Owed, Phase
from companion.core.text.english import listed
from companion.hair import check_mode, corrections, flyers, rulebook, signing
from companion.hair.drama import pass_over_unresolved
from companion.hair.ledger import Books
from companion.hair.reset import reset
from companion.hair.signing import is_signed_by_nobody
from companion.hair.state import Play, Strip, Table

_NOT_THE_DICE_PHASE: dict[Phase, str] = {
    "setup": "The auditions are not finished.",
    "drama": "This is the Drama phase, not the Dice phase.",
    "flyers": "This is the Flyers phase, not the Dice phase.",
    "over": "The game is over.",
}
_WAYS_ON: dict[Phase, tuple[str, str]] = {
    "setup": ("Enter every band first", ""),
    "drama": ("Book the Drama cards, then end the phase", "The move for that is next."),
    "flyers": ("Take the Flyer rewards, then end the round", "The move for that is next."),
    "over": ("Undo or correct a move", ""),
}
"""What leads out of each phase, and how to write that."""


def chapter(table: Table) -> str:
    """The part of the game that the next move is made in."""
    return "Set-up" if table.state.phase == "setup" else f"Round {table.state.round}"


def _refuse_phase(play: Play) -> None:
    play.breach("round", _NOT_THE_DICE_PHASE[play.state.phase], *_WAYS_ON[play.state.phase])


def _refuse_while_owing(play: Play, seat: int | None) -> None:
    gap = f"{play.table.name(seat)} still owes: {say_all(play.table, play.state.owed_by(seat))}."
    play.breach("owed", gap, "Settle that first, or give it up", "To give it up, write skip.")


def _drop_all_that_is_owed(play: Play) -> None:
    lapse(play, play.state.owed)
    for seat in play.table.seats:
        Books(play, seat).cut_volume()


def in_dice_phase(play: Play) -> None:
    """For a move of the Dice phase. One that comes too early is a breach, and closes the set-up or the round before."""
    state = play.state
    if state.phase == "dice":
        return
    _refuse_phase(play)
    if state.phase in ("flyers", "over"):
        lapse(play, state.owed)
        reset(play)
    elif state.phase == "setup":
        state.phase, state.turn = "dice", state.start


def begin_turn(play: Play) -> None:
    """Makes it the band's turn. Whatever stands in the way is a breach, and is closed."""
    in_dice_phase(play)
    state = play.state
    if state.phase != "dice":
        return
    if state.turn_open:
        _refuse_while_owing(play, state.turn)
        lapse(play, state.owed_by(state.turn))
        Books(play, state.turn).cut_volume()
    elif play.seat != state.turn and not play.receipt.breaches:
        active = play.table.name(state.turn)
        play.breach("turn", f"It is {active}'s turn, not {play.name}'s.", f"Enter {active}'s die first")
    if state.fourth and play.seat in state.fourth:
        decided = state.fourth.index(play.seat) + 1
        state.fourth_decided += state.fourth[:decided]
        state.fourth = state.fourth[decided:]
    state.turn, state.turn_open, state.last = play.seat, True, None


def roll(play: Play) -> None:
    in_dice_phase(play)
    band, dice = play.state.bands[play.seat], play.move["dice"]
    play.headline(f"{band.name} rolled {listed(dice)}")
    if band.placed or band.rolled is not None:
        done = "placed a die" if band.placed else "rolled"
        play.breach("dice", f"{band.name} has {done} already this round.", "Change that move instead")
    band.rolled = dice
    if dice.count(6) >= 3 and not band.beast:
        _mark_of_the_beast(play)


def beast(play: Play) -> None:
    play.headline(f"{play.name} rolled three 6s")
    _mark_of_the_beast(play)


def _mark_of_the_beast(play: Play) -> None:
    in_dice_phase(play)
    books = Books(play)
    band = books.band
    if band.beast:
        play.breach("beast", f"{play.name} has had the Mark of the Beast this round.", "Go on")
    elif band.rolled is not None and not band.placed and band.rolled.count(6) < 3:
        play.breach("beast", f"{play.name}'s roll has no three 6s.", "Correct the roll")
    band.beast = True
    books.change("awesome", rulebook.BEAST_AWESOME, "Mark of the Beast")


def tuck(play: Play) -> None:
    in_dice_phase(play)
    state, location = play.state, play.move["location"]
    play.headline(f"{play.name} tucked a Drama card at {rulebook.LOCATIONS[location]}")
    if play.seat != state.start:
        gap = f"{play.table.name(state.start)} holds the Guitar, and tucks the card."
        play.breach("tuck", gap, "Enter it as theirs")
    if state.tucked or state.dice:
        play.breach("tuck", "One card is tucked in a round, before the first die.", "Insert it earlier in the log")
    state.tucked, state.tuck_taken = location, False


def decline(play: Play) -> None:
    """Keeps the fourth die. Forced, it passes any turn of the Dice phase."""
    state = play.state
    if state.phase == "dice" and play.seat in (state.fourth or ()):
        play.headline(f"{play.name} placed no fourth die")
        begin_turn(play)
        return
    way_on, notation = _WAYS_ON.get(state.phase, ("Place a die", ""))
    play.breach("fourth-die", f"{play.name} has no fourth die to decline now.", way_on, notation)
    if state.phase == "dice" and play.move.forced:
        play.headline(f"{play.name} passed without placing a die")
        begin_turn(play)
    else:
        play.headline(f"{play.name} had no fourth die to keep")


def after_move(play: Play) -> None:
    """Keeps Volume over 11 owed, starts play once all bands are in, and ends a turn when its band owes nothing."""
    state = play.state
    if play.move.verb.name == "set":
        corrections.after_correction(play)
    if state.rewards is not None and (state.phase == "flyers" or (state.signed and play.is_new)):
        flyers.share_out(play)
    if state.signed:
        signing.watch_signing(play)
    if play.table.setup.depth != "full":
        check_mode.note_entry(play)
        check_mode.note_format(play)
        return
    _check_band_is_playing(play)
    for seat, band in enumerate(state.bands):
        if state.owed or band.volume > rulebook.MAX_VOLUME:
            _update_owed(play, seat)
    if state.phase == "setup" and all(band.formed or band.has_left for band in state.bands):
        state.phase, state.turn = "dice", state.start
        play.note(f"Round 1: everyone rolls, and {play.table.name(state.start)} starts", "turn")
    elif state.phase == "dice" and state.turn_open and not state.owed_by(state.turn):
        next_turn(play)
    elif state.phase == "dice" and not state.turn_open and _is_fourth_die_outdated(state):
        _give_turn(play, state.turn or 0)


def _check_band_is_playing(play: Play) -> None:
    if play.move.player and play.state.bands[play.seat].has_left and play.move.verb.name not in ("leave", "set"):
        play.breach(
            "leaving", f"{play.name} has left the game.", "Bring them back first", "The move for that is rejoin."
        )


def _update_owed(play: Play, seat: int) -> None:
    """A band owes exactly its Volume over 11, and owes no Gear once it has none."""
    state = play.state
    band = state.bands[seat]
    over = band.volume - rulebook.MAX_VOLUME
    if owed := state.owed_by(seat, "volume"):
        state.settle(owed[0], owed[0].count - over)
    elif over > 0:
        play.owe(Owed(seat, "volume", over))
    if not band.gear:
        for drop in state.owed_by(seat, "drop"):
            state.settle(drop)


def next_turn(play: Play) -> None:
    state, seat = play.state, play.state.turn or 0
    state.turn_open, state.last = False, seat
    _give_turn(play, seat + 1)


def _give_turn(play: Play, first: int) -> None:
    """Gives the turn to the first band from this seat on that has a die to place, or else ends the Dice phase."""
    state = play.state
    waiting = [each for each in state.turn_order(first) if len(state.bands[each].placed) < rulebook.DICE]
    before, state.fourth = state.fourth, _fourth_dice(state)
    if state.fourth and state.fourth != before:
        names, lowest = listed(map(play.table.name, state.fourth)), sum(state.bands[state.fourth[0]].placed)
        play.note(f"{names} may place a fourth die (lowest total, {lowest})", "warn")
    if following := waiting or state.fourth:
        state.turn = following[0]
        play.note(f"{play.table.name(state.turn)}'s turn", "turn")
    else:
        _start_drama_phase(play)


def _fourth_dice(state: Strip) -> tuple[int, ...] | None:
    """Returns the bands with the lowest total that have yet to decide, or None until all have placed three."""
    placed = {seat: state.bands[seat].placed[: rulebook.DICE] for seat in state.turn_order(state.start)}
    if any(len(dice) < rulebook.DICE for dice in placed.values()):
        return None
    lowest = min(map(sum, placed.values()))
    return tuple(seat for seat, dice in placed.items() if sum(dice) == lowest and seat not in state.fourth_decided)


def _is_fourth_die_outdated(state: Strip) -> bool:
    """Returns whether a correction, or a band that left or came back, has changed who may place a fourth die."""
    return state.fourth is not None and state.fourth != _fourth_dice(state)


def _start_drama_phase(play: Play) -> None:
    state = play.state
    state.phase, state.turn, state.turn_open = "drama", None, False
    if state.card_waits_at:
        state.tuck_taken = True
        if not state.bands[state.start].has_left:
            Books(play, state.start).change("drama", 1, "the tucked card")
    if held := [f"{band.name} {band.drama}" for band in state.bands if band.drama]:
        play.note(f"Drama phase: reveal the cards ({listed(held)})", "turn")
    else:
        play.note("Drama phase: nobody holds a card", "turn")


def _start_flyers_phase(play: Play) -> None:
    play.state.phase = "flyers"
    play.note("Flyers phase", "turn")
    flyers.share_out(play)


def next_phase(play: Play) -> None:
    """Ends the Drama phase, or the Flyers phase and with it the round. In any other phase it is a breach."""
    state = play.state
    if play.is_new and is_signed_by_nobody(state):
        signing.take_back_signing(play)
    if state.phase == "setup":
        _next_in_set_up(play)
    elif state.phase == "dice":
        _next_in_dice_phase(play)
    elif state.phase == "over":
        _next_after_signing(play)
    else:
        if state.owed:
            _refuse_while_owing(play, state.owed[0].seat)
            _drop_all_that_is_owed(play)
        pass_over_unresolved(play)
        if state.phase == "drama":
            play.headline("The Drama phase ended")
            _start_flyers_phase(play)
        else:
            _end_round(play)


def _end_round(play: Play) -> None:
    if not signing.sign_if_won(play):
        reset(play)


def _next_in_set_up(play: Play) -> None:
    _refuse_phase(play)
    if play.move.forced:
        play.headline("The auditions were cut short")
        play.state.phase, play.state.turn = "dice", play.state.start
    else:
        play.headline("The auditions could not end yet")


def _next_in_dice_phase(play: Play) -> None:
    """Unforced, this is met only after an edit. It then still ends the Drama phase, as the later moves expect."""
    state = play.state
    play.breach("round", "The Dice phase is not finished.", f"Enter {play.table.name(state.turn)}'s die")
    if not state.dice and not play.move.forced:
        play.headline("The Dice phase could not end yet")
        return
    _drop_all_that_is_owed(play)
    _start_drama_phase(play)
    if play.move.forced:
        play.headline("The Dice phase was cut short")
    else:
        play.headline("The Dice phase was cut short, and the Drama phase ended")
        pass_over_unresolved(play)
        _start_flyers_phase(play)


def _next_after_signing(play: Play) -> None:
    """Forced, play goes on. In a win check by itself, where this move is a whole round, that round is checked too."""
    _refuse_phase(play)
    if play.move.forced:
        play.headline("Play went on after the signing")
        lapse(play, play.state.owed)
        reset(play)
    elif play.table.setup.depth != "full":
        reset(play)
        _end_round(play)
    else:
        play.headline("The game had ended already")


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
        next_turn(play)


def rejoin(play: Play) -> None:
    """The band goes on as it stood. While the Dice phase lasts, it places the dice that it has missed."""
    band = play.state.bands[play.seat]
    play.headline(f"{play.name} came back")
    if not band.has_left:
        play.breach("leaving", f"{play.name} has not left.", "Go on")
    band.has_left = False
