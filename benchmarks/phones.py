"""The phones' speed targets, as ratios measured in one run. Run: python -m benchmarks.phones (needs Chromium)"""

import asyncio
import http.client
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.speed import COMPANION, RUNS, long_fest, report
from companion.store.home import Home
from tests.web.browser import PHONE, Handset, chromium, seat_of, sending

PLAYERS = ("Janis", "Simone", "Tarja", "Floor", "Amy")
REST_SECONDS = 0.7
"""Between taps, for the pages to finish painting and the double-tap shield to go."""
RECONNECTIONS, WARM_UP = 1_000, 200
MOST_FIRST_LOAD_KB = 100

STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  addEventListener("click", () => (window.tappedAt = now()), true);
  const changes = { childList: true, characterData: true, subtree: true };
  const afterFrame = new MessageChannel();
  afterFrame.port1.onmessage = () => (window.paintedAt ||= now());
  new MutationObserver((records) => {
    if (records.every(({ target }) => target.matches?.("[data-clock]"))) return; // the turn clock has ticked
    window.patchedAt ||= now();
    requestAnimationFrame(() => afterFrame.port2.postMessage(0));
  }).observe(document.getElementById("view"), changes);
}"""


@contextmanager
def running(command, home):
    """A server in a process of its own, and its address."""
    environment = {**os.environ, "COMPANION_HOME": str(home.root)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        try:
            yield process, json.loads(process.stdout.readline())["url"]
        finally:
            process.kill()


def served(home, moves):
    path = long_fest(home, moves, PLAYERS)
    options = ["--host", "127.0.0.1", "--port", "0", "--name", "table.test", "--json"]
    return running([*COMPANION, "serve", str(path), *options], home)


async def tap_to_last_update(pages, button):
    """The seconds from the click on one page until the last of them holds the new view, and until it has painted it."""
    for page in pages:
        await page.evaluate("window.tappedAt = window.patchedAt = window.paintedAt = 0")
    box = await button.bounding_box()
    await button.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await asyncio.sleep(REST_SECONDS)
    tapped = await button.page.evaluate("tappedAt")
    updates = [await page.evaluate("[patchedAt, paintedAt]") for page in pages]
    assert all(map(all, updates)), "A page was not updated."
    return [(max(moments) - tapped) / 1000 for moments in zip(*updates, strict=True)]


async def new_page(browser, url):
    """Both sides get bare pages: a `Handset` reports each of its requests to this process, which takes time."""
    viewport = {"width": PHONE[0], "height": PHONE[1]}
    page = await browser.launched.new_page(viewport=viewport, has_touch=True, is_mobile=True)
    await page.goto(url)
    return page


async def five_phones(browser, url):
    pages = [await new_page(browser, url) for _ in PLAYERS]
    for page, name in zip(pages, PLAYERS, strict=True):
        await page.tap(seat_of(name).selector)
        await page.wait_for_selector(".at-table")
        await page.evaluate(STOPWATCH)
    return pages


async def five_echoes(browser, url):
    pages = [await new_page(browser, url) for _ in PLAYERS]
    for page in pages:
        await page.get_by_text("ready").wait_for()
        await page.evaluate(STOPWATCH)
    return pages


async def taps(root):
    """The tap that books a turn of Fest Season, with the rules, the save and five new views."""
    with ExitStack() as servers:
        _, echo_url = servers.enter_context(running([sys.executable, "-m", "benchmarks.echo"], Home(root)))
        urls = [servers.enter_context(served(Home(root / str(moves)), moves))[1] for moves in (25, 2500)]
        async with chromium() as browser:
            echoes, tables = await five_echoes(browser, echo_url), [await five_phones(browser, url) for url in urls]
            echo, early, late = [], [], []
            for turn in range(RUNS):
                seat = turn % len(PLAYERS)
                echo.append(await tap_to_last_update(echoes, echoes[seat].get_by_role("button")))
                for pages, times in zip(tables, (early, late), strict=True):
                    await asyncio.sleep(REST_SECONDS)
                    times.append(await tap_to_last_update(pages, pages[seat].locator(sending(pick="collect").selector)))
            load = await first_load(browser, urls[0])
    print(f"first load, to a seat at a five-player game: {load:.0f} kB (limit {MOST_FIRST_LOAD_KB} kB)")
    (echo_patched, echo), (patched, early), (_, late) = (zip(*each, strict=True) for each in (echo, early, late))
    report("tap to the last of five phones holding the view, against the echo", patched, echo_patched, None)
    return [
        load < MOST_FIRST_LOAD_KB,
        report("tap to the last of five phones painting it, against the echo", early, echo, 2),
        report("the same, move 2,500 and 25", late, early, 2),
    ]


async def first_load(browser, url):
    """Every byte that a new phone is sent, headers and stream included, until it has taken its seat."""
    page = await browser.launched.new_page(has_touch=True)
    session, sizes = await page.context.new_cdp_session(page), {}

    def count(event):
        sizes[event["requestId"]] = sizes.get(event["requestId"], 0) + event["dataLength"]

    await session.send("Network.enable")
    session.on("Network.dataReceived", count)
    session.on("Network.loadingFinished", lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}))
    await page.goto(url)
    await Handset(page).tap(seat_of(PLAYERS[0]))
    await asyncio.sleep(REST_SECONDS)
    return sum(sizes.values()) / 1000


def reconnect(url, phone):
    """What the script does as a phone wakes: it joins, and opens the stream. Then the connection dies."""
    address = urlsplit(url)
    connection = http.client.HTTPConnection("127.0.0.1", address.port)
    connection.request("POST", f"{address.path}/join", json.dumps({"phone": phone, "seat": f"player:{PLAYERS[0]}"}))
    assert json.loads(connection.getresponse().read())["html"]
    connection.request("GET", f"{address.path}/views?phone={phone}")
    stream = connection.getresponse()
    assert stream.readline().startswith(b"data:")
    stream.close()
    connection.close()
    time.sleep(0.04)  # to stay within the limit on requests


def megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


def memory(root):
    """Every other reconnection is a page that the laptop has never seen."""
    known = secrets.token_hex(12)
    with served(Home(root / "memory"), 25) as (process, url):
        sizes = []
        for count in (WARM_UP, RECONNECTIONS):
            for number in range(count):
                reconnect(url, known if number % 2 else secrets.token_hex(12))
            sizes.append(megabytes(process))
    return report(f"memory after {RECONNECTIONS:,} more reconnections", sizes[1:], sizes[:1], 1.05, "MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not all([*asyncio.run(taps(Path(folder))), memory(Path(folder))]))
