"""The questions after the last turn: last claims, the end objectives and each venue's VP, and then the scores."""

from collections.abc import Collection, Container, Iterable
from functools import partial

from companion.core import limits
from companion.core.corrections import SET
from companion.core.moves import Move
from companion.core.text.english import listed, printed_name
from companion.core.values import Number
from companion.fest import moves, sums
from companion.fest.forms import offers
from companion.fest.measures import counts
from companion.fest.objectives import may_claim
from companion.fest.state import Objective, Table
from companion.forms.menus import Guided, Menu, MenuAction, Passed, Show, menu, number_menu, waiting_menu
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option

ALL_OBJECTIVES_ARE_IN = "objectives"
"""The key of the first question, as saved games hold it."""
_HIGHEST_COUNT_OFFERED = 20


def checklist(table: Table, passed: Container[str]) -> Menu:
    """The first question that anyone has yet to answer."""
    if _is_through(table):
        return _scores_menu()
    return _next_question(table, passed, table.seats) or _all_counted_menu()


def own_checklist(table: Table, passed: Container[str], seat: int, busy: Collection[int]) -> Menu:
    """One player's next question. The scorepad waits for everyone's, and for the `busy` seats' last choices."""
    if _is_through(table):
        return _scores_menu()
    if question := _next_question(table, passed, [seat]):
        return question
    others = [other for other in table.seats if other in busy or _next_question(table, passed, [other])]
    if others:
        return waiting_menu([table.setup.players[other] for other in others], "the end checklist")
    return _all_counted_menu()


def _is_through(table: Table) -> bool:
    """A correction after the reveal can leave a tie or an empty count, and so a game without a result."""
    return table.state.finished and table.result_if_known() is not None


def claim_options(table: Table, seats: Iterable[int]) -> list[Option[MenuAction]]:
    """For each of these seats that could claim an objective now."""
    allowed = set(seats)
    claims = [moves.CLAIM(table.name(seat)) for seat in may_claim(table.state) if seat in allowed]
    options: list[Option[MenuAction]] = []
    for move, key in zip(claims, "78", strict=False):
        cards = offers.claims(table, move)
        if len(cards) == 1:
            options.append(Option(f"{move.player} claims {cards[0].label}", move.but(**cards[0].value), key=key))
        elif cards:
            options.append(Option(f"{move.player} claims…", move, key=key))
    return options


def _next_question(table: Table, passed: Container[str], seats: Collection[int]) -> Menu | None:
    return _objectives_menu(table, passed, seats) or _count_menu(table, seats) or _venue_menu(table, passed, seats)


def _objectives_menu(table: Table, passed: Container[str], seats: Collection[int]) -> Menu | None:
    """Its yes closes the last player's chance to claim. So while they have one, nobody else is asked."""
    if ALL_OBJECTIVES_ARE_IN in passed:
        return None
    options = claim_options(table, seats)
    if len(table.state.objectives) >= sums.OBJECTIVES and all(map(_offers_its_claim, table.state.objectives.values())):
        return None
    if not options and claim_options(table, table.seats):
        return None
    if len(table.state.objectives) < sums.OBJECTIVES:
        options.append(Option("Add an objective", moves.DECLARE()))
    if not options:
        return None
    so_far = ", ".join(map(printed_name, table.state.objectives)) or "none"
    prompt = f"Checklist: are all objectives in? So far: {so_far}"
    return menu(prompt, [Option("Yes, go on", Passed(ALL_OBJECTIVES_ARE_IN)), *options])


def _offers_its_claim(card: Objective) -> bool:
    """Whether nobody could have a claim on it that they have not been asked about."""
    return card.type == "end" or card.goal is not None


def _count_menu(table: Table, seats: Collection[int]) -> Menu | None:
    for name, card in table.state.objectives.items():
        counted = counts(table, card)
        uncounted = [seat for seat in seats if seat not in counted]
        if card.type == "end" and uncounted:
            player = table.name(uncounted[0])
            prompt = f"Checklist: {player}'s count for the objective {printed_name(name)}?"
            count = moves.COUNT(player, id=name)
            return number_menu(prompt, Number(), partial(_count_option, count), _HIGHEST_COUNT_OFFERED)
    return None


def _count_option(move: Move, count: int) -> Option[MenuAction]:
    return Option(str(count), move.but(count=count))


def _venue_menu(table: Table, passed: Container[str], seats: Collection[int]) -> Menu | None:
    """The whole table is first asked about all the venues at once."""
    figures = " ".join(str(player.venue) for player in table.state.players)
    all_agree, one_by_one = Passed(f"venues {figures}"), Passed("venues one by one")
    if all_agree.question in passed:
        return None
    has_begun = any(f"venue {seat} {table.state.players[seat].venue}" in passed for seat in seats)
    if len(seats) > 1 and not has_begun and one_by_one.question not in passed:
        shown = listed(f"{player.name} {player.venue}" for player in table.state.players)
        answers: list[Option[MenuAction]] = [Option("Yes, all", all_agree), Option("No, one by one", one_by_one)]
        return menu(f"Checklist: the constructions' VP are {shown}. Right?", answers)
    for seat in seats:
        player = table.state.players[seat]
        question = f"venue {seat} {player.venue}"
        if question not in passed:
            options: list[Option[MenuAction]] = [
                Option(f"Yes, {player.venue} VP", Passed(question)),
                Option("No, count again", Guided(partial(_recount, player.name))),
            ]
            return menu(f"Checklist: do {player.name}'s constructions show {player.venue} VP?", options)
    return None


def _recount(name: str) -> Flow[str]:
    vp = yield from ask(Number(-limits.NUMBER, usual=range(30)), f"The VP on {name}'s constructions?")
    return str(SET(name, key="venue", value=str(vp)))


def _all_counted_menu() -> Menu:
    return menu("All is counted", [Option("To the scorepad", Show("scorepad"))])


def _scores_menu() -> Menu:
    options: list[Option[MenuAction]] = [
        Option("Scores and winner", Show("scores")),
        Option("Scorepad", Show("scorepad")),
    ]
    return menu("The festival season is over", options)
