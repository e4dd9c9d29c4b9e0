"""What the table can do now: the app leads it through each round."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from companion.core.moves import Move
from companion.core.owed import say_all
from companion.core.table import Owed
from companion.core.text.english import capital, listed
from companion.guide.choices_owed import take_options
from companion.guide.forms import fill
from companion.guide.menus import Guided, Menu, Passed, Show, Spelled, menu
from companion.guide.pickers import ask, finish_gain
from companion.guide.steps import Flow, Option, choose
from companion.hair import flyers, moves, rounds, sums
from companion.hair.box import BENEFITS
from companion.hair.guide import last_groupies, offers
from companion.hair.state import Table

EXAMPLE_MOVE = "song 4 type=anthem spend=2"
EXAMPLE_CORRECTION = "gain volume:2"


def what_now(table: Table, passed: Collection[str], seat: int | None = None) -> Menu:
    state = table.state
    if state.owed:
        seat = state.turn if state.turn is not None and state.owed_by(state.turn) else state.owed[0].seat
        owed = state.owed_by(seat)
        first = next((each for each in owed if each.kind == "boosts"), owed[0])
        return menu(f"{table.name(seat)} owes: {say_all(table, owed)}", _settlements(table, first))
    if rounds.is_signed_by_nobody(state):
        return _end_of_round(table)
    if state.phase == "over":
        return menu(
            rounds.check(state).headline, [Option("The win check", Show("scores")), Option("The story", Show("story"))]
        )
    if state.phase == "drama":
        return _drama(table)
    if state.phase == "flyers":
        return _end_of_round(table)
    return _auditions(table, passed) or _round_start(table, passed) or _turn(table)


def _settlements(table: Table, owed: Owed) -> list[Option]:
    name, band = table.name(owed.seat), table.state.bands[owed.seat]
    skip = moves.SKIP(name, kind=owed.kind)
    if owed.options:
        return take_options(table, owed)
    if owed.kind == "flyers":
        postings = flyers.open_postings(table, owed.seat)
        options = [replace(each, value=moves.POST(name, places=(each.value,))) for each in flyers.as_options(postings)]
        return [*options, Option("Give up the rest", skip, key="0")]
    if owed.kind == "boosts":
        return [replace(each, value=Guided(partial(_token, table, name, each.value))) for each in offers.TOKEN_KINDS]
    if owed.kind == "drop":
        return [Option(gear, moves.DROP(name, gear=gear)) for gear in dict.fromkeys(band.gear)]
    return [Option("Raise ratings", moves.RAISE(name), "11 Volume"), Option("Cut to 11", skip)]


def _token(table: Table, name: str | None, kind: str) -> Flow[str]:
    return str(moves.BOOST(name, tokens=((yield from offers.finish_token(table, kind)),)))


def _auditions(table: Table, passed: Collection[str]) -> Menu | None:
    state = table.state
    if state.round > 1 or state.dice or state.tucked:
        return None
    for band in state.bands:
        name = band.name
        if not band.formed:
            options = [
                Option("Rocker by Rocker", Guided(partial(fill, table, moves.BAND(name), first="singer"))),
                Option("Just the three totals", moves.BAND(name)),
            ]
            return menu(f"Auditions: who is in {name}'s band?", options)
        if not band.album and f"album {name}" not in passed:
            known = [Option(album, moves.ALBUM(name, name=album)) for album in table.box.names("albums")]
            options = [
                Option("Count its Song types", moves.ALBUM(name)),
                *known,
                Option("Name a new one", Guided(partial(_new_album, table, name))),
            ]
            return menu(
                f"{name}'s Album card: which Songs does it take?",
                [*options, Option("Later", Passed(f"album {name}"), key="0")],
            )
        if f"extras {name}" not in passed:
            extras = [
                Option("A Talent", moves.TALENT(name)),
                Option("The Manager", moves.HIRE(name)),
                Option("The deal's back", moves.DEAL(name)),
            ]
            return menu(
                f"Anything else for {name}? All of it is optional",
                [Option("Nothing more", Passed(f"extras {name}"), key="0"), *extras],
            )
    return None


def _new_album(table: Table, name: str) -> Flow[str]:
    field = moves.ALBUM.by_name["name"]
    return str(moves.ALBUM(name, name=(yield from ask(field.kind, "The band's name on the Album card?", table))))


def _round_start(table: Table, passed: Collection[str]) -> Menu | None:
    state, start = table.state, table.name(table.state.start)
    if state.dice:
        return None
    unknown = [band.name for band in state.bands if band.rolled is None and not band.beast]
    if unknown and not state.tucked and (question := f"beast {state.round}") not in passed:
        options = [Option(name, moves.BEAST(name), f"+{sums.BEAST_AWESOME}") for name in unknown]
        return menu(
            f"Round {state.round}: everyone rolls. Any three 6s?", [Option("No", Passed(question), key="0"), *options]
        )
    if not state.tucked and (question := f"tuck {state.round}") not in passed:
        options = [Option(label, moves.TUCK(start, location=location)) for location, label in sums.LOCATIONS.items()]
        return menu(f"{start} tucks a Drama card. Where?", [Option("No tuck", Passed(question), key="0"), *options])
    return None


def _turn(table: Table) -> Menu:
    state = table.state
    band = state.bands[state.turn or 0]
    options = []
    for key, verb in enumerate(moves.PLACEMENTS, 1):
        move, full = verb(band.name), verb is not moves.SHOW and offers.is_full(table, verb.name)
        if (full and not band.groupies) or (verb is moves.SHOW and not offers.cards(table, move)):
            continue
        options.append(Option(capital(verb.name), move.but(groupie=full or None), "Groupie" * full, str(key)))
    if band.volume and not band.manager_used:
        options.append(Option("Manager", moves.MANAGER(band.name), key="7"))
    options += [Option("Cash a Groupie", moves.CASH(band.name), key="8")] * bool(band.groupies)
    options += [Option("Raise", moves.RAISE(band.name), "11 Volume", "9")] * (band.volume >= sums.MAX_VOLUME)
    if state.turn in (state.fourth or ()):
        keep = Option("Keep it", moves.PASS(band.name), key="0")
        return menu(f"{band.name} may place a fourth die, for a Drama card", [keep, *options])
    hand = f" (in hand: {' '.join(map(str, band.rolled))})" if band.rolled else ""
    return menu(f"{band.name}, place die {len(band.placed) + 1} of {sums.DICE}{hand}", options)


def _drama(table: Table) -> Menu:
    state = table.state
    bands = [state.bands[seat] for seat in state.turn_order(state.start)]
    holders = [band for band in bands if band.resolved < band.drama]
    go_on = Option("On to the Flyers", moves.NEXT(), key="0")
    if not holders:
        return menu(
            "Drama phase: every card is booked",
            [go_on, Option("Book another effect", Guided(partial(_any_effect, table)))],
        )
    band = holders[0]
    options = [
        Option("Dodged", moves.DRAMA(band.name, outcome="dodged")),
        Option("Suffered…", Guided(partial(_suffer, table, band.name))),
    ]
    if band.emergency and table.house["emergency"] == "on":
        options.append(Option("Emergency Call", moves.EMERGENCY(band.name)))
    detail = (f"{band.name} {listed(band.deeds)}. A white DUUUDE card always hits.",)
    return menu(f"Drama: {band.name}'s card {band.resolved + 1} of {band.drama}", [*options, go_on], detail)


def _any_effect(table: Table) -> Flow[str]:
    name = yield from choose("For whom?", [Option(name, name) for name in table.setup.players])
    return (yield from _effect(table, name))


def _effect(table: Table, name: str) -> Flow[str]:
    sorts = BENEFITS.gains.sorts
    losses = [Option(f"Lose {sorts[kind].label}", kind) for kind in ("awesome", "fans", "volume", "song", "gear")]
    others: list[tuple[str, Move]] = [
        ("Replace a Rocker", moves.REPLACE(name)),
        ("New Manager", moves.HIRE(name)),
        ("A Flyer comes down", moves.UNPOST(name)),
        ("Lose something else", moves.LOSE(name)),
        ("Gain something", moves.GAIN(name)),
    ]
    picked = yield from choose(
        f"What does it do to {name}?", [*losses, *(Option(*each) for each in others), Option("Nothing", None, key="-")]
    )
    if isinstance(picked, str):
        gain = yield from finish_gain(BENEFITS.gains, picked, table)
        return str(moves.LOSE(name, benefits=(((gain,),),)))
    return (yield from fill(table, picked)) if picked else ""


def _suffer(table: Table, name: str) -> Flow[str]:
    return f"{moves.DRAMA(name, outcome='suffered')}; {(yield from _effect(table, name))}"


def _end_of_round(table: Table) -> Menu:
    check = rounds.check(table.state)
    if check.warnings:
        options = [replace(each, value=Spelled(each.value)) for each in last_groupies.cashing_options(table)]
        final = Option("No more: check now", moves.NEXT(), key="0")
        return menu(
            "Last Groupies? They could change the result",
            [*options, final],
            (f"As it stands: {check.headline}", *check.warnings),
        )
    label = "Sign the deal" if check.winners else "Reset for the next round"
    return menu(f"Win check: {check.headline}", [Option(label, moves.NEXT())], tuple(check.steps))
