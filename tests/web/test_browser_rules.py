"""The rule look-up on a phone."""

from tests.web.browser import SMALL_PHONE
from tests.web.scenes import PhoneScene, phone_scene


async def test_a_question_is_answered_as_it_is_typed_or_nothing_is_said_to_fit(browser, home):
    async with phone_scene(PhoneScene("fest", "Janis", ("Menu", "Look up")), browser, home, SMALL_PHONE) as phone:
        await phone.page.fill("[name=text]", "can I borrow money")
        await phone.sees("No rule fits that.")
        await phone.page.fill("[name=text]", "does a WC have to be adjacent?")
        await phone.sees("Rulebook: Constructions")
        assert "Building next to a stage" in await phone.reads("article[aria-current]")
        assert "No rule fits" not in await phone.reads()
