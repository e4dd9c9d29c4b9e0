"""The public objectives: what a card can count, and declaring, claiming and counting one."""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Literal, NamedTuple

from companion.core.errors import Unreadable
from companion.core.schema import Part, dotted
from companion.core.table import check_room
from companion.core.text.english import counted, ordinal, printed_name
from companion.core.text.matching import fold
from companion.fest.rulebook import CONSTRUCTIONS, LOCKED_SLOT, OBJECTIVES, SLOTS, TRACKS, time_of_day
from companion.fest.state import Festival, Objective, Play, Player, Table, track_value

MeasureGroup = Literal["by-type", "by-genre", "by-size", "by-category"]
PLACES = {"A1": "first A card", "A2": "second A card", "B1": "first B card", "B2": "second B card"}
"""The places for objective cards on the main board."""


class Measure(NamedTuple):
    """A quantity that an objective can count for each player, such as artists or stages."""

    one: str
    many: str
    count: Callable[[Player], int]
    """Returns a player's count. For a track it is the step, as the highest token wins even if the values are equal."""
    group: MeasureGroup | None = None
    """The submenu that lists this measure, or None if the top-level menu does."""

    def say(self, amount: int) -> str:
        return counted(amount, self.one, self.many)


def _built(player: Player) -> Counter[str]:
    return +Counter(player.constructions)


def _genres(player: Player) -> Counter[str]:
    return Counter(genre for genre, _ in player.artists)


def _categories(player: Player) -> Counter[str]:
    return Counter(map(fold, player.projects))


def _count_kinds(tally: Callable[[Player], Counter[str]], at_least: int = 1) -> Callable[[Player], int]:
    """Return a function that counts the kinds (such as genres) of which a player has `at_least` pieces in `tally`."""
    return lambda player: len([count for count in tally(player).values() if count >= at_least])


def _count_commonest(tally: Callable[[Player], Counter[str]]) -> Callable[[Player], int]:
    """Return a function that gives a player's highest count in `tally`, such as most artists of one genre."""
    return lambda player: max(tally(player).values(), default=0)


def _of_type(category: str, label: str) -> Measure:
    return Measure(f"{label} construction", f"{label} constructions", lambda p: p.constructions[category], "by-type")


def _in_slots(one: str, many: str, slots: Iterable[int]) -> Measure:
    wanted = set(slots)
    return Measure(one, many, lambda p: len([slot for _, slot in p.artists if slot in wanted]), "by-genre")


def _full_stages(player: Player) -> int:
    return [artists for _, artists in player.stages].count(len(SLOTS))


MEASURES: dict[str, Measure] = {
    **{track: Measure(label, label, attrgetter(track)) for track, label in TRACKS.items()},
    "lowest-track": Measure("step on the lowest track", "steps on the lowest track", lambda p: min(p.steps.values())),
    "sponsors": Measure("sponsor income", "sponsor income", lambda p: p.sponsors),
    "money": Measure("money", "money", lambda p: p.money),
    "constructions": Measure("construction", "constructions", lambda p: _built(p).total()),
    "construction-types": Measure("construction type", "construction types", _count_kinds(_built), "by-type"),
    "same-construction": Measure("construction", "constructions of one type", _count_commonest(_built), "by-type"),
    **{category: _of_type(category, label) for category, label in CONSTRUCTIONS.items()},
    "venue": Measure("VP on constructions", "VP on constructions", lambda p: p.venue, "by-type"),
    "artists": Measure("artist", "artists", lambda p: len(p.artists)),
    "genres": Measure("genre", "genres", _count_kinds(_genres), "by-genre"),
    "genre-pairs": Measure("genre with 2 artists", "genres with 2 artists", _count_kinds(_genres, 2), "by-genre"),
    "same-genre": Measure("artist", "artists of one genre", _count_commonest(_genres), "by-genre"),
    "day-artists": _in_slots("day artist", "day artists", (s for s in SLOTS if time_of_day(s) == "day")),
    "night-artists": _in_slots("night artist", "night artists", (s for s in SLOTS if time_of_day(s) == "night")),
    "top-slots": _in_slots("artist in a top slot", "artists in top slots", [LOCKED_SLOT]),
    "stages": Measure("stage", "stages", lambda p: len(p.boards)),
    "stage-sizes": Measure("stage size", "stage sizes", lambda p: len({each.stars for each in p.boards}), "by-size"),
    "stars": Measure("stage star", "stage stars", lambda p: sum(each.stars for each in p.boards), "by-size"),
    "full-stages": Measure("full stage", "full stages", _full_stages, "by-size"),
    "projects": Measure("project", "projects", lambda p: len(p.projects)),
    "project-types": Measure("project category", "project categories", _count_kinds(_categories), "by-category"),
    "same-project": Measure("project", "projects of one category", _count_commonest(_categories), "by-category"),
    "hand": Measure("project in hand", "projects in hand", lambda p: p.hand, "by-category"),
}


def card_name(measure: str, goal: int | None) -> str:
    """Return a name for an objective: "First to 3 artists" if it has a `goal`, and otherwise "Most artists"."""
    return f"Most {MEASURES[measure].many}" if goal is None else f"First to {MEASURES[measure].say(goal)}"


def is_measured(table: Table, card: Objective) -> bool:
    """Return whether the app can count this objective itself: it has a measure, and every move is being entered."""
    return bool(card.measure) and table.setup.depth == "full"


def counts(table: Table, card: Objective) -> dict[int, int]:
    """Return each seat's count for an end objective, if known. A count that was typed in overrides the app's own."""
    if not is_measured(table, card):
        return card.counts
    return {seat: MEASURES[card.measure].count(player) for seat, player in enumerate(table.state.players)} | card.counts


def progress(table: Table, card: Objective, seat: int) -> int | None:
    """Return how much of a speed objective's measure a player has. For a track: its printed value, None if unknown."""
    count = MEASURES[card.measure].count(table.state.players[seat])
    return table.box.known(("tracks", card.measure, "values")).at(count) if card.measure in TRACKS else count


def has_met_goal(table: Table, card: Objective, seat: int) -> bool | None:
    """Return whether a player has reached a speed objective's goal, or None if the app cannot tell."""
    if card.goal is None or not is_measured(table, card) or (has := progress(table, card, seat)) is None:
        return None
    return has >= card.goal


def claimable_by(table: Table, seat: int) -> list[str]:
    """Return the names of the speed objectives that a player is known to have met, and can still claim."""
    cards = table.state.objectives.items()
    return [name for name, card in cards if card.is_open_to(seat) and has_met_goal(table, card, seat)]


def seats_that_may_claim(state: Festival) -> list[int]:
    """Return the seats that may claim an objective now: the one that has just acted, and the one on turn."""
    return [seat for seat in dict.fromkeys((state.last, state.turn)) if seat is not None]


def claimed_vp(state: Festival, seat: int) -> dict[str, int]:
    """Return the VP of each speed objective on which a player has a marker, by the objective's name."""
    cards = {name: card for name, card in state.objectives.items() if card.type == "speed"}
    return {
        name: card.vp[card.claims.index(seat)] for name, card in cards.items() if seat in card.claims[: len(card.vp)]
    }


def declare(play: Play) -> None:
    """Add an objective to the game. If one of that name exists, update it and keep the players' claims."""
    move, objectives = play.move, play.state.objectives
    check_room(objectives.keys() - {move["id"]}, "objectives")
    if move["goal"] is not None and move["type"] != "speed":
        raise Unreadable("Only a speed objective has a goal. An end objective goes to whoever has the most.")
    if move["goal"] is not None and not move["measure"]:
        raise Unreadable("Say what the card counts, as well as its goal.", notation="Add measure=….")
    if move["place"]:
        play.receipt.format = 3
        _refuse_second_entry(play)
    name, places = printed_name(move["id"]), ", ".join(map(str, move["vp"]))
    if move["id"] in objectives:
        play.headline(f"Corrected the {move['type']} objective {name}: {places} points")
    else:
        play.headline(f"Added the {move['type']} objective {name}: {places} points")
    card = objectives.setdefault(move["id"], Objective(move["type"], move["vp"]))
    if card.measure and not move["measure"]:
        play.note("The app no longer knows what it counts, so count it yourselves", "warn")
    card.type, card.vp, card.measure, card.goal = move["type"], move["vp"], move["measure"] or "", move["goal"]
    card.place = move["place"] or card.place
    if card.measure:
        play.receipt.format = max(play.receipt.format, 2)
        play.note(_say_how_counted(play.table, card))
    if len(objectives) > OBJECTIVES:
        play.note(f"That makes {len(objectives)} objectives, and a game has {OBJECTIVES}", "warn")


def _refuse_second_entry(play: Play) -> None:
    """Record a breach if the move's card is entered already, as when two players both copy it, or if its name is."""
    move = play.move
    others = {
        name: card for name, card in play.state.objectives.items() if (name, card.place) != (move["id"], move["place"])
    }
    for name, card in others.items():
        is_alike = (card.type, card.measure, card.goal) == (move["type"], move["measure"], move["goal"])
        if is_alike or card.place == move["place"]:
            play.breach("objectives", f"This card is entered already, as “{printed_name(name)}”.", "Enter another card")
            return
    if move["id"] in others:
        play.breach("objectives", f"Another card is called “{printed_name(move['id'])}”.", "Give it another name")
    elif len(others) >= OBJECTIVES:
        play.breach("objectives", f"All {OBJECTIVES} objectives are entered already.", "Correct one in the log")


def by_place(state: Festival) -> dict[str, str]:
    """Map each place on the board to its objective's name, or to "". Those entered with no place fill the gaps."""
    placed = {card.place or name.upper(): name for name, card in state.objectives.items()}
    unplaced = (name for place, name in placed.items() if place not in PLACES)
    return {place: placed.get(place) or next(unplaced, "") for place in PLACES}


def _say_how_counted(table: Table, card: Objective) -> str:
    measure = MEASURES[card.measure]
    if not is_measured(table, card):
        return "Count it yourselves, since the app does not know every move"
    if card.type == "end":
        return f"The app ranks the players by {measure.many}"
    if card.goal is None:
        return f"The app shows each player's {measure.many}; claim it yourselves"
    return f"The app will tell you when you have {measure.say(card.goal)}"


def check_speed_objectives(play: Play) -> None:
    """Tell the moving player which speed objectives they can claim, and list the box values needed to check others."""
    table = play.table
    for card in play.state.objectives.values():
        for seat, player in enumerate(play.state.players):
            if card.measure in TRACKS and card.is_open_to(seat) and progress(table, card, seat) is None:
                row = play.box.schema.in_series["tracks", card.measure, "values"]
                step = play.box.known(row.path).within(player.steps[card.measure])
                play.receipt.unchecked_keys.append(dotted(Part(row, step).path))
    if play.seat in seats_that_may_claim(play.state):
        for name in claimable_by(table, play.seat):
            card = play.state.objectives[name]
            play.note(
                f"{play.name} has reached “{printed_name(name)}”, and can claim {counted(card.next_vp or 0, 'point')}",
                "tip",
            )


def claim(play: Play) -> None:
    """Put a player's marker on a speed objective. Even a forced claim needs a free place on the card."""
    key = play.move["id"]
    card, name = play.state.objectives[key], printed_name(key)
    play.headline(f"{play.name} could not claim {name}")
    if play.seat not in seats_that_may_claim(play.state):
        play.breach("objectives", f"{play.name} can claim an objective only in their own turn.", "Wait for that turn")
    if card.type != "speed":
        gap = f"{name} is counted at the end, not claimed."
        play.breach("objectives", gap, "Count it after the last turn", f"Use count {key} N.")
    elif play.seat in card.claims:
        play.breach("objectives", f"{play.name} has a marker on {name} already.", "Claim another objective")
    elif card.next_vp is None:
        play.breach("objectives", f"Every place on {name} is taken.", "Claim another objective")
    else:
        if play.is_new and card.goal and card.measure in TRACKS:
            track_value(play.box, play.state.players[play.seat], card.measure)  # so that the box is asked, if need be
        if card.goal and has_met_goal(play.table, card, play.seat) is False:
            goal, has = MEASURES[card.measure].say(card.goal), progress(play.table, card, play.seat)
            play.breach("objectives", f"{name} takes {goal}, and {play.name} has {has}.", "Claim it once it is met")
        card.claims += (play.seat,)
        place = len(card.claims)
        play.place("claim", name)
        play.explain("objective")
        play.headline(f"{play.name} claimed “{name}”: {ordinal(place)} place, {counted(card.vp[place - 1], 'point')}")


def count(play: Play) -> None:
    """Enter or clear a player's count for an end objective."""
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
    if is_measured(play.table, card):
        measured = MEASURES[card.measure].count(play.state.players[play.seat])
        if card.measure in TRACKS:
            play.note(f"That stands in place of the app's {measured}, in steps climbed")
        else:
            play.note(f"That stands in place of the app's {measured}")
