"""Each of the five jobs to its result, by touch, on several phones beside the laptop's app."""

import asyncio

import pytest

from companion.fest.scoring import CATEGORIES
from companion.web import server
from tests.conversation.card_answers import not_done
from tests.conversation.guided import totals
from tests.conversation.saved_games import CARDS, FEST, HAIR, PAIR, pad, saved, stored
from tests.web.browser import BACK, MENU, Button, at_table, cell, phones_at, sending


@pytest.fixture(autouse=True)
def quick_reveal(monkeypatch):
    monkeypatch.setattr(server, "BEAT_SECONDS", 0.05)


AWESOME, FANS, ALBUM, KICK_ASS = range(4)
"""The rows of a win check. Column 1 is Axl's, 2 Lita's and 3 Joan's."""


async def all_see(phones, words, part="#view"):
    await asyncio.gather(*(phone.sees(words, part) for phone in phones))


def last_move(laptop):
    """The sentence that tells of the latest move."""
    return laptop.game.replay.receipts[-1].sentence


async def winner_on(laptop):
    """The winner whom the laptop's screen names, or ""."""
    headline = laptop.device.page().headline
    return headline.name if headline.mood == "won" and headline.text in await laptop.reads() else ""


async def fill_in(phone, *figures):
    for figure in figures:
        await phone.dial(figure)


async def test_a_rows_switch_drops_a_typed_figure_and_pieces_are_tapped(browser, home):
    async with at_table(browser, home, saved(home, "fest", depth="scorepad"), "Janis") as (laptop, janis):
        await janis.tap(cell(10, 2), Button('[data-pad="7"]'), "switch")
        await janis.dial(7)
        await janis.tap(cell(9, 2), "switch", "stars 3", "artists 4", cell(7, 2))
        await janis.has('[data-pad="+"]')
        assert not await janis.page.query_selector("[data-step]")
        assert laptop.game.lines == ("Janis: score money 7vp", "Janis: score stages 3:4")


async def test_a_scorepad_is_filled_in_at_once_and_revealed_on_every_screen(browser, home, monkeypatch):
    """Ann has 2 × 3 + 4 + (5 + 3) + 2 for 12 money = 20, and Bob 1 × 3 + 2 × 5 + 9 − 2 = 20. He has more artists."""
    monkeypatch.setattr(server, "BEAT_SECONDS", 3600)
    file = pad(home, ["worth alternative 1", "worth rock 1"])
    async with at_table(browser, home, file, "Ann", "Bob", "watch") as (laptop, ann, bob, screen):
        everyone = ann, bob, screen
        await laptop.enter("3")
        await all_see([ann, bob], "3", ".worth")
        await ann.dial(2)
        await bob.dial(1)
        await bob.dial(5)
        await ann.sees("5", ".worth")
        await ann.tap(cell(1, 2))
        await asyncio.gather(
            fill_in(ann, "", "", "", 4, "5+3", "", "", "", 12),
            fill_in(bob, 2, "", "", "", "", 9, "", "-2", ""),
        )
        await screen.sees("Ann ✓")
        await screen.sees("Bob ✓")
        for shown in (await laptop.reads(), *[await phone.reads() for phone in everyone]):
            assert "20" not in shown

        await ann.tap("winner")
        await ann.sees("Ann", ".in-form #prompt")
        await bob.sees("Bob", ".in-form #prompt")
        assert await screen.page.locator(".in-form").count() == 0
        await ann.tap("2")
        await bob.tap("3")

        def beat():
            for client in laptop.device.session.server.clients:
                client.beat()

        await all_see(everyone, "", ".topic-revealing")
        beat()
        await all_see(everyone, "Ann 6")
        await all_see(everyone, "Bob 13")
        assert await winner_on(laptop) == ""
        for _ in CATEGORIES:
            beat()
        await all_see(everyone, "1st Bob 20")
        await all_see(everyone, "2nd Ann 20")
        assert await winner_on(laptop) == "Bob"


async def test_the_clock_ticks_on_each_screen_by_itself_and_a_nudge_reaches_the_player(browser, home, wait):
    file = saved(home, "fest", depth="faders", players=PAIR)
    async with at_table(browser, home, file, "Ann", "Bob") as (laptop, ann, bob):
        async with ann.page.expect_response("**/views?*"):  # the stream's first view would set the clock back
            await ann.stop_clock()
        await laptop.press("a")
        await ann.sees("Turn time 0:00", "#clock")
        await ann.page.clock.run_for(3000)
        await ann.sees("Turn time 0:03", "#clock")
        assert "0:0" not in await ann.page.text_content("#told")
        page = laptop.page
        wait(75)
        laptop.prompt.clock.tick()
        assert "Turn time 1:15" in await laptop.reads() and laptop.device.page() is page
        await ann.tap("clock", "nudge")
        await bob.sees("reminder", "#cue")
        await laptop.press("ctrl+o", "p")
        await ann.sees("Paused at 1:15", "#clock")


async def test_the_fader_tracker_leads_to_the_scorepad_and_a_rematch(browser, home):
    """The fifth refresh, on move 15, takes the master fader to its top. Bob then finishes the round."""
    file = saved(home, "fest", ["fader construction"] * 12, "faders", PAIR)
    async with at_table(browser, home, file, "Ann", "Bob") as (laptop, ann, bob):
        await ann.has("#cue")
        await bob.sees("Ann", ".waits #prompt")
        await ann.tap("artist")
        assert last_move(laptop) in await laptop.reads()
        await laptop.press("a")
        await ann.sees(last_move(laptop))
        await ann.tap("artist")
        await bob.sees("1", ".forecast h2 b")
        await bob.tap("project")
        assert stored(file, home)[14:] == ("Ann: fader artist", "Bob: fader project")

        await ann.tap("scores")
        await bob.has(".at-scorepad")
        assert "VP" not in await bob.reads(".paper h2")
        await bob.tap(cell(4, 3))
        await bob.dial(7)
        await bob.tap(MENU, "scores", "yes")
        await all_see([ann, bob], "Bob", ".star")
        assert await winner_on(laptop) == "Bob"

        await ann.tap("rematch", "Ann")
        await all_see([ann, bob], "", ".at-tracker")
        assert laptop.file.path != file.path
        assert laptop.device.page().headline.seat == 0
        assert laptop.device.page().headline.text in await laptop.reads()


async def test_a_win_check_signs_the_band_with_three_requirements(browser, home):
    """The sample's deal wants 30 Awesome and 250 Fans. Lita has both and the Album; Axl has only two of the four."""
    file = saved(home, "hair", depth="check")
    async with at_table(browser, home, file, "Lita", "Joan") as (laptop, lita, joan):
        await laptop.enter("41", "300")
        await lita.sees("41/30")
        await lita.tap(cell(AWESOME, 2))
        await lita.dial(29)
        await lita.tap(cell(FANS, 2))
        await lita.dial(250)
        await lita.tap(sending(write=[ALBUM, 2, "yes"]))
        await joan.tap(sending(write=[KICK_ASS, 3, "yes"]), sending(write=[FANS, 3, "+"]))
        await joan.sees("29/30")
        assert await joan.page.locator(".stamp").count() == 0
        await lita.tap(sending(write=[AWESOME, 2, "+"]))
        await joan.sees("Lita", "h2:has(.stamp)")
        assert laptop.figures("awesome") == [41, 30, 0]
        assert laptop.figures("fans") == [300, 250, 25]

        await joan.tap("end")
        await lita.tap("fans")
        await lita.dial(275)
        await lita.sees("275", ".ask")
        await lita.tap("yes")
        await lita.sees("Joan", ".waits #prompt")
        await joan.dial(7)
        await joan.tap("yes")
        await all_see([lita, joan], "Lita", ".star")
        assert await winner_on(laptop) == "Lita"


async def test_a_whole_fest_game_ends_with_the_samples_scores(browser, home):
    file = saved(home, "fest", FEST[:-9])
    async with at_table(browser, home, file, "Janis", "Simone", "Tarja") as (laptop, *phones):
        janis, simone, tarja = phones
        await laptop.press(*"build photo")
        await janis.tap("build", "field category water", "field cost 6", "field vp 3", "card enter")
        await janis.sees("14", ".said")
        assert last_move(laptop) in await laptop.reads()
        assert laptop.prompt.line.value == "build photo"
        await laptop.enter(" cost=11 vp=3 sponsor=3")
        assert len(laptop.game.lines) == len(FEST) - 8  # the game changed while it was typed, so it is asked again
        assert laptop.prompt.line.value.endswith("sponsor=3")
        await laptop.press("enter")

        await tarja.has("#cue")
        await tarja.tap("build", "field category water amenity", "field cost 7", "field vp 1", "field sponsor 1")
        await tarja.tap("card enter")
        await janis.sees("20", ".said")

        await all_see([janis, simone], "A2", "#prompt")
        await asyncio.gather(
            janis.tap("3", "1", "yes"),
            simone.tap("3", "0", "yes"),
            tarja.tap("yes", "1", "1", "yes"),
        )
        await simone.tap("to_scorepad")
        await tarja.tap("winner", "field rules.clash genre", "card enter")
        await all_see(phones, "Simone", ".star")
        for standing in ("1st Simone 48", "2nd Janis 36", "3rd Tarja 27"):
            await all_see(phones, standing)
        assert await winner_on(laptop) == "Simone"
        played, expected = totals("fest", laptop.game)
        assert played == expected


async def test_a_whole_hair_game_ends_with_the_samples_signing(browser, home):
    file = saved(home, "hair", HAIR[:-9])
    async with at_table(browser, home, file, "Axl", "Lita", "Joan") as (laptop, *phones):
        axl, lita, joan = phones
        await axl.sees("Lita", ".waits #prompt")
        await lita.tap("practice", "2")
        assert last_move(laptop) in await laptop.reads()

        await all_see(phones, "1", "#prompt")
        await laptop.enter("Lita: gain fans:25,volume:2", "Joan: replace guitar 1/1/0")
        await all_see(phones, last_move(laptop))
        await lita.tap("any", "another", "field outcomes lose-awesome")
        await axl.tap(not_done(laptop.game.table, "Axl"))
        await joan.sees(last_move(laptop))
        await joan.tap(not_done(laptop.game.table, "Joan"))
        await lita.tap("field outcomes 2", "card enter")
        await lita.tap(not_done(laptop.game.table, "Lita"), not_done(laptop.game.table, "Lita"))
        await joan.tap("next")
        await axl.tap("awesome:2+fans:50")
        await lita.tap("next")
        await all_see(phones, "Lita", ".star")
        assert await winner_on(laptop) == "Lita"
        played, expected = totals("hair", laptop.game)
        assert played == expected


async def test_a_win_check_books_a_song_and_a_flyer_reward_and_steps_through_the_phases(browser, home):
    """The rulebook's Rob: a 4 on the first space and SONGWRITING 3 make 8, and 2 Volume make it Rockin'."""
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita", "Joan") as (laptop, lita, joan):
        assert await lita.page.locator(".extras").count() == 0
        more_volume = Button(".extras > :first-child [data-repeats]:last-child")
        await lita.tap("extras", more_volume, "song", "4", "yes", "3", "rockin")
        await lita.sees("Rockin'", ".said")
        await joan.has(".extras")
        await joan.tap("phases", "drama", "on", "rewards", "Joan fans", "done")
        await lita.has(".phases:has(li:nth-child(3)[aria-current]) p")
        assert [laptop.figures(name) for name in ("awesome", "fans", "volume")] == [[0, 2, 0], [0, 0, 25], [2, 1, 2]]


async def test_a_sum_is_reached_from_a_games_menu_and_leads_back(browser, home):
    file = saved(home, "hair", depth="check")
    async with phones_at(browser, home, file, "Lita") as (lita,):
        await lita.tap(MENU, "sums", "fest collect", "field ticket 3", "field attendance 5", "card enter")
        await lita.sees("8", ".large")
        await lita.tap("change 1", "field attendance 1", "card enter")
        await lita.sees("5", ".large")  # 1 + 3, but never under 5
        await lita.tap(BACK, BACK)
        await lita.has(".at-check .topic-done")
        assert stored(file, home) == ()


async def test_a_roll_is_entered_and_a_die_is_placed_by_a_tap_on_what_it_earns(browser, home):
    file = saved(home, "hair-cards", CARDS[:17])
    async with phones_at(browser, home, file, "Axl") as (axl,):
        await axl.tap("roll", "1", "3", "3", "5")
        await axl.sees("+5", f".options {sending(pick='practice 3').selector}")  # a 3, and the first space
        await axl.tap("practice 3")
        assert stored(file, home)[-1] == "Axl: practice 3"


async def test_a_new_rocker_is_typed_and_tapped_on_one_card(browser, home):
    async with phones_at(browser, home, saved(home, "hair"), "Axl") as (axl,):
        await axl.tap("another")
        await axl.page.fill("#sheet input[name=text]", "Vera Volt")
        await axl.tap("field rock 0", "field hotness 0", "field songwriting 1", "field corners gear")
        await axl.has("#enter.first")
        await axl.tap("card enter")
        await axl.sees("SONGWRITING 1", "#sheet header")
        await axl.sees("Vera Volt", "#sheet [data-key=singer]")
