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
