"""The Drama phase: resolving a card, and the Emergency Call."""

from companion.core.benefits import Benefit
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.schema import dotted
from companion.core.text.english import capital, counted, listed, printed_name
from companion.hair import gains
from companion.hair.effects import has_done
from companion.hair.ledger import Books
from companion.hair.scores import need_card
from companion.hair.state import Band, Play, Strip, Table
from companion.hair.values import CONDITION, outcomes_of

VERDICTS = ("dodged", "suffered")


def outcomes_on(box: Box, card: str) -> Benefit:
    """All that a Drama card does. Raises `Missing` if the box does not say."""
    gives, loses = box.get("drama", card, "gives"), box.get("drama", card, "loses")
    if gives is None and loses is None:
        raise box.missing_row(("drama", card, "loses"))
    return outcomes_of(gives, loses)


def may_call(table: Table, band: Band) -> bool:
    return band.emergency and table.house["emergency"] == "on"


def say_unresolved(state: Strip) -> list[str]:
    """Returns a sentence for each band with Drama cards that the table has neither resolved nor gone on without."""
    held = [(band.name, band.unresolved_drama - band.passed_over) for band in state.bands]
    return [f"{name} still holds {counted(count, 'unresolved Drama card')}" for name, count in held if count > 0]


def pass_over_unresolved(play: Play) -> None:
    """Names the bands that still hold cards as a phase ends."""
    for sentence in say_unresolved(play.state):
        play.note(sentence, "warn")
    for band in play.state.bands:
        band.passed_over = band.unresolved_drama


def _check_holds_a_card(play: Play) -> None:
    if not play.state.bands[play.seat].unresolved_drama:
        gap = f"{play.name} holds no Drama card that is still to be resolved."
        play.breach("drama", gap, "Book the card as a gain first", "Write gain drama.")


def drama(play: Play) -> None:
    """Ticks off a card, and books the effects that the move or the box gives it."""
    if play.move["outcome"] not in (None, *VERDICTS):
        play.infer(card=play.move["outcome"], outcome=None)
    books, move = Books(play), play.move
    band, card = books.band, move["card"]
    verdict = play.receipt.outcome = _verdict(play)
    sentence = f"{band.name} {verdict} “{printed_name(card)}”" if card else f"{band.name} {verdict} a Drama card"
    play.headline(f"{sentence}: {move['note']}" if move["note"] else sentence)
    _check_holds_a_card(play)
    band.resolved = min(band.drama, band.resolved + 1)
    band.just_booked = ()
    if verdict == "dodged":
        return
    is_from_box = card and move["gives"] is None and move["loses"] is None
    effects = outcomes_on(play.box, card) if is_from_box else outcomes_of(move["gives"], move["loses"])
    source = printed_name(card) if card else "Drama"
    gains.resolve(books, effects, source)
    gains.note_booked(books, effects, source)


def _check_stated_verdict(play: Play) -> None:
    """Refuses a verdict that the card's condition contradicts. With none of a band's dice, the books cannot tell a miss."""
    move, band = play.move, play.state.bands[play.seat]
    condition = move["at"] or _condition_in_box(play)
    if not condition:
        return
    hits = has_done(condition, band.visited)
    reason = f"{band.name} {listed(band.deeds)}, so a card that says “{CONDITION.say(condition)}”"
    if move["outcome"] == "dodged" and hits:
        play.breach("drama", f"{reason} hits.", "Book what the card does")
    elif move["outcome"] == "suffered" and not hits and band.visited and play.is_new:
        play.breach("drama", f"{reason} misses.", "Book it as dodged")


def _condition_in_box(play: Play) -> str | None:
    """Returns the condition of the card that a new move names, if the box has it."""
    if not (play.is_new and play.move["card"]) or play.move.forced:
        return None
    row = ("drama", play.move["card"], "at")
    condition: str | None = play.box.get(*row)
    if condition is None:
        play.receipt.unchecked_keys.append(dotted(row))
    return condition


def _verdict(play: Play) -> str:
    move, band = play.move, play.state.bands[play.seat]
    if move["outcome"]:
        _check_stated_verdict(play)
        return str(move["outcome"])
    if not move["at"] and not move["card"]:
        raise Unreadable(
            "Name the Drama card, or give its condition, or say whether it hit.",
            notation='Write drama "Its Title", drama at=party loses=fans:25, drama dodged or drama suffered.',
        )
    condition = move["at"] or play.box.need("drama", need_card(play.box, "drama", move["card"]), "at")
    play.note(f"{capital(CONDITION.say(condition))}: {band.name} {listed(band.deeds)}")
    if has_done(condition, band.visited):
        return "suffered"
    if play.state.phase == "dice":
        play.note("Drama is revealed after the Dice phase, and a later die could still meet the condition", "warn")
    return "dodged"


def emergency(play: Play) -> None:
    """Discards a card unresolved, once in a game."""
    books = Books(play)
    band = books.band
    play.headline(f"{band.name} spent the Emergency Call")
    if play.table.house["emergency"] == "off":
        play.breach("emergency", "This table plays without Emergency Calls.", "Change the house rule")
    elif not band.emergency:
        play.breach("emergency", f"{band.name} has used the one Emergency Call of the game.", "Resolve the card")
    _check_holds_a_card(play)
    band.emergency = False
    left = max(band.resolved, band.drama - 1)
    books.change("drama", left - band.drama, "discarded unresolved")
