"""Fills in the card of a Fest Season move on a phone, where no field has to be passed over."""

from companion.core.text.matching import fold
from companion.fest.forms.field_options import HYPE_CHOICE
from companion.fest.objectives import MEASURES


def _gain_ids(gains, gain):
    sort = gains.types[gain.kind]
    if sort.is_mostly_one:
        return [gain.kind] * gain.amount
    if sort.usual:
        return [gain.kind, gain.amount]
    return [":".join([gain.kind, *gain.details])]


def _benefit_ids(gains, benefit):
    if benefit == HYPE_CHOICE.value:
        return [HYPE_CHOICE.id]
    ((gain,),) = benefit
    return _gain_ids(gains, gain)


def _ids(game, move, name):
    """The answers to tap in one field."""
    value = move[name]
    match name:
        case "gives":
            return [id for benefit in value for id in _benefit_ids(game.rules.benefits.gains, benefit)]
        case "category" if move.values.get("amenity"):
            return [f"{value} amenity"]
        case "slot":
            return [f"{move['board']} {value}"]
        case "fee" if move.values.get("hand"):
            return ["hand"]
        case "measure" if value:
            return [*filter(None, [MEASURES[value].group]), value]
        case "vp" if move.verb.name == "objective":
            return list(value)
        case "needs" | "time" | "name":
            return []
    return [] if value is None else [value]


async def tap_card(hands, move):
    """Tap each answer that is not lit yet, from the top, and then the button. The stars are left to the time slot."""

    def field(name):
        return next((each for each in hands.user.question.card.fields if each.name == name), None)

    def option(name, id):
        return next((each.id for each in field(name).options if fold(each.id) == fold(f"field {name} {id}")), None)

    for name in move.verb.layout.labels:
        ids = (
            _ids(hands.user.game, move, name) if field(name) and (name != "stars" or "slot" not in move.values) else []
        )
        if ids and not field(name).options:
            await hands.tap(field(name).opener.id)
        for id in ids:
            if option(name, id) not in field(name).picked:
                await hands.tap(option(name, id))
    if hands.user.question.card.lacking:  # in any slot, the stars are not those of the stage
        await hands.tap(option("stars", move["stars"]))
    await hands.tap("card enter")
