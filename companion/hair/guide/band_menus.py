"""A band's own menus: its auditions, and what it owes."""

from collections.abc import Container
from functools import partial

from companion.core.owed import say_all
from companion.core.table import Owed
from companion.core.text.english import printed_name
from companion.guide.choices_owed import take_options
from companion.guide.forms import fill
from companion.guide.menus import Deed, Guided, Menu, Passed, menu
from companion.guide.pickers import ask
from companion.guide.steps import Flow, Option
from companion.hair import flyers, moves, sums
from companion.hair.guide import offers
from companion.hair.guide.pickers import posting_options
from companion.hair.state import Table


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
    if not band.album and later.question not in passed:
        return album(table, seat, later)
    if nothing_more.question in passed:
        return None
    options: list[Option[Deed]] = [
        Option("Nothing more", nothing_more, key="0"),
        Option("A Talent", moves.TALENT(band.name)),
        Option("The Manager", moves.HIRE(band.name)),
        Option("The deal's back", moves.DEAL(band.name)),
    ]
    return menu(f"Anything else for {band.name}? All of it is optional", options)


def rockers(table: Table, seat: int) -> Menu:
    name = table.name(seat)
    options: list[Option[Deed]] = [
        Option("Rocker by Rocker", Guided(partial(fill, table, moves.BAND(name), first="singer"))),
        Option("Just the three totals", moves.BAND(name)),
    ]
    return menu(f"Auditions: who is in {name}'s band?", options)


def album(table: Table, seat: int, later: Passed | None = None) -> Menu:
    name = table.setup.players[seat]
    options: list[Option[Deed]] = [Option("Count its Song types", moves.ALBUM(name))]
    options += [Option(printed_name(known), moves.ALBUM(name, name=known)) for known in table.box.names("albums")]
    options.append(Option("Name a new one", Guided(partial(_new_album, table, name))))
    if later is not None:
        options.append(Option("Later", later, key="0"))
    return menu(f"{name}'s Album card: which Songs does it take?", options)


def _new_album(table: Table, name: str) -> Flow[str]:
    on_card = yield from ask(moves.ALBUM.by_name["name"].kind, "The band's name on the Album card?", table)
    return str(moves.ALBUM(name, name=on_card))


def owed(table: Table, seat: int) -> Menu:
    """Settles one thing that the band owes. Boost tokens come first, because they can add to the rest."""
    everything = table.state.owed_by(seat)
    first = (table.state.owed_by(seat, "boosts") or everything)[0]
    return menu(f"{table.name(seat)} owes: {say_all(table, everything)}", _settlements(table, first))


def _settlements(table: Table, owed: Owed) -> list[Option[Deed]]:
    band = table.state.bands[owed.seat]
    name, skip = band.name, moves.SKIP(band.name, kind=owed.kind)
    if owed.options:
        return [*take_options(table, owed)]
    if owed.kind == "flyers":
        postings = posting_options(flyers.open_postings(table, owed.seat))
        posts = [Option(each.label, moves.POST(name, places=(each.value,)), key=each.key) for each in postings]
        return [*posts, Option("Give up the rest", skip, key="0")]
    if owed.kind == "boosts":
        return [Option(each.label, Guided(partial(_token, table, name, each.value))) for each in offers.TOKEN_KINDS]
    if owed.kind == "drop":
        return [Option(printed_name(gear), moves.DROP(name, gear=gear)) for gear in dict.fromkeys(band.gear)]
    return [
        Option("Raise ratings", moves.RAISE(name), f"{sums.MAX_VOLUME} Volume"),
        Option(f"Cut to {sums.MAX_VOLUME}", skip),
    ]


def _token(table: Table, name: str, kind: str) -> Flow[str]:
    token = yield from offers.finish_token(table, kind)
    return str(moves.BOOST(name, tokens=(token,)))
