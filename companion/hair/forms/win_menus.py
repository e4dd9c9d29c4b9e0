"""The menus at the end of a round: last Groupies, the win check, and the finished game."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import partial

from companion.core.corrections import SET
from companion.core.moves import Move
from companion.core.text.english import counted
from companion.core.values import Number
from companion.forms.menus import (
    AnyMove,
    Guided,
    Menu,
    MenuAction,
    Passed,
    Show,
    Spelled,
    menu,
    number_menu,
    waiting_menu,
)
from companion.forms.pickers import number
from companion.forms.steps import Flow, Option, Step, Takes, choose, put, with_detail
from companion.hair import deal, moves, rulebook, signing
from companion.hair.deal import Check
from companion.hair.rulebook import groupies_in_play
from companion.hair.signing import check
from companion.hair.state import Band, Table


def cashings(table: Table, seat: int | None = None) -> list[Option[MenuAction]]:
    return [Option(each.label, Spelled(each.value), each.hint) for each in cashing_options(table, seat)]


def what_is_at_stake(check: Check) -> tuple[str, ...]:
    return f"As it stands: {check.headline}", *check.warnings


def table_check(table: Table) -> Menu:
    """For the whole table: the Groupies that could change the result, or else the end of the round."""
    check = signing.check(table.state)
    if not check.warnings:
        return end_round(table, "Win check")
    options = [*cashings(table), Option("No more: check now", moves.NEXT(), key="0")]
    return menu("Last Groupies? They could change the result", options, what_is_at_stake(check))


def own_groupies(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Asks a band that holds Groupies while any could change the result.

    A band that keeps them is asked again whenever anyone's Awesome has changed, so that it can answer a rival.
    """
    state = table.state
    band, check = state.bands[seat], signing.check(state)
    awesome = "/".join(str(each.awesome) for each in state.bands)
    keep = Passed(f"groupies {state.round} {awesome} {band.name}")
    if not band.groupies or not check.warnings or keep.question in passed:
        return None
    rivals = max(each.awesome for each in state.bands if each is not band)
    held = counted(band.groupies, "Groupie")
    prompt = f"{band.name} has {held} and {band.awesome} Awesome, against {rivals}. Cash any?"
    return menu(prompt, [*cashings(table, seat), Option("No more", keep, key="0")], what_is_at_stake(check))


def end_round(table: Table, title: str) -> Menu:
    check = signing.check(table.state)
    label = "Sign the deal" if check.winners else "Reset for the next round"
    return menu(f"{title}: {check.headline}", [Option(label, moves.NEXT())], tuple(check.steps))


def game_over(table: Table) -> Menu:
    options = [Option("The win check", Show("scores")), Option("The story", Show("story"))]
    return menu(signing.check(table.state).headline, options)


def _cash_line(name: str, count: int) -> str:
    return "; ".join([str(moves.CASH(name))] * count)


def cashing_options(table: Table, seat: int | None = None) -> list[Option[str]]:
    """The lines that cash Groupies, for one seat or for all.

    First come the fewest for each other verdict, and then one at a time for a band that can change nothing by itself.
    """
    bands = signing.check(table.state).bands
    offers = []
    for each in deal.cashings(bands):
        line = _cash_line(each.name, each.groupies)
        offers.append((each.seat, Option(f"{each.name} cashes {each.groupies}", line, f"→ {each.then.headline}")))
    deciding = {owner for owner, _ in offers}
    for owner, band in enumerate(bands):
        if band.groupies and not band.has_left and owner not in deciding:
            offers.append((owner, Option(f"{band.name} cashes 1", _cash_line(band.name, 1), f"of {band.groupies}")))
    return [option for owner, option in offers if seat in (None, owner)]


def count_given(table: Table, seat: int, count: int) -> Move:
    """The move that says how many Groupies a band holds."""
    return SET(table.name(seat), key="groupies", value=str(count))


def starting_groupies(table: Table) -> list[str]:
    """Returns a reminder of the Groupie that is easily forgotten, at a table that has it."""
    return ["With three players, each band starts with one."] if len(table.seats) == 3 else []


def _ask_count(table: Table, seat: int) -> Flow[int]:
    held = Number(usual=range(groupies_in_play(len(table.seats)) + 1))
    detail = ["Count the one that is cashed too.", *starting_groupies(table)]
    return with_detail(detail, number(held, f"{table.name(seat)} · how many Groupies in hand?"))


def could_change_verdict(table: Table) -> bool:
    check = signing.check(table.state)
    return bool(check.warnings or deal.seats_to_ask(check.bands) or deal.deciding_figures(check.bands))


def cash(table: Table, seat: int | None = None) -> Flow[str]:
    """Cashes for any band, or with a seat for that one alone. A band whose count the books lack gives it first."""
    options: list[Option[str | int]] = [*cashing_options(table, seat)]
    for owner, band in enumerate(table.state.bands):
        if seat in (None, owner) and not band.groupies and not band.groupies_given:
            options.append(Option(f"{band.name} cashes 1", owner))
    answer = yield from choose(_cash_prompt(table.name(seat), can_cash=bool(options)), options)
    if isinstance(answer, str):
        return answer
    count = yield from _ask_count(table, answer)
    given = count_given(table, answer, count)
    return f"{given}; {moves.CASH(table.name(answer))}" if count else str(given)


def _cash_prompt(name: str | None, *, can_cash: bool) -> str:
    if name is None:
        return "Who cashes a Groupie, for 1 Awesome?" if can_cash else "No band holds a Groupie"
    return f"{name} · cash a Groupie, for 1 Awesome?" if can_cash else f"{name} holds no Groupie"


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
        "last Groupies": own_groupies,
    }
    for what, ask in stages.items():
        asked = {each: own for each in _likeliest_first(table, ask) if (own := ask(table, passed, each))}
        if not asked:
            continue
        if seat is not None:
            found = asked.get(seat) or waiting_menu((table.setup.players[each] for each in asked), what)
        else:
            found = _cashing(table) if ask is own_groupies else next(iter(asked.values()))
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
        return Option(str(count), count_given(table, seat, count))

    prompt = f"{table.name(seat)} · how many Groupies in hand?"
    asked = number_menu(prompt, Number(), meaning, rulebook.groupies_in_play(len(table.seats)))
    return replace(asked, detail=["Cashing them could change who signs.", *starting_groupies(table)])


def _cashing(table: Table) -> Menu:
    options: list[Option[MenuAction]] = [
        *cashings(table),
        Option("No: the check is final", moves.NEXT(), key="n"),
    ]
    return menu("Does anyone cash Groupies first?", options, what_is_at_stake(check(table.state)))
