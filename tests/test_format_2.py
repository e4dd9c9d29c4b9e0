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


def test_a_game_with_details_opens_whole_and_undoes_its_names_and_seats(cli, tmp_path):
    path = shutil.copy(FIXTURES / "fest-details.toml", tmp_path)
    shown = cli("details", path, "--json").data
    assert [shown[key] for key in ("date", "place", "note", "counts", "colours", "warnings")] == [
        *("2025-03-01", "The Cabin", "A teaching game", False),
        {"Bo": None, "Janis": "red"},
        [],
    ]
    assert [each["total"] for each in cli("show", path, "--json").data["result"]["standings"]] == [5 + 4, 7]
    assert [cli("undo", path).status for _ in range(5)] == [0] * 5
    shown = cli("details", path, "--json").data
    assert (shown["players"], shown["genres"][0], shown["counts"]) == (["Jannis", "Bo"], "Metal", True)


def test_a_band_that_has_left_is_still_passed_over(cli, tmp_path):
    shown = cli("show", shutil.copy(FIXTURES / "hair-left.toml", tmp_path), "--json").data
    assert ([each["left"] for each in shown["players"]], shown["flagged"]) == ([False, True, False], [])
    assert cli("move", tmp_path / "hair-left.toml", "practice 2", "--json").data["turn"] == "Joan"


def test_people_are_read_and_their_merge_can_be_undone(cli, home):
    shutil.copytree(FIXTURES / "people", home.root / "people")
    home.games.mkdir()
    path = shutil.copy(FIXTURES / "fest-details.toml", home.games)
    assert read_people(home) == {"janis": Person("Janis", {"fest": "red"}, ("Jannis",))}
    assert cli("people", "undo").status == 0
    assert cli("details", path, "--json").data["players"] == ["Bo", "Jannis"]
    assert read_people(home) == {"jannis": Person("Jannis", {"fest": "red"})}


def test_a_sheet_is_scored(cli):
    scored = cli("fest", "score", FIXTURES / "fest-sheet.toml", "--json").data
    janis, bo = 2 * 3 + 7 + 13 + 2 + 3 - 2 + 23 // 5, 3 + 10 + 5 + 1 + 5 + 9 // 5  # one of Janis's three clashes
    assert [each["total"] for each in scored["scores"]] == [janis, bo]
