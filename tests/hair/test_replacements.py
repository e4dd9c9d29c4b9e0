import pytest

from companion.core.errors import Unreadable
from tests.checks import owed, refusal


def with_bass(hair, bass):
    return hair(f"Doro: band singer=1/1/1 guitar=1/1/1 bass={bass} drums=1/1/1", players=("Doro", "Lita"))


def test_doro_moves_her_markers_by_the_difference_and_keeps_her_raises(hair):
    game = with_bass(hair, "1/0/3")
    game.play("Doro: gain rock,hotness:2; replace bass 3/1/0")
    assert list(game.player("Doro").picks.values()) == [5 + 2, 5 + 1, 6 - 3]


def test_a_band_in_totals_must_say_who_leaves(bands):
    game = bands()
    with pytest.raises(Unreadable, match="was="):
        game.play("replace bass 3/1/0")
    game.play("replace bass 3/1/0 was=1/0/3")
    assert list(game.player("Axl").picks.values()) == [6, 5, 1]


def test_talent_and_asset_leave_with_the_rocker_and_the_new_asset_comes(hair):
    game = with_bass(hair, "0/0/1+fans:50")
    game.play("Doro: talent Work at=party rocker=bass; talent Wail at=show rocker=singer; replace bass 0/1/0+volume:3")
    doro = game.player("Doro")
    assert (doro.talents, doro.fans, doro.volume) == (["Wail"], 0, 5)


def test_a_lost_gear_asset_is_any_one_token(hair):
    game = with_bass(hair, "0/0/1+gear:merch")
    game.play("Doro: gain gear:roadie; replace bass 1/1/1")
    assert owed(game) == [("Doro", "drop", 1)]
    game.play("drop roadie")
    assert (game.player("Doro").gear, owed(game)) == (["merch"], [])


@pytest.mark.parametrize("line", ["replace bass 1/1/1 was=1/1/1 second", "hire Kat second"])
def test_a_second_draw_costs_1_volume(bands, line):
    assert bands(line).player("Axl").volume == 1
    refusal(bands("set volume 0"), line, "volume")
