"""Works the phones' page in a real browser, as a person would: by touch, reading only the page.

The server listens on loopback. The browser reaches it under a name that it does not trust, because 127.0.0.1 would hide
what plain HTTP lacks. It can look up no other name.
"""

import os
import shutil
from contextlib import asynccontextmanager

from companion.conversation.doorway import Listening
from companion.web.server import PhoneServer

LOOPBACK = Listening("127.0.0.1", 0, "table.test")
PHONE, SMALL_PHONE, TABLET, TELEVISION = (390, 750), (360, 640), (820, 1180), (1920, 1080)
_FLAGS = (
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
)


def chromium_path():
    """None where there is none. COMPANION_CHROMIUM names one that is not on the PATH."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("COMPANION_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def serving(evening, listening=LOOPBACK, limits=None):
    server = PhoneServer(evening, listening, limits)
    try:
        yield server
    finally:
        server.close()
        await server.closed()


class Handset:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.errors = []
        """What the script threw, and what the content policy refused."""
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))

    @classmethod
    async def scanning(cls, browser, url, seat=None, size=PHONE):
        """A phone of its own, at the address of the code. `seat` is what to tap on the first page."""
        viewport = {"width": size[0], "height": size[1]}
        context = await browser.new_context(viewport=viewport, has_touch=True, is_mobile=size[0] < 1000)
        context.set_default_timeout(10_000)
        phone = cls(await context.new_page())
        await phone.page.goto(url)
        await phone.page.wait_for_selector("#frame")
        if seat:
            await phone.tap(seat)
        return phone

    async def touch(self, target):
        """Taps an element, and waits for the laptop's answer."""
        await target.tap()
        self.taps += 1
        await self.page.wait_for_selector("body:not([data-busy])")

    async def tap(self, *labels):
        """Taps the buttons with these labels, or else those whose labels begin so, preferring the sheet's."""
        for label in labels:
            await self.touch((await self.page.wait_for_function(_FIND, arg=label)).as_element())

    async def dial(self, figure, then="Next"):
        """Enters a figure or a sum on the number pad."""
        for key in str(figure):
            await self.touch(self.page.locator(f'button[data-pad="{key}"]'))
        await self.tap(then)

    async def write(self, text):
        await self.page.fill("[name=text]", text)
        await self.tap("OK")

    async def sees(self, words):
        """Waits for these words to be on the page."""
        await self.page.get_by_text(words).filter(visible=True).first.wait_for()

    async def reads(self, part="#view"):
        return " ".join((await self.page.inner_text(part)).split())


_FIND = """label => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const named = (each) => (each.ariaLabel ?? each.querySelector(".die")?.ariaLabel ?? each.textContent).trim();
  const all = [...scope.querySelectorAll("button:enabled, summary, a")].filter((each) => each.checkVisibility()).reverse();
  const first = (each) => each.querySelector("span")?.textContent.trim();
  return all.find((each) => named(each) === label || first(each) === label)
    ?? all.findLast((each) => each.closest("#sheet") && named(each).startsWith(label))
    ?? all.findLast((each) => named(each).startsWith(label));
}"""
