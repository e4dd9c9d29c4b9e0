"""The menus for one band's set-up: the auditions."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from companion.core.moves import Move
from companion.forms.menus import DismissQuestion, Menu, MenuAction, RunFlow, menu
from companion.forms.move_form import fill, finish
from companion.forms.steps import Flow, Option, signed
from companion.forms.teaching import NOT_LISTED
from companion.hair import moves
from companion.hair.abilities import HOW_TO_GAIN
from companion.hair.forms.card_forms import NO_NAME, cards_on_offer, say_deal
from companion.hair.forms.describing import NAME_IS_OPTIONAL, learn
from companion.hair.forms.rocker_forms import audition_form, rockers_on_offer
from companion.hair.state import Table

_HOW_TO_AUDITION = "Draw 2 Rocker cards from each of the 4 piles. Keep 1 of each, and put the others back in the box. Higher numbers are better; a weak Rocker brings a Talent (a special skill)."
_HOW_TO_HIRE = "Once a round, you may pay Volume to use your Manager's ability."
_WHAT_AN_ALBUM_IS = "The Album card in your colour shows the 5 Songs that you need."


def absent(table: Table, seat: int) -> Menu:
    name, playing = table.name(seat), tuple(table.setup.players[each] for each in table.state.turn_order(0))
    options = [Option(moves.REJOIN.title, moves.REJOIN(name))]
    return replace(menu(f"{name} has left the game", options, id=f"absent {name}"), waits_for=playing)


def audition(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Return a band's next set-up question (Rockers, Manager, Album), or None if none is left to ask."""
    band, name = table.state.bands[seat], table.name(seat)
    if table.state.round > 1 or table.state.has_round_begun:
        return None
    if not band.formed:
        return rockers(table, seat)
    if not band.manager and (question := f"manager {name}") not in passed:
        options = _pick_or_pass(table, "managers", moves.HIRE(name), question, "the app asks at each use")
        return menu(
            f"{name}, draw 2 Manager cards and keep 1. Who is it?", signed(options), [_HOW_TO_HIRE], id=question
        )
    if not band.album and (question := f"album {name}") not in passed:
        return album(table, seat, question)
    return None


def _pick_or_pass(table: Table, group: str, move: Move, question: str, if_not: str) -> list[Option[MenuAction]]:
    """Return the options for picking a card of `group` for `move`: each known card, another, and none for now."""
    known: list[Option[MenuAction]] = [card.holding(move.but(name=card.value)) for card in cards_on_offer(table, group)]
    new = NOT_LISTED.holding(RunFlow(partial(fill, table, move.but(name=NOT_LISTED.value))))
    return [*known, new, _later(question, if_not)]


def _later(question: str, result: str) -> Option[MenuAction]:
    return Option("Do not enter it", DismissQuestion(question), result, key="0", id="later")


def talent_due(table: Table, passed: Container[str], seat: int) -> Menu | None:
    """Ask which Talent was drawn for a Rocker whose card has a +. Return None if there is no such Rocker to ask."""
    band = table.state.bands[seat]
    for instrument in band.talents_due if table.state.phase != "over" else ():
        rocker, move = band.rocker_called(instrument), moves.TALENT(band.name, rocker=instrument)
        who = band.rocker_names.get(instrument) or (instrument, band.rockers.get(instrument))  # a new one is asked anew
        if (question := f"talent {band.name} {who}") not in passed:
            options = signed(_pick_or_pass(table, "talents", move, question, "keep it, and apply it yourself"))
            prompt = f"{band.name}, draw one Talent card and slide it under {rocker}, who has a +. Which is it?"
            return menu(prompt, options, [f"If you do not enter a Talent, {HOW_TO_GAIN}."], id=question)
    return None


def rockers(table: Table, seat: int) -> Menu:
    """Ask for a band's singer, which opens the card of the whole band."""
    name = table.state.bands[seat].name
    singers: list[Option[str | None]] = [
        *rockers_on_offer(table, "singer"),
        replace(NOT_LISTED, hint="the app knows only a few cards"),
        NO_NAME,
    ]
    options: list[Option[MenuAction]] = [
        each.holding(RunFlow(partial(audition_form, table, name, each.value))) for each in singers
    ]
    options.append(Option("Enter only totals…", moves.BAND(name), "you add up the four cards", key="0", id="totals"))
    return menu(f"Form your band: who is {name}'s singer?", signed(options), [_HOW_TO_AUDITION], id=f"rockers {name}")


def album(table: Table, seat: int, question: str = "") -> Menu:
    """Ask for a band's Album card. At the auditions, with the id of a `question`, it may be skipped."""
    move, deal = moves.ALBUM(table.name(seat)), table.state.bands[seat].deal
    options: list[Option[MenuAction]] = [
        card.holding(move.but(name=card.value)) for card in cards_on_offer(table, "albums")
    ]
    options += [each.holding(RunFlow(partial(_new_album, table, move, each.value))) for each in (NOT_LISTED, NO_NAME)]
    detail = [_WHAT_AN_ALBUM_IS]
    if question:
        turned = Option("My Record Deal differs…", moves.DEAL(move.player), key="*", icon="deal", id="deal")
        options += [_later(question, "the app asks when it matters"), turned]
        detail.append(f"Your Record Deal: {say_deal(deal)}.")
    prompt = f"Which band's name is on {move.player}'s Album card?"
    return menu(prompt, signed(options), detail, id=f"album {move.player}")


def _new_album(table: Table, move: Move, name: str | None) -> Flow[str]:
    card = yield from learn(table.box, "albums", name, NAME_IS_OPTIONAL)
    if not card.name:
        return str(move.but(**card.printed))
    return (yield from finish(table, move.but(name=card.name), card.rows))
