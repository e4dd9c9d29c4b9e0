"""The menus of the Dice phase: three 6s, the tucked card, and a turn."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.core.moves import Move
from companion.core.text.english import capital, printed_name
from companion.forms.fields import for_field
from companion.forms.menus import Guided, Menu, MenuAction, Passed, menu
from companion.forms.pickers import ask
from companion.forms.steps import Flow, GridPosition, Option, signed, with_detail
from companion.forms.teaching import pick_card, teaching
from companion.hair import moves, planning, rulebook
from companion.hair.effects import is_described
from companion.hair.forms import field_options
from companion.hair.forms.card_forms import described_anew
from companion.hair.forms.field_options import earnings, say_drama
from companion.hair.state import Band, Table
from companion.hair.values import DIE, SHOW_CARD

_BEAST_HINT = f"+{rulebook.BEAST_AWESOME}"


def _no_sixes(table: Table, band: Band | None = None) -> Passed:
    """The answer that one band, or with None any band, has not rolled three 6s in this round."""
    question = f"beast {table.state.round}"
    return Passed(f"{question} {band.name}" if band else question)


def _may_have_three_sixes(table: Table, passed: Container[str], band: Band) -> bool:
    if table.state.dice or table.state.tucked or band.rolled is not None or band.beast or band.has_left:
        return False
    return _no_sixes(table).question not in passed and _no_sixes(table, band).question not in passed


def _no_roll(table: Table, band: Band) -> Passed:
    return Passed(f"roll {table.state.round} {band.name}")


def own_roll(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """A band whose roll was entered in the round before is asked for this one. Its first die is the menu's answer."""
    band = table.state.bands[seat]
    if table.state.phase != "dice" or not band.enters_rolls or _no_roll(table, band).question in passed:
        return None
    if not _may_have_three_sixes(table, passed, band):
        return None
    options: list[Option[MenuAction]] = [
        Option(str(die), Guided(partial(_rolls, [band.name], die)), key=str(die)) for die in range(1, 7)
    ]
    options.append(Option("Not this round", _no_roll(table, band), key="0"))
    return replace(menu(f"Round {table.state.round}: {band.name}'s roll, die 1 of 4?", options), field="dice")


def _rolls(names: Sequence[str], *first: int) -> Flow[str]:
    lines, dice = [], list(first)
    for name in names:
        while len(dice) <= rulebook.DICE:
            so_far = [f"So far: {' '.join(map(str, dice))}"] if dice else []
            question = with_detail(so_far, ask(DIE, f"{name}'s roll, die {len(dice) + 1} of 4?"))
            dice.append((yield from for_field(moves.ROLL(), "dice", question)))
        lines.append(str(moves.ROLL(name, dice=tuple(dice))))
        dice = []
    return "; ".join(lines)


def _enter_rolls(label: str, names: Sequence[str]) -> Option[MenuAction]:
    return Option(label, Guided(partial(_rolls, names)), "to see what each die earns", key="/")


def any_three_sixes(table: Table, passed: Container[str]) -> Menu | None:
    """For the whole table, while any band has not said."""
    names = [band.name for band in table.state.bands if _may_have_three_sixes(table, passed, band)]
    if not names:
        return None
    options: list[Option[MenuAction]] = [Option("No", _no_sixes(table), key="0")]
    options += [Option(name, moves.BEAST(name), _BEAST_HINT) for name in names]
    options.append(_enter_rolls("Enter the rolls", names))
    return menu(f"Round {table.state.round}: everyone rolls. Any three 6s?", options, planning.warning(table))


def own_three_sixes(table: Table, passed: Container[str], seat: int) -> Menu | None:
    band = table.state.bands[seat]
    if table.state.phase != "dice" or not _may_have_three_sixes(table, passed, band):
        return None
    options: list[Option[MenuAction]] = [
        Option("No", _no_sixes(table, band), key="0"),
        Option("Three 6s", moves.BEAST(band.name), _BEAST_HINT),
        _enter_rolls("Enter the roll", [band.name]),
    ]
    return own_roll(table, passed, seat) or menu(
        f"Round {table.state.round}: {band.name}, roll your dice. Three 6s?", options
    )


def tuck(table: Table, passed: Container[str]) -> Menu | None:
    """The start player's question, until a card is tucked or a die is placed."""
    state, start = table.state, table.name(table.state.start)
    no_tuck = Passed(f"tuck {state.round}")
    if state.dice or state.tucked or no_tuck.question in passed:
        return None
    options: list[Option[MenuAction]] = [Option("No tuck", no_tuck, key="0")]
    options += [Option(label, moves.TUCK(start, location=location)) for location, label in rulebook.LOCATIONS.items()]
    return menu(f"{start} tucks a Drama card. Where?", options)


def turn(table: Table) -> Menu:
    """For the band whose turn it is. Each location keeps its key, whichever others are closed."""
    state = table.state
    band = state.bands[state.turn or 0]
    options = _placements(table, band)
    options += _free_uses(table, band)
    if band.groupies:
        options.append(Option("Cash a Groupie", moves.CASH(band.name), key="8"))
    if band.volume >= rulebook.MAX_VOLUME:
        options.append(Option("Raise", moves.RAISE(band.name), f"{rulebook.MAX_VOLUME} Volume", key="9"))
    if band.rolled is None and not band.placed:
        options.append(_enter_rolls("Enter the roll", [band.name]))
    prompt = f"{band.name}, place die {len(band.placed) + 1} of {rulebook.DICE}"
    if state.turn in (state.fourth or ()):
        options.insert(0, Option("Keep it", moves.PASS(band.name), key="0"))
        prompt = f"{band.name} may place a fourth die, for a Drama card"
    elif band.rolled:
        prompt += f" (in hand: {' '.join(map(str, band.rolled))}; {band.volume} Volume)"
    grid = table.once(f"options of {band.name}", partial(cells, table, band))
    detail = [*planning.warning(table), *([planning.say_needs(band)] if grid else [])]
    *choices, any_move = menu(prompt, signed(options)).options
    return replace(menu(prompt, [], detail), options=[*choices, *grid, any_move])


def _free_uses(table: Table, band: Band) -> list[Option[MenuAction]]:
    """What needs no die. A described ability that does need one is offered with the die."""
    options: list[Option[MenuAction]] = []
    if band.volume and not band.manager_used and not is_described(table.box, "managers", band.manager):
        options.append(Option("Manager", moves.MANAGER(band.name), key="7"))
    uses = sorted(field_options.free_uses(table, band), key=lambda use: use.group != "managers")
    for use, key in zip(uses, ",;:%@$" if options else "7,;:%@$", strict=False):
        hint = use.effect.does + use.effect.for_fee
        options.append(Option(use.title, moves.USE(band.name).but(card=use.name, way=use.way), hint, key))
    return options


def _placements(table: Table, band: Band) -> list[Option[MenuAction]]:
    options: list[Option[MenuAction]] = []
    for number, verb in enumerate(moves.PLACEMENTS, 1):
        move = verb(band.name)
        option: Option[MenuAction] = Option(capital(verb.name), move, key=str(number), part=verb.name)
        if verb is moves.SHOW:
            options += [option] if field_options.cards(table, move) else []
        elif not field_options.is_full(table, verb.name):
            options.append(option)
        elif band.groupies:
            options.append(replace(option, value=move.but(groupie=True), hint="Groupie"))
        elif field_options.stacking_uses(table, move):
            options.append(replace(option, hint="stack"))
    return options


_MOST_SHOWS = 3
"""With more known Shows than this that could be on top, the table is asked which is."""


def cells(table: Table, band: Band) -> list[Option[MenuAction]]:
    """Empty until the band's roll is in."""
    if not band.rolled:
        return []
    faces = sorted(set(band.rolled))
    found: list[Option[MenuAction]] = []
    for verb in moves.PLACEMENTS[:-1]:
        is_full = field_options.is_full(table, verb.name)
        if band.groupies or not is_full:
            found += _row(table, rulebook.LOCATIONS[verb.name], verb(band.name).but(groupie=is_full or None), faces)
    return [*found, *_shows(table, band, faces)]


def _row(table: Table, title: str, move: Move, faces: Sequence[int]) -> list[Option[MenuAction]]:
    """What every die brings is said once, beside the row's title."""
    by_die = {face: earnings(table, move.but(die=face)) for face in faces}
    shared = [extra for extra in by_die[faces[0]].extras if all(extra in each.extras for each in by_die.values())]
    notes = ["Groupie", *shared] if move["groupie"] else list(shared)
    drama = {face: max(0, earned.drama - (1 if face == 6 else 0)) for face, earned in by_die.items()}
    shared_drama = min(drama.values())
    notes += say_drama(shared_drama)
    row: list[Option[MenuAction]] = []
    for face, earned in by_die.items():
        mark = "↑" + "/".join(map(str, earned.buys)) if earned.buys else ""
        cell = GridPosition(title, str(face), " ".join(notes), "+Drama" if face == 6 else "", mark)
        placement, extras = move.but(die=face), [extra for extra in earned.extras if extra not in shared]
        own = " ".join([*extras, *say_drama(drama[face] - shared_drama)])
        line = str(placement) if placement.is_complete else ""
        row.append(Option(earned.main or "?", placement, own, line=line, cell=cell))
    return row


def _shows(table: Table, band: Band, faces: Sequence[int]) -> Iterator[Option[MenuAction]]:
    state, bare = table.state, moves.SHOW(band.name)
    playable = [bare.but(**option.value) for option in field_options.cards(table, bare)]
    by_venue: dict[str, list[Move]] = {}
    for venue in (move["card"] for move in playable if move["card"] in rulebook.VENUES):
        on_top = state.shows.get(venue) or state.on_top.get(venue)
        here = [move for move in playable if move["card"] != venue and field_options.location_of(table, move) == venue]
        by_venue[venue] = [move for move in here if (move["card"] == on_top if on_top else _may_be_on_top(table, move))]
    known = {*state.shows, *state.on_top}
    are_few = sum(len(here) for venue, here in by_venue.items() if venue not in known) <= _MOST_SHOWS
    for venue, here in by_venue.items():
        if venue in known or (here and are_few) or table.is_what_if:
            for move in here:
                name = printed_name(move["card"])
                yield from _row(table, name if venue in known else f"If {name}", move, faces)
        else:
            asking = Guided(partial(_which_is_on_top, table, venue))
            yield Option("Which Show is on top?", asking, cell=GridPosition(rulebook.LOCATIONS[venue], ""))


def _may_be_on_top(table: Table, move: Move) -> bool:
    """Of the Shows whose grades can be worked out."""
    is_known = all(table.box.get("shows", move["card"], row) is not None for row in ("play", "tests", "rocked"))
    return is_known and move["card"] not in table.state.put_under.values()


def _which_is_on_top(table: Table, venue: str) -> Flow[str]:
    box = table.box
    names = [name for name in box.names("shows") if box.get("shows", name, "level") in (None, int(venue))]
    prompt = f"Which Show is on top at {rulebook.LOCATIONS[venue]}?"
    card = yield from pick_card(SHOW_CARD, prompt, [Option(printed_name(name), name) for name in names])
    if box.get("shows", card, "level") is None:
        return teaching(moves.SHOWING(card=card), {("shows", card, "level"): int(venue)})
    return teaching(moves.SHOWING(card=card), (yield from described_anew(box, "shows", card)))
