"""Works the phones' page in a real browser, as a person would: by touch, reading only the page.

The server listens on loopback. The browser reaches it under a name that it does not trust, because 127.0.0.1 would hide
what plain HTTP lacks. It can look up no other name.
"""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from companion.conversation.session import Listening
from companion.web.server import PhoneServer
from tests.app.driver import using

LOOPBACK = Listening("127.0.0.1", 0, "table.test")
PHONE, SMALL_PHONE, TABLET, TELEVISION = (390, 750), (360, 640), (820, 1180), (1920, 1080)
_PATIENCE_SECONDS = 20
_FEATURES_OFF = (
    # Each phone is a window, whose unseen toolbar would take longer to load than our page.
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    # This list takes the place of Playwright's, which keeps the browser off the network and its pages prompt.
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,AimEnabled,LensOverlay,Translate",
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose",
)
_FLAGS = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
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
async def serving(session, listening=LOOPBACK, limits=None):
    server = PhoneServer(session, listening, limits)
    try:
        yield server
    finally:
        server.close()
        await server.closed()


async def open_phones(laptop):
    """Lets phones in by the app's key, goes back to the game, and returns the address that was on the screen."""
    await laptop.press("ctrl+n")
    url = next(word for word in (await laptop.sees()).split() if word.startswith("http://"))
    await laptop.press("escape")
    return url


@asynccontextmanager
async def at_table(browser, home, file, *seats):
    """The laptop's app at a game, and a phone in each of these seats. No page may do anything that it must not."""
    async with using(home, file, listening=LOOPBACK) as laptop:
        url = await open_phones(laptop)
        phones = await asyncio.gather(*(Handset.scanning(browser, url) for _ in seats))
        for phone, seat in zip(phones, seats, strict=True):
            await phone.page.emulate_media(reduced_motion="reduce")  # animations are slow to draw without a GPU
            await phone.tap(seat)
        yield laptop, *phones
        assert [error for phone in phones for error in phone.errors] == []


async def until(is_so):
    """For what nothing announces. The limit only ends a test that has failed."""
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not is_so():
            await asyncio.sleep(0.01)


class Handset:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.requests = []
        self.errors = []
        """What the script threw, what the content policy refused, each dialog, and each request to another origin."""
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))
        page.on("dialog", self._dismiss)
        page.on("request", self._note)

    async def _dismiss(self, dialog):
        self.errors.append(f"A dialog: {dialog.message}")
        await dialog.dismiss()

    def _note(self, request):
        self.requests.append(request)
        if urlsplit(request.url).netloc != urlsplit(self.requests[0].url).netloc:
            self.errors.append(f"A request to {request.url}")

    @classmethod
    async def scanning(cls, browser, url, seat=None, size=PHONE):
        """A phone of its own, at the address of the code. `seat` is what to tap on the first page."""
        viewport = {"width": size[0], "height": size[1]}
        context = await browser.new_context(viewport=viewport, has_touch=True, is_mobile=size[0] < 1000)
        context.set_default_timeout(_PATIENCE_SECONDS * 1000)
        phone = cls(await context.new_page())
        await phone.page.goto(url)
        await phone.page.wait_for_selector("#frame")
        if seat:
            await phone.tap(seat)
        return phone

    async def touch(self, target):
        """Taps an element, and waits for the laptop's answer. The next tap counts as coming long after."""
        await target.tap()
        self.taps += 1
        await self.page.evaluate(_SETTLE)

    async def find(self, label):
        """The button with this label, or else one whose label begins so, preferring the sheet's."""
        try:
            return (await self.page.wait_for_function(_FIND, arg=label)).as_element()
        except Exception as error:
            error.add_note(f"{label!r} is not among the buttons of: {await self.reads()}")
            raise

    async def middle_of(self, label):
        """The spot on the screen where a finger would come down on a button."""
        button = await self.find(label)
        await button.scroll_into_view_if_needed()
        box = await button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def stop_clock(self):
        """Loads the page again, with timers that run only as `page.clock` is moved on."""
        await self.page.clock.install(time=0)
        await self.page.clock.pause_at(3600)
        await self.page.reload()

    async def tap(self, *labels):
        for label in labels:
            await self.touch(await self.find(label))

    async def dial(self, figure, then="Next"):
        """Enters a figure or a sum on the number pad."""
        for key in str(figure):
            await self.touch(self.page.locator(f'button[data-pad="{key}"]'))
        await self.tap(then)

    async def write(self, text):
        await self.page.fill("[name=text]", text)
        await self.tap("OK")

    async def sees(self, words):
        """Waits for these words to be on the page, in capitals or not."""
        try:
            await self.page.wait_for_function(_SHOWS, arg=words)
        except Exception as error:
            error.add_note(f"{words!r} is not in: {await self.reads('body')}")
            raise

    async def reads(self, part="#view"):
        return " ".join((await self.page.inner_text(part)).split())


_SETTLE = """() => new Promise((resolve) => {
  const check = () => {
    if ("busy" in document.body.dataset) return;
    watcher.disconnect();
    document.getElementById("shield").hidden = true;
    resolve();
  };
  const watcher = new MutationObserver(check);
  watcher.observe(document.body, { attributes: true });
  check();
})"""

_SHOWS = r"""words => {
  const seen = [...document.querySelectorAll("#view, #trouble, #mishap")].map((part) => part.innerText).join(" ");
  return seen.replace(/\s+/g, " ").toLowerCase().includes(words.toLowerCase());
}"""

_FIND = """label => {
  document.body.classList.remove("just-changed"); // reading the page takes a person a while
  const scope = document.querySelector("dialog[open]") ?? document;
  const named = (each) => (each.ariaLabel ?? each.querySelector(".die")?.ariaLabel ?? each.textContent).trim();
  const all = [...scope.querySelectorAll("button:enabled, summary, a")].filter((each) => each.checkVisibility()).reverse();
  const first = (each) => each.querySelector("span")?.textContent.trim();
  return all.find((each) => named(each) === label || first(each) === label)
    ?? all.findLast((each) => each.closest("#sheet") && named(each).startsWith(label))
    ?? all.findLast((each) => named(each).startsWith(label));
}"""
