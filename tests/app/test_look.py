"""Snapshots of the screens, as text."""

import pytest
from rich.cells import cell_len

from tests.app.scenes import SCENES, scene

LARGE = ("home", "fest", "fest-five", "hair", "hair-four", "tracker-five", "scores", "scorepad", "check", "signing")


@pytest.mark.parametrize(
    ("name", "size"), [*((name, (80, 24)) for name in SCENES), *((name, (120, 40)) for name in LARGE)], ids=str
)
async def test_screen(home, snapshot, name, size):
    async with scene(SCENES[name], home, size) as user:
        lines = await user.lines()
    assert {cell_len(line) for line in lines} == {size[0]}
    assert "\n".join(line.rstrip() for line in lines) == snapshot


@pytest.mark.parametrize("name", [name for name, each in SCENES.items() if len(each.players) > 3])
async def test_every_player_is_on_the_smallest_screen_with_markup_left_as_text(home, name):
    async with scene(SCENES[name], home, (80, 24)) as user:
        screen = await user.sees()
    assert all(player[:4] in screen for player in SCENES[name].players)
