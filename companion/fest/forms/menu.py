"""What the table, or one player, can do now."""

from collections.abc import Collection, Container, Iterable
from dataclasses import replace
from functools import partial

from companion.core import limits
from companion.core.corrections import SET
from companion.core.moves import Move, Verb
from companion.core.owed import say_all
from companion.core.table import Owed
from companion.core.text.english import capital, listed, ordinal, printed_name
from companion.core.values import Number
from companion.fest import artists, moves, objectives, rulebook
from companion.fest.artists import ANY_SLOT
from companion.fest.benefits import say_owed
from companion.fest.box import BENEFITS
from companion.fest.forms import field_options
from companion.fest.objectives import counts, may_claim
from companion.fest.rulebook import ActionFader
from companion.fest.state import Link, Objective, Table, fader_path, waiting_refresh
from companion.forms.fields import take_options
from companion.forms.menus import AskBox, Guided, Menu, MenuAction, Passed, Show, menu, number_menu, waiting_menu
from companion.forms.move_form import despite
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option

EXAMPLE_MOVE = "book punk cost=4 hype=3 stars=1 slot=2"
EXAMPLE_CORRECTION = "gain money:2"

_MOST_DISCARDS_OFFERED = 9


def what_now(table: Table, passed: Container[str], seat: int | None = None) -> Menu:
    """The whole table's menu or, given a seat, that player's own. `passed` holds the questions answered with no move."""
    if table.state.undealt:
        return _setup_menu(table.state.undealt[0] + 1)
    if seat is None:
        return _table_menu(table, passed)
    return _seat_menu(table, passed, seat)


def _table_menu(table: Table, passed: Container[str]) -> Menu:
    """One question at a time: what is owed, then the claims, the discards, and the turn or the checklist."""
    state = table.state
    if state.owed:
        owed = state.owed_by(state.turn) or state.owed_by(state.owed[0].seat)
        return _owed_menu(table, owed, with_actions=True)
    if claiming := _yet_to_claim(table, passed):
        return _claim_menu(table, *next(iter(claiming.items())))
    if discarding := _yet_to_discard(table, passed):
        return _discard_menu(table, discarding[0])
    if state.phase == "over":
        return checklist(table, passed)
    return _turn_menu(table, table.seats)


def _seat_menu(table: Table, passed: Container[str], seat: int) -> Menu:
    """The same order, for one player. The next turn waits for claims and discards, which beginning it would close."""
    state = table.state
    discarding, claiming = _yet_to_discard(table, passed), _yet_to_claim(table, passed)
    may_act = seat == state.turn and not discarding and not claiming
    if owed := state.owed_by(seat):
        return _owed_menu(table, owed, with_actions=may_act)
    if seat in claiming:
        return _claim_menu(table, seat, claiming[seat])
    if seat in discarding:
        seller = table.name(state.turn if state.turn_open else state.last)
        sale = f"{seller}'s sale" if seller else "The sale"
        return _with_heading(f"{sale} in round {state.last_round}", _discard_menu(table, seat))
    if state.phase == "over":
        return own_checklist(table, passed, seat, busy=[*claiming, *discarding, *(owed.seat for owed in state.owed)])
    if may_act:
        return _with_heading(f"Round {state.round}", _turn_menu(table, [seat]))
    if claiming:
        return waiting_menu([table.setup.players[other] for other in claiming], "an objective to claim")
    waiting = _waiting_menu(table, discarding)
    if claims := claim_options(table, [seat]):
        return replace(menu(waiting.prompt, claims), waits_for=waiting.waits_for)
    return waiting


def _with_heading(heading: str, question: Menu) -> Menu:
    """Tells a question from the same one in another turn, so that a late answer to that one is not taken for it."""
    return replace(question, prompt=f"{heading} · {question.prompt}")


def _waiting_menu(table: Table, discarding: list[int]) -> Menu:
    names, turn = table.setup.players, table.state.turn or 0
    if discarding:
        return waiting_menu([names[seat] for seat in discarding], "discards after the sale")
    return waiting_menu([names[turn]], say_all(table, table.state.owed_by(turn)))


def _setup_menu(card: int) -> Menu:
    options: list[Option[MenuAction]] = [
        Option("Enter the setup cards", AskBox(f"setup.{card}")),
        Option("Describe the whole box now", Show("whole box")),
    ]
    detail = "The rulebook leaves out the board's numbers. Each is asked for once, when first needed."
    return menu(f"To start: what does setup card {card} say?", options, (detail,))


def _owed_menu(table: Table, owed: list[Owed], *, with_actions: bool) -> Menu:
    """For all that one player owes. The turn's action, if it is still to come, may be taken first."""
    options = [option for each in owed for option in _settlements(table, each)]
    if with_actions and table.state.phase == "play" and not table.state.acted:
        options += [replace(action, key="") for action in _actions(table)]
    prompt = f"{table.name(owed[0].seat)} owes: {say_all(table, owed)}"
    newest = owed[-1]
    if isinstance(newest, Link) and newest.repeats:
        prompt += f" ({ordinal(newest.repeats + 1)} time)"
    return menu(prompt, options)


def _settlements(table: Table, owed: Owed) -> list[Option[MenuAction]]:
    name, player = table.name(owed.seat), table.state.players[owed.seat]
    if owed.kind == "hype":
        return [replace(each, label=f"{each.label} now") for each in take_options(table, owed)]
    if owed.options:
        return list(take_options(table, owed))
    give_up = moves.SKIP(name, kind=owed.kind)
    skip: Option[MenuAction] = Option("Can't: take the ticket price", give_up, field_options.earned(table, give_up))
    if owed.kind == "build":
        return [Option("Free construction", moves.BUILD(name, free=True)), skip]
    booking = moves.BOOK(name, free=True, using=owed.kind)
    book: Option[MenuAction] = Option(capital(say_owed(owed)), booking)
    if not field_options.open_slots(player, any_slot=owed.kind == ANY_SLOT):
        return [skip, _barred(table, book, booking, *_no_slot(player.name))]
    return [book, skip]


def _yet_to_claim(table: Table, passed: Container[str]) -> dict[int, str]:
    """The seats that have met a speed objective, may claim it now, and have not put that off. Each with its first."""
    claiming: dict[int, str] = {}
    for seat in may_claim(table.state):
        met = [name for name in objectives.met_by(table, seat) if _claim_question(seat, name) not in passed]
        if met:
            claiming[seat] = met[0]
    return claiming


def _claim_question(seat: int, name: str) -> str:
    """Saved games hold it, so its form is fixed."""
    return f"claim {seat} {name}"


def _claim_menu(table: Table, seat: int, name: str) -> Menu:
    card, player = table.state.objectives[name], table.name(seat)
    place = len(card.claims)
    options: list[Option[MenuAction]] = [
        Option(f"Claim {ordinal(place + 1)} place", moves.CLAIM(player, id=name), f"{card.vp[place]} VP", key="y"),
        Option("Not now", Passed(_claim_question(seat, name)), key="n"),
    ]
    return menu(f"{player} has met {printed_name(name)}. Claim it?", options)


def _yet_to_discard(table: Table, passed: Container[str]) -> list[int]:
    """The seats that have projects in hand, and have not yet answered the latest sale."""
    state = table.state
    holding = [seat for seat in state.may_discard if state.players[seat].hand]
    return [seat for seat in holding if _discard_question(table, seat) not in passed]


def _discard_question(table: Table, seat: int) -> str:
    """The key under which a player keeps their hand. Saved games hold it, so its form is fixed.

    A sale is known by where the faders stand once its turn is over. While the seller still owes something, a refresh
    may be waiting; it is counted in already, so that the key is the same before and after.
    """
    state = table.state
    master, faders = state.master, dict(state.faders)
    if fader := waiting_refresh(table):
        faders[fader] = 0
        if master < (table.box.get("master") or 0):
            master += 1
    return " ".join(map(str, ["discard", seat, master, *faders.values()]))


def _discard_menu(table: Table, seat: int) -> Menu:
    player = table.state.players[seat]
    prompt = f"{player.name}, discard how many projects, for {rulebook.DISCARD_PRICE} each?"
    most = min(player.hand, _MOST_DISCARDS_OFFERED)
    return number_menu(prompt, Number(), partial(_discard_option, table, seat), most)


def _discard_option(table: Table, seat: int, count: int) -> Option[MenuAction]:
    if count == 0:
        return Option("0", Passed(_discard_question(table, seat)), "keep them")
    move = moves.DISCARD(table.name(seat), count=count)
    return Option(str(count), move, field_options.earned(table, move))


def _turn_menu(table: Table, claimants: Iterable[int]) -> Menu:
    state = table.state
    options = _actions(table) + claim_options(table, claimants)
    if len(state.objectives) < rulebook.OBJECTIVES:
        options.append(Option("Add speed objective", moves.DECLARE(type="speed"), key="9"))
        options.append(Option("Add end objective", moves.DECLARE(type="end"), key="0"))
    return menu(f"{table.name(state.turn)}, your turn", options, _next_spaces(table))


def _actions(table: Table) -> list[Option[MenuAction]]:
    """The six actions keep their keys; one that is not open stays, with its reason."""
    state, name = table.state, table.name(table.state.turn)
    actions: list[tuple[ActionFader, str, Verb, str]] = [
        ("construction", "Build", moves.BUILD, ""),
        ("construction", "Stage", moves.STAGE, "free"),
        (
            "artist",
            "Book",
            moves.BOOK,
            "⚠ fill a stage" if artists.has_empty_stage_to_fear(table, state.turn or 0) else "",
        ),
        ("artist", "Collect", moves.COLLECT, field_options.earned(table, moves.COLLECT(name))),
        ("project", "Project", moves.PROJECT, ""),
        ("project", "Sell", moves.SELL, f"+{rulebook.SALE_PRICE} each"),
    ]
    options: list[Option[MenuAction]] = []
    for key, (fader, label, verb, hint) in enumerate(actions, 1):
        option: Option[MenuAction] = Option(label, verb(name), hint, str(key), part=fader)
        if state.moved not in (None, fader):
            reason = f"{name} has moved the {state.moved} fader, and takes one of its two actions."
            option = _barred(table, option, verb(name), "other fader", reason)
        elif verb is moves.BOOK and not field_options.open_slots(field_options.ready(table, verb(name))):
            option = _barred(table, option, verb(name), *_no_slot(name or ""))
        options.append(option)
    return options


def _no_slot(name: str) -> tuple[str, str]:
    """The reason in short, and in full."""
    return "no free slot", f"{name} has no free slot. A new stage brings more, and the amenities track unlocks slot 4."


def _barred(table: Table, option: Option[MenuAction], move: Move, hint: str, reason: str) -> Option[MenuAction]:
    return replace(option, value=Guided(partial(despite, reason, table, move)), hint=hint, is_barred=True)


def _next_spaces(table: Table) -> tuple[str, ...]:
    """A line on what moving each fader would bring, if any would bring something."""
    if table.state.moved:
        return ()
    ahead = []
    for fader, position in table.state.faders.items():
        spaces = table.box.known(fader_path(table, fader))
        brings = []
        if benefit := spaces.values.get(position + 1):
            brings.append(BENEFITS.say(benefit))
        if position + 1 == spaces.last:
            brings.append("refresh")
        if brings:
            ahead.append(f"{fader}: {', '.join(brings)}")
    return (" · ".join(["Next space", *ahead]),) if ahead else ()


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
        cards = field_options.claims(table, move)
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
    if len(table.state.objectives) >= rulebook.OBJECTIVES and all(
        map(_offers_its_claim, table.state.objectives.values())
    ):
        return None
    if not options and claim_options(table, table.seats):
        return None
    if len(table.state.objectives) < rulebook.OBJECTIVES:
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
