"""A reload restarts the program of a phone with no laptop. The person is still at the same question afterwards."""

import os

from tests.conversation.saved_games import pad, saved
from tests.site.device import store, stored
from tests.web.browser import BACK, NUMBER_PAD, SUBMIT, Button, cell, keys, sending

FIELD = "[name=text]"
TRACKS = 4
"""A row of Ann and Bob's scorepad."""


async def reload(tab):
    await tab.page.reload()
    await tab.page.wait_for_selector("body:not([data-busy]) #frame")


async def test_a_cell_a_form_and_a_set_up_outlast_a_reload_and_nothing_is_booked_twice(switch_on, home):
    os.utime(saved(home, "fest").path, (0, 0))  # it is listed second
    name = pad(home).path.relative_to(home.root).as_posix()
    async with switch_on() as phone:
        tab = await phone.open()
        await store(tab, home)
        await reload(tab)
        await tab.tap("resume 1", cell(TRACKS, 2))
        await tab.dial(7)
        await tab.tap(*keys(1))
        prompt, saved_before = await tab.reads("#prompt"), (await stored(tab))[name]
        await reload(tab)
        assert (await tab.reads("#prompt"), await tab.page.input_value(FIELD)) == (prompt, "1")
        assert (await stored(tab))[name] == saved_before

        await tab.tap(BACK, "new hair check")
        await tab.page.fill(FIELD, "Axl")
        await tab.tap(SUBMIT)
        await tab.page.fill(FIELD, "Lit")
        await reload(tab)
        await tab.sees("Axl", "main")
        assert await tab.page.input_value(FIELD) == "Lit"

        await tab.press_back()
        await tab.tap("yes")  # forget Axl
        await tab.tap("resume 2", "book", "field genre punk", "field cost")
        await tab.page.fill(FIELD, "1")
        prompt = await tab.reads("#prompt")
        await reload(tab)
        assert (await tab.reads("#prompt"), await tab.page.input_value(FIELD)) == (prompt, "1")
        await tab.press_back()
        await tab.has(f".cardboard:not(:has({FIELD}))")
        await tab.tap(BACK)
        await tab.has(f"{sending(pick='field genre punk').selector}[aria-pressed=false]")
        assert tab.errors == []


async def test_a_half_typed_result_outlasts_a_reload_and_a_saved_one_is_not_offered_again(switch_on):
    async def write(*texts):
        for text in texts:
            await tab.page.fill(FIELD, text)
            await tab.tap(SUBMIT)

    async def is_same_after_reload():
        before = await tab.reads("main"), await tab.reads("#prompt")
        await reload(tab)
        return before == (await tab.reads("main"), await tab.reads("#prompt"))

    async with switch_on() as phone:
        tab = await phone.open()
        await tab.tap("result", "fest", cell(1))
        await write("May 2025", "Ann 56", "Bob 57")
        assert await is_same_after_reload()

        await tab.tap("next", "start", "next")
        await tab.dial(4)
        await tab.tap(*keys(3), Button("[data-pad=sign]"))
        assert await is_same_after_reload()
        assert await tab.page.input_value(FIELD) == "-3"

        await tab.tap(SUBMIT, "start", "yes")
        await reload(tab)
        await tab.has(sending(pick="result").selector)
        assert len([path for path in await stored(tab) if path.startswith("games/fest")]) == 2

        await tab.tap("resume 1", "total", "Ann")
        assert await tab.page.locator(".answers .choices button").count() == 1, "Only Not known, and no single digits."
        await tab.tap(NUMBER_PAD, *keys(-7))
        assert await tab.page.input_value(FIELD) == "-7"
        assert tab.errors == []


async def test_ticks_and_a_half_typed_tie_break_outlast_a_reload(switch_on):
    async with switch_on() as phone:
        tab = await phone.open()
        ticks = [f"tick {seat} {key}" for seat in (0, 1) for key in ("awesome", "fans", "album", "kickass")]
        await tab.tap("settle", *ticks, "answer", "40", NUMBER_PAD, *keys(3))
        before = await tab.reads("main"), await tab.reads("#prompt")
        await reload(tab)
        assert (await tab.reads("main"), await tab.reads("#prompt")) == before
        assert await tab.page.input_value(FIELD) == "3"


async def test_a_lesson_stays_at_its_card(switch_on):
    async with switch_on() as phone:
        tab = await phone.open()
        await tab.tap("learn", "lesson hair", "forward", "forward")
        await tab.has(".diagram .die")
        prompt = await tab.reads("#prompt")
        await reload(tab)
        assert await tab.reads("#prompt") == prompt
        await tab.tap("skip")
        await tab.has(".at-learn")
