"""Answers the form of a Hair Band placement."""

from companion.core.moves import Move
from companion.hair.abilities import Use
from companion.hair.forms.field_options import preview_receipt
from tests.conversation.answers import Id, same

_WHOLE_FORM = Id("whole_form")


def is_in(use, move):
    if use.group == "managers":
        return move["manager"] == (use.way or 1)
    return any(same(use.name, name) for name in move["use"])


def leads_to(option, move):
    """Whether the option holds a part of the move."""
    offered = option.value
    if not isinstance(offered, Move):
        return False
    others = [name for name in offered.values if name != "use" and not same(offered[name], move[name])]
    return not others and all(any(same(name, used) for used in move["use"]) for name in offered["use"])


def _is_beyond_the_questions(guided, move):
    """Whether only the whole form can give the move's Volume, or a bonus or a stacked die that is booked by hand."""
    buys = preview_receipt(guided.user.game.table, move.but(spend=0)).buys
    is_stacked_by_hand = move["stack"] and not move["manager"] and not move["use"]
    return is_stacked_by_hand or move["bonus"] or (move.values.get("spend") and move["spend"] not in buys.values())


async def answer_placing(guided, move):
    """Answers one step. False if it is none of the placement's own."""
    step = guided.user.step
    if not guided.offers(_WHOLE_FORM):
        return False
    is_last_chance = step.field == ("type" if move.verb.name == "song" else "die")
    if is_last_chance and _is_beyond_the_questions(guided, move):
        await guided.answer(_WHOLE_FORM)
    elif step.field in ("was", "stack"):
        await guided.answer(move[step.field])
    elif step.field == "die":
        await _die(guided, move)
    elif step.field == "type":
        is_to_search = move["search"] and guided.offers(Id("search"))
        await guided.choose(guided.find(lambda each: each.id == "search" if is_to_search else _has_type(each, move)))
    else:
        await _cards_and_volume(guided, move)
    return True


def _has_type(option, move):
    return option.value["type"] == move["type"]


async def _die(guided, move):
    card = guided.find(lambda option: isinstance(option.value, Use) and is_in(option.value, move))
    if card is not None:
        await guided.choose(card)
    elif move["was"] and guided.offers(Id("changed_by_hand")):
        await guided.answer(Id("changed_by_hand"))
    else:
        await guided.answer(Id(str(move["die"])))


async def _cards_and_volume(guided, move):
    """Cards come before Volume, whose price they change."""
    card = guided.find(lambda option: leads_to(option, move) and not option.value.values.get("spend"))
    spend = guided.find(lambda option: leads_to(option, move))
    if move["bonus"] and guided.offers(Id("bonus")):
        await guided.answer(Id("bonus"))
    else:
        await guided.choose(next(each for each in (card, spend, 0) if each is not None))
