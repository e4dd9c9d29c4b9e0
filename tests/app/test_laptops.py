"""Other people's terminals and keyboards, simulated, and the ways in which the app once fell over."""

import os
import re
import select
import signal
import subprocess
import sys

import pytest

from companion.app.menu import CommandMenu
from tests.app.driver import using
from tests.conversation.saved_games import saved

ALTERNATE_SCREEN, NORMAL_SCREEN, CURSOR_SHOWN = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"
WITH_ALL_WORK_SLOW = "import companion.core.progress as p; p.QUIET_SECONDS = 0; import companion.__main__"


async def test_the_tracker_takes_digits_and_the_same_keys_on_other_layouts(home):
    async with using(home, saved(home, "fest", depth="faders")) as user:
        for keys in ("123", "cap", "сфз", "CAP", "ψαπ"):
            await user.press("ж", *keys)
            assert [line.split()[-1] for line in user.game.lines] == ["construction", "artist", "project"], keys
            await user.press(*"000")


async def test_vs_code_shows_and_takes_other_keys_for_the_menu_the_rules_and_quitting(home, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with using(home, saved(home, "fest"), size=(200, 40)) as user:
        footer = (await user.lines())[-1]
        assert {"F2", "F4", "Ctrl+C"} <= set(footer.split())
        await user.press("f4")
        assert user.place == "rules"
        await user.press("escape", "f2")
        assert isinstance(user.app.screen, CommandMenu)
        await user.press("escape", "ctrl+c")
        assert user.app.return_code is None
        await user.press("ctrl+c")
    assert user.app.return_code == 0


async def test_help_reaches_the_menu_and_the_rules_with_plain_keys(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press("?", "1")
        assert isinstance(user.app.screen, CommandMenu)
        await user.press("escape", "?", "2")
        assert user.place == "rules"


@pytest.mark.parametrize("command", ["history", "theme"])
@pytest.mark.parametrize("enters", [2, 4])
async def test_enters_that_arrive_together_run_one_command_of_the_menu(home, command, enters):
    async with using(home) as user:
        await user.press("ctrl+p", *command)
        await user.app.workers.wait_for_complete()
        await user.sees()
        await user.burst(*["enter"] * enters)
        await user.sees()
        assert [type(screen).__name__ for screen in user.app.screen_stack][1] == "HomeScreen"
        assert len(user.app.screen_stack) <= 3


async def test_a_box_that_cannot_be_saved_is_told_of_in_a_toast(home):
    file = saved(home, "fest", players=("Ann", "Bo"), empty_box=True)
    home.box("fest").parent.write_text("a file where the folder should be")
    async with using(home, file) as user:
        await user.press("1", *"20", "enter", "1", "1", "enter", "y")
        assert user.question.is_in_form and user.game.box.data["setup"]
        (toast,) = user.app._notifications
        assert (toast.message, toast.severity) == (user.page.notice.text, "warning")


class Terminal:
    """The real app on a pseudo-terminal."""

    def __init__(self, file, home):
        import pty
        import termios

        self.ours, self.theirs = pty.openpty()
        termios.tcsetwinsize(self.theirs, (24, 80))
        self.modes = lambda: termios.tcgetattr(self.theirs)
        self.modes_before, self.written = self.modes(), b""
        variables = {key: value for key, value in os.environ.items() if key != "TEXTUAL_DISABLE_KITTY_KEY"}
        self.process = subprocess.Popen(
            [sys.executable, "-c", WITH_ALL_WORK_SLOW, "play", str(file.path)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs),
            env={**variables, "TERM": "xterm-256color", "TERM_PROGRAM": "iTerm.app"},
        )

    def wait_for(self, wanted):
        while wanted not in self.written:
            assert select.select([self.ours], [], [], 60)[0], self.written[-500:]
            self.written += os.read(self.ours, 65536)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)


@pytest.fixture
def terminal(home):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    opened = Terminal(saved(home, "fest", depth="faders"), home)
    try:
        opened.wait_for(b"Janis")
        yield opened
    finally:
        opened.close()


def test_slow_work_draws_its_progress_over_the_footer_which_then_comes_back(terminal):
    os.write(terminal.ours, b"\x1b")
    terminal.wait_for(b"FEST SEASON")
    os.write(terminal.ours, b"8")
    terminal.wait_for(b"\x1b8")
    before, _, terminal.written = terminal.written.partition(b"\x1b8")
    assert re.search(rb"\x1b\[24;1H.*0 of 1 *\x1b\[0m$", before)
    terminal.wait_for(b"Ctrl+P")


def test_the_terminal_keeps_its_plain_keyboard_and_is_restored_after_sigterm(terminal):
    assert ALTERNATE_SCREEN in terminal.written
    assert not re.search(rb"\x1b\[>\d+u", terminal.written)  # the protocol in which Caps Lock is a letter
    assert terminal.modes() != terminal.modes_before
    terminal.written = b""
    terminal.process.send_signal(signal.SIGTERM)
    terminal.wait_for(NORMAL_SCREEN)
    terminal.wait_for(CURSOR_SHOWN)
    assert terminal.process.wait(60) == 128 + signal.SIGTERM
    assert terminal.modes() == terminal.modes_before
