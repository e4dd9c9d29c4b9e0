"""The keys of the win check's extras, and of the one-off sums."""

import re

from tests.app.driver import using
from tests.conversation.saved_games import saved


async def test_a_song_and_the_flyer_rewards_by_keys(home, snapshot):
    async with using(home, saved(home, "hair", depth="check")) as user:
        assert "SONGWRITING" not in await user.sees()
        await user.press(*"vw14y3", "5", "enter")
        assert user.message == snapshot
        await user.press(*"2f14n")
        assert (user.figures("awesome"), user.figures("fans"), user.figures("volume")[0]) == ([4, 0, 0], [0, 25, 0], 3)


async def test_a_low_window_folds_the_back_of_the_deal_away_and_clicks_still_hit_their_rows(home):
    async with using(home, saved(home, "hair", ["Lita: set volume 9"], "check")) as user:
        hidden = user.page.board.grid.rows[user.page.board.deal_rows[-1]].label
        assert hidden not in await user.sees()
        await user.click(" 9 ", last=False)
        row, column = user.page.board.grid.cursor
        assert user.page.board.grid.rows[row].cells[column - 1].figure == "9"
        await user.press("up")
        assert hidden in await user.sees()


async def test_a_sum_by_a_click_and_keys_and_then_one_figure_changed(home, snapshot):
    async with using(home) as user:
        await user.press("0")
        await user.click_on("fest collect")
        await user.enter("5", "3")
        assert await user.sees() == snapshot
        await user.press("2")
        await user.enter("4")
        assert re.search(r"9 = .* 5 .* 4", await user.sees())
        await user.press("escape", "escape")
        assert user.place == "home"
