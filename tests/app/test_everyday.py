"""The three everyday jobs, from the home screen to the result."""

from companion.conversation.page import Completion, Typed
from companion.core.setup import SHADES
from companion.store.index import index
from tests.app.driver import using
from tests.conversation.saved_games import saved


def results(home):
    return [(each.result.winners, each.result.decided_by) for each in index(home).entries]


async def test_the_sample_sheet_on_the_scorepad_asks_only_the_tied_for_their_artists(home, snapshot):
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
        assert (await user.lines())[13].split()[1:] == ["66", "66", "49"]
        await user.press("y")  # the cells that were passed over are all 0
        await user.enter("6", "7")
        await user.press("x")
        assert user.page.headline.text == snapshot
        assert (named, user.presses) == (21, 21 + 34 + 48 + 1 + 6)
    assert results(home) == [(("Simone",), "artists")]


async def test_the_scorepad_by_mouse_alone(home):
    async with using(home) as user:
        await user.click_on("new fest scorepad", "name Player 1", "name Player 2", "start")
        await user.click_on("next", Completion("7"), Typed("7"), "winner", "yes", "skip")
        assert [(each.name, each.total) for each in user.game.result.standings] == [("Player 1", 7), ("Player 2", 0)]


async def test_the_tracker_runs_from_four_numbers_to_the_scorepad(home, snapshot):
    async with using(home) as user:
        await user.press("2")
        await user.enter("Ann", "Bo", "Cy", "")
        await user.enter("2", "2", "2", "3")
        await user.press(*"cxc")
        assert await user.sees() == snapshot
        await user.click_on("artist")
        assert user.page.board.forecast.ending == snapshot
        await user.press("a")
        assert user.page.board.forecast.ending == snapshot
        await user.press("p", "p", "s")
        assert (await user.lines())[1].split()[-3:] == ["Ann", "Bo", "Cy"]
        assert user.place == "scorepad"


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
        assert user.page.board.check.steps[-1] in await user.reads()
        assert (named, user.presses) == (16, 43)
        await user.press("=")
        await user.enter("0", "0", "0")  # any band's Groupies could change so close a verdict
        assert user.place == "signing"
    assert results(home) == [(("Lita",), "fans")]


async def test_settling_a_clear_win_takes_four_keys_or_clicks_and_saves_nothing(home):
    async with using(home) as user:
        await user.press(*"w568")
        by_keys = user.question.prompt
        assert ("Band B" in by_keys, user.presses) == (True, 4)
        await user.press("escape")
        await user.click_on("settle", "tick 1 awesome", "tick 1 album", "tick 1 kickass")
        assert user.question.prompt == by_keys
    assert not home.saved()


async def test_the_win_check_by_mouse_alone(home):
    async with using(home) as user:
        await user.click_on("new hair check", "name Player 1", "name Player 2", "start")
        await user.click_on(Completion("3"), Completion("30"), Typed("30"), "next", "yes", "yes")
        assert list(user.page.board.check.winners) == ["Player 1"]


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


async def test_the_scorepads_key_for_an_end_objective_and_its_warning(home, snapshot):
    async with using(home, saved(home, "fest", depth="scorepad", empty_box=True)) as user:
        await user.press("3", "enter", *"10vp", "enter")
        assert user.message == snapshot
        await user.press("#", *"9 6 3", "enter", "4", "enter", "*")
        assert (await user.lines())[14].split()[1] == "19"


async def test_the_trackers_keys_for_a_game_under_way_and_for_undo(home):
    async with using(home, saved(home, "fest", depth="faders")) as user:
        await user.press("w", *"493023=", "a", "u")
        view = user.game.view()
        assert (view["master"], list(view["faders"].values()), view["turn"]) == (4, [3, 0, 2], "Tarja")


async def test_the_arrows_match_the_faders_and_stop_at_their_ends(home):
    async with using(home, saved(home, "fest", depth="faders")) as user:
        await user.press("w", "down", "right", *["up"] * 5, "left", "left", "down", "=")
        view = user.game.view()
        assert (view["master"], list(view["faders"].values()), view["turn"]) == (0, [3, 0, 0], "Simone")


async def test_a_long_faders_position_is_typed_with_enter(home):
    async with using(home, saved(home, "fest", depth="faders", empty_box=True)) as user:
        await user.enter("12", "4", "4", "4")
        await user.press("y", "w", *"11", "enter", "2", "enter", "=")
        assert (user.game.view()["master"], user.game.view()["faders"]["construction"]) == (11, 2)


async def test_the_trackers_letters_do_nothing_while_their_choices_are_not_shown(home):
    async with using(home, saved(home, "fest", depth="faders")) as user:
        await user.press("a", "s", "l")
        assert (user.place, user.question.topic, len(user.game.lines)) == ("tracker", "fader", 1)


async def test_the_win_checks_keys_for_the_knobs_the_groupies_and_the_rounds_end(home, snapshot):
    async with using(home, saved(home, "hair", depth="check")) as user:
        await user.enter("12", "30")
        assert user.message == snapshot
        await user.press("escape", ">", ">", ">", "<", "=", ">", "c", "2", "1", "enter")
        assert (user.game.view()["round"], user.figures("awesome"), user.figures("fans")) == (2, [13, 1, 0], [50, 0, 0])


async def test_enter_goes_back_into_the_game_that_escape_has_just_left(home):
    async with using(home) as user:
        await user.press("4", "A", "enter", "B", "enter", "enter")
        started = user.file.path
        await user.press("escape", "enter")
        assert (user.place, user.file.path) == ("check", started)


async def test_colours_picked_in_the_set_up_are_those_of_the_screen(home):
    async with using(home) as user:
        await user.press("4", "A", "enter", "B", "ctrl+o", "3", "enter", "tab", "enter")
        assert user.game.details.colours == ("", "green")
        assert user.app.get_css_variables()["seat-1"] == SHADES["green"][0]
        await user.press("escape")
        assert user.app.get_css_variables()["seat-1"] == user.app.get_css_variables()["text-accent"]


async def test_a_scorepads_pieces_are_counted_by_keys(home):
    async with using(home, saved(home, "fest", depth="scorepad")) as user:
        await user.press(*["down"] * 8, "/", "+", "+", "+", "<", "tab", "down", "left", "3", "4", "1", "0")
        assert user.game.table.state.pad == {(0, "projects"): "category-1 category-2", (0, "stages"): "3:4 1:0"}
        assert f"= {user.page.board.tray.points} VP" in await user.reads()
