from tests.conversation.saved_games import TURNS, saved
from tests.conversation.test_pausing import left_for
from tests.web.browser import Button, phones_at, until


async def test_put_back_is_one_tap_away_and_ticks_made_faster_than_the_network_all_count(browser, home):
    file = left_for(48, saved(home, "fest", TURNS))
    async with phones_at(browser, home, file, "Janis", "watch") as (janis, television):
        await janis.tap(Button("#sheet [data-key=put_back]"))
        held = await janis.hold_taps(1)
        await janis.has("[role=checkbox]")
        await janis.page.evaluate(
            "[...document.querySelectorAll('[role=checkbox]')].slice(0, 3).forEach((box) => box.click())"
        )
        await until(lambda: held)
        await held[0].continue_()
        await television.sees("3 of", ".tally")
        await janis.has("li:nth-child(3) [aria-checked=true]")


async def test_after_filling_in_a_piece_the_set_up_list_shows_its_step_again(browser, home):
    async with phones_at(browser, home, saved(home, "fest", empty_box=True), "Janis") as (janis,):
        await janis.tap(Button("#sheet [data-key=table_setup]"), Button("[data-key='fill lineup2']"))
        await janis.has(".at-piece")
        await janis.tap(Button("#leave"))
        await janis.has("[aria-current=true] [data-key='fill lineup2']")
        box = await janis.page.locator("[data-key='fill lineup2']").bounding_box()
        assert 0 < box["y"] < janis.page.viewport_size["height"]
