"""The menus of the Drama phase."""

from dataclasses import replace
from functools import partial
from typing import cast

from companion.core.box import Box
from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.core.values import Name
from companion.forms.menus import Guided, Menu, MenuAction, menu
from companion.forms.move_form import fill
from companion.forms.pickers import finish_gain
from companion.forms.steps import Flow, Option, choose
from companion.forms.teaching import NewName, pick_card, teaching
from companion.hair import moves, rulebook
from companion.hair.drama import may_call
from companion.hair.effects import has_done, is_described
from companion.hair.forms.card_forms import described_anew
from companion.hair.forms.describing import as_rows, conditions, describe_drama, drama_outcomes
from companion.hair.state import Band, Table
from companion.hair.values import ANYTIME, BENEFITS, GIVES, outcomes_of, places_of

_GO_ON: Option[MenuAction] = Option("On to the Flyers", moves.NEXT(), key="0")
_USUAL_LOSSES = ("awesome", "fans", "volume", "song", "gear")
_MOST_HINTS = 4
"""With more known cards than this, they are listed by title alone."""


def holders(table: Table) -> list[int]:
    """The seats that have a card to resolve, from the start player on."""
    state = table.state
    return [seat for seat in state.turn_order(state.start) if state.bands[seat].unresolved_drama]


def card(table: Table, seat: int, *, may_go_on: bool) -> Menu:
    """Asks for the condition on a band's next card. With `may_go_on`, the phase can be ended without it, which is asked about."""
    band = table.state.bands[seat]
    options: list[Option[MenuAction]] = []
    for each in conditions():
        if has_done(each.value, band.visited):
            options.append(replace(each.holding(Guided(partial(_suffer, table, band, each.value))), hint="hits"))
        else:
            options.append(
                replace(each.holding(moves.DRAMA(band.name, outcome="dodged", at=each.value)), hint="dodged")
            )
    if may_call(table, band):
        options.append(Option("Emergency Call", moves.EMERGENCY(band.name), key="9"))
    if may_go_on:
        options.append(_GO_ON)
    return menu(f"Drama: {band.name}'s card {band.resolved + 1} of {band.drama}. “If you…”?", options)


def all_booked(table: Table, seat: int | None = None) -> Menu:
    """Ends the phase, or books one more effect: for any band, or with a seat for that one."""
    if seat is None:
        another = Guided(partial(_any_effect, table))
    else:
        another = Guided(partial(_effect, table, table.setup.players[seat]))
    return menu("Drama phase: every card is booked", [_GO_ON, Option("Book another effect", another)])


def _suffer(table: Table, band: Band, condition: str) -> Flow[str]:
    """A known card by its title, a new one whole, or in a hurry just what it does."""
    box, move = table.box, moves.DRAMA(band.name)
    titles = [title for title in box.names("drama") if condition in _colours(box.get("drama", title, "at"))]
    cards = [
        Option(printed_name(title), title, _what_it_does(box, title) if len(titles) <= _MOST_HINTS else "")
        for title in titles
    ]
    others = [Option("No name", move.but(at=condition), "in a hurry", key="-")]
    if may_call(table, band):
        others.append(Option("Emergency Call", moves.EMERGENCY(band.name), "once a game", key="!"))
    kind = cast(Name, moves.DRAMA.by_name["card"].kind)
    picked = yield from pick_card(kind, f"It hits {band.name}. Which card is it?", cards, others)
    if isinstance(picked, str):
        describe = partial(describe_drama, condition=condition)
        if not is_described(box, "drama", picked):
            rows = yield from describe(box, ("drama", picked))
        elif has_done(box.get("drama", picked, "at") or "any", band.visited):
            rows = yield from described_anew(box, "drama", picked, describe)
        else:
            note = f"⚠ If so, it misses {band.name} after all."
            rows = yield from described_anew(box, "drama", NewName(picked), describe, note)
        return teaching(move.but(card=picked), rows)
    if picked.verb is moves.EMERGENCY:
        return str(picked)
    outcomes = yield from drama_outcomes("Yes, book it")
    return str(picked.but(**as_rows(outcomes)) if outcomes else picked)


def _colours(condition: str | None) -> list[str]:
    """Under which conditions of the menu a card is listed."""
    places = places_of(condition or "any")
    return [{**dict.fromkeys(rulebook.VENUES, "show"), ANYTIME: "any"}.get(place, place) for place in places]


def _what_it_does(box: Box, title: str) -> str:
    return GIVES.say(outcomes_of(box.get("drama", title, "gives"), box.get("drama", title, "loses")))


def _any_effect(table: Table) -> Flow[str]:
    playing = [band.name for band in table.state.bands if not band.has_left]
    name = yield from choose("For whom?", [Option(name, name) for name in playing])
    return (yield from _effect(table, name))


def _effect(table: Table, name: str) -> Flow[str]:
    """The line for what a card does to a band, which is empty if it does nothing."""
    options: list[Option[str | Move | None]] = [
        *(Option(f"Lose {BENEFITS.gains.sorts[kind].label}", kind) for kind in _USUAL_LOSSES),
        Option("Replace a Rocker", moves.REPLACE(name)),
        Option("New Manager", moves.HIRE(name)),
        Option("A Flyer comes down", moves.UNPOST(name)),
        Option("Lose something else", moves.LOSE(name)),
        Option("Gain something", moves.GAIN(name)),
        Option("Nothing", None, key="-"),
    ]
    picked = yield from choose(f"What does it do to {name}?", options)
    if picked is None:
        return ""
    if isinstance(picked, Move):
        return (yield from fill(table, picked))
    loss = yield from finish_gain(BENEFITS.gains, picked, table)
    benefit = ((loss,),)
    return str(moves.LOSE(name, benefits=(benefit,)))
