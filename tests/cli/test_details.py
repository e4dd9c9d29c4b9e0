"""`rename`, `seats`, `details` and `new --date`."""

import re
import tomllib
from datetime import date, timedelta

import pytest

from tests.conversation.saved_games import FEST, TURNS, pad, saved
from tests.support import ROOT


def keys_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_a_finished_game_takes_a_new_name_in_its_moves_result_and_undo_steps(cli, home):
    path = saved(home, "fest", FEST).path
    number = next(at for at, line in enumerate(keys_of(path)["moves"], 1) if line.startswith("Simone: count"))
    assert cli("edit", path, number, keys_of(path)["moves"][number - 1]).status == 0
    before = keys_of(path)
    assert cli("rename", path, "simone", "Mona", "--json").data["players"] == ["Janis", "Mona", "Tarja"]
    after = keys_of(path)
    assert "Mona" in after["undo"].pop()["what"]
    assert "Simone" not in str(after)
    assert str(after["result"]) == str(before["result"]).replace("Simone", "Mona")
    assert (after["finished"], after["format"], cli("show", path, "--json").data["warnings"]) == (
        before["finished"],
        2,
        [],
    )
    assert len(cli("undo", path, "--json").data["differences"]) == 1
    apart = {"redo": None, "versions": None}
    assert keys_of(path) | apart == before | apart | {"format": 2}


def test_a_result_with_no_moves_behind_it_is_renamed_too(cli, tmp_path):
    path = tmp_path / "game.toml"
    standings = "[{name='A', place=1, total=31, categories={}}, {name='B', place=2, total=3, categories={}}]"
    path.write_text(
        f"game='hair'\nplayers=['A','B']\n[result]\nwinners=['A']\ndecided_by='alone'\nstandings={standings}"
    )
    assert cli("rename", path, "A", "Ann").status == 0
    assert keys_of(path)["result"]["winners"] == ["Ann"]


@pytest.mark.parametrize("name", ["fest-full", "fest-faders", "fest-scorepad", "hair-full", "hair-check"])
def test_a_game_of_the_first_release_can_be_renamed_and_back(cli, tmp_path, name):
    path = tmp_path / "game.toml"
    path.write_bytes((ROOT / "tests/fixtures/format-1" / f"{name}.toml").read_bytes())
    before, first = cli("show", path, "--json").data, keys_of(path)["players"][0]
    assert cli("rename", path, first, "Someone Else").status == 0
    assert cli("show", path, "--json").data["flagged"] == before["flagged"]
    assert cli("undo", path).status == 0
    assert cli("show", path, "--json").data == before


def test_details_are_set_printed_and_undone(cli, home, wording):
    path = pad(home).path
    given = [
        "--date",
        "1 March 2025",
        "--place",
        "The Cabin",
        "--note",
        "[b]Rain",
        "--no-counts",
        "--colour",
        "bob=Red",
    ]
    assert cli("details", path, *given).status == 0
    shown = cli("details", path, "--json").data
    assert [shown[key] for key in ("date", "place", "note", "counts", "colours")] == [
        *("2025-03-01", "The Cabin", "[b]Rain", False),
        {"Ann": None, "Bob": "red"},
    ]
    wording(cli("details", path, "--place", "", "--counts").out)
    cli("undo", path)
    cli("undo", path)
    assert "details" not in keys_of(path)


def test_a_date_that_could_be_two_days_changes_nothing(cli, home, wording):
    path = pad(home).path
    before = path.read_bytes()
    result = cli("details", path, "--date", "1/3/2025", "--place", "The Cabin")
    assert (result.status, path.read_bytes()) == (2, before)
    wording(result.err)


def test_a_details_table_of_the_users_own_is_kept(cli, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text("game='hair'\nplayers=['A','B']\n[details]\ndate='one summer'\nsnacks=3\n")
    warnings = cli("details", path, "--place", "Here", "--json").data["warnings"]
    assert len(warnings) == 2
    assert keys_of(path)["details"] == {"date": "one summer", "snacks": 3, "place": "Here"}


def test_a_new_game_takes_a_date_and_last_times_colours(cli, home):
    cli("details", pad(home).path, "--colour", "Bob=green")
    made = cli("new", "fest", "Bob", "Anne", "Cy", "Di", "--date", "yesterday", "--json").data
    shown = cli("details", made["file"], "--json").data
    assert (shown["date"], shown["colours"]["Bob"]) == (str(date.today() - timedelta(days=1)), "green")
    assert [re.findall(r"Anne?|Genre \d", each) for each in made["warnings"]] == [
        ["Anne", "Ann"],
        ["Genre 6", "Genre 7"],
    ]


def test_seats_change_in_a_scorepad_and_not_after_a_turn(cli, home, wording):
    path = pad(home, ["Ann: score money 5", "Bob: score money 9"]).path
    wording(cli("seats", path, "Cy", "Di", "bob").out)
    assert [each["move"] for each in cli("undo", path, "--json").data["added"]] == ["Ann: score money 5"]
    refused = cli("seats", saved(home, "fest", TURNS).path, "Tarja", "Janis", "Simone")
    assert refused.status == 1
    wording(refused.err)


def test_an_export_says_that_a_finished_game_was_left_out(cli, tmp_path, wording):
    path = tmp_path / "night.toml"
    cli("new", "fest", "Ann", "Bob", "--depth", "scorepad", "--file", path)
    cli("move", path, "Ann: score tracks 5", "finish")
    cli("details", path, "--no-counts")
    done = cli("export", "csv", path)
    assert (done.status, done.out, str(path) in done.err) == (1, "", True)
    wording(done.err)


SIGNED = ["Axl: set awesome 31; set fans 250; set album yes", "next"]


def test_a_slip_in_the_seats_drops_nobody(cli, home):
    path = saved(home, "hair", SIGNED, "check").path
    refused = cli("seats", path, "Lita", "Joan", "Axel")
    assert (refused.status, "'Axl'" in refused.err) == (2, True)
    assert keys_of(path)["result"]["winners"] == ["Axl"]


def test_one_player_in_place_of_another_is_no_renaming(cli, home, wording):
    path = saved(home, "hair", SIGNED, "check").path
    wording(cli("seats", path, "Doro", "Lita", "Joan").out)
    assert "result" not in keys_of(path)


def test_a_game_in_the_data_folder_goes_by_its_bare_name(cli, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = pad(home).path
    assert cli("details", path.name, "--json").data["file"] == str(path)
    (tmp_path / path.name).write_text('game = "hair"\nplayers = ["Axl", "Lita"]')
    assert cli("details", path.name, "--json").data["players"] == ["Axl", "Lita"]
