"""Answers the form of a Hair Band placement."""

from companion.hair.dice_moves import PLACEMENTS
from companion.hair.forms.field_options import optional_uses, preview_receipt
from tests.conversation.answers import Id, same

_OWN_FIELDS = ("card", "stack", "die", "name", "found", "post", "use", "spend", "type")


def _use_ids(guided, move):
    """The ids of the options that use the move's cards."""
    names = [(name, move["way"]) for name in move["use"]]
    if move["manager"]:
        table = guided.user.game.table
        names.append((table.state.bands[table.seat_of(move.player)].manager, move["manager"]))
    return [id.lower() for name, way in names for id in (f"use {name}", f"use {name} {way}")]


def _next_answer(guided, move, field):
    """The id of the answer that the field lacks, True for one that is not on the card, or None if it lacks none."""
    ids = {option.id.removeprefix(f"field {field.name} "): option.id in field.picked for option in field.options}
    match field.name:
        case "use":
            return next((id for id, is_lit in ids.items() if id.lower() in _use_ids(guided, move) and not is_lit), None)
        case "spend" if move["spend"] and not field.said:
            return str(move["spend"]) if str(move["spend"]) in ids else True
        case "type" if move["search"] and ids.get("search") is False:
            return "search"
        case "card" | "name" | "found" | "post" if not field.said:
            return True
        case "stack" | "die" | "type" if field.is_needed and not field.said:
            return str(move[field.name] or "anthem")
    return None


def _lacks_spend(guided, move):
    return any(
        field.name == "spend" and _next_answer(guided, move, field) for field in guided.user.question.card.fields
    )


def _spends_for_nothing(guided, move):
    """Volume that buys no better result is not asked for, so it is given before the pick that books the die."""
    return _buys_nothing(guided.user.game.table, move) and _lacks_spend(guided, move)


def can_begin_with_die(guided, move):
    """A die that is changed, or that has a rare field, begins with its location's name, since the die could book it."""
    table = guided.user.game.table
    if move.verb not in PLACEMENTS:
        return False
    uses = optional_uses(table, move.but(use=None, manager=None, way=None))
    if any(use.effect.die and use.id.lower() in _use_ids(guided, move) for use in uses):
        return False
    return _is_plain(move) and not _buys_nothing(table, move)


def _is_plain(move):
    return all(same(move[name], move.verb.by_name[name].default) for name in ("bonus", "stack", "was"))


def _buys_nothing(table, move):
    spend = move.values.get("spend")
    return spend and spend not in preview_receipt(table, move.but(spend=0)).buys.values()


async def _change_die(guided, move):
    number = guided.find(lambda option: option.id.lower() in _use_ids(guided, move))
    if number is not None:
        await guided.choose(number)
    return number is not None


async def _routine_die(guided, move):
    if not await _change_die(guided, move):
        await guided.answer(Id(str(move["die"]) if _is_plain(move) else "whole_form"))


async def _answer_at_cursor(guided, move, field, id):
    if field.name == "card":
        await guided.card(move["card"], "shows")
    elif field.name == "name":
        await guided.card(move["name"], "gear")
    elif field.name == "found":
        for token in move["found"]:
            await guided.token(token)
    elif field.name == "post":
        await guided.answer(Id(move["post"][0].id))
    elif id is True:
        await guided.answer(Id("another"))
        await guided.answer(move["spend"])
    elif field.name == "type" and guided.offers(spend := Id(str(move["spend"]))) and _lacks_spend(guided, move):
        await guided.answer(spend)
    elif field.name != "die" or not await _change_die(guided, move):
        await guided.answer(Id(id))


async def _enter(guided):
    """In a terminal, the first option passes over a choice, or is the button."""
    if guided.mouse and guided.user.device.IS_PHONE:
        await guided.hands.tap(guided.user.question.card.button.id)
    elif guided.mouse or guided.user.step.field in _OWN_FIELDS:
        await guided.choose(0)
    else:
        await guided.enter_card()


async def answer_placing(guided, move):
    """Gives one answer. False if it is to a field that any move's card has."""
    card, at = guided.user.question.card, guided.user.step.field
    if not card:
        await _routine_die(guided, move)
        return True
    if at and at not in _OWN_FIELDS:
        return False
    lacking = [(field, id) for field in card.fields if (id := _next_answer(guided, move, field))]
    on_phone = guided.mouse and guided.user.device.IS_PHONE
    field, id = min(lacking, key=lambda each: not (on_phone or each[0].is_current), default=(None, None))
    has_bonus = any(each.name == "bonus" and each.said for each in card.fields)
    if field and field.name == "die" and move["bonus"] and not has_bonus and guided.offers(Id("field bonus")):
        await (guided.change("bonus") if on_phone else guided.answer(Id("field bonus")))
        return True
    if field and field.name == "die" and _spends_for_nothing(guided, move):
        field, id = next(each for each in lacking if each[0].name == "spend")
        if not on_phone:
            await guided.answer(Id("field spend"))
            return True
    if field and on_phone and id is not True:
        await guided.hands.tap(f"field {field.name} {id}")
    elif field and field.is_current:
        await _answer_at_cursor(guided, move, field, id)
    elif not (field or card.lacking or guided.wrong(move)):
        await _enter(guided)
    elif at and not on_phone:
        await guided.choose(0)
    elif field or not card.lacking:
        await guided.change(field.name if field else guided.wrong(move)[0])
    else:
        await guided.change(next(each.name for each in card.fields if each.is_needed and not each.said))
    return True
