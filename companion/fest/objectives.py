"""Public objectives."""

from companion.core.table import check_room
from companion.core.text.english import ordinal, printed_name
from companion.fest.state import Festival, Objective, Play
from companion.fest.sums import OBJECTIVES


def declare(play: Play) -> None:
    """Declaring a card again corrects it, and keeps its markers."""
    move, objectives = play.move, play.state.objectives
    check_room(objectives.keys() - {move["id"]}, "objectives")
    did = "Corrected" if move["id"] in objectives else "Added"
    card = objectives.setdefault(move["id"], Objective(move["type"], move["vp"]))
    card.type, card.vp = move["type"], move["vp"]
    play.headline(f"{did} the {card.type} objective {printed_name(move['id'])}: {', '.join(map(str, card.vp))} VP")
    if len(objectives) > OBJECTIVES:
        play.note(f"That makes {len(objectives)} objectives, and a game has {OBJECTIVES}", "warn")


def may_claim(state: Festival) -> list[int]:
    """The player who has just acted, and the player whose turn it is."""
    return [seat for seat in dict.fromkeys((state.last, state.turn)) if seat is not None]


def claim(play: Play) -> None:
    """Even a forced claim places a marker only where the card has a place for it."""
    key = play.move["id"]
    card, name = play.state.objectives[key], printed_name(key)
    if play.seat not in may_claim(play.state):
        play.breach("objectives", f"{play.name} can claim an objective only in their own turn.", "Wait for that turn")
    if card.type != "speed":
        gap = f"{name} is counted at the end, not claimed."
        play.breach("objectives", gap, "Count it after the last turn", f"Use count {key} N.")
    elif play.seat in card.claims:
        play.breach("objectives", f"{play.name} has a marker on {name} already.", "Claim another objective")
    elif len(card.claims) >= len(card.vp):
        play.breach("objectives", f"Every place on {name} is taken.", "Claim another objective")
    else:
        card.claims += (play.seat,)
        place = len(card.claims)
        play.headline(f"{play.name} claimed {name}: {ordinal(place)} place, {card.vp[place - 1]} VP")
        return
    play.headline(f"{play.name} could not claim {name}")


def count(play: Play) -> None:
    key = play.move["id"]
    card, name = play.state.objectives[key], printed_name(key)
    play.headline(f"{play.name} counted {play.move['count']} for {name}")
    if card.type != "end":
        gap = f"{name} is a speed objective, so it is claimed, not counted."
        play.breach("objectives", gap, "Claim it when it is done", f"Use claim {key}.")
    card.counts[play.seat] = play.move["count"]
