"""A band's own menus: its auditions, and what it owes."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial

from companion.core.benefits import Gain
from companion.core.moves import Move
from companion.core.owed import say_all
from companion.core.table import Owed
from companion.core.text.english import printed_name
from companion.core.text.matching import find
from companion.forms.fields import take_options
from companion.forms.menus import Guided, Menu, MenuAction, Passed, menu
from companion.forms.move_form import fill
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option, signed
from companion.forms.teaching import NewName, new_name, teaching
from companion.hair import flyers, moves, rulebook
from companion.hair.forms import card_forms, field_options
from companion.hair.forms.pickers import posting_options
from companion.hair.state import Table, place_name
from companion.hair.values import GEAR


def absent(table: Table, seat: int) -> Menu:
    name = table.state.bands[seat].name
    playing = tuple(table.setup.players[each] for each in table.state.turn_order(0))
    return replace(menu(f"{name} has left the game", [Option("Come back", moves.REJOIN(name))]), waits_for=playing)


def audition(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """The band's next question before play: its Rockers, its Album, then anything else. Play ends them for all."""
    state = table.state
    band = state.bands[seat]
    has_play_begun = state.round > 1 or state.dice or state.tucked
    if has_play_begun:
        return None
    if not band.formed:
        return rockers(table, seat)
    later, nothing_more = Passed(f"album {band.name}"), Passed(f"extras {band.name}")
    no_manager = Passed(f"manager {band.name}")
    if band.rocker_names and not band.manager and no_manager.question not in passed:
        new = Guided(partial(fill, table, moves.HIRE(band.name), form=partial(card_forms.hire_form, is_new=True)))
        return _card_menu(
            f"{band.name}'s Manager?", moves.HIRE(band.name), card_forms.free_managers(table), new, no_manager
        )
    if not band.album and later.question not in passed:
        return album(table, seat, later)
    if nothing_more.question in passed:
        return None
    options: list[Option[MenuAction]] = [
        Option("Nothing more", nothing_more, key="0"),
        Option("A Talent", moves.TALENT(band.name)),
        Option("The Manager", moves.HIRE(band.name)),
        Option("The deal's back", moves.DEAL(band.name)),
        Option("Band name and Song titles", moves.NAME(band.name)),
    ]
    return menu(f"Anything else for {band.name}? All of it is optional", options)


def _card_menu(prompt: str, move: Move, cards: Sequence[Option[str]], new: Guided, later: Passed) -> Menu:
    options: list[Option[MenuAction]] = [Option(card.label, move.but(name=card.value)) for card in cards]
    return menu(prompt, signed([*options, Option("A new one…", new, key="+"), Option("Later", later, key="0")]))


def talent_due(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Asks for the Talent of a Rocker who has a +."""
    band = table.state.bands[seat]
    for instrument in band.talents_due if table.state.phase != "over" else ():
        rocker = band.rocker_names[instrument]
        later, move = Passed(f"talent {band.name} {rocker}"), moves.TALENT(band.name, rocker=instrument)
        if later.question not in passed:
            new = Guided(partial(fill, table, move, form=partial(card_forms.talent_form, is_new=True)))
            return _card_menu(
                f"{band.name} draws a Talent for {rocker}. Which?", move, card_forms.free_talents(table), new, later
            )
    return None


def rockers(table: Table, seat: int) -> Menu:
    name = table.name(seat)
    options: list[Option[MenuAction]] = [
        Option("Rocker by Rocker", Guided(partial(card_forms.rocker_by_rocker, table, moves.BAND(name)))),
        Option("Just the three totals", moves.BAND(name)),
    ]
    return menu(f"Auditions: who is in {name}'s band?", options)


def album(table: Table, seat: int, later: Passed | None = None) -> Menu:
    name = table.setup.players[seat]
    options: list[Option[MenuAction]] = [Option("Count its Song types", moves.ALBUM(name))]
    taken = [band.album_card for band in table.state.bands]
    free = [known for known in table.box.names("albums") if not find(known, taken)]
    options += [Option(printed_name(known), moves.ALBUM(name, name=known)) for known in free]
    options.append(Option("Name a new one", Guided(partial(_new_album, table, name))))
    if later is not None:
        options.append(Option("Later", later, key="0"))
    return menu(f"{name}'s Album card: which Songs does it take?", options)


def _new_album(table: Table, name: str) -> Flow[str]:
    on_card = yield from ask(moves.ALBUM.by_name["name"].kind, "The band's name on the Album card?", table)
    rows = yield from card_forms.described_anew(table.box, "albums", NewName(on_card))
    return teaching(moves.ALBUM(name, name=on_card), rows)


def owed(table: Table, seat: int) -> Menu:
    """Settles one thing that the band owes. Boost tokens come first, because they can add to the rest."""
    everything = table.state.owed_by(seat)
    first = (table.state.owed_by(seat, "boosts") or everything)[0]
    return menu(f"{table.name(seat)} owes: {say_all(table, everything)}", signed(_settlements(table, first)))


def _settlements(table: Table, owed: Owed) -> list[Option[MenuAction]]:
    band = table.state.bands[owed.seat]
    name, skip = band.name, moves.SKIP(band.name, kind=owed.kind)
    if owed.options:
        return [*take_options(table, owed)]
    if owed.kind == "flyers":
        postings = posting_options(flyers.open_postings(table, owed.seat))
        posts = [Option(each.label, moves.POST(name, places=(each.value,)), key=each.key) for each in postings]
        return [*posts, Option("Give up the rest", skip, key="0")]
    if owed.kind == "boosts":
        return [
            Option(each.label, Guided(partial(_token, table, name, each.value))) for each in field_options.TOKEN_KINDS
        ]
    if owed.kind == "drop":
        return [Option(printed_name(gear), moves.DROP(name, gear=gear)) for gear in dict.fromkeys(band.gear)]
    if owed.kind != "volume":
        return [*_what_a_card_asks(table, owed), Option("Do without", skip, key="0")]
    return [
        Option("Raise ratings", moves.RAISE(name), f"{rulebook.MAX_VOLUME} Volume"),
        Option(f"Cut to {rulebook.MAX_VOLUME}", skip),
    ]


def _what_a_card_asks(table: Table, owed: Owed) -> list[Option[MenuAction]]:
    band = table.state.bands[owed.seat]
    name = band.name
    if owed.kind == "gear":
        known: list[Option[MenuAction]] = [
            Option(card.label, _draw(name, card.value)) for card in card_forms.cards_on_offer(table, "gear")
        ]
        return [*known, Option("A new one…", Guided(partial(_new_gear, table, name)), key="+")]
    if owed.kind == "unpost":
        places = [place for place in table.state.flyers if owed.seat in table.state.tops(place)]
        return [
            Option(place_name(place), moves.UNPOST(name, place=flyers.Posting(place)), key=place) for place in places
        ]
    if owed.kind == "talent":
        return [Option(printed_name(talent.name), moves.DROP(name, gear=talent.name)) for talent in band.talents]
    if owed.kind == "manager":
        return [Option("Hire another…", moves.HIRE(name))]
    leaving = [each for each in card_forms.rocker_options(band) if owed.kind in ("rocker", each.value)]
    return [each.holding(moves.REPLACE(name, rocker=each.value)) for each in leaving]


def _draw(name: str, gear: str) -> Move:
    benefit = ((Gain("gear", 1, (gear,)),),)
    return moves.GAIN(name, benefits=(benefit,))


def _new_gear(table: Table, name: str) -> Flow[str]:
    gear = yield from new_name(GEAR, "The new Gear's name?", table.box.names("gear"))
    return teaching(_draw(name, gear), (yield from card_forms.described_anew(table.box, "gear", gear)))


def _token(table: Table, name: str, kind: str) -> Flow[str]:
    token = yield from field_options.finish_token(table, kind)
    return str(moves.BOOST(name, tokens=(token,)))
