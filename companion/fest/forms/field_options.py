"""The legal answers to a move's fields, each with its price, for guided entry."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from companion.core.errors import CompanionError, Missing, Unreadable
from companion.core.limits import NUMBER
from companion.core.moves import Move
from companion.core.replay import apply, attempt
from companion.core.text.english import capital, printed_name
from companion.core.text.matching import find
from companion.core.text.quoting import split
from companion.core.values import Name, Number
from companion.fest import artists, ledger, objectives, rulebook
from companion.fest.artists import ANY_SLOT
from companion.fest.box import BENEFITS, FACE
from companion.fest.objectives import MEASURES, card_name
from companion.fest.projects import completed_in
from companion.fest.rulebook import ActionFader, genre_name
from companion.fest.scorepad import LINEUP, row_name, sheet_of
from companion.fest.scoring import Sheet, worth
from companion.fest.state import Player, Table, volume_if_known
from companion.forms import pickers
from companion.forms.fields import Values
from companion.forms.pickers import ask, picked_or_typed, quick_benefit
from companion.forms.steps import Flow, Option, choose, keyed, with_each_step

FADER_OF: dict[str, ActionFader] = {"build": "construction", "book": "artist", "project": "project", "sell": "project"}
_HIGHEST_COST = 24
_HIGHEST_ARTIST_COST = 15
_MOST_SOLD = 30
_USUAL_FACES = 6
_FEES = range(-3, 4)


def ready(table: Table, move: Move) -> Player:
    """The player as the action would find them: the fader's benefit comes first."""
    seat = table.seat_of(move.player)
    if table.state.moved or move.values.get("free"):
        return table.state.players[seat]
    trial = table.copy()
    try:
        apply(trial, table.verbs["fader"](move.player, fader=FADER_OF[move.verb.name]))
    except CompanionError:
        return table.state.players[seat]
    return trial.state.players[seat]


def earned(table: Table, move: Move) -> str:
    """The money that the move would bring, found by trying it: after the fader's benefit, and up to the limit."""
    receipt = attempt(table, move)
    return "" if receipt.error else f"+{ledger.earned(receipt, move.player)}"


def genres(table: Table, move: Move) -> list[Option[Values]]:
    options: list[Option[Values]] = []
    for genre in table.setup.genres:
        volume = volume_if_known(table, genre)
        hint = f"cost ×{volume}" if volume and not move["free"] else ""
        options.append(Option(genre_name(genre), {"genre": genre}, hint))
    return options


def costs(table: Table, move: Move) -> list[Option[Values]]:
    """The printed costs that the player can pay, each with its price where that differs."""
    player = ready(table, move)
    purse = player.money
    if move.verb.name == "book":
        volume = volume_if_known(table, move["genre"]) or 1
        prices = {cost: rulebook.artist_price(cost, volume) for cost in range(_HIGHEST_ARTIST_COST + 1)}
    elif move.verb.name == "project":
        same_category = completed_in(player, move["category"])
        prices = {cost: rulebook.project_price(cost, 0, same_category) for cost in range(_HIGHEST_COST + 1)}
        purse -= min(_FEES)  # its market position may be an income
    else:
        prices = {cost: cost for cost in range(_HIGHEST_COST + 1)}
    return [
        Option(str(cost), {"cost": cost}, "" if price == cost else f"={price}")
        for cost, price in prices.items()
        if price <= purse or table.is_what_if
    ]


def open_slots(player: Player, *, any_slot: bool = False) -> list[tuple[int, int]]:
    """The board number and slot of every place that could take an artist."""
    places = []
    is_unlocked = player.slots or any_slot
    for number, board in enumerate(player.boards, 1):
        for slot in rulebook.SLOTS:
            if slot not in board.artists and (slot != rulebook.LOCKED_SLOT or is_unlocked):
                places.append((number, slot))
    return places


def stars(table: Table, move: Move) -> list[Option[Values]]:
    player = ready(table, move)
    sizes = sorted({player.boards[number - 1].stars for number, _ in open_slots(player)})
    if move["using"] == ANY_SLOT:  # any tile will do, and its stars are remembered with its name
        sizes = list(rulebook.STAGE_TILES)
    return [Option("★" * size, {"stars": size}, key=str(size)) for size in sizes]


def slots(table: Table, move: Move) -> list[Option[Values]]:
    """On one board, each slot's key is its number. Among several a digit could mislead, so the keys are letters."""
    player, any_slot = ready(table, move), move["using"] == ANY_SLOT

    def suits_the_artist(number: int, slot: int) -> bool:
        return player.boards[number - 1].stars == move["stars"] and move["time"] in (None, rulebook.time_of_day(slot))

    places = [place for place in open_slots(player, any_slot=any_slot) if any_slot or suits_the_artist(*place)]
    is_one_board = len({number for number, _ in places}) == 1
    letters = iter(ascii_lowercase)
    options: list[Option[Values]] = []
    for number, slot in places:
        size, time = player.boards[number - 1].stars, rulebook.time_of_day(slot)
        if is_one_board:
            label, key = time, str(slot)
        else:
            label, key = f"board {number} {'★' * size} {time} {slot}", next(letters, "")
        multiplier = table.box.known(("lineups", str(size), "hype")).at(slot)
        hint = "" if multiplier is None else f"hype ×{multiplier}"
        if "genre" in move.values and artists.clashing(table, player, move["genre"], slot):
            hint = f"{hint} ⚠ clash".strip()
        options.append(Option(label, {"slot": slot, "board": number}, hint, key))
    return options


def constructions(table: Table, move: Move) -> list[Option[Values]]:
    plain: list[Option[Values]] = [
        Option(label, {"category": name, "amenity": None}) for name, label in rulebook.CONSTRUCTIONS.items()
    ]
    amenities: list[Option[Values]] = [
        Option(f"{label} + amenity", {"category": name, "amenity": True}, key=key)
        for (name, label), key in zip(rulebook.CONSTRUCTIONS.items(), ascii_lowercase, strict=False)
    ]
    return [*plain, *amenities]


def faces(table: Table, move: Move) -> list[Option[Values]]:
    return [Option(FACE * count or "none", {"hype": count}, key=str(count)) for count in range(_USUAL_FACES + 1)]


def fees(table: Table, move: Move) -> list[Option[Values]]:
    """What a market position costs. For a project, each with the whole price, and the hand beside them."""
    if move.verb.name != "project":
        return [Option(str(fee), {"fee": fee}) for fee in _FEES]
    player = ready(table, move)

    def price(fee: int) -> str:
        return f"={rulebook.project_price(move['cost'], fee, completed_in(player, move['category']))}"

    options: list[Option[Values]] = [Option(str(fee), {"fee": fee}, price(fee)) for fee in _FEES]
    if player.hand:
        options.append(Option("from the hand", {"fee": 0, "hand": True}, price(0), key="h"))
    return options


def cheapest(table: Table, move: Move) -> Move:
    """The move with whatever has not been asked yet filled in, so as to cost the least."""
    rest: dict[str, int] = {}
    if move.verb.name == "project" and not move["hand"]:
        rest = {"fee": min(_FEES)}
    if move.verb.name == "book":
        player = ready(table, move)
        board, slot = next(iter(open_slots(player)), (1, 1))
        size = player.boards[board - 1].stars if player.boards else 1  # there is none before the setup cards
        rest = {"hype": 0, "stars": size, "slot": slot, "board": board}
    return move.but(**{**rest, **move.values})


def sales(table: Table, move: Move) -> list[Option[Values]]:
    most = min(ready(table, move).hand + 1, _MOST_SOLD)
    return [Option(str(count), {"count": count}, earned(table, move.but(count=count))) for count in range(most + 1)]


def claims(table: Table, move: Move) -> list[Option[Values]]:
    seat = table.seat_of(move.player)
    return [
        Option(printed_name(name), {"id": name}, f"{card.vp[len(card.claims)]} VP")
        for name, card in table.state.objectives.items()
        if objectives.is_open_to(card, seat) and not objectives.falls_short(table, card, seat)
    ]


def category(table: Table, move: Move) -> Flow[Values]:
    """A known category takes one key, and shows what it adds to the price. A new one can be typed at once."""
    field = move.verb.by_name["category"]
    prompt, player = f"{move.player} · {field.prompt}", table.state.players[table.seat_of(move.player)]
    options = []
    assert isinstance(field.kind, Name)
    for name in field.kind.known(table):
        surcharge = rulebook.project_price(0, 0, completed_in(player, name))
        options.append(Option(field.kind.say(name), name, f"+{surcharge}" if surcharge else ""))
    if not options:
        return {"category": (yield from ask(field.kind, prompt, table))}
    return {"category": (yield from picked_or_typed(field.kind, prompt, options, "A new one…", table))}


def venue_benefit(table: Table, move: Move) -> Flow[Values]:
    """One more of what the venue grants."""
    nothing_else: list[Option[tuple[()]]] = []
    benefit = yield from quick_benefit(BENEFITS, "What does the venue grant there?", nothing_else, rulebook.UNLOCKS)
    return {"gives": (*move["gives"], benefit)} if benefit else {}


GOAL = Number(1, usual=range(1, 13))
_NEW_NAME = Name("objective")
_BY_HAND = Option("Something else", "", "counted by hand", key="x")


def describe(table: Table, move: Move) -> Flow[Values]:
    """A card that the books can count is named after its measure. Any other, and a change of name, asks for one."""
    if "vp" in move.values or table.setup.depth != "full":
        return {"id": (yield from _name(table, move))}
    kind = move.verb.by_name["type"].kind
    card_type = move["type"] or (yield from ask(kind, "Which type of objective?"))
    measure = yield from _measure(
        "Speed objective: what must a player have?"
        if card_type == "speed"
        else "End objective: who has the most of what?"
    )
    if not measure:
        return {"type": card_type, "id": (yield from _name(table, move))}
    goal = None
    if card_type == "speed":
        goal = yield from pickers.number(GOAL, f"{capital(MEASURES[measure].many)}: how many complete it?")
    return {"type": card_type, "measure": measure, "goal": goal, "id": _unused(table, card_name(measure, goal))}


def _measure(prompt: str) -> Flow[str]:
    """The key of a measure, or "" for none."""
    loose = [Option(capital(each.many), key) for key, each in MEASURES.items() if not each.group]
    groups = dict.fromkeys(each.group for each in MEASURES.values() if each.group)
    picked = yield from choose(prompt, keyed([*loose, *(Option(f"{group}…", group) for group in groups), _BY_HAND]))
    if picked not in groups:
        return picked
    options = [Option(capital(each.many), key) for key, each in MEASURES.items() if each.group == picked]
    return (yield from choose(f"{picked}: what is counted?", options))


def _name(table: Table, move: Move) -> Flow[str]:
    prompt = move.verb.by_name["id"].prompt
    places = [Option(name, name) for name in ("A1", "A2", "B1", "B2") if not find(name, table.state.objectives)]
    return picked_or_typed(_NEW_NAME, prompt, places, "Another…")


def _unused(table: Table, name: str) -> str:
    """A second card of the same name would correct the first."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if not find(each, table.state.objectives))


_ARTISTS_ALONE = re.compile(r"@.*|\d+\s*[x×*]")
_ASKS = {
    "lineup": ("the VP of all artists", "points, or a sum: 6+4"),
    "tracks": ("the VP beside the lowest of the three tokens", "points; or all three VP: 10 7 14"),
    "objectives": ("the VP above the markers", "points, or a sum: 8+5"),
    "venue": ("the VP on the constructions", "points, or a sum: 1+3+2"),
    "projects": ("the VP for project sets", "points; or the categories: food food art"),
    "stages": ("the VP of the lineup boards", "points, or a sum: 7+1-2; or stars:artists: 3:4 1:2"),
    "money": ("the money left (not its VP)", "money, at 1 VP for each 5; or its points: 4vp"),
}
_ASKS_OF_TIE_BREAKER = ("how many?", "a count")
_FIGURE = Number(-NUMBER, usual=range(21))


def _as_typed(typed: str) -> str:
    if len(split(typed, ";#=")) > 1:
        raise Unreadable("A cell takes no ; # or = sign.")
    return typed


class CellQuestion(NamedTuple):
    prompt: str
    hint: str
    spell: Callable[[str], str] = _as_typed
    """What goes in the cell for a typed answer."""


def known_worth(table: Table, sheet: Sheet, genre: str) -> int | None:
    try:
        return worth(sheet, table.box, genre)
    except Missing:
        return None


def genre_question(player: str, genre: str, vp_each: int | None) -> CellQuestion:
    """A bare number counts artists once the genre's VP is known, and points until then."""
    name = genre_name(genre)

    def points(typed: str) -> str:
        if _ARTISTS_ALONE.fullmatch(typed):
            raise Unreadable(f"Give {name}'s VP first, in the column on the left, or write artists × VP, such as 2x3.")
        return _as_typed(typed)

    def artists(typed: str) -> str:
        return f"{typed}x" if typed.isdigit() else _as_typed(typed)

    if vp_each is None:
        return CellQuestion(f"{player} · {name}: points", "points; or artists × VP: 2x3", points)
    prompt = f"{player} · {name}: how many artists score? ({vp_each} VP each)"
    return CellQuestion(prompt, "artists; or their slots: @1 3 3; or points: 12vp", artists)


def category_question(player: str, row: str, *, has_end_rows: bool = False) -> CellQuestion:
    asks, hint = _ASKS.get(row, _ASKS_OF_TIE_BREAKER)
    if has_end_rows:
        asks = "the VP above the markers, without the End rows"
    return CellQuestion(f"{player} · {row_name(row)}: {asks}", hint)


def ask_value(table: Table, move: Move) -> Flow[Values]:
    """For a `score` move that has its player and its row."""
    player, row = move.player or "", move["row"]
    if row.startswith(LINEUP):
        genre = row.removeprefix(LINEUP)
        question = genre_question(player, genre, known_worth(table, sheet_of(table), genre))
    else:
        question = category_question(player, row)

    def read(typed: str) -> str:
        if not typed:
            raise Unreadable("Give a number, or - for an empty cell.")
        question.spell(typed)
        return typed

    figure = pickers.number(_FIGURE, question.prompt)
    answer = yield from with_each_step(figure, lambda step: replace(step, read=read, hint=question.hint))
    return {"value": question.spell(str(answer))}
