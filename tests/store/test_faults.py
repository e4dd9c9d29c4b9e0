"""Whatever goes wrong around a game, its file is the old one or the new one."""

import errno
import os
import sys
import time
import tomllib
from itertools import count
from pathlib import Path

import pytest

from companion.cli.main import run
from companion.core import limits
from companion.core.errors import Unreadable, Unwritable
from companion.store import files, toml_files
from companion.store.games import GameFile
from companion.store.index import index
from companion.store.recent import latest_game
from tests.processes import PROCESSES, exit_status, start
from tests.support import EXAMPLES

REAL_FSYNC = os.fsync


def die_at_a_step_of_a_save(path, home, step):
    """The steps are the calls that reach the disk."""
    saved, steps = GameFile(path, home), count(1)

    def watch(frame, event, function):
        if event != "c_return" or function.__name__ not in ("unlink", "write", "fsync", "replace"):
            return
        if type(function.__self__).__name__ in ("module", "BufferedWriter") and next(steps) == step:
            os._exit(9)

    os.fsync = REAL_FSYNC
    sys.setprofile(watch)
    saved.change(lambda game: game.enter(["Tarja: gain money:1"]))


def enter_twelve_moves(path, name, both_ready):
    both_ready.wait(timeout=60)
    sys.exit(max(run(["move", str(path), f"{name}: gain money:1"]) for _ in range(12)))


def fails(code):
    def failing(*arguments, **options):
        raise OSError(code, os.strerror(code))

    return failing


def rewrite(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_process_that_dies_at_any_step_of_a_save_leaves_a_whole_game(cli, game, home, money):
    before, outcomes = game.read_bytes(), []
    for step in range(1, 20):
        game.write_bytes(before)
        status = exit_status(start(die_at_a_step_of_a_save, game, home, step))
        outcomes.append((status, money(game)[2]))
        assert cli("move", game, "collect").status == 0  # neither the lock nor a draft is in the way
        if status == 0:
            break
    assert list(dict.fromkeys(outcomes)) == [(9, 24), (9, 25), (0, 25)]


def test_two_processes_on_one_game_lose_nothing(game, money):
    both_ready = PROCESSES.Barrier(2)
    both = [start(enter_twelve_moves, game, name, both_ready) for name in ("Janis", "Tarja")]
    assert [exit_status(process) for process in both] == [0, 0]
    assert money(game) == [25 + 12, 23, 24 + 12]


def test_an_open_game_takes_in_the_moves_of_another_process(cli, game, home):
    saved = GameFile(game, home)
    assert not saved.refresh()
    cli("move", game, "collect")
    assert saved.change(lambda game: game.enter(["collect"])).lines[1:] == ("Simone: collect", "Tarja: collect")
    cli("undo", game)
    assert saved.refresh()
    assert len(saved.game.lines) == 2


def test_a_lock_that_is_never_freed_is_an_error(cli, game, monkeypatch):
    monkeypatch.setattr(files, "_LOCK_SECONDS", 0)
    with files.locked(game):
        assert cli("move", game, "collect", "--json").data["code"] == "unwritable"
        assert cli("show", game).status == 0


@pytest.mark.parametrize(
    ("owner", "name", "code"),
    [(os, "fsync", errno.ENOSPC), (Path, "replace", errno.EACCES), (os, "open", errno.EROFS)],
    ids=["full disk", "no rename", "read-only folder"],
)
def test_a_failed_save_says_why_and_can_be_tried_again(cli, game, money, monkeypatch, owner, name, code):
    before = game.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, fails(code))
        patch.setattr(time, "sleep", lambda seconds: None)
        failed = cli("move", game, "collect", "--json")
    assert (failed.status, failed.out, failed.data["code"]) == (2, "", "unwritable")
    assert os.strerror(code) in failed.data["message"]
    assert game.read_bytes() == before
    assert not list(game.parent.glob("*.tmp"))
    cli("move", game, "collect")
    assert money(game) == [27, 30, 26]  # Simone collects 5, and 2 from the fader's second space


def test_a_read_only_file_is_not_replaced(cli, game, monkeypatch):
    before = game.read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    failed = cli("move", game, "collect", "--json").data
    assert (failed["code"], "read-only" in failed["message"]) == ("unwritable", True)
    assert game.read_bytes() == before


def test_after_a_failed_save_the_game_goes_on_elsewhere(game, home, money, monkeypatch, tmp_path):
    saved = GameFile(game, home)
    with monkeypatch.context() as patch, pytest.raises(Unwritable):
        patch.setattr(os, "fsync", fails(errno.ENOSPC))
        saved.change(lambda game: game.enter(["Janis: gain money:9"]))
    with pytest.raises(Unwritable, match=game.name):
        saved.save_as(game)
    saved.save_as(tmp_path / "other.toml")
    saved.change(lambda game: game.enter(["Janis: gain money:1"]))
    assert (money(game)[0], money(tmp_path / "other.toml")[0]) == (25, 26)


DAMAGE = {
    "empty": lambda raw: b"",
    "cut off": lambda raw: raw[: raw.index(b"[box.lineups.3]")],
    "newer": lambda raw: raw.replace(b"format = 1", b"format = 99"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_is_named_and_never_overwritten(cli, game, damage):
    game.write_bytes(raw := DAMAGE[damage](game.read_bytes()))
    for command in (
        ("move", game, "collect"),
        ("undo", game),
        ("edit", game, 1, "--delete"),
        ("box", "set", "fest", "master", 4, "--file", game),
    ):
        failed = cli(*command)
        assert (failed.status, damage in failed.err, game.name in failed.err) == (2, True, True)
    assert cli("new", "hair", "Axl", "Lita", "--file", game).status == 2
    assert cli("box", "export", "fest", game).status == (2 if raw else 0)
    assert not raw or game.read_bytes() == raw


def test_a_file_cut_off_anywhere_is_never_read_as_a_shorter_game(game):
    raw = game.read_bytes().rstrip()
    for length in range(len(raw)):
        with pytest.raises(Unreadable, match=r"cut off|empty"):
            toml_files.parse(raw[:length], game)


def test_damaged_files_hide_no_others(cli, home):
    whole = Path(cli("new", "hair", "Axl", "Lita").out.strip())
    for name, damage in DAMAGE.items():
        (home.games / f"{name}.toml").write_bytes(damage(whole.read_bytes() + b"[box.lineups.3]")[:-20])
    (home.games / "folder.toml").mkdir()
    os.utime(whole, (1, 1))
    assert latest_game(home) == whole
    assert sorted(saved.path.stem for saved in index(home).damaged) == sorted(DAMAGE)


@pytest.mark.parametrize("text", ["", "master = [", 'format = 99\ngame = "fest"'])
def test_a_damaged_box_is_not_overwritten_and_stops_no_move(cli, game, home, text):
    home.box("fest").parent.mkdir(parents=True)
    home.box("fest").write_text(text)
    assert cli("box", "set", "fest", "master", 4).status == 2
    assert cli("move", game, "project food cost=1").status == 0
    assert home.box("fest").read_text() == text


def test_an_import_keeps_a_damaged_box_and_leaves_a_newer_one_alone(cli, home):
    home.box("fest").parent.mkdir(parents=True)
    home.box("fest").write_text("master = [")
    kept = cli("box", "import", EXAMPLES / "fest-box.toml", "--json").data["kept"]
    assert Path(kept).read_text() == "master = ["
    home.box("fest").write_text("format = 99")
    assert cli("box", "import", EXAMPLES / "fest-box.toml").status == 2
    assert home.box("fest").read_text() == "format = 99"


def test_unknown_keys_survive_a_save(cli, game):
    rewrite(game, "depth =", 'memo = "at Jo\'s"\nwhen = 2026-01-02\ndepth =')
    rewrite(game, "[rules]\n", "[snacks]\ncrisps = [1, {salt = true}]\n[result]\nphoto = 1\n[rules]\nbeer = 2\n")
    rewrite(game, "[box]\n", '[box]\nname = "mine"\n')
    rewrite(game, "[box.lineups.1]\n", '[box.lineups.1]\ncolour = "red"\n')
    assert cli("box", "set", "fest", "lineups.1.hype", 1, 1, 2, 2, "--file", game).status == 0
    saved = tomllib.loads(game.read_text(encoding="utf-8"))
    assert (saved["memo"], str(saved["when"]), saved["rules"]["beer"]) == ("at Jo's", "2026-01-02", 2)
    assert (saved["snacks"], saved["result"]) == ({"crisps": [1, {"salt": True}]}, {"photo": 1})
    assert (saved["box"]["name"], saved["box"]["lineups"]["1"]["colour"]) == ("mine", "red")


def test_a_stored_result_that_differs_is_shown_and_kept_until_the_game_changes(cli, tmp_path):
    game = tmp_path / "pad.toml"
    cli("new", "fest", "Janis", "Simone", "--depth", "scorepad", "--file", game)
    cli("box", "set", "fest", "master", 5, "--file", game)
    cli("move", game, "Janis: score venue 9", "Simone: score venue 4", "finish")
    rewrite(game, "total = 9", "total = 11")
    cli("box", "set", "fest", "master", 5, "--file", game)
    shown = cli("show", game, "--json").data
    assert [shown[key]["standings"][0]["total"] for key in ("result", "stored_result")] == [9, 11]
    assert "Janis 11, Simone 4" in cli("show", game).out
    cli("edit", game, 1, "Janis: score venue 8")
    shown = cli("show", game, "--json").data
    assert (shown["stored_result"]["standings"][0]["total"], shown["warnings"]) == (8, [])


@pytest.mark.parametrize(
    "step",
    [
        "what = 3",
        'what = "x"\nmoves = 1\nstart = -1\nremoved = ["junk"]\nadded = []',
        'what = "x"\nmoves = 1\nswaps = [{path = ["box", "master", "x"], old = 1}]',
        'what = "x"\nmoves = 1\nswaps = [{path = ["box", "master"], old = "many"}]',
        'what = "x"\nmoves = 1\nswaps = [{path = ["rules", "clash"]}]',
    ],
)
def test_a_damaged_step_of_undo_is_passed_over(cli, game, step):
    rewrite(game, "\n# end\n", f"\n[[undo]]\n{step}\n# end\n")
    assert cli("undo", game, "--json").data["moves"] == 0


def test_steps_of_undo_give_way_before_the_file_is_full(cli, game, money, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", game.stat().st_size + 600)
    for amount in range(1, 13):
        assert cli("edit", game, 1, f"Janis: gain money:{amount}").status == 0
    cli("undo", game)
    assert money(game)[0] == 20 + 11
