"""The bar, the system's Back, what outlasts a reload, and what a screen reader is told."""

from tests.conversation.saved_games import PAIR, pad, saved, stored
from tests.web.browser import BACK, MENU, at_table, cell, keys, phones_at, sending

TRACKS, VENUE = 4, 6
"""Rows of Ann and Bob's scorepad."""
FIELD = "[name=text]"

_LISTEN = """() => {
  window.heard = [];
  addEventListener("focusin", ({ target }) => target.id === "prompt" && heard.push(target.textContent));
  const note = (changes) => changes.forEach((each) => each.addedNodes.forEach((node) => heard.push(node.textContent.trim())));
  new MutationObserver(note).observe(document.querySelector("[aria-live]"), { childList: true });
}"""


async def painted(phone):
    await phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


async def back_to(phone, selector, *, is_last=False):
    """Press Back, and wait until the page shows `selector` and is ready for the next press."""
    await phone.page.wait_for_function("() => history.state?.isSpare === true")
    await phone.press_back()
    await phone.has(selector)
    await phone.page.wait_for_function("wanted => Boolean(history.state?.isSpare) === wanted", arg=not is_last)


async def reload(phone):
    await phone.page.reload()
    await phone.has("body:not([data-busy]) #frame")


async def test_back_goes_a_step_at_a_time_to_the_home_page_and_pushes_no_entry_that_chrome_would_skip(browser, home):
    async with phones_at(browser, home, saved(home, "fest"), "Janis") as (janis,):
        answers = ("field genre punk", "field cost 4", "field hype 3")
        await janis.tap("book", *answers)
        await reload(janis)
        await janis.tap("rules", MENU)
        at, entries = await janis.history()
        await back_to(janis, ".at-rules #menu:not([open])")
        await back_to(janis, f".at-table {sending(pick=answers[-1]).selector}[aria-pressed=true]")
        for answer in reversed(answers):
            await back_to(janis, f"{sending(pick=answer).selector}[aria-pressed=false]")
        await back_to(janis, sending(pick="book").selector)
        await back_to(janis, ".at-home", is_last=True)
        assert await janis.history() == (at - 1, entries)

        await janis.tap("to_question", "book", "field cost")
        await back_to(janis, f".cardboard:not(:has({FIELD}))")
        assert await janis.history() == (at, entries)


async def test_a_page_that_has_lost_the_laptop_lets_back_leave(browser, home):
    async with phones_at(browser, home, pad(home), "Ann") as (ann,):
        await ann.page.wait_for_function("() => history.state?.isSpare === true")
        await ann.page.route("**/join", lambda route: route.fulfill(status=503, body="Off"))
        await ann.page.evaluate("dispatchEvent(new Event('online'))")
        await ann.page.wait_for_function("() => !history.state?.isSpare")


async def test_a_half_typed_figure_outlasts_the_rules_the_home_page_and_a_reload_unbooked(browser, home):
    file = pad(home)
    async with phones_at(browser, home, file, "Ann", "Bob") as (ann, bob):
        await ann.tap(cell(TRACKS, 2), *keys(1), "rules")
        assert await ann.page.input_value(FIELD) == ""
        await ann.tap("to_play", BACK, "to_question")
        await bob.tap(cell(VENUE, 3))
        await bob.dial(9)
        await reload(ann)
        await ann.dial(4)
        assert stored(file, home) == ("Bob: score venue 9", "Ann: score tracks 14")
        await ann.tap("undo")
        assert await ann.page.input_value(FIELD) == ""


async def test_a_half_typed_figure_does_not_land_in_another_question(browser, home):
    async with phones_at(browser, home, pad(home), "Ann") as (ann,):
        await ann.tap(cell(TRACKS, 2), *keys(17))
        await ann.page.evaluate("sessionStorage.removeItem('phone')")  # the laptop then starts this phone afresh
        await reload(ann)
        await ann.has(f"{cell(TRACKS, 2).selector}[aria-current=false]")
        assert await ann.page.input_value(FIELD) == ""


async def test_a_half_typed_name_outlasts_a_reload(browser, home):
    async with phones_at(browser, home, None, None) as (phone,):
        await phone.tap("new fest scorepad")
        await phone.page.fill(FIELD, "Christo")
        await reload(phone)
        assert await phone.page.input_value(FIELD) == "Christo"


async def test_a_screen_reader_hears_each_question_and_receipt_once(browser, home):
    file = saved(home, "fest", depth="faders", players=PAIR)
    async with phones_at(browser, home, file, "table") as (tablet,):
        await tablet.tap("project")
        await painted(tablet)
        await tablet.page.evaluate(_LISTEN)
        for button in ("artist", "rules", "to_play"):
            await tablet.tap(button)
            await painted(tablet)
            if button == "artist":
                receipt, prompt = await tablet.reads(".receipt [data-tell]"), await tablet.reads("#prompt")
                assert [(await tablet.page.evaluate("heard")).count(each) for each in (receipt, prompt)] == [1, 1]
        assert (await tablet.page.evaluate("heard")).count(receipt) == 1


async def test_a_screen_reader_hears_each_of_two_equal_receipts(browser, home):
    async with at_table(browser, home, saved(home, "fest"), "Simone") as (laptop, simone):
        await painted(simone)
        await simone.page.evaluate(_LISTEN)
        receipts = []
        for money in (21, 22):
            await laptop.enter("Janis: gain money:1")
            await simone.sees(str(money), ".said")
            await painted(simone)
            receipts.append(await simone.reads(".receipt [data-tell]"))
        assert receipts[0] == receipts[1]
        assert await simone.page.evaluate("heard") == receipts
