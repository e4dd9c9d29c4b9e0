"""Stray keys beside typed moves, searches and pastes."""

import pytest

from companion.store.boxes import users_box
from tests.app.driver import using
from tests.app.scenes import HYPE_ROW
from tests.conversation.saved_games import HAIR, PAIR, saved

DICE_PHASE = HAIR[:9]
DRAMA = HAIR[:24]
"""Most keys of this menu book a move at once."""


async def test_the_key_after_strays_opens_its_move(home):
    async with using(home, saved(home, "hair", DICE_PHASE)) as user:
        await user.press("2")
        wanted = user.question.step, user.question.line
        for strays in ("y", "b", "a", "yy", "zq~", "b~", "!"):
            await user.press("escape", *strays, "2")
            assert ((user.question.step, user.question.line), user.prompt.line.value) == (wanted, ""), strays


@pytest.mark.parametrize("how", ["press", "burst"])
async def test_a_mistyped_move_picks_nothing(home, how):
    slips = ["song3", "sogn 3", "snog3", "zzz 3", "z 3", "xong 3", "Kita: song 3", "s3ng 1", "s0ng 1", "pr1nt", "c3 3"]
    async with using(home, saved(home, "hair", DRAMA)) as user:
        for slip in slips:
            await getattr(user, how)(*slip, "enter")
            assert (len(user.game.lines), user.question.is_in_form) == (len(DRAMA), False), slip
        await user.press("3")
        assert len(user.game.lines) == len(DRAMA) + 1


@pytest.mark.parametrize("after", ["enter", "."])
async def test_a_key_that_books_counts_after_a_letter_that_began_a_move(home, after):
    async with using(home, saved(home, "hair", DRAMA)) as user:
        await user.press("b", "3", after)
        assert (len(user.game.lines), user.question.is_in_form) == (len(DRAMA) + 1, after == ".")


async def test_a_stray_before_a_typed_move_leaves_the_move_whole(home):
    async with using(home, saved(home, "fest")) as user:
        await user.enter("zstage 2")
        assert user.game.lines == ("Janis: stage 2",)


@pytest.mark.parametrize(
    ("keys", "is_booked"),
    [("1200y", True), ("zqy", True), ("playy", True), ("money", False), ("buy 7", False), ("Simone: pay", False)],
)
async def test_a_yes_counts_after_strays_but_not_inside_a_word(home, keys, is_booked):
    async with using(home, saved(home, "fest")) as user:
        await user.press(*"324", "enter", *"32", *keys, "enter")
        assert user.game.lines == (("Janis: book punk cost=4 hype=3 stars=1 slot=2 board=1",) if is_booked else ())


async def test_figures_for_other_cells_do_not_jam_a_yes_or_no(home):
    async with using(home, saved(home, "hair", (), "check", PAIR)) as user:
        await user.enter("225", "11", "22")
        await user.press("y")
        assert user.game.lines == ("Ann: set awesome 225",)


async def test_enter_after_a_dropped_figure_passes_over_no_cell(home):
    async with using(home, saved(home, "hair", (), "check", PAIR)) as user:
        await user.enter("O", "30")
        assert user.game.lines == ("Ann: set awesome 30",)


async def test_a_fader_that_is_spelt_out_moves_once(home):
    async with using(home, saved(home, "fest", depth="faders")) as user:
        await user.enter("project", "construction")
        assert [line.split()[-1] for line in user.game.lines] == ["project", "construction"]


async def test_a_search_that_is_no_answer_itself_marks_its_find(home):
    async with using(home) as user:
        await user.press("9", "1", "2")
        await user.click_tagged(user.app.screen.view, row=HYPE_ROW)
        await user.press("enter", "2", "enter", "-", ".", "m")
        assert user.prompt.chips.at == 0
        await user.press("escape", "escape", *"money:2", "enter")
    assert users_box(home, "fest").data["hype"] == ["-", "money:2"]


async def test_a_paste_is_never_a_key_and_jams_no_list(home):
    saved(home, "fest")
    async with using(home) as user:
        await user.press("8")
        for pasted in ("x", "x\ny\n"):
            await user.paste(pasted)
            assert (user.prompt.line.value, user.question.is_in_form) == ("", False)
        await user.press("enter")
        assert user.place == "table"


async def test_the_first_enter_skips_the_reveal(home):
    async with using(home, saved(home, "fest", ["Ann: score tracks 5", "finish"], "scorepad", PAIR)) as user:
        await user.press("=", "enter")
        assert user.device.page().headline.name == "Ann"


async def test_only_the_projects_cell_takes_letters(home):
    async with using(home, saved(home, "fest", (), "scorepad", PAIR)) as user:
        await user.press("tab", *"z12", "enter")
        while user.question.field != "projects":
            await user.press("down")
        await user.enter("a1 food")
        assert user.game.lines == ("Ann: score lineup.metal 12", "Bob: score projects a1 food")


@pytest.mark.parametrize("stray", "mo")
@pytest.mark.parametrize(("keys", "line"), [([*"-2", "enter"], "Janis: sell 1 fee=-2"), (["n"], "Janis: sell 1")])
async def test_a_stray_before_a_number_costs_neither_its_sign_nor_none(home, stray, keys, line):
    async with using(home, saved(home, "fest", ["set faders.project 1"])) as user:
        await user.press("6", "1", "enter", stray, *keys)
        assert user.game.lines[1:] == (line,)
