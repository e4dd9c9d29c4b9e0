"""The questions before a win check is final: who holds Groupies, and who cashes them."""

from companion.core.corrections import SET
from companion.core.values import Number
from companion.guide.pickers import number
from companion.guide.steps import Flow, Option, Step, choose, numbered, with_detail
from companion.hair import deal, moves, rounds
from companion.hair.state import Table
from companion.hair.sums import groupies_in_play


def _cash(name: str, count: int) -> str:
    return "; ".join([str(moves.CASH(name))] * count)


def cashing_options(table: Table) -> list[Option]:
    """The fewest Groupies for each other verdict, and then one at a time for whoever else holds any. Values are lines."""
    check = rounds.check(table.state)
    cashings = deal.cashings(check.bands)
    options = [
        Option(f"{each.name} cashes {each.groupies}", _cash(each.name, each.groupies), f"→ {each.then.headline}")
        for each in cashings
    ]
    for band in check.bands:
        if band.groupies and all(each.name != band.name for each in cashings):
            options.append(Option(f"{band.name} cashes 1", _cash(band.name, 1), f"of {band.groupies}"))
    return options


def _count(table: Table, seat: int, why: list[str]) -> Flow[int]:
    held = Number(usual=range(groupies_in_play(len(table.seats)) + 1))
    if len(table.seats) == 3:
        why = [*why, "With three players, each band starts with one."]
    return int((yield from with_detail(why, number(held, f"{table.name(seat)} · how many Groupies in hand?"))))


def _set(table: Table, seat: int, count: int) -> str:
    return str(SET(table.name(seat), key="groupies", value=str(count)))


def could_change_verdict(table: Table) -> bool:
    check = rounds.check(table.state)
    return bool(check.warnings or deal.seats_to_ask(check.bands))


def settle(table: Table) -> Flow[str]:
    """One question, and the line that books its answer. It is asked again until that line ends the round."""
    check = rounds.check(table.state)
    stands = f"As it stands: {check.headline}"
    if seats := deal.seats_to_ask(check.bands):
        why = [stands, deal.open_questions(check.bands)[0]]
        return _set(table, seats[0], (yield from _count(table, seats[0], why)))
    final = Option("No: the check is final", str(moves.NEXT()), key="n")
    options = [*numbered(cashing_options(table)), final]
    return str((yield Step("Does anyone cash Groupies first?", options, detail=[stands, *check.warnings], default=-1)))


def cash(table: Table) -> Flow[str]:
    """Cashes for any band. One whose count the books lack gives it first."""
    unknown = [
        Option(f"{band.name} cashes 1", seat)
        for seat, band in enumerate(table.state.bands)
        if not band.groupies and not band.groupies_given
    ]
    options = [*cashing_options(table), *unknown]
    prompt = "Who cashes a Groupie, for 1 Awesome?" if options else "No band holds a Groupie"
    if isinstance(answer := (yield from choose(prompt, options)), str):
        return answer
    count = yield from _count(table, answer, ["Count the one that is cashed too."])
    return "; ".join(filter(None, [_set(table, answer, count), _cash(table.name(answer) or "", min(count, 1))]))
