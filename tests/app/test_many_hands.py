"""A change that depends on what was seen is turned down if another hand got there first."""

import pytest

from companion.store.games import GameFile
from tests.app.driver import using
from tests.app.scenes import FEST, HAIR, saved

TURNS = ["build wc 5", "build water 6", "stage 1"]


@pytest.fixture(autouse=True)
def _the_other_hand_is_never_seen_in_time(monkeypatch):
    monkeypatch.setattr("companion.app.app._POLL_SECONDS", 3600)


@pytest.mark.parametrize(
    "keys", [["ctrl+l", "up", "d"], ["ctrl+l", "up", "u"], ["ctrl+r", "1", "3", "y"], ["ctrl+l", "i", "4", "y"]]
)
async def test_a_confirmed_mend_does_not_hit_another_move(home, cli, keys):
    file = saved(home, "fest", TURNS)
    async with using(home, file) as user:
        await user.press(*keys)
        assert "Go ahead" in user.question.prompt
        cli("edit", file.path, "1", "Janis: gain money:1", "--insert")
        theirs = GameFile(file.path, home).game.lines
        await user.press("y")
        assert "nothing was done" in await user.reads()
    assert GameFile(file.path, home).game.lines == theirs
    assert len(theirs) == 4


@pytest.mark.parametrize(
    ("game", "depth", "lines", "theirs", "keys"),
    [
        ("fest", "faders", [], "fader artist", ["c"]),
        ("fest", "full", [], "collect", [*"stage 1", "enter"]),
        ("fest", "full", TURNS, "collect", ["ctrl+z"]),
        ("hair", "check", [], "next", ["ctrl+s"]),
        ("hair", "check", [], "Axl: set awesome 5", [">"]),
        ("fest", "scorepad", ["Janis: score tracks 5"], "Simone: score tracks 9", ["ctrl+s"]),
    ],
)
async def test_what_rests_on_the_game_in_view_is_turned_down(home, cli, game, depth, lines, theirs, keys):
    file = saved(home, game, lines, depth)
    async with using(home, file) as user:
        cli("move", file.path, theirs)
        await user.press(*keys)
        assert "nothing was done" in await user.reads()
    assert len(GameFile(file.path, home).game.lines) == len(lines) + 1


async def test_text_begun_before_another_move_does_not_go_to_the_next_player_unasked(home, cli):
    file = saved(home, "fest")
    async with using(home, file) as user:
        await user.press(*"stage 1")
        cli("move", file.path, "collect")
        user.poll()
        await user.press("enter")
        assert user.game.lines == ("Janis: collect",)
        await user.press("enter")
        assert user.game.lines == ("Janis: collect", "Simone: stage 1")


async def test_a_cell_is_booked_whatever_others_have_done(home, cli):
    file = saved(home, "fest", depth="scorepad")
    async with using(home, file) as user:
        cli("move", file.path, "Simone: score tracks 9")
        await user.enter("3")
        assert user.game.lines == ("Simone: score tracks 9", "worth metal 3")


@pytest.mark.parametrize(
    ("game", "lines", "keys", "next_question"),
    [
        ("hair", HAIR[:29], ["0", "0"], "place die 1"),
        ("fest", ["sell 0"], ["n"], "Tarja, discard"),
        ("fest", FEST[:46], ["1"], "Checklist 2"),
    ],
)
async def test_a_passed_question_is_not_asked_again_after_reopening(home, game, lines, keys, next_question):
    file = saved(home, game, lines)
    async with using(home, file) as user:
        await user.press(*keys)
    async with using(home, GameFile(file.path, home)) as user:
        assert next_question in user.question.prompt


async def test_a_pass_is_taken_back_by_escape_and_by_undoing_the_move_before_it(home):
    async with using(home, saved(home, "fest", ["sell 0"])) as user:
        await user.press("n", "escape")
        assert "Simone, discard" in user.question.prompt
        await user.press("n", "ctrl+z", "ctrl+y")
        assert "Simone, discard" in user.question.prompt
