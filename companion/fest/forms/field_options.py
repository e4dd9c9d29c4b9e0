"""The answers that forms offer for the fields of Fest Season's moves, each with its price or its effect."""

from dataclasses import replace
from itertools import count
from string import ascii_lowercase

from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.replay import apply, attempt
from companion.core.text.english import capital, counted, ordinal, printed_name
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
from companion.forms.cards import Unfinished, Values
from companion.forms.fields import Answers, number_option
from companion.forms.pickers import ask, picked_or_typed, quick_benefit
from companion.forms.steps import KEYS_ONLY, Flow, Option, Step, choose, keyed, with_detail, with_each_step

GOAL = Number(1, usual=range(1, 13))
FEES = range(-3, 4)
HYPE_CHOICE = Option[object](
    "1 or 2 hype, as you choose", BENEFITS.parse("hype:1/hype:2"), key="h", icon="hype", id="hype choice"
)
_COSTS_OFFERED = {"book": range(1, 11), "build": range(2, 13), "project": range(1, 18)}
"""The costs that fit on each verb's card. Any other can be typed, or is under "more…"."""
_FEW = range(1, 4)
_MOST_SOLD = 30
_MOST_FACES, _MOST_FACES_DRAWN = 6, 3
_MEASURE_PROMPTS = {
    "speed": "What must a player have?",
    "end": "The card asks for the most of what?",
}
_MEASURE_GROUPS: dict[MeasureGroup, str] = {
    "by-type": "Construction types",
    "by-genre": "Genres and slots",
    "by-size": "Stage sizes",
    "by-category": "Project categories",
}


def fader_move(table: Table, move: Move) -> Move | None:
    """Return the move of the fader that `move` begins with, or None if it moves no fader."""
    if move.verb.name not in rulebook.FADER_OF or table.state.moved or move.values.get("free"):
        return None
    return table.verbs["fader"](move.player, fader=rulebook.FADER_OF[move.verb.name])


def player_after_fader(table: Table, move: Move) -> Player:
    """Return the moving player's state after the benefit of the fader that `move` moves. `table` is not changed."""
    seat = table.seat_of(move.player)
    if (fader := fader_move(table, move)) is None:
        return table.state.players[seat]
    trial = table.copy()
    try:
        apply(trial, fader)
    except CompanionError:
        return table.state.players[seat]
    return trial.state.players[seat]


def earnings(table: Table, move: Move) -> int | None:
    """Try a move, and return the money that it would earn, or None if that is not known."""
    receipt = attempt(table, move)
    return None if receipt.error else ledger.earned(receipt, move.player)


def earnings_hint(table: Table, move: Move) -> str:
    earned = earnings(table, move)
    return "" if earned is None else f"get {earned}"


def constructions(table: Table, move: Move) -> Answers:
    """Offer each category of construction twice: plain, and as an amenity, which the tile shows by a "!"."""
    plain: Answers = [
        Option(label, {"category": name, "amenity": None}, id=name) for name, label in CONSTRUCTIONS.items()
    ]
    return plain + [
        Option(f"{label} !", {"category": name, "amenity": True}, "amenity", key=key, icon=name, id=f"{name} amenity")
        for (name, label), key in zip(CONSTRUCTIONS.items(), ascii_lowercase, strict=False)
    ]


def costs(table: Table, move: Move) -> Answers:
    """Offer the usual costs of a tile or a card, with those barred that the player cannot afford."""
    player, verb = player_after_fader(table, move), move.verb.name
    volume = volume_if_known(table, move["genre"]) if move.values.get("genre") else None

    def lowest_price(cost: int) -> int:
        if verb == "project":
            return price_for(player, move["category"] or "", cost, move.values.get("fee", min(FEES)))
        return rulebook.artist_price(cost, volume) if volume else cost

    return [
        replace(
            number_option("cost", cost, partial=True),
            is_barred=lowest_price(cost) > player.money and not table.is_what_if,
        )
        for cost in _COSTS_OFFERED[verb]
    ]


def few(name: str, table: Table, move: Move) -> Answers:
    """Offer each digit for the field `name`, by one key. A phone draws those that fit in one row."""
    digits: Answers = [
        Option(str(each), {name: each}, key=str(each), part="" if each in _FEW else KEYS_ONLY, id=str(each or "zero"))
        for each in range(10)
    ]
    return [Option("none", {name: 0}, key="n", id="0"), *digits]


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
    """Ask for one more benefit that the venue gives for the place that is built on."""
    given = move["gives"]

    def with_no(step: Step[object]) -> Step[object]:
        if step.id:  # a later question, such as the amount
            return step
        step = replace(step, hint="")
        nothing, *gains = step.options
        if given:
            done = Option[object]("That is all", None, key="n", part=KEYS_ONLY, id="done")
            return replace(step, options=[done, *gains, replace(nothing, label="Clear it")], default=0)
        return replace(step, options=[replace(nothing, label="No benefit", key="n"), *gains])

    question = quick_benefit(BENEFITS, move.verb.by_name["gives"].prompt, list[Option[None]](), rulebook.UNLOCKS)
    benefit = yield from with_each_step(question, with_no)
    return Unfinished(gives=(*given, benefit)) if benefit else {"gives": given if benefit is None else ()}


def genres(table: Table, move: Move) -> Answers:
    """Offer the genres for an artist. Unless the booking is free, show each one's volume as a cost multiplier."""
    volumes = {genre: None if move["free"] else volume_if_known(table, genre) for genre in table.setup.genres}
    return [
        Option(genre_name(genre), {"genre": genre}, f"cost ×{by}" if by else "", icon="-", id=genre)
        for genre, by in volumes.items()
    ]


def faces(table: Table, move: Move) -> Answers:
    options: Answers = []
    for faces in range(_MOST_FACES + 1):
        part = KEYS_ONLY if faces > _MOST_FACES_DRAWN else ""
        options.append(Option(FACE * faces or "none", {"hype": faces}, key=str(faces), part=part, id=str(faces)))
    return options


def sizes(table: Table, move: Move) -> Answers:
    return [Option("★" * size, {"stars": size}, key=str(size), id=str(size)) for size in rulebook.STAGE_TILES]


def stars(table: Table, move: Move) -> Answers:
    """Offer an artist's stage sizes. Those are barred that fit no open slot, or not the slot that is picked."""
    if move["using"] == ANY_SLOT:  # any tile will do, and its stars are remembered with its name
        return sizes(table, move)
    player = player_after_fader(table, move)
    fitting = {player.boards[board - 1].stars for board, _ in open_slots(player) if move["board"] in (None, board)}
    return [replace(option, is_barred=option.value["stars"] not in fitting) for option in sizes(table, move)]


def slots(table: Table, move: Move) -> Answers:
    """Offer the time slots on the boards that fit the artist. Keys are slot numbers, or letters for several boards."""
    player, kind = player_after_fader(table, move), move["using"] or "book"
    sizes = {number: board.stars for number, board in enumerate(player.boards, 1)}
    stars = None if kind == ANY_SLOT else move["stars"]
    boards = [number for number, size in sizes.items() if stars in (None, size)] or list(sizes)
    places = [(board, slot) for board in boards for slot in rulebook.SLOTS]
    is_open = {
        (board, slot): not slot_breaches(player, move.but(board=board, slot=slot, stars=stars or sizes[board]), kind)
        for board, slot in places
    }
    is_one_board, letters = len({board for board, slot in places if is_open[board, slot]}) == 1, iter(ascii_lowercase)
    options: Answers = []
    for board, slot in places:
        label, values = f"slot {slot}", {"slot": slot, "board": board}
        if len(boards) > 1:
            label = f"{'★' * sizes[board]} {label}"
        if list(sizes.values()).count(sizes[board]) > 1:
            label = f"board {board} {label}"
        option: Option[Values] = Option(label, values, icon=time_of_day(slot), id=f"{board} {slot}")
        if is_open[board, slot]:
            key = str(slot) if is_one_board else next(letters, "")
            options.append(replace(option, hint=_slot_hint(table, move, player, sizes[board], slot), key=key))
        elif stars or len(boards) == 1:
            is_taken = slot in player.boards[board - 1].artists
            why = "locked" if player.is_locked(slot) else ""
            options.append(replace(option, hint="taken" if is_taken else why, is_barred=True))
    return options


def _slot_hint(table: Table, move: Move, player: Player, stars: int, slot: int) -> str:
    multiplier = table.box.known(("lineups", str(stars), "hype")).at(slot)
    hints = [time_of_day(slot)] if multiplier is None else [f"{time_of_day(slot)}, hype ×{multiplier}"]
    if move["genre"] and clashing_genres(table, player, move["genre"], slot):
        hints.append("⚠ clash: no points")
    return " ".join(hints)


def category(table: Table, move: Move) -> Flow[Values]:
    """Ask for a project's category. The known ones are offered with their surcharges, and a new one can be typed."""
    field, player = move.verb.by_name["category"], table.state.players[table.seat_of(move.player)]
    kind = field.kind
    assert isinstance(kind, Name)
    known = list(kind.known(table))
    just_named = [move["category"]] if move["category"] and not find(move["category"], known) else []
    hints = {name: _category_hint(table, player, name) for name in (*known, *just_named)}
    if options := [Option(kind.say(name), name, hint) for name, hint in hints.items()]:
        how, question = (
            "Pick the same icon, if it is listed.",
            picked_or_typed(kind, field.prompt, options, "A new one…", table, id=""),
        )
    else:
        how, question = "Type any word for this icon, such as Food.", ask(kind, field.prompt, table, id="")
    return {"category": (yield from with_detail([f"Cards of one category share an icon. {how}"], question))}


def _category_hint(table: Table, player: Player, category: str) -> str:
    """Return what a repeat costs or, for a category that is new to the player, whose card shows its icon."""
    if extra := price_for(player, category):
        return f"{extra} extra"
    for owner in table.state.players:
        if completed := find(category, owner.projects):
            return f"like {owner.name}'s {ordinal(1 + owner.projects.index(completed))}"
    return ""


def fees(table: Table, move: Move) -> Answers:
    """Offer what a market space can show. A project that is completed may come from the hand instead."""
    is_completed = move.verb.name == "project"
    options: Answers = []
    for fee in sorted(FEES, reverse=True):
        label = f"pay {fee}" if fee > 0 else f"get {-fee}"
        values = {"fee": fee, "hand": None} if is_completed else {"fee": fee}
        options.append(Option(label if fee else "nothing", values, is_number=True, id=str(fee)))
    if is_completed:
        has_none = not player_after_fader(table, move).hand
        options.insert(0, Option("From my hand", {"fee": 0, "hand": True}, key="h", is_barred=has_none, id="hand"))
    return options


def sales(table: Table, move: Move) -> Answers:
    counts = range(min(player_after_fader(table, move).hand + 1, _MOST_SOLD) + 1)
    return [number_option("count", sold, earnings_hint(table, move.but(count=sold)) if sold else "") for sold in counts]


def claims(table: Table, move: Move) -> Answers:
    """Offer the speed objectives that the player could claim, except those whose goal they are known to miss."""
    seat = table.seat_of(move.player)
    return [
        Option(printed_name(name), {"id": name}, counted(card.next_vp or 0, "point"))
        for name, card in table.state.objectives.items()
        if card.is_open_to(seat) and objectives.has_met_goal(table, card, seat) is not False
    ]


def objective_types(table: Table, move: Move) -> Answers:
    return [
        Option("Speed", {"type": "speed"}, "first to reach a goal", id="speed"),
        Option("End of game", {"type": "end", "goal": None}, "most at the end", id="end"),
    ]


def measure(table: Table, move: Move) -> Flow[Values]:
    """Ask what an objective counts: a key of `MEASURES`, or None if the players will count it by hand."""

    def in_group(group: str | None) -> list[Option[str]]:
        return [Option(capital(each.many), key) for key, each in MEASURES.items() if each.group == group]

    groups: list[Option[str]] = [Option(f"{title}…", group) for group, title in _MEASURE_GROUPS.items()]
    by_hand = Option("Something else", "", "you count it", key="x", id="by_hand")
    prompt = _MEASURE_PROMPTS[move["type"] or "end"]
    picked = yield from choose(prompt, keyed([*in_group(None), *groups, by_hand]), id="")
    if picked in _MEASURE_GROUPS:
        picked = yield from choose(f"{_MEASURE_GROUPS[picked]}: what is counted?", in_group(picked), id=picked)
    return {"measure": picked} if picked else {"measure": None, "goal": None}


def proposed_name(table: Table, move: Move) -> str:
    """Return an unused name for an objective: one such as "Most artists", or else its place on the board."""
    names = [move["place"]] if move["place"] else _places(table) or ["Objective"]
    if move["measure"] and (move["goal"] or move["type"] == "end"):
        names = [card_name(move["measure"], move["goal"])]
    copies = (names[0] if copy == 1 else f"{names[0]} {copy}" for copy in count(1))
    return next(each for each in copies if not find(each, table.state.objectives))  # the same would correct the first


def objective_name(table: Table, move: Move) -> Flow[Values]:
    places, prompt = [Option(name, name) for name in _places(table)], move.verb.by_name["id"].prompt
    return {"id": (yield from picked_or_typed(Name("objective"), prompt, places, "Another…", id=""))}


def _places(table: Table) -> list[str]:
    """Return the places for objectives on the board that no objective is named after yet."""
    return [name for name in objectives.PLACES if not find(name, table.state.objectives)]
