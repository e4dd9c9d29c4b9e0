"""Changing the past, matching the table, and faults."""

import errno
import os

import pytest

from companion.store.games import GameFile
from companion.store.history import history
from tests.app.driver import using
from tests.app.scenes import FEST, HAIR, saved

TURNS = ["build wc 5", "build water 6", "stage 1"]


def money(user):
    return [player["money"] for player in user.game.view()["players"]]


async def test_an_old_move_is_changed_in_its_form_after_the_difference_is_shown(home):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+l", "up", "up", "c", "2")
        await user.enter("2", "")
        assert "Janis +3 money" in await user.sees()
        assert money(user) == [17, 17, 24]
        await user.press("enter")
        assert money(user) == [20, 17, 24]
        await user.sees()
        await user.press("ctrl+z")
        assert money(user) == [17, 17, 24]


async def test_a_deletion_names_the_move_that_it_flags(home):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+l", "up", "d")
        assert "Flags move 2 then, 'Tarja: stage 1': It is Simone's turn" in await user.reads()
        await user.press("y")
        assert "1 flagged" in await user.sees()
        await user.press("i", "4", "y", "y")
        assert user.game.lines[1:] == ("Simone: collect", "Tarja: stage 1")
        assert user.game.replay.flagged == []


async def test_the_log_shows_the_table_as_it_was_and_goes_back_to_it(home):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+l", "up", "up", "t")
        assert "Janis      15" in await user.sees()
        await user.press("u", "y")
        assert len(user.game.lines) == 1
        await user.press("ctrl+z")
        assert len(user.game.lines) == 3


async def test_one_key_amends_the_last_turn(home):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+r", "1", "3", "y", "y")
        assert user.game.lines[-1] == "Tarja: stage 3"


@pytest.mark.parametrize(("game", "lines"), [("fest", FEST), ("hair", HAIR[:70])])
async def test_every_field_of_every_kind_of_move_can_be_opened(home, game, lines):
    from companion.core.moves import Field
    from companion.guide import forms
    from companion.guide.steps import Walk

    played = saved(home, game, lines).game
    for number, receipt in enumerate(played.replay.receipts, 1):
        walk = Walk(lambda: forms.amend(played.table_before(number), receipt.move))  # noqa: B023
        for option in [each for each in walk.step.options if isinstance(each.value, Field)]:
            walk.answer(option.value)
            assert walk.step.options or walk.step.read
            walk.back()
        walk.answer(walk.step.options[0].value)
        assert walk.result == receipt.line


async def test_matching_the_table_takes_printed_values(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("ctrl+t", "right")
        await user.enter("33")
        await user.press(*["down"] * 5)
        await user.enter("8")
        simone = user.game.view()["players"][1]
        assert (simone["money"], simone["attendance"], simone["mud"]) == (33, 6, False)


async def test_a_box_row_changes_mid_game_and_is_undone(home):
    async with using(home, saved(home, "fest", TURNS)) as user:
        await user.press("ctrl+b", "enter", "1", *"30", "enter", "y")
        assert "Janis +10 money" in await user.sees()
        await user.press("y")
        assert money(user)[0] == 27
        await user.press("ctrl+z")
        assert money(user)[0] == 17


async def test_a_move_from_another_terminal_appears(home, cli):
    file = saved(home, "fest")
    async with using(home, file) as user:
        cli("move", file.path, "collect")
        user.poll()
        assert "From another terminal" in await user.sees()
        cli("move", file.path, "stage 1")
        await user.enter("Tarja: stage 2")
    assert GameFile(file.path, home).game.lines == ("Janis: collect", "Simone: stage 1", "Tarja: stage 2")


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_after_a_full_disk_the_move_is_tried_again_or_saved_elsewhere(home, tmp_path, monkeypatch, elsewhere):
    file = saved(home, "fest")
    old, before = file.path, file.path.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with using(home, file) as user:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await user.enter("collect")
        assert "No space left" in await user.reads()
        assert old.read_bytes() == before
        await user.press("n" if elsewhere else "y")
        await user.enter(*[str(tmp_path / "spare.toml")] * elsewhere)
    assert GameFile(tmp_path / "spare.toml" if elsewhere else old, home).game.lines == ("Janis: collect",)


async def test_an_unexpected_error_says_how_to_resume(home, monkeypatch, capsys, tmp_path):
    file = saved(home, "fest")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("companion.conversation.places.match.MatchPlace.board", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        async with using(home, file) as user:
            await user.enter("collect")
            await user.press("ctrl+t")
    assert f'companion play "{file.path}"' in user.app.farewell
    assert "Traceback" not in capsys.readouterr().err
    assert "ZeroDivisionError" in next(tmp_path.glob("*.log")).read_text()
    assert GameFile(file.path, home).game.lines == ("Janis: collect",)


async def test_history_lists_past_a_damaged_file_and_copies_deletes_and_restores(home):
    saved(home, "fest", FEST)
    (home.games / "cut.toml").write_text("game = ")
    async with using(home) as user:
        assert "cut.toml cannot be read" in await user.sees()
        await user.press("8")
        assert "Simone won" in await user.sees()
        await user.press("c")
        assert len(history(home)) == 3
        await user.press("d")
        assert len(history(home)) == 2
        await user.press("t", "enter", "enter", "t", "e", "s")
        assert len(history(home)) == 3
        assert "Simone" in await user.sees()
    assert (home.root / "keepsakes" / "games.csv").read_text(encoding="utf-8-sig").count("\nfest,") == 3


async def test_the_recap_is_kept_as_a_page_and_offers_a_code(home):
    file = saved(home, "hair", HAIR)
    async with using(home, file) as user:
        await user.press("2", "w", "n", "q")
        assert "Make the text smaller" in await user.reads()
        await user.resize(160, 70)
        assert "▄" * 60 in await user.sees()
    assert "Lita" in (home.root / "keepsakes" / f"{file.path.stem}.html").read_text(encoding="utf-8")
