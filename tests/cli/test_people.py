"""`people`, and a merge that is in every game or in none."""

import tomllib
from pathlib import Path

import pytest

from companion.core.errors import StaleChange
from companion.store import people_merge
from companion.store.people import read_people
from companion.store.people_merge import plan_merge
from companion.store.trash import delete_game
from tests.backups import fill_disk_after, snapshot


@pytest.fixture
def played(cli, home):
    """A finished scorepad, which the first player wins."""

    def game(name, *players, date="1 March 2025"):
        path = home.games / f"{name}.toml"
        home.games.mkdir(parents=True, exist_ok=True)
        assert cli("new", "fest", "--depth", "scorepad", "--date", date, "--file", path, "--", *players).status == 0
        assert cli("move", path, f'"{players[0]}": score tracks 5', "finish").status == 0
        return path

    return game


@pytest.fixture
def three(played, home, built_once):
    seats = {"one": ("Jannis", "Bo"), "two": ("Bo", "JANNIS"), "three": ("Janis", "Cy"), "four": ("Janis", "Bo")}
    built_once(lambda: [played(name, *seats[name], date=f"2025-03-0{day}") for day, name in enumerate(seats, 1)])
    return [home.games / f"{name}.toml" for name in seats]


def tally(cli):
    return [(each["name"], each["games"], each["wins"]) for each in cli("people", "--json").data["people"]]


BEFORE = [("Bo", 3, 1), ("Cy", 1, 0), ("Janis", 2, 2), ("JANNIS", 2, 1)]
AFTER = [("Bo", 3, 1), ("Cy", 1, 0), ("Janis", 4, 3)]


def test_everyone_is_listed_with_those_who_may_be_one(cli, three):
    assert tally(cli) == BEFORE
    assert "companion people merge JANNIS Janis" in cli("people").out


def test_two_who_sat_in_one_game_are_not_proposed(cli, played):
    played("one", "Janis", "Jannis")
    assert cli("people", "--json").data["alike"] == []


def test_nobody_has_played(cli, wording):
    wording(cli("people").out)


def test_a_merge_reaches_moves_results_and_statistics(cli, three):
    done = cli("people", "merge", "jannis", "janis", "--json").data
    assert [(each["date"], each["from"], each["to"]) for each in done["games"]] == [
        ("2025-03-02", "JANNIS", "Janis"),
        ("2025-03-01", "Jannis", "Janis"),
    ]
    assert tally(cli) == AFTER
    shown = cli("show", three[0], "--json").data
    assert (shown["result"]["winners"], shown["flagged"], shown["warnings"]) == (["Janis"], [], [])
    assert cli("log", three[0], "--json").data["moves"][0]["move"].startswith("Janis: ")
    assert cli("stats", "--player", "Janis", "--json").data["fest"]["player"]["wins"] == 3


def test_a_dry_run_shows_the_games_and_saves_nothing(cli, home, three):
    before = snapshot(home.root)
    shown = cli("people", "merge", "Jannis", "Janis", "--dry-run").out
    assert ("2025-03-02" in shown, "2025-03-03" in shown) == (True, False)
    assert snapshot(home.root) == before


@pytest.mark.parametrize("is_in_trash", [False, True])
def test_two_who_sat_in_one_game_are_refused(cli, home, three, played, is_in_trash, wording):
    both = played("both", "Janis", "Jannis")
    if is_in_trash:
        delete_game(home, both)
    before = snapshot(home.root)
    refused = cli("people", "merge", "Jannis", "Janis")
    assert (refused.status, "both.toml" in refused.err) == (1, True)
    wording(refused.err)
    assert snapshot(home.root) == before


def test_an_unknown_name_is_answered_with_the_nearest(cli, three):
    refused = cli("people", "merge", "Janniss", "Janis")
    assert (refused.status, "'JANNIS'" in refused.err) == (2, True)


def test_undo_gives_each_game_its_own_spelling_and_keeps_later_moves(cli, three):
    untouched = tomllib.loads(three[0].read_text())
    cli("people", "merge", "Jannis", "Janis")
    cli("move", three[1], "Janis: score venue 2")
    assert cli("people", "undo").status == 0
    assert tomllib.loads(three[0].read_text()) | {"versions": ""} == untouched | {"versions": ""}
    assert cli("log", three[1], "--json").data["moves"][-1]["move"].startswith("JANNIS: score venue")
    assert "Janis" in [each["name"] for each in cli("show", three[2], "--json").data["players"]]
    assert cli("people", "undo").status == 1


def test_colours_go_along_and_come_back(cli, home, three):
    cli("details", three[0], "--colour", "Jannis=red")
    cli("people", "merge", "Jannis", "Janis")
    assert read_people(home)["janis"][1:] == ({"fest": "red"}, ("JANNIS",))
    cli("people", "undo")
    assert ("janis" in read_people(home), read_people(home)["jannis"].colours) == (False, {"fest": "red"})


def test_a_damaged_file_is_named_and_left(cli, home, three):
    (home.games / "cut.toml").write_text('game = "fest"\nplayers = ["Jannis", ')
    done = cli("people", "merge", "Jannis", "Janis", "--json").data
    assert ([Path(each["file"]).name for each in done["damaged"]], len(done["games"])) == (["cut.toml"], 2)


def test_a_game_that_came_after_the_preview_stops_the_merge(cli, home, three, played):
    plan = plan_merge(home, "Jannis", "Janis")
    played("five", "Jannis", "Di")
    before = snapshot(home.root)
    with pytest.raises(StaleChange):
        people_merge.carry_out(home, plan)
    assert snapshot(home.root) == before


def test_a_full_disk_changes_nothing(cli, home, three, monkeypatch):
    before = snapshot(home.root)
    fill_disk_after(monkeypatch, 2)
    assert cli("people", "merge", "Jannis", "Janis").status == 2
    assert snapshot(home.root) == before


def test_the_preview_knows_that_a_game_by_hand_is_finished(cli, home):
    home.games.mkdir(parents=True)
    for name, moves in (("over", ["Jannis: score tracks 5", "finish"]), ("open", [])):
        text = f'game = "fest"\ndepth = "scorepad"\nplayers = ["Jannis", "{name}"]\nmoves = {moves}'
        (home.games / f"{name}.toml").write_text(text)
    rows = [line.split()[3:] for line in cli("people", "merge", "Jannis", "Janis", "--dry-run").out.splitlines()[2:4]]
    assert sorted(rows) == [["open", "unfinished"], ["over"]]
