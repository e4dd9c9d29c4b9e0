"""Entering moves at the table, typed and guided."""

import re

import pytest

from companion.store.home import Home
from tests.app.driver import AppHands, using
from tests.conversation.guided import GuidedPlayer, ScreenlessHands, remember_categories
from tests.conversation.person import Person
from tests.conversation.saved_games import FEST, HAIR, saved, stored

ROUNDS = {"fest": (FEST[:4], FEST[4:11]), "hair": (HAIR[:7], HAIR[7:29])}
"""The moves before a round, and those of it."""


@pytest.mark.parametrize(("game", "way"), [("fest", "habit"), ("fest", "mouse"), ("hair", "habit"), ("hair", "mouse")])
async def test_a_round_in_the_app_takes_the_keys_that_are_counted_with_no_screen(tmp_path, game, way):
    """With no screen, the Enter out of habit only enters a whole card. So in the app too it must answer nothing."""
    before, lines = ROUNDS[game]
    here, there = Home(tmp_path / "app"), Home(tmp_path / "screenless")
    mouse, habit = way == "mouse", way == "habit"
    if mouse:
        remember_categories(here, game)
        remember_categories(there, game)
    counted = ScreenlessHands(Person.alone(there, saved(there, game, before)))
    await GuidedPlayer(counted, mouse=mouse, habit=habit).play_turns(lines)
    async with using(here, saved(here, game, before)) as user:
        real = AppHands(user)
        await GuidedPlayer(real, mouse=mouse, habit=habit).play_turns(lines)
        assert (user.game.lines, user.game.view()) == (counted.user.game.lines, counted.user.game.view())
    assert real.pressed == counted.pressed


async def test_a_typed_move_is_previewed_then_saved(home, snapshot):
    file = saved(home, "fest")
    async with using(home, file) as user:
        await user.press(*"bo pu 4 3 1 2")
        assert user.message == snapshot
        assert stored(file, home) == ()
        await user.press("enter")
    assert stored(file, home) == ("Janis: book punk cost=4 hype=3 stars=1 slot=2 board=1",)


async def test_keys_that_arrive_in_one_burst_keep_their_order(home):
    async with using(home, saved(home, "fest")) as user:
        await user.burst(*"collect", "enter", *"stagg", "backspace", *"e 2", "enter")
        assert user.game.lines == ("Janis: collect", "Simone: stage 2")


async def test_tab_completes_a_word(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press(*"bui", "tab", *"con", "tab", *"co", "tab")
        assert user.prompt.line.value == "build consumable cost="


async def test_a_refusal_leads_to_its_rule_and_can_be_forced(home, snapshot):
    async with using(home, saved(home, "fest")) as user:
        await user.enter("book punk 4 3 1 4")
        assert user.message == snapshot
        await user.press("ctrl+g")
        assert user.page.blocks[0].title == snapshot
        await user.press("escape")
        await user.click_on("force")
        assert user.game.lines[0].startswith("! Janis: book punk")


async def test_the_next_move_types_over_a_refused_one(home):
    async with using(home, saved(home, "fest")) as user:
        await user.enter("build wc 40", "collect")
        assert user.game.lines == ("Janis: collect",)


async def test_escape_goes_back_one_step(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("1", "1", "escape", "2", "5", "enter", "n", "n", "n")
        assert user.game.lines == ("Janis: build water cost=5",)


async def test_the_others_are_asked_for_their_discards(home):
    async with using(home, saved(home, "fest", ["sell 0"])) as user:
        assert user.question.step == "discard Simone"
        await user.enter("0", "1")
        assert user.figures("money") == [20, 21, 26]


async def test_the_score_is_hidden_until_asked_and_the_end_has_a_checklist(home):
    async with using(home, saved(home, "fest", FEST[:46])) as user:
        assert (user.place, user.question.step) == ("table", "objectives")
        await user.press("1")
        await user.enter(*"331", *"101")
        await user.press(*"11")
        assert user.place == "scorepad" and not user.page.board.totals
        await user.press("=")
        assert user.question.is_in_form
        await user.press("1")
        assert (user.question.topic, user.page.headline.name) == ("revealing", "")
        await user.press("x")
        assert user.page.headline.name == "Simone"


async def test_resizing_keeps_a_half_entered_move_and_a_small_window_says_so(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("1", "1", "7")
        await user.resize(60, 18)
        assert "60×18" in await user.sees()
        await user.resize(200, 50)
        await user.press("enter", "n", "n", "n")
        assert user.game.lines == ("Janis: build wc cost=7",)


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_the_demo_is_labelled_and_touches_no_file_of_the_user(home, snapshot, game):
    async with using(home, demo=game) as user:
        await user.press("ctrl+z")
        headline = user.page.headline
        assert headline.aside.removeprefix(f"{headline.name}: ") in (await user.lines())[0]
        assert headline.aside == snapshot
        folder = user.file.path.parent
    assert not home.root.exists()
    assert not folder.exists()


async def test_the_palette_reaches_a_move(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("ctrl+p", *"move: collect")
        await user.app.workers.wait_for_complete()
        await user.sees()
        await user.press("enter")
        await user.sees()
        await user.press("1", "y")
        assert user.game.lines == ("Janis: collect",)


async def test_an_objective_on_the_table_shows_its_claims(home):
    async with using(home, saved(home, "fest", ["objective A1 speed 8 5", "claim A1"])) as user:
        assert re.search(r"A1 Janis ✓.* 5", await user.sees())
