"""The menus for what a band has yet to do after a move, such as posting its Flyers or choosing a reward."""

from functools import partial

from companion.core.benefits import Gain
from companion.core.moves import Move
from companion.core.table import Owed
from companion.core.text.english import printed_name
from companion.forms.fields import take_options
from companion.forms.menus import Menu, MenuAction, RunFlow, menu
from companion.forms.move_form import finish
from companion.forms.steps import Flow, Option, signed, with_id
from companion.forms.teaching import new_name
from companion.hair import moves
from companion.hair.flyers import open_postings
from companion.hair.forms import card_forms
from companion.hair.forms.card_forms import cards_on_offer, describe_again
from companion.hair.forms.pickers import TOKEN_KINDS, ask_token_amount, posting_options
from companion.hair.rulebook import FLYER_PLACES, MAX_VOLUME
from companion.hair.state import Table
from companion.hair.values import GEAR, Posting


def owed(table: Table, seat: int) -> Menu:
    """Return the menu for a band's next owed action. Boost tokens come first, because they can add to the others."""
    name, everything = table.name(seat), table.state.owed_by(seat)
    first = (table.state.owed_by(seat, "boosts") or everything)[0]
    options = signed(_ways_to_settle(table, first))
    return menu(table.say_owed(*everything), options, id=f"owed {name} {first.kind}")


def _ways_to_settle(table: Table, owed: Owed) -> list[Option[MenuAction]]:
    """Return an option for each move that carries out or skips the owed action."""
    band = table.state.bands[owed.seat]
    name, skip = band.name, partial(Option, value=moves.SKIP(band.name, kind=owed.kind), id="skip")
    options: list[Option[MenuAction]]
    match owed.kind:
        case "choice":
            return [*take_options(table, owed)]
        case "boosts":
            return [each.holding(RunFlow(partial(_boost_token, name, each.value))) for each in TOKEN_KINDS]
        case "drop":
            return [Option(printed_name(gear), moves.DROP(name, gear=gear)) for gear in dict.fromkeys(band.gear)]
        case "volume":
            return [Option("Raise ratings", moves.RAISE(name), f"{MAX_VOLUME} Volume"), skip(f"Cut to {MAX_VOLUME}")]
        case "flyers":
            postings = posting_options(open_postings(table, owed.seat))
            options = [each.holding(moves.POST(name, places=(each.value,))) for each in postings]
            return [*options, skip("Give up the rest", key="0")]
        case "gear":
            options = [card.holding(_draw_gear(name, card.value)) for card in cards_on_offer(table, "gear")]
            options.append(Option("A new one…", RunFlow(partial(_new_gear, table, name)), key="+", id="another"))
        case "unpost":
            places = [place for place in table.state.flyers if owed.seat in table.state.tops(place)]
            options = [Option(FLYER_PLACES[each], moves.UNPOST(name, place=Posting(each)), key=each) for each in places]
        case "talent":
            options = [Option(printed_name(each.name), moves.DROP(name, gear=each.name)) for each in band.talents]
        case "manager":
            options = [Option("Hire another…", moves.HIRE(name))]
        case _:
            leaving = [each for each in card_forms.instrument_options(band) if owed.kind in ("rocker", each.value)]
            options = [each.holding(moves.REPLACE(name, rocker=each.value)) for each in leaving]
    return [*options, skip("Do without", key="0")]


def _draw_gear(name: str, gear: str) -> Move:
    benefit = ((Gain("gear", 1, (gear,)),),)
    return moves.GAIN(name, benefits=(benefit,))


def _new_gear(table: Table, name: str) -> Flow[str]:
    gear = yield from with_id("name", new_name(GEAR, "The new Gear's name?", table.box.names("gear")))
    rows = yield from describe_again(table.box, "gear", gear)
    return (yield from finish(table, _draw_gear(name, gear), rows))


def _boost_token(name: str, kind: str) -> Flow[str]:
    return str(moves.BOOST(name, tokens=((yield from with_id("token", ask_token_amount(kind))),)))
