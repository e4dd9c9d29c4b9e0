"""What an objective card can measure, among the things that the books track."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.schema import Part, dotted
from companion.core.table import check_room
from companion.core.text.english import ordinal, printed_name
from companion.core.text.matching import fold
from companion.fest import rulebook
from companion.fest.rulebook import OBJECTIVES, TRACKS
from companion.fest.state import Festival, Objective, Play, Player, Table, printed, printed_if_known


class Measure(NamedTuple):
    one: str
    many: str
    count: Callable[[Player], int]
    """A track counts in steps, since the farthest token wins even where two steps show the same number."""
    group: str = ""
    """The heading under which it is offered, if it is not among the first."""

    def say(self, amount: int) -> str:
        return f"{amount} {self.one if amount == 1 else self.many}"


def _artists(player: Player) -> list[tuple[int, str]]:
    """The slot and the genre of each."""
    return [artist for board in player.boards for artist in board.artists.items()]


def _genres(player: Player) -> Counter[str]:
    return Counter(genre for _, genre in _artists(player))


def _playing_by(time: str, player: Player) -> int:
    return _how_many(rulebook.time_of_day(slot) == time for slot, _ in _artists(player))


def _categories(player: Player) -> Counter[str]:
    return Counter(map(fold, player.projects))


def _how_many(truths: Iterable[bool]) -> int:
    return list(truths).count(True)


def _step(track: rulebook.Track, player: Player) -> int:
    return int(getattr(player, track))


def _built(category: str, player: Player) -> int:
    return player.constructions[category]


def _tracks() -> Iterator[tuple[str, Measure]]:
    for track, label in rulebook.TRACKS.items():
        yield track, Measure(label, label, partial(_step, track))
    lowest = "on the lowest track"
    yield (
        "lowest-track",
        Measure(
            f"step {lowest}", f"steps {lowest}", lambda player: min(_step(each, player) for each in rulebook.TRACKS)
        ),
    )


def _constructions() -> Iterator[tuple[str, Measure]]:
    measure = partial(Measure, group="Construction types")
    yield "constructions", Measure("construction", "constructions", lambda player: sum(player.constructions.values()))
    yield (
        "construction-types",
        measure(
            "construction type",
            "construction types",
            lambda player: _how_many(count > 0 for count in player.constructions.values()),
        ),
    )
    yield (
        "same-construction",
        measure("construction", "constructions of one type", lambda player: max(player.constructions.values())),
    )
    for category, label in rulebook.CONSTRUCTIONS.items():
        yield category, measure(f"{label} construction", f"{label} constructions", partial(_built, category))
    yield "venue", measure("VP on constructions", "VP on constructions", lambda player: player.venue)


def _lineup() -> Iterator[tuple[str, Measure]]:
    measure = partial(Measure, group="Genres and slots")
    yield "artists", Measure("artist", "artists", lambda player: len(_artists(player)))
    yield "genres", measure("genre", "genres", lambda player: len(_genres(player)))
    yield (
        "genre-pairs",
        measure(
            "genre with 2 artists",
            "genres with 2 artists",
            lambda player: _how_many(count >= 2 for count in _genres(player).values()),
        ),
    )
    yield (
        "same-genre",
        measure("artist", "artists of one genre", lambda player: max(_genres(player).values(), default=0)),
    )
    for time in ("day", "night"):
        yield f"{time}-artists", measure(f"{time} artist", f"{time} artists", partial(_playing_by, time))
    yield (
        "top-slots",
        measure(
            "artist in a top slot",
            "artists in top slots",
            lambda player: _how_many(slot == rulebook.LOCKED_SLOT for slot, _ in _artists(player)),
        ),
    )


def _stages() -> Iterator[tuple[str, Measure]]:
    measure = partial(Measure, group="Stage sizes")
    yield "stages", Measure("stage", "stages", lambda player: len(player.boards))
    yield (
        "stage-sizes",
        measure("stage size", "stage sizes", lambda player: len({each.stars for each in player.boards})),
    )
    yield "stars", measure("stage star", "stage stars", lambda player: sum(each.stars for each in player.boards))
    yield (
        "full-stages",
        measure(
            "full stage",
            "full stages",
            lambda player: _how_many(len(each.artists) == len(rulebook.SLOTS) for each in player.boards),
        ),
    )


def _projects() -> Iterator[tuple[str, Measure]]:
    measure = partial(Measure, group="Project categories")
    yield "projects", Measure("project", "projects", lambda player: len(player.projects))
    yield "project-types", measure("project category", "project categories", lambda player: len(_categories(player)))
    yield (
        "same-project",
        measure("project", "projects of one category", lambda player: max(_categories(player).values(), default=0)),
    )
    yield "hand", measure("project in hand", "projects in hand", lambda player: player.hand)


MEASURES: dict[str, Measure] = dict(
    [
        *_tracks(),
        ("sponsors", Measure("sponsor income", "sponsor income", lambda player: player.sponsors)),
        ("money", Measure("money", "money", lambda player: player.money)),
        *_constructions(),
        *_lineup(),
        *_stages(),
        *_projects(),
    ]
)


def card_name(measure: str, goal: int | None) -> str:
    """What a card is remembered by: with a goal a speed card, and without one an end card."""
    return f"Most {MEASURES[measure].many}" if goal is None else f"First to {MEASURES[measure].say(goal)}"


def is_measured(table: Table, card: Objective) -> bool:
    """Only a game in which every move is entered has the books for it."""
    return bool(card.measure) and table.setup.depth == "full"


def counts(table: Table, card: Objective) -> dict[int, int]:
    """An end card's count for each seat that has one. A count by hand comes before the books'."""
    if not is_measured(table, card):
        return card.counts
    measure = MEASURES[card.measure]
    return {seat: card.counts.get(seat, measure.count(player)) for seat, player in enumerate(table.state.players)}


def progress(table: Table, card: Objective, seat: int) -> int | None:
    """How far a player is on a speed card. A track goes by its printed value, which is None until the box knows it."""
    player = table.state.players[seat]
    if card.measure in rulebook.TRACKS:
        return printed_if_known(table.box, player, card.measure)
    return MEASURES[card.measure].count(player)


def is_open_to(card: Objective, seat: int) -> bool:
    """Whether it is a speed card with a place for this player's marker."""
    return card.type == "speed" and seat not in card.claims and len(card.claims) < len(card.vp)


def falls_short(table: Table, card: Objective, seat: int) -> bool:
    """Whether the books show that a player has not reached a speed card's goal."""
    if card.goal is None or not is_measured(table, card):
        return False
    has = progress(table, card, seat)
    return has is not None and has < card.goal


def met_by(table: Table, seat: int) -> list[str]:
    """The speed cards that the books show a player to have met, and that are still open to them."""
    return [
        name
        for name, card in table.state.objectives.items()
        if card.goal is not None
        and is_measured(table, card)
        and is_open_to(card, seat)
        and (progress(table, card, seat) or 0) >= card.goal
    ]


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
    if not is_measured(play.table, card):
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
        if card.measure in TRACKS and is_measured(table, card):
            row = play.box.schema.in_series["tracks", card.measure, "values"]
            for seat, player in enumerate(play.state.players):
                if is_open_to(card, seat) and progress(table, card, seat) is None:
                    step = play.box.known(row.path).within(getattr(player, card.measure))
                    play.receipt.unchecked_keys.append(dotted(Part(row, step).path))
    if play.seat in may_claim(play.state):
        for name in met_by(table, play.seat):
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
    if play.is_new and card.goal is not None and card.measure in TRACKS and is_measured(play.table, card):
        printed(play.box, play.state.players[play.seat], card.measure)  # so that the box is asked, if it must be
    if card.goal is not None and falls_short(play.table, card, play.seat):
        has = progress(play.table, card, play.seat)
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
    if is_measured(play.table, card):
        books = MEASURES[card.measure].count(play.state.players[play.seat])
        play.note(f"That stands in place of the books' {books}{', in steps climbed' if card.measure in TRACKS else ''}")
