"""The menus of the Dice phase: three 6s, the tucked card, and a turn."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial

from companion.core.text.english import capital
from companion.forms.field_questions import for_field
from companion.forms.menus import Guided, Menu, MenuAction, Passed, menu
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option, signed, with_detail
from companion.hair import moves, reach, sums
from companion.hair.effects import is_described
from companion.hair.forms import glance, offers
from companion.hair.kinds import DIE
from companion.hair.state import Band, Table

_BEAST_HINT = f"+{sums.BEAST_AWESOME}"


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
        while len(dice) <= sums.DICE:
            so_far = [f"So far: {' '.join(map(str, dice))}"] if dice else []
            question = with_detail(so_far, ask(DIE, f"{name}'s roll, die {len(dice) + 1} of 4?"))
            dice.append((yield from for_field(moves.ROLL.by_name["dice"], question)))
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
    return menu(f"Round {table.state.round}: everyone rolls. Any three 6s?", options, reach.warning(table))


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
    options += [Option(label, moves.TUCK(start, location=location)) for location, label in sums.LOCATIONS.items()]
    return menu(f"{start} tucks a Drama card. Where?", options)


def turn(table: Table) -> Menu:
    """For the band whose turn it is. Each location keeps its key, whichever others are closed."""
    state = table.state
    band = state.bands[state.turn or 0]
    options = _placements(table, band)
    options += _free_uses(table, band)
    if band.groupies:
        options.append(Option("Cash a Groupie", moves.CASH(band.name), key="8"))
    if band.volume >= sums.MAX_VOLUME:
        options.append(Option("Raise", moves.RAISE(band.name), f"{sums.MAX_VOLUME} Volume", key="9"))
    if band.rolled is None and not band.placed:
        options.append(_enter_rolls("Enter the roll", [band.name]))
    prompt = f"{band.name}, place die {len(band.placed) + 1} of {sums.DICE}"
    if state.turn in (state.fourth or ()):
        options.insert(0, Option("Keep it", moves.PASS(band.name), key="0"))
        prompt = f"{band.name} may place a fourth die, for a Drama card"
    elif band.rolled:
        prompt += f" (in hand: {' '.join(map(str, band.rolled))}; {band.volume} Volume)"
    cells = table.once(f"options of {band.name}", partial(glance.cells, table, band))
    detail = [*reach.warning(table), *([reach.say_needs(band)] if cells else [])]
    *choices, any_move = menu(prompt, signed(options)).options
    return replace(menu(prompt, [], detail), options=[*choices, *cells, any_move])


def _free_uses(table: Table, band: Band) -> list[Option[MenuAction]]:
    """What needs no die. A described ability that does need one is offered with the die."""
    options: list[Option[MenuAction]] = []
    if band.volume and not band.manager_used and not is_described(table.box, "managers", band.manager):
        options.append(Option("Manager", moves.MANAGER(band.name), key="7"))
    uses = sorted(offers.free_uses(table, band), key=lambda use: use.group != "managers")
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
            options += [option] if offers.cards(table, move) else []
        elif not offers.is_full(table, verb.name):
            options.append(option)
        elif band.groupies:
            options.append(replace(option, value=move.but(groupie=True), hint="Groupie"))
        elif offers.stacking_uses(table, move):
            options.append(replace(option, hint="stack"))
    return options
