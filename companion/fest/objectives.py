"""Public objectives."""

from companion.core.table import check_room
from companion.core.text.english import ordinal
from companion.fest.state import Festival, Objective, Play
from companion.fest.sums import OBJECTIVES


def declare(play: Play) -> None:
    """Declaring a card again corrects it, and keeps its markers."""
    move, objectives = play.move, play.state.objectives
    check_room(objectives.keys() - {move["id"]}, "objectives")
    card = objectives.setdefault(move["id"], Objective(move["type"], move["vp"]))
    card.type, card.vp = move["type"], move["vp"]
    play.note(f"objective {move['id']} ({card.type}): {', '.join(map(str, card.vp))} VP")
    if len(objectives) > OBJECTIVES:
        play.note(f"that makes {len(objectives)} objectives, and a game has {OBJECTIVES}", "warn")


def may_claim(state: Festival) -> list[int]:
    """The player who has just acted, and the player whose turn it is."""
    return [seat for seat in dict.fromkeys((state.last, state.turn)) if seat is not None]


def claim(play: Play) -> None:
    name = play.move["id"]
    card = play.state.objectives[name]
    if play.seat not in may_claim(play.state):
        play.breach("objectives", f"{play.name} can claim an objective only in their own turn.", "Wait for that turn")
    if card.type != "speed":
        play.breach("objectives", f"{name} is counted at the end, not claimed.", f"Use count {name} N")
    elif play.seat in card.claims:
        play.breach("objectives", f"{play.name} has a marker on {name} already.", "Claim another objective")
    elif len(card.claims) >= len(card.vp):
        play.breach("objectives", f"Every place on {name} is taken.", "Claim another objective")
    else:
        card.claims += (play.seat,)
        play.chore(
            f"{play.name} puts a marker on {name}: {ordinal(len(card.claims))} place, {card.vp[len(card.claims) - 1]} VP"
        )


def count(play: Play) -> None:
    name = play.move["id"]
    card = play.state.objectives[name]
    if card.type != "end":
        play.breach("objectives", f"{name} is a speed objective, so it is claimed, not counted.", f"Use claim {name}")
    card.counts[play.seat] = play.move["count"]
    play.note(f"{play.name} counts {play.move['count']} for {name}")
