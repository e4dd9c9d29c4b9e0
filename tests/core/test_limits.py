"""Nothing on the table piles up without end, so no file takes long to open."""

import pytest

from companion.core.errors import Unreadable
from tests.support import Scrap, sample_moves


@pytest.mark.parametrize(
    ("game", "move", "what"),
    [
        ("fest", "gain build", "open choices"),
        ("fest", "stage 1", "stages"),
        ("fest", "objective o{} end 3,2", "objectives"),
        ("fest", "project c{} cost=0", "projects"),
        ("hair", "practice 1", "dice"),
        ("hair", "talent t{} at=any", "Talents"),
        ("hair", "gain song:hit:anthem", "Songs"),
        ("hair", "gain gear:synergy", "Gear"),
    ],
)
def test_the_61st_is_refused_even_when_forced(game, move, what):
    opening = sample_moves("hair")[:7] if game == "hair" else []
    scrap = Scrap(game, *opening)
    lines = [f"! {scrap.game.setup.players[0]}: {move.format(n)}" for n in range(61)]
    scrap.play(*lines[:59])
    with pytest.raises(Unreadable, match=f"60 {what}"):
        scrap.play(*lines[59:])
