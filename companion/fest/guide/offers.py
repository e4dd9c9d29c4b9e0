"""The legal answers to a move's fields, each with its price, for guided entry."""

from string import ascii_lowercase

from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.replay import apply, attempt
from companion.core.text.matching import find
from companion.fest import sums
from companion.fest.artists import ANY_SLOT
from companion.fest.projects import completed_in
from companion.fest.state import Player, Table
from companion.fest.sums import at
from companion.guide.steps import Option

FADER_OF = {"build": "construction", "book": "artist", "project": "project", "sell": "project"}
_HIGHEST_COST = 24
_USUAL_FACES = 6
_FEES = range(-3, 4)


def ready(table: Table, move: Move) -> Player:
    """The player as the action would find them: the fader's benefit comes first."""
    seat = table.seat_of(move.player)
    if not table.state.moved and not move.values.get("free"):
        trial = table.copy()
        try:
            apply(trial, table.verbs["fader"](move.player, fader=FADER_OF[move.verb.name]))
        except CompanionError:
            return table.state.players[seat]
        return trial.state.players[seat]
    return table.state.players[seat]


def earned(table: Table, move: Move) -> str:
    """The money that the move would bring, found by trying it: after the fader's benefit, and up to the limit."""
    return attempt(table, move).outcome


def _volume(table: Table, genre: str) -> int | None:
    knob = table.box.get("knob")
    return at(knob, table.state.knobs[genre]) if knob else None


def genres(table: Table, move: Move) -> list[Option]:
    volumes = {genre: None if move["free"] else _volume(table, genre) for genre in table.setup.genres}
    return [Option(genre, {"genre": genre}, f"cost ×{volume}" if volume else "") for genre, volume in volumes.items()]


def costs(table: Table, move: Move) -> list[Option]:
    """The printed costs that the player can pay."""
    player = ready(table, move)
    prices = {cost: cost for cost in range(_HIGHEST_COST + 1)}
    if move.verb.name == "book":
        prices = {cost: sums.artist_price(cost, _volume(table, move["genre"]) or 1) for cost in range(16)}
    elif move.verb.name == "project":
        prices = {cost: sums.project_price(cost, 0, completed_in(player, move["category"])) for cost in prices}
    purse = player.money - (min(_FEES) if move.verb.name == "project" else 0)
    return [
        Option(str(cost), {"cost": cost}, f"={price}" * (price != cost))
        for cost, price in prices.items()
        if price <= purse
    ]


def open_slots(player: Player, *, any_slot: bool = False) -> list[tuple[int, int]]:
    """The board number and slot of every place that could take an artist."""
    return [
        (number, slot)
        for number, board in enumerate(player.boards, 1)
        for slot in sums.SLOTS
        if slot not in board.artists and (slot != sums.LOCKED_SLOT or player.slots or any_slot)
    ]


def stars(table: Table, move: Move) -> list[Option]:
    player, any_slot = ready(table, move), move["using"] == ANY_SLOT
    sizes = sorted({player.boards[number - 1].stars for number, _ in open_slots(player, any_slot=any_slot)})
    return [Option("★" * size, {"stars": size}, key=str(size)) for size in sizes]


def slots(table: Table, move: Move) -> list[Option]:
    player, any_slot = ready(table, move), move["using"] == ANY_SLOT
    places = [
        (number, slot)
        for number, slot in open_slots(player, any_slot=any_slot)
        if any_slot
        or (player.boards[number - 1].stars == move["stars"] and move["time"] in (None, sums.time_of_day(slot)))
    ]
    one_board = len({number for number, _ in places}) == 1
    options, letters = [], iter(ascii_lowercase)  # among several boards, a digit could be taken for the slot
    for number, slot in places:
        size = player.boards[number - 1].stars
        multipliers = table.box.get("lineups", str(size), "hype")
        label = sums.time_of_day(slot) if one_board else f"board {number} {'★' * size} {sums.time_of_day(slot)} {slot}"
        hint = f"hype ×{multipliers[slot - 1]}" if multipliers else ""
        key = str(slot) if one_board else next(letters, "")
        options.append(Option(label, {"slot": slot, "board": number}, hint, key))
    return options


def constructions(table: Table, move: Move) -> list[Option]:
    plain = [Option(label, {"category": name, "amenity": None}) for name, label in sums.CONSTRUCTIONS.items()]
    amenities = [
        Option(f"{label} + amenity", {"category": name, "amenity": True}, key=key)
        for (name, label), key in zip(sums.CONSTRUCTIONS.items(), ascii_lowercase, strict=False)
    ]
    return [*plain, *amenities]


def faces(table: Table, move: Move) -> list[Option]:
    return [Option("☺" * count or "none", {"hype": count}, key=str(count)) for count in range(_USUAL_FACES + 1)]


def fees(table: Table, move: Move) -> list[Option]:
    """What a market position costs. For a project, each with the whole price, and the hand beside them."""
    if move.verb.name != "project":
        return [Option(str(fee), {"fee": fee}) for fee in _FEES]
    player = ready(table, move)

    def price(fee: int) -> str:
        return f"={sums.project_price(move['cost'], fee, completed_in(player, move['category']))}"

    options = [Option(str(fee), {"fee": fee}, price(fee)) for fee in _FEES]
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
        rest = {"hype": 0, "stars": player.boards[board - 1].stars, "slot": slot, "board": board}
    return move.but(**{**rest, **move.values})


def sales(table: Table, move: Move) -> list[Option]:
    most = min(ready(table, move).hand + 1, 30)
    return [Option(str(count), {"count": count}, earned(table, move.but(count=count))) for count in range(most + 1)]


def claims(table: Table, move: Move) -> list[Option]:
    seat = table.seat_of(move.player)
    return [
        Option(name, {"id": name}, f"{card.vp[len(card.claims)]} VP")
        for name, card in table.state.objectives.items()
        if card.type == "speed" and seat not in card.claims and len(card.claims) < len(card.vp)
    ]


def new_objectives(table: Table, move: Move) -> list[Option]:
    names = [name for name in ("A1", "A2", "B1", "B2") if not find(name, table.state.objectives)]
    return [Option(name, {"id": name}) for name in names]
