"""Every page fits from a small phone to a television, with five players and long names."""

import pytest

from tests.web.browser import SMALL_PHONE, TABLET, TELEVISION
from tests.web.scenes import LONG_NAME, PhoneScene, phone_scene

ON_ITS_SIDE = (740, 360)
TOURS = {
    "starting": (PhoneScene(None), ["Fest Season: Whole game"]),
    "fest": (
        PhoneScene("fest-five"),
        [LONG_NAME, "The desk", "The others", "Enter for", "Book", "Punk", "Number pad", "Menu", "The log"],
    ),
    "demo": (PhoneScene("fest-demo", "Tarja"), ["Project", "Night Market"]),
    "mending": (PhoneScene("fest-five", LONG_NAME, ("Menu",)), ["Correct a figure", "Menu", "Look up", "Menu"]),
    "details": (
        PhoneScene("scorepad-five", LONG_NAME, ("Menu",)),
        ["Players and details", "Colour", "Teal", "Date", "Yesterday", "Note"],
    ),
    "box": (PhoneScene("fest-question", "Janis"), ["Describe the box together"]),
    "plan": (PhoneScene("fest-late", "Janis"), ["What if", "Collect", "✓ Work it out", "Keep this plan"]),
    "hair": (PhoneScene("hair-four", LONG_NAME), ["The Strip", "Enter for", "Song", "6", "Menu", "Score"]),
    "glance": (PhoneScene("hair-options"), ["Axl", "Song", "Kat Diamond"]),
    "drama": (PhoneScene("hair-title", "Lita"), ["Performed", "No name", "Lose Fans", "25", "…or instead"]),
    "tracker": (PhoneScene("tracker-five", LONG_NAME), ["Menu", "Change seat", "Watch"]),
    "scorepad": (PhoneScene("scorepad-five", "The whole table"), ["Menu", "Winner", "Yes"]),
    "scores": (PhoneScene("scorepad-four", "Ann"), ["Show totals", "Menu", "Winner", "Yes", "Skip"]),
    "check": (PhoneScene("check-four", LONG_NAME), ["Groupies, and", "Fans:"]),
    "extras": (
        PhoneScene("check-four", LONG_NAME),
        ["Volume & more", "Phases", "Reset", "Song", "4", "Yes", "3", "5", "Spend 2", "Flyer rewards"],
    ),
    "sums": (PhoneScene(None), ["Sums", "Show", "Spacewood", "6", "4", "2", "Yes", "1"]),
    "signing": (PhoneScene("signing", "Axl"), []),
}

_FAULTS = """() => {
  const faults = [];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const shown = (selector) => [...scope.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (each) => `${each.tagName} ${each.className} ${each.textContent.trim().slice(0, 30)}`;
  for (const each of [document.documentElement, ...shown("#frame, .banner, main, #sheet, .said, .ask, .detail, .answers")]) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`too wide: ${name(each)}`);
  }
  for (const each of shown("button, a, input, summary")) {
    const { width, height, left, right } = each.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) faults.push(`too small: ${name(each)}`);
    if (left < 0 || right > innerWidth + 0.5) faults.push(`out of reach: ${name(each)}`);
    const label = each.textContent.trim() || each.ariaLabel || each.querySelector("[aria-label]")?.ariaLabel;
    if (!label && !each.hasAttribute("aria-labelledby")) faults.push(`no label: ${name(each)}`);
    if (each.tagName === "INPUT" && parseFloat(getComputedStyle(each).fontSize) < 16) faults.push("iOS would zoom");
  }
  const sheet = document.getElementById("sheet").getBoundingClientRect();
  if (Math.abs(sheet.bottom - innerHeight) > 1) faults.push("the question is not under the thumb");
  return faults;
}"""


async def faults_at_each_size(page):
    faults = []
    for width, height in (ON_ITS_SIDE, TABLET, TELEVISION, SMALL_PHONE):
        await page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}: {fault}" for fault in await page.evaluate(_FAULTS)]
    return faults


@pytest.mark.parametrize("tour", TOURS)
async def test_nothing_scrolls_sideways_and_every_target_is_large_and_labelled(browser, home, tour):
    scene, taps = TOURS[tour]
    async with phone_scene(scene, browser, home, SMALL_PHONE) as phone:
        assert await faults_at_each_size(phone.page) == []
        for label in taps:
            await phone.tap(label)
            assert await faults_at_each_size(phone.page) == [], f"after {label}"
        assert phone.errors == []


async def test_the_check_of_the_layout_finds_faults(browser, home):
    async with phone_scene(PhoneScene("signing", "Axl"), browser, home, SMALL_PHONE) as phone:
        await phone.page.evaluate("document.querySelector('.scene').style.width = '500px'")
        await phone.page.evaluate("document.getElementById('open-menu').style.cssText = 'min-height:0; height:30px'")
        faults = await phone.page.evaluate(_FAULTS)
    assert [fault.partition(":")[0] for fault in faults] == ["too wide", "too small"]
