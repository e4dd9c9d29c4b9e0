"""What fingers and keys do to the page while the table goes on."""

import asyncio

from tests.conversation.saved_games import PAIR, pad, saved, stored
from tests.web.browser import SMALL_PHONE, SUBMIT, Button, at_table, cell, keys, phones_at, sending, tab, until

MORE_AWESOME, MORE_FANS, ALBUM_DONE = (sending(write=[row, 2, text]) for row, text in enumerate(("+", "+", "yes")))
"""Lita's buttons in a win check."""
TRACKS, VENUE = 4, 6
"""Rows of Ann and Bob's scorepad."""


def tracker(home):
    return saved(home, "fest", depth="faders", players=PAIR)


async def test_a_double_tap_books_one_turn(browser, home):
    file = tracker(home)
    async with phones_at(browser, home, file, "table") as (tablet,):
        await tablet.stop_clock()
        await tablet.tap("project")  # the first turn's page is laid out differently
        spot = await tablet.middle_of("artist")
        await tablet.page.touchscreen.tap(*spot)
        await tablet.sees("Ann", "#prompt")
        await tablet.page.clock.run_for(130)
        await tablet.page.touchscreen.tap(*spot)
        await tablet.tap("construction")
        assert stored(file, home) == ("Ann: fader project", "Bob: fader artist", "Ann: fader construction")

        await tablet.page.touchscreen.tap(*spot)
        await tablet.sees("Ann", "#prompt")
        await tablet.page.clock.run_for(500)
        await tablet.page.touchscreen.tap(*spot)
        await tablet.sees("Bob", "#prompt")
        assert stored(file, home)[3:] == ("Bob: fader artist", "Ann: fader artist")


async def test_taps_on_a_stepper_all_count_though_the_laptop_is_slow(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita") as (laptop, lita):
        held = await lita.hold_taps(4)
        spot = await lita.middle_of(MORE_FANS)
        for _ in range(4):
            await lita.page.touchscreen.tap(*spot)
        for _ in range(4):
            await until(lambda: held)
            await held.pop().continue_()
        await lita.sees("100", ".dial")
        assert laptop.figures("fans") == [0, 100, 0]


async def test_taps_of_two_phones_on_one_stepper_all_count(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita", "Lita") as (laptop, *phones):
        spots = [await phone.middle_of(MORE_AWESOME) for phone in phones]
        for _ in range(5):
            await asyncio.gather(*(each.page.touchscreen.tap(*at) for each, at in zip(phones, spots, strict=True)))
        await until(lambda: len(laptop.game.lines) == 10)
        assert laptop.figures("awesome") == [0, 10, 0]


async def test_a_view_between_press_and_release_does_not_lose_the_tap(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita") as (laptop, lita):
        await lita.page.mouse.move(*await lita.middle_of(ALBUM_DONE))
        await lita.page.mouse.down()
        await laptop.enter("41")
        await lita.sees("41/30")
        await lita.page.mouse.up()
        await lita.has("[role=switch][aria-checked=true]")
        assert laptop.figures("met") == [["awesome"], ["album"], []]


async def test_focus_a_typed_figure_and_the_scroll_outlast_anothers_move(browser, home):
    file = pad(home)
    async with phones_at(browser, home, file, "Ann", "Bob", size=SMALL_PHONE) as (ann, bob):
        await ann.tap(cell(TRACKS, 2))
        field, board = ann.page.get_by_role("textbox"), ann.page.get_by_role("main")
        await field.press_sequentially("1")
        await ann.page.evaluate("new Promise(requestAnimationFrame)")
        await board.evaluate("board => board.scrollTop = 37")

        await bob.tap(cell(VENUE, 3))
        await bob.dial(9)
        await ann.sees("Bob 1/10")
        assert await board.evaluate("board => board.scrollTop") == 37
        await ann.page.keyboard.type("4\n")
        await until(lambda: "Ann: score tracks 14" in stored(file, home))


async def test_a_turn_is_played_by_keyboard_alone(browser, home):
    file = saved(home, "fest")
    async with at_table(browser, home, file, "Janis") as (laptop, janis):
        for choice in ("build", "field category water", "field cost 6", "card enter"):
            for _ in range(40):
                if await janis.page.evaluate(
                    "wanted => document.activeElement.matches(wanted)", sending(pick=choice).selector
                ):
                    break
                await janis.page.keyboard.press("Tab")
            await janis.page.keyboard.press("Enter")
            await janis.has("body:not([data-busy])")
            await janis.has("#sheet:focus-within")
        assert laptop.figures("money")[0] == 20 - 6
        told = janis.page.locator("[aria-live]", has_text=laptop.game.replay.receipts[-1].sentence)
        await told.wait_for(state="attached")


async def test_nothing_moves_for_one_who_asks_for_reduced_motion(browser, home):
    moving = """() => [...document.querySelectorAll("*")]
      .flatMap((each) => [null, "::before", "::after"].map((part) => getComputedStyle(each, part)))
      .filter((style) => style.animationName !== "none" || parseFloat(style.transitionDuration) > 0).length"""
    async with phones_at(browser, home, tracker(home), "Ann") as (ann,):
        await ann.has("#cue")
        await ann.page.emulate_media(reduced_motion="no-preference")
        usually = await ann.page.evaluate(moving)
        await ann.page.emulate_media(reduced_motion="reduce")
        assert await ann.page.evaluate(moving) == 0 < usually


async def test_faders_are_dragged_stepped_and_keyed_into_place(browser, home):
    file = tracker(home)
    async with phones_at(browser, home, file, "Bob") as (bob,):
        await bob.tap("under_way", *[Button(".f-project [data-key=up]")] * 2)
        await bob.drag(".f-artist input", 0.5)
        await bob.sees("now 2", ".f-artist h2")
        await bob.drag(".f-construction input", 1)  # its last space, on which it cannot rest
        await bob.has(".said .bad")
        await bob.page.wait_for_function(
            "[...document.querySelectorAll('input')].every((each) => each.value === each.defaultValue)"
        )
        await bob.page.press(".f-master input", "ArrowRight")
        await bob.sees("now 1", ".f-master h2")
        assert stored(file, home) == ()
        await bob.tap(sending(write=[4, 0, "2"]), "match")
        await bob.has("#cue")
        assert {"set turn Bob", "set master 1", "set faders.artist 2", "set faders.project 2"} <= set(
            stored(file, home)
        )


async def test_a_stepper_counts_from_a_figure_that_was_just_typed(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita") as (laptop, lita):
        await lita.tap(cell(0, 2), *keys(20), MORE_AWESOME)
        assert laptop.figures("awesome") == [0, 21, 0]
        await lita.tap(cell(1, 2), *keys(25))
        await laptop.press("ctrl+s")
        await lita.sees("25", "#mishap")


async def test_a_pad_takes_nothing_while_its_figure_is_on_its_way_and_minus_counts_down(browser, home):
    file = pad(home, ["Ann: score venue 12"])
    async with phones_at(browser, home, file, "Ann") as (ann,):
        await ann.tap(cell(VENUE, 2), *keys(-3))
        held = await ann.hold_taps(1)
        for button in (SUBMIT, *keys(7)):
            await ann.page.touchscreen.tap(*await ann.middle_of(button))
        assert await ann.page.input_value("[name=text]") == "12-3"
        await until(lambda: held)
        await held.pop().continue_()
        await ann.has(f"{cell(VENUE + 1, 2).selector}[aria-current=true]")
        await until(lambda: stored(file, home)[1:] == ("Ann: score venue 12-3",))


async def test_a_tab_that_was_out_of_view_shows_the_table_as_it_is_now(browser, home):
    async with at_table(browser, home, saved(home, "fest"), "Simone") as (laptop, simone):
        await simone.tap(tab("others"), tab("mine"))
        await laptop.enter("Janis: set money 43")
        await simone.sees("43", ".said")
        await simone.tap(tab("others"))
        await simone.page.locator("[data-part=others] dd", has_text="43").wait_for()
        await laptop.enter("Janis: set money 44")
        await simone.page.locator("[data-part=others] dd", has_text="44").wait_for()


async def test_a_tap_that_was_meant_for_a_question_just_answered_elsewhere_books_nothing(browser, home):
    file = tracker(home)
    async with phones_at(browser, home, file, "table", "Ann") as (tablet, ann):
        await tablet.stop_clock()
        await tablet.tap("project", "project")
        spot = await tablet.middle_of("artist")
        await ann.tap("artist")
        await tablet.sees("Bob", "#prompt")
        await tablet.page.clock.run_for(1000)
        await tablet.page.touchscreen.tap(*spot)
        await tablet.page.clock.run_for(300)
        await tablet.page.touchscreen.tap(*await tablet.middle_of("construction"))
        await tablet.sees("Ann", "#prompt")
        assert stored(file, home)[2:] == ("Ann: fader artist", "Bob: fader construction")
