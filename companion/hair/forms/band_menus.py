"""The menus for one band's set-up: the auditions."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.core.text.matching import find
from companion.forms.menus import DismissQuestion, Menu, MenuAction, RunFlow, menu
from companion.forms.move_form import fill, finish
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option, signed, with_id
from companion.forms.teaching import NewName, new_name
from companion.hair import moves
from companion.hair.forms import card_forms
from companion.hair.forms.card_forms import cards_on_offer, describe_again
from companion.hair.state import Table
from companion.hair.values import ALBUM_NAME, MANAGER_NAME, TALENT_NAME

_NEW_NAMES = {"talents": (TALENT_NAME, "The new Talent's name?"), "managers": (MANAGER_NAME, "The Manager's name?")}


def absent(table: Table, seat: int) -> Menu:
    name, playing = table.name(seat), tuple(table.setup.players[each] for each in table.state.turn_order(0))
    options = [Option("Come back", moves.REJOIN(name))]
    return replace(menu(f"{name} has left the game", options, id=f"absent {name}"), waits_for=playing)


def audition(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Return a band's next set-up question (Rockers, Manager, Album, extras), or None if none is left to ask."""
    band, name = table.state.bands[seat], table.name(seat)
    if table.state.round > 1 or table.state.has_round_begun:
        return None
    if not band.formed:
        return rockers(table, seat)
    if band.rocker_names and not band.manager and (question := f"manager {name}") not in passed:
        options = _pick_or_pass(table, "managers", moves.HIRE(name), question)
        return menu(f"{name}'s Manager?", options, id=question)
    if not band.album and (question := f"album {name}") not in passed:
        return album(table, seat, DismissQuestion(question))
    if (question := f"extras {name}") in passed:
        return None
    options = [
        Option("Nothing more", DismissQuestion(question), key="0", id="done"),
        Option("A Talent", moves.TALENT(name)),
        Option("The Manager", moves.HIRE(name)),
        Option("The deal's back", moves.DEAL(name)),
        Option("Band name and Song titles", moves.NAME(name)),
    ]
    return menu(f"Anything else for {name}? All of it is optional", options, id=question)


def _pick_or_pass(table: Table, group: str, move: Move, question: str) -> list[Option[MenuAction]]:
    """Return the options for picking a card of `group` for `move`: each known card, "A new one…" and "Later"."""
    known: list[Option[MenuAction]] = [card.holding(move.but(name=card.value)) for card in cards_on_offer(table, group)]
    new = Option("A new one…", RunFlow(partial(_new_card, table, group, move)), key="+", id="another")
    return signed([*known, new, Option("Later", DismissQuestion(question), key="0", id="later")])


def _new_card(table: Table, group: str, move: Move) -> Flow[str]:
    kind, prompt = _NEW_NAMES[group]
    name = yield from with_id("name", new_name(kind, prompt, table.box.names(group)))
    return (yield from fill(table, move.but(name=name)))


def talent_due(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Ask which Talent was drawn for a Rocker whose card has a +. Return None if there is no such Rocker to ask."""
    band = table.state.bands[seat]
    for instrument in band.talents_due if table.state.phase != "over" else ():
        rocker, move = band.rocker_names[instrument], moves.TALENT(band.name, rocker=instrument)
        if (question := f"talent {band.name} {rocker}") not in passed:
            options = _pick_or_pass(table, "talents", move, question)
            return menu(f"{band.name} draws a Talent for {rocker}. Which?", options, id=question)
    return None


def rockers(table: Table, seat: int) -> Menu:
    move = moves.BAND(table.name(seat))
    options: list[Option[MenuAction]] = [
        Option("Rocker by Rocker", RunFlow(partial(card_forms.rocker_by_rocker, table, move)), id="by_rocker"),
        Option("Just the three totals", move, id="totals"),
    ]
    return menu(f"Auditions: who is in {move.player}'s band?", options, id=f"rockers {move.player}")


def album(table: Table, seat: int, later: DismissQuestion | None = None) -> Menu:
    move, taken = moves.ALBUM(table.name(seat)), [band.album_card for band in table.state.bands]
    free = [name for name in table.box.names("albums") if not find(name, taken)]
    options: list[Option[MenuAction]] = [Option("Count its Song types", move, id="count")]
    options += [Option(printed_name(name), move.but(name=name), id=name) for name in free]
    options.append(Option("Name a new one", RunFlow(partial(_new_album, table, move)), id="another"))
    if later:
        options.append(Option("Later", later, key="0", id="later"))
    return menu(f"{move.player}'s Album card: which Songs does it take?", options, id=f"album {move.player}")


def _new_album(table: Table, move: Move) -> Flow[str]:
    name = yield from ask(ALBUM_NAME, "The band's name on the Album card?", table, id="name")
    rows = yield from describe_again(table.box, "albums", NewName(name))
    return (yield from finish(table, move.but(name=name), rows))
