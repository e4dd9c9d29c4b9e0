"""The round: the roll and the tuck, whose turn it is, the fourth die, Drama, the Flyers phase and the reset."""

from companion.core.benefits import Benefit, Counted
from companion.core.owed import lapse, say_all
from companion.core.table import Owed
from companion.core.text.english import counted, listed
from companion.hair import sums
from companion.hair.deal import Check, Contender, open_questions, win_check
from companion.hair.flyers import majority
from companion.hair.gains import Books
from companion.hair.state import Play, Strip, place_name

FLYER_REWARD: Benefit = ((Counted("awesome", 2),), (Counted("fans", 25),))
_WAY_ON = {
    "setup": "Enter every band first",
    "drama": "Book the Drama cards, then enter next",
    "flyers": "Take the Flyer rewards, then enter next",
    "over": "Undo or correct a move",
}


def check(state: Strip) -> Check:
    return win_check([band.contender for band in state.bands])


def _figures(state: Strip) -> tuple[Contender, ...]:
    """What the win check reads. Saying that a count of Groupies is as the books have it changes none of it."""
    return tuple(band.contender._replace(groupies_given=True) for band in state.bands)


def is_signed_by_nobody(state: Strip) -> bool:
    """A stored game can hold corrections after its signing which leave no band with a deal."""
    return bool(state.signed) and not check(state).winners


def _take_back_signing(play: Play) -> None:
    """Only for a new move. The signing's line leaves the game, so a replay comes to the same phase."""
    play.state.phase, play.state.signed = "flyers", ()
    play.receipt.reopens_game = True
    play.note("The signing is taken back", "warn")


def _watch_signing(play: Play) -> None:
    """A signing stands only as long as the figures on which it was made."""
    state = play.state
    if state.phase != "over":
        state.signed = ()
    elif play.is_new and state.signed != _figures(state):
        _take_back_signing(play)
        winners = check(state).winners
        play.note(
            f"{listed(winners)} would {'tie' if winners[1:] else 'sign'} now" if winners else "No deal now", "turn"
        )


def in_dice_phase(play: Play) -> None:
    """A move of the Dice phase that comes too early closes the round before it, so that the books stay in step."""
    state = play.state
    if state.phase == "dice":
        return
    gap = "The game is over." if state.phase == "over" else f"This is the {state.phase} phase, not the Dice phase."
    play.breach("round", gap, _WAY_ON[state.phase])
    if state.phase in ("flyers", "over"):
        lapse(play, state.owed)
        _reset(play)
    elif state.phase == "setup":
        state.phase, state.turn = "dice", state.start


def begin_turn(play: Play) -> None:
    """Makes it the band's turn. Whatever stands in the way is a breach, and is closed."""
    in_dice_phase(play)
    state, active = play.state, play.table.name(play.state.turn)
    if state.phase != "dice":
        return
    if state.turn_open:
        play.breach(
            "owed",
            f"{active} still owes: {say_all(play.table, state.owed_by(state.turn))}.",
            "Settle or skip that first",
        )
        lapse(play, state.owed_by(state.turn))
        _hold_volume(state, state.turn)
    elif play.seat != state.turn and not play.receipt.breaches:
        play.breach("turn", f"It is {active}'s turn, not {play.name}'s.", f"Enter {active}'s die first")
    if state.fourth and play.seat in state.fourth:
        state.fourth = state.fourth[state.fourth.index(play.seat) + 1 :]
    state.turn, state.turn_open, state.last = play.seat, True, None


def _hold_volume(state: Strip, seat: int | None = None) -> None:
    for band in state.bands if seat is None else [state.bands[seat]]:
        band.volume = min(band.volume, sums.MAX_VOLUME)


def roll(play: Play) -> None:
    in_dice_phase(play)
    band = play.state.bands[play.seat]
    if band.placed or band.rolled is not None:
        play.breach(
            "dice",
            f"{band.name} has {'placed a die' if band.placed else 'rolled'} already this round.",
            "Change that move instead",
        )
    band.rolled = play.move["dice"]
    play.note(f"{band.name} rolls {' '.join(map(str, play.move['dice']))}")
    if play.move["dice"].count(6) >= 3 and not band.beast:
        beast(play)


def beast(play: Play) -> None:
    in_dice_phase(play)
    books = Books(play)
    if books.band.beast:
        play.breach("beast", f"{play.name} has had the Mark of the Beast this round.", "Go on")
    elif books.band.rolled is not None and not books.band.placed and books.band.rolled.count(6) < 3:
        play.breach("beast", f"{play.name}'s roll has no three 6s.", "Correct the roll")
    books.band.beast = True
    books.change("awesome", sums.BEAST_AWESOME, "Mark of the Beast")


def tuck(play: Play) -> None:
    in_dice_phase(play)
    state = play.state
    if play.seat != state.start:
        play.breach(
            "tuck", f"{play.table.name(state.start)} holds the Guitar, and tucks the card.", "Enter it as theirs"
        )
    if state.tucked or state.dice:
        play.breach("tuck", "One card is tucked in a round, before the first die.", "Insert it earlier in the log")
    state.tucked, state.tuck_taken = play.move["location"], False
    play.chore(f"a Drama card is tucked at {sums.LOCATIONS[play.move['location']]}")


def decline(play: Play) -> None:
    state = play.state
    if state.phase != "dice" or play.seat not in (state.fourth or ()):
        play.breach(
            "fourth-die",
            f"{play.name} has no fourth die to decline now.",
            "Place a die" if state.phase == "dice" else _WAY_ON[state.phase],
        )
        if state.phase != "dice" or not play.move.forced:
            return
    begin_turn(play)
    play.note(f"{play.name} keeps the fourth die")


def after_move(play: Play) -> None:
    """Keeps Volume over 11 owed, starts play once all bands are in, and ends a turn when its band owes nothing."""
    state = play.state
    if state.signed:
        _watch_signing(play)
    if play.table.setup.depth != "full":
        return
    for seat, band in enumerate(state.bands):
        over = band.volume - sums.MAX_VOLUME
        if owed := state.owed and state.owed_by(seat, "volume"):
            state.settle(owed[0], owed[0].count - over)
        elif over > 0:
            play.owe(Owed(seat, "volume", over))
        if state.owed and not band.gear:
            for drop in state.owed_by(seat, "drop"):
                state.settle(drop)
    if state.phase == "setup" and all(band.formed for band in state.bands):
        state.phase, state.turn = "dice", state.start
        play.note(f"Round 1: everyone rolls, and {play.table.name(state.start)} starts", "turn")
    elif state.phase == "dice" and state.turn_open and not state.owed_by(state.turn):
        _next_turn(play)


def _next_turn(play: Play) -> None:
    state, seat = play.state, play.state.turn or 0
    state.turn_open, state.last = False, seat
    waiting = [each for each in state.turn_order(seat + 1) if len(state.bands[each].placed) < sums.DICE]
    if not waiting and state.fourth is None:
        totals = [sum(band.placed[: sums.DICE]) for band in state.bands]
        state.fourth = tuple(each for each in state.turn_order(state.start) if totals[each] == min(totals))
        play.note(
            f"{listed(map(play.table.name, state.fourth))} may place a fourth die (lowest total, {min(totals)})", "warn"
        )
    if following := waiting or state.fourth:
        state.turn = following[0]
        play.note(f"{play.table.name(state.turn)}'s turn", "turn")
    else:
        _drama_phase(play)


def _drama_phase(play: Play) -> None:
    state = play.state
    state.phase, state.turn, state.turn_open = "drama", None, False
    if state.tucked and not state.tuck_taken:
        state.tuck_taken = True
        Books(play, state.start).change("drama", 1, "nobody took the tucked card")
    held = [f"{band.name} {band.drama}" for band in state.bands if band.drama]
    play.note(f"Drama phase: {f'reveal the cards ({listed(held)})' if held else 'nobody holds a card'}", "turn")


def _unresolved(play: Play) -> None:
    band = play.state.bands[play.seat]
    if band.resolved >= band.drama:
        play.breach(
            "drama", f"{band.name} holds no Drama card that is still to be resolved.", "Book one with gain drama"
        )


def drama(play: Play) -> None:
    _unresolved(play)
    band, move = play.state.bands[play.seat], play.move
    band.resolved = min(band.drama, band.resolved + 1)
    play.note(f"{band.name} {move['outcome']} a Drama card" + (f": {move['note']}" if move["note"] else ""))


def emergency(play: Play) -> None:
    band = play.state.bands[play.seat]
    if play.table.house["emergency"] == "off":
        play.breach("emergency", "This table plays without Emergency Calls.", "Change the house rule")
    elif not band.emergency:
        play.breach("emergency", f"{band.name} has used the one Emergency Call of the game.", "Resolve the card")
    _unresolved(play)
    band.emergency, band.drama = False, max(band.resolved, band.drama - 1)
    play.chore(f"{band.name} spends the Emergency Call, and discards a Drama card unresolved")


def next_phase(play: Play) -> None:
    state = play.state
    if play.is_new and is_signed_by_nobody(state):
        _take_back_signing(play)
    if state.phase in ("setup", "dice", "over"):
        gap = "The game is over." if state.phase == "over" else f"The {state.phase} phase is not finished."
        play.breach("round", gap, _WAY_ON.get(state.phase, f"Enter {play.table.name(state.turn)}'s die"))
        if state.phase == "dice" and (state.dice or play.move.forced):
            lapse(play, state.owed)
            _hold_volume(state)
            _drama_phase(play)
            if not play.move.forced:  # it was entered to end a Drama phase, and the moves after it rely on that
                _flyers_phase(play)
        elif state.phase == "setup" and play.move.forced:
            state.phase, state.turn = "dice", state.start
        elif state.phase == "over" and play.move.forced:
            lapse(play, state.owed)
            _reset(play)
        elif state.phase == "over" and play.table.setup.depth != "full":
            _reset(play)
            _end_round(play)
        return
    if state.owed:
        first = state.owed[0].seat
        play.breach(
            "owed",
            f"{play.table.name(first)} still owes: {say_all(play.table, state.owed_by(first))}.",
            "Settle or skip that first",
        )
        lapse(play, state.owed)
        _hold_volume(state)
    if state.phase == "drama":
        _flyers_phase(play)
    else:
        _end_round(play)


def _flyers_phase(play: Play) -> None:
    play.state.phase = "flyers"
    play.note("Flyers phase", "turn")
    for place in play.state.flyers:
        if (seat := majority(play.state, place)) is not None:
            play.owe(Owed(seat, "choice", options=FLYER_REWARD, source=place_name(place)))


def _end_round(play: Play) -> None:
    state = play.state
    for band in state.bands:
        if (
            not band.album
            and not band.album_done
            and len(band.songs) >= sums.ALBUM_SONGS
            and len(band.contender.met) >= 2
        ):
            gap = f"{band.name} has {counted(len(band.songs), 'Song')}, and the win check does not know their Album."
            play.breach("album", gap, "Enter it with album anthem=N ballad=N scorcher=N")
    result = check(state)
    for step in result.steps:
        play.note(step)
    for warning in (*result.warnings, *open_questions(result.bands)):
        play.note(warning, "warn")
    if result.winners:
        state.phase, state.signed = "over", _figures(state)
        play.receipt.ends_game = True
        play.note(result.headline, "turn")
    else:
        _reset(play)


def _reset(play: Play) -> None:
    state = play.state
    state.round += 1
    if play.table.setup.depth != "full":
        state.phase = "flyers"
        for band in state.bands:
            band.groupies_given = False
        play.note(f"Round {state.round}", "turn")
        return
    empty = [
        location for location, count in state.boosts.items() if location not in state.dice and count < sums.MAX_BOOSTS
    ]
    for location in empty:
        state.boosts[location] += 1
    played = [sums.LOCATIONS[venue] for venue in sums.VENUES if venue in state.dice]
    state.start = (state.start + 1) % len(state.bands)
    chores = [
        *[f"a Boost token on {listed(sums.LOCATIONS[each] for each in empty)}"] * bool(empty),
        *[f"a new Show at {listed(played)}"] * bool(played),
        "3 new Gear tokens",
        "take back the dice",
        f"the Guitar goes to {play.table.name(state.start)}",
    ]
    for chore in chores:
        play.chore(chore)
    for band in state.bands:
        band.new_round()
    state.dice, state.shows, state.tucked, state.tuck_taken, state.fourth = {}, {}, None, False, None
    state.phase, state.turn, state.turn_open, state.last = "dice", state.start, False, state.turn_order(state.start)[-1]
    play.note(f"Round {state.round}", "turn")
