"""What a table that has never played meets in the terminal: the guides, one key for nothing, and marked mends."""

import pytest

from tests.app.driver import using
from tests.conversation.saved_games import FEST, saved

SETUP_CARD = [*"20", "enter", "1", "1", "enter"]


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_enter_alone_leads_through_the_checklist_and_the_lesson_to_the_game(home, game):
    async with using(home, saved(home, game, empty_box=True)) as user:
        assert user.page.board is None
        visited = []
        for _ in range(40):
            await user.press("enter")
            visited.append(user.place)
        assert list(dict.fromkeys(visited)) == ["table_setup", "lesson", "table"]
        assert (user.place, list(user.game.lines)) == ("table", [])
        assert user.page.board


async def test_playing_on_skips_the_guides_and_the_banner_names_whose_setup_card_it_is(home):
    async with using(home, saved(home, "fest", empty_box=True)) as user:
        await user.press("1", *SETUP_CARD)
        assert user.page.headline.name == "Simone"
        await user.press(*SETUP_CARD * 2, "enter")
        assert (user.place, user.page.headline.name) == ("table", "Janis")


async def test_the_banner_names_the_player_who_may_sell_before_the_next_turn(home):
    async with using(home, saved(home, "fest", ["sell 1"])) as user:
        await user.press("n")
        assert (user.game.view()["turn"], user.page.headline.name) == ("Simone", "Tarja")


@pytest.mark.parametrize("key", ["n", "0"])
async def test_n_means_none_beside_a_question_s_own_key(home, key):
    async with using(home, saved(home, "fest", FEST[:4])) as user:
        await user.press(*"324", "enter", key, "2", "y")
        assert user.game.replay.receipts[-1].move["hype"] == 0


@pytest.mark.parametrize("key", ["n", "-"])
async def test_n_says_that_a_fader_s_space_gives_nothing(home, key):
    async with using(home, saved(home, "fest", empty_box=True)) as user:
        await user.press("1", *SETUP_CARD * 3, *"book punk 4 3 1 2", "enter", "4", "enter", key)
        assert [field.said for field in user.question.card.fields[:2]] == ["4", "nothing"]


async def test_a_second_enter_after_a_benefit_s_key_enters_the_card(home):
    async with using(home, saved(home, "fest", [*FEST[:4], "set faders.project 1"])) as user:
        await user.press(*"5hArt", "enter", "5", "enter", "3", "4", "enter")
        assert len(user.game.lines) == 5
        await user.press("enter")
        assert len(user.game.replay.receipts[-1].move["gives"]) == 2


async def test_a_card_tells_when_an_answer_will_press_its_button(home):
    async with using(home, saved(home, "fest", FEST[:4])) as user:
        await user.press(*"1a6", "enter", "2", "enter")
        assert not user.question.card.is_at_last_field
        await user.press("1")
        assert user.question.card.is_at_last_field
        await user.press("n")
        assert len(user.game.lines) == 5


@pytest.mark.parametrize("keys", [["ctrl+z"], ["ctrl+l", "x", "y"]])
async def test_a_mend_is_framed_and_an_ordinary_receipt_is_not(home, keys):
    async with using(home, saved(home, "fest", FEST[:6])) as user:
        assert "┏" not in user.message
        await user.press(*keys)
        assert user.message.startswith("┏")
        assert (await user.sees()).count("money to 21") == 1


async def test_a_busy_turn_s_receipt_says_where_the_money_comes_from(home):
    async with using(home, saved(home, "fest", [*FEST[:4], "set faders.artist 3"])) as user:
        await user.enter("book punk 4 3 1 2")
        assert "(+2 hype space 1, −4 artist)" in await user.reads()
