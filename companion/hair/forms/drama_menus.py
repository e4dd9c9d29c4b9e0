"""The menus of the Drama phase."""

from dataclasses import replace
from functools import partial

from companion.core.benefits import Gain
from companion.core.box import Box
from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.forms.menus import Menu, MenuAction, RunFlow, menu
from companion.forms.move_form import fill, finish
from companion.forms.steps import Flow, Option, choose, signed
from companion.forms.teaching import pick_card
from companion.hair import moves
from companion.hair.drama import has_emergency_call
from companion.hair.effects import ANYTIME, GIVES, LOSE, as_loss, meets_condition, outcomes_of, places_of
from companion.hair.forms.card_fields import ask_gain
from companion.hair.forms.card_forms import NO_NAME
from companion.hair.forms.describing import NAME_IS_OPTIONAL, learn
from companion.hair.forms.effect_cards import CONDITIONS, DRAMA_EFFECTS
from companion.hair.rulebook import VENUES
from companion.hair.state import Band, Table
from companion.hair.values import DRAMA_CARD

_GO_ON: Option[MenuAction] = Option("Go on to the Flyer rewards", moves.NEXT(), key="0")
_COLOURS = dict.fromkeys(VENUES, "show") | {ANYTIME: "any"}
"""Maps a Drama condition that has no menu option to the option that lists its cards, such as Venue I to "show"."""
_MOVES_FOR_LOSSES = {"manager": moves.HIRE, "flyers": moves.UNPOST, "talent": moves.DROP}
_MOST_HINTS = 4
"""The most Drama cards that a menu lists with their effects. A longer list shows only their names."""
_MOST_TITLES = 12
"""The most known cards that are listed beside the conditions, so that one tap books them."""


def holders(table: Table) -> list[int]:
    """Return the seats that have a Drama card to resolve, from the start player on."""
    return [seat for seat in table.state.turn_order(table.state.start) if table.state.bands[seat].unresolved_drama]


def card(table: Table, seat: int, *, may_go_on: bool) -> Menu:
    """Ask for the condition on a band's next Drama card. With `may_go_on`, also offer to end the phase."""
    band = table.state.bands[seat]
    options: list[Option[MenuAction]] = []
    for each in CONDITIONS:
        if meets_condition(each.value, band.visited):
            options.append(
                replace(each.holding(RunFlow(partial(_ask_card_that_hit, table, band, each.value))), hint="applies")
            )
        else:
            dodging = moves.DRAMA(band.name, outcome="dodged", at=each.value)
            options.append(replace(each.holding(dodging), hint="does not apply"))
    if has_emergency_call(table, band):
        options.append(Option("Emergency Call", moves.EMERGENCY(band.name), "cancel this card", key="9"))
    if may_go_on:
        options.append(replace(_GO_ON, label="Skip all Drama that is left"))
    box = table.box
    hits = [each for each in box.names("drama") if meets_condition(box.get("drama", each, "at") or "any", band.visited)]
    for title in hits if len(hits) <= _MOST_TITLES else ():
        options.append(Option(f"“{printed_name(title)}”", moves.DRAMA(band.name, card=title), id=f"card {title}"))
    prompt = f"{band.name}, turn over Drama card {band.resolved + 1} of {band.drama}. Which words are at its top?"
    return menu(prompt, signed(options), id=f"drama {band.name} {band.resolved + 1}")


def after_last_card(table: Table, seat: int | None = None) -> Menu:
    """Return the menu shown once all Drama is resolved: end the phase, or book an effect for `seat` (None asks)."""
    another = Option(
        "A card did more…",
        RunFlow(partial(_ask_effect, table, table.name(seat))),
        "enter what was left out",
        id="another",
    )
    detail = ["Next, whoever has the most Flyers on top at a location gets a reward."]
    return menu("No Drama card is left to turn over", [_GO_ON, another], detail, id="drama_done")


def _ask_card_that_hit(table: Table, band: Band, condition: str) -> Flow[str]:
    """Ask which Drama card hit the band (known, new or unnamed), and return the move in notation."""
    box, move = table.box, moves.DRAMA(band.name)
    titles = [title for title in box.names("drama") if condition in _colours_of(box, title)]
    has_room = len(titles) <= _MOST_HINTS
    cards = [Option(printed_name(title), title, _say_effects(box, title) if has_room else "") for title in titles]
    others: list[Option[Move | None]] = [NO_NAME]
    if has_emergency_call(table, band):
        hint = "cancel this card, once a game"
        others.append(Option("Emergency Call", moves.EMERGENCY(band.name), hint, key="!"))
    prompt = f"This card applies to {band.name}. {'Which card is it?' if cards else 'Enter what it says.'}"
    picked = yield from pick_card(DRAMA_CARD, prompt, cards, others)
    if isinstance(picked, Move):
        return str(picked)
    card = yield from learn(box, "drama", picked, {"at": condition, **NAME_IS_OPTIONAL})
    if not card.name:
        return str(move.but(**{key: value for key, value in card.printed.items() if value}))
    return (yield from finish(table, move.but(card=card.name), card.rows))


def _colours_of(box: Box, title: str) -> list[str]:
    return [_COLOURS.get(place, place) for place in places_of(box.get("drama", title, "at") or "any")]


def _say_effects(box: Box, title: str) -> str:
    return GIVES.say(outcomes_of(box.get("drama", title, "gives"), box.get("drama", title, "loses")))


def _ask_effect(table: Table, name: str | None) -> Flow[str]:
    """Ask what a Drama card does to the band `name`, and return that as a line of notation, or "" for nothing."""
    playing = [Option(band.name, band.name) for band in table.state.bands if not band.has_left]
    name = name or (yield from choose("For whom?", playing, id="player"))
    held = {"flyers": any(table.state.flyers.values()), "talent": table.state.bands[table.seat_of(name)].talents}
    impossible = ["note", *(LOSE + kind for kind, has_any in held.items() if not has_any)]
    effects = [
        each.holding(Gain(each.id)) if each.id == LOSE + "flyers" else each  # each Flyer is a move of its own
        for each in DRAMA_EFFECTS
        if each.id not in impossible
    ]
    gain = yield from ask_gain(f"What else happens to {name}?", effects)
    if gain is None:
        return ""
    if (loss := as_loss(gain)) is None:
        return str(moves.GAIN(name, benefits=(((gain,),),)))
    if loss.kind == "rocker":
        return (yield from fill(table, moves.REPLACE(name).but(rocker=next(iter(loss.details), None))))
    if loss.kind not in _MOVES_FOR_LOSSES:
        return str(moves.LOSE(name, benefits=(((loss,),),)))
    return (yield from fill(table, _MOVES_FOR_LOSSES[loss.kind](name)))
