"""Hair Band's auditions by keys, at 80x24."""

from tests.app.driver import using
from tests.conversation.saved_games import saved


async def test_a_band_is_entered_with_the_quick_keys_of_a_new_rocker(home):
    """Ronnie is 1/1/1, Redd 3/1/1 and Patty 1/1/0. An Enter after the three ratings does no harm."""
    async with using(home, saved(home, "hair")) as user:
        await user.press("1", *"Vera", "enter", *"310", "enter", "0", "enter")
        await user.press(*"Redd", "enter", "1")
        assert user.figures("picks")[0] == {"rock": 1 + 3 + 3 + 1, "hotness": 4, "songwriting": 1 + 0 + 1 + 0}
