"""A question takes a choice, a number or text, and an Enter out of habit does no harm."""

import pytest

from companion.guide.steps import Option, Step, Takes, numbered
from tests.app.driver import using
from tests.app.scenes import FEST, HAIR, saved

DICE_PHASE = HAIR[:9]


@pytest.mark.parametrize(("takes", "kept"), [(Takes.CHOICE, "5-n"), (Takes.NUMBER, "n"), (Takes.TEXT, "")])
def test_no_key_that_could_be_typed_picks_an_option(takes, kept):
    step = Step("", [Option(key, key, key=key) for key in "5-n"], takes=takes)
    assert "".join(option.key for option in step.options) == kept


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        (["+2 hype", "+1 hype"], ["2", "1"]),
        (["+2 Awesome", "+25 Fans"], ["1", "3"]),
        (["+25 Fans", "+3 Awesome", "Gear"], ["1", "3", "4"]),
        (["+1 amenities", "+1 attendance"], ["1", "2"]),
    ],
)
def test_a_digit_never_picks_an_option_with_another_number(labels, keys):
    assert [option.key for option in numbered(Option(label, None) for label in labels)] == keys


async def test_the_three_kinds_of_question_say_which_they_are(home):
    async with using(home, saved(home, "fest")) as user:
        assert "Press a key" in await user.sees()
        await user.press("5")
        assert "Type text" in await user.sees()
        await user.enter("art")
        assert "Type a number" in await user.sees()


async def test_fifty_fans_are_fifty(home):
    async with using(home, saved(home, "hair", [*DICE_PHASE, "party 3"])) as user:
        await user.press("3")
        await user.enter("30")
        assert "Fans move in 25s" in await user.sees()
        await user.enter("50")
        assert user.game.lines[-1] == "Axl: boost fans:50"


async def test_numbers_of_two_digits_and_below_zero_are_whole(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("1", "1")
        await user.enter("10", "-12", "10")
        await user.press("y", "6")  # figures so unusual get the gentle question
        await user.enter("1", "-2", "")
        assert user.game.lines == ("Janis: build wc cost=10 vp=-12 sponsor=10", "Simone: sell 1 fee=-2")


async def test_an_end_objectives_count_of_twelve_is_twelve(home):
    async with using(home, saved(home, "fest", FEST[:46])) as user:
        await user.press("1")
        await user.enter("12")
        assert user.game.lines[46:] == ("Janis: count a2 12",)


@pytest.mark.parametrize("name", ["3D art", "1", "?!", "+1", "foo"])
async def test_every_character_of_a_name_is_text(home, name):
    async with using(home, saved(home, "fest", ["project food 1"])) as user:
        await user.press("5")
        await user.enter(name, "1", "0")
        await user.press(".", "y")
        if user.question.is_in_form:  # a name so like another gets the gentle question
            await user.press("y")
        assert user.game.replay.receipts[1].move["category"] == name


async def test_a_note_that_starts_with_a_digit_stays_a_note(home):
    async with using(home, saved(home, "hair", DICE_PHASE)) as user:
        await user.press(".", *"hire", "enter", "1")
        await user.enter("Doc")
        await user.press("2")
        await user.enter("1 more Volume a round", "")
        assert user.game.replay.receipts[-1].move["note"] == "1 more Volume a round"


@pytest.mark.parametrize(
    ("game", "lines", "keys", "line"),
    [
        ("fest", ["objective A1 speed 8 5"], ["7"], "Janis: claim A1"),
        ("hair", [*DICE_PHASE, "gain volume:2"], ["7", "1", "enter"], "Axl: manager 1"),
    ],
)
async def test_enter_after_a_move_opens_no_other(home, game, lines, keys, line):
    async with using(home, saved(home, game, lines)) as user:
        await user.press(*keys, "enter", "enter")
        assert (user.game.lines[-1], user.question.is_in_form) == (line, False)


@pytest.mark.parametrize("yes", [["y"], ["y", "enter"], [*"yes", "enter"], ["Y"], ["н"]])
async def test_yes_answers_one_cell_however_it_is_typed(home, yes):
    async with using(home, saved(home, "hair", depth="check")) as user:
        await user.press("down", "down", *yes)
        assert user.game.lines == ("Axl: set album yes",)
        assert "Kicked Ass" in user.question.prompt


@pytest.mark.parametrize("first", [["5", *"art", "enter", "4", "enter"], ["6", "1", "enter"]])
async def test_a_market_position_is_asked_for_in_one_way(home, first):
    async with using(home, saved(home, "fest")) as user:
        await user.press(*first)
        assert user.question.prompt == "Janis · Its market position's cost (an income is negative)?"
        await user.enter("-2")
        await user.press(*["."] * (first[0] == "5"), "y")
        assert user.game.replay.receipts[0].move["fee"] == -2


@pytest.mark.parametrize(
    ("game", "lines", "keys", "asked"),
    [
        ("fest", [], ["1", "1", *"30"], "cost"),
        ("fest", [], ["3", "1", *"24"], "cost"),
        ("fest", [], ["5", *"art", "enter", *"30"], "cost"),
        ("fest", ["Janis: set money 5"], ["5", *"art", "enter", "5", "enter", "9"], "fee"),
        ("hair", [*DICE_PHASE, "set volume 8"], ["5", "3", *"10"], "spend"),
        ("hair", [*DICE_PHASE, "set volume 4"], ["7", "5"], "fee"),
    ],
)
async def test_a_price_that_cannot_be_paid_is_refused_at_its_question(home, game, lines, keys, asked):
    async with using(home, saved(home, game, lines)) as user:
        before = user.game.lines
        await user.press(*keys, "enter")
        assert (user.step.field, user.game.lines) == (asked, before)
        assert " has " in user.step.detail[0]


async def test_the_table_may_insist_on_a_price(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("1", "1", *"24", "enter", *"24", "enter")
        assert user.step.field == "cost"
        await user.press("!", "n", "n", "!")
        assert user.game.lines == ("! Janis: build wc cost=24",)


async def test_too_many_values_for_a_row_are_not_cut_off(home):
    from companion.core.errors import Unreadable
    from companion.core.values import ListOf, Number
    from companion.guide.pickers import ask
    from companion.guide.steps import Walk

    walk = Walk(lambda: ask(ListOf(Number(), labels=["a", "b", "c"], joint=" "), "Three?"))
    walk.answer(1)
    with pytest.raises(Unreadable, match="room for 2 more values here, not 3"):
        walk.step.read("2 3 4")
