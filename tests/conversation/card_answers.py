"""Enters the cards that guided entry reaches by menus of their own: objectives, auditions and Drama."""

from companion.core.benefits import Gain
from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.hair.effects import GIVES, LOSE, LOSSES, meets_condition
from companion.hair.forms.effect_cards import CONDITIONS
from tests.conversation.answers import Id, Label
from tests.conversation.describing import fill_in_without_name, give_gain


async def add_objective(guided, move):
    """A card that an earlier evening described is picked by its name."""
    await guided.answer(Label(f"Add {move['type']} objective"))
    if guided.offers(move["id"]):
        await guided.answer(Label(move["id"]))
    await guided.form(move)


async def form_band(guided, move):
    await guided.audition(move)


async def _turn_deal_over(guided, deal):
    await guided.answer(Id("deal"))
    known = Id(f"{deal['awesome']}-{deal['fans']}")
    if guided.offers(known):
        await guided.answer(known)
        return
    for each in [*([] if guided.user.question.card else [Id("another")]), deal["awesome"], deal["fans"]]:
        await guided.answer(each)
    if guided.user.question.is_in_form:
        await guided.answer(Id("enter"))


async def take_card(guided, move):
    """A Talent, a Manager or an Album, which the menu is asking for."""
    group = {"talent": "talents", "hire": "managers", "album": "albums"}[move.verb.name]
    while not guided.user.step.id.startswith(group.removesuffix("s")):
        await guided.answer(Id("later"))
    if group == "albums" and move.player in guided.deals:
        await _turn_deal_over(guided, guided.deals[move.player])
    if not move["name"]:
        await fill_in_without_name(guided, group, move.values)
    elif guided.offers(printed_name(move["name"])):
        await guided.answer(Label(printed_name(move["name"])))
    else:
        await guided.answer(Id("another"))
        await guided.type(move["name"])
        await guided.teach(group, move["name"])


def not_done(table, name):
    """The id of a Drama card's condition that the band has dodged."""
    band = table.state.bands[table.seat_of(name)]
    return Id(next(option.id for option in CONDITIONS if not meets_condition(option.value, band.visited)))


async def resolve_drama(guided, move):
    """A card with no name is entered as a DUUUDE, which takes the same keys as any other that hits."""
    if move["outcome"] == "dodged":
        await guided.answer(not_done(guided.user.game.table, move.player))
    elif move["outcome"] == "suffered":
        await _suffer(guided, move["loses"])
    elif guided.offers(Id(f"card {move['outcome']}")) and (guided.mouse or _has_key(guided, move["outcome"])):
        await guided.answer(Id(f"card {move['outcome']}"))
    else:
        title = move["outcome"]
        colour = next(each for each in CONDITIONS if each.value == guided.sample.get("drama", title, "at"))
        await guided.answer(Id(colour.id))
        await guided.card(title, "drama")


async def _suffer(guided, losses):
    await guided.answer(Id("any"))
    await fill_in_without_name(guided, "drama", {"loses": losses})


def _has_key(guided, title):
    return any(option.key for option in guided.user.step.options if option.id == f"card {title}")


async def book_effect(guided, move):
    """A gain, a loss or a replacement: owed, or from the Drama phase's menus, or in a turn from More."""
    state = guided.user.game.table.state
    if state.owed:
        assert await guided.start(move), f"{move} is not owed"
    elif state.phase == "drama":
        await _book_drama_effect(guided, move)
    else:
        await _from_more(guided, move)
    await guided.form(move)


async def _from_more(guided, move):
    await guided.more()
    await guided.search(move.verb.title)
    await guided.answer(move.player)


def _holder(guided):
    """Whose Drama card the menu is asking for."""
    if not guided.user.step.id.startswith("drama "):
        return None
    return next(option.value.player for option in guided.user.step.options if isinstance(option.value, Move))


async def _book_drama_effect(guided, move):
    """The sample does not say whose card it was. So cards are dodged, until a loss can be this band's or none is left."""
    losses = move["benefits"][0] if move.verb.name == "lose" else None
    while holder := _holder(guided):
        if holder == move.player and losses and losses[0][0].kind in LOSSES:
            await _suffer(guided, losses)
            return
        await guided.answer(not_done(guided.user.game.table, holder))
    if move.verb.name == "replace":
        effect = Gain("lose-rocker", 1, (move["rocker"],))
    else:
        effect = move["benefits"][0][0][0]
        effect = effect._replace(kind=LOSE + effect.kind) if losses else effect
    is_one_gain = move.verb.name == "replace" or [len(side) for each in move["benefits"] for side in each] == [1]
    if effect.kind not in GIVES.gains.types or not is_one_gain:
        await _from_more(guided, move)
        return
    await guided.answer(Id("another"))
    await guided.answer(move.player)
    await give_gain(guided, effect)


BY_VERB = {
    "objective": add_objective,
    "band": form_band,
    "talent": take_card,
    "hire": take_card,
    "album": take_card,
    "drama": resolve_drama,
    "lose": book_effect,
    "gain": book_effect,
    "replace": book_effect,
}
