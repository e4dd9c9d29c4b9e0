"""Entering moves at the table, typed and guided."""

import statistics

import pytest

from benchmarks.keys import play, totals
from companion.store.boxes import users_box
from companion.store.games import GameFile
from companion.store.home import Home
from tests.app.driver import using
from tests.app.scenes import FEST, HAIR, saved


def money(user):
    return [player["money"] for player in user.game.view()["players"]]


@pytest.mark.parametrize(("game", "most"), [("fest", 8), ("hair", 5)])
async def test_a_sample_game_gives_its_figures_in_few_keys_and_the_same_with_an_enter_out_of_habit(
    tmp_path, game, most
):
    turns, played, presses = await play(game, Home(tmp_path / "plain"))
    got, expected = totals(game, played)
    assert got == expected
    assert statistics.median(turns) <= most
    _, by_habit, more_presses = await play(game, Home(tmp_path / "habit"), habit=True)
    assert (by_habit.lines, by_habit.view()) == (played.lines, played.view())
    assert more_presses > presses + len(turns)


async def test_a_sample_game_played_with_the_mouse_gives_its_figures(home):
    _, played, _ = await play("fest", home, mouse=True)
    got, expected = totals("fest", played)
    assert got == expected


async def test_a_typed_move_is_previewed_then_saved(home):
    file = saved(home, "fest")
    async with using(home, file) as user:
        await user.press(*"bo pu 4 3 1 2")
        assert "Janis pays 4" in await user.sees()
        assert GameFile(file.path, home).game.lines == ()
        await user.press("enter")
    assert GameFile(file.path, home).game.lines == ("Janis: book punk cost=4 hype=3 stars=1 slot=2 board=1",)


async def test_keys_that_arrive_in_one_burst_keep_their_order(home):
    from textual import events

    async with using(home, saved(home, "fest")) as user:
        for key in [*"collect", "enter", *"stagg", "backspace", *"e", "space", "2", "enter"]:
            user.app.post_message(events.Key(key, {"space": " "}.get(key, key if len(key) == 1 else None)))
        await user.sees()
        assert user.game.lines == ("Janis: collect", "Simone: stage 2")


async def test_tab_completes_a_word(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press(*"bui", "tab", *"con", "tab", *"co", "tab")
        assert user.prompt.line.value == "build consumable cost="


async def test_a_refusal_leads_to_its_rule_and_can_be_forced(home):
    async with using(home, saved(home, "fest")) as user:
        await user.enter("book punk 4 3 1 4")
        assert "Slot 4 is locked" in await user.sees()
        await user.press("ctrl+g")
        assert "Lineup" in await user.sees()
        await user.press("escape")
        await user.click("force it")
        assert user.game.lines[0].startswith("! Janis: book punk")


async def test_the_next_move_types_over_a_refused_one(home):
    async with using(home, saved(home, "fest")) as user:
        await user.enter("build wc 40", "collect")
        assert user.game.lines == ("Janis: collect",)


async def test_only_open_slots_and_affordable_costs_are_offered(home):
    async with using(home, saved(home, "fest", ["Janis: set money 3; set lineups.1.1 rock"])) as user:
        await user.press("3", "1")
        assert [option.label for option in user.step.options] == ["0", "1", "2", "3", "more…"]
        await user.press("3", "enter", "1")
        assert [option.key for option in user.step.options] == ["2", "3"]


async def test_escape_goes_back_one_step(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("1", "1", "escape", "2", "5", "enter", "n", "n")
        assert user.game.lines == ("Janis: build water cost=5",)


async def test_bookkeeping_between_turns_asks_whose_it_is(home):
    async with using(home, saved(home, "fest", ["stage 1"])) as user:
        await user.enter("gain money:5")
        await user.click("Janis")
        assert money(user)[0] == 25


async def test_the_others_are_asked_for_their_discards(home):
    async with using(home, saved(home, "fest", ["sell 0"])) as user:
        assert "Simone, discard how many projects" in await user.sees()
        await user.enter("0", "1")
        assert money(user) == [20, 21, 26]


async def test_an_empty_box_is_asked_once_and_the_move_goes_on(home):
    async with using(home, saved(home, "fest", players=("Ann", "Bo"), empty_box=True)) as user:
        await user.enter("build wc 5")
        for start in ("20", "21"):
            await user.press(*start, "enter", "1", "1", "enter", "y")
        await user.enter("money:2 - -", "")
        assert money(user) == [17, 21]
    assert users_box(home, "fest").data["faders"]["2"]["construction"] == ["money:2", "-", "-"]
    async with using(home, saved(home, "fest", players=("Cy", "Di"), empty_box=True)) as user:
        await user.enter("build wc 6")
        assert money(user) == [16, 21]


async def test_a_row_is_built_with_the_benefit_picker_or_taken_from_its_like(home):
    async with using(home) as user:
        await user.press("9", "1", "2")
        await user.click("The hype track")
        await user.press("enter", "1", "2", "enter", "-", "3", "1", "enter", "/", "4", "1", "enter", ".", "y")
        await user.click("The amenities VP")
        await user.press("enter")
        await user.enter("0 2 4", "")
        await user.click("The attendance VP")
        await user.press("enter", "=", "y")
    box = users_box(home, "fest").data
    assert box["hype"] == ["money:2", "-", "amenities:1/attendance:1"]
    assert box["tracks"]["attendance"]["vp"] == [0, 2, 4]


async def test_a_named_tile_is_picked_by_name_in_a_later_game(home):
    async with using(home, saved(home, "fest")) as user:
        await user.enter('book punk 6 3 1 1 name="Orange Day"')
    async with using(home, saved(home, "fest")) as user:
        await user.press("3", "1", "2", "y")
        assert user.game.lines == ('Janis: book punk cost=6 hype=3 stars=1 slot=2 board=1 name="Orange Day"',)


async def test_the_score_is_hidden_until_asked_and_the_end_has_a_checklist(home):
    async with using(home, saved(home, "fest", FEST[:46])) as user:
        assert "TOTAL" not in await user.sees()
        assert "Checklist" in await user.sees()
        await user.press("1")
        await user.enter(*"331", *"101")
        await user.press(*"1111")
        assert "TOTAL" in await user.sees()
        await user.press("=")
        assert "play at the same time" in await user.sees()
        await user.press("1", "y")
        assert "wins" not in await user.sees()
        await user.press("x")
        assert "Simone wins by 12 VP" in await user.sees()


async def test_an_unknown_show_is_asked_for_in_one_form(home):
    async with using(home, saved(home, "hair", HAIR[:9])) as user:
        await user.enter("show roxy 5 pay")
        await user.press("1", *"50", "enter", "0", "enter", "2", "enter", "1", "7", "enter", *"11", "enter")
        await user.enter("awesome:1 awesome:3 awesome:4")
        await user.press("-")
        assert "KICKED ASS!" in await user.sees()
        await user.press("y")
        axl = user.game.view()["players"][0]
        assert (axl["awesome"], axl["volume"]) == (1 + 3, 0)  # 5 + ROCK 2 rocks, as the headliner


async def test_the_dice_spaces_may_be_declined(home):
    bands = [f"{name}: band 4 4 4" for name in ("Axl", "Lita", "Joan")]
    async with using(home, saved(home, "hair", [*bands, "practice 1"], empty_box=True)) as user:
        await user.enter("practice 1")
        await user.press("-", "enter", "-", "enter", "-", "enter", "-", "enter", "y")
        await user.enter("practice 1", "practice 1")
        assert len(user.game.view()["dice"]["practice"]) == 4


async def test_a_round_starts_with_the_sixes_and_the_tuck_and_books_each_drama_card(home):
    async with using(home, saved(home, "hair", HAIR[:29])) as user:
        assert "three 6s" in await user.sees()
        await user.press("1", "0", "3")
        assert user.game.lines[-2:] == ("Axl: beast", "Lita: tuck print")
    async with using(home, saved(home, "hair", HAIR[:24])) as user:
        await user.press("2", "3", "2", "enter", "3")
        assert user.game.lines[-3:] == ("Axl: drama suffered", "Axl: lose volume:2", "Lita: emergency")


async def test_the_round_pauses_when_groupies_could_change_the_result(home):
    lines = [*HAIR[:24], "Axl: set awesome 29; set fans 250; set kickass yes; set groupies 1", "next", "take fans"]
    async with using(home, saved(home, "hair", lines)) as user:
        assert "Last Groupies?" in await user.sees()
        await user.press("1", "1")
        assert "Axl signs the Record Deal" in await user.sees()
        assert user.game.result.winners == ("Axl",)


async def test_resizing_keeps_a_half_entered_move_and_a_small_window_says_so(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("1", "1", "7")
        await user.resize(60, 18)
        assert "too small" in await user.sees()
        await user.resize(200, 50)
        await user.press("enter", "n", "n")
        assert user.game.lines == ("Janis: build wc cost=7",)


@pytest.mark.parametrize("game", ["fest", "hair"])
async def test_the_demo_is_labelled_and_touches_no_file_of_the_user(home, game):
    async with using(home, demo=game) as user:
        await user.press("ctrl+z")
        assert "INVENTED" in await user.sees()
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
