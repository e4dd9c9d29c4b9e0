from companion.cli.output import json_view
from tests.playlog.figures import rows_of, stats, tables

LEVEL = {"lineup": 20, "artists": 4, "attendance": 3, "amenities": 2, "completed": 1, "money": 0}


def wins(part):
    return {each["name"]: (each["plays"], each["wins"], each["shared"], each["tie_breaks"]) for each in part["players"]}


def test_shared_wins_and_tie_breaks_go_to_the_right_players(home, pad):
    pad({"ZOË": LEVEL, "Tarja": LEVEL}, on="2024-01-01T20:00+00:00")
    pad({"Tarja": LEVEL, "zoe\u0308": LEVEL | {"artists": 5}}, on="2024-01-02T20:00+00:00")
    pad({"Zoë": 31, "Tarja": 12, "Janis": 40}, on="2024-01-03T20:00+00:00")
    part = json_view(vars(stats(home)["fest"]))
    assert wins(part) == {"Zoë": (3, 2, 1, 1), "Tarja": (3, 1, 1, 0), "Janis": (1, 1, 0, 0)}
    assert part["head_to_head"][0] == {"players": ["Zoë", "Tarja"], "plays": 3, "ahead": [2, 0], "level": 1}


def test_a_hair_band_tie_is_a_play_but_nobodys_win(home, check):
    check({"Axl": (30, 250), "Lita": (30, 250)})
    check({"Axl": (30, 250), "Lita": (30, 275)})
    check({"Axl": (3, 25), "Lita": (4, 25)})
    assert wins(json_view(vars(stats(home)["hair"]))) == {"Lita": (2, 1, 0, 1), "Axl": (2, 0, 0, 0)}


def test_best_mean_and_records_by_category(home, pad):
    pad({"A": {"lineup": 10, "stages": -3}, "B": {"lineup": 15}}, on="2024-01-01T20:00+00:00")
    pad({"A": {"lineup": 15, "stages": -2}, "B": 1}, on="2024-01-02T20:00+00:00", box={"invented": True})
    data = stats(home)
    a = next(each for each in json_view(data["fest"].players) if each["name"] == "A")
    assert (a["best"]["total"], a["best"]["stages"], a["mean"]["total"], a["mean"]["stages"]) == (13, -2, 10, -2.5)
    assert (data["fest"].plays, data["fest"].invented) == (2, 1)
    assert rows_of(tables(home, "fest", "wins")[0])[0] == ("A", "2", "1", "0", "0", "50%")
    assert rows_of(tables(home, "fest", "records")[0]) == [
        ("Total", "B", "2024-01-01", "15"),
        ("Lineup", "B and A", "2024-01-01 (made up)", "15"),
    ]
    assert tables(home, "hair", "wins") == []
