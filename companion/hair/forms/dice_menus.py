"""The menus of the Dice phase: the roll, the tucked card, and a turn with its grid of what each die would earn."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.core.benefits import Gain
from companion.core.moves import Move
from companion.core.text.english import listed, printed_name
from companion.forms.fields import for_field
from companion.forms.menus import DismissQuestion, Menu, MenuAction, RunFlow, menu, with_grid
from companion.forms.move_form import finish
from companion.forms.pickers import ask
from companion.forms.steps import Flow, GridPosition, Option, choose, signed, with_detail
from companion.forms.teaching import NewName, pick_card
from companion.hair import moves
from companion.hair.abilities import known_uses
from companion.hair.dice_moves import PLACEMENTS, SHOW
from companion.hair.effects import is_described
from companion.hair.forms import field_options
from companion.hair.forms.describing import learn
from companion.hair.forms.field_options import earnings, is_full, playable_shows, say_earnings
from companion.hair.planning import say_who_could_sign
from companion.hair.rulebook import BEAST_AWESOME, DICE, FACES, LOCATION_AIDS, LOCATIONS, MAX_VOLUME, VENUES
from companion.hair.state import Band, Table
from companion.hair.values import DIE, SHOW_CARD

_ALL_VENUES = "Venues"
_MOST_POSSIBLE_SHOWS = 3
"""The most Shows that a turn's grid lists as possibly on top of their piles. With more, it asks which one is."""


def _has_untold_roll(table: Table, band: Band) -> bool:
    """Return whether the band has yet to place a die in this round, and has not entered its roll."""
    return table.state.phase == "dice" and band.rolled is None and not (band.placed or band.has_left)


def own_roll(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Ask a band for its roll. Return None unless it entered one last round and has yet to answer in this one."""
    state, band = table.state, table.state.bands[seat]
    question = f"roll {state.round} {band.name}"
    if not (band.enters_rolls and _has_untold_roll(table, band)) or question in passed:
        return None
    options: list[Option[MenuAction]] = [
        Option(n, RunFlow(partial(_ask_rolls, [band.name], int(n))), key=n, id=n) for n in "123456"
    ]
    options.append(Option("Skip", DismissQuestion(question), "the roll need not be entered", key="0", id="no"))
    prompt = f"{band.name}, what does your die 1 of 4 show?"
    return replace(menu(prompt, options, [say_roll(table)], id=question), field="dice")


def _ask_rolls(names: Sequence[str], *first: int) -> Flow[str]:
    lines, dice = [], list(first)
    for name in names:
        for number in range(len(dice) + 1, DICE + 2):
            so_far = [f"So far: {' '.join(map(str, dice))}"] if dice else []
            question = ask(DIE, f"What does {name}'s die {number} of 4 show?", id=f"{name} {number}")
            dice.append((yield from for_field("dice", with_detail(so_far, question))))
        lines.append(str(moves.ROLL(name, dice=tuple(dice))))
        dice = []
    return "; ".join(lines)


def roll_options(table: Table, seats: Iterable[int]) -> list[Option[MenuAction]]:
    """Return the options to report three 6s and to enter the roll, for those of `seats` that have placed no die."""
    bands = [band for seat in seats if _has_untold_roll(table, band := table.state.bands[seat])]
    options: list[Option[MenuAction]] = []
    if names := [band.name for band in bands if not band.beast]:
        action = moves.BEAST(names[0]) if len(bands) == 1 else RunFlow(partial(_ask_who_has_three_sixes, names))
        options.append(Option("Three 6s rolled", action, f"get {BEAST_AWESOME} Awesome", key="+", id="beast"))
    if bands:
        asking = RunFlow(partial(_ask_rolls, [band.name for band in bands]))
        options.append(Option("Enter the roll", asking, "see what each die gets", key="/", icon="dice", id="roll"))
    return options


def _ask_who_has_three_sixes(names: Sequence[str]) -> Flow[str]:
    name = yield from choose("Who rolled three 6s?", [Option(name, name) for name in names], id="player")
    return str(moves.BEAST(name))


def say_roll(table: Table) -> str:
    return f"Round {table.state.round} begins: everyone rolls their 4 dice."


def tuck(table: Table, passed: Container[str], seats: Iterable[int]) -> Menu | None:
    """Ask where the Drama card is tucked, or return None once the round has begun. `seats` may report their rolls."""
    start, question = table.name(table.state.start), f"tuck {table.state.round}"
    if table.state.has_round_begun or question in passed:
        return None
    options: list[Option[MenuAction]] = [
        Option(name, moves.TUCK(start, location=key)) for key, name in LOCATIONS.items()
    ]
    options += [Option("No card", DismissQuestion(question), key="0", id="no"), *roll_options(table, seats)]
    prompt = f"{start}, slide the top Drama card under a location, unseen. Which one?"
    return menu(prompt, options, [*say_who_could_sign(table), say_roll(table)], id=question)


def turn(table: Table) -> Menu:
    """Return the menu of the band whose turn it is."""
    state, seat = table.state, table.state.turn or 0
    band, detail = state.bands[seat], say_who_could_sign(table)
    options = [*_placements(table, band), *_cards_without_a_die(table, band)]
    offered = [option.part for option in options]
    if band.groupies:
        options.append(Option("Give up a Groupie", moves.CASH(band.name), "for 1 Awesome", key="8", icon="groupie"))
    if band.volume >= MAX_VOLUME:
        options.append(Option("Raise ratings", moves.RAISE(band.name), f"pay {MAX_VOLUME} Volume", key="9"))
    options += roll_options(table, [seat])
    prompt = f"{band.name}, put die {len(band.placed) + 1} of {DICE} on a free space. Where?"
    if seat in (state.fourth or ()):
        options.insert(0, Option("No fourth die", moves.PASS(band.name), "no extra Drama card", key="0"))
        prompt = f"{band.name}, your dice add up lowest. You may place the fourth, but take a Drama card."
    if changing := _cards_that_change_a_die(table, band):
        detail.append(f"To use {listed(changing, 'or')}, pick a location's name, not one of its dice.")
    if full := [name for key, name in LOCATIONS.items() if key not in VENUES and key not in offered]:
        detail.append(f"No space is free at {listed(full, 'or')}.")
    if band.rolled and (played := [LOCATIONS[venue] for venue in VENUES if venue in band.visited]):
        detail.append(f"You cannot play {listed(played, 'or')} twice in a round.")
    step = menu(prompt, signed(options), detail, id=f"turn {band.name}")
    grid = partial(table.once, f"grid of {band.name}", lambda: list(_grid(table, band)))
    return with_grid(step, grid()) if band.rolled else replace(step, phone_grid=grid)


def _cards_that_change_a_die(table: Table, band: Band) -> list[str]:
    uses = (use for use in known_uses(table, band) if use.effect.die and use.effect.fee <= band.volume)
    return list(dict.fromkeys(use.title for use in uses))


def _placements(table: Table, band: Band) -> Iterator[Option[MenuAction]]:
    """Yield an option for each kind of location that the band can go to. Its key is fixed, even if others are full."""
    for number, verb in enumerate(PLACEMENTS, 1):
        move, kind = verb(band.name), verb.name
        label, aid = LOCATIONS.get(kind, _ALL_VENUES), LOCATION_AIDS[kind]
        option: Option[MenuAction] = Option(label, move, aid, str(number), part=kind, id=kind)
        if verb is SHOW:
            yield from [option] if playable_shows(table, move) else []
        elif not is_full(table, kind):
            yield option
        elif band.groupies:
            yield replace(option, value=move.but(groupie=True), hint="full: pay a Groupie")
        elif stacking := field_options.stacking_uses(table, move):
            yield replace(option, hint=f"full: use {stacking[0].title} ({stacking[0].effect.hint})")


def _cards_without_a_die(table: Table, band: Band) -> list[Option[MenuAction]]:
    """Return options to use each card that needs no die, and to pay the fee of a Manager who is not in the box."""
    options: list[Option[MenuAction]] = []
    if band.volume and not band.manager_used and not is_described(table.box, "managers", band.manager):
        options.append(Option("Use the Manager", moves.MANAGER(band.name), "pay the card's fee", key="7"))
    uses = sorted(field_options.uses_without_a_die(table, band), key=lambda use: not use.is_manager)
    for use, key in zip(uses, "7,;:%@$"[len(options) :], strict=False):
        move = moves.USE(band.name).but(card=use.name, way=use.way)
        options.append(Option(use.title, move, use.effect.hint, key, id=use.id))
    return options


def _grid(table: Table, band: Band) -> Iterator[Option[MenuAction]]:
    """Yield an option for each die in the band's hand at each open location, labelled with what it would earn.

    If the roll was not entered, a die may show any number, and the venues share one row.
    """
    state, faces, show = table.state, sorted(set(band.rolled or FACES)), SHOW(band.name)
    for verb in PLACEMENTS[:-1]:
        if not (needs_groupie := is_full(table, verb.name)) or band.groupies:
            yield from _grid_row(table, LOCATIONS[verb.name], verb(band.name).but(groupie=needs_groupie or None), faces)
    playable = {option.value["card"]: show.but(**option.value) for option in playable_shows(table, show)}
    if not band.rolled:
        for face in faces if playable else ():
            yield Option("", show.but(die=face), part="show", cell=GridPosition(_ALL_VENUES, str(face)))
        return
    cards = [move for card, move in playable.items() if card not in VENUES and _may_be_on_top(table, move)]
    by_venue = {venue: [move for move in cards if field_options.location_of(table, move) == venue] for venue in VENUES}
    known = {*state.shows, *state.on_top}
    are_few = sum(len(here) for venue, here in by_venue.items() if venue not in known) <= _MOST_POSSIBLE_SHOWS
    for venue, here in by_venue.items():
        if venue in known or (here and are_few) or table.is_what_if:
            for move in here:
                name = printed_name(move["card"])
                note = "" if venue in known else f"if on top at {LOCATIONS[venue]}"
                yield from _grid_row(table, name, move, faces, note)
        elif venue in playable:
            tokens = [Gain("waiting", state.boosts[venue])] if state.boosts[venue] else []
            cell = GridPosition(LOCATIONS[venue], "", say_earnings(tokens, int(state.tucked_card_at == venue)))
            asking = RunFlow(partial(_ask_show_on_top, table, venue))
            yield Option("Which Show is on top?", asking, part="show", cell=cell, id=f"showing {venue}")


def _grid_row(
    table: Table, title: str, move: Move, faces: Sequence[int], note: str = ""
) -> Iterator[Option[MenuAction]]:
    """Yield an option for each die in `faces` at one location. Gains common to all are shown beside `title`."""
    by_die = {face: earnings(table, move.but(die=face)) for face in faces}
    if move.verb is SHOW and not any(each.main for each in by_die.values()):
        note = "enter its card first"
    shared = [extra for extra in by_die[faces[0]].extras if all(extra in each.extras for each in by_die.values())]
    drama = {face: max(0, earned.drama - (1 if face == 6 else 0)) for face, earned in by_die.items()}
    shared_drama = min(drama.values())
    is_fourth = table.seat_of(move.player) in (table.state.fourth or ())
    row_drama = shared_drama - (is_fourth and len(faces) > 1)  # six dice leave no room, and the prompt names that card
    row_note = " ".join(
        filter(None, [note, "full: pay a Groupie" if move["groupie"] else "", say_earnings(shared, row_drama)])
    )
    for face, earned in by_die.items():
        mark = "/".join(map(str, earned.buys))
        cell = GridPosition(title, str(face), row_note, "+Drama" if face == 6 else "", mark)
        placement, extras = move.but(die=face), [extra for extra in earned.extras if extra not in shared]
        hint = say_earnings(extras, drama[face] - shared_drama)
        line = str(placement) if placement.is_complete else ""
        label, icon = (say_earnings([earned.main]), earned.main.kind) if earned.main else ("?", "")
        yield Option(label, placement, hint, line=line, part=move.verb.name, cell=cell, icon=icon)


def _may_be_on_top(table: Table, move: Move) -> bool:
    """Return whether the move's Show is on top of its pile, or could be and the box knows enough to score it."""
    state, card, venue = table.state, move["card"], field_options.location_of(table, move)
    if on_top := state.shows.get(venue) or state.on_top.get(venue):
        return bool(card == on_top)
    is_known = all(table.box.get("shows", card, row) is not None for row in ("play", "tests", "rocked"))
    return is_known and card not in state.put_under


def _ask_show_on_top(table: Table, venue: str) -> Flow[str]:
    box, prompt = table.box, f"Which Show is on top at {LOCATIONS[venue]}?"
    names = [name for name in box.names("shows") if box.get("shows", name, "level") in (None, int(venue))]
    under = {name: field_options.PUT_UNDER for name in names if field_options.is_put_under(table, name)}
    options = [Option(printed_name(name), name, under.get(name, "")) for name in sorted(names, key=under.__contains__)]
    card = yield from pick_card(SHOW_CARD, prompt, options)
    if not isinstance(card, NewName) and box.get("shows", card, "level") is None:
        return (yield from finish(table, moves.SHOWING(card=card), {("shows", card, "level"): int(venue)}))
    card, rows = yield from learn(box, "shows", card, {"level": int(venue)})
    return (yield from finish(table, moves.SHOWING(card=card), rows))
