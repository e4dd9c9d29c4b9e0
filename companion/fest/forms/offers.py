"""The legal answers to a move's fields, each with its price, for guided entry."""

from string import ascii_lowercase

from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.replay import apply, attempt
from companion.core.text.english import printed_name
from companion.fest import measures, money, sums, warnings
from companion.fest.artists import ANY_SLOT
from companion.fest.box import FACE
from companion.fest.names import genre_name
from companion.fest.projects import completed_in
from companion.fest.state import Player, Table, volume_if_known
from companion.fest.sums import ActionFader
from companion.forms.fields import Values
from companion.forms.steps import Option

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
    return "" if receipt.error else f"+{money.earned(receipt, move.player)}"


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
        prices = {cost: sums.artist_price(cost, volume) for cost in range(_HIGHEST_ARTIST_COST + 1)}
    elif move.verb.name == "project":
        same_category = completed_in(player, move["category"])
        prices = {cost: sums.project_price(cost, 0, same_category) for cost in range(_HIGHEST_COST + 1)}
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
        for slot in sums.SLOTS:
            if slot not in board.artists and (slot != sums.LOCKED_SLOT or is_unlocked):
                places.append((number, slot))
    return places


def stars(table: Table, move: Move) -> list[Option[Values]]:
    player = ready(table, move)
    sizes = sorted({player.boards[number - 1].stars for number, _ in open_slots(player)})
    if move["using"] == ANY_SLOT:  # any tile will do, and its stars are remembered with its name
        sizes = list(sums.STAGE_TILES)
    return [Option("★" * size, {"stars": size}, key=str(size)) for size in sizes]


def slots(table: Table, move: Move) -> list[Option[Values]]:
    """On one board, each slot's key is its number. Among several a digit could mislead, so the keys are letters."""
    player, any_slot = ready(table, move), move["using"] == ANY_SLOT

    def suits_the_artist(number: int, slot: int) -> bool:
        return player.boards[number - 1].stars == move["stars"] and move["time"] in (None, sums.time_of_day(slot))

    places = [place for place in open_slots(player, any_slot=any_slot) if any_slot or suits_the_artist(*place)]
    is_one_board = len({number for number, _ in places}) == 1
    letters = iter(ascii_lowercase)
    options: list[Option[Values]] = []
    for number, slot in places:
        size, time = player.boards[number - 1].stars, sums.time_of_day(slot)
        if is_one_board:
            label, key = time, str(slot)
        else:
            label, key = f"board {number} {'★' * size} {time} {slot}", next(letters, "")
        multiplier = table.box.known(("lineups", str(size), "hype")).at(slot)
        hint = "" if multiplier is None else f"hype ×{multiplier}"
        if "genre" in move.values and warnings.clashing(table, player, move["genre"], slot):
            hint = f"{hint} ⚠ clash".strip()
        options.append(Option(label, {"slot": slot, "board": number}, hint, key))
    return options


def constructions(table: Table, move: Move) -> list[Option[Values]]:
    plain: list[Option[Values]] = [
        Option(label, {"category": name, "amenity": None}) for name, label in sums.CONSTRUCTIONS.items()
    ]
    amenities: list[Option[Values]] = [
        Option(f"{label} + amenity", {"category": name, "amenity": True}, key=key)
        for (name, label), key in zip(sums.CONSTRUCTIONS.items(), ascii_lowercase, strict=False)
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
        return f"={sums.project_price(move['cost'], fee, completed_in(player, move['category']))}"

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
        if measures.is_open_to(card, seat) and not measures.falls_short(table, card, seat)
    ]
