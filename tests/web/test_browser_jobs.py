"""Each of the five jobs to its result, by touch, on several phones beside the laptop's app."""

import asyncio

import pytest

from companion.fest.scoring import CATEGORIES
from companion.web import server
from tests.conversation.card_answers import not_done
from tests.conversation.guided import totals
from tests.conversation.saved_games import CARDS, FEST, HAIR, PAIR, pad, saved, stored
from tests.web.browser import at_table


@pytest.fixture(autouse=True)
def quick_reveal(monkeypatch):
    monkeypatch.setattr(server, "BEAT_SECONDS", 0.05)


async def all_see(phones, words):
    await asyncio.gather(*(phone.sees(words) for phone in phones))


async def fill_in(phone, *figures):
    for figure in figures:
        await phone.dial(figure)


async def test_a_scorepad_is_filled_in_at_once_and_revealed_on_every_screen(browser, home, monkeypatch):
    """Ann has 2 × 3 + 4 + (5 + 3) + 2 for 12 money = 20, and Bob 1 × 3 + 2 × 5 + 9 − 2 = 20. He has more artists."""
    monkeypatch.setattr(server, "BEAT_SECONDS", 3600)
    file = pad(home, ["worth alternative 1", "worth rock 1"])
    async with at_table(browser, home, file, "Ann", "Bob", "Watch") as (laptop, ann, bob, screen):
        everyone = ann, bob, screen
        await laptop.enter("3")
        await all_see([ann, bob], "3 VP each")
        await ann.tap("Metal", "+1", "+1", "Next")
        await bob.tap("Metal", "+1", "Next")
        await bob.dial(5)
        await ann.sees("5 VP each")
        await ann.tap("Punk")
        await asyncio.gather(
            fill_in(ann, "", "", "", 4, "5+3", "", "", "", 12),
            fill_in(bob, 2, "", "", "", "", 9, "", "-2", ""),
        )
        await screen.sees("Ann ✓ done")
        await screen.sees("Bob ✓ done")
        for shown in (await laptop.reads(), *[await phone.reads() for phone in everyone]):
            assert "20" not in shown

        await ann.tap("Winner!")
        await ann.sees("Tie-break: Ann's")
        await bob.sees("Tie-break: Bob's")
        assert "Tie-break" not in await screen.reads()
        await ann.tap("2")
        await bob.tap("3")

        def beat():
            for client in laptop.device.session.server.clients:
                client.beat()

        await all_see(everyone, "And the Greatest Festival is…")
        beat()
        await all_see(everyone, "Ann 6")
        await all_see(everyone, "Bob 13")
        assert "Bob wins" not in await laptop.reads()
        for _ in CATEGORIES:
            beat()
        await all_see(everyone, "1st Bob 20")
        await all_see(everyone, "2nd Ann 20")
        assert "Bob wins" in await laptop.reads()


async def test_the_fader_tracker_leads_to_the_scorepad_and_a_rematch(browser, home):
    """The fifth refresh, on move 15, takes the master fader to its top. Bob then finishes the round."""
    file = saved(home, "fest", ["fader construction"] * 12, "faders", PAIR)
    async with at_table(browser, home, file, "Ann", "Bob") as (laptop, ann, bob):
        await ann.sees("Your turn")
        await bob.sees("Waiting for Ann")
        await ann.tap("Artist")
        assert "Ann moved the artist fader" in await laptop.reads()
        await laptop.press("a")
        await ann.sees("Bob moved the artist fader")
        await ann.tap("Artist")
        await bob.sees("1 turn left for you")
        await bob.tap("Project")
        assert stored(file, home)[14:] == ("Ann: fader artist", "Bob: fader project")

        await ann.tap("To the scorepad")
        await bob.sees("Totals stay hidden")
        await bob.tap("Tracks")
        await bob.dial(7)
        await bob.tap("Menu", "Winner", "Yes")
        await all_see([ann, bob], "The Greatest Festival Bob")
        assert "Bob wins" in await laptop.reads()

        await ann.tap("Rematch")
        await ann.tap("Ann")
        await all_see([ann, bob], "Master fader")
        assert laptop.file.path != file.path
        assert "Ann's turn" in await laptop.reads()


async def test_a_win_check_signs_the_band_with_three_requirements(browser, home):
    """The sample's deal wants 30 Awesome and 250 Fans. Lita has both and the Album; Axl has only two of the four."""
    file = saved(home, "hair", depth="check")
    async with at_table(browser, home, file, "Lita", "Joan") as (laptop, lita, joan):
        await laptop.enter("41", "300")
        await lita.sees("41/30")
        await lita.tap("Awesome:")
        await lita.dial(29, "OK")
        await lita.tap("Fans:")
        await lita.dial(250, "OK")
        await lita.tap("Album done")
        await joan.tap("Kick Ass at III", "Fans +25")
        await joan.sees("29/30")
        assert "would sign" not in (await joan.reads()).lower()
        await lita.tap("Awesome +1")
        await joan.sees("Lita Would sign")
        assert laptop.figures("awesome") == [41, 30, 0]
        assert laptop.figures("fans") == [300, 250, 25]

        await joan.tap("Sign it")
        await lita.tap("No, the Fans are wrong")
        await lita.dial(275, "OK")
        await lita.sees("275 Fans")
        await lita.tap("Yes")
        await lita.sees("Waiting for Joan")
        await joan.dial(7, "OK")
        await joan.tap("Yes")
        await all_see([lita, joan], "The Record Deal goes to Lita")
        assert "Lita signs" in await laptop.reads()


async def test_a_whole_fest_game_ends_with_the_samples_scores(browser, home):
    file = saved(home, "fest", FEST[:-9])
    async with at_table(browser, home, file, "Janis", "Simone", "Tarja") as (laptop, *phones):
        janis, simone, tarja = phones
        await laptop.press(*"build photo")
        await janis.tap("Build", "Water", "6", "3", "none")
        await janis.sees("20 → 14")
        assert "Janis built a Water construction" in await laptop.reads()
        assert laptop.prompt.line.value == "build photo"
        await laptop.enter(" cost=11 vp=3 sponsor=3")
        assert "The game changed meanwhile" in await laptop.reads()
        await laptop.press("enter")

        await tarja.sees("Your turn")
        await tarja.tap("Build", "Water + amenity", "7", "1", "1", "✓ Enter it")
        await janis.sees("14 → 20")

        await all_see([janis, simone], "count for the objective A2")
        await asyncio.gather(
            janis.tap("3", "1", "Yes, 8 VP"),
            simone.tap("3", "none", "Yes, 8 VP"),
            tarja.tap("Yes, go on", "1", "1", "Yes, 4 VP"),
        )
        await simone.tap("To the scorepad")
        await tarja.tap("Winner!", "only the same genre clashes")
        await all_see(phones, "The Greatest Festival Simone")
        for standing in ("1st Simone 48", "2nd Janis 36", "3rd Tarja 27"):
            await all_see(phones, standing)
        assert "Simone wins" in await laptop.reads()
        played, expected = totals("fest", laptop.game)
        assert played == expected


async def test_a_whole_hair_game_ends_with_the_samples_signing(browser, home):
    file = saved(home, "hair", HAIR[:-9])
    async with at_table(browser, home, file, "Axl", "Lita", "Joan") as (laptop, *phones):
        axl, lita, joan = phones
        await axl.sees("Waiting for Lita")
        await lita.tap("Practice", "2")
        assert "Lita practiced with a 2" in await laptop.reads()

        await all_see(phones, "card 1 of")
        await laptop.enter("Lita: gain fans:25,volume:2", "Joan: replace guitar 1/1/0")
        await all_see(phones, "Joan replaced")
        await lita.tap("DUUUDE", "No name", "Lose Awesome")
        await axl.tap(not_done(laptop.game.table, "Axl"))
        await joan.sees("Axl dodged")
        await joan.tap(not_done(laptop.game.table, "Joan"))
        await lita.tap("2", "Yes, book it", not_done(laptop.game.table, "Lita"), not_done(laptop.game.table, "Lita"))
        await joan.tap("On to the Flyers")
        await axl.tap("+25 Fans", "+2 Awesome", "+25 Fans")
        await lita.tap("Sign the deal")
        await all_see(phones, "The Record Deal goes to Lita")
        assert "Lita signs" in await laptop.reads()
        played, expected = totals("hair", laptop.game)
        assert played == expected


async def test_a_win_check_books_a_song_and_a_flyer_reward_and_steps_through_the_phases(browser, home):
    """The rulebook's Rob: a 4 on the first space and SONGWRITING 3 make 8, and 2 Volume make it Rockin'."""
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita", "Joan") as (laptop, lita, joan):
        assert "SONGWRITING" not in await lita.reads()
        await lita.tap("Volume & more", "Volume +1", "Song", "4", "Yes", "3", "Spend 2")
        await lita.sees("Lita wrote a Rockin' Song")
        await joan.sees("SONGWRITING")
        await joan.tap("Phases", "Drama", "On to Flyers", "Flyer rewards", "25 Fans", "No more")
        await lita.sees("A tie earns nothing")
        assert [laptop.figures(name) for name in ("awesome", "fans", "volume")] == [[0, 2, 0], [0, 0, 25], [2, 1, 2]]


async def test_a_sum_is_reached_from_a_games_menu_and_leads_back(browser, home):
    async with at_table(browser, home, saved(home, "hair", depth="check"), "Lita") as (laptop, lita):
        await lita.tap("Menu", "Sums", "Collect Money", "5", "3")
        await lita.sees("Money 8 = attendance 5 + ticket price 3")
        await lita.tap("Attendance", "1")
        await lita.sees("never under 5")
        await lita.tap("Back", "Back")
        await lita.sees("Are all bands up to date")
        assert laptop.game.lines == ()


async def test_a_roll_is_entered_and_a_die_is_placed_by_a_tap_on_what_it_earns(browser, home):
    async with at_table(browser, home, saved(home, "hair-cards", CARDS[:17]), "Axl") as (laptop, axl):
        await axl.tap("Enter the roll", "1", "3", "3", "5")
        await axl.touch(axl.page.locator(".options button", has_text="+5 Volume"))  # a 3, and the first space
        assert laptop.game.lines[-1] == "Axl: practice 3"


async def test_the_pad_keeps_the_zeros_of_a_rockers_ratings(browser, home):
    async with at_table(browser, home, saved(home, "hair"), "Axl") as (_, axl):
        await axl.tap("Rocker by Rocker", "No name")
        await axl.dial("001", then="OK")
        await axl.sees("The singer: Asset")
