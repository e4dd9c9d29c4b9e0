"""Files of format 2 open whole in every release. Never regenerate these fixtures: add a folder for a new format."""

import shutil

from companion.store.games import GameFile
from companion.store.people import Person, read_people
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-2"


def test_a_game_with_rows_in_part_a_measure_and_a_plan_opens_whole(cli, tmp_path, home):
    path = shutil.copy(FIXTURES / "fest-full.toml", tmp_path)
    shown = cli("show", path, "--json").data
    assert (shown["moves"], shown["flagged"], shown["warnings"]) == (4, [], [])
    assert [(each["money"], each["hype"], each["counts"]) for each in shown["players"]] == [
        (20 - 4 + 5, 3, {"Most artists": 1}),
        (21, 0, {"Most artists": 0}),
    ]
    assert GameFile(tmp_path / "fest-full.toml", home).game.plan_of("Bo") == "Bo: stage 2"
    assert cli("undo", path, "--json").data["players"][0]["money"] == 20 - 4 + 3  # the corrected hype space


def test_a_box_with_rows_in_part_is_imported_whole(cli):
    assert cli("box", "import", FIXTURES / "fest-box.toml", "--json").data["unknown"] == []
    shown = cli("box", "show", "fest", "--json").data
    assert (shown["parts"]["hype"], shown["last"], shown["faders"]) == (
        {"3": "money:5"},
        {"hype": 12},
        {"2": {"artist": 3}},
    )
    assert "?, ?, 5 money, ?" in cli("box", "show", "fest").out


def test_a_hair_game_with_described_cards_opens_whole(cli, tmp_path):
    path = shutil.copy(FIXTURES / "hair-full.toml", tmp_path)
    shown = cli("show", path, "--json").data
    assert (shown["flagged"], shown["warnings"], shown["result"]["winners"]) == ([], [], ["Joan"])
    assert [(each["awesome"], each["fans"]) for each in shown["players"]] == [(39, 225), (48, 275), (48, 325)]
    assert [each["band"] for each in shown["players"]] == ["Wyldfire", "Neon Tiger", "Hot Lava"]
    assert "Red Line" in cli("recap", path).out


def test_a_win_check_with_volume_a_song_and_a_phase_opens_whole(cli, tmp_path):
    shown = cli("show", shutil.copy(FIXTURES / "hair-check.toml", tmp_path), "--json").data
    axl, lita = shown["players"]
    assert (shown["flagged"], shown["round_phase"]) == ([], "flyers")
    assert (axl["volume"], axl["awesome"], lita["fans"]) == (5 - 2, 2, 25)  # 4 + 3 + 1 + 1 is Rockin'


def test_a_hair_box_with_cards_is_imported_whole(cli):
    assert cli("box", "import", FIXTURES / "hair-box.toml", "--json").data["unknown"] == []
    shown = cli("box", "show", "hair", "--json").data
    assert [len(shown[group]) for group in ("talents", "managers", "drama", "rockers", "deals")] == [7, 3, 14, 14, 1]
    assert shown["rewards"] == {"roxy": {"rocked": "awesome:3"}}


def test_a_backup_is_restored_whole(cli, home):
    done = cli("restore", FIXTURES / "backup.zip", "--json").data
    assert ([game["outcome"] for game in done["games"]], done["warnings"]) == (["added", "trash"], [])
    assert read_people(home) == {"axl": Person("Axl", {"hair": "red"}, ("Axel",))}
    assert cli("box", "show", "fest", "--json").data["last"] == {"hype": 12}
    game = home.games / "hair-check.toml"
    assert (game.stat().st_mtime, cli("show", game, "--json").data["round_phase"]) == (1_740_859_200, "flyers")
