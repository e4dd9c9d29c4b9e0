"""What a receipt tells the players: how to move each piece, and the rules that it explains once."""

from collections.abc import Callable

from companion.core.receipts import NetChange, Wording, Wordings
from companion.core.text.english import counted, ordinal, printed_name, some
from companion.fest import ledger, rulebook
from companion.fest.refresh import MARKET, REFRESH
from companion.fest.rulebook import CONSTRUCTIONS, DISCARD_PRICE, REPEAT_SURCHARGE, SALE_PRICE, genre_name

Words = tuple[str, str] | None
_IF_FROM_MARKET = "If from the market, pay no price, and refill it after your turn"


def _way(change: NetChange, unit: str) -> str:
    """Say how far a piece moves, such as "up one line" or "down 2 steps"."""
    far = f"one {unit}" if abs(change.moved) == 1 else counted(abs(change.moved), unit)
    return f"up {far}" if change.moved > 0 else f"down {far}"


def _to_printed(change: NetChange) -> str:
    """Return ", to 3" if the piece arrives at another printed number, and otherwise ""."""
    was, now = (str(value).rstrip("+") for value in (change.before, change.after))
    return f", to {now}" if now.isdecimal() and now != was else ""


def _money(change: NetChange) -> Words:
    paid, taken, now = change.lost, change.gained, change.after
    if paid and taken:
        result = f"move your money to {now}" if change.moved else f"your money stays at {now}"
        return f"Pay {paid} and take {taken}: {result}", f"pay {paid}, take {taken} (now {now})"
    if paid:
        return f"Pay {paid}: move your money to {now}", f"pay {paid} (now {now})"
    if taken:
        return f"Take {taken}: move your money to {now}", f"take {taken} (now {now})"
    return f"Move your money to {now}", f"move money to {now}"


def _artist(change: NetChange) -> Words:
    """Name the lineup board by its stars if the key ends with them, and otherwise by its number."""
    _, number, slot, *stars = change.key.split(".")
    board = f"{stars[0]}-star" if stars else ordinal(int(number))
    where, short = (f"slot {slot} of {whose} {board} lineup board" for whose in ("your", "the"))
    if change.after == "empty":
        return f"Return the {change.before} artist from {where} to the market", f"take the artist off {short}"
    artist = change.item or change.after
    return f"Lay the {artist} artist on {where}, cost side down", f"lay the artist on {short}, cost side down"


def _construction(change: NetChange) -> Words:
    name = f"{CONSTRUCTIONS[change.key.partition('.')[2]]} construction"
    tiles = some(abs(change.moved), name)
    if change.moved > 0:
        picked = f"the {name}" if change.moved == 1 else tiles
        return (
            f"Lay {picked} in your venue, cost side down",
            f"lay {tiles} in the venue, cost side down",
        )
    return f"Return {tiles} from your venue to the market", f"remove {tiles}"


def _stage(change: NetChange) -> Words:
    stages = some(abs(change.moved), f"{change.item}-star stage")
    if change.moved > 0:
        return (
            f"Put {stages} in your venue, over a stage mark. Take its lineup board",
            f"put {stages} over a stage mark, and take its lineup board",
        )
    return f"Return {stages} and its lineup board", f"return {stages} and its lineup board"


def _project(change: NetChange) -> Words:
    cards = some(abs(change.moved), f"{change.item} project")
    if change.moved > 0:
        cards = f"the {change.item} project" if change.moved == 1 else cards
        return f"Lay {cards} face up by your board", f"lay {cards} face up"
    return f"Return {cards} to where it came from", f"return {cards}"


def _hand(change: NetChange) -> Words:
    """Say where each project comes from or goes. The rulebook leaves the source of a benefit's to the player aid."""
    if not change.steps:  # an undo or a correction
        cards = counted(int(change.after), "project")
        return f"Put the project cards back as they were, with {cards} in your hand", f"go back to {cards} in hand"
    sentences: list[str] = []
    afterwards = []
    for by, why in change.steps:
        cards = some(abs(by or 0), "project")
        if why == ledger.TAKEN:
            sentences.append(
                f"{'Also take' if sentences else 'Take'} the project that you chose from the market into your hand"
            )
        elif why == ledger.SOLD:
            sentences.append(f"Put {cards} from your hand on the discard pile")
        elif not why:
            sentences.append(f"Take {cards} {'into' if change.moved > 0 else 'out of'} your hand")
        elif why == ledger.COMPLETED:
            sentences.append("Take the completed project out of your hand")
        else:
            sentences.append(f"Take {cards} into your hand for free, from where your player aid says")
            afterwards = [_IF_FROM_MARKET]
    short = ", then ".join(each[0].lower() + each[1:] for each in sentences).replace("your hand", "hand")
    return (". ".join([*sentences, *afterwards]), short) if sentences else None


def _knob(change: NetChange) -> Words:
    knob = f"{genre_name(change.key.partition('.')[2])} knob {_way(change, 'line')}"
    return f"Turn the {knob}{_to_printed(change)}", f"turn {knob}"


def _hype(change: NetChange) -> Words:
    if change.after == 0:
        return "Move your hype back to the start", "move hype to the start"
    return f"Move your hype to {change.after}", f"move hype to {change.after}"


def _track(name: str) -> Wording:
    def words(change: NetChange) -> Words:
        way = _way(change, "step")
        return f"Move your {name} cube {way}{_to_printed(change)}", f"move {name} cube {way}"

    return _if_moved(words)


def _unlock(opens: str, icon: str) -> Wording:
    def words(change: NetChange) -> Words:
        if change.moved > 0:
            return (
                f"Move your unlock token for the {opens} from the {icon} to your board",
                f"take the unlock token off the {icon}",
            )
        return f"Put your unlock token for the {opens} back on the {icon}", f"put the unlock token back on the {icon}"

    return _if_moved(words)


def _sponsors(change: NetChange) -> Words:
    return f"Move your sponsor counter to {change.after}", f"move sponsor counter to {change.after}"


def _venue(change: NetChange) -> Words:
    return (
        f"Your constructions now score {counted(int(change.after), 'point')}",
        f"constructions now score {change.after}",
    )


def _claim(change: NetChange) -> Words:
    return (
        f"Put a spare cube below “{change.item}”, on the first free space from the left",
        f"put a cube below “{change.item}”",
    )


def _markers(change: NetChange) -> Words:
    if change.moved < 0:
        return (
            f"Take {change.item}'s marker off {printed_name(change.key.partition('.')[2])}",
            f"take {change.item}'s marker off the objective",
        )
    return f"Put the {change.figure} in this order: {change.after}", f"order the {change.figure}: {change.after}"


def _fader(change: NetChange) -> Words:
    if change.after == 0 and change.reasons == REFRESH:
        return (
            f"Put the {change.figure} back on its start",
            f"move {change.figure} back to start",
        )
    way = "back to its start" if change.after == 0 else _way(change, "space")
    return f"Move the {change.figure} {way}", f"move {change.figure} {way}"


def _if_moved(words: Callable[[NetChange], Words]) -> Wording:
    return lambda change: words(change) if change.moved else None


WORDINGS: Wordings = {
    "money": _money,
    MARKET: lambda change: (change.item, "first fill the construction market"),
    "lineups": _artist,
    "constructions": _construction,
    "boards": _if_moved(_stage),
    "hand": _hand,
    "projects": _if_moved(_project),
    "knobs": _if_moved(_knob),
    "hype": _hype,
    **{track: _track(name) for track, name in rulebook.TRACKS.items()},
    "slots": _unlock("top time slots", "lock"),
    "mud": _unlock("mud", "shovel"),
    "sponsors": _sponsors,
    "claim": _claim,
    "objectives": _markers,
    "faders": _if_moved(_fader),
    "master": _fader,
    "venue": _venue,
    "counts": lambda change: None,
}

UNDOING = {
    "refill construction": "If you refilled the construction market, put those tiles back in the bag",
    "refill artist": "If you refilled the artist market, put those tiles back in the bag",
    "refill project": "If you refilled the project market, put those cards back on the deck, and the rest as they lay",
}

EXPLANATIONS = {
    "over": "The festival with the most victory points (VP) wins.",
    "end": "The master fader is at the top, so the game ends with this round.",
    "refresh": "At a refresh all get income, and the game is a step nearer its end.",
    "slots": "You may now book artists in the top slot of your lineup boards.",
    "mud": "You may now build on the mud in your venue.",
    "skip": "A free action that you cannot use pays your ticket price instead.",
    "objective": "A speed objective is a race: the first cube on it scores the most.",
    "volume": "The higher a genre's volume, the more its artists cost and score.",
    "stage": "A stage is free, but loses you points if you book no artist on it.",
    "collect": f"You collect your attendance plus your ticket price, and at least {rulebook.LEAST_COLLECTED}.",
    "sale": f"Each project sells for {SALE_PRICE}. The others may then sell theirs for {DISCARD_PRICE}.",
    "project": f"Projects of different categories score more. A repeat costs {REPEAT_SURCHARGE} extra.",
    "stereo": "You get your ticket price when others build a stage or collect.",
    "sponsors": "Sponsors pay you whenever the artist or project fader reaches its top.",
    "hype": "You get the benefit of the space where your hype stops, and no other.",
    "tracks": "Only the lowest of your amenities, attendance and ticket price scores.",
    "free": "The free action itself costs nothing, and moves no further fader.",
    "construction": "Some artists and projects need certain constructions in your venue.",
    "fader": "A fader that stops beside a benefit gives it to whoever moved it.",
}
"""Each fits one line of the terminal."""
