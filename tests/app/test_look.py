"""Snapshots of the screens, as text."""

import re

import pytest
from rich.cells import cell_len, set_cell_size

from tests.app.scenes import SCENES, scene

LARGE = (
    "home",
    "fest",
    "fest-demo",
    "fest-late",
    "fest-five",
    "fest-race",
    "fest-plan",
    "hair",
    "hair-demo",
    "hair-late",
    "hair-four",
    "hair-glance",
    "hair-options",
    "tracker-five",
    "scores",
    "scorepad",
    "check",
    "check-phases",
    "signing",
)


@pytest.mark.parametrize(
    ("name", "size"), [*((name, (80, 24)) for name in SCENES), *((name, (120, 40)) for name in LARGE)], ids=str
)
async def test_screen(home, snapshot, name, size):
    async with scene(SCENES[name], home, size) as user:
        lines = await user.lines()
    assert {cell_len(line) for line in lines} == {size[0]}
    if len(SCENES[name].players) > 3:  # every player is in view, with markup left as text
        starts = [set_cell_size(player[:4], 6).rstrip() for player in SCENES[name].players]  # a wide letter takes 2
        assert [start for start in starts if start not in "\n".join(lines)] == []
    text = "\n".join(line.rstrip() for line in lines)
    assert re.sub(r"\d{4}-\d\d-\d\d|\d+ [A-Z][a-z]+ \d{4}", "(the date)", text) == snapshot
