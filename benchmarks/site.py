"""The site's speed targets, as ratios measured in one run. Run: python -m benchmarks.site (needs Chromium, Pyodide)"""

import asyncio
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.past_games import played_home
from benchmarks.phones import PLAYERS, REST_SECONDS, STOPWATCH, running
from benchmarks.speed import COMPANION, RUNS, long_fest, report
from companion.site.build import build_site
from companion.site.folder import write_site
from companion.site.runtime import read_runtime
from companion.store.home import Home
from tests.site.device import device, store, until_snapshot
from tests.site.hosting import RUNTIME, Host
from tests.web.browser import Button, Handset, seat_of, sending

MOST_FIRST_VISIT_MB = 9
STARTS = 9
_PLAY_LOG, _PLAY = sending(pick="history"), sending(pick="to_play")

_BARE_PAGE = (
    '<body><script>new Worker("bare.js", { type: "module" }).onmessage = () => (document.body.id = "frame")</script>'
)
_BARE_WORKER = 'import { loadPyodide } from "./site/VERSION/pyodide/pyodide.mjs"; await loadPyodide(); postMessage(0);'
_TIME_START = """new MutationObserver((_, observer) => {
  if (!document.getElementById("frame")) return;
  observer.disconnect();
  window.startedIn = performance.now() / 1000;
}).observe(document, { subtree: true, childList: true, attributes: true })"""


def first_visit(host, root):
    """Every file that the host has sent so far. It compresses nothing, and one sent twice counts twice."""
    paths = [root / urlsplit(path).path.strip("/") for path, status in host.requests if status == 200]
    sent = sum((path / "index.html" if path.is_dir() else path).stat().st_size for path in paths) / 1e6
    print(f"first visit: {sent:.1f} MB (limit {MOST_FIRST_VISIT_MB} MB)")
    return sent <= MOST_FIRST_VISIT_MB


async def seconds_to_start(phone, url):
    """From the start of navigation, in a new tab, until the page has its first view or bare Pyodide is ready."""
    page = await phone.context.new_page()
    await page.add_init_script(_TIME_START)
    await page.goto(url)
    seconds = await (await page.wait_for_function("() => window.startedIn", polling=200)).json_value()
    await page.close()
    return seconds


async def starts(phone, bare_url, what):
    pairs = [[await seconds_to_start(phone, url) for url in (phone.url, bare_url)] for _ in range(STARTS)]
    return report(f"start to the home page {what}, against a bare Pyodide", *zip(*pairs, strict=True), 1)


async def painted_after(page, button):
    """The seconds from the click until the new view is painted."""
    await asyncio.sleep(REST_SECONDS)
    await page.evaluate("() => (window.tappedAt = window.paintedAt = 0)")
    await page.locator(f"{button.selector}:visible").last.tap()
    await page.wait_for_function("() => window.paintedAt", polling=300)
    seconds = await page.evaluate("() => (paintedAt - tappedAt) / 1000")
    assert seconds > 0, "The page changed before the tap."
    return seconds


async def taps(phone, home, game, what):
    """The same taps on the same data folder, in the site and on one phone that a laptop serves."""
    tab = await phone.open()
    await store(tab, home)
    await tab.page.reload()
    await tab.tap("resume 1")
    options = ["--host", "127.0.0.1", "--port", "0", "--json"]
    with running([*COMPANION, "serve", str(game), *options], home) as (_, url):
        guest = Handset(await phone.context.new_page())
        await guest.page.goto(url)
        await guest.tap(seat_of("table"))
        rounds = {
            "opening a move": Button(f"#sheet {sending(pick='book').selector}"),
            "answering on its card": sending(pick="field cost 2"),
            "closing it": sending(pick="card close"),
            "booking a move": Button(f"#sheet {sending(pick='collect').selector}"),
            "opening the play log": _PLAY_LOG,
            "going back to the game": _PLAY,
        }
        times = {name: ([], []) for name in rounds}
        for each in (tab, guest):
            await each.page.evaluate(STOPWATCH)
        for _ in range(RUNS // 2):
            for side, each in enumerate((tab, guest)):
                await each.page.bring_to_front()
                for name, button in rounds.items():
                    times[name][side].append(await painted_after(each.page, button))
        await guest.page.close()
    await tab.tap(Button("#leave"))
    await tab.page.close()
    return [report(f"{name} {what}, against the laptop", *sides, 2) for name, sides in times.items()]


async def main(root):
    site = build_site(read_runtime(RUNTIME))
    write_site(site, root / "host/site")
    (root / "host/bare.html").write_text(_BARE_PAGE)
    (root / "host/bare.js").write_text(_BARE_WORKER.replace("VERSION", site.version))
    with Host(root / "host") as host:
        async with device(root / "profile", f"{host.url}site/") as phone:
            tab, bare_url = await phone.open(), f"{host.url}bare.html"
            await until_snapshot(tab)
            await tab.page.close()
            results = [first_visit(host, root / "host"), await starts(phone, bare_url, "with no games")]
            for moves, games in ((25, 0), (2500, 0), (25, 1000)):
                folder = root / f"{moves} {games}"
                home = played_home(folder, games) if games else Home(folder)
                what = "with 1,000 games" if games else f"at move {moves:,}"
                results += await taps(phone, home, long_fest(home, moves, PLAYERS), what)
            return [*results, await starts(phone, bare_url, "with 1,000 games")]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not all(asyncio.run(main(Path(scratch)))))
