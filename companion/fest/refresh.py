"""The refresh actions, which an action fader triggers on its last space, and the refilling of the markets."""

from companion.core.box import Box
from companion.core.receipts import FigureChange, Note, Receipt
from companion.core.text.english import listed
from companion.fest import ledger
from companion.fest.rulebook import FADER_OF, FADERS, ActionFader
from companion.fest.state import Play, Player, Table, fader_length, is_master_at_top, track_value

REFRESH = "refresh"
"""The `outcome` on the receipt of a move that triggers a refresh action."""
MARKET = "market"
"""The key of the instruction to fill a market before a tile is placed."""
PAYOUTS = {"construction": "attendance + ticket price", "artist": "sponsor income", "project": "sponsor income"}
"""What every player collects in each fader's refresh action."""
_REFILLS = {
    "construction": "Refill the construction market from its bag",
    "artist": "Refill the artist market from its bag",
    "project": "Slide the projects along the arrows, and refill from the deck",
}
_REFRESH_CHORES = _REFILLS | {
    "project": "Discard the projects on the marked spaces, slide the rest along the arrows, and refill from the deck"
}


def waiting_refresh(table: Table) -> ActionFader | None:
    """Return the fader that reached its last space this turn and refreshes when the turn ends, or None."""
    moved = table.state.moved
    return moved if moved and table.state.faders[moved] == fader_length(table, moved) else None


def refresh(play: Play, fader: ActionFader) -> None:
    """Pay everyone their income, send the fader back, refresh its market, and move the master fader up."""
    state = play.state
    play.box.need("master")
    play.receipt.outcome = REFRESH
    if play.table.setup.depth == "full":
        play.note(say_refresh(fader), "chore", f"{REFRESH} {fader}")  # the instructions have each sum
        is_paid = fader == "construction" or any(player.sponsors for player in state.players)
        play.receipt.news += (say_refresh(fader) if is_paid else "Refresh: sponsors pay now, but nobody has one",)
        play.explain("refresh", *play.table.seats)
        for player in state.players:
            ledger.add(play, player, "money", income(play.box, player, fader), PAYOUTS[fader])
    else:
        payout = PAYOUTS[fader] if fader == "construction" else "sponsors"
        play.note(f"Pay everyone their {payout}", "chore", f"{REFRESH} {fader}", say_refresh(fader))
    _reset_fader(play, fader)
    for refill in play.receipt.find(f"refill {fader}"):
        play.receipt.notes.remove(refill)  # the refresh's own chore covers the action's
    is_filled = any(each.key == MARKET for each in play.receipt.placed)
    play.note(_REFRESH_CHORES[fader], "chore", f"refill {fader}", "" if is_filled else _REFRESH_CHORES[fader])
    if is_master_at_top(play.table):
        play.note("The master fader stays at the top")
        return
    state.master += 1
    ledger.record(play, FigureChange(None, "master fader", state.master - 1, state.master, key="master"), "master")
    if is_master_at_top(play.table) and (still_to_play := play.table.setup.players[(state.turn or 0) + 1 :]):
        play.note(f"The game ends after one last turn for {listed(still_to_play)}", "warn")
        play.explain("end", *play.table.seats)


def say_refresh(fader: ActionFader) -> str:
    """Announce a fader's refresh action, with who collects what."""
    return f"Refresh: the {fader} fader pays everyone's {PAYOUTS[fader]}"


def refreshed_fader(receipt: Receipt) -> ActionFader | None:
    """Return the fader whose refresh action a move carried out, or None."""
    return next((fader for fader in FADERS if receipt.find(f"{REFRESH} {fader}")), None)


def income(box: Box, player: Player, fader: ActionFader) -> int:
    """Return the money that a fader's refresh action pays a player."""
    if fader == "construction":
        return track_value(box, player, "attendance") + track_value(box, player, "ticket")
    return player.sponsors


def _reset_fader(play: Play, fader: ActionFader) -> None:
    """Move a fader back to its start. If this move also advanced it, merge the two changes on the receipt."""
    end, play.state.faders[fader] = play.state.faders[fader], 0
    notes = play.receipt.notes
    for index, note in enumerate(notes):
        if note.id == fader and note.change and note.change.after == end:
            ledger.record(play, note.change._replace(after=0, why="refresh"))
            notes[index] = notes.pop()  # in the place of the step up
            return
    ledger.record(play, FigureChange(None, f"{fader} fader", end, 0, "refresh", f"faders.{fader}"))


def has_raised_master(receipt: Receipt) -> bool:
    return bool(receipt.find("master"))


def refill_market(play: Play) -> None:
    """Remind the players, on the receipt, to refill the market of this move's fader."""
    market = FADER_OF[play.move.verb.name]
    if market == "construction":  # it comes before the stage, whose place may give a free construction
        play.place(MARKET, _REFILLS[market])
    play.note(_REFILLS[market], "chore", f"refill {market}", "" if market == "construction" else _REFILLS[market])


def remind_of_low_market(play: Play) -> None:
    """Say which market to refill between turns, and to wait if this turn goes on. After the game, none is refilled."""
    notes, verb = play.receipt.notes, play.move.verb.name
    if play.state.phase == "over":
        notes[:] = [note._replace(instruction="") if note.id.startswith("refill ") else note for note in notes]
        return
    if verb in ("build", "book") and not play.table.is_what_if and not play.receipt.find(f"refill {FADER_OF[verb]}"):
        reminder = f"If the {FADER_OF[verb]} market has 3 tiles or fewer, fill it from its bag"
        play.note(reminder, "tip", f"refill {FADER_OF[verb]}", reminder)
    if verb in ("build", "book", "project") and play.state.turn_open:
        notes[:] = [_after_the_turn(note) if note.id.startswith("refill ") else note for note in notes]


def _after_the_turn(refill: Note) -> Note:
    return refill._replace(instruction=f"Only after your turn: {refill.instruction[0].lower()}{refill.instruction[1:]}")
