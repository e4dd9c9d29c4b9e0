"""Printed values are tapped in on a phone."""

from tests.conversation.saved_games import saved
from tests.web.browser import MENU, Button, phones_at, until

IS_IN_VIEW = """() => {
  const box = document.querySelector(".space.lit").getBoundingClientRect();
  return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.closest(".space.lit") != null;
}"""


async def test_the_lit_space_of_a_long_piece_is_in_view_and_any_space_can_be_tapped(browser, home):
    file = saved(home, "fest", empty_box=True)
    async with phones_at(browser, home, file, "Janis") as (janis,):
        await janis.tap(MENU, "box", Button('[data-key="4"] button'), "answer", "14")
        await janis.has("button.space.lit.blank")
        await janis.page.wait_for_function(IS_IN_VIEW)
        await janis.tap(Button("li:nth-child(3) > button.space:nth-child(2)"))
        await janis.has("li:nth-child(3) > .space.lit")
        await janis.tap("5")
        await until(lambda: home.box("fest").exists() and "2 = 5" in home.box("fest").read_text())
