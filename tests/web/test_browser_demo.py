"""Each thing that a demo suggests on a phone is done with the buttons that it names."""

import pytest

from tests.web.browser import MENU, SMALL_PHONE, Button
from tests.web.scenes import PhoneScene, phone_scene


async def follow_tip(phone, number, *buttons):
    """Tap each button, once it is known that this line of the page's message names it."""
    tip = await phone.reads(f".said > p:nth-child({number})")
    for button in buttons:
        assert (await phone.label_of(button)).removeprefix("♫ ") in tip
        await phone.tap(button)


async def test_a_waiting_player_plays_tarjas_card_for_her(browser, home):
    async with phone_scene(PhoneScene("fest-demo", "Janis"), browser, home, SMALL_PHONE) as phone:
        await follow_tip(phone, 1, MENU, Button("#menu-acting summary"), "for 2")
        last_tip = await phone.reads(".said > p:nth-child(3)")
        await follow_tip(phone, 1, "project", "field tile Night Market")
        await phone.tap("field fee hand", "card enter")
        await phone.sees("free construction", ".ask")
        assert last_tip not in await phone.reads()


async def test_axls_talent_acts_on_his_song(browser, home):
    async with phone_scene(PhoneScene("hair-demo", "Axl"), browser, home, SMALL_PHONE) as phone:
        await follow_tip(phone, 1, "song", "field die 5")
        await phone.tap("field type scorcher", "card enter")
        await phone.sees("Riff Machine adds 2", ".receipt")


@pytest.mark.parametrize(("demo", "player"), [("fest-demo", "Simone"), ("hair-demo", "Lita")])
async def test_the_plan_and_the_score_are_found_and_phones_are_not_suggested(browser, home, demo, player):
    async with phone_scene(PhoneScene(demo, player), browser, home, SMALL_PHONE) as phone:
        assert await phone.page.locator(".said > p").count() == 3
        await follow_tip(phone, 2, "plan")
        await phone.has(".at-plan .boxed .good")
        await phone.tap("back")
        await follow_tip(phone, 3, MENU, "scores")
        await phone.has(".at-scores, .at-signing")


async def test_the_board_that_a_tall_card_has_hidden_shows_the_move(browser, home):
    async with phone_scene(PhoneScene("fest-demo", "Tarja"), browser, home, SMALL_PHONE) as phone:
        await phone.tap("build", "field category water", "field cost 6", "card enter")
        await phone.sees("Money 15", ".mine")  # 10, 2 from the fader, 6 paid, and 5 + 4 from the refresh


async def test_a_card_that_is_complete_shows_the_fields_that_may_stay_empty(browser, home):
    async with phone_scene(PhoneScene("fest-demo", "Tarja"), browser, home, SMALL_PHONE) as phone:
        await phone.tap("build", "field cost 6", "field category water")
        await phone.page.wait_for_function("""() => {
          const edge = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
          const isInView = (key) => edge(".cardboard > header") < edge(key) - 40 && edge(key) < edge(".cardboard");
          return isInView("[data-key='field vp 1']") && isInView("[data-key='field gives money']");
        }""")


async def test_the_button_for_a_places_benefit_brings_its_answers_into_view(browser, home):
    async with phone_scene(PhoneScene("fest-demo", "Tarja"), browser, home, SMALL_PHONE) as phone:
        await phone.tap("build", "field tile Taco Truck")
        await phone.sees("no benefit", "#enter")
        await phone.tap("reminder gives")
        await phone.page.wait_for_function("""() => {
          const edge = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
          return edge("[data-key='field gives book']") < edge(".cardboard") && !document.querySelector(".enter [data-key]");
        }""")


async def test_after_an_undo_a_shared_piece_is_one_players_job(browser, home):
    async with phone_scene(PhoneScene("fest-demo", "Tarja"), browser, home, SMALL_PHONE) as phone:
        await phone.tap("collect")
        assert "Only one of you" not in await phone.reads(".said")
        await phone.tap("undo")
        await phone.sees("Only one of you", ".said")


async def test_a_card_says_that_it_goes_on_below_the_edge_until_its_end_is_in_view(browser, home):
    async with phone_scene(PhoneScene("fest-form", "Janis"), browser, home, SMALL_PHONE) as phone:
        await phone.tap("project")
        await phone.sees("Janis moved the project fader", ".said")
        await phone.tap("project")
        await phone.has(".more-below .cardboard")
        card = await phone.page.locator(".cardboard").bounding_box()
        await phone.page.mouse.click(card["x"] + 40, card["y"] + card["height"] - 8)
        await phone.page.wait_for_function("() => document.querySelector('.answers').scrollTop > 0")
        await phone.page.evaluate("document.querySelector('.answers').scrollTo({ top: 9999, behavior: 'instant' })")
        await phone.has("body:not(.more-below)")
