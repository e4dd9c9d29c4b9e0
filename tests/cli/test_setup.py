import pytest


def test_setup_prints_a_box_to_tick_for_each_step_of_its_json(cli, home):
    data, printed = cli("setup", "hair", "--players", "3", "--json").data, cli("setup", "HAIR", "--players=3").out
    assert (data["game"], data["players"]) == ("hair", 3)
    assert "seat.groupie" in [step["id"] for step in data["steps"]]
    assert printed.count("[ ]") == len(data["steps"])
    assert home.saved() == []


@pytest.mark.parametrize(("game", "players", "most"), [("fest", "1", 5), ("fest", "-3", 5), ("hair", "99", 4)])
def test_setup_names_the_numbers_of_players_that_a_game_takes(cli, game, players, most):
    result = cli("setup", game, f"--players={players}")
    assert result.status == 2
    assert f"2 to {most} players, not {players}" in result.err
