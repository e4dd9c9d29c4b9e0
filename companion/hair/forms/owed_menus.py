"""The menus for what a band has yet to do after a move, such as posting its Flyers or choosing a reward."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.core.benefits import Benefit, Gain
from companion.core.moves import Move
from companion.core.replay import attempt
from companion.core.table import Owed
from companion.core.text.english import counted, listed, printed_name
from companion.forms.fields import take_options
from companion.forms.menus import EnterLine, Menu, MenuAction, RunFlow, menu
from companion.forms.move_form import finish
from companion.forms.steps import Flow, Option, signed
from companion.forms.teaching import NOT_LISTED
from companion.hair import moves
from companion.hair.flyers import FLYER_REWARD, is_flyer_reward, open_postings
from companion.hair.forms import card_forms
from companion.hair.forms.card_forms import cards_on_offer
from companion.hair.forms.describing import learn
from companion.hair.forms.pickers import (
    ask_unusual_token,
    posting_options,
    token_options,
)
from companion.hair.rulebook import FLYER_PLACES, FLYER_SPACES, MAX_VOLUME
from companion.hair.state import Table
from companion.hair.values import BENEFITS, Posting


def owed(table: Table, seat: int) -> Menu:
    """Return the menu for a band's next owed action. Boost tokens come first, because they can add to the others."""
    first = (table.state.owed_by(seat, "boosts") or table.state.owed_by(seat))[0]
    prompt, *detail = _say_task(table, first)
    return menu(prompt, signed(_ways_to_settle(table, first)), detail, id=f"owed {table.name(seat)} {first.kind}")


def _say_task(table: Table, owed: Owed) -> list[str]:
    """Return the question for an owed action, followed by any lines that explain it."""
    name = table.name(owed.seat)
    if owed.kind == "boosts":
        together = ["Draw them from the bag together. Put none back until all are entered."] if owed.count > 1 else []
        return [f"{name} has {counted(owed.count, 'Boost token')} to enter. What does the next one show?", *together]
    if owed.kind == "flyers":
        return [
            f"{name} has {counted(owed.count, 'Flyer')} to put on the board. Where?",
            "Split them as you like. At a full venue, you may cover a rival's.",
            "Each round, the most Flyers on top at a venue earn Fans or Awesome.",
        ]
    if owed.kind == "gear":
        why = [] if table.state.has_round_begun else ["Each Rocker with a Gear picture brings one Gear token."]
        more = [f"After this one, you have {owed.count - 1} more to draw."] if owed.count > 1 else []
        return [f"{name}, draw one Gear token from the bag. Which is it?", *why, *more]
    if owed.kind == "drop":
        has_choice = len(set(table.state.bands[owed.seat].gear)) > 1
        return [f"{table.say_owed(owed)}. Which one?" if has_choice else table.say_owed(owed)]
    if owed.kind == "volume":
        return [f"{name} has {MAX_VOLUME + owed.count} Volume: too much. Pay {MAX_VOLUME} now to raise your ratings."]
    if is_flyer_reward(owed):
        places = listed(each.source for each in _flyer_rewards(table, owed.seat))
        return [f"{name} has the most Flyers at {places}. Which reward?"]
    return [f"{table.say_owed(owed)}. Who leaves?" if owed.kind == "rocker" else table.say_owed(owed)]


def _flyer_rewards(table: Table, seat: int) -> list[Owed]:
    return [each for each in table.state.owed_by(seat) if is_flyer_reward(each)]


def _ways_to_settle(table: Table, owed: Owed) -> list[Option[MenuAction]]:
    """Return an option for each move that carries out or skips the owed action."""
    band = table.state.bands[owed.seat]
    name, skip = band.name, partial(Option, value=moves.SKIP(band.name, kind=owed.kind), id="skip")
    options: list[Option[MenuAction]]
    match owed.kind:
        case "choice" if is_flyer_reward(owed):
            return list(_reward_options(name, len(_flyer_rewards(table, owed.seat))))
        case "choice":
            return [*take_options(table, owed)]
        case "boosts":
            return [each.holding(_boost(name, each.value)) for each in token_options(table, name)]
        case "drop":
            return [Option(printed_name(gear), moves.DROP(name, gear=gear)) for gear in dict.fromkeys(band.gear)]
        case "volume":
            return [
                Option("Raise ratings", moves.RAISE(name), f"pay {MAX_VOLUME} Volume"),
                skip(f"Turn down to {MAX_VOLUME}", hint="against the rules", is_barred=True),
            ]
        case "flyers":
            return [*_posting_options(table, owed), skip("Post no more", key="0")]
        case "gear":
            options = [card.holding(_draw_gear(name, card.value)) for card in cards_on_offer(table, "gear")]
            options.append(NOT_LISTED.holding(RunFlow(partial(_new_gear, table, name))))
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
            if len(options) == 1:
                options = [replace(options[0], label="Draw the new one…", hint="")]
    if owed.kind == "gear":
        return [*options, skip("Give up the Gear", key="0")]
    return [*options, skip("Do not do it", hint="against the rules", key="0")]


def _draw_gear(name: str, gear: str) -> Move:
    benefit = ((Gain("gear", 1, (gear,)),),)
    return moves.GAIN(name, benefits=(benefit,))


def _new_gear(table: Table, name: str) -> Flow[str]:
    gear, rows = yield from learn(table.box, "gear", NOT_LISTED.value)
    return (yield from finish(table, _draw_gear(name, gear), rows))


def _boost(name: str, token: Benefit | None) -> MenuAction:
    """Return the move that enters `token`, or for None the questions that ask what the token shows."""

    def asking() -> Flow[str]:
        return str(moves.BOOST(name, tokens=((yield from ask_unusual_token()),)))

    return moves.BOOST(name, tokens=(token,)) if token else RunFlow(asking)


def _posting_options(table: Table, owed: Owed) -> Iterator[Option[MenuAction]]:
    """Yield an option for each place that takes a Flyer, and then one for each that takes two alike."""
    post = moves.POST(table.name(owed.seat))
    singles = [_with_free_spaces(table, each) for each in posting_options(open_postings(table, owed.seat))]
    for single in singles:
        yield single.holding(post.but(places=(single.value,)))
    for single in singles:
        both = post.but(places=(single.value, single.value))
        receipt = attempt(table, both)
        if not receipt.flags and str(receipt.move) == str(both):  # it differs if the second has to cover a rival's
            yield Option(f"Two at {single.label}", both, single.hint, id=f"two {single.id}")


def _with_free_spaces(table: Table, option: Option[Posting]) -> Option[Posting]:
    free = FLYER_SPACES - len(table.state.tops(option.value.place))
    return replace(option, hint=counted(free, "empty space")) if free else option


def _reward_options(name: str, count: int) -> Iterator[Option[MenuAction]]:
    """Yield each way to take `count` Flyer rewards at once, from all as Awesome to all as Fans."""
    for as_fans in range(count + 1):
        shares = {side: n for side, n in zip(FLYER_REWARD, (count - as_fans, as_fans), strict=True) if n}
        takes = [moves.TAKE(name, option=(side,)) for side, n in shares.items() for _ in range(n)]
        gains = [gain._replace(amount=gain.amount * n) for (gain,), n in shares.items()]
        line, key = "; ".join(map(str, takes)), {0: "1", count: "2"}.get(as_fans, "")
        label, icon = f"Take {listed(map(BENEFITS.gains.say, gains))}", gains[0].kind if len(gains) == 1 else ""
        action = takes[0] if count == 1 else EnterLine(line)
        yield Option(label, action, key=key, line=line, icon=icon, id="+".join(map(str, gains)))
