"""Builds the menu of what the players can do now, during a turn or in the checklist after the last turn.

A question answered without a move is saved as a key such as "claim 0 a1", so those keys must not change.
"""

from collections.abc import Collection, Container
from dataclasses import replace
from functools import partial

from companion.core.corrections import SET
from companion.core.limits import NUMBER
from companion.core.moves import Move
from companion.core.owed import say_all
from companion.core.table import Owed
from companion.core.text.english import capital, counted, listed, ordinal, printed_name
from companion.core.values import Number
from companion.fest import moves, objectives
from companion.fest.artists import open_slots, risks_empty_stage
from companion.fest.benefits import ANY_SLOT, say_free_action
from companion.fest.box import BENEFITS
from companion.fest.forms.field_options import claims, earnings_hint, player_after_fader
from companion.fest.refresh import waiting_refresh
from companion.fest.rulebook import DISCARD_PRICE, FADER_OF, LEAST_COLLECTED, OBJECTIVES, SALE_PRICE
from companion.fest.state import OwedBenefit, Table, fader_path, is_master_at_top
from companion.forms.fields import take_options
from companion.forms.menus import (
    AskBox,
    DismissQuestion,
    Menu,
    MenuAction,
    OpenPage,
    RunFlow,
    SetupCard,
    menu,
    number_menu,
    waiting_menu,
)
from companion.forms.move_form import fill_if_insisted
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option

Options = list[Option[MenuAction]]

EXAMPLE_MOVE = "book punk cost=4 hype=3 stars=1 slot=2"
EXAMPLE_CORRECTION = "gain money:2"
ALL_OBJECTIVES_ARE_IN = "objectives"
"""The key that is saved when the players confirm that they have entered all the objectives."""
_MOST_DISCARDS_OFFERED = 9
_HIGHEST_COUNT_OFFERED = 20


def what_now(table: Table, passed: Container[str], seat: int | None = None) -> Menu:
    """Return the current menu for `seat` (None: for all). `passed` has the keys of questions already dismissed."""
    state = table.state
    if state.undealt:
        if seat is None or seat in state.undealt:
            return _setup_menu(table, state.undealt[0] if seat is None else seat)
        return waiting_menu([table.setup.players[other] for other in state.undealt], "their setup card")
    if seat is not None:
        return _seat_menu(table, passed, seat)
    if state.owed:
        return _owed_menu(table, state.owed_by(state.turn) or state.owed_by(state.owed[0].seat), with_actions=True)
    if claiming := _yet_to_claim(table, passed):
        return _claim_menu(table, *next(iter(claiming.items())))
    if discarding := _yet_to_discard(table, passed):
        return _discard_menu(table, discarding[0])
    return _checklist(table, passed, table.seats) if state.phase == "over" else _turn_menu(table, table.seats)


def _seat_menu(table: Table, passed: Container[str], seat: int) -> Menu:
    """Return one player's menu. The next turn is held back until the others have claimed and discarded, or declined."""
    state, names = table.state, table.setup.players
    discarding, claiming = _yet_to_discard(table, passed), _yet_to_claim(table, passed)
    may_act = seat == state.turn and not discarding and not claiming
    if owed := state.owed_by(seat):
        return _owed_menu(table, owed, with_actions=may_act)
    if seat in claiming:
        return _claim_menu(table, seat, claiming[seat])
    if seat in discarding:
        seller, round = table.name(state.turn if state.turn_open else state.last), state.last_round
        heading = f"{seller}'s sale in round {round}" if seller else f"The sale in round {round}"
        return _with_heading(heading, _discard_menu(table, seat))
    if state.phase == "over":
        return _checklist(table, passed, [seat], busy=[*claiming, *discarding, *(owed.seat for owed in state.owed)])
    if may_act:
        return _with_heading(f"Round {state.round}", _turn_menu(table, [seat]))
    if claiming:
        return waiting_menu([names[other] for other in claiming], "they may claim an objective")
    if discarding:
        waiting = waiting_menu([names[other] for other in discarding], "they may sell projects too")
    else:
        waiting = waiting_menu([names[state.turn or 0]], say_all(table, state.owed_by(state.turn or 0)))
    copying = _objective_to_enter(table, seat)
    offered = menu(waiting.prompt, [*_claim_options(table, [seat]), *copying], id=waiting.id).options
    return replace(waiting, options=offered, detail=() if copying else _missing_objectives(table))


def _missing_objectives(table: Table) -> tuple[str, ...]:
    """Return a warning that objective cards have yet to be entered, or () if all are in."""
    if (missing := OBJECTIVES - len(table.state.objectives)) <= 0:
        return ()
    cards = counted(missing, "objective card")
    return (f"⚠ The app lacks {cards}, and cannot say who reaches {'it' if missing == 1 else 'them'}.",)


def objective_cards(table: Table) -> list[SetupCard]:
    return [
        SetupCard(f"objective {place}", f"The {objectives.PLACES[place]}", moves.DECLARE(place=place), name)
        for place, name in objectives.by_place(table.state).items()
    ]


def _objective_to_enter(table: Table, seat: int) -> Options:
    """Offer a waiting player a missing objective. They are dealt round the seats, and after round 1 are anybody's."""
    missing = [(at, card) for at, card in enumerate(objective_cards(table)) if not card.name]
    own = [(at, card) for at, card in missing if at % len(table.seats) == seat]
    return [
        Option("Copy an objective card", card, f"⚠ {len(missing)} missing: points may be lost", icon="objective")
        for at, card in (own or (missing if table.state.round > 1 else []))[:1]
    ]


def _with_heading(heading: str, question: Menu) -> Menu:
    """Prefix the prompt with `heading`, which names the round, so that an earlier round's answer is rejected."""
    return replace(question, prompt=f"{heading} · {question.prompt}")


def _setup_menu(table: Table, seat: int) -> Menu:
    card = seat + 1
    options: Options = [Option(f"Enter setup card {card}", AskBox(f"setup.{card}"), id="setup_cards")]
    detail = "Your setup card shows your money, stage and projects."
    prompt = f"{table.name(seat)}, take setup card {card}"
    return replace(menu(prompt, options, (detail,), id=f"setup {card}"), asked_seat=seat)


def _turn_menu(table: Table, claimants: Collection[int]) -> Menu:
    name, options = table.name(table.state.turn), _actions(table) + _claim_options(table, claimants)
    detail, missing = _next_spaces(table), _missing_objectives(table)
    if missing and len(claimants) > 1:  # a player's own phone asks for them while it waits
        speed, end = moves.DECLARE(type="speed"), moves.DECLARE(type="end")
        options.append(Option("Add speed objective", speed, "a fixed goal", key="9", icon="objective"))
        options.append(Option("Add end objective", end, "who has most", key="0", icon="objective"))
        detail = missing
    prompt = "your action is still to come" if table.state.moved else "your turn: pick one action"
    return menu(f"{name}, {prompt}", options, detail, id=f"turn {name}")


def _actions(table: Table) -> Options:
    """Return the turn's six actions, on hotkeys 1 to 6. Any that the rules forbid now is shown as disabled."""
    state, name = table.state, table.name(table.state.turn)
    actions = [
        (moves.BUILD(name), "for points"),
        (moves.STAGE(name), "free, for artists"),
        (moves.BOOK(name), "⚠ fill a stage" if risks_empty_stage(table, state.turn or 0) else "for hype, points"),
        (moves.COLLECT(name), earnings_hint(table, moves.COLLECT(name)) or f"get {LEAST_COLLECTED} or more"),
        (moves.PROJECT(name), "for benefits"),
        (moves.SELL(name), f"get {SALE_PRICE} for each"),
    ]
    options: Options = []
    for key, (move, hint) in enumerate(actions, 1):
        option = Option(move.verb.title, move, hint, str(key), part=FADER_OF[move.verb.name])
        if state.moved not in (None, option.part):
            reason = f"{name} has moved the {state.moved} fader, and takes one of its two actions."
            options.append(_disabled(table, option, "other fader", reason))
        elif move.verb is moves.BOOK and not open_slots(player_after_fader(table, move)):
            options.append(_disabled_booking(table, option))
        else:
            options.append(option)
    return options


def _disabled(table: Table, option: Option[Move], hint: str, reason: str) -> Option[MenuAction]:
    """Return `option` marked as forbidden. Picking it shows `reason` and offers to make the move anyway."""
    return replace(
        option.holding(RunFlow(partial(fill_if_insisted, reason, table, option.value))), hint=hint, is_barred=True
    )


def _disabled_booking(table: Table, option: Option[Move]) -> Option[MenuAction]:
    reason = f"{option.value.player} has no free time slot. A new stage brings more, and the lock on the amenities track opens the top ones."
    return _disabled(table, option, "no free slot", reason)


def _next_spaces(table: Table) -> tuple[str, ...]:
    """Return a line that says what each fader's next space gives, or () if none gives anything or one has moved."""
    ahead = []
    for fader, position in table.state.faders.items():
        spaces = table.box.known(fader_path(table, fader))
        brings = [BENEFITS.say(benefit)] if (benefit := spaces.values.get(position + 1)) else []
        if position + 1 == spaces.last:
            brings.append("a refresh")
        if brings:
            ahead.append(f"{fader} fader gives {' and '.join(brings)}")
    return (f"With its next action, the {', the '.join(ahead)}",) if ahead and not table.state.moved else ()


def _owed_menu(table: Table, owed: list[Owed], *, with_actions: bool) -> Menu:
    """Return the menu of a player's pending choices and free actions. `with_actions` adds the turn's actions."""
    name, options = table.name(owed[0].seat), [option for each in owed for option in _owed_options(table, each)]
    is_from_fader = table.state.moved and owed[0].seat == table.state.turn  # it comes before the action
    if with_actions and table.state.phase == "play" and not (table.state.acted or is_from_fader):
        options += [replace(action, key="") for action in _actions(table)]
    prompt = table.say_owed(*owed)
    if isinstance(owed[-1], OwedBenefit) and owed[-1].repeats:
        prompt += f" ({ordinal(owed[-1].repeats + 1)} time)"
    is_first = is_from_fader and not table.state.acted
    detail = ("The fader's benefit comes first. Your action follows.",) if is_first else ()
    return menu(prompt, options, detail, id=f"owed {name}")


def _owed_options(table: Table, owed: Owed) -> Options:
    """Return the menu options for one owed benefit: its alternatives, or using or giving up a free action."""
    if owed.kind == "hype":
        return [replace(each, label=f"{each.label} now") for each in take_options(table, owed)]
    if owed.options:
        return list(take_options(table, owed))
    player = table.state.players[owed.seat]
    give_up = moves.SKIP(player.name, kind=owed.kind)
    earnings = earnings_hint(table, give_up) or "get your ticket price in"
    skip = Option("It is not possible", give_up, f"({earnings} money instead)")
    if owed.kind == "build":
        return [
            Option("Build it for free", moves.BUILD(player.name, free=True), "(any tile of the market)", icon="build"),
            skip,
        ]
    booking = moves.BOOK(player.name, free=True, using=owed.kind)
    book = Option(capital(say_free_action(owed.kind)), booking, "take one from the market", icon="book")
    return (
        [book, skip] if open_slots(player, any_slot=owed.kind == ANY_SLOT) else [skip, _disabled_booking(table, book)]
    )


def _yet_to_claim(table: Table, passed: Container[str]) -> dict[int, str]:
    """Map each seat that can claim a speed objective now, and has not said "Not now", to the first such objective."""
    claiming: dict[int, str] = {}
    for seat in objectives.seats_that_may_claim(table.state):
        if met := [name for name in objectives.claimable_by(table, seat) if f"claim {seat} {name}" not in passed]:
            claiming[seat] = met[0]
    return claiming


def _claim_menu(table: Table, seat: int, name: str) -> Menu:
    card, player = table.state.objectives[name], table.name(seat)
    place = ordinal(len(card.claims) + 1)
    options: Options = [
        Option(
            f"Claim {place} place",
            moves.CLAIM(player, id=name),
            counted(card.next_vp or 0, "point"),
            key="y",
            icon="claim",
        ),
        Option("Not now", DismissQuestion(f"claim {seat} {name}"), key="n", id="not_now"),
    ]
    prompt = f"{player} has reached the objective “{printed_name(name)}”. Claim it?"
    return replace(menu(prompt, options, id=f"claim {player} {name}"), asked_seat=seat)


def _claim_options(table: Table, seats: Collection[int]) -> Options:
    """Return a "claim an objective" menu option for each of `seats` that may be able to claim one now."""
    names = [table.name(seat) for seat in objectives.seats_that_may_claim(table.state) if seat in seats]
    options: Options = []
    for name, key in zip(names, "78", strict=False):
        move = moves.CLAIM(name)
        if cards := claims(table, move):
            label, values = (f"“{cards[0].label}”", cards[0].value) if len(cards) == 1 else ("an objective", {})
            options.append(Option(f"Claim {label} for {name}", move.but(**values), key=key, icon="claim", id=str(move)))
    return options


def _yet_to_discard(table: Table, passed: Container[str]) -> list[int]:
    """Return the seats that hold projects and have not yet said whether they discard any after the latest sale."""
    holding = [seat for seat in table.state.may_discard if table.state.players[seat].hand]
    return [seat for seat in holding if _discard_key(table, seat) not in passed]


def _discard_key(table: Table, seat: int) -> str:
    """Return the key that is saved when `seat` declines to discard. The fader positions in it identify the sale."""
    master, faders = table.state.master, dict(table.state.faders)
    if fader := waiting_refresh(table):  # counted in already, so that the key is the same before and after
        faders[fader] = 0
        if not is_master_at_top(table):
            master += 1
    return " ".join(map(str, ["discard", seat, master, *faders.values()]))


def _discard_menu(table: Table, seat: int) -> Menu:
    player = table.state.players[seat]

    def option(count: int) -> Option[MenuAction]:
        if count == 0:
            return Option("0", DismissQuestion(_discard_key(table, seat)), "keep them", id="0")
        move = moves.DISCARD(player.name, count=count)
        return Option(str(count), move, earnings_hint(table, move))

    prompt = f"{player.name}, you may sell projects from your hand for {DISCARD_PRICE} each. How many?"
    most = min(player.hand, _MOST_DISCARDS_OFFERED)
    return replace(number_menu(prompt, Number(), option, most, id=f"discard {player.name}"), asked_seat=seat)


def _checklist(table: Table, passed: Container[str], seats: Collection[int], busy: Collection[int] = ()) -> Menu:
    """Return the next end-of-game question for `seats`, or else a menu that leads to the scorepad or the scores.

    While another seat has a question left or is in `busy`, return a menu that waits for it.
    """
    if table.state.finished and table.result_if_known() is not None:
        scores: Option[MenuAction] = Option("Scores and winner", OpenPage("scores"), id="scores")
        options = [scores, Option("Scorepad", OpenPage("scorepad"), id="to_scorepad")]
        return menu("The festival season is over", options, id="over")
    if question := _next_question(table, passed, seats):
        return question
    others = [seat for seat in table.seats if seat not in seats]
    if awaited := [seat for seat in others if seat in busy or _next_question(table, passed, [seat])]:
        return waiting_menu([table.setup.players[seat] for seat in awaited], "their last questions before the scoring")
    return menu(
        "Everything is counted", [Option("To the scorepad", OpenPage("scorepad"), id="to_scorepad")], id="all_counted"
    )


def _next_question(table: Table, passed: Container[str], seats: Collection[int]) -> Menu | None:
    return _objectives_menu(table, passed, seats) or _count_menu(table, seats) or _venue_menu(table, passed, seats)


def _objectives_menu(table: Table, passed: Container[str], seats: Collection[int]) -> Menu | None:
    """Return the menu that asks whether all objectives are entered, or None if `seats` need not be asked.

    A yes ends the last player's chance to claim one, so while they can claim, only they are asked.
    """
    cards = table.state.objectives
    has_room = len(cards) < OBJECTIVES
    has_unasked_claims = any(card.type == "speed" and not card.goal for card in cards.values())
    if ALL_OBJECTIVES_ARE_IN in passed or not (has_room or has_unasked_claims):
        return None
    options = _claim_options(table, seats)
    if not options and (not has_room or _claim_options(table, table.seats)):
        return None
    prompt = "Is every speed objective that you have reached claimed?"
    if has_room:
        options.append(Option("Add an objective", moves.DECLARE()))
        prompt = f"Are all objective cards entered? So far: {', '.join(map(printed_name, cards)) or 'none'}"
    return menu(
        prompt, [Option("Yes, go on", DismissQuestion(ALL_OBJECTIVES_ARE_IN), id="yes"), *options], id="objectives"
    )


def _count_menu(table: Table, seats: Collection[int]) -> Menu | None:
    uncounted = (
        moves.COUNT(table.name(seat), id=name)
        for name, card in table.state.objectives.items()
        for seat in seats
        if card.type == "end" and seat not in objectives.counts(table, card)
    )
    if (move := next(uncounted, None)) is None:
        return None
    prompt = (
        f"The objective “{printed_name(move['id'])}” asks who has most of something. How many does {move.player} have?"
    )
    id = f"count {move.player} {move['id']}"
    return number_menu(prompt, Number(), lambda n: Option(str(n), move.but(count=n)), _HIGHEST_COUNT_OFFERED, id=id)


def _venue_menu(table: Table, passed: Container[str], seats: Collection[int]) -> Menu | None:
    """Return the menu that confirms the constructions' VP, for all at once or one by one. None once confirmed."""
    players = table.state.players
    all_agree = DismissQuestion(f"venues {' '.join(str(player.venue) for player in players)}")
    one_by_one = DismissQuestion("venues one by one")
    questions = {seat: f"venue {seat} {players[seat].venue}" for seat in seats}
    unanswered = [seat for seat in seats if questions[seat] not in passed]
    if all_agree.question in passed or not unanswered:
        return None
    if len(seats) > 1 and len(unanswered) == len(seats) and one_by_one.question not in passed:
        shown = listed(f"{player.name} {player.venue}" for player in players)
        options: Options = [
            Option("Yes, all are right", all_agree, id="yes"),
            Option("No, check each", one_by_one, id="no"),
        ]
        return menu(f"Add up the points on each player's constructions. Is it {shown}?", options, id="venues")
    name, venue = players[unanswered[0]].name, players[unanswered[0]].venue
    options = [
        Option(f"Yes, {venue}", DismissQuestion(questions[unanswered[0]]), id="yes"),
        Option("No, count again", RunFlow(partial(_recount, name)), id="no"),
    ]
    return menu(f"Add up the points on {name}'s constructions. Is it {venue}?", options, id=f"venue {name}")


def _recount(name: str) -> Flow[str]:
    vp = yield from ask(
        Number(-NUMBER, usual=range(30)), f"How many points do {name}'s constructions show?", id="recount"
    )
    return str(SET(name, key="venue", value=str(vp)))
