"""Chooses the menu to show next in a whole game, for a shared screen or for one player's device."""

from collections.abc import Callable, Container
from dataclasses import replace

from companion.forms.menus import Menu, previewed, waiting_menu
from companion.hair import planning, signing
from companion.hair.flyers import is_flyer_reward
from companion.hair.forms import band_menus, dice_menus, drama_menus, owed_menus, win_menus
from companion.hair.state import Table

EXAMPLE_MOVE = "song 4 type=anthem spend=2"
EXAMPLE_CORRECTION = "gain volume:2"

_SeatQuestion = Callable[[Table, Container[str], int], Menu | None]
"""A question that all bands answer at the same time. It returns a seat's menu, or None once that seat is done."""


def what_now(table: Table, passed: Container[str], seat: int | None = None) -> Menu:
    """Return the current menu for `seat`, or for a shared screen if None. `passed` has the dismissed questions' ids."""
    return _for_table(table, passed) if seat is None else _for_seat(table, passed, seat)


def _is_checking(table: Table) -> bool:
    return table.state.phase == "flyers" or signing.is_over_without_winner(table.state)


def _deciding_albums(table: Table) -> list[int]:
    """Return the seats whose Album card is unknown, although the win check needs it."""
    return [seat for seat in table.seats if signing.album_could_decide(table.state.bands[seat])]


def _for_table(table: Table, passed: Container[str]) -> Menu:
    """Return the menu for one shared device, which asks the bands one after another."""
    state = table.state
    if state.owed:
        return owed_menus.owed(table, (state.owed_by(state.turn) or state.owed)[0].seat)
    if talent := _first_open(table, passed, band_menus.talent_due):
        return talent
    if _is_checking(table):
        albums = _deciding_albums(table)
        return band_menus.album(table, albums[0]) if albums else win_menus.table_check(table)
    if state.phase == "over":
        return win_menus.game_over(table)
    if state.phase == "drama":
        holders = drama_menus.holders(table)
        return drama_menus.card(table, holders[0], may_go_on=True) if holders else drama_menus.after_last_card(table)
    return (
        _first_open(table, passed, band_menus.audition)
        or (None if state.has_round_begun else _first_open(table, passed, dice_menus.own_roll))
        or dice_menus.tuck(table, passed, table.seats)
        or dice_menus.turn(table)
    )


def _first_open(table: Table, passed: Container[str], question: _SeatQuestion) -> Menu | None:
    return next(filter(None, (question(table, passed, seat) for seat in table.state.turn_order(0))), None)


def _for_seat(table: Table, passed: Container[str], seat: int) -> Menu:
    """Return the menu for one band's own device: its next question, or a notice of whom it is waiting for."""
    state = table.state
    if state.bands[seat].has_left and state.phase != "over":
        return band_menus.absent(table, seat)
    if state.owed_by(seat):
        return owed_menus.owed(table, seat)
    if talent := band_menus.talent_due(table, passed, seat):
        return talent
    if _is_checking(table):
        return _wait_for_owed(table) or _check_for_seat(table, passed, seat)
    if state.phase == "over":
        return win_menus.game_over(table)
    if state.phase == "drama":
        return _drama_for_seat(table, seat)
    if state.phase == "setup" and not state.bands[seat].formed:
        return band_menus.rockers(table, seat)
    return (
        _ask_or_wait(table, passed, seat, band_menus.audition, "choosing a band")
        or dice_menus.own_roll(table, passed, seat)
        or _dice_for_seat(table, passed, seat)
    )


def _waiting(table: Table, seats: list[int], what: str) -> Menu:
    return waiting_menu([table.setup.players[seat] for seat in seats], what)


def _ask_or_wait(table: Table, passed: Container[str], seat: int, question: _SeatQuestion, what: str) -> Menu | None:
    """Return the seat's menu for `question`, else a notice of who has yet to answer, or None if all have."""
    if own := question(table, passed, seat):
        return own
    others = [other for other in table.state.turn_order(0) if question(table, passed, other)]
    return _waiting(table, others, what) if others else None


def _wait_for_owed(table: Table) -> Menu | None:
    owing = [seat for seat in table.seats if table.state.owed_by(seat)]
    if not owing:
        return None
    are_rewards = all(map(is_flyer_reward, table.state.owed))
    return _waiting(table, owing, "choosing Flyer rewards" if are_rewards else "doing what a card says")


def _dice_for_seat(table: Table, passed: Container[str], seat: int) -> Menu:
    state = table.state
    if state.phase == "setup":
        return _waiting(
            table, [each for each in state.turn_order(0) if not state.bands[each].formed], "choosing a band"
        )
    detail = planning.say_who_could_sign(table)
    if tuck := dice_menus.tuck(table, passed, [seat]):
        if seat == state.start:
            return tuck
        waiting = _waiting(table, [state.start], "hiding a Drama card")
    elif seat == (state.turn or 0):
        return dice_menus.turn(table)
    else:
        waiting = _waiting(table, [state.turn or 0], "finishing a turn" if state.turn_open else "placing a die")
    rolling = dice_menus.roll_options(table, [seat])
    if rolling and not state.dice:
        detail.append(dice_menus.say_roll(table))
    return replace(waiting, options=[*map(previewed, rolling), *waiting.options], detail=detail)


def _drama_for_seat(table: Table, seat: int) -> Menu:
    holders = drama_menus.holders(table)
    if seat in holders:
        is_last = holders == [seat] and not table.state.owed
        return drama_menus.card(table, seat, may_go_on=is_last)
    if holders:
        return _waiting(table, holders, "turning over Drama cards")
    return _wait_for_owed(table) or drama_menus.after_last_card(table, seat)


def _check_for_seat(table: Table, passed: Container[str], seat: int) -> Menu:
    """Ask for the Album cards and Groupies that the win check depends on. After that, anyone may end the round."""
    if albums := _deciding_albums(table):
        return band_menus.album(table, seat) if seat in albums else _waiting(table, albums, "the Album card")
    last_groupies = _ask_or_wait(table, passed, seat, win_menus.own_groupies, "deciding about Groupies")
    return last_groupies or win_menus.end_round(table)
