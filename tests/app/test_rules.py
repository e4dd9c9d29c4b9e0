"""The rule look-up in the terminal."""

from companion.core.blocks import Section
from tests.app.driver import using
from tests.conversation.saved_games import saved


async def headings(user):
    """Returns the titles of the page's sections that are in view."""
    shown = await user.sees()
    return [block.title for block in user.page.blocks if isinstance(block, Section) and block.title in shown]


async def test_the_answer_follows_the_question_as_it_is_typed(home, snapshot):
    async with using(home, saved(home, "hair")) as user:
        await user.press("ctrl+g", *"can I")
        assert await headings(user) == snapshot
        await user.press(*" open for myself?")
        assert await user.sees() == snapshot


async def test_when_nothing_fits_a_near_rule_can_be_picked(home, snapshot):
    async with using(home, saved(home, "hair")) as user:
        await user.press("ctrl+g", *"can I lend volume")
        assert await user.sees() == snapshot
        second = (await headings(user))[1]
        await user.click_chip(1)
        assert (await headings(user))[0] == second
        assert all(isinstance(block, Section) and block.title for block in user.page.blocks)


async def test_an_answer_starts_in_view_after_the_index_was_scrolled(home):
    async with using(home, saved(home, "hair")) as user:
        await user.press("ctrl+g")
        await user.press("pagedown")
        assert user.app.screen.view.top > 0
        await user.paste("volume")
        assert (user.app.screen.view.top, (await headings(user))[0]) == (0, "Volume")
