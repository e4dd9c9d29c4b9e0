"""What a win check by itself asks once someone ends the round: each band's figures, and then its Groupies.

The questions are open on every device from that tap until the round ends. Passed questions hold how far they have got.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import partial

from companion.core.corrections import SET
from companion.core.values import Number
from companion.forms.menus import AnyMove, Guided, Menu, MenuAction, Passed, menu, number_menu, waiting_menu
from companion.forms.steps import Flow, Option, Step, Takes, put
from companion.hair import deal, moves, sums
from companion.hair.forms import last_groupies, win_menus
from companion.hair.signing import check
from companion.hair.state import Band, Table

_Question = Callable[[Table, Container[str], int], Menu | None]


def _ending(table: Table) -> str:
    return f"ending {table.state.round}"


def _figures_in(table: Table, seat: int) -> str:
    return f"figures {table.state.round} {seat}"


def passes_to_begin(table: Table, ended_by: int | None, with_phones: Container[int]) -> list[str]:
    """Returns the passes that open the questions. They spare the band that ends the round, and any that is up to date."""
    passes = [
        _figures_in(table, seat)
        for seat, band in enumerate(table.state.bands)
        if not band.never_set and (seat == ended_by or _is_up_to_date(band, has_phone=seat in with_phones))
    ]
    return [*passes, _ending(table)]


def _is_up_to_date(band: Band, *, has_phone: bool) -> bool:
    """A band on its own phone may be halfway through its entries, which matters once one more could make it sign."""
    if band.has_left:
        return True
    if has_phone and len(band.contender.met) >= deal.TO_WIN - 1:
        return band.set_this_round == set(deal.REQUIREMENTS)
    return band.has_entered


def is_own_pass(question: str) -> bool:
    """Returns whether a passed question is one of these, all of which go when the round ends or play goes on."""
    return question.partition(" ")[0] in ("ending", "figures", "groupies")


def is_ending(table: Table, passed: Container[str]) -> bool:
    return _ending(table) in passed and table.state.phase != "over"


def question(table: Table, passed: Container[str], seat: int | None) -> Menu | None:
    """Returns a seat's own question, or whom it waits for, or with None the table's next. None once nothing is open."""
    if not is_ending(table, passed):
        return None
    stages: dict[str, _Question] = {
        "figures to enter": _figures,
        "counting Groupies": _count,
        "last Groupies": win_menus.own_groupies,
    }
    for what, ask in stages.items():
        asked = {each: own for each in _likeliest_first(table, ask) if (own := ask(table, passed, each))}
        if not asked:
            continue
        if seat is not None:
            found = asked.get(seat) or waiting_menu((table.setup.players[each] for each in asked), what)
        else:
            found = _cashing(table) if ask is win_menus.own_groupies else next(iter(asked.values()))
        return replace(found, options=[each for each in found.options if not isinstance(each.value, AnyMove)])
    return None


def _likeliest_first(table: Table, ask: _Question) -> Iterable[int]:
    return deal.seats_to_ask(check(table.state).bands) if ask is _count else table.seats


def _figures(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Asks for a figure that could decide the check, and before a signing for all four."""
    verdict, is_in = check(table.state), Passed(_figures_in(table, seat))
    if deciding := deal.deciding_figures(verdict.bands).get(seat):
        return _number(table, seat, deciding[0], [])
    if not verdict.winners or is_in.question in passed:
        return None
    band = verdict.bands[seat]
    if band.not_given:
        return _number(table, seat, band.not_given[0], [Option("Not known: leave it out", is_in, key="x")])
    album = "a complete Album" if band.album else "no Album"
    kickass = "has Kicked Ass at III" if band.kickass else "has not Kicked Ass at III"
    options: list[Option[MenuAction]] = [
        Option("Yes", is_in, key="y"),
        _turn_over(
            band.name, "album", "No, the Album is not done" if band.album else "No, the Album is done", is_on=band.album
        ),
        _turn_over(
            band.name,
            "kickass",
            "No, it has not Kicked Ass" if band.kickass else "No, it has Kicked Ass",
            is_on=band.kickass,
        ),
        Option("No, Awesome is wrong", Guided(partial(_read_again, table, seat, "awesome"))),
        Option("No, the Fans are wrong", Guided(partial(_read_again, table, seat, "fans"))),
    ]
    prompt = f"{band.name} has {band.awesome} Awesome, {band.fans} Fans and {album}, and {kickass}. Is that right?"
    return menu(prompt, options)


def _turn_over(name: str, key: str, label: str, *, is_on: bool) -> Option[MenuAction]:
    return Option(label, SET(name, key=key, value="no" if is_on else "yes"))


def _number(table: Table, seat: int, key: str, options: list[Option[MenuAction]]) -> Menu:
    def read(text: str) -> MenuAction:
        return SET(table.name(seat), key=key, value=str(Number().parse(text)))

    prompt = f"Before the round ends: what does {table.name(seat)}'s {deal.REQUIREMENTS[key]} knob show?"
    return Step(prompt, options, read, "then Enter", default=-1, takes=Takes.NUMBER, is_typed_first=True)


def _read_again(table: Table, seat: int, key: str) -> Flow[str]:
    return str((yield from put(_number(table, seat, key, []))))


def _count(table: Table, passed: Container[str], seat: int) -> Menu:
    def meaning(count: int) -> Option[MenuAction]:
        return Option(str(count), last_groupies.count_given(table, seat, count))

    prompt = f"{table.name(seat)} · how many Groupies in hand?"
    asked = number_menu(prompt, Number(), meaning, sums.groupies_in_play(len(table.seats)))
    return replace(asked, detail=["Cashing them could change who signs.", *last_groupies.starting_groupies(table)])


def _cashing(table: Table) -> Menu:
    options: list[Option[MenuAction]] = [
        *win_menus.cashings(table),
        Option("No: the check is final", moves.NEXT(), key="n"),
    ]
    return menu("Does anyone cash Groupies first?", options, win_menus.what_is_at_stake(check(table.state)))
