"""The three everyday jobs, from the home screen to the result."""

from companion.core.setup import SHADES
from companion.store.index import index
from tests.app.driver import using
from tests.conversation.saved_games import saved


def results(home):
    return [(each.result.winners, each.result.decided_by) for each in index(home).entries]


async def test_the_sample_sheet_on_the_scorepad_asks_only_the_tied_for_their_artists(home):
    async with using(home) as user:
        await user.press("1")
        await user.enter("Janis", "Simone", "Tarja", "")
        named = user.presses
        await user.enter(
            *["3", "3", "1", "", "5", "2", "2", "1", "2", "", "2", "", "3", "1", "", "4", "1", "", "1", ""]
        )
        await user.enter(
            *["10", "7", "14", "8+5", "8", "0", "4", "9", "4", "7", "7", "3", "7+1-2", "13", "2", "23", "20", "49"]
        )
        assert "66" not in await user.sees()
        await user.press("*")
        assert (await user.lines())[13].split() == ["TOTAL", "66", "66", "49"]
        await user.press("y")  # the cells that were passed over are all 0
        await user.enter("6", "7")
        await user.press("x")
        assert "artists in the lineup: Janis 6, Simone 7" in await user.sees()
        assert (named, user.presses) == (21, 21 + 34 + 48 + 1 + 6)
    assert results(home) == [(("Simone",), "artists")]


async def test_the_scorepad_by_mouse_alone(home):
    async with using(home) as user:
        for words in (
            "Scorepad",
            "Player 1  ",
            "Player 2  ",
            "Start with",
            "Next",
            " 7 ",
            "Enter  ",
            "Winner!",
            "Yes, all 0",
            "Skip",
        ):
            await user.click(words)
        assert "Player 1 wins by 7 VP" in await user.sees()


async def test_the_tracker_runs_from_four_numbers_to_the_scorepad(home):
    async with using(home) as user:
        await user.press("2")
        await user.enter("Ann", "Bo", "Cy", "")
        await user.enter("2", "2", "2", "3")
        await user.press("y", *"cxc")
        assert "Pay everyone their attendance + ticket price" in await user.reads()
        assert "Last key C by Bo" in await user.sees()
        await user.click("A ─")
        assert "Artist would end the game" in await user.sees()
        await user.press("a")
        assert "Last turns: Bo and Cy" in await user.sees()
        await user.press("p", "p", "s")
        assert (await user.lines())[1].split() == ["VP", "each", "Ann", "Bo", "Cy"]


async def test_the_win_check_settles_a_tie_and_reaches_the_history(home):
    async with using(home) as user:
        await user.press("4")
        await user.enter("Axl", "Lita", "Joan", "")
        named = user.presses
        for awesome, fans, album, kickass in (
            ("31", "250", "y", "n"),
            ("31", "275", "n", "y"),
            ("29", "300", "y", "n"),
        ):
            await user.enter(awesome, fans)
            await user.press(album, kickass)
        assert "most Fans: Axl 250, Lita 275; Lita wins" in await user.sees()
        assert (named, user.presses) == (16, 43)
        await user.press("=")
        await user.enter("0", "0", "0")  # any band's Groupies could change so close a verdict
        assert "Album no" in await user.sees()
    assert results(home) == [(("Lita",), "fans")]


async def test_the_win_check_by_mouse_alone(home):
    async with using(home) as user:
        for words in (
            "Win check",
            "Player 1  ",
            "Player 2  ",
            "Start with",
            " 3 ",
            " 0 ",
            "Enter  ",
            "Next  ",
            "Yes",
            "Yes",
        ):
            await user.click(words)
        assert "Player 1 signs the Record Deal" in await user.sees()


async def test_regular_players_are_completed_and_a_rematch_is_two_keys(home):
    saved(home, "hair", depth="check")
    async with using(home) as user:
        await user.press("4", "l", "tab", "j", "tab", "enter")
        assert user.game.setup.players == ("Lita", "Joan")
        first = user.file.path
        await user.press("escape")
        await user.sees()
        await user.press("m", "2")
        assert (user.game.setup.players, user.file.path != first) == (("Joan", "Lita"), True)


async def test_the_scorepads_key_for_an_end_objective_and_its_warning(home):
    async with using(home, saved(home, "fest", depth="scorepad", empty_box=True)) as user:
        await user.press("3", "enter", *"10vp", "enter")
        assert "each Metal artist is worth 3" in await user.sees()
        await user.press("#", "1", *"9 6 3", "enter", "4", "enter", "*")
        assert (await user.lines())[14].split()[:2] == ["TOTAL", "19"]


async def test_the_trackers_keys_for_a_game_under_way_and_for_undo(home):
    async with using(home, saved(home, "fest", depth="faders")) as user:
        await user.press("w", "4", "enter", "3", "enter", "0", "enter", "2", "enter", "3", "a", "u")
        view = user.game.view()
        assert (view["master"], list(view["faders"].values()), view["turn"]) == (4, [3, 0, 2], "Tarja")


async def test_the_win_checks_keys_for_the_knobs_the_groupies_and_the_rounds_end(home):
    async with using(home, saved(home, "hair", depth="check")) as user:
        await user.enter("12", "30")
        assert "move in 25s" in await user.sees()
        await user.press("escape", ">", ">", ">", "<", "=", ">", "c", "2", "1", "enter")
        assert (user.game.view()["round"], user.figures("awesome"), user.figures("fans")) == (2, [13, 1, 0], [50, 0, 0])


async def test_enter_goes_back_into_the_game_that_escape_has_just_left(home):
    async with using(home) as user:
        await user.press("4", "A", "enter", "B", "enter", "enter")
        started = user.file.path
        await user.press("escape", "enter")
        assert (user.device.places[-1].NAME, user.file.path) == ("check", started)


async def test_colours_picked_in_the_set_up_are_those_of_the_screen(home):
    async with using(home) as user:
        await user.press("4", "A", "enter", "B", "ctrl+o", "3", "enter", "tab", "enter")
        assert user.game.details.colours == ("", "green")
        assert user.app.get_css_variables()["seat-1"] == SHADES["green"][0]
        await user.press("escape")
        assert user.app.get_css_variables()["seat-1"] == user.app.get_css_variables()["text-accent"]
