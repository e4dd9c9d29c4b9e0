"""The menus of the Dice phase: three 6s, the tucked card, and a turn."""

from collections.abc import Container

from companion.core.text.english import capital
from companion.guide.menus import Deed, Menu, Passed, menu
from companion.guide.steps import Option
from companion.hair import moves, sums
from companion.hair.guide import offers
from companion.hair.state import Band, Table

_BEAST_HINT = f"+{sums.BEAST_AWESOME}"


def _no_sixes(table: Table, band: Band | None = None) -> Passed:
    """The answer that one band, or with None any band, has not rolled three 6s in this round."""
    question = f"beast {table.state.round}"
    return Passed(f"{question} {band.name}" if band else question)


def _may_have_three_sixes(table: Table, passed: Container[str], band: Band) -> bool:
    if table.state.dice or table.state.tucked or band.rolled is not None or band.beast:
        return False
    return _no_sixes(table).question not in passed and _no_sixes(table, band).question not in passed


def any_three_sixes(table: Table, passed: Container[str]) -> Menu | None:
    """For the whole table, while any band has not said."""
    names = [band.name for band in table.state.bands if _may_have_three_sixes(table, passed, band)]
    if not names:
        return None
    options: list[Option[Deed]] = [Option("No", _no_sixes(table), key="0")]
    options += [Option(name, moves.BEAST(name), _BEAST_HINT) for name in names]
    return menu(f"Round {table.state.round}: everyone rolls. Any three 6s?", options)


def own_three_sixes(table: Table, passed: Container[str], seat: int) -> Menu | None:
    band = table.state.bands[seat]
    if table.state.phase != "dice" or not _may_have_three_sixes(table, passed, band):
        return None
    options: list[Option[Deed]] = [
        Option("No", _no_sixes(table, band), key="0"),
        Option("Three 6s", moves.BEAST(band.name), _BEAST_HINT),
    ]
    return menu(f"Round {table.state.round}: {band.name}, roll your dice. Three 6s?", options)


def tuck(table: Table, passed: Container[str]) -> Menu | None:
    """The start player's question, until a card is tucked or a die is placed."""
    state, start = table.state, table.name(table.state.start)
    no_tuck = Passed(f"tuck {state.round}")
    if state.dice or state.tucked or no_tuck.question in passed:
        return None
    options: list[Option[Deed]] = [Option("No tuck", no_tuck, key="0")]
    options += [Option(label, moves.TUCK(start, location=location)) for location, label in sums.LOCATIONS.items()]
    return menu(f"{start} tucks a Drama card. Where?", options)


def turn(table: Table) -> Menu:
    """For the band whose turn it is. Each location keeps its key, whichever others are closed."""
    state = table.state
    band = state.bands[state.turn or 0]
    options = _placements(table, band)
    if band.volume and not band.manager_used:
        options.append(Option("Manager", moves.MANAGER(band.name), key="7"))
    if band.groupies:
        options.append(Option("Cash a Groupie", moves.CASH(band.name), key="8"))
    if band.volume >= sums.MAX_VOLUME:
        options.append(Option("Raise", moves.RAISE(band.name), f"{sums.MAX_VOLUME} Volume", key="9"))
    if state.turn in (state.fourth or ()):
        keep = Option("Keep it", moves.PASS(band.name), key="0")
        return menu(f"{band.name} may place a fourth die, for a Drama card", [keep, *options])
    prompt = f"{band.name}, place die {len(band.placed) + 1} of {sums.DICE}"
    if band.rolled:
        prompt += f" (in hand: {' '.join(map(str, band.rolled))})"
    return menu(prompt, options)


def _placements(table: Table, band: Band) -> list[Option[Deed]]:
    options: list[Option[Deed]] = []
    for number, verb in enumerate(moves.PLACEMENTS, 1):
        label, move, key = capital(verb.name), verb(band.name), str(number)
        if verb is moves.SHOW:
            if offers.cards(table, move):
                options.append(Option(label, move, key=key))
        elif not offers.is_full(table, verb.name):
            options.append(Option(label, move, key=key, part=verb.name))
        elif band.groupies:
            options.append(Option(label, move.but(groupie=True), "Groupie", key=key, part=verb.name))
    return options
