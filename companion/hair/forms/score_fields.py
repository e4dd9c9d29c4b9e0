"""The fields on a die's card that follow from a score: the Volume spent on it, and the type of the Song drawn for it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from companion.core.moves import Move
from companion.core.text.english import capital
from companion.forms.cards import CardField, FieldNeed, Values
from companion.forms.pickers import ask
from companion.forms.steps import KEYS_ONLY, Flow, Option, choose
from companion.hair.forms.field_options import can_pay, optional_uses, preview, reminders
from companion.hair.rulebook import SEARCH_VOLUME, SONG_TYPES, VOLUME_PER_POINT
from companion.hair.scores import GRADES
from companion.hair.shows import is_by_hand
from companion.hair.state import Table, band_of

_DRAWN_FROM = "drawn from"
"""The name of a card's value that holds the pile of a Song whose type was cleared."""


def spend_field(table: Table, move: Move) -> CardField:
    """Return the field for Volume. For a Song the cursor passes it, since the type's question has its keys too."""
    spent, options = move["spend"], _spend_options(table, move)
    said, asking = f"for {spent} Volume" if spent else "", partial(_ask_spend, move, options)
    need: FieldNeed = "asked" if move.verb.name == "show" or table.is_what_if else "optional"
    need = need if len(options) > 1 else "rare"
    return CardField("spend", "Improve", said, asking, [str(spent)], need, icon="volume", key="v")


def _spend_options(table: Table, move: Move) -> list[Option[Values]]:
    """Return the ways to spend Volume: none, and each better result or, while those are unknown, any amount."""
    options = [Option[Values]("No Volume", {"spend": None}, key="0", id="0")]
    if not is_by_hand(move) and (receipt := preview(table, move.but(spend=0))):
        for grade, cost in receipt.buys.items():
            options.append(Option(capital(GRADES[grade]), {"spend": cost}, f"for {cost} Volume", id=str(cost)))
        return options
    amounts = range(VOLUME_PER_POINT, band_of(table, move).volume + 1, VOLUME_PER_POINT)
    for cost in takewhile(lambda cost: can_pay(table, move.but(spend=cost)), amounts):
        options.append(Option(f"{cost} Volume", {"spend": cost}, f"score +{cost // VOLUME_PER_POINT}", id=str(cost)))
    return options


def _ask_spend(move: Move, options: Sequence[Option[Values]]) -> Flow[Values]:
    other = Option("Other…", None, key="+", part="" if move["die"] else KEYS_ONLY, id="another")
    offered: list[Option[Values | None]] = [*options, other]
    if answer := (yield from choose("Spend Volume for a better result?", offered, id="spend")):
        return answer
    field = move.verb.by_name["spend"]
    return {"spend": (yield from ask(field.kind, field.prompt, id="spend amount")) or None}


def type_field(table: Table, move: Move, values: Values) -> CardField:
    picked = [move["type"], *(["search"] if move["search"] else [])]
    said, asking = SONG_TYPES.get(move["type"], ""), partial(_ask_type, table, move, values.get(_DRAWN_FROM))
    need: FieldNeed = "optional" if table.is_what_if else "needed"
    return CardField("type", "Type drawn", said, asking, picked, need, icon="song")


def _ask_type(table: Table, move: Move, drawn_from: object) -> Flow[Values]:
    hints = dict.fromkeys(band_of(table, move).songs_lacking, "your Album needs it")
    options = [Option[Values](name, {"type": key}, hints.get(key, ""), id=key) for key, name in SONG_TYPES.items()]
    if move["search"] or can_pay(table, move.but(search=True)):
        search, hint = {"search": None if move["search"] else True}, f"pay {SEARCH_VOLUME} Volume to pick the type"
        options.append(Option("Search the pile", search, hint, key="s", id="search"))
    detail = "Pick the die first: its score says which pile to draw from."
    if pile := _pile(table, move):
        if len(spending := _spend_options(table, move)) > 1:
            options += [replace(each, key=each.key or each.label[0].lower(), part=KEYS_ONLY) for each in spending]
        how = f"search the {pile} pile for the type that you want" if move["search"] else f"draw the top {pile} card"
        has_cards = optional_uses(table, move) or any(reminders(table, move))
        detail = f"Happy with your score? Then {how}." if has_cards or len(spending) > 1 else f"{capital(how)}."
        if drawn_from and drawn_from != pile and not move["type"]:
            detail = f"⚠ Your score has changed. Put the {drawn_from} card back, and {how}."
    return choose("Which type did you draw?", options, detail=[detail], id="type")


def _pile(table: Table, move: Move) -> str:
    """Return the name of the pile that the Song's score draws from, or "" while there is no score."""
    receipt = preview(table, move)
    return GRADES[receipt.outcome] if receipt and receipt.outcome else ""


def ask_after_draw(table: Table, move: Move, field: CardField) -> Flow[Values]:
    """Ask for a field of a Song whose card is drawn. If the answer changes the pile, the type is cleared."""
    answer = yield from field.ask()
    if (pile := _pile(table, move)) and pile != _pile(table, move.but(**answer)):
        return {**answer, "type": None, _DRAWN_FROM: pile}
    return answer
