from tests.app.driver import using
from tests.conversation.saved_games import saved


async def test_a_digit_fills_in_the_piece_of_the_step_under_the_cursor(home):
    async with using(home, saved(home, "fest", empty_box=True)) as user:
        await user.press("&", "enter", "enter", "enter", "1")
        assert user.place == "piece"
        await user.press("6", "enter", "escape")
        assert (user.place, user.game.box.get("master")) == ("table_setup", 6)
        await user.press("g")
        assert user.place == "table"
