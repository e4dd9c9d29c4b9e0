"""The rule look-up in the terminal."""

from tests.app.driver import using
from tests.conversation.saved_games import saved


async def test_the_answer_follows_the_question_as_it_is_typed(home):
    async with using(home, saved(home, "hair")) as user:
        await user.press("ctrl+g", *"can I")
        assert "No rule fits" not in await user.sees()
        await user.press(*" open for myself?")
        assert "You cannot." in await user.sees()
        assert "Rulebook: FAQs" in await user.sees()


async def test_when_nothing_fits_a_near_rule_can_be_picked(home):
    async with using(home, saved(home, "hair")) as user:
        await user.press("ctrl+g", *"can I lend volume")
        assert "No rule fits that." in await user.sees()
        await user.click("More than 11 Volume")
        assert "No rule fits" not in await user.sees()
        assert "11 is the most" in await user.sees()


async def test_an_answer_starts_in_view_after_the_index_was_scrolled(home):
    async with using(home, saved(home, "hair")) as user:
        await user.press("ctrl+g")
        await user.press("pagedown")
        assert "Before the game" not in await user.sees()
        await user.paste("volume")
        assert "Volume is your currency." in await user.sees()
