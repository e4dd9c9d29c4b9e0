"""What fingers and keys do to the page while the table goes on."""

import asyncio

from tests.conversation.saved_games import PAIR, pad, saved, stored
from tests.web.browser import SMALL_PHONE, at_table, until


def tracker(home):
    return saved(home, "fest", depth="faders", players=PAIR)


async def test_a_double_tap_books_one_turn(browser, home):
    file = tracker(home)
    async with at_table(browser, home, file, "The whole table") as (_, tablet):
        await tablet.stop_clock()
        await tablet.tap("Project")  # the first turn's page is laid out differently
        spot = await tablet.middle_of("Artist")
        await tablet.page.touchscreen.tap(*spot)
        await tablet.sees("Which fader does Ann move?")
        await tablet.page.clock.run_for(130)
        await tablet.page.touchscreen.tap(*spot)
        await tablet.tap("Construction")
        assert stored(file, home) == ("Ann: fader project", "Bob: fader artist", "Ann: fader construction")

        await tablet.page.touchscreen.tap(*spot)
        await tablet.sees("Which fader does Ann move?")
        await tablet.page.clock.run_for(500)
        await tablet.page.touchscreen.tap(*spot)
        await tablet.sees("Which fader does Bob move?")
        assert stored(file, home)[3:] == ("Bob: fader artist", "Ann: fader artist")


async def test_taps_on_a_stepper_all_count_though_the_laptop_is_slow(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita") as (laptop, lita):
        held = []
        await lita.page.route("**/tap", lambda route: held.append(route))
        spot = await lita.middle_of("Fans +25")
        for _ in range(4):
            await lita.page.touchscreen.tap(*spot)
        for _ in range(4):
            await until(lambda: held)
            await held.pop().continue_()
        await lita.page.get_by_label("Fans: 100 of 250").wait_for()
        assert laptop.figures("fans") == [0, 100, 0]


async def test_taps_of_two_phones_on_one_stepper_all_count(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita", "Lita") as (laptop, *phones):
        spots = [await phone.middle_of("Awesome +1") for phone in phones]
        for _ in range(5):
            await asyncio.gather(*(each.page.touchscreen.tap(*at) for each, at in zip(phones, spots, strict=True)))
        await until(lambda: len(laptop.game.lines) == 10)
        assert laptop.figures("awesome") == [0, 10, 0]


async def test_a_view_between_press_and_release_does_not_lose_the_tap(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita") as (laptop, lita):
        await lita.page.mouse.move(*await lita.middle_of("Album done"))
        await lita.page.mouse.down()
        await laptop.enter("41")
        await lita.sees("41/30")
        await lita.page.mouse.up()
        await lita.page.get_by_role("switch", name="Album done", checked=True).wait_for()
        assert laptop.figures("met") == [["awesome"], ["album"], []]


async def test_focus_a_typed_figure_and_the_scroll_outlast_anothers_move(browser, home):
    file = pad(home)
    async with at_table(browser, home, file, "Ann", "Bob") as (_, ann, bob):
        await ann.page.set_viewport_size(dict(zip(("width", "height"), SMALL_PHONE, strict=True)))
        await ann.tap("Tracks")
        await ann.sees("Ann · tracks")
        field, board = ann.page.get_by_role("textbox"), ann.page.get_by_role("main")
        await field.press_sequentially("1")
        await ann.page.evaluate("new Promise(requestAnimationFrame)")
        await board.evaluate("board => board.scrollTop = 37")

        await bob.tap("Venue")
        await bob.dial(9)
        await ann.sees("Bob 1/10")
        assert await board.evaluate("board => board.scrollTop") == 37
        await ann.page.keyboard.type("4\n")
        await ann.sees("Ann's tracks: 14")


async def test_a_turn_is_played_by_keyboard_alone(browser, home):
    file = saved(home, "fest")
    async with at_table(browser, home, file, "Janis") as (laptop, janis):
        for label in ("Build", "Water", "6", "3", "none"):
            wanted = await janis.find(label)
            for _ in range(40):
                if await wanted.evaluate("button => button === document.activeElement"):
                    break
                await janis.page.keyboard.press("Tab")
            await janis.page.keyboard.press("Enter")
            await janis.page.wait_for_selector("body:not([data-busy])")
            await janis.page.wait_for_selector("#sheet:focus-within")
        assert laptop.figures("money")[0] == 20 - 6
        told = janis.page.locator("[aria-live]", has_text="Janis built a Water construction")
        await told.wait_for(state="attached")


async def test_nothing_moves_for_one_who_asks_for_reduced_motion(browser, home):
    moving = """() => [...document.querySelectorAll("*")]
      .flatMap((each) => [null, "::before", "::after"].map((part) => getComputedStyle(each, part)))
      .filter((style) => style.animationName !== "none" || parseFloat(style.transitionDuration) > 0).length"""
    async with at_table(browser, home, tracker(home), "Ann") as (_, ann):
        await ann.sees("Your turn")
        await ann.page.emulate_media(reduced_motion="no-preference")
        assert await ann.page.evaluate(moving) > 0
        await ann.page.emulate_media(reduced_motion="reduce")
        assert await ann.page.evaluate(moving) == 0


async def test_a_stepper_counts_from_a_figure_that_was_just_typed(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita") as (laptop, lita):
        await lita.tap("Awesome:", "2", "0", "Awesome +1")
        assert laptop.figures("awesome") == [0, 21, 0]
        await lita.tap("Fans:", "2", "5")
        await laptop.press("ctrl+s")
        await lita.sees("“25” is not booked")


async def test_a_pad_takes_nothing_while_its_figure_is_on_its_way_and_minus_counts_down(browser, home):
    file = pad(home, ["Ann: score venue 12"])
    async with at_table(browser, home, file, "Ann") as (_, ann):
        await ann.tap("Venue", "minus", "3")
        held = []
        await ann.page.route("**/tap", lambda route: held.append(route), times=1)
        for label in ("Next", "7"):
            await ann.page.touchscreen.tap(*await ann.middle_of(label))
        assert await ann.page.input_value("[name=text]") == "12-3"
        await until(lambda: held)
        await held.pop().continue_()
        await ann.sees("projects")
        await until(lambda: stored(file, home)[1:] == ("Ann: score venue 12-3",))


async def test_the_phones_own_back_goes_one_step_back_within_the_page(browser, home):
    async with at_table(browser, home, saved(home, "fest"), "Janis") as (_, janis):
        await janis.tap("Book", "Punk", "4", "☺☺☺")
        await janis.sees("Slot 2, day")
        for prompt in ("How many hype faces?", "The cost on the tile?"):
            await janis.page.go_back()
            await janis.sees(prompt)


async def test_a_tab_that_was_out_of_view_shows_the_table_as_it_is_now(browser, home):
    async with at_table(browser, home, saved(home, "fest"), "Simone") as (laptop, simone):
        await simone.tap("The others", "Mine")
        await laptop.enter("Janis: set money 43")
        await simone.sees("From the table")
        await simone.tap("The others")
        await simone.page.locator("[data-part=others] dd", has_text="43").wait_for()
        await laptop.enter("Janis: set money 44")
        await simone.page.locator("[data-part=others] dd", has_text="44").wait_for()


async def test_a_tap_that_was_meant_for_a_question_just_answered_elsewhere_books_nothing(browser, home):
    file = tracker(home)
    async with at_table(browser, home, file, "The whole table", "Ann") as (_, tablet, ann):
        await tablet.stop_clock()
        await tablet.tap("Project", "Project")
        spot = await tablet.middle_of("Artist")
        await ann.tap("Artist")
        await tablet.sees("Which fader does Bob move?")
        await tablet.page.clock.run_for(1000)
        await tablet.page.touchscreen.tap(*spot)
        await tablet.page.clock.run_for(300)
        await tablet.page.touchscreen.tap(*await tablet.middle_of("Construction"))
        await tablet.sees("Which fader does Ann move?")
        assert stored(file, home)[2:] == ("Ann: fader artist", "Bob: fader construction")
