"""The win check asks about the Groupies that could change its verdict."""

from companion.store.games import GameFile
from tests.app.driver import using
from tests.app.scenes import saved

TRIO = ("Ann", "Bob", "Cy")
CLOSE = ["Ann: set awesome 30; set fans 250; set album yes", "Bob: set awesome 29; set fans 275; set album yes"]


def check(home, lines=CLOSE):
    return saved(home, "hair", lines, "check", TRIO, empty_box=True)


async def test_bob_wins_by_cashing_his_starting_groupie(home):
    async with using(home, check(home)) as user:
        await user.press("ctrl+s")
        assert user.question.prompt == "Bob · how many Groupies in hand?"
        await user.enter("1")
        assert user.question.prompt == "Ann · how many Groupies in hand?"
        await user.enter("0")
        assert user.game.result is None
        assert "1 Bob cashes 1" in await user.sees()
        await user.press("1")
        assert user.game.result.winners == ("Bob",)  # level at 30 Awesome, and ahead on Fans


async def test_only_the_fewest_are_cashed_and_the_rival_may_answer(home):
    async with using(home, check(home, [*CLOSE, "Bob: set groupies 3", "Ann: set groupies 1"])) as user:
        await user.press("ctrl+s", "1")
        assert [band["groupies"] for band in user.game.view()["players"][:2]] == [1, 2]
        assert user.step.options[0].label == "Ann cashes 1"
        await user.press("n")
        assert user.game.result.winners == ("Bob",)


async def test_a_clear_win_asks_nothing(home):
    async with using(home, check(home, CLOSE[:1])) as user:
        await user.press("ctrl+s")
        assert user.game.result.winners == ("Ann",)


async def test_one_key_cashes_a_groupie_that_was_never_entered(home):
    async with using(home, check(home)) as user:
        await user.press("c", "2")
        await user.enter("1")
        bob = user.game.view()["players"][1]
        assert (bob["awesome"], bob["groupies"]) == (30, 0)


async def test_a_figure_changed_after_the_signing_takes_it_back_here_as_on_the_command_line(home, cli):
    here, there = (check(home, [CLOSE[0], "next"]) for _ in range(2))
    async with using(home, here) as user:
        await user.enter("29")
        assert "The signing is taken back" in await user.sees()
    cli("move", there.path, "Ann: set awesome 29")
    assert here.game.result is None
    assert GameFile(there.path, home).game.view() == here.game.view()
