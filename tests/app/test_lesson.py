"""A lesson in the terminal."""

import pytest

from companion.conversation.lookup.lesson_cards import lesson_cards
from companion.core.blocks import plain
from tests.app.driver import using
from tests.conversation.saved_games import saved


@pytest.mark.parametrize(("game", "key"), [("fest", "1"), ("hair", "3")])
async def test_enter_turns_the_cards_and_each_is_whole_at_80_by_24(home, game, key):
    async with using(home) as user:
        await user.press("h", key)
        for card in lesson_cards(game):
            shown = await user.sees()
            assert card.title.upper() in shown
            assert plain(card.paragraphs[-1].words).split()[-1] in shown
            assert "━" * 70 + "┛" in shown
            await user.press("enter")
        assert user.app.device.places[-1].NAME == "learn"


async def test_a_question_in_the_look_up_leads_to_the_lesson(home):
    async with using(home, saved(home, "hair")) as user:
        await user.press("ctrl+g", *"How do I play?", "enter", "enter")
        assert user.app.device.places[-1].NAME == "lesson"
        await user.press("s")
        assert user.app.device.places[-1].NAME == "rules"
