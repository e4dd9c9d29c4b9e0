"""What a command changes and reports is decided under the lock, and `box edit` loses no row."""

import subprocess
import sys
from pathlib import Path

import pytest

from companion.store import boxes, files
from companion.store.games import GameFile

BOOKING = "Simone: book punk cost=4 hype=3 stars=1 slot=2"


@pytest.fixture
def meanwhile(game, home, monkeypatch):
    """Lets another hand change the game just before the command gets the lock."""

    def arrange(operation):
        locked = files.locked

        def late(path):
            monkeypatch.setattr(files, "locked", locked)
            GameFile(game, home).change(operation)
            return locked(path)

        monkeypatch.setattr(files, "locked", late)

    return arrange


@pytest.mark.parametrize("how", [["--delete"], ["Janis: gain money:1"], ["Janis: gain money:1", "--insert"]])
def test_expect_refuses_when_another_move_has_taken_the_place(cli, game, home, meanwhile, how):
    meanwhile(lambda each: each.edit(1, "Tarja: gain money:3", insert=True))
    refused = cli("edit", game, 1, *how, "--expect", "Janis: collect", "--json")
    assert (refused.status, refused.data["code"]) == (1, "refused")
    assert GameFile(game, home).game.lines == ("Tarja: gain money:3", "Janis: collect")


@pytest.mark.parametrize(
    ("expected", "status"),
    [
        (BOOKING, 0),
        ("  simone :  BOOK Punk slot=2 stars = 1 hype=3 cost=4  # the first", 0),
        (BOOKING.replace("cost=4", "cost=5"), 1),
        (BOOKING.replace("Simone", "Tarja"), 1),
        (BOOKING.removeprefix("Simone: "), 1),
        (f"{BOOKING}; collect", 1),
        ('"', 1),
        ("", 1),
    ],
)
def test_expect_takes_any_spelling_of_the_move_and_no_other_move(cli, game, expected, status):
    assert cli("move", game, BOOKING).status == 0
    assert cli("edit", game, 2, "--delete", "--expect", expected, "--dry-run").status == status
    assert cli("edit", game, 2, "--delete", "--expect", expected).status == status


def test_expect_refuses_a_move_that_has_gone(cli, game):
    assert cli("edit", game, 2, "--delete", "--expect", BOOKING).status == 1


def test_expect_on_lines_written_by_hand(cli, game):
    game.write_text(game.read_text("utf-8").replace('"Janis: collect"', '"collect", "rok  on"'), "utf-8")
    assert cli("edit", game, 2, "--delete", "--expect", "rok on").status == 0
    assert cli("edit", game, 1, "--delete", "--expect", "Janis: collect").status == 0


@pytest.mark.parametrize("command", [["undo"], ["edit", 2, "--delete"]])
def test_a_report_tells_only_of_the_commands_own_change(cli, game, meanwhile, command):
    meanwhile(lambda each: each.enter(["Tarja: gain money:3"]))
    assert cli(command[0], game, *command[1:], "--json").data["differences"] == ["Tarja -3 money"]


@pytest.fixture
def edit_box(cli, home, monkeypatch):
    """Runs `box edit` with an editor that replaces text, while a game answers rows."""

    def run(old="", new="", answers=None):
        def editor(words, **options):
            draft = Path(words[-1])
            draft.write_text(draft.read_text("utf-8").replace(old, new), "utf-8")
            boxes.change_box(home, "fest", lambda box: box.with_rows(answers or {}))

        monkeypatch.setattr(subprocess, "run", editor)
        return cli("box", "edit", "fest")

    cli("box", "set", "fest", "master", 5)
    cli("box", "set", "fest", "setup.1.money", 20)
    return run


def is_saved(done, home):
    """Return whether the command's output names the box's file, as it does after saving it."""
    return str(home.box("fest")) in done.out


def rows(home):
    return boxes.users_box(home, "fest").rows


def test_rows_answered_while_the_editor_was_open_stay(edit_box, home):
    assert is_saved(edit_box("master = 5", "", {("setup", "1", "money"): 21, ("setup", "2", "money"): 22}), home)
    assert rows(home) == {("setup", "1", "money"): 21, ("setup", "2", "money"): 22}


def test_a_row_changed_on_both_sides_stops_the_save_once(edit_box, home, wording):
    stopped = edit_box("master = 5", "master = 6", {("master",): 7, ("setup", "2", "money"): 22})
    assert (stopped.status, rows(home)["master",]) == (2, 7)
    wording(stopped.err)
    assert is_saved(edit_box(), home)
    assert rows(home) == {("master",): 6, ("setup", "1", "money"): 20, ("setup", "2", "money"): 22}


def test_the_same_change_on_both_sides_is_no_conflict(edit_box, home):
    assert (edit_box("master = 5", "master = 6", {("master",): 6}).status, rows(home)["master",]) == (0, 6)


def test_an_editor_that_returns_before_the_edit(cli, edit_box, home):
    early = edit_box()
    assert (early.status, is_saved(early, home)) == (0, False)
    draft = home.box("fest").with_suffix(".draft.toml")
    draft.write_text(draft.read_text().replace("master = 5", "master = 6"))
    cli("box", "set", "fest", "setup.1.money", 21)
    assert is_saved(edit_box(), home)
    assert rows(home) == {("master",): 6, ("setup", "1", "money"): 21}


def test_a_draft_that_was_never_edited_is_made_afresh(cli, edit_box, home):
    edit_box()
    cli("box", "set", "fest", "master", 8)
    edit_box("master = 8", "master = 9")
    assert rows(home)["master",] == 9


def test_at_a_terminal_the_command_waits_for_an_editor_that_returned_early(edit_box, home, monkeypatch):
    class Terminal:
        closed = False

        def isatty(self):
            return True

        def readline(self):
            draft = home.box("fest").with_suffix(".draft.toml")
            draft.write_text(draft.read_text().replace("master = 5", "master = 6"))

    monkeypatch.setattr(sys, "stdin", Terminal())
    monkeypatch.setattr("companion.cli.user_files._TOO_QUICK_SECONDS", 9_999)
    assert (is_saved(edit_box(), home), rows(home)["master",]) == (True, 6)


def test_a_damaged_box_is_mended_in_the_editor(cli, home, monkeypatch):
    home.box("fest").parent.mkdir(parents=True)
    home.box("fest").write_text("master = [")
    monkeypatch.setattr(subprocess, "run", lambda words, **options: Path(words[-1]).write_text("master = 4"))
    assert (cli("box", "edit", "fest").status, rows(home)) == (0, {("master",): 4})


def test_a_window_that_saves_an_older_draft_drops_no_later_answer(cli, edit_box, home):
    edit_box()
    draft = home.box("fest").with_suffix(".draft.toml")
    in_the_window = draft.read_text()
    cli("box", "set", "fest", "setup.1.money", 17)
    edit_box()
    draft.write_text(in_the_window.replace("master = 5", "master = 8"))
    assert is_saved(edit_box(), home)
    assert rows(home) == {("master",): 8, ("setup", "1", "money"): 17}
    assert not list(draft.parent.glob("*draft*"))
