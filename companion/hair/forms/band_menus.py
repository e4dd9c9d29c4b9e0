"""The menus for one band: its set-up (the auditions), and the choices and actions that it owes."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from companion.core.benefits import Gain
from companion.core.moves import Move
from companion.core.owed import say_all
from companion.core.table import Owed
from companion.core.text.english import printed_name
from companion.core.text.matching import find
from companion.forms.fields import take_options
from companion.forms.menus import DismissQuestion, Menu, MenuAction, RunFlow, menu
from companion.forms.move_form import fill, finish
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option, signed, with_id
from companion.forms.teaching import NewName, new_name
from companion.hair import moves
from companion.hair.flyers import open_postings
from companion.hair.forms import card_forms
from companion.hair.forms.card_forms import cards_on_offer, describe_again
from companion.hair.forms.pickers import TOKEN_KINDS, ask_token_amount, posting_options
from companion.hair.rulebook import FLYER_PLACES, MAX_VOLUME
from companion.hair.state import Table
from companion.hair.values import ALBUM_NAME, GEAR, MANAGER_NAME, TALENT_NAME, Posting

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


def owed(table: Table, seat: int) -> Menu:
    """Return the menu for a band's next owed action. Boost tokens come first, because they can add to the others."""
    name, everything = table.name(seat), table.state.owed_by(seat)
    first = (table.state.owed_by(seat, "boosts") or everything)[0]
    options = signed(_ways_to_settle(table, first))
    return menu(f"{name} owes: {say_all(table, everything)}", options, id=f"owed {name} {first.kind}")


def _ways_to_settle(table: Table, owed: Owed) -> list[Option[MenuAction]]:
    """Return an option for each move that carries out or skips the owed action."""
    band = table.state.bands[owed.seat]
    name, skip = band.name, partial(Option, value=moves.SKIP(band.name, kind=owed.kind), id="skip")
    options: list[Option[MenuAction]]
    match owed.kind:
        case "choice":
            return [*take_options(table, owed)]
        case "boosts":
            return [each.holding(RunFlow(partial(_boost_token, name, each.value))) for each in TOKEN_KINDS]
        case "drop":
            return [Option(printed_name(gear), moves.DROP(name, gear=gear)) for gear in dict.fromkeys(band.gear)]
        case "volume":
            return [Option("Raise ratings", moves.RAISE(name), f"{MAX_VOLUME} Volume"), skip(f"Cut to {MAX_VOLUME}")]
        case "flyers":
            postings = posting_options(open_postings(table, owed.seat))
            options = [each.holding(moves.POST(name, places=(each.value,))) for each in postings]
            return [*options, skip("Give up the rest", key="0")]
        case "gear":
            options = [card.holding(_draw_gear(name, card.value)) for card in cards_on_offer(table, "gear")]
            options.append(Option("A new one…", RunFlow(partial(_new_gear, table, name)), key="+", id="another"))
        case "unpost":
            places = [place for place in table.state.flyers if owed.seat in table.state.tops(place)]
            options = [Option(FLYER_PLACES[each], moves.UNPOST(name, place=Posting(each)), key=each) for each in places]
        case "talent":
            options = [Option(printed_name(each.name), moves.DROP(name, gear=each.name)) for each in band.talents]
        case "manager":
            options = [Option("Hire another…", moves.HIRE(name))]
        case _:
            leaving = [each for each in card_forms.instrument_options(band) if owed.kind in ("rocker", each.value)]
            options = [each.holding(moves.REPLACE(name, rocker=each.value)) for each in leaving]
    return [*options, skip("Do without", key="0")]


def _draw_gear(name: str, gear: str) -> Move:
    benefit = ((Gain("gear", 1, (gear,)),),)
    return moves.GAIN(name, benefits=(benefit,))


def _new_gear(table: Table, name: str) -> Flow[str]:
    gear = yield from with_id("name", new_name(GEAR, "The new Gear's name?", table.box.names("gear")))
    rows = yield from describe_again(table.box, "gear", gear)
    return (yield from finish(table, _draw_gear(name, gear), rows))


def _boost_token(name: str, kind: str) -> Flow[str]:
    return str(moves.BOOST(name, tokens=((yield from with_id("token", ask_token_amount(kind))),)))
