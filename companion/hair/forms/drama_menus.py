"""The menus of the Drama phase."""

from dataclasses import replace
from functools import partial

from companion.core.box import Box
from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.forms.menus import Menu, MenuAction, RunFlow, menu
from companion.forms.move_form import fill, finish
from companion.forms.pickers import finish_gain
from companion.forms.steps import Flow, Option, choose, with_id
from companion.forms.teaching import NewName, pick_card
from companion.hair import moves
from companion.hair.drama import has_emergency_call
from companion.hair.effects import ANYTIME, GIVES, is_described, meets_condition, outcomes_of, places_of
from companion.hair.forms.card_forms import describe_again
from companion.hair.forms.describing import CONDITIONS, as_rows, ask_drama_outcomes, describe_drama
from companion.hair.rulebook import VENUES
from companion.hair.state import Band, Table
from companion.hair.values import BENEFITS, DRAMA_CARD, GAINS

_GO_ON: Option[MenuAction] = Option("Go on to the Flyer rewards", moves.NEXT(), key="0")
_USUAL_LOSSES = ("awesome", "fans", "volume", "song", "gear")
_COLOURS = dict.fromkeys(VENUES, "show") | {ANYTIME: "any"}
"""Maps a Drama condition that has no menu option to the option that lists its cards, such as Venue I to "show"."""
_MOST_HINTS = 4
"""The most Drama cards that a menu lists with their effects. A longer list shows only their names."""


def holders(table: Table) -> list[int]:
    """Return the seats that have a Drama card to resolve, from the start player on."""
    return [seat for seat in table.state.turn_order(table.state.start) if table.state.bands[seat].unresolved_drama]


def card(table: Table, seat: int, *, may_go_on: bool) -> Menu:
    """Ask for the condition on a band's next Drama card. With `may_go_on`, also offer to end the phase."""
    band = table.state.bands[seat]
    options: list[Option[MenuAction]] = []
    for each in CONDITIONS:
        if meets_condition(each.value, band.visited):
            options.append(
                replace(each.holding(RunFlow(partial(_ask_card_that_hit, table, band, each.value))), hint="hits")
            )
        else:
            dodging = moves.DRAMA(band.name, outcome="dodged", at=each.value)
            options.append(replace(each.holding(dodging), hint="dodged"))
    if has_emergency_call(table, band):
        options.append(Option("Emergency Call", moves.EMERGENCY(band.name), key="9"))
    if may_go_on:
        options.append(_GO_ON)
    prompt = f"Drama: {band.name}'s card {band.resolved + 1} of {band.drama}. “If you…”?"
    return menu(prompt, options, id=f"drama {band.name} {band.resolved + 1}")


def after_last_card(table: Table, seat: int | None = None) -> Menu:
    """Return the menu shown once all Drama is resolved: end the phase, or book an effect for `seat` (None asks)."""
    another = Option("A card does more…", RunFlow(partial(_ask_effect, table, table.name(seat))), id="another")
    detail = ["Next, whoever has the most Flyers on top at a location gets a reward."]
    return menu("No Drama card is left to turn over", [_GO_ON, another], detail, id="drama_done")


def _ask_card_that_hit(table: Table, band: Band, condition: str) -> Flow[str]:
    """Ask which Drama card hit the band (known, new or unnamed), and return the move in notation."""
    box, move = table.box, moves.DRAMA(band.name)
    titles = [title for title in box.names("drama") if condition in _colours_of(box, title)]
    has_room = len(titles) <= _MOST_HINTS
    cards = [Option(printed_name(title), title, _say_effects(box, title) if has_room else "") for title in titles]
    others = [Option("No name", move.but(at=condition), "in a hurry", key="-", id="no_name")]
    if has_emergency_call(table, band):
        others.append(Option("Emergency Call", moves.EMERGENCY(band.name), "once a game", key="!"))
    picked = yield from with_id("card", pick_card(DRAMA_CARD, f"It hits {band.name}. Which card is it?", cards, others))
    if isinstance(picked, Move):
        outcomes = () if picked.verb is moves.EMERGENCY else (yield from ask_drama_outcomes("Yes, book it"))
        return (yield from finish(table, picked.but(**as_rows(outcomes)) if outcomes else picked))
    describe = partial(describe_drama, condition=condition)
    if not is_described(box, "drama", picked):
        rows = yield from describe(box, ("drama", picked))
    elif meets_condition(box.get("drama", picked, "at") or "any", band.visited):
        rows = yield from describe_again(box, "drama", picked, describe)
    else:
        note = f"⚠ If so, it misses {band.name} after all."
        rows = yield from describe_again(box, "drama", NewName(picked), describe, note)
    return (yield from finish(table, move.but(card=picked), rows))


def _colours_of(box: Box, title: str) -> list[str]:
    return [_COLOURS.get(place, place) for place in places_of(box.get("drama", title, "at") or "any")]


def _say_effects(box: Box, title: str) -> str:
    return GIVES.say(outcomes_of(box.get("drama", title, "gives"), box.get("drama", title, "loses")))


def _ask_effect(table: Table, name: str | None) -> Flow[str]:
    """Ask what a Drama card does to the band `name`, and return that as a line of notation, or "" for nothing."""
    playing = [Option(band.name, band.name) for band in table.state.bands if not band.has_left]
    name = name or (yield from choose("For whom?", playing, id="player"))
    options: list[Option[str | Move | None]] = [
        *(Option(f"Lose {GAINS[kind].label}", kind) for kind in _USUAL_LOSSES),
        Option("Replace a Rocker", moves.REPLACE(name)),
        Option("New Manager", moves.HIRE(name)),
        Option("A Flyer comes down", moves.UNPOST(name)),
        Option("Lose something else", moves.LOSE(name)),
        Option("Gain something", moves.GAIN(name)),
        Option("Nothing", None, key="-"),
    ]
    picked = yield from choose(f"What does it do to {name}?", options, id="effect")
    if not isinstance(picked, str):
        return (yield from fill(table, picked)) if picked else ""
    benefit = (((yield from with_id("loss", finish_gain(BENEFITS.gains, picked, table))),),)
    return str(moves.LOSE(name, benefits=(benefit,)))
