"""The menus at the end of a round: each band's last values and Groupies, the win check, and the finished game.

In check mode, ending a round first opens the *closing questions* on every device, which confirm the bands' values and
Groupies. The game's set of passed (dismissed) questions records which have been answered.
"""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from companion.core.corrections import SET
from companion.core.moves import Move
from companion.core.text.english import counted
from companion.core.values import Number
from companion.forms.menus import (
    AnyMove,
    DismissQuestion,
    EnterLine,
    Menu,
    MenuAction,
    OpenPage,
    RunFlow,
    menu,
    number_menu,
    waiting_menu,
)
from companion.forms.pickers import number
from companion.forms.steps import Flow, Option, Step, Takes, choose, put, with_detail
from companion.hair import deal, moves
from companion.hair.rulebook import groupies_in_play
from companion.hair.signing import check
from companion.hair.state import Band, Table

_CONFIRM_FIGURES = {
    (
        False,
        False,
    ): "{name} has {awesome} Awesome, {fans} Fans and no Album, and has not Kicked Ass at III. Is that right?",
    (False, True): "{name} has {awesome} Awesome, {fans} Fans and no Album, and has Kicked Ass at III. Is that right?",
    (
        True,
        False,
    ): "{name} has {awesome} Awesome, {fans} Fans and a complete Album, and has not Kicked Ass at III. Is that right?",
    (
        True,
        True,
    ): "{name} has {awesome} Awesome, {fans} Fans and a complete Album, and has Kicked Ass at III. Is that right?",
}
"""The prompt that confirms a band's values, keyed by whether it has its Album and whether it has Kicked Ass."""


def end_round(table: Table) -> Menu:
    verdict = check(table.state)
    option = Option("Start the next round", moves.NEXT(), "lists what to tidy up")
    if verdict.winners:
        option = Option("Sign the Record Deal", moves.NEXT(), "ends the game")
    return menu(f"End of round {table.state.round}. {verdict.headline}", [option], tuple(verdict.steps), id="win_check")


def game_over(table: Table) -> Menu:
    options = [
        Option("Who won, and why", OpenPage("scores"), id="scores"),
        Option("The story of the game", OpenPage("story"), id="story"),
    ]
    return menu(check(table.state).headline, options, id="game_over")


# Cashing Groupies.


def cashing_options(table: Table, seat: int | None = None) -> list[Option[str]]:
    """Return options to cash Groupies, each holding its moves as text, for `seat` or for all bands if None.

    First come the smallest numbers that change who wins. A band that cannot change that may cash one at a time.
    """
    bands = check(table.state).bands
    offers = [(each.seat, each.groupies, f"→ {each.then.headline}") for each in deal.cashings(bands)]
    deciding = {owner for owner, _, _ in offers}
    for owner, band in enumerate(bands):
        if band.groupies and not band.has_left and owner not in deciding:
            offers.append((owner, 1, f"has {band.groupies}"))
    return [_cash_option(bands[owner].name, count, hint) for owner, count, hint in offers if seat in (None, owner)]


def _cash_option(name: str, count: int, hint: str) -> Option[str]:
    return Option(f"{name} trades {count}", "; ".join([str(moves.CASH(name))] * count), hint, id=f"cash {name} {count}")


def _cashing_menu(table: Table, seat: int | None, prompt: str, no_more: Option[MenuAction]) -> Menu:
    verdict, options = (
        check(table.state),
        [each.holding(EnterLine(each.value)) for each in cashing_options(table, seat)],
    )
    at_stake = (f"As it stands: {verdict.headline}", *verdict.warnings)
    return menu(prompt, [*options, no_more], at_stake, id="cash" if seat is None else f"cash {table.name(seat)}")


def table_check(table: Table) -> Menu:
    """Return a shared screen's win check menu: cash Groupies if they could change who wins, or else end the round."""
    if not check(table.state).warnings:
        return end_round(table)
    no_more = Option("No more: end the round", moves.NEXT(), key="0")
    return _cashing_menu(table, None, "Does anyone trade a Groupie, for 1 Awesome? It could change who wins", no_more)


def own_groupies(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Ask a band whether it cashes its Groupies. Return None if it has none, or no Groupies can change who wins.

    A band that keeps them is asked again whenever anyone's Awesome changes, so that it can answer a rival.
    """
    state, band = table.state, table.state.bands[seat]
    question = f"groupies {state.round} {'/'.join(str(each.awesome) for each in state.bands)} {band.name}"
    if not band.groupies or question in passed or not check(state).warnings:
        return None
    held, rivals = counted(band.groupies, "Groupie"), max(each.awesome for each in state.bands if each is not band)
    standing = f"{band.name} has {band.awesome} Awesome and {held}. The best rival has {rivals} Awesome."
    prompt = f"{standing} Trade Groupies for 1 Awesome each?"
    return _cashing_menu(table, seat, prompt, Option("Trade no more", DismissQuestion(question), key="0", id="done"))


def cash(table: Table, seat: int | None = None) -> Flow[str]:
    """Ask who cashes a Groupie in check mode, and how many they hold if that is unknown. Return the moves as text."""
    name = table.name(seat)
    options: list[Option[str | int]] = [*cashing_options(table, seat)]
    for owner, band in enumerate(table.state.bands):
        if seat in (None, owner) and not band.groupies and not band.groupies_given:
            options.append(_cash_option(band.name, 1, "").holding(owner))
    if name:
        prompt = f"{name} · trade a Groupie, for 1 Awesome?" if options else f"{name} holds no Groupie"
    else:
        prompt = "Who trades a Groupie, for 1 Awesome?" if options else "No band holds a Groupie"
    answer = yield from choose(prompt, options, id="cash")
    if isinstance(answer, str):
        return answer
    name, usual = table.name(answer), range(groupies_in_play(len(table.seats)) + 1)
    question = number(Number(usual=usual), f"{name} · how many Groupies in hand?", id=f"groupies {name}")
    count = yield from with_detail(["Count the one that is traded too.", *_starting_groupie(table)], question)
    return f"{_set(name, 'groupies', count)}; {moves.CASH(name)}" if count else str(_set(name, "groupies", 0))


def _set(name: str | None, key: str, value: int | str) -> Move:
    return SET(name, key=key, value=str(value))


def _starting_groupie(table: Table) -> list[str]:
    return ["With three players, each band starts with one."] if len(table.seats) == 3 else []


# The closing questions of check mode.


def could_change_verdict(table: Table) -> bool:
    """Return whether cashing Groupies, or a value that nobody has entered, could change who wins."""
    verdict = check(table.state)
    return bool(verdict.warnings or deal.seats_to_ask(verdict.bands) or deal.deciding_figures(verdict.bands))


def passes_to_end_round(table: Table, ended_by: int | None, with_phones: Container[int]) -> list[str]:
    """Return the question ids to mark as passed when a player starts to end a round in check mode.

    One id flags that the round is ending. The others spare bands from confirming their values: the band at seat
    `ended_by`, and any that is up to date.
    """
    passes = [
        f"figures {table.state.round} {seat}"
        for seat, band in enumerate(table.state.bands)
        if not band.never_set and (seat == ended_by or _is_up_to_date(band, has_phone=seat in with_phones))
    ]
    return [*passes, f"ending {table.state.round}"]


def _is_up_to_date(band: Band, *, has_phone: bool) -> bool:
    """Return whether a band has entered values this round. If it has a phone and is near a win, it needs all four."""
    if has_phone and len(band.contender.met) >= deal.TO_WIN - 1:
        return band.has_left or band.set_this_round == set(deal.REQUIREMENTS)
    return band.has_left or band.has_entered


def is_closing_question(question: str) -> bool:
    """Return whether a question id is one of those used while ending a round, which are cleared afterwards."""
    return question.partition(" ")[0] in ("ending", "figures", "groupies")


def is_ending(table: Table, passed: Container[str]) -> bool:
    return f"ending {table.state.round}" in passed and table.state.phase != "over"


def question(table: Table, passed: Container[str], seat: int | None) -> Menu | None:
    """Return the next question to answer before a check mode round ends, or None. `seat` is None on a shared screen."""
    if not is_ending(table, passed):
        return None
    stages = {_figures_menu: "figures to enter", _count_menu: "counting Groupies", own_groupies: "last Groupies"}
    for ask, what in stages.items():
        seats = deal.seats_to_ask(check(table.state).bands) if ask is _count_menu else table.seats
        menus = {each: own for each in seats if (own := ask(table, passed, each))}
        if not menus:
            continue
        if seat is not None:
            found = menus.get(seat) or waiting_menu((table.setup.players[each] for each in menus), what)
        elif ask is own_groupies:
            final = Option("No: the check is final", moves.NEXT(), key="n")
            found = _cashing_menu(table, None, "Does anyone trade Groupies first?", final)
        else:
            found = next(iter(menus.values()))
        return replace(found, options=[each for each in found.options if not isinstance(each.value, AnyMove)])
    return None


def _figures_menu(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Ask a band for a missing value that could decide who wins or, if someone wins, to confirm all four values."""
    verdict, done = check(table.state), DismissQuestion(f"figures {table.state.round} {seat}")
    band, name = verdict.bands[seat], verdict.bands[seat].name
    if deciding := deal.deciding_figures(verdict.bands).get(seat):
        return _knob_menu(name, deciding[0], [])
    if not verdict.winners or done.question in passed:
        return None
    if band.not_given:
        return _knob_menu(name, band.not_given[0], [Option("Not known: leave it out", done, key="x", id="unknown")])
    album = ("No, the Album is not done", "no") if band.album else ("No, the Album is done", "yes")
    kickass = ("No, it has not Kicked Ass", "no") if band.kickass else ("No, it has Kicked Ass", "yes")
    options: list[Option[MenuAction]] = [
        Option("Yes", done, key="y", id="yes"),
        *(Option(label, _set(name, key, to), id=key) for key, (label, to) in (("album", album), ("kickass", kickass))),
        Option("No, Awesome is wrong", RunFlow(partial(_read_knob, name, "awesome")), id="awesome"),
        Option("No, the Fans are wrong", RunFlow(partial(_read_knob, name, "fans")), id="fans"),
    ]
    prompt = _CONFIRM_FIGURES[band.album, band.kickass].format(name=name, awesome=band.awesome, fans=band.fans)
    return menu(prompt, options, id=f"figures {name}")


def _knob_menu(name: str, key: str, options: list[Option[MenuAction]]) -> Menu:
    def read(text: str) -> MenuAction:
        return _set(name, key, Number().parse(text))

    prompt, id = f"Before the round ends: what does {name}'s {deal.REQUIREMENTS[key]} knob show?", f"{key} {name}"
    return Step(prompt, options, read, "then Enter", default=-1, takes=Takes.NUMBER, is_typed_first=True, id=id)


def _read_knob(name: str, key: str) -> Flow[str]:
    return str((yield from put(_knob_menu(name, key, []))))


def _count_menu(table: Table, passed: Container[str], seat: int) -> Menu | None:
    def meaning(count: int) -> Option[MenuAction]:
        return Option(str(count), _set(name, "groupies", count))

    name, most = table.name(seat), groupies_in_play(len(table.seats))
    step = number_menu(f"{name} · how many Groupies in hand?", Number(), meaning, most, id=f"groupies {name}")
    return replace(step, detail=["Trading them could change who signs.", *_starting_groupie(table)])
