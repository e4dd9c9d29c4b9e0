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
        assert "[b]Den" in (await user.lines())[15]
        await user.click("2024-03-02")
        assert "Note 2" in await user.sees()
        await user.press("f", "3", "1")
        assert "[b]Den" in (await user.lines())[0] and len(user.page.blocks[0].rows) == 2
        await user.press("a")
        assert "2024-03-25" in (await user.lines())[1] and len(user.page.blocks[0].rows) == 25


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_every_tab_and_a_page_by_keys_and_clicks(home, size):
    saved(home, "fest", ['"50 Cent": score tracks 2', "finish"], "scorepad", CROWD)
    async with using(home, size=size) as user:
        await user.press("8", "s")
        for tab in ("records", "scores", "rivals", "seats", "length", "winning"):
            await user.press("right")
            tabs, first, *_ = user.page.blocks
            lines = await user.lines()
            assert tabs.open == tab and first.title in "".join(lines)
            assert {cell_len(line) for line in lines} == {size[0]}
        await user.click_on("rivals")
        assert user.page.blocks[0].open == "rivals"
        await user.press("1")
        assert "[/] :smile: [b]" in await user.sees()
        await user.press("p", "5")
        assert "50 Cent" in user.page.headline.text
        await user.press("escape")
        assert user.page.blocks[0].open == "wins"


async def starred(user):
    """Returns the page's new records, after checking that they are on the screen."""
    assert all([f"★ {record}" in await user.reads() for record in user.page.board.records])
    return list(user.page.board.records)


async def test_both_results_announce_their_records(home, snapshot):
    played(home, 5)
    saved(home, "hair", ["Axl: set awesome 90; set fans 250; set kickass yes", "next"], "check")
    async with using(home, pad(home, ["Bob: score tracks 6"])) as user:
        await user.press("ctrl+s", "y")
        assert not user.page.board.records
        await user.press("x")
        assert await starred(user) == snapshot
    async with using(home, saved(home, "hair", HAIR)) as user:
        await user.press("1")
        assert await starred(user) == snapshot
