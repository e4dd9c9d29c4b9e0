"""A laptop and two phones change names, seats and details at random, between moves, undos and looks elsewhere."""

import random

import pytest

from companion.conversation.page import Back, Picked, Pointed, Typed
from companion.forms.steps import Takes
from companion.web.drawing import draw
from tests.conversation.phones import TRIO, gathered, on_disk

WORDS = ["Ann", "Bob", "Cy", "Di", "Ed [b]", "Anne", "3", "Jazz", "Ska", "yesterday", "4"]
LEADS_AWAY = ("home", "rematch", "watch")


def reply_of(page, dice):
    commands = {command.id for command in page.commands}
    luck, question = dice.random(), page.question
    wanted = [
        each for each in ("details", "details", "undo", "redo", "log", "match", "plan", "scores") if each in commands
    ]
    if wanted and not question.is_in_form and luck < 0.2:
        return Picked(dice.choice(wanted))
    if question.topic == "row" and luck < 0.45:
        return Pointed(dice.randrange(6))
    if question.takes is not Takes.CHOICE and luck < 0.9:
        return Typed(dice.choice(WORDS) if question.takes is Takes.TEXT else "2")
    choices = [choice for choice in question.choices if choice.id not in LEADS_AWAY]
    return Picked(dice.choice(choices).id) if choices else Back()


@pytest.mark.parametrize(
    ("game", "depth"), [("fest", "full"), ("fest", "scorepad"), ("fest", "faders"), ("hair", "full"), ("hair", "check")]
)
def test_every_page_can_be_drawn_and_undo_leads_back_to_the_start(home, game, depth):
    dice = random.Random(f"{game} {depth} 0")
    laptop, *phones = everyone = gathered(home, ["Ann", "Cy"], game, depth=depth, players=TRIO)
    started, shared = laptop.game, laptop.device.game
    drawn = {}
    for taps in range(1000):
        if taps >= 200 and any(step.is_amendment for step in (*shared.game.undos, *shared.game.redos)):
            break
        person = dice.choice(everyone)
        if person.device.game is not shared:
            person.device.open_game(shared)
        person.reply(reply_of(person.page, dice))
        for phone in phones:
            if drawn.get(phone) is not phone.page:
                drawn[phone] = phone.page
                assert draw(phone.device, phone.page).html
            assert phone.device.holder in (None, *shared.game.setup.players)
    played = on_disk(laptop)
    assert any(step.is_amendment for step in (*played.undos, *played.redos))
    while played.lines or played.undos:
        played = played.undo()
    assert (played.setup, played.details) == (started.setup, started.details)
