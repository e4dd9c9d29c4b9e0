"""The menus at the end of a round: last Groupies, the win check, and the finished game."""

from collections.abc import Container

from companion.core.text.english import counted
from companion.forms.menus import Menu, MenuAction, Passed, Show, Spelled, menu
from companion.forms.steps import Option
from companion.hair import moves, rounds
from companion.hair.deal import Check
from companion.hair.forms import last_groupies
from companion.hair.state import Table


def cashings(table: Table, seat: int | None = None) -> list[Option[MenuAction]]:
    return [Option(each.label, Spelled(each.value), each.hint) for each in last_groupies.cashing_options(table, seat)]


def what_is_at_stake(check: Check) -> tuple[str, ...]:
    return f"As it stands: {check.headline}", *check.warnings


def table_check(table: Table) -> Menu:
    """For the whole table: the Groupies that could change the result, or else the end of the round."""
    check = rounds.check(table.state)
    if not check.warnings:
        return end_round(table, "Win check")
    options = [*cashings(table), Option("No more: check now", moves.NEXT(), key="0")]
    return menu("Last Groupies? They could change the result", options, what_is_at_stake(check))


def own_groupies(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Asks a band that holds Groupies while any could change the result.

    A band that keeps them is asked again whenever anyone's Awesome has changed, so that it can answer a rival.
    """
    state = table.state
    band, check = state.bands[seat], rounds.check(state)
    awesome = "/".join(str(each.awesome) for each in state.bands)
    keep = Passed(f"groupies {state.round} {awesome} {band.name}")
    if not band.groupies or not check.warnings or keep.question in passed:
        return None
    rivals = max(each.awesome for each in state.bands if each is not band)
    held = counted(band.groupies, "Groupie")
    prompt = f"{band.name} has {held} and {band.awesome} Awesome, against {rivals}. Cash any?"
    return menu(prompt, [*cashings(table, seat), Option("No more", keep, key="0")], what_is_at_stake(check))


def end_round(table: Table, title: str) -> Menu:
    check = rounds.check(table.state)
    label = "Sign the deal" if check.winners else "Reset for the next round"
    return menu(f"{title}: {check.headline}", [Option(label, moves.NEXT())], tuple(check.steps))


def game_over(table: Table) -> Menu:
    options = [Option("The win check", Show("scores")), Option("The story", Show("story"))]
    return menu(rounds.check(table.state).headline, options)
