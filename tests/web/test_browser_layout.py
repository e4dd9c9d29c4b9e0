"""Every kind of page can be read and worked on any screen, with five players and long names."""

import os
import pkgutil
from importlib import import_module
from typing import get_args

import pytest
import pytest_asyncio

import companion.conversation
from companion.conversation.place import Place
from companion.core.blocks import Block
from companion.forms.steps import Takes
from companion.games import GAMES
from companion.store.home import Home
from tests.web.browser import cell
from tests.web.scenes import PhoneScene, phone_scene
from tests.web.screens import AXE, SCREENS, TELEVISIONS, for_script, window_of
from tests.web.tours import TOURS, visits_of, watched_visits

ONLY_ON_THE_LAPTOP = {"phones"}
ZOOMED = SCREENS["zoomed to 200%"]


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def window(shared_browser):
    async with window_of(shared_browser) as opened:
        yield opened


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    """The pages of each tour, by its name. The tour named "watch" has a television's."""
    found = {name: visits_of(name, Home(tmp_path_factory.mktemp("tour"))) for name in TOURS}
    return found | {"watch": watched_visits(Home(tmp_path_factory.mktemp("tour")))}


def on_phones(visits):
    return [visit for name in TOURS for visit in visits[name]]


def places_under(place):
    for each in place.__subclasses__():
        yield each
        yield from places_under(each)


def test_the_tours_visit_every_place_and_every_kind_of_block_and_question(visits):
    for module in pkgutil.walk_packages(companion.conversation.__path__, "companion.conversation."):
        import_module(module.name)
    places = {*places_under(Place), *(place() for game in GAMES.values() for place in game.places.values())}
    named = {place.NAME for place in places if place.__module__.startswith("companion.")} - {""}
    seen = {getattr(kind, "NAME", kind) for visit in on_phones(visits) for kind in visit.kinds}
    assert {*named, *get_args(Block), *Takes} - seen == ONLY_ON_THE_LAPTOP


@pytest.mark.parametrize("screen", SCREENS)
async def test_nothing_is_clipped_covered_broken_too_small_or_out_of_reach(window, visits, screen):
    assert await window.faults(on_phones(visits), {screen: SCREENS[screen]}) == []


async def test_keeping_the_fourth_die_is_in_view_and_the_one_button_that_stands_out(window, visits):
    await window.become(SCREENS["small phone"])
    await window.page.evaluate("page => layout.show(page)", for_script(visits["fourth-die"][0]))
    on_top = """() => [...document.querySelectorAll("#sheet .first")].map((button) => {
      const { x, width, top, bottom } = button.getBoundingClientRect();
      const isSeen = (y) => button.contains(document.elementFromPoint(x + width / 2, y));
      return [JSON.parse(button.dataset.reply).pick, isSeen(top + 2), isSeen(bottom - 2)];
    })"""
    assert await window.page.evaluate(on_top) == [["pass", True, True]]


_OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
  const { x, width, top, bottom } = each.getClientRects()[0];
  return ![top + 3, bottom - 3].every((y) => each.contains(document.elementFromPoint(x + width / 2, y)));
})"""


@pytest.mark.parametrize(
    ("name", "step", "selector", "count"),
    [
        ("own move", 0, ".spelled p, .answers button", 5 + 2),
        ("six-dice", 0, ".dice-row button", 6 * 7),
        ("own move", 1, ".receipt:not(.earlier) .spelled p", 5),
        ("long receipt", 1, ".spelled p", 8),
        ("next turn", 0, ".spelled p, .actions button, .mine .lineups > li", 1 + 6 + 2),
        ("earlier money", 0, ".spelled p, .actions button", 1 + 6),
        ("receipts", 0, ".said > p, .actions button", 3 + 6),
    ],
)
async def test_a_small_phone_shows_all_that_its_player_has_to_do(window, visits, name, step, selector, count):
    await window.become(SCREENS["small phone"])
    await window.page.evaluate("page => layout.show(page)", for_script(visits[name][step]))
    assert await window.page.evaluate(_OUT_OF_VIEW, selector) == [False] * count


async def test_a_television_shows_every_game_whole_with_no_scrolling(window, visits):
    assert await window.faults(visits["watch"], TELEVISIONS, must_fit=True) == []


async def test_axe_finds_no_serious_barrier(window, visits):
    if not AXE.exists():
        missing = "axe-core is not installed: npm install --prefix .ci"
        (pytest.fail if os.environ.get("COMPANION_NEEDS_BROWSER") else pytest.skip)(missing)
    assert await window.barriers(on_phones(visits), SCREENS["small phone"]) == []
    assert await window.barriers(visits["watch"], TELEVISIONS["720p"]) == []
    nameless = changed(visits["signing"][0], "<main", "<button></button><main")
    assert "button-name" in " ".join(await window.barriers([nameless], SCREENS["small phone"]))


def changed(visit, old, new):
    return visit._replace(drawing=visit.drawing._replace(html=visit.drawing.html.replace(old, new)))


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("#prompt { font-size: 13px }", "small text"),
        (".knob { width: 30px }", "small text"),
        ("#prompt { width: 30px }", "broken word"),
        ("#prompt { width: 90px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }", "clipped"),
        ("#prompt { height: 8px; overflow: hidden }", "clipped"),
        (".dial small { margin-left: -40px }", "covered"),
        ("#sheet::after { content: ''; position: fixed; inset: 0 }", "covered"),
        (".answers { max-height: 0 }", "squeezed"),
        ("#sheet { margin-bottom: 30px }", "not under the thumb"),
        (".amp { width: 900px }", "too wide"),
        (".stepper button { min-height: 0; height: 30px }", "small target"),
        ("body { padding: 0 }", "out of reach"),
        ("body { padding: 0 }", "under the notch"),
    ],
)
async def test_the_check_finds_each_kind_of_fault(window, visits, rule, fault):
    async with window.styled(rule):
        found = await window.faults(visits["check"][:1], {"": SCREENS["on its side"]})
    assert any(f": {fault}:" in each for each in found), found


async def test_the_check_finds_a_television_that_scrolls(window, visits):
    async with window.styled(".channel { height: 100vh }"):
        found = await window.faults(visits["watch"][:1], TELEVISIONS, must_fit=True)
    assert sum(": scrolls: MAIN" in each for each in found) == len(TELEVISIONS)


async def test_zoomed_in_a_tapped_cell_brings_up_its_question_and_takes_a_figure(browser, home):
    async with phone_scene(PhoneScene("scorepad", "Janis"), browser, home, ZOOMED[:2]) as phone:
        await phone.tap(cell(7, 2))
        await phone.page.wait_for_function(
            "() => Math.abs(document.getElementById('sheet').getBoundingClientRect().top) < 2"
        )
        await phone.dial(7)
        await phone.sees("7", cell(7, 2).selector)


async def test_a_television_enlarges_a_page_that_has_room_to_spare(browser, home):
    sizes = []
    for scene in ("tracker", "hair-four"):
        async with phone_scene(PhoneScene(scene, "watch"), browser, home, TELEVISIONS["720p"][:2]) as television:
            sizes.append(await television.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)"))
    assert sizes[0] > sizes[1] >= 16
