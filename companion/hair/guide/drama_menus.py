"""The menus of the Drama phase."""

from functools import partial

from companion.core.moves import Move
from companion.core.text.english import listed
from companion.guide.forms import fill
from companion.guide.menus import Deed, Guided, Menu, menu
from companion.guide.pickers import finish_gain
from companion.guide.steps import Flow, Option, choose
from companion.hair import moves
from companion.hair.box import BENEFITS
from companion.hair.state import Table

_GO_ON: Option[Deed] = Option("On to the Flyers", moves.NEXT(), key="0")
_USUAL_LOSSES = ("awesome", "fans", "volume", "song", "gear")


def holders(table: Table) -> list[int]:
    """The seats that have a card to resolve, from the start player on."""
    state = table.state
    return [seat for seat in state.turn_order(state.start) if state.bands[seat].unresolved_drama]


def card(table: Table, seat: int, *, may_go_on: bool) -> Menu:
    """Asks about a band's next card. With `may_go_on`, the phase can be ended without it."""
    band = table.state.bands[seat]
    options: list[Option[Deed]] = [
        Option("Dodged", moves.DRAMA(band.name, outcome="dodged")),
        Option("Suffered…", Guided(partial(_suffer, table, band.name))),
    ]
    if band.emergency and table.house["emergency"] == "on":
        options.append(Option("Emergency Call", moves.EMERGENCY(band.name)))
    if may_go_on:
        options.append(_GO_ON)
    detail = (f"{band.name} {listed(band.deeds)}. A white DUUUDE card always hits.",)
    return menu(f"Drama: {band.name}'s card {band.resolved + 1} of {band.drama}", options, detail)


def all_booked(table: Table, seat: int | None = None) -> Menu:
    """Ends the phase, or books one more effect: for any band, or with a seat for that one."""
    if seat is None:
        another = Guided(partial(_any_effect, table))
    else:
        another = Guided(partial(_effect, table, table.setup.players[seat]))
    return menu("Drama phase: every card is booked", [_GO_ON, Option("Book another effect", another)])


def _suffer(table: Table, name: str) -> Flow[str]:
    effect = yield from _effect(table, name)
    return f"{moves.DRAMA(name, outcome='suffered')}; {effect}"


def _any_effect(table: Table) -> Flow[str]:
    name = yield from choose("For whom?", [Option(name, name) for name in table.setup.players])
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
