"""The grid of a band's options."""

from tests.app.scenes import SCENES, scene


async def test_a_click_on_a_cell_places_that_die(home):
    async with scene(SCENES["hair-options"], home, (80, 24)) as user:
        await user.click_on("print 2")
        assert user.game.lines[-1] == "Axl: print 2"


async def test_the_grid_makes_room_while_a_move_is_typed(home, snapshot):
    async with scene(SCENES["hair-options"], home, (80, 24)) as user:
        await user.press(*"song 5")
        assert user.message == snapshot
        assert "Gear Shop" not in await user.sees()
        await user.press("escape")
        assert "Gear Shop" in await user.sees()


async def test_a_locations_key_works_although_the_grid_takes_the_place_of_its_button(home):
    async with scene(SCENES["hair-options"], home, (80, 24)) as user:
        assert (await user.sees()).count("Pinkie's Printing") == 1
        await user.press("3", "2")
        assert user.game.lines[-1] == "Axl: print 2"
