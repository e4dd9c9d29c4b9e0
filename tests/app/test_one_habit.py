"""A question takes a choice, a number or text, and an Enter out of habit does no harm."""

import pytest

from companion.conversation.page import Pointed
from tests.app.driver import using
from tests.conversation.saved_games import HAIR, saved

DICE_PHASE = HAIR[:9]


async def test_the_three_kinds_of_question_say_which_they_are(home, snapshot):
    async with using(home, saved(home, "fest")) as user:
        badges = []
        for keys in ([], ["5", "n"], [*"art", "enter"]):
            await user.press(*keys)
            badges.append((user.question.takes.name, user.prompt.query_one(".takes").lines.plain))
        assert badges == snapshot


async def test_fifty_fans_are_fifty(home, snapshot):
    async with using(home, saved(home, "hair", [*DICE_PHASE, "party 3"])) as user:
        await user.press("+", "3")
        await user.enter("30")
        assert user.message == snapshot
        await user.enter("50")
        assert user.game.lines[-1] == "Axl: boost fans:50"


async def test_numbers_of_two_digits_and_below_zero_are_whole(home):
    async with using(home, saved(home, "fest", ["set faders.project 1"])) as user:
        await user.press("1", "1")
        await user.enter("10")
        await user.press("+")
        await user.enter("-12")
        await user.press("+")
        await user.enter("10")
        await user.press("n", "y", "6")  # figures so unusual get the gentle question
        await user.enter("1", "-2", "")
        assert user.game.lines[1:] == ("Janis: build wc cost=10 vp=-12 sponsor=10", "Simone: sell 1 fee=-2")


async def test_enter_does_not_pass_over_a_places_benefit(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("1", "1", "5", "enter", "enter", "2", "enter", "n", "enter", "enter")
        assert (user.game.lines, user.question.field) == ((), "gives")
        await user.press("5", "enter", "n")
        assert user.game.lines == ("Janis: build wc cost=5 vp=2 gives=ticket:1",)


@pytest.mark.parametrize("name", ["3D art", "1", "?!", "+1", "foo"])
async def test_every_character_of_a_name_is_text(home, name):
    async with using(home, saved(home, "fest", ["project food 1"])) as user:
        await user.press("5", "n")
        if not name[0].isalpha():
            await user.press("+")
        await user.enter(name, "1")
        await user.press(".")
        if user.question.is_in_form:  # a name so like another gets the gentle question
            await user.press("y")
        assert user.game.replay.receipts[1].move["category"] == name


@pytest.mark.parametrize(
    ("game", "lines", "keys", "line"),
    [
        ("fest", ["objective A1 speed 8 5"], ["7"], "Janis: claim A1"),
        ("hair", [*DICE_PHASE, "gain volume:2"], ["7", "1", "enter", "0"], "Axl: manager 1"),
    ],
)
async def test_enter_after_a_move_opens_no_other(home, game, lines, keys, line):
    async with using(home, saved(home, game, lines)) as user:
        await user.press(*keys, "enter", "enter")
        assert (user.game.lines[-1], user.question.is_in_form) == (line, False)


async def test_yes_answers_one_cell_however_it_is_typed(home):
    async with using(home, saved(home, "hair", depth="check")) as user:
        for yes in (["y"], ["y", "enter"], [*"yes", "enter"], ["Y"], ["н"]):
            user.app.screen.send(Pointed(2, 1))
            await user.press(*yes)
            assert (user.game.lines, user.page.board.grid.cursor) == (("Axl: set album yes",), (3, 1)), yes
            await user.press("ctrl+z")
