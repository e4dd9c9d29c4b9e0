"""The questions before a win check is final: who holds Groupies, and who cashes them."""

from companion.core.corrections import SET
from companion.core.moves import Move
from companion.core.values import Number
from companion.forms.pickers import number
from companion.forms.steps import Flow, Option, choose, with_detail
from companion.hair import deal, moves, rounds
from companion.hair.state import Table
from companion.hair.sums import groupies_in_play


def _cash_line(name: str, count: int) -> str:
    return "; ".join([str(moves.CASH(name))] * count)


def cashing_options(table: Table, seat: int | None = None) -> list[Option[str]]:
    """The lines that cash Groupies, for one seat or for all.

    First come the fewest for each other verdict, and then one at a time for a band that can change nothing by itself.
    """
    bands = rounds.check(table.state).bands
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
    check = rounds.check(table.state)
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
