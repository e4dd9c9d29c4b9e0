"""Windows, macOS, Excel and other terminals, each simulated by the behaviour that sets it apart."""

import csv
import errno
import io
import os
import re
import shutil
import subprocess
import sys
import time
import webbrowser
from pathlib import Path

import pytest
import segno

from companion.playlog.exports import open_in_browser
from companion.store import trash
from companion.store.games import GameFile
from tests.app.driver import using
from tests.playlog.conftest import pad, save
from tests.store.conftest import game, money

__all__ = ["game", "money", "pad", "save"]
posix = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX descriptors.")


def refusing(monkeypatch, owner, name, times):
    """As Windows does while a scanner has the file open."""
    real, left = getattr(owner, name), iter(range(times))

    def refuses(*arguments, **options):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, refuses)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def test_a_save_waits_for_a_reader_to_let_go(cli, game, money, monkeypatch):
    refusing(monkeypatch, os, "replace", 10)
    assert cli("move", game, "Tarja: gain money:1").status == 0
    assert money(game) == [25, 23, 25]


def test_a_reader_that_never_lets_go_is_an_error(cli, game, money, monkeypatch):
    refusing(monkeypatch, os, "replace", 9_999)
    assert "Access is denied" in cli("move", game, "Tarja: gain money:1").err
    assert money(game) == [25, 23, 24]


def test_a_read_waits_for_a_rename(game, home, monkeypatch):
    refusing(monkeypatch, Path, "open", 3)
    assert GameFile(game, home).game.lines == ("Janis: collect",)


def test_deleting_a_game_waits_for_a_reader(game, home, monkeypatch):
    refusing(monkeypatch, os, "replace", 3)
    assert (trash.delete_game(home, game).exists(), game.exists()) == (True, False)


@posix
@pytest.mark.parametrize(("code", "status"), [(None, 0), (errno.ENOTSUP, 0), (errno.EIO, 2)])
def test_macos_gets_a_full_sync_before_the_rename(cli, game, monkeypatch, code, status):
    import fcntl

    before, calls = game.read_bytes(), []

    def full_sync(descriptor, command):
        calls.append((command, game.read_bytes() == before))
        if code:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    assert (cli("move", game, "collect").status, calls[0]) == (status, (51, True))


@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.ENOSYS, errno.EPERM, errno.EINVAL])
def test_a_drive_with_no_modes_and_no_sync_takes_every_save(cli, game, monkeypatch, code):
    def unsupported(*arguments, **options):
        raise OSError(code, os.strerror(code))

    before = len(cli("log", game, "--json").data["moves"])
    for name in ("chmod", "fchmod", "fsync"):
        monkeypatch.setattr(os, name, unsupported)
    assert [cli("move", game, "collect").status for _ in range(2)] == [0, 0]
    assert len(cli("log", game, "--json").data["moves"]) == before + 2


def test_windows_opens_a_page_under_an_accented_name(monkeypatch, tmp_path):
    (page := tmp_path / "Zoë à Köln.html").write_text("")
    with monkeypatch.context() as windows:
        windows.setattr(webbrowser, "open", os.path.exists)  # it follows no percent-encoded address
        windows.setattr(sys, "platform", "win32")
        assert open_in_browser(page)


def test_code_is_found_as_code_cmd(cli, monkeypatch):
    started = []
    monkeypatch.setenv("VISUAL", "code --wait")
    monkeypatch.setattr(shutil, "which", {"code": r"C:\VS Code\bin\code.CMD"}.get)
    monkeypatch.setattr(subprocess, "run", lambda words, **options: started.extend(words))
    cli("box", "edit", "fest")
    assert started[:2] == [r"C:\VS Code\bin\code.CMD", "--wait"]


class ClosedPipe(io.StringIO):
    def write(self, text):
        if isinstance(text, bytes):
            raise TypeError
        if text:
            raise OSError(errno.EINVAL, "Invalid argument")
        return 0


@pytest.mark.parametrize("command", [["history"], ["--help"], ["fest", "collect", "--attendance", 1, "--ticket", 1]])
def test_a_closed_pipe_on_windows_is_no_failure(cli, monkeypatch, command):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", ClosedPipe())
        done = cli(*command)
    assert (done.status, done.err) == (0, "")


@posix
@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ('move "$1" <&-', 2, "standard input is closed"),
        ('move "$1" 0>/dev/null', 2, "Standard input cannot be read"),
        ('move "$1" <&- >&- 2>&-', 2, ""),
        ('move "$1" nonsense 2</dev/null', 2, ""),
        ('move "$1" collect <&- >&- 2>&-', 0, ""),
        ('play "$1" <&-', 2, "needs a terminal"),
        ("no-such-command 2>&-", 2, ""),
    ],
)
def test_closed_streams(game, home, command, status, said):
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m companion {command}', sys.executable, game], capture_output=True, text=True
    )
    assert (done.returncode, said in done.stderr, "Traceback" in done.stderr) == (status, True, False)
    assert len(GameFile(game, home).game.lines) == (1 if status else 2)


def test_wildcards_are_expanded_in_names_of_files_and_nowhere_else(cli, home, pad, monkeypatch, tmp_path):
    first = pad({"A": 2, "B": 1})
    pad({"C": 2, "D": 1})
    assert len(cli("export", "csv", home.games / "*.toml", "--json").data["rows"]) == 4
    assert "fits 2 files" in cli("show", home.games / "*.toml").err
    monkeypatch.chdir(tmp_path)
    for name in ("x", "3x4"):
        Path(name).write_text("")
    assert cli("move", home.games / "*-a-?.toml", "?", "--json").data["move"] == "?"
    assert cli("move", first, "3*4", "--json").data["move"] == "3*4"


def test_a_csv_for_semicolon_locales(cli, pad):
    pad({"A;B": 12, "C,D": 3})
    rows = list(csv.DictReader(io.StringIO(cli("export", "csv", "--semicolons").out), delimiter=";"))
    assert [(row["player"], row["total"]) for row in rows] == [("A;B", "12"), ("C,D", "3")]


def modules(cells):
    """Rows of (upper is dark, lower is dark), as the code's own rows without the quiet zone."""
    rows = [[int(cell[half]) for cell in row[2:-2]] for row in cells for half in (0, 1)]
    return rows[2 : 2 + len(rows[0])]


def matrix(cli):
    return [list(row) for row in segno.make_qr(cli("export", "bgstats", "--link").out.strip(), error="L").matrix]


def test_on_a_terminal_the_upper_module_is_the_cells_background(cli, pad, monkeypatch):
    pad({"A": 2, "B": 1})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    lines = cli("export", "bgstats", "--qr").out.splitlines()
    colours = [re.findall(r"38;5;(\d+)m\x1b\[48;5;(\d+)m▄", line) for line in lines]
    assert modules([[(back == "16", fore == "16") for fore, back in row] for row in colours]) == matrix(cli)
    monkeypatch.setenv("NO_COLOR", "1")
    assert set(cli("export", "bgstats", "--qr").out) == set(" ▀▄█\n")


async def test_in_the_app_the_upper_module_is_the_cells_background(cli, home, pad, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    pad({"A": 2, "B": 1})
    wanted = matrix(cli)
    async with using(home, size=(160, 70)) as user:
        await user.press("8", "r", "s")
        await user.sees()
        cells = [
            [
                (part.style.bgcolor.triplet == (0, 0, 0), part.style.color.triplet == (0, 0, 0))
                for part in strip
                for sign in part.text
                if sign == "▄"
            ]
            for strip in user.app.screen._compositor.render_strips()
        ]
    assert modules([row for row in cells if len(row) == len(wanted) + 4]) == wanted
