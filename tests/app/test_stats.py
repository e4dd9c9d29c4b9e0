"""The keys and clicks of the history and the statistics, and the record on a result."""

from datetime import date

import pytest
from rich.cells import cell_len

from companion.core.setup import Details
from companion.core.setup_changes import with_details
from tests.app.driver import using
from tests.app.scenes import CROWD
from tests.conversation.saved_games import HAIR, pad, saved


def played(home, day, place="", note=""):
    file = pad(home, [f"Ann: score tracks {day}", "finish"])
    file.change(lambda game: with_details(game, Details(date(2024, 3, day), place, note)))


async def test_a_long_history_scrolls_and_shows_places_and_the_picked_note(home):
    for day in range(1, 26):
        played(home, day, "[b]Den" if day < 3 else "", f"Note {day}")
    async with using(home) as user:
        await user.press("8", "end")
        assert "2024-03-25" not in await user.sees()
        assert "Ann 1, Bob 0 · at [b]Den" in await user.sees()
        await user.click("2024-03-02")
        assert "At [b]Den · “Note 2”" in await user.sees()
        await user.press("f", "3", "1")
        assert "History · at [b]Den 2 of 25 games" in await user.reads()
        await user.press("a")
        assert "History 25 games 2024-03-25" in await user.reads()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_every_tab_and_a_page_by_keys_and_clicks(home, size):
    saved(home, "fest", ['"50 Cent": score tracks 2', "finish"], "scorepad", CROWD)
    async with using(home, size=size) as user:
        await user.press("8", "s")
        for words in ("records", "best scores", "head to head", "wins by order of entry", "rounds", "where winners"):
            await user.press("right")
            assert f"Fest Season: {words}" in await user.sees()
            assert {cell_len(line) for line in await user.lines()} == {size[0]}
        await user.click("Rivals")
        assert "head to head · only 1 game" in await user.sees()
        await user.press("1")
        assert "[/] :smile: [b]" in await user.sees()
        await user.press("p", "5")
        assert "50 Cent's form" in await user.sees()
        await user.press("escape")
        assert "●1 Wins" in await user.sees()


async def test_both_results_announce_their_records(home):
    played(home, 5)
    saved(home, "hair", ["Axl: set awesome 90; set fans 250; set kickass yes", "next"], "check")
    async with using(home, pad(home, ["Bob: score tracks 6"])) as user:
        await user.press("ctrl+s", "y")
        assert "record" not in await user.reads()
        await user.press("x")
        assert "★ New records: 6 VP by Bob (was 5)" in await user.reads()
    async with using(home, saved(home, "hair", HAIR)) as user:
        await user.press("1")
        assert "106 Awesome by Joan (was 90); 700 Fans by Lita (was 250)" in await user.reads()
