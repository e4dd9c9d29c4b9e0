"""The keys of the log, the box, the history and the recap; another terminal; and a fault."""

import asyncio

import pytest

from companion.store.boxes import users_box
from tests.app.driver import using
from tests.app.scenes import HYPE_ROW
from tests.conversation.saved_games import FEST, HAIR, TURNS, saved, stored


async def test_the_logs_keys_change_a_move_and_show_the_table_then_and_go_back_to_it(home):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+l", "up", "up", "c", "2", "2", "enter", "y")
        await user.press("t")
        assert user.figures("money") == [20, 17, 24]
        assert "Janis 18" in await user.reads()
        await user.press("u", "y")
        assert len(user.game.lines) == 1
        await user.press("ctrl+z")
        assert len(user.game.lines) == 3
        await user.press("ctrl+y")
        assert len(user.game.lines) == 1


async def test_a_jump_in_the_log_also_shows_the_move_before(home):
    async with using(home, saved(home, "fest", FEST[:45])) as user:
        await user.press("ctrl+l")
        await user.paint()
        for number in (4, 25):
            await user.enter(str(number))
            await user.paint()
            view = user.app.screen.view
            assert (view.top, view.body.at) == (number - 2, number - 1)


async def test_the_logs_keys_delete_and_insert_a_move(home, snapshot):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+l", "up", "x")
        assert user.question.detail == snapshot
        await user.press("y")
        assert user.page.headline.aside == snapshot
        await user.press("i", "4", "y")
        assert user.game.lines[1:] == ("Simone: collect", "Tarja: stage 1")


async def test_one_key_amends_the_last_turn_and_another_opens_the_box(home):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+r", "1", "3", "y")
        assert user.game.lines[-1] == "Tarja: stage 3"
        await user.press("ctrl+b", *["down"] * 14, "enter", "down", *"30", "enter")
        assert user.figures("money")[0] == 27
        await user.press("escape", "ctrl+z")
        assert (user.figures("money")[0], user.game.lines[-1]) == (17, "Tarja: stage 3")


async def test_a_piece_shows_how_to_type_a_benefit_and_a_slip_does_not_linger(home):
    async with using(home) as user:
        await user.press("9", "1", "2")
        await user.click_tagged(user.app.screen.view, row=HYPE_ROW)
        await user.press("enter", "3", "enter")
        assert "money:2" in await user.sees()
        await user.enter("money=2")
        assert "money=2" in user.message
        await user.enter("money:2 nothing hype:1")
        assert not user.message
    assert users_box(home, "fest").data["hype"] == ["money:2", "-", "hype:1"]


async def test_the_historys_keys_copy_delete_restore_export_and_count(home):
    saved(home, "fest", FEST)
    (home.games / "cut.toml").write_text("game = ")
    async with using(home) as user:
        assert "cut.toml" in await user.sees()
        await user.press("8")
        assert user.place == "history" and "Simone" in await user.sees()
        await user.press("+")
        assert len(home.saved()) == 3
        await user.press("x")
        assert len(home.saved()) == 3
        await user.press("y")
        assert len(home.saved()) == 2
        await user.press("t", "enter", "t", "e", "s")
        assert len(home.saved()) == 3
        assert "Simone" in await user.sees()
    assert (home.root / "keepsakes" / "games.csv").exists()


async def test_text_begun_before_another_move_does_not_go_to_the_next_player_unasked(home, cli, snapshot):
    file = saved(home, "fest")
    async with using(home, file) as user:
        await user.press(*"stage 1")
        cli("move", file.path, "collect")
        user.poll()
        await user.press("enter")
        assert user.message == snapshot
        assert user.game.lines == ("Janis: collect",)
        await user.press("enter")
        assert user.game.lines == ("Janis: collect", "Simone: stage 1")


async def test_a_move_from_another_terminal_appears_with_no_key_pressed(home, cli, monkeypatch):
    monkeypatch.setattr("companion.app.app._POLL_SECONDS", 0.05)
    file = saved(home, "fest")
    async with using(home, file) as user, asyncio.timeout(30):
        cli("move", file.path, "collect")
        while user.question.step != "turn Simone":
            await asyncio.sleep(0.05)


async def test_an_unexpected_error_says_how_to_resume(home, monkeypatch, capsys, tmp_path):
    file = saved(home, "fest")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("companion.conversation.mend.match.MatchPlace.blocks", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        async with using(home, file) as user:
            await user.enter("collect")
            monkeypatch.setattr("companion.app.app._LONGEST_WAIT_SECONDS", 0.1)  # for a key that is never done with
            await user.press("ctrl+t")
    assert f'companion play "{file.path}"' in user.app.exit_message()
    assert "Traceback" not in capsys.readouterr().err
    assert "ZeroDivisionError" in next(tmp_path.glob("*.log")).read_text()
    assert stored(file, home) == ("Janis: collect",)


async def test_the_recap_is_kept_as_a_page_and_offers_a_code(home):
    file = saved(home, "hair", HAIR)
    async with using(home, file) as user:
        await user.press("2", "w", "n", "s")
        assert user.place == "code" and "80×24" in await user.reads()
        await user.resize(160, 70)
        assert "▄" * 60 in await user.sees()
    assert "Lita" in (home.root / "keepsakes" / f"{file.path.stem}.html").read_text(encoding="utf-8")


async def test_a_figure_begun_for_one_band_is_not_booked_for_another(home, cli):
    file = saved(home, "hair", depth="check")
    async with using(home, file) as user:
        await user.press("right", "down", *"50")
        cli("move", file.path, "next")
        user.poll()
        await user.press("enter")
        assert user.page.draft.why == "withdrawn"
        assert (user.game.lines, user.prompt.line.value) == (("next",), "50")


async def test_another_terminals_move_is_told_above_a_forms_preview(home, snapshot, cli):
    file = saved(home, "fest")
    async with using(home, file) as user:
        await user.press("2", "1")
        cli("move", file.path, "Tarja: gain money:2")
        user.poll()
        await user.wait()
        assert user.message == snapshot
        await user.press("n")
        assert user.game.lines[-1] == "Janis: stage 1"


async def test_the_letter_beside_a_latest_game_resumes_it(home):
    saved(home, "fest")
    async with using(home) as user:
        await user.press("r")
        assert user.place == "table"
