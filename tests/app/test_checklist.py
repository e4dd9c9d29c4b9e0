import re
from itertools import pairwise

from tests.app.driver import using
from tests.conversation.saved_games import TURNS, saved
from tests.conversation.test_checklists import ticked
from tests.conversation.test_pausing import left_for


async def test_a_paused_game_is_resumed_and_ticked_by_keys_and_clicks(home):
    left_for(48, saved(home, "fest", TURNS))
    async with using(home) as user:
        await user.press("r")
        await user.click("Put pieces back")
        await user.press("enter", " ")
        await user.click("Artist fader")
        assert ticked(user) == ["faders.seats", "faders.board", "faders.artist"]
        await user.press("enter", "g")
        assert (user.place, len(user.game.lines)) == ("table", len(TURNS))


async def test_the_step_under_the_cursor_is_whole_and_the_next_one_is_in_view(home):
    async with using(home, saved(home, "hair", empty_box=True)) as user:
        await user.press("&")
        steps = user.page.blocks[-1].items
        for step, following in pairwise(steps):
            seen = " ".join(re.sub("[┃▐▕]", " ", await user.sees()).split())
            assert f"▶ [ ] {step.label}" in seen
            assert (step.text in seen, following.label in seen) == (True, True)
            await user.press("enter")
