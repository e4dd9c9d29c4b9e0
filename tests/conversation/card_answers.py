"""Enters the cards that guided entry reaches by menus of their own: objectives, auditions and Drama."""

from companion.core.moves import Move
from companion.core.text.english import printed_name
from companion.hair.effects import LOSSES, meets_condition, outcomes_of
from companion.hair.forms.describing import CONDITIONS
from tests.conversation.answers import Id
from tests.conversation.describing import give_outcomes
from tests.conversation.guided import Label, gain_answers


async def add_objective(guided, move):
    """A card that an earlier evening described is picked by its name."""
    await guided.answer(Label(f"Add {move['type']} objective"))
    if guided.offers(move["id"]):
        await guided.answer(Label(move["id"]))
    await guided.form(move)


async def form_band(guided, move):
    """The three totals would be quicker, but would leave the Rockers to be asked for when one is replaced."""
    while not guided.offers(Id("by_rocker")):
        await guided.answer(Id("done"))
    await guided.answer(Id("by_rocker"))
    await guided.form(move)


async def take_card(guided, move):
    """A Talent or a Manager, which the menu is asking for."""
    if guided.offers(printed_name(move["name"])):
        await guided.answer(Label(printed_name(move["name"])))
        return
    await guided.answer(Id("another"))
    await guided.type(move["name"])
    await guided.teach("talents" if move.verb.name == "talent" else "managers", move["name"])


async def add_album(guided, move):
    if not move["name"]:
        assert await guided.start(move), f"The auditions do not offer {move}"
        await guided.form(move)
    elif guided.offers(printed_name(move["name"])):
        await guided.answer(Label(printed_name(move["name"])))
    else:
        await guided.answer(Id("another"))
        await guided.type(move["name"])


async def add_deal(guided, move):
    assert await guided.start(move), f"The auditions do not offer {move}"
    if guided.offers(known := f"For {move['awesome']} Awesome and {move['fans']} Fans"):
        await guided.answer(Label(known))
    await guided.form(move)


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
    else:
        title = move["outcome"]
        colour = next(each for each in CONDITIONS if each.value == guided.sample.get("drama", title, "at"))
        await guided.answer(Id(colour.id))
        await guided.card(title, "drama")


async def _suffer(guided, losses):
    await guided.answer(Id("any"))
    await guided.answer(Id("no_name"))
    await give_outcomes(guided, outcomes_of(None, losses))
    await guided.answer(Id("yes"))


async def book_effect(guided, move):
    """A gain, a loss or a replacement: owed, or from the Drama phase's menus, or in a turn from More."""
    state = guided.user.game.table.state
    if state.owed:
        assert await guided.start(move), f"{move} is not owed"
    elif state.phase == "drama":
        await _book_drama_effect(guided, move)
    else:
        await guided.more()
        await guided.search(move.verb.title)
        await guided.answer(move.player)
    await guided.form(move)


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
    await guided.answer(Id("another"))
    await guided.answer(move.player)
    if move.verb.name == "replace":
        await guided.answer(Id("replace"))
    elif move.verb.name == "gain":
        await guided.answer(Id("gain"))
    else:
        await _pick_loss(guided, move)


async def _pick_loss(guided, move):
    gains = guided.user.game.rules.benefits.gains
    (((loss,),),) = move["benefits"]
    if not guided.offers(Id(loss.kind)):
        await guided.answer(Id("lose"))
        return
    for each in gain_answers(gains, loss):
        await guided.answer(each)


BY_VERB = {
    "objective": add_objective,
    "band": form_band,
    "talent": take_card,
    "hire": take_card,
    "album": add_album,
    "deal": add_deal,
    "drama": resolve_drama,
    "lose": book_effect,
    "gain": book_effect,
    "replace": book_effect,
}
