"""Public objectives."""

from companion.core.errors import Unreadable
from companion.core.schema import Part, dotted
from companion.core.table import check_room
from companion.core.text.english import ordinal, printed_name
from companion.fest import measures
from companion.fest.measures import MEASURES
from companion.fest.state import Festival, Objective, Play, printed
from companion.fest.sums import OBJECTIVES, TRACKS


def declare(play: Play) -> None:
    """Declaring a card again corrects it, and keeps its markers."""
    move, objectives = play.move, play.state.objectives
    check_room(objectives.keys() - {move["id"]}, "objectives")
    _check_goal(play)
    did = "Corrected" if move["id"] in objectives else "Added"
    card = objectives.setdefault(move["id"], Objective(move["type"], move["vp"]))
    if card.measure and not move["measure"]:
        play.note("It has no measure now, and is counted by hand", "warn")
    card.type, card.vp, card.measure, card.goal = move["type"], move["vp"], move["measure"] or "", move["goal"]
    play.headline(f"{did} the {card.type} objective {printed_name(move['id'])}: {', '.join(map(str, card.vp))} VP")
    if card.measure:
        play.receipt.format = 2
        play.note(_how_it_counts(play, card))
    if len(objectives) > OBJECTIVES:
        play.note(f"That makes {len(objectives)} objectives, and a game has {OBJECTIVES}", "warn")


def _check_goal(play: Play) -> None:
    if play.move["goal"] is None:
        return
    if play.move["type"] != "speed":
        raise Unreadable("Only a speed objective has a goal. An end objective goes to whoever has the most.")
    if not play.move["measure"]:
        raise Unreadable("A goal needs a measure: say what the card counts.", notation="Add measure=….")


def _how_it_counts(play: Play, card: Objective) -> str:
    measure = MEASURES[card.measure]
    if not measures.is_measured(play.table, card):
        return "It is counted by hand, since this game keeps no books"
    if card.type == "end":
        return f"The books rank it by {measure.many}"
    if card.goal is None:
        return f"The books show each player's {measure.many}; without a goal they offer no claim"
    return f"The books offer the claim at {measure.say(card.goal)}"


def watch(play: Play) -> None:
    """After a new move: asks for the track values that speed cards wait for, and tells the mover what they have met."""
    table = play.table
    for card in play.state.objectives.values():
        if card.measure in TRACKS and measures.is_measured(table, card):
            row = play.box.schema.in_series["tracks", card.measure, "values"]
            for seat, player in enumerate(play.state.players):
                if measures.is_open_to(card, seat) and measures.progress(table, card, seat) is None:
                    step = play.box.known(row.path).within(getattr(player, card.measure))
                    play.receipt.unchecked_keys.append(dotted(Part(row, step).path))
    if play.seat in may_claim(play.state):
        for name in measures.met_by(table, play.seat):
            card = play.state.objectives[name]
            play.note(f"{play.name} has met {printed_name(name)}, and can claim {card.vp[len(card.claims)]} VP", "tip")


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
        _check_progress(play, card, name)
        card.claims += (play.seat,)
        place = len(card.claims)
        play.headline(f"{play.name} claimed {name}: {ordinal(place)} place, {card.vp[place - 1]} VP")
        return
    play.headline(f"{play.name} could not claim {name}")


def _check_progress(play: Play, card: Objective, name: str) -> None:
    if play.is_new and card.goal is not None and card.measure in TRACKS and measures.is_measured(play.table, card):
        printed(play.box, play.state.players[play.seat], card.measure)  # so that the box is asked, if it must be
    if card.goal is not None and measures.falls_short(play.table, card, play.seat):
        has = measures.progress(play.table, card, play.seat)
        gap = f"{name} takes {MEASURES[card.measure].say(card.goal)}, and {play.name} has {has}."
        play.breach("objectives", gap, "Claim it once it is met")


def count(play: Play) -> None:
    key, number = play.move["id"], play.move["count"]
    card, name = play.state.objectives[key], printed_name(key)
    if card.type != "end":
        gap = f"{name} is a speed objective, so it is claimed, not counted."
        play.breach("objectives", gap, "Claim it when it is done", f"Use claim {key}.")
    if number == "":
        play.receipt.format = 2
        play.headline(f"Cleared {play.name}'s count for {name}")
        card.counts.pop(play.seat, None)
        return
    play.headline(f"{play.name} counted {number} for {name}")
    card.counts[play.seat] = number
    if measures.is_measured(play.table, card):
        books = MEASURES[card.measure].count(play.state.players[play.seat])
        play.note(f"That stands in place of the books' {books}{', in steps climbed' if card.measure in TRACKS else ''}")
