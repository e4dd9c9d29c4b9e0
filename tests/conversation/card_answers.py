"""Enters the cards that guided entry reaches by menus of their own: objectives, auditions and Drama."""

from tests.conversation.guided import Label, gain_answers


async def add_objective(guided, move):
    """A card that an earlier evening described is picked by its name."""
    await guided.answer(Label(f"Add {move['type']} objective"))
    if guided.offers(move["id"]):
        await guided.answer(Label(move["id"]))
        return
    if guided.offers("Another one"):
        await guided.answer(Label("Another one"))
    await guided.form(move)


async def form_band(guided, move):
    """The three totals would be quicker, but would leave the Rockers to be asked for when one is replaced."""
    while not guided.offers("Rocker by Rocker"):
        await guided.answer(Label("Nothing more"))
    await guided.answer(Label("Rocker by Rocker"))
    await guided.form(move)


async def add_to_band(guided, move):
    """The Album, or the deal's back."""
    assert await guided.start(move), f"The auditions do not offer {move}"
    await guided.form(move)


async def book_drama_effect(guided, move):
    await _ask_for_effect_on(guided, move.player)
    if move.verb.name == "replace":
        await guided.answer(Label("Replace a Rocker"))
    elif move.verb.name == "gain":
        await guided.answer(Label("Gain something"))
    else:
        await _pick_loss(guided, move)
    await guided.form(move)


async def _ask_for_effect_on(guided, player):
    """The sample does not say whose card it was. So other bands dodge theirs, until this band has one or none is left."""
    while guided.offers("Dodged"):
        if guided.user.step.options[0].value.player == player:
            await guided.answer(Label("Suffered…"))
            return
        await guided.answer(Label("Dodged"))
    await guided.answer(Label("Book another effect"))
    await guided.answer(player)


async def _pick_loss(guided, move):
    gains = guided.user.game.rules.benefits.gains
    (((loss,),),) = move["benefits"]
    if not guided.offers(f"Lose {gains.sorts[loss.kind].label}"):
        await guided.answer(Label("Lose something else"))
        return
    for each in gain_answers(gains, loss):
        await guided.answer(each)


BY_VERB = {
    "objective": add_objective,
    "band": form_band,
    "album": add_to_band,
    "deal": add_to_band,
    "lose": book_drama_effect,
    "gain": book_drama_effect,
    "replace": book_drama_effect,
}
