"""What the table can do now, and what it should be asked."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from companion.core.corrections import SET
from companion.core.moves import Move
from companion.core.owed import say_all
from companion.core.table import Owed
from companion.core.text.english import capital
from companion.core.values import Number
from companion.fest import moves, sums
from companion.fest.artists import ANY_SLOT
from companion.fest.benefits import say_owed
from companion.fest.box import BENEFITS
from companion.fest.guide import offers
from companion.fest.objectives import may_claim
from companion.fest.state import Table, fader_path
from companion.guide.choices_owed import take_options
from companion.guide.menus import AskBox, Guided, Menu, Passed, Show, menu, number_menu
from companion.guide.pickers import ask
from companion.guide.steps import Flow, Option

EXAMPLE_MOVE = "book punk cost=4 hype=3 stars=1 slot=2"
EXAMPLE_CORRECTION = "gain money:2"


def what_now(table: Table, passed: Collection[str], seat: int | None = None) -> Menu:
    state = table.state
    if state.undealt:
        cards = Option("Enter the setup cards", AskBox(f"setup.{state.undealt[0] + 1}"))
        whole = Option("Describe the whole box now", Show("whole box"))
        detail = "The rulebook leaves out the board's numbers. Each is asked for once, when first needed."
        return menu(f"To start: what does setup card {state.undealt[0] + 1} say?", [cards, whole], (detail,))
    if state.owed and (seat := state.owed[0].seat if not state.owed_by(state.turn) else state.turn) is not None:
        owed = state.owed_by(seat)
        options = [option for each in owed for option in _settlements(table, each)]
        later = _actions(table) if state.phase == "play" and not state.acted else []
        return menu(
            f"{table.name(seat)} owes: {say_all(table, owed)}", options + [replace(each, key="") for each in later]
        )
    return _discards(table, passed) or (_checklist(table, passed) if state.phase == "over" else _turn(table))


def _settlements(table: Table, owed: Owed) -> list[Option]:
    name, player = table.name(owed.seat), table.state.players[owed.seat]
    if owed.options:
        return [replace(each, label=each.label + " now" * (owed.kind == "hype")) for each in take_options(table, owed)]
    give_up = moves.SKIP(name, kind=owed.kind)
    skip = Option("Can't: take the ticket price", give_up, offers.earned(table, give_up))
    if owed.kind == "build":
        return [Option("Free construction", moves.BUILD(name, free=True)), skip]
    if not offers.open_slots(player, any_slot=owed.kind == ANY_SLOT):
        return [skip]
    return [Option(capital(say_owed(owed)), moves.BOOK(name, free=True, using=owed.kind)), skip]


def _discards(table: Table, passed: Collection[str]) -> Menu | None:
    state = table.state
    for seat in state.may_discard:
        question = " ".join(map(str, ["discard", seat, state.master, *state.faders.values()]))
        if (hand := state.players[seat].hand) and question not in passed:
            name = table.name(seat)
            prompt = f"{name}, discard how many projects, for {sums.DISCARD_PRICE} each?"
            return number_menu(prompt, Number(), partial(_discard, table, name, Passed(question)), min(hand, 9))
    return None


def _discard(table: Table, name: str | None, keep: Passed, count: int) -> Option:
    if not count:
        return Option("0", keep, "keep them")
    move = moves.DISCARD(name, count=count)
    return Option(str(count), move, offers.earned(table, move))


def _actions(table: Table) -> list[Option]:
    """The six actions keep their keys; one that is not open is left out."""
    state, name = table.state, table.name(table.state.turn)
    income = offers.earned(table, moves.COLLECT(name))
    actions = (
        ("construction", "Build", moves.BUILD, ""),
        ("construction", "Stage", moves.STAGE, "free"),
        ("artist", "Book", moves.BOOK, ""),
        ("artist", "Collect", moves.COLLECT, income),
        ("project", "Project", moves.PROJECT, ""),
        ("project", "Sell", moves.SELL, f"+{sums.SALE_PRICE} each"),
    )
    return [
        Option(label, verb(name), hint, str(number))
        for number, (fader, label, verb, hint) in enumerate(actions, 1)
        if state.moved in (None, fader)
        and (verb is not moves.BOOK or offers.open_slots(offers.ready(table, verb(name))))
    ]


def _claims(table: Table) -> list[Option]:
    claims = [moves.CLAIM(table.name(seat)) for seat in may_claim(table.state)]
    return [
        Option(f"{move.player} claims…", move, key=key)
        for move, key in zip(claims, "78", strict=False)
        if offers.claims(table, move)
    ]


def _turn(table: Table) -> Menu:
    state = table.state
    options = _actions(table) + _claims(table)
    if len(state.objectives) < sums.OBJECTIVES:
        options.append(Option("Add an objective", moves.DECLARE(), key="9"))
    ahead = []
    for fader, position in state.faders.items():
        spaces = table.box.get(*fader_path(table, fader))
        if isinstance(spaces, tuple) and position < len(spaces) and not state.moved:
            gets = [BENEFITS.say(spaces[position])] * bool(spaces[position]) + ["refresh"] * (
                position + 1 == len(spaces)
            )
            ahead += [f"{fader}: {', '.join(gets)}"] if gets else []
    return menu(
        f"{table.name(state.turn)}, your turn", options, ("Next space · " + " · ".join(ahead),) if ahead else ()
    )


def _checklist(table: Table, passed: Collection[str]) -> Menu:
    """After the last turn: last claims, the end objectives and each venue's VP, then the scores."""
    state = table.state
    if state.finished:
        return menu(
            "The festival season is over",
            [Option("Scores and winner", Show("scores")), Option("Scorepad", Show("scorepad"))],
        )
    if "objectives" not in passed:
        add = [Option("Add an objective", moves.DECLARE())] * (len(state.objectives) < sums.OBJECTIVES)
        if options := _claims(table) + add:
            have = ", ".join(state.objectives) or "none"
            return menu(
                f"Checklist 1 of 3: are all objectives in? So far: {have}",
                [Option("Yes, go on", Passed("objectives")), *options],
            )
    for name, card in state.objectives.items():
        for seat in table.seats if card.type == "end" else ():
            if seat not in card.counts:
                count = moves.COUNT(table.name(seat), id=name)
                prompt = f"Checklist 2 of 3: how many has {table.name(seat)} of what {name} counts?"
                return number_menu(prompt, Number(), partial(_counted, count), 20)
    for seat, player in enumerate(state.players):
        if (question := f"venue {seat} {player.venue}") not in passed:
            options = [
                Option(f"Yes, {player.venue} VP", Passed(question)),
                Option("No, count again", Guided(partial(_recount, player.name))),
            ]
            return menu(f"Checklist 3 of 3: do {player.name}'s constructions show {player.venue} VP?", options)
    return menu("All is counted", [Option("To the scorepad", Show("scorepad"))])


def _counted(move: Move, count: int) -> Option:
    return Option(str(count), move.but(count=count))


def _recount(name: str) -> Flow[str]:
    vp = yield from ask(Number(-9999, usual=range(30)), f"The VP on {name}'s constructions?")
    return str(SET(name, key="venue", value=str(vp)))
