"""What guided entry asks, in which order, and in which words."""

from companion.store import boxes
from tests.app.driver import using
from tests.app.scenes import FEST, HAIR, saved


def offered(user):
    return {option.key: option.label for option in user.step.options}


async def test_a_new_show_card_comes_before_the_waiting_token_that_counts_for_its_score(home):
    async with using(home, saved(home, "hair", [*HAIR[:9], "set boosts.1 1"])) as user:
        await user.press("6", "+")
        assert not any(label.isdigit() for label in offered(user).values())
        await user.enter("Roxy")
        await user.press("4", "1", "0", "enter", "0", "enter", "0", "enter", "1", "7", "enter", *"11", "enter")
        await user.enter("awesome:1 awesome:3 awesome:4")
        await user.press("-")
        assert "Change KICKED ASS" in await user.sees()
        await user.press("y")
        assert "Boost token 1 of 1" in await user.sees()
        await user.click("ROCK")
        await user.enter("1")
        await user.press("y")
        assert "Axl ROCKED" in await user.reads()  # a 4, and ROCK 2 raised to 3 by the token


async def test_a_flyer_place_keeps_its_number_as_its_key(home):
    async with using(home, saved(home, "hair", [*HAIR[:9], "gain flyers:9", "post 1 1 1"])) as user:
        while "1" in offered(user):
            await user.press("1")
        await user.press("3")
        assert user.game.lines[-1] == "Axl: post 3"


async def test_a_benefit_row_shows_how_to_type_it_and_a_slip_does_not_linger(home):
    async with using(home) as user:
        await user.press("9", "1", "2")
        await user.click("The hype track")
        await user.press("enter")
        assert "money:2 - money:2" in await user.sees()
        await user.enter("money=2")
        assert "a colon and the amount: money:2" in await user.reads()
        await user.enter("money:2 nothing hype:1")
        assert "a colon" not in await user.reads()
        await user.press("enter")
    assert boxes.users_box(home, "fest").data["hype"] == ["money:2", "-", "hype:1"]


async def test_a_column_of_another_length_is_not_offered_and_is_doubted_in_plain_words(home):
    rows = {("tracks", "amenities", "vp"): (0, 2, 4), ("tracks", "attendance", "values"): (1, 2)}
    boxes.change_box(home, "fest", lambda box: box.with_rows(rows))
    async with using(home) as user:
        await user.press("9", "1", "2")
        await user.click("The attendance VP")
        await user.press("enter")
        assert "Same as" not in await user.sees()
        await user.enter("0 2 4")
        assert "“The attendance values” has 2 steps" in await user.reads()


async def test_an_objective_on_the_table_shows_its_claims_and_is_not_offered_again(home):
    async with using(home, saved(home, "fest")) as user:
        await user.enter("objective A1 speed 8 5", "claim A1")
        assert "A1 Janis, next 5" in await user.sees()
        await user.press("9")
        assert "A1" not in offered(user).values()


async def test_the_scorepad_asks_for_the_tables_that_its_totals_wait_for(home):
    file = saved(home, "fest", FEST[:46])
    file.change(lambda game: game.with_known_rows({("project_sets",): None}))
    async with using(home, file) as user:
        user.app.show("scorepad", file)
        assert "VP for sets of projects" in await user.sees()
        await user.press("escape")
        assert "wait for a printed table" in await user.sees()


async def test_a_receipt_is_not_left_standing_after_the_books_change_on_another_screen(home):
    async with using(home, saved(home, "fest")) as user:
        await user.enter("build wc 5")
        assert "✓" in await user.sees()
        await user.press("ctrl+t")
        await user.sees()
        await user.enter("40")
        await user.press("escape")
        assert "✓" not in await user.sees()
