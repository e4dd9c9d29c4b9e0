import pytest

from tests.checks import each, owed, refusal
from tests.hair.reading import names_in


@pytest.mark.parametrize(("die", "volume"), [(1, 3), (2, 3), (3, 4), (4, 4), (5, 5), (6, 5)])
def test_the_chart_and_the_first_space(bands, die, volume):
    assert each(bands(f"practice {die}", f"practice {die}"), "volume") == [2 + volume + 1, 2 + volume, 2]


def test_vince_raises_his_rock_past_the_white_line(bands):
    vince = bands("set volume 11; set picks.rock 6", "raise rock=3 hotness=1", players=("Vince", "Lita")).player(
        "Vince"
    )
    assert (vince.volume, vince.awesome, list(vince.picks.values())) == (0, 1, [9, 5, 4])


def test_volume_over_11_holds_the_turn_and_a_raise_keeps_the_rest(bands):
    game = bands("set volume 8", "practice 5")
    assert (owed(game), game.view["turn"]) == ([("Axl", "volume", 3)], "Axl")
    game.play("raise songwriting=4")
    assert (game.player("Axl").volume, game.view["turn"]) == (3, "Lita")


def test_exactly_11_may_be_kept(bands):
    assert bands("set volume 5", "practice 5").view["turn"] == "Lita"


def test_skipping_cuts_the_volume_to_11_and_says_so(bands):
    game = bands("set volume 8", "practice 5")
    game.play("skip volume")
    assert names_in(game, "warn", "11") == [["11"]]
    assert game.player("Axl").volume == 11


def test_volume_over_11_holds_a_phase_too(bands):
    game = bands("set phase drama", "Joan: gain volume:10")
    refusal(game, "next", "owed")
    game.play("Joan: raise rock=4", "next")
    assert game.view["phase"] == "flyers"


@pytest.mark.parametrize(
    "line", ["set volume 10; raise rock=4", "raise rock=3", "raise rock=3 hotness=2", "set picks.rock 9; raise rock=4"]
)
def test_a_raise_takes_11_volume_and_shares_out_4_spaces(bands, line):
    refusal(bands("set volume 11"), line, "raise")


def test_a_raise_is_smaller_only_where_the_track_is_full(bands):
    game = bands("set volume 11; set picks.rock 12; set picks.hotness 12; set picks.songwriting 10")
    game.play("raise songwriting=2", "gain rock")
    assert list(game.player("Axl").picks.values()) == [12, 12, 12]


def test_volume_is_spent_in_twos_and_must_be_there(bands):
    refusal(bands(), "song 1 spend=1", "volume")
    refusal(bands(), "song 1 spend=4", "volume")
