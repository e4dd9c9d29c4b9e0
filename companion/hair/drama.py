"""Phase 2, Drama: resolving a card, and the Emergency Call."""

from companion.core.errors import Unreadable
from companion.core.schema import dotted
from companion.core.text.english import capital, counted, listed, printed_name
from companion.hair.box import need_card
from companion.hair.effects import CONDITION, meets_condition, outcomes_of
from companion.hair.gains import resolve_card
from companion.hair.ledger import Ledger
from companion.hair.state import Band, Play, Strip, Table
from companion.hair.values import VERDICTS

_HEADLINES = {"dodged": "{name} dodged {card}", "suffered": "{name} suffered {card}"}


def has_emergency_call(table: Table, band: Band) -> bool:
    return band.emergency and table.house["emergency"] == "on"


def say_unresolved(state: Strip) -> list[str]:
    """Return a sentence for each band that has unresolved Drama cards, apart from cards already skipped."""
    held = [(band.name, band.unresolved_drama - band.skipped_drama) for band in state.bands]
    return [f"{name} still holds {counted(count, 'unresolved Drama card')}" for name, count in held if count > 0]


def skip_unresolved(play: Play) -> None:
    """Warn of the Drama cards that are unresolved as a phase ends, and mark them as skipped so as to warn only once."""
    for sentence in say_unresolved(play.state):
        play.note(sentence, "warn")
    for band in play.state.bands:
        band.skipped_drama = band.unresolved_drama


def _require_a_card(play: Play, band: Band) -> None:
    if not band.unresolved_drama:
        gap = f"{play.name} holds no Drama card that is still to be resolved."
        play.breach("drama", gap, "Enter the card as a gain first", "Write gain drama.")


def drama(play: Play) -> None:
    """Resolve one Drama card, with the effects that the move states or else those in the box."""
    if play.move["outcome"] not in (None, *VERDICTS):
        play.infer(card=play.move["outcome"], outcome=None)
    ledger, move = Ledger(play), play.move
    band, card = ledger.band, move["card"]
    if move["outcome"]:
        _check_stated_verdict(play, band)
    verdict = play.receipt.outcome = move["outcome"] or _work_out_verdict(play, band)
    headline = _HEADLINES[verdict].format(name=band.name, card=f"“{printed_name(card)}”" if card else "a Drama card")
    play.headline(f"{headline}: {move['note']}" if move["note"] else headline)
    _require_a_card(play, band)
    band.resolved, band.just_booked = min(band.drama, band.resolved + 1), ()
    play.chore("Put that Drama card on the discard pile")
    if verdict == "dodged":
        return
    gives, loses = move["gives"], move["loses"]
    if card and gives is None and loses is None:
        gives, loses = play.box.get("drama", card, "gives"), play.box.get("drama", card, "loses")
        if gives is None and loses is None:
            raise play.box.missing_row(("drama", card, "loses"))
    resolve_card(ledger, outcomes_of(gives, loses), printed_name(card) if card else "Drama")


def _check_stated_verdict(play: Play, band: Band) -> None:
    """Refuse `dodged` or `suffered` if the card's condition says otherwise. A band with no dice may suffer any."""
    move, condition = play.move, play.move["at"]
    if not condition and play.is_new and move["card"] and not move.forced:
        row = ("drama", move["card"], "at")
        if (condition := play.box.get(*row)) is None:
            play.receipt.unchecked_keys.append(dotted(row))
    if not condition:
        return
    hits, deeds, says = meets_condition(condition, band.visited), listed(band.deeds), CONDITION.say(condition)
    if move["outcome"] == "dodged" and hits:
        gap = f"A card that says “{says}” applies to {band.name} (this round: {deeds})."
        play.breach("drama", gap, "Enter what the card does")
    elif move["outcome"] == "suffered" and not hits and band.visited and play.is_new:
        gap = f"A card that says “{says}” does not apply to {band.name} (this round: {deeds})."
        play.breach("drama", gap, "Enter it as dodged")


def _work_out_verdict(play: Play, band: Band) -> str:
    move = play.move
    if not move["at"] and not move["card"]:
        notation = 'Write drama "Its Title", drama at=party loses=fans:25, drama dodged or drama suffered.'
        raise Unreadable("Name the Drama card, or give its condition, or say whether it hit.", notation=notation)
    condition = move["at"] or play.box.need("drama", need_card(play.box, "drama", move["card"]), "at")
    says = f"The card says “{capital(CONDITION.say(condition))}”"
    if meets_condition(condition, band.visited):
        is_white = meets_condition(condition, ())
        play.note(f"{says}, so it always applies" if is_white else f"{says}, and {band.name} did that this round")
        return "suffered"
    play.note(f"{says}, and {band.name} did not do that this round")
    if play.state.phase == "dice":
        play.note("Drama is revealed after the Dice phase, and a later die could still meet the condition", "warn")
    return "dodged"


def emergency(play: Play) -> None:
    ledger = Ledger(play)
    band = ledger.band
    play.headline(f"{band.name} spent the Emergency Call")
    if play.table.house["emergency"] == "off":
        play.breach("emergency", "This table plays without Emergency Calls.", "Change the house rule")
    elif not band.emergency:
        play.breach("emergency", f"{band.name} has used the one Emergency Call of the game.", "Resolve the card")
    _require_a_card(play, band)
    band.emergency = False
    play.place("emergency", "", -1)
    ledger.change("drama", max(band.resolved - band.drama, -1), "Emergency Call")
