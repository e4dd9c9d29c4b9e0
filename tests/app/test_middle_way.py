"""The keys of the win check's extras, and of the one-off sums."""

from tests.app.driver import using
from tests.conversation.saved_games import saved


async def test_a_song_and_the_flyer_rewards_by_keys(home):
    async with using(home, saved(home, "hair", depth="check")) as user:
        assert "SONGWRITING" not in await user.sees()
        await user.press(*"vw14y3", "5", "enter")
        assert "Song score 8 (4 die + 3 SONGWRITING + 1 first space)" in await user.reads()
        await user.press(*"2f14n")
        assert (user.figures("awesome"), user.figures("fans"), user.figures("volume")[0]) == ([4, 0, 0], [0, 25, 0], 3)


async def test_a_low_window_folds_the_back_of_the_deal_away_and_clicks_still_hit_their_rows(home):
    async with using(home, saved(home, "hair", ["Lita: set volume 9"], "check")) as user:
        assert "Fans to reach" not in await user.sees()
        await user.click(" 9 ", last=False)
        assert user.question.prompt == "Lita · Volume?"
        await user.press("up")
        assert "Fans to reach" in await user.sees()


async def test_a_sum_by_a_click_and_keys_and_then_one_figure_changed(home):
    async with using(home) as user:
        await user.press("0")
        await user.click("what it pays")
        await user.enter("5", "3")
        assert "Money 8 = attendance 5 + ticket price 3" in await user.reads()
        await user.press("2")
        await user.enter("4")
        assert "Money 9" in await user.reads()
        await user.press("escape", "escape")
        assert "What shall it be?" in await user.reads()
