"""Every file is replaced whole or not at all, and an open game outlives what happens around it."""

import errno
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.main import run
from companion.core.errors import Fault, Unreadable, Unwritable
from companion.playlog.exports import save_in_data_folder
from companion.store import files, toml_files
from companion.store.games import GameFile
from companion.store.home import keep_preference, preference
from tests.processes import PROCESSES, exit_status, start
from tests.store.test_faults import fails
from tests.support import EXAMPLES

posix = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX limits, devices and pipes.")


def run_on_a_full_disk(words, answer):
    """No file of this process can grow past 40 bytes. Sends back the exit status and the error output."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))
    sys.dont_write_bytecode = True
    sys.stderr = io.StringIO()
    answer.send((run([str(word) for word in words]), sys.stderr.getvalue()))


@posix
@pytest.mark.parametrize("command", ["box export fest", "export csv", "export bgstats", "recap GAME --html"])
def test_an_export_onto_a_full_disk_leaves_the_old_file(cli, game, tmp_path, command):
    (folder := tmp_path / "out").mkdir()
    words = [game if word == "GAME" else word for word in command.split()]
    cli(*words, "-o", old := folder / "old.txt")
    old.write_bytes(before := old.read_bytes() + b"# last week's")
    answers, answer = PROCESSES.Pipe()
    assert exit_status(start(run_on_a_full_disk, [*words, "-o", old], answer)) == 0
    status, said = answers.recv()
    assert (status, os.strerror(errno.EFBIG) in said) == (2, True)
    assert (old.read_bytes(), list(folder.iterdir())) == (before, [old])


def test_exports_the_theme_and_a_draft_on_a_full_disk(cli, home, monkeypatch):
    page = save_in_data_folder(home, "page.html", b"old")
    keep_preference(home, "theme", "nord")
    monkeypatch.setattr(os, "fsync", fails(errno.ENOSPC))
    with pytest.raises(Unwritable, match=os.strerror(errno.ENOSPC)):
        save_in_data_folder(home, "page.html", b"new")
    keep_preference(home, "theme", "gruvbox")
    assert (page.read_bytes(), preference(home, "theme")) == (b"old", "nord")
    assert (cli("box", "edit", "fest").status, list(home.box("fest").parent.iterdir())) == (2, [])


def test_a_preference_is_a_file_of_its_name(home):
    assert preference(home, "theme") is None
    keep_preference(home, "theme", "nord")
    assert (home.root / "theme").read_bytes() == b"nord"
    (home.root / "theme").write_bytes(b"gruvbox\n")
    assert preference(home, "theme") == "gruvbox"
    (home.root / "theme").write_bytes(b"\xff")
    assert preference(home, "theme") is None


def test_an_export_may_be_larger_than_a_game(home):
    assert save_in_data_folder(home, "games.csv", b"a.b," * 1_000_000).stat().st_size == 4_000_000


@posix
def test_an_export_through_a_link_a_pipe_and_standard_output(cli, tmp_path):
    (link := tmp_path / "link").symlink_to(tmp_path / "real.csv")
    cli("export", "csv", "-o", link)
    assert (link.is_symlink(), b"game,date" in (tmp_path / "real.csv").read_bytes()) == (True, True)
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    cli("export", "csv", "-o", pipe)
    assert (b"game,date" in os.read(reader, 999), pipe.is_fifo()) == (True, True)
    os.close(reader)
    (log := tmp_path / "log").write_bytes(b"before\n")
    with log.open("ab") as appended:
        subprocess.run([sys.executable, "-m", "companion", "export", "csv", "-o", "/dev/stdout"], stdout=appended)
    assert log.read_bytes().startswith(b"before\n\xef\xbb\xbfgame,date")


def test_an_answer_is_the_games_even_if_the_users_box_cannot_be_saved(cli, home, monkeypatch):
    path = Path(cli("new", "fest", "Ann", "Bob", "--faders-only").out.strip())
    saved, write = GameFile(path, home), toml_files.write
    monkeypatch.setattr(toml_files, "write", lambda to, raw: write(to if to == path else path / "no", raw))
    assert saved.answer({("master",): 6}).box.get("master") == 6
    assert files.named(path / "no") in saved.notice
    saved.step(lambda game: game.undo())
    assert saved.notice == ""
    done = cli("box", "set", "fest", "master", 7, "--file", path)
    assert (done.status, files.named(path / "no") in done.err, GameFile(path, home).game.box.get("master")) == (
        0,
        True,
        7,
    )


@pytest.mark.parametrize(
    "other",
    ["hair Janis Simone Tarja", "fest Janis Simone Tarja --depth scorepad", "fest Janis Simone --genres a,b,c,d"],
)
def test_an_open_game_that_is_replaced_by_another_can_be_saved_elsewhere(cli, game, home, money, tmp_path, other):
    saved = GameFile(game, home)
    raw = Path(shutil.copy(cli("new", *other.split()).out.strip(), game)).read_bytes()
    for deed in (
        saved.refresh,
        lambda: saved.change(lambda each: each.enter(["next"])),
        lambda: saved.step(lambda each: each.undo()),
    ):
        with pytest.raises(Unreadable, match=re.escape(game.name)):
            deed()
    saved.save_as(tmp_path / "kept.toml")
    assert (game.read_bytes(), money(tmp_path / "kept.toml")) == (raw, [25, 23, 24])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("~", "game.toml"),
        ("~/new/", "new/game.toml"),
        (' "~/a b.toml" ', "a b.toml"),
        ("'night.toml'", "night.toml"),
        (".", "game.toml"),
    ],
)
def test_a_typed_place(game, home, monkeypatch, tmp_path, typed, meant):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    saved = GameFile(game, home)
    saved.save_as(saved.place_for(typed))
    assert saved.path == tmp_path / meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("~Desktop", r"Did you mean '~.Desktop'"),
        ("x" * 300, "too long"),
        ("é" * 130, "too long"),
        ("a\0b", "cannot have"),
        ("\ud800", "cannot have"),
        ('""', "Type a folder"),
        ("game.toml", "exists already"),
        ("game.toml/x", "not a folder"),
    ],
    ids=range(8),
)
def test_a_typed_place_that_will_not_do(game, home, monkeypatch, typed, said):
    monkeypatch.chdir(game.parent)
    with pytest.raises((Unreadable, Unwritable), match=said):
        GameFile(game, home).place_for(typed)


TAKING_A_PATH = (
    "show",
    "recap",
    "hair win",
    "fest score",
    "fest turns",
    "box import",
    "export csv",
    "box show --file",
    "new hair A B --file",
    "new hair A B --box",
    "export csv -o",
    "box export fest",
)


@posix
@pytest.mark.parametrize(
    "name", ["é" * 300, "a\0b.toml", "loop", "loop/x.toml", "game.toml/x.toml", ".", "/"], ids=range(7)
)
def test_no_path_is_a_fault_on_the_command_line(cli, game, monkeypatch, name):
    monkeypatch.chdir(game.parent)
    Path("loop").symlink_to("loop")
    monkeypatch.setattr(Fault, "of", lambda error: pytest.fail(repr(error)))
    for words in TAKING_A_PATH:
        command = words.split()
        done = cli(*command, name)
        assert done.status == 2 or command == ["hair", "win"]  # which may take it for a band's name


def test_a_data_folder_named_after_nobody(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COMPANION_HOME", "~no-such-user")
    assert cli("fest", "score", EXAMPLES / "fest-sheet.toml", "--box", EXAMPLES / "fest-box.toml").status == 0
