"""The Drama phase: resolving a card, and the Emergency Call."""

from companion.hair.books import Books
from companion.hair.state import Play


def _check_holds_a_card(play: Play) -> None:
    if not play.state.bands[play.seat].unresolved_drama:
        gap = f"{play.name} holds no Drama card that is still to be resolved."
        play.breach("drama", gap, "Book the card as a gain first", "Write gain drama.")


def drama(play: Play) -> None:
    """Ticks off a card. What it costs is a move of its own."""
    band, move = play.state.bands[play.seat], play.move
    sentence = f"{band.name} {move['outcome']} a Drama card"
    play.headline(f"{sentence}: {move['note']}" if move["note"] else sentence)
    _check_holds_a_card(play)
    band.resolved = min(band.drama, band.resolved + 1)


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
