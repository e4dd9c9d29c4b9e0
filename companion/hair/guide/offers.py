"""The legal answers to a move's fields, and what each would earn, for guided entry."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.core.benefits import Benefit
from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.replay import apply, attempt
from companion.core.text.english import capital, counted
from companion.guide.pickers import finish_gain
from companion.guide.steps import Flow, Option, choose
from companion.hair import flyers, shows, sums
from companion.hair.box import BENEFITS, TOKENS
from companion.hair.dice import is_once, works_at
from companion.hair.state import Band, Table, dice_spaces, place_name

_OUTCOMES = {**sums.QUALITIES, **sums.RESULTS}
_MOST_SPENT = 2 * sums.MAX_VOLUME
TOKEN_KINDS = [Option(capital(sort.label) + "…" * bool(sort.usual), kind) for kind, sort in TOKENS.items()]


def band_of(table: Table, move: Move) -> Band:
    return table.state.bands[table.seat_of(move.player)]


def location_of(table: Table, move: Move) -> str | None:
    """None for a Show whose level the box does not know yet."""
    if move.verb.name != "show":
        return move.verb.name
    card = move["card"] or ""
    level = table.box.get("shows", card, "level")
    return card if card in sums.VENUES else level and str(level)


def is_full(table: Table, location: str) -> bool:
    spaces = dice_spaces(table, location)
    return spaces is not None and sum(die.space is not None for die in table.state.dice.get(location, ())) >= spaces


def in_a_hurry(table: Table, move: Move) -> bool:
    return move["card"] in sums.VENUES


def boosts_wait(table: Table, move: Move) -> bool:
    return bool(table.state.boosts.get(location_of(table, move) or ""))


def flyers_found(table: Table, move: Move) -> bool:
    return any(gain.kind == "flyers" for token in move["found"] for bundle in token for gain in bundle)


def has_rolled(table: Table, move: Move) -> bool:
    return band_of(table, move).rolled is not None


def is_occupied(table: Table, move: Move) -> bool:
    return any(
        die.seat != table.seat_of(move.player) for die in table.state.dice.get(location_of(table, move) or "", ())
    )


def has_groupie(table: Table, move: Move) -> bool:
    return bool(band_of(table, move).groupies and location_of(table, move) in table.state.dice)


def rocker_unknown(table: Table, move: Move) -> bool:
    return move["rocker"] not in band_of(table, move).rockers


def usable(table: Table, move: Move) -> list[Option]:
    band, location = band_of(table, move), location_of(table, move) or ""
    gear = [
        name for name in band.gear if is_once(table.box, name) and works_at(table.box.get("gear", name, "at"), location)
    ]
    talents = [talent.name for talent in band.talents if talent.once and works_at(talent.at, location)]
    return [Option(name, {"use": (*move["use"], name)}) for name in dict.fromkeys([*gear, *talents])]


def can_use(table: Table, move: Move) -> bool:
    return bool(usable(table, move))


def _completed(move: Move) -> Move:
    """The placement with a stand-in for each answer that is still to come, so that it can be tried."""
    if move.verb.name == "gear" and not move["name"]:
        return move.but(name="roadie")
    if move.verb.name == "show" and move["card"] in sums.VENUES and not move["result"]:
        return move.but(result="sucked")
    return move


def _earnings(table: Table, move: Move) -> str:
    """What a placement brings, found by making it on a copy of the table. Empty while the box lacks what it needs."""
    after = table.copy()
    try:
        receipt = apply(after, _completed(move))
    except CompanionError:
        return ""
    parts = [] if move.verb.name == "show" and in_a_hurry(table, move) else [_OUTCOMES.get(receipt.outcome, "")]
    seat = table.seat_of(move.player)
    if move.verb.name == "practice":
        parts = [f"{after.state.bands[seat].volume - table.state.bands[seat].volume:+}"]
    elif move.verb.name == "print":
        printed = after.state.count_owed(seat, "flyers") - table.state.count_owed(seat, "flyers")
        parts = [counted(printed, "Flyer")]
    elif move.verb.name == "party":
        waiting = table.state.boosts["party"] - len(move["found"])
        boosts = after.state.count_owed(seat, "boosts") - table.state.count_owed(seat, "boosts")
        parts = [counted(boosts - waiting, "Boost")]
        if waiting:
            parts.append(f"+{waiting} waiting")
    if drama := after.state.bands[seat].drama - table.state.bands[seat].drama:
        parts.append("+Drama" if drama == 1 else f"+{drama} Drama")
    return " ".join(filter(None, parts))


def dice(table: Table, move: Move) -> list[Option]:
    rolled = band_of(table, move).rolled
    faces = sorted(set(rolled)) if rolled and not move["was"] else range(1, 7)
    return [Option(str(die), {"die": die}, _earnings(table, move.but(die=die))) for die in faces]


def spends(table: Table, move: Move) -> list[Option]:
    """Nothing, and each least amount that buys a better line of the chart; with no chart, all that the band can pay."""
    grades: dict[int, str] = {}
    for spend in range(0, _MOST_SPENT + 1, sums.VOLUME_PER_POINT):
        receipt = attempt(table, _completed(move.but(spend=spend)))
        if spend and (receipt.error or any(breach.rule == "volume" for breach in receipt.breaches)):
            break
        grades[spend] = _OUTCOMES.get(receipt.outcome, "")
    if move.verb.name == "show" and in_a_hurry(table, move):
        return [Option(str(spend), {"spend": spend}, partial=True) for spend in grades]
    least = {grade: spend for spend, grade in reversed(grades.items())}
    return [Option(str(spend), {"spend": spend}, grade) for spend, grade in grades.items() if least[grade] == spend]


def may_play(table: Table, band: Band, venue: str) -> bool:
    return (
        not shows.lacks_sticker(band, venue)
        and venue not in band.visited
        and (band.groupies > 0 or not is_full(table, venue))
    )


def cards(table: Table, move: Move) -> list[Option]:
    """The Shows that the band could play, paying or spending a Groupie where it must."""
    band, options = band_of(table, move), []
    for card in [*table.box.names("shows"), *sums.VENUES]:
        venue = location_of(table, move.but(card=card))
        if venue and (not may_play(table, band, venue) or card not in (venue, table.state.shows.get(venue, card))):
            continue
        to_play = table.box.get("shows", card, "play")
        price = (
            None if to_play is None or shows.qualifies(band, to_play) else shows.price_to_play(table.box, card) or 99
        )
        if price is None or price <= band.volume:
            groupie = bool(venue and is_full(table, venue))
            hint = [sums.LOCATIONS[venue].split()[1]] * (card != venue) if venue else []
            hint += [f"pay {price}"] * bool(price) + ["Groupie"] * groupie
            label = f"{sums.LOCATIONS[card]}: result only" if card == venue else card
            options.append(
                Option(label, {"card": card, "pay": bool(price) or None, "groupie": groupie or None}, " ".join(hint))
            )
    return options


def finish_token(table: Table, kind: str) -> Flow[Benefit]:
    return (((yield from finish_gain(BENEFITS.gains, kind, table)),),)


def found(table: Table, move: Move) -> Flow[dict[str, Any]]:
    """Each waiting token, and at a venue where its Flyers go, since they count for the score."""
    location = location_of(table, move) or ""
    count = table.state.boosts[location]
    tokens: list[Benefit] = []
    for number in range(1, count + 1):
        prompt = f"{move.player} · Boost token {number} of {count} waiting at {sums.LOCATIONS[location]}?"
        tokens.append((yield from finish_token(table, (yield from choose(prompt, TOKEN_KINDS)))))
    values: dict[str, Any] = {"found": tuple(tokens)}
    printed = sum(gain.amount for token in tokens for gain in token[0] if gain.kind == "flyers") * (
        location in sums.VENUES
    )
    for _ in range(min(printed, sums.FLYER_SPACES)):
        trial, before = table.copy(), values.get("post", ())
        try:
            apply(trial, move.but(**values))
        except CompanionError:
            break
        if postings := flyers.open_postings(trial, table.seat_of(move.player)):
            options = flyers.as_options(postings)
            values["post"] = (*before, (yield from choose(f"{move.player} · Post the token's Flyer where?", options)))
    return values


def shares(rating: str) -> Callable[[Table, Move], Sequence[Option]]:
    """What a raise can give one rating, so that the ratings after it can take the rest."""

    def offer(table: Table, move: Move) -> list[Option]:
        room = {name: sums.PICK_SPACES - picks for name, picks in band_of(table, move).picks.items()}
        others = [name for name in room if name != rating]
        left = min(sums.RAISE_SPACES, sum(room.values())) - sum(move[name] for name in others)
        later = sum(room[name] for name in others if name not in move.values)
        picks = sums.PICK_SPACES - room[rating]
        counts = range(max(0, left - later), min(left, room[rating]) + 1)
        return [
            Option(str(count), {rating: count}, f"rating {sums.rating(picks + count)}", partial=True)
            for count in counts
        ]

    return offer


def fees(table: Table, move: Move) -> list[Option]:
    return [Option(str(fee), {"fee": fee}) for fee in range(min(band_of(table, move).volume, 9) + 1)]


def posted(table: Table, move: Move) -> list[Option]:
    return [
        Option(f"{table.name(owner)}'s at {place_name(place)}", {"place": flyers.Posting(place, table.name(owner))})
        for place in table.state.flyers
        for owner in dict.fromkeys(table.state.tops(place))
    ]
