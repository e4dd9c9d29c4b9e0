import pytest

from tests.checks import each, refusal


def test_the_construction_refresh_pays_6_8_and_4(fest):
    game = fest(
        "Simone: set attendance 1; set ticket 3; Tarja: set attendance 3; set ticket 3; Stevie: set attendance 1",
        "build wc cost=0",
        players=("Simone", "Tarja", "Stevie"),
        rows={"faders.3.construction": "-"},
    )
    assert each(game, "money") == [20 + 6, 21 + 8, 22 + 4]
    assert (game.view["master"], game.view["faders"]["construction"]) == (1, 0)


@pytest.mark.parametrize("action", ["book metal cost=0 hype=0 stars=1 slot=1", "project art cost=0"])
def test_the_other_refreshes_pay_sponsors_of_1_3_3_and_2(fest, action):
    game = fest("gain build:3", rows={"faders.3.artist": "-", "faders.3.project": "-"})
    game.play("build wc sponsor=1 free; build water sponsor=3 free; build photo sponsor=3 gives=sponsor:2 free", action)
    assert (each(game, "money"), game.view["master"]) == ([20 + 9, 21, 22], 1)


def test_the_refresh_waits_for_what_is_owed(fest):
    game = fest("set faders.project 4", "project art cost=0 gives=build")
    assert game.view["master"] == 0
    game.play("build wc sponsor=3 free")
    assert (game.view["master"], game.player("Janis").money) == (1, 23)


def test_the_round_is_played_out_to_the_last_seat(fest):
    game = fest("set master 4; set faders.project 4", "sell 0", "collect")
    assert game.view["turn"] == "Tarja"
    game.play("collect")
    assert (game.view["phase"], game.view["turn"]) == ("over", None)
    refusal(game, "collect", "end")


def test_the_last_seat_ends_the_game_at_once_and_its_refresh_is_paid(fest):
    game = fest("set master 4; set faders.project 4; set turn Tarja; Janis: set sponsors 4", "sell 0")
    assert (game.view["phase"], game.player("Janis").money) == ("over", 24)


def test_a_refresh_in_the_last_turns_pays_and_leaves_the_master_fader(fest):
    game = fest("set master 5; set faders.project 4; Tarja: set sponsors 4", "sell 0")
    assert (game.view["master"], game.view["faders"]["project"], game.player("Tarja").money) == (5, 0, 26)


def test_a_forced_action_after_the_end_reopens_the_game_and_its_scores(fest):
    game = fest("set master 5; set turn Tarja", "collect", "finish", "! Janis: collect")
    assert (game.view["phase"], game.view["turn"], game.game.result) == ("play", "Simone", None)
    assert not game.game.table.state.finished
