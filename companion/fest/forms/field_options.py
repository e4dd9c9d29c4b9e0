"""The answers that forms offer for the fields of Fest Season's moves, each with its price or its effect."""

from itertools import count
from string import ascii_lowercase

from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.replay import apply, attempt
from companion.core.text.english import capital, printed_name
from companion.core.text.matching import find
from companion.core.values import Name, Number
from companion.fest import ledger, objectives, rulebook
from companion.fest.artists import clashing_genres, open_slots, slot_breaches
from companion.fest.benefits import ANY_SLOT
from companion.fest.box import BENEFITS, FACE
from companion.fest.objectives import MEASURES, MeasureGroup, card_name
from companion.fest.projects import price_for
from companion.fest.rulebook import CONSTRUCTIONS, genre_name, time_of_day
from companion.fest.state import Player, Table, volume_if_known
from companion.forms.fields import Values, number_option
from companion.forms.pickers import ask, number, picked_or_typed, quick_benefit
from companion.forms.steps import Flow, Option, choose, keyed

Options = list[Option[Values]]

GOAL = Number(1, usual=range(1, 13))
FEES = range(-3, 4)
_HIGHEST_COST = 24
_HIGHEST_ARTIST_COST = 15
_MOST_SOLD = 30
_MOST_FACES = 6
_MEASURE_PROMPTS = {
    "speed": "Speed objective: what must a player have?",
    "end": "End objective: who has the most of what?",
}
_MEASURE_GROUPS: dict[MeasureGroup, str] = {
    "by-type": "Construction types",
    "by-genre": "Genres and slots",
    "by-size": "Stage sizes",
    "by-category": "Project categories",
}


def player_after_fader(table: Table, move: Move) -> Player:
    """Return the moving player's state after the benefit of the fader that `move` moves. `table` is not changed."""
    seat = table.seat_of(move.player)
    if table.state.moved or move.values.get("free"):
        return table.state.players[seat]
    trial = table.copy()
    try:
        apply(trial, table.verbs["fader"](move.player, fader=rulebook.FADER_OF[move.verb.name]))
    except CompanionError:
        return table.state.players[seat]
    return trial.state.players[seat]


def earnings_hint(table: Table, move: Move) -> str:
    """Try a move, and return the money that it would earn as a hint such as "+5"."""
    receipt = attempt(table, move)
    return "" if receipt.error else f"+{ledger.earned(receipt, move.player)}"


def constructions(table: Table, move: Move) -> Options:
    """Offer each category of construction twice: plain, and as an amenity."""
    plain: Options = [
        Option(label, {"category": name, "amenity": None}, id=name) for name, label in CONSTRUCTIONS.items()
    ]
    return plain + [
        Option(f"{label} + amenity", {"category": name, "amenity": True}, key=key, id=f"{name} amenity")
        for (name, label), key in zip(CONSTRUCTIONS.items(), ascii_lowercase, strict=False)
    ]


def costs(table: Table, move: Move) -> Options:
    """Offer the tile or card costs that the player can afford, each with the final price if that differs."""
    player = player_after_fader(table, move)
    purse, prices = player.money, {cost: cost for cost in range(_HIGHEST_COST + 1)}
    if move.verb.name == "book":
        volume = volume_if_known(table, move["genre"]) or 1
        prices = {cost: rulebook.artist_price(cost, volume) for cost in range(_HIGHEST_ARTIST_COST + 1)}
    elif move.verb.name == "project":
        prices = {cost: price_for(player, move["category"], cost) for cost in prices}
        purse -= min(FEES)  # its market position may be an income
    return [
        number_option("cost", cost, "" if price == cost else f"={price}")
        for cost, price in prices.items()
        if price <= purse or table.is_what_if
    ]


def cheapest(table: Table, move: Move) -> Move:
    """Return `move` with its unanswered fields filled in so that it costs as little as possible."""
    rest: dict[str, int] = {}
    if move.verb.name == "project" and not move["hand"]:
        rest = {"fee": min(FEES)}
    if move.verb.name == "book":
        player = player_after_fader(table, move)
        board, slot = next(iter(open_slots(player)), (1, 1))
        size = player.boards[board - 1].stars if player.boards else 1  # there is none before the setup cards
        rest = {"hype": 0, "stars": size, "slot": slot, "board": board}
    return move.but(**{**rest, **move.values})


def venue_benefit(table: Table, move: Move) -> Flow[Values]:
    """Ask for a benefit printed on the venue space that is built on, and add it to the move's `gives`."""
    nothing_else: list[Option[tuple[()]]] = []
    benefit = yield from quick_benefit(BENEFITS, "What does the venue grant there?", nothing_else, rulebook.UNLOCKS)
    return {"gives": (*move["gives"], benefit)} if benefit else {}


def genres(table: Table, move: Move) -> Options:
    """Offer the genres for an artist. Unless the booking is free, show each one's volume as a cost multiplier."""
    volumes = {genre: None if move["free"] else volume_if_known(table, genre) for genre in table.setup.genres}
    return [Option(genre_name(genre), {"genre": genre}, f"cost ×{by}" if by else "") for genre, by in volumes.items()]


def faces(table: Table, move: Move) -> Options:
    return [Option(FACE * faces or "none", {"hype": faces}, key=str(faces)) for faces in range(_MOST_FACES + 1)]


def stars(table: Table, move: Move) -> Options:
    """Offer the sizes of the player's stages that have an open slot."""
    player = player_after_fader(table, move)
    sizes = sorted({player.boards[board - 1].stars for board, _ in open_slots(player)})
    if move["using"] == ANY_SLOT:  # any tile will do, and its stars are remembered with its name
        sizes = list(rulebook.STAGE_TILES)
    return [Option("★" * size, {"stars": size}, key=str(size)) for size in sizes]


def slots(table: Table, move: Move) -> Options:
    """Offer the time slots that the artist may take. Hotkeys are slot numbers, or letters if several boards fit."""
    player, kind = player_after_fader(table, move), move["using"] or "book"
    empty = open_slots(player, any_slot=True)
    places = [
        (board, slot) for board, slot in empty if not slot_breaches(player, move.but(board=board, slot=slot), kind)
    ]
    is_one_board, letters = len({board for board, _ in places}) == 1, iter(ascii_lowercase)
    options: Options = []
    for board, slot in places:
        size, label, key = player.boards[board - 1].stars, time_of_day(slot), str(slot)
        if not is_one_board:
            label, key = f"board {board} {'★' * size} {time_of_day(slot)} {slot}", next(letters, "")
        multiplier = table.box.known(("lineups", str(size), "hype")).at(slot)
        hint = "" if multiplier is None else f"hype ×{multiplier}"
        if "genre" in move.values and clashing_genres(table, player, move["genre"], slot):
            hint = f"{hint} ⚠ clash".strip()
        options.append(Option(label, {"slot": slot, "board": board}, hint, key))
    return options


def category(table: Table, move: Move) -> Flow[Values]:
    """Ask for a project's category. The known ones are offered with their surcharges, and a new one can be typed."""
    field, player = move.verb.by_name["category"], table.state.players[table.seat_of(move.player)]
    kind, prompt = field.kind, f"{move.player} · {field.prompt}"
    assert isinstance(kind, Name)
    surcharges = {name: price_for(player, name) for name in kind.known(table)}
    if options := [Option(kind.say(name), name, f"+{extra}" if extra else "") for name, extra in surcharges.items()]:
        return {"category": (yield from picked_or_typed(kind, prompt, options, "A new one…", table, id=""))}
    return {"category": (yield from ask(kind, prompt, table, id=""))}


def fees(table: Table, move: Move) -> Options:
    """Offer the fees of the market positions. To complete a project, add the total prices and "from the hand"."""
    if move.verb.name != "project":
        return [number_option("fee", fee) for fee in FEES]
    player = player_after_fader(table, move)
    prices = {fee: f"={price_for(player, move['category'], move['cost'], fee)}" for fee in FEES}
    options: Options = [number_option("fee", fee, price) for fee, price in prices.items()]
    if player.hand:
        options.append(Option("from the hand", {"fee": 0, "hand": True}, prices[0], key="h", id="hand"))
    return options


def sales(table: Table, move: Move) -> Options:
    counts = range(min(player_after_fader(table, move).hand + 1, _MOST_SOLD) + 1)
    return [number_option("count", sold, earnings_hint(table, move.but(count=sold))) for sold in counts]


def claims(table: Table, move: Move) -> Options:
    """Offer the speed objectives that the player could claim, except those whose goal they are known to miss."""
    seat = table.seat_of(move.player)
    return [
        Option(printed_name(name), {"id": name}, f"{card.next_vp} VP")
        for name, card in table.state.objectives.items()
        if card.is_open_to(seat) and objectives.has_met_goal(table, card, seat) is not False
    ]


def describe_objective(table: Table, move: Move) -> Flow[Values]:
    """Ask for a new objective's type, what it counts and its goal, and derive a name such as "Most artists".

    If the app cannot count the objective, ask for a name instead.
    """
    if "vp" in move.values or table.setup.depth != "full":
        return {"id": (yield from _objective_name(table, move))}
    card_type = move["type"] or (yield from ask(move.verb.by_name["type"].kind, "Which type of objective?", id="type"))
    measure, goal = (yield from _measure(_MEASURE_PROMPTS[card_type])), None
    if not measure:
        return {"type": card_type, "id": (yield from _objective_name(table, move))}
    if card_type == "speed":
        goal = yield from number(GOAL, f"{capital(MEASURES[measure].many)}: how many complete it?", id="goal")
    name = card_name(measure, goal)
    names = (name if copy == 1 else f"{name} {copy}" for copy in count(1))  # the same name would correct the first
    unused = next(each for each in names if not find(each, table.state.objectives))
    return {"type": card_type, "measure": measure, "goal": goal, "id": unused}


def _measure(prompt: str) -> Flow[str]:
    """Ask what an objective counts. Return a key of `MEASURES`, or "" if the players will count it by hand."""

    def in_group(group: str | None) -> list[Option[str]]:
        return [Option(capital(each.many), key) for key, each in MEASURES.items() if each.group == group]

    groups: list[Option[str]] = [Option(f"{title}…", group) for group, title in _MEASURE_GROUPS.items()]
    by_hand = Option("Something else", "", "counted by hand", key="x", id="by_hand")
    picked = yield from choose(prompt, keyed([*in_group(None), *groups, by_hand]), id="measure")
    if picked not in _MEASURE_GROUPS:
        return picked
    return (yield from choose(f"{_MEASURE_GROUPS[picked]}: what is counted?", in_group(picked), id=f"measure {picked}"))


def _objective_name(table: Table, move: Move) -> Flow[str]:
    places = [Option(name, name) for name in ("A1", "A2", "B1", "B2") if not find(name, table.state.objectives)]
    return picked_or_typed(Name("objective"), move.verb.by_name["id"].prompt, places, "Another…", id="")
