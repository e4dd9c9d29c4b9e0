"""A result that a release stored stands, whatever the rules now make of its moves."""

import shutil
from dataclasses import replace

import pytest

from companion.store import toml_files
from companion.store.game_record import result_table
from companion.store.games import GameFile
from tests.backups import AXL, LITA, rewrite
from tests.conversation.person import Person
from tests.support import EXAMPLES, GENRES, ROOT, sample_moves


def as_saved_by_other_rules(path, home, moves):
    """Keeps the result, and gives the file other moves with a digest that fits them."""
    data, record = toml_files.read(path).data, GameFile(path, home).record
    del data["versions"]
    data.pop("undo", None)
    path.write_bytes(
        toml_files.dumps_table(data | {"moves": moves, "digest": replace(record, lines=tuple(moves)).fingerprint})
    )


@pytest.fixture(params=["another winner", "no result", "no result and no digest"])
def old(a, request):
    """Lita's win is stored."""
    path = a.plays(AXL, LITA)
    moves = AXL.replace("; set", "; Axl: set").split("; ")
    as_saved_by_other_rules(path, a.home, moves if request.param == "another winner" else moves[:-1])
    if request.param == "no result and no digest":
        rewrite(path, "digest = ", "# digest = ")
    return path


def test_it_counts_after_any_change_that_leaves_the_moves_alone(a, b, old):
    assert a.winners == ["Lita"]
    for words in (["details", old, "--note", "Loud"], ["rename", old, "Lita", "Joan"], ["undo", old]):
        a(*words)
    a("people", "merge", "Lita", "Doro")
    b.restores(a.backup())
    assert a.winners == b.winners == ["Doro"]
    assert [row["total"] for row in a("export", "csv", old, "--json").data["rows"]] == [35, 31]
    shown = a("show", old, "--json").data
    assert (shown["stored_result"]["winners"], shown["result"] == shown["stored_result"]) == (["Doro"], False)
    assert len(shown["warnings"]) == 1


def test_opening_it_in_the_app_changes_nothing(a, old):
    person = Person.alone(a.home, GameFile(old, a.home))
    person.file.change(lambda game: game.passing("a question"))
    assert a.winners == ["Lita"]


def test_a_change_to_its_moves_works_it_out_anew(a, old):
    a("move", old, "Axl: set awesome 32; next")
    assert (a.winners, a.listed[0]["warning"]) == (["Axl"], None)


@pytest.mark.parametrize("there_and_back", [[["undo"], ["redo"]], [["move", "Axl: set awesome 32"], ["undo"]]])
def test_it_comes_back_when_the_change_is_taken_back(a, old, there_and_back):
    for command, *words in there_and_back:
        a(command, old, *words)
    assert a.winners == ["Lita"]


@pytest.mark.parametrize("old", ["another winner"], indirect=True)
def test_accept_takes_the_new_result(a, old):
    assert (a("accept", old, "--json").data["warnings"], a.winners) == ([], ["Axl"])


def test_zeros_that_were_stored_for_unknown_figures_are_no_difference(a):
    a("new", "hair", "Axl", "Lita", "Joan", "--depth", "check", "--file", a.night)
    a("move", a.night, "Joan: set awesome 12", AXL)
    assert a.listed[0]["scores"] == {"Axl": 31, "Lita": None, "Joan": 12}
    data = toml_files.read(a.night).data
    rows = {row["name"]: row for row in data["result"]["standings"]}
    rows["Joan"] |= {"place": 2, "categories": {"requirements": 0, "awesome": 12, "fans": 0}}
    rows["Lita"] |= {"place": 3, "categories": {"requirements": 0, "awesome": 0, "fans": 0}}
    data["result"]["standings"] = [rows[name] for name in ("Axl", "Joan", "Lita")]
    a.night.write_bytes(toml_files.dumps_table(data))
    assert a("show", a.night, "--json").data["warnings"] == []


@pytest.mark.parametrize(("name", "stands"), [("hair-full", True), ("hair-check", False), ("fest-full", False)])
def test_a_file_of_format_1_is_believed_where_a_corrected_rule_can_explain_another_winner(a, name, stands):
    a.home.games.mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / f"{name}.toml", a.night)
    result = GameFile(a.night, a.home).record.result
    first, second, *rest = result.standings
    swapped = (first._replace(name=second.name), second._replace(name=first.name), *rest)
    stored = result_table(result._replace(winners=(second.name,), standings=swapped))
    a.night.write_bytes(toml_files.dumps_table(toml_files.read(a.night).data | {"result": stored}))
    for _ in range(2):
        assert a.winners == ([second.name] if stands else [])
        a("details", a.night, "--note", "Loud")


def test_the_win_check_gives_it_too(a, old):
    checked = a("hair", "win", old, "--json").data
    assert (checked["outcome"], checked["winners"]) == ("win", ["Lita"])


def test_a_row_of_the_box_that_changes_nothing_leaves_it_alone(a, old):
    a("box", "set", "hair", "shows.roxy.level", 2, "--file", old)
    assert a.winners == ["Lita"]


def test_a_game_that_an_earlier_release_left_unfinished_is_not_won_unasked(a):
    path = a.home.games / "night.toml"
    a("new", "hair", "Axl", "Lita", "Joan", "--box", EXAMPLES / "hair-box.toml", "--file", path)
    a("move", path, *sample_moves("hair"))
    winners, data = a.winners, toml_files.read(path).data
    path.write_bytes(
        toml_files.dumps_table({key: data[key] for key in data.keys() - {"versions", "digest", "finished", "result"}})
    )
    assert (a.winners, a.listed[0]["disputed"]) == ([], True)
    a("accept", path)
    assert a.winners == winners != []


def test_a_festival_that_was_stored_without_its_counts_keeps_its_rounds(a):
    path, genres = a.home.games / "night.toml", ",".join(GENRES[:5])
    a(
        "new",
        "fest",
        "Janis",
        "Simone",
        "Tarja",
        "--genres",
        genres,
        "--box",
        EXAMPLES / "fest-box.toml",
        "--file",
        path,
    )
    a("move", path, *sample_moves("fest"))
    rounds = a("stats", "--json").data["fest"]["rounds"]
    as_saved_by_other_rules(path, a.home, [each for each in GameFile(path, a.home).game.lines if " count " not in each])
    assert a("stats", "--json").data["fest"]["rounds"] == rounds != []
