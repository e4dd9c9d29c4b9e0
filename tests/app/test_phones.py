"""The laptop's side of joining."""

import errno
import socket
import subprocess
import sys

import pytest

from companion.conversation.messages import remark
from companion.conversation.phone import Phone
from companion.conversation.session import Address
from companion.conversation.start.phones import IF_NOBODY_ARRIVES
from companion.core.text.qr_codes import qr_cells
from tests.app.driver import using
from tests.app.scenes import FakeServer
from tests.conversation.saved_games import pad, saved, stored
from tests.support import ROOT
from tests.web.wire import LOOPBACK, Wire, is_listening, rest_of


def url_of(user):
    return user.device.session.server.addresses[0].url


async def code_on_screen(user):
    """Whether the upper and the lower half of each of its cells is black."""
    await user.paint()
    rows = [
        [(part.style.bgcolor, part.style.color) for part in strip for character in part.text if character == "▄"]
        for strip in user.app.screen._compositor.render_strips()
    ]
    return [[tuple(colour.triplet == (0, 0, 0) for colour in cell) for cell in row] for row in rows if row]


def test_the_home_page_loads_no_server_and_no_card():
    script = """
import sys
from companion.cli.main import run
from companion.app.app import Companion

async def look(pilot):
    await pilot.pause()
    print(*sys.modules, file=sys.__stdout__)
    pilot.app.exit()

start = Companion.run
Companion.run = lambda app: start(app, headless=True, auto_pilot=look)
sys.modules["companion.cli.output"].is_terminal = lambda stream: True
run(["--host", "127.0.0.1"])
"""
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True).stdout.split()
    assert b"companion.app.screens.home" in loaded
    assert {b"starlette", b"uvicorn", b"ifaddr", b"segno", b"companion.web"}.isdisjoint(loaded)
    assert {b"companion.app.card", b"companion.app.piece_pictures"}.isdisjoint(loaded)


async def test_phones_are_on_from_the_key_until_they_are_turned_off_or_the_app_ends(home, snapshot):
    async with using(home, listening=LOOPBACK) as user:
        assert user.device.session.server is None
        await user.press("p")
        async with Wire(first := url_of(user)) as wire:
            phone = await wire.join()
            await phone.listen()
            assert user.page.board.guests
            await user.press("o")
            assert not is_listening(wire.port)
            assert user.message == snapshot
            await rest_of(phone.reader)
        await user.press("p")
        assert url_of(user) == first
        await user.press("c")
        assert url_of(user) != first and url_of(user) in await user.sees()
        await user.press("escape")
        async with Wire(url_of(user)) as wire:
            assert (await wire.http.get(first)).status_code == 403
            await (await wire.join()).tap(pick="demo fest")
            assert "Janis" in await user.sees()
    assert not is_listening(wire.port)


async def test_a_form_and_its_typed_figure_outlast_a_look_at_the_code(home):
    async with using(home, saved(home, "fest", ["set money 20"]), listening=LOOPBACK) as user:
        await user.press(*"11", *"12")
        asked = user.question.step
        await user.press("ctrl+n")
        assert url_of(user) in await user.sees()
        await user.press("escape")
        assert (user.question.step, user.question.is_in_form, user.prompt.line.value) == (asked, True, "12")


async def test_a_figure_in_a_cell_is_booked_on_the_way_to_the_code(home):
    file = pad(home)
    async with using(home, file, listening=LOOPBACK) as user:
        await user.press("3", "ctrl+n")
        assert url_of(user) in await user.sees() and len(stored(file, home)) == 1


@pytest.mark.parametrize("key", ["?", "ctrl+p"])
async def test_the_help_or_the_menu_closes_when_the_phones_lead_on(home, key):
    async with using(home) as user:
        await user.press(key)
        assert len(user.app.screen_stack) == 3
        Phone(user.device.session).open_game(user.device.session.games.demo("fest"))
        assert "Janis" in await user.sees()
        await user.press("escape")
        assert user.app.screen.place is user.device.places[-1]
        assert len(user.app.screen_stack) == len(user.device.places) + 1


async def test_text_beneath_the_help_keeps_the_laptop_at_its_game(home):
    async with using(home, saved(home, "fest")) as user:
        await user.press(*"bui", "f1")
        Phone(user.device.session).open_game(user.device.session.games.demo("hair"))
        await user.press("escape")
        assert user.prompt.line.value == "bui" and "Janis" in await user.sees()


async def test_a_host_that_cannot_be_had_is_told_and_the_app_goes_on(home, snapshot, monkeypatch):
    def bind(listener, address):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign")

    monkeypatch.setattr(socket.socket, "bind", bind)
    async with using(home, listening=LOOPBACK) as user:
        await user.press("p")
        assert user.message == snapshot
        assert user.device.session.server is None


@pytest.mark.parametrize("name", ["192.168.100.100:48711", "the-laptop-in-the-attic.local:48711"])
async def test_the_code_the_address_and_the_help_fit_beside_a_warning_and_a_message(home, name):
    url = f"http://{name}/Zm9yLXRoZS1waWN0dXJlcw"
    warning, said = "Port 8711 is not free, so this is port 48711.", "A message that is too long for one line. " * 2
    others = FakeServer().addresses[1:]
    async with using(home) as user:
        user.device.session.make_server = lambda: FakeServer((Address(url, "wlan0"), *others), (warning,))
        await user.press("p")
        user.device.announce(remark(said, "quiet"))
        user.device.changed()
        assert await code_on_screen(user) == qr_cells(url)
        words = "".join((await user.sees()).replace("▄", "").split())
        for wanted in (url, warning, said, *IF_NOBODY_ARRIVES):
            assert "".join(wanted.split()) in words
        await user.press("?")
        assert IF_NOBODY_ARRIVES[0] in await user.reads()
        await user.press("escape", "a")
        assert await code_on_screen(user) == qr_cells(others[0].url) and "docker0" in await user.sees()
