"""The cards on which Rockers join a band: all four at the auditions, or one in place of another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core.moves import Move
from companion.core.text.english import capital, printed_name
from companion.core.text.matching import find
from companion.core.values import Reading
from companion.forms.cards import Card, CardField, fill_card
from companion.forms.fields import FilledMove
from companion.forms.move_form import with_rows
from companion.forms.steps import Flow, Option
from companion.forms.teaching import Rows, pick_card
from companion.hair.forms import card_forms
from companion.hair.forms.card_fields import Printed, choice_field, stored_as
from companion.hair.forms.card_forms import NO_NAME, cards_on_offer
from companion.hair.forms.describing import NAME_IS_OPTIONAL, known_rows, learn, without_name
from companion.hair.rulebook import RATINGS, ROCKERS, ROLES, band_picks
from companion.hair.state import Table, band_of
from companion.hair.values import ROCKER_NAME, ROCKER_OR_NAME, Rocker, Rockers


class _Joining(NamedTuple):
    """A Rocker who is about to join a band."""

    rocker: Rocker
    printed: Printed
    """The rows of their card, by name."""
    rows: Rows
    """The rows that the box has yet to learn."""

    @property
    def has_untold_plus(self) -> bool:
        """Return whether the Rocker has a + that the move must state, since the box does not know them."""
        return not self.rocker.name and bool(self.printed["talent"])


def rockers_on_offer(table: Table, instrument: str) -> list[Option[str]]:
    """Return an option for each known Rocker of an instrument. Those in a band stay listed, and say so."""
    return table.once(f"rockers on {instrument}", lambda: list(_rockers_on(table, instrument)))


def _rockers_on(table: Table, instrument: str) -> Iterator[Option[str]]:
    for card in cards_on_offer(table, "rockers"):
        plays = table.box.get("rockers", card.value, "plays")
        if (plays or known_rows(table.box, "rockers", card.value).get("plays")) in (None, instrument):
            holder = _holder(table, card.value)
            yield replace(card, hint=f"in {holder}'s band", is_barred=True) if holder else card


def _holder(table: Table, name: str) -> str:
    """Return the player whose band has the Rocker of this name, or ""."""
    return next((band.name for band in table.state.bands if find(name, band.rocker_names.values())), "")


def ask_rocker(kind: Rockers, prompt: str, reading: Reading) -> Flow[Rocker]:
    """Show the card of a Rocker with no name: the ratings, and any Asset."""
    return (yield from _unnamed(prompt.rstrip(":"))).rocker


def _unnamed(title: str) -> Flow[_Joining]:
    return _without_a_name((yield from without_name("rockers", title, {"is_for_a_band": True})))


def _without_a_name(printed: Printed) -> _Joining:
    return _Joining(Rocker(printed["ratings"], (printed["asset"],) if printed["asset"] else ()), printed, {})


def _joining(table: Table, instrument: str, name: str | None) -> Flow[_Joining]:
    """Return the Rocker who was picked, after showing their card if it is new. None is one with no name."""
    given = {"plays": instrument, "is_for_a_band": True, **NAME_IS_OPTIONAL}
    card = yield from learn(table.box, "rockers", name, given)
    if not card.name:
        return _without_a_name(card.printed)
    return _Joining(Rocker(name=card.name), card.printed or known_rows(table.box, "rockers", card.name), card.rows)


def _ask_who(table: Table, instrument: str) -> Flow[_Joining]:
    is_audition = table.state.phase == "setup"
    offered = [each for each in rockers_on_offer(table, instrument) if is_audition or not each.is_barred]
    name = yield from pick_card(ROCKER_NAME, f"Who is the {ROLES[instrument]}?", offered, [NO_NAME])
    return (yield from _joining(table, instrument, name))


def _objection(table: Table, instrument: str, joining: _Joining | None, others: Sequence[str] = ()) -> str:
    """Return why a Rocker cannot join on an instrument, or "". `others` are the names of those who join with them."""
    if joining is None or not joining.rocker.name:
        return ""
    name, plays, again = joining.rocker.name, joining.printed.get("plays"), f"Pick another {ROLES[instrument]}."
    if holder := _holder(table, name):
        return f"{printed_name(name)} is in {holder}'s band already. {again}"
    if plays not in (None, instrument):
        return f"{printed_name(name)} is a {ROLES[plays]}. {again}"
    return f"{printed_name(name)} is in this band already. {again}" if find(name, others) else ""


def _rocker_field(table: Table, instrument: str, joining: _Joining | None) -> CardField:
    said, picked = (ROCKER_OR_NAME.say(joining.rocker), [joining.rocker.name]) if joining else ("", [])
    ask = stored_as(instrument, partial(_ask_who, table, instrument))
    return CardField(instrument, capital(instrument), said, ask, picked, need="needed", is_closed=True)


# The auditions.


def audition_form(table: Table, player: str, singer: str | None) -> Flow[str]:
    """Show a band's card, beginning with the `singer` that was picked. Return the moves that create the band."""
    start = {"singer": (yield from _joining(table, "singer", singer))}
    values: Printed = yield from fill_card(partial(_band_card, table, player), start, id="band")
    plus = tuple(each for each in ROCKERS if values[each].has_untold_plus) or None
    moves = [table.verbs["band"](player).but(plus=plus, **{each: values[each].rocker for each in ROCKERS})]
    rows: Rows = {path: value for each in ROCKERS for path, value in values[each].rows.items()}
    if values.get("band"):
        moves.append(table.verbs["name"](player).but(band=values["band"], titles=values.get("titles") or None))
    return with_rows("; ".join(map(str, moves)), rows)


def _band_card(table: Table, player: str, values: Printed) -> Card:
    """Return the band's card. A Rocker who cannot join is dropped last, so that no other answer is disturbed."""
    joining = {each: values[each] for each in ROCKERS if each in values}
    names, objections = [each.rocker.name for each in joining.values()], {}
    for number, (instrument, each) in enumerate(joining.items()):
        if objection := _objection(table, instrument, each, names[:number]):
            objections[instrument] = objection
    if len(joining) == len(ROCKERS):
        joining = {instrument: each for instrument, each in joining.items() if instrument not in objections}
    rockers = [_rocker_field(table, each, joining.get(each))._replace(ends_card="by_answer") for each in ROCKERS]
    band_name, *titles = card_forms.band_name_fields(table.verbs["name"](player), values)
    fields = [*rockers, band_name._replace(need="rare"), *titles]
    totals = band_picks([each.printed["ratings"] for each in joining.values() if "ratings" in each.printed])
    note = "In all: " + ", ".join(f"{RATINGS[rating]} {total}" for rating, total in totals.items())
    return Card(f"{player}'s band", fields, "Form the band", "", list(objections.values()), icon="rocker", note=note)


# A replacement.


def replace_form(table: Table, move: Move) -> Flow[FilledMove]:
    start = {"rocker": move["rocker"]} if move["rocker"] else {}
    values: Printed = yield from fill_card(partial(_replacement_card, table, move), start, id="replace")
    instrument = values["rocker"]
    joining, was = values[instrument], values.get(f"{instrument} was")
    move = move.but(rocker=instrument, ratings=joining.rocker, second=values.get("second") or None)
    move = move.but(plus=joining.has_untold_plus or None)
    return FilledMove(move.but(was=was.rocker) if was else move, joining.rows)


def _replacement_card(table: Table, move: Move, values: Printed) -> Card:
    band, instrument = band_of(table, move), values.get("rocker", "")
    objection = _objection(table, instrument, values.get(instrument))

    def fields() -> Iterator[CardField]:
        yield choice_field(values, "rocker", "Who leaves", "Who leaves?", card_forms.instrument_options(band))
        if not instrument:
            return
        yield from card_forms.second_draw_field(band, values)
        joining = _rocker_field(table, instrument, None if objection else values.get(instrument))
        yield joining._replace(label=f"The new {ROLES[instrument]}")
        if instrument not in band.rockers:
            name = f"{instrument} was"
            said = ROCKER_OR_NAME.say(values[name].rocker) if name in values else ""
            ask = stored_as(name, partial(_unnamed, f"The {ROLES[instrument]} who leaves"))
            yield CardField(name, f"The old {ROLES[instrument]}", said, ask, need="needed", icon="rocker")

    note = f"Draw a Rocker of the same instrument. {card_forms.SECOND_DRAW}"
    warnings = [objection] if objection else []
    return Card(f"{band.name} replaces a Rocker", list(fields()), "Replace", "", warnings, icon="rocker", note=note)
