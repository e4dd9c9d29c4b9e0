"""`companion serve`, and the settings for phones. Whatever listens does so on loopback."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from companion.conversation.session import ListenSettings
from companion.core.errors import Unreadable
from companion.core.text.qr_codes import qr_lines
from tests.conversation.saved_games import saved, stored
from tests.processes import exit_status, start
from tests.support import ROOT
from tests.web.wire import PATIENCE, Wire, is_listening, rest_of, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
SERVE = ("serve", "--host", "127.0.0.1", "--port", "0")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where a demo's folder goes."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


def _serve_into(output, arguments, hang_up):
    from companion.cli.main import run

    signal.signal(signal.SIGHUP, hang_up)
    with open(output, "w", encoding="utf-8") if output else open(os.devnull, "w") as stream:  # noqa: PTH123
        sys.stdout, sys.stderr = stream if output else None, stream
        sys.exit(run([*SERVE, *map(str, arguments)]))


@contextmanager
def forked(output, *arguments, hang_up=signal.SIG_DFL):
    """With no `output`, its standard output is closed."""
    process = start(_serve_into, output, arguments, hang_up)
    try:
        yield process
    finally:
        process.kill()


async def printed(output):
    await until(lambda: output.exists() and "Ctrl+C" in output.read_text(encoding="utf-8"))
    return output.read_text(encoding="utf-8")


async def test_a_demo_is_served_from_its_first_line_until_ctrl_c(scratch):
    command = [sys.executable, "-m", "companion", *SERVE, "--demo", "hair", "--json"]
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            process.stdout.close()  # as `| head -1` does
            async with Wire(url) as wire:
                phone = await wire.join("watch")
                await phone.listen()
                assert "Axl" in phone.view["parts"]["others"] and len(list(scratch.iterdir())) == 1
                process.send_signal(signal.SIGINT)
                await rest_of(phone.reader)
            assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
    assert not is_listening(wire.port) and list(scratch.iterdir()) == []


async def test_a_file_is_served_with_its_code_last_and_outlasts_nohups_hang_up(home, tmp_path):
    file, output = saved(home, "fest"), tmp_path / "output"
    with forked(output, file.path, hang_up=signal.SIG_IGN) as process:
        text = await printed(output)
        url = next(word for word in text.split() if word.startswith("http://"))
        assert "\n".join([*qr_lines(url), f"Scan the code, or open {url}"]) in "\n".join(text.splitlines()[-23:])
        os.kill(process.pid, signal.SIGHUP)
        async with Wire(url) as wire:
            await (await wire.join("player:Janis")).tap(text="build wc 5")
        process.terminate()
        assert exit_status(process) == 0
    assert len(stored(file, home)) == 1


async def test_with_no_file_a_phone_starts_the_game_and_a_new_code_replaces_the_kept_one(home, tmp_path, scratch):
    from companion.store.phone_code import new_code

    old, output = new_code(home).text, tmp_path / "output"
    with forked(output, "--json", "--new-code") as process:
        async with Wire(json.loads((await printed(output)).splitlines()[0])["url"]) as wire:
            assert wire.code != old
            assert "Janis" in await (await wire.join()).tap(pick="demo fest")
        assert len(list(scratch.iterdir())) == 1
        os.kill(process.pid, signal.SIGHUP)
        assert exit_status(process) == 0
    assert list(scratch.iterdir()) == []


async def test_it_serves_with_its_output_closed(home):
    code = home.root / "phone-code"
    with forked(None) as process:
        await until(lambda: code.exists() and code.read_text())
        async with Wire(f"http://127.0.0.1:{(home.root / 'port').read_text()}/{code.read_text()}") as wire:
            assert "Hair Band" in (await wire.join()).view["html"]
        process.terminate()
        assert exit_status(process) == 0


@pytest.fixture
def settings(monkeypatch):
    """What the app or the server would have been started with."""
    given = []

    def refuse(*arguments, listening=None, **_):
        given.append(listening or (arguments[1] if arguments[1:] else ListenSettings()))
        raise Unreadable("Not started.")

    monkeypatch.setattr("companion.cli.launch.is_terminal", lambda stream: True)
    monkeypatch.setattr("companion.cli.launch.launch", refuse)
    monkeypatch.setattr("companion.cli.serve.PhoneServer", refuse)
    return given


@pytest.mark.parametrize("command", [(), ("play",), ("demo",), ("demo", "hair"), ("serve",)], ids=" ".join)
def test_the_settings_stand_before_or_after_the_command(cli, home, settings, command):
    saved(home, "fest")
    options = ("--host", "[::1]", "--port", "0", "--name", "table.test")
    cli(*options, *command)
    cli(*command, *options)
    cli("--port", "9", *options[:2], *command, *options[2:])
    cli(*command)
    assert settings == [*[ListenSettings("::1", 0, "table.test")] * 3, ListenSettings()]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.toml"], "nowhere.toml cannot be read"),
        (["nowhere.toml", "--demo", "fest"], "not both"),
        (["--port", "65536"], "--port"),
        (["--host", ""], "'' is no address"),
        (["--host", "127.0.0.1:8000"], "with no port"),
        (["--name", "http://attic/"], "--name"),
        (["--name", "a\x1b[2J"], "'a�[2J' is no address"),
        (["--name", "a." * 200 + "a"], "is no address"),
    ],
)
def test_what_is_wrong_is_named_before_anything_listens(cli, settings, arguments, cause):
    result = cli("serve", *arguments, "--json")
    assert (result.status, result.out, settings) == (2, "", [])
    assert cause in result.data["message"]


def test_a_demo_that_cannot_be_served_leaves_no_folder(cli, settings, scratch):
    assert cli("serve", "--demo", "fest").status == 2
    assert (len(settings), list(scratch.iterdir())) == (1, [])
