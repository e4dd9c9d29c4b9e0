"""Nothing that is half entered is dropped without a question."""

import pytest

from tests.app.driver import using
from tests.app.scenes import Scene, scene
from tests.conversation.saved_games import saved

BEGUN = {
    "form": (Scene("fest", keys=["1", "1"]), "cost"),
    "typed move": (Scene("fest", keys=[*"stage 2"]), "stage 2"),
    "beneath the rules": (Scene("fest", keys=[*"stage 2", "ctrl+g"]), "stage 2"),
    "beneath the help": (Scene("fest", keys=["1", "1", "?"]), "cost"),
    "names": (Scene(None, keys=["1", *"Ann", "enter", *"Bob"]), "Ann, Bob"),
}


def from_menu(command):
    return ["ctrl+p", *command, "enter"]


@pytest.mark.parametrize("begun", BEGUN)
async def test_quitting_asks_and_names_what_is_lost(home, begun):
    what, named = BEGUN[begun]
    async with scene(what, home, (80, 24)) as user:
        await user.press("ctrl+q", "enter")
        assert (user.app.return_code, named in await user.reads()) == (None, True)
        await user.press("y")
    assert (user.app.return_code, named in user.app.exit_message()) == (0, True)


@pytest.mark.parametrize(
    "keys",
    [
        ["ctrl+q"],
        ["ctrl+c", "ctrl+c"],
        ["ctrl+p", "ctrl+q"],
        ["f1", "3"],
        from_menu("quit"),
        from_menu("home"),
        from_menu("demo: hair"),
        from_menu("move: collect"),
    ],
    ids="".join,
)
async def test_every_way_out_asks_and_a_no_keeps_the_form_and_its_figure(home, keys):
    async with using(home, saved(home, "fest")) as user:
        for key in ("1", "1", "7", *keys):
            await user.press(key)
        assert [choice.id for choice in user.question.choices] == ["yes", "no"]
        await user.press("n", "enter", "n", "n", "n")
        assert user.game.lines == ("Janis: build wc cost=7",)


async def test_a_new_game_asks_only_as_it_takes_the_old_ones_place(home):
    async with using(home, saved(home, "fest")) as user:
        for key in (*"stage", *from_menu("new: hair band, win")):
            await user.press(key)
        await user.enter("Ann", "Bob", "")
        assert len(home.saved()) == 1
        await user.press("y")
        assert user.game.setup.players == ("Ann", "Bob")


@pytest.mark.parametrize("keys", [[], ["4", "y"], ["ctrl+g", *"mud"], ["~"]])
async def test_with_nothing_begun_the_app_closes_at_once(home, keys):
    async with using(home, saved(home, "fest")) as user:
        await user.press(*keys, "ctrl+q")
    assert (user.app.return_code, user.app.exit_message()) == (0, "")
