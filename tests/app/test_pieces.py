"""A piece's picture in the terminal."""

from tests.app.driver import using
from tests.conversation.saved_games import saved


async def test_a_long_piece_is_typed_and_its_lit_space_stays_in_view(home):
    async with using(home, saved(home, "fest", empty_box=True), size=(80, 24)) as user:
        await user.press("ctrl+b", *["down"] * 9, "enter", *"40", "enter")
        await user.press(*"hype:1/money:2 " * 3, "enter", "-", "down", "3")
        assert user.game.box.data["parts"]["hype"].keys() == {"1", "2", "3", "4", "6"}
        await user.press(*["down"] * 30)
        assert "▶ ? ◀" in await user.sees()
