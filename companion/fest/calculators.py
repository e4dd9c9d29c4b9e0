"""Fest Season's calculators, which work out one price, income or turn count without a game, and show the steps."""

from collections.abc import Sequence

from companion.core.result import Calculation
from companion.fest import rulebook
from companion.fest import usual_ranges as usual
from companion.fest.chances import chances_of, percent, worth_showing
from companion.fest.master_fader import FaderState

_LEAST_CHANCE_LISTED = 1e-6


def artist(cost: int, volume: int, hype: int, multiplier: int = 1) -> Calculation:
    price, spaces = rulebook.artist_price(cost, volume), rulebook.artist_hype(hype, multiplier)
    answer, working = f"Price {price}", [f"Price {price} = cost {cost} × volume {volume}"]
    if hype:
        answer += f", hype {spaces}"
        working.append(f"Hype {spaces} = {hype} faces × {multiplier}")
    surprises = [
        *usual.COST.surprises(cost),
        *usual.VOLUME.surprises(volume),
        *usual.FACES.surprises(hype),
        *usual.MULTIPLIER.surprises(multiplier),
    ]
    return Calculation(answer, {"price": price, "hype": spaces}, working, surprises)


def project(cost: int, fee: int, same: int) -> Calculation:
    price = rulebook.project_price(cost, fee, same)
    working = [f"Price {price} = {rulebook.project_working(cost, fee, same)}"]
    surprises = usual.COST.surprises(cost) + usual.FEE.surprises(fee) + usual.SAME_CATEGORY.surprises(same)
    return Calculation(f"Price {price}", {"price": price}, working, surprises)


def collect(attendance: int, ticket: int) -> Calculation:
    money = rulebook.collected(attendance, ticket)
    working = [f"Money {money} = {rulebook.collect_working(attendance, ticket)}"]
    tracks = usual.TRACK_VALUES
    surprises = [*tracks["attendance"].surprises(attendance), *tracks["ticket"].surprises(ticket)]
    return Calculation(f"Money {money}", {"money": money}, working, surprises)


def turns(fader_state: FaderState, names: Sequence[str] = ()) -> Calculation:
    """Calculate the turns left, in all and for each player. Without `names`, players are "seat 1", "seat 2"…"""
    each_line = "{name} {min} to {max}" if names else "{name} has {min} to {max}"
    names = names or [f"seat {number}" for number in range(1, fader_state.players + 1)]
    left, shares = fader_state.turns_left(), {name: fader_state.turns_of(at) for at, name in enumerate(names)}
    steps = ", ".join(f"{fader} {count}" for fader, count in fader_state.steps.items())
    working = [
        f"Turns left: {left.min} to {left.max}, counting this one and running on to the last seat",
        f"Spaces left for the master fader: {max(0, fader_state.to_go)}. Steps to a refresh: {steps}",
        "Each: " + ", ".join(each_line.format(name=name, **share._asdict()) for name, share in shares.items()),
    ]
    each = []
    for seat, (name, share) in enumerate(shares.items()):
        chances = chances_of(fader_state, seat)
        listed = [entry._asdict() for entry in chances if entry.chance >= _LEAST_CHANCE_LISTED]
        each.append({"name": name, **share._asdict(), "chances": listed or None})
        if len(chances) > 1:
            likely = ", ".join(f"{turns} ({percent(chance)})" for turns, chance in worth_showing(chances))
            working.append(f"Chances for {name}: {likely}")
    return Calculation(f"Turns left {left.span}", {**left._asdict(), "players": each}, working)
