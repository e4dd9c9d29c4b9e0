"""Each thing that a demo suggests on a phone is done with the buttons that it names."""

import pytest

from tests.web.browser import SMALL_PHONE
from tests.web.scenes import PhoneScene, phone_scene


async def test_a_waiting_player_plays_tarjas_card_for_her(browser, home):
    async with phone_scene(PhoneScene("fest-demo", "Janis"), browser, home, SMALL_PHONE) as phone:
        await phone.sees("open the Menu, and enter for Tarja")
        await phone.tap("Menu", "Tarja")
        await phone.sees("pick Project, then Night Market")
        await phone.tap("Project", "Night Market", "from the hand", "✓")
        await phone.sees("Tarja owes: free construction")
        assert "Try:" not in await phone.reads()


async def test_axls_talent_acts_on_his_song(browser, home):
    async with phone_scene(PhoneScene("hair-demo", "Axl"), browser, home, SMALL_PHONE) as phone:
        await phone.sees("pick Song, then a 5")
        await phone.tap("Song", "5", "Scorcher", "No title")
        await phone.sees("Riff Machine adds 2")


@pytest.mark.parametrize(("demo", "player"), [("fest-demo", "Simone"), ("hair-demo", "Lita")])
async def test_the_plan_and_the_score_are_found_and_phones_are_not_suggested(browser, home, demo, player):
    async with phone_scene(PhoneScene(demo, player), browser, home, SMALL_PHONE) as phone:
        said = await phone.reads(".said")
        assert "See the plan that you have kept: tap “What if…”." in said
        assert said.endswith("See who is ahead: open the Menu, and tap Score.")
        await phone.tap("What if")
        await phone.sees("✓ Possible")
        await phone.tap("Done", "Menu", "Score")
        assert await phone.page.locator(".at-scores, .at-signing").count() == 1
