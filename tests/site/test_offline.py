"""The site in a browser, once it is installed and its host has gone."""

import json
import tomllib
from datetime import timedelta

from companion.store.games import GameFile
from tests.conversation.saved_games import saved
from tests.site.device import device, store, stored
from tests.web.browser import BACK, MENU, Button, Handset, cell, sending

TAKE_OVER = "#take-over"
MORE_AWESOME = sending(write=[0, 1, "+"])


async def start_game(tab, job):
    await tab.tap(f"new {job}", "name Player 1", "name Player 2", "start")


async def stored_game(tab):
    (text,) = (text for path, text in (await stored(tab)).items() if path.startswith("games/"))
    return tomllib.loads(text)


async def test_a_game_outlasts_a_killed_browser_and_its_backup_restores_on_the_command_line(switch_on, home, cli):
    """Player 1 has 7 + 5 VP, and Player 2 has 9."""
    async with switch_on() as phone:
        tab = await phone.open()
        await start_game(tab, "fest scorepad")
        await tab.tap(cell(4, 2))
        await tab.dial(7)
        await tab.tap(cell(5, 3))
        await tab.dial(9)
        await phone.kill()

    async with switch_on() as phone:
        tab = await phone.open(".at-scorepad")
        await tab.tap(cell(6, 2))
        await tab.dial(5)
        await tab.tap(MENU, "scores", "yes")
        await tab.has(".topic-revealing")
        await tab.sees("Player 1", ".star")
        assert (await stored_game(tab))["started"].utcoffset() == timedelta(hours=14)  # that of the phone's zone
        backup = await tab.download("home", "backup", "back_up")
        await backup.save_as(path := home.root.with_name("backup.zip"))
        assert tab.errors == []

    cli("restore", str(path))
    (restored,) = home.saved()
    result = GameFile(restored, home).game.result
    assert result.winners == ("Player 1",)
    assert [standing.total for standing in result.standings] == [12, 9]


async def test_full_storage_is_told_and_the_move_is_stored_once_there_is_room(switch_on, home):
    async with switch_on() as phone:
        tab = await phone.open()
        devtools = await phone.context.new_cdp_session(tab.page)
        origin = await tab.page.evaluate("location.origin")
        await devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
        await start_game(tab, "hair check")
        await tab.tap(MORE_AWESOME)
        await tab.sees("full", "#unsaved")
        assert await stored(tab) == {}
        file = await tab.download(Button("#unsaved button"), "file")
        assert GameFile(await file.path(), home).game.view()["players"][0]["awesome"] == 1

        await devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
        await tab.tap(BACK)
        assert await tab.page.locator("#unsaved").count() == 0
        assert (await stored_game(tab))["moves"][-1].endswith("awesome 1")


async def test_with_storage_forbidden_a_game_is_played_and_saved_as_a_file(site_url, tmp_path, home):
    (tmp_path / "profile/Default").mkdir(parents=True)
    no_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile/Default/Preferences").write_text(json.dumps(no_site_data))
    async with device(tmp_path / "profile", site_url) as phone:
        tab = await phone.open("#unsaved")
        await start_game(tab, "hair check")
        await tab.tap(MORE_AWESOME)
        await tab.sees("site data", "#unsaved")
        file = await tab.download(Button("#unsaved button"), "file")
        assert GameFile(await file.path(), home).game.view()["players"][0]["awesome"] == 1


async def test_a_second_tab_takes_over_only_when_asked_and_loses_no_move(switch_on):
    async with switch_on() as phone:
        first = await phone.open()
        await start_game(first, "hair check")
        second = await phone.open(TAKE_OVER)
        await first.tap(MORE_AWESOME)
        await second.page.tap(TAKE_OVER)
        await second.tap(MORE_AWESOME)
        await first.page.tap(TAKE_OVER)
        await first.tap(MORE_AWESOME)
        await second.has(TAKE_OVER)
        assert (await stored_game(first))["moves"][-1].endswith("awesome 3")


async def test_a_tab_with_unstored_moves_stays_open_but_cannot_overwrite_the_tab_that_took_over(switch_on):
    async with switch_on() as phone:
        first = await phone.open()
        await start_game(first, "hair check")
        await first.page.workers[-1].evaluate(_FAIL_WRITES)
        await first.tap(MORE_AWESOME)
        await first.has("#unsaved")
        second = await phone.open(TAKE_OVER)
        await second.page.tap(TAKE_OVER)
        await second.tap(MORE_AWESOME, MORE_AWESOME, MORE_AWESOME)
        await first.page.workers[-1].evaluate("() => (IDBObjectStore.prototype.put = self.put)")
        await first.tap(MORE_AWESOME)
        await first.sees("another tab", "#unsaved")
        assert (await stored_game(second))["moves"][-1].endswith("awesome 3")


async def test_every_job_opens(switch_on, home):
    saved(home, "fest")
    async with switch_on() as phone:
        tab = await phone.open()
        await store(tab, home)
        await tab.page.reload()
        await tab.tap("resume 1", "collect")
        await tab.has(".receipt")
        for job, place in {"hair full": "table", "hair check": "check", "fest faders": "tracker"}.items():
            await tab.tap(MENU, "home")
            await start_game(tab, job)
            await tab.has(f".at-{place}")
        for game in ("fest", "hair"):
            await tab.tap(MENU, "home", f"demo {game}")
            await tab.has(f".{game}.at-table")
        await tab.download(MENU, "share", "page")
        await tab.tap("rules")
        await tab.page.fill("[name=text]", "singing songs")
        await tab.sees("Songwriting", "main")
        await tab.tap("history", "stats")
        await tab.has(".at-stats")
        await tab.tap(
            "to_play", MENU, "home", "sums", "fest collect", "field ticket 3", "field attendance 5", "card enter"
        )
        await tab.sees("8", ".large")
        await tab.tap(BACK, BACK, "box", "fest", "3")
        await tab.has(".at-box")
        assert tab.errors == []


async def test_a_damaged_snapshot_gives_way_to_a_plain_start(switch_on):
    async with switch_on() as phone:
        tab = await phone.open()
        await tab.page.evaluate(_DAMAGE_SNAPSHOT)
        await tab.page.reload()
        await tab.has(".at-home")


async def test_a_runtime_that_cannot_start_leads_to_the_rescue_page(site_url, tmp_path):
    async with device(tmp_path / "profile", site_url, service_workers="block") as phone:
        await phone.context.route(
            "**/*.wasm", lambda route: route.fulfill(body=b"cut", content_type="application/wasm")
        )
        tab = await phone.open("#reason")
        assert "WebAssembly" in await tab.reads("#reason")


async def test_a_crash_with_unstored_moves_saves_them_in_a_backup_that_the_picker_takes(switch_on):
    async with switch_on() as phone:
        tab = await phone.open()
        await start_game(tab, "hair check")
        await tab.page.workers[-1].evaluate(_FAIL_WRITES)
        await tab.tap(MORE_AWESOME, MORE_AWESOME)
        await tab.page.workers[-1].evaluate(_CRASH_AT_NEXT_TAP)
        await tab.tap(MORE_AWESOME)
        await tab.has("#stopped ~ .saving:not([hidden]) #unsaved")
        assert await tab.page.evaluate(_WARNS_BEFORE_LEAVING)
        backup = await (await tab.download(Button(".saving button"))).path()
        await tab.page.close()

        tab = await phone.open(".at-check")
        assert not await tab.page.evaluate(_WARNS_BEFORE_LEAVING)
        await tab.tap(MENU, "home", "backup", "restore")
        await tab.pick_file("backup.zip", backup.read_bytes())
        await tab.tap("yes")
        assert (await stored_game(tab))["moves"][-1].endswith("awesome 2")


async def test_a_storage_that_cannot_be_read_at_the_start_is_tried_again_and_never_overwritten(switch_on):
    async def opened(failures):
        tab = Handset(await phone.context.new_page())
        await tab.page.add_init_script(_HOLD_START)
        async with tab.page.expect_worker() as starting:
            await tab.page.goto(phone.url)
        await (await starting.value).evaluate(_FAIL_READS, failures)
        await tab.page.evaluate("start()")
        await tab.page.wait_for_selector("#frame")
        return tab

    async with switch_on() as phone:
        tab = await phone.open()
        await start_game(tab, "hair check")
        await tab.tap(MORE_AWESOME)
        before = await stored(tab)
        await tab.page.close()

        tab = await opened(failures=4)
        await start_game(tab, "hair check")
        await tab.sees("could not be read", "#unsaved")
        assert await stored(tab) == before
        await tab.page.close()

        tab = await opened(failures=2)
        await tab.tap(MORE_AWESOME)
        assert (await stored_game(tab))["moves"][-1].endswith("awesome 2")


async def test_zoomed_in_the_notice_is_whole_and_scrolls_away(switch_on):
    async with switch_on() as phone:
        tab = await phone.open("#install")
        for width, height in ((195, 332), (422, 170)):
            await tab.page.set_viewport_size({"width": width, "height": height})
            assert await tab.page.evaluate("notices.scrollHeight === notices.clientHeight")
            await tab.middle_of("new hair check")
            notice, bar = [await tab.page.locator(part).bounding_box() for part in ("#notices", "#bar")]
            assert notice["y"] + notice["height"] <= 0
            assert round(bar["y"] + bar["height"]) == height
        await tab.page.evaluate("window.installPrompt = null")
        await tab.tap(Button("#install button"))
        assert await tab.page.locator("#install-steps").evaluate("steps => steps.open && !steps.scrollTop")
        await tab.tap(Button("#install-done"), "rules")
        assert (await tab.page.locator("#frame").bounding_box())["y"] == 0


_HOLD_START = """const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (request) {
  Worker.prototype.postMessage = post;
  window.start = () => this.postMessage(request);
}"""
_FAIL_READS = """(failures) => {
  const { getAll } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.getAll = function () {
    if (failures-- > 0) throw new Error("The disk is busy.");
    return getAll.call(this);
  };
}"""
_CRASH_AT_NEXT_TAP = """() => {
  JSON.stringify = () => { throw new WebAssembly.RuntimeError("memory access out of bounds"); };
}"""
_WARNS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
_FAIL_WRITES = """() => {
  self.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new Error("The disk is gone."); };
}"""
_DAMAGE_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => name.endsWith("snapshot")));
  const [request] = await cache.keys();
  const bytes = new Uint8Array(await (await cache.match(request)).arrayBuffer());
  await cache.put(request, new Response(bytes.fill(255, 100000)));
}"""
