"""The phones' pages in telling states, for the test of their layout and for the manual's pictures."""

from contextlib import asynccontextmanager
from typing import NamedTuple

from companion.conversation.session import Session
from tests.app.scenes import CROWD, SCENES, file_of
from tests.web.browser import Handset, serving

LONG_NAME = CROWD[0]


class PhoneScene(NamedTuple):
    game: str | None
    """The app's scene whose game is open."""
    seat: str | None = None
    taps: tuple[str, ...] = ()


@asynccontextmanager
async def phone_scene(what, browser, home, size):
    session = Session(home)
    if what.game:
        session.connected.begin_with(session.games.share(file_of(SCENES[what.game], home)))
    async with serving(session) as server:
        phone = await Handset.scanning(browser, server.addresses[0].url, what.seat, size)
        await phone.tap(*what.taps)
        yield phone
        await phone.page.context.close()
