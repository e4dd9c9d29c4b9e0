"""The commands on a game, as a script uses them."""

import errno
import io
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from rich.cells import cell_len

from companion.core.text.quoting import quote
from tests.support import EXAMPLES


@pytest.fixture
def typed(monkeypatch):
    return lambda raw: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))


def test_new_prints_only_a_path_and_never_the_same_one(cli, home):
    first, second = (Path(cli("new", "hair", "../Axl", "Lita").out.removesuffix("\n")) for _ in range(2))
    assert sorted(home.games.glob("*.toml")) == sorted([first, second])


@pytest.mark.parametrize(
    "arguments",
    [
        "fest Janis",
        "fest Janis JANIS",
        "fest A B --genres a,b",
        "fest A B --rule clash",
        "fest A B --rule clsh=any",
        "fest A B --faders-only --depth scorepad",
        "hair A B --faders-only",
        f"hair A {'b' * 41}",
    ],
)
def test_a_wrong_set_up_creates_nothing(cli, home, arguments, wording):
    failed = cli("new", *arguments.split())
    assert (failed.status, failed.out, home.saved()) == (2, "", [])
    wording(failed.err)


def test_move_prints_numbered_receipts(cli, game):
    (receipt,) = cli("move", game, "build wc cost=3", "--json").data["receipts"]
    assert (receipt["number"], receipt["move"]) == (2, "Simone: build wc cost=3")
    assert (23, 20) in [(change["from"], change["to"]) for change in receipt["changes"]]


@pytest.mark.parametrize(
    ("line", "status", "code"),
    [("build wc cost=99", 1, "refused"), ("bild wc", 2, "unreadable"), ("gain money", 2, "ambiguous")],
)
def test_lines_are_entered_all_or_none(cli, game, line, status, code, wording):
    before = game.read_bytes()
    failed = cli("move", game, "collect", line, "--json")
    assert (failed.status, failed.out, game.read_bytes()) == (status, "", before)
    assert (failed.data["code"], failed.data["key"], failed.data["move"]) == (code, None, line)
    wording(failed.data["message"])


def test_a_refusal_in_json_has_its_rule_and_way_on(cli, game):
    refusal = cli("move", game, "build wc cost=99", "--json").data
    assert (refusal["rule"], "choices" in refusal) == ("money", False)
    assert "!" in refusal["message"].partition(refusal["way_on"])[2]


def test_each_choice_of_an_ambiguous_move_can_be_entered(cli, game, money, wording):
    unclear = cli("move", game, "gain money", "--json").data
    moves = {choice["label"]: choice["move"] for choice in unclear["choices"]}
    assert sorted(moves) == ["Janis", "Simone", "Tarja"]
    wording(unclear["message"])
    cli("move", game, moves["Tarja"])
    assert money(game) == [25, 23, 25]


def test_a_missing_value_has_the_command_that_answers_it_as_its_way_on(cli):
    missing = cli("hair", "show", "roxy", "--die", 3, "--rating", 2, "--json").data
    assert missing["way_on"].count("companion box set hair shows.roxy ") == 1


def test_standard_input_as_windows_writes_it(cli, game, money, typed):
    typed("# a comment\r\n\r\nJanis: gain money:1; gain money:2\r\n".encode("utf-16"))
    assert cli("move", game).status == 0
    assert money(game) == [28, 23, 24]


def test_force_marks_the_log(cli, game):
    cli("move", game, "Janis: collect", "--force")
    logged = cli("log", game, "--json").data
    assert ([each["forced"] for each in logged["moves"]], logged["flagged"]) == ([False, True], [])


def test_edit_undo_and_redo(cli, game, money):
    assert cli("edit", game, 1, "Janis: gain money:3", "--insert", "--json").data["differences"] == ["Janis +3 money"]
    cli("edit", game, 2, "--delete")
    assert money(game) == [23, 21, 22]
    cli("undo", game)
    cli("undo", game)
    assert money(game) == [25, 23, 24]
    cli("redo", game)
    assert money(game) == [28, 23, 24]


def test_a_dry_run_saves_nothing(cli, game, wording):
    before = game.read_bytes()
    wording(cli("edit", game, 1, "--delete", "--dry-run").out)
    assert game.read_bytes() == before


@pytest.mark.parametrize("arguments", [[1], [1, "collect", "--delete"], [0, "--delete"], [3, "collect", "--insert"]])
def test_an_edit_that_makes_no_sense(cli, game, arguments):
    assert cli("edit", game, *arguments, "--json").data["code"] == "unreadable"


def test_nothing_to_redo_is_a_refusal(cli, game):
    assert cli("redo", game).status == 1


@pytest.mark.parametrize("arguments", [["move"], ["mvoe"], ["show", "nowhere.toml"], ["show", "."], ["log", "--jsn"]])
def test_a_wrong_command_line_exits_2_with_json_too(cli, arguments):
    plain, as_json = cli(*arguments), cli(*arguments, "--json")
    assert (plain.status, plain.out, as_json.status, as_json.data["code"]) == (2, "", 2, "unreadable")


def test_the_app_is_not_opened_without_a_terminal(cli, game):
    for done in (cli(), cli("play", game)):
        assert (done.status, done.out, "terminal" in done.err) == (2, "", True)


@pytest.mark.parametrize(
    "name",
    [
        "Mary Ann",
        "李雷",
        "أحمد",
        "Zoe\u0308",
        "👩‍🎤",
        "[/]",
        ":smile:",
        'a"b\\',
        "#1; x=y",
        "!",
        "-",
        "7",
        "free",
        "a,b+c/d",
    ],
)
def test_a_name_survives_as_player_genre_and_card(cli, tmp_path, name):
    game, word = tmp_path / "game.toml", quote(name, always=True)
    box = EXAMPLES / "fest-box.toml"
    cli("new", "fest", "--file", game, "--box", box, "--genres", f"{word},b,c,d", "--", name, "Jo")
    lines = [f"{word}: book {word} 1 0 1 1 name={word}", f"project {word} cost=1", f"objective {word} speed 8"]
    assert cli("move", game, *lines, f"{word}: claim {word}", f"set turn {word}").status == 0
    shown = cli("show", game, "--json").data
    assert (shown["flagged"], shown["turn"], shown["objectives"]) == ([], name, {name: [name]})
    assert (shown["players"][0]["lineups"]["1"]["1"], shown["players"][1]["projects"]) == (name, [name])
    assert list(cli("box", "show", "fest", "--json").data["named"]["book"]) == [name]
    header, row = cli("show", game).out.split("\n\n")[3].split("\n")[:2]
    assert (header.endswith("Jo"), row.startswith("money"), cell_len(header)) == (True, True, cell_len(row))


def test_names_match_in_any_case_and_composition(cli, tmp_path):
    game = tmp_path / "game.toml"
    cli("new", "hair", "Zoë", "Straße", "--depth", "check", "--file", game)
    cli("move", game, unicodedata.normalize("NFD", "ZOË: set fans 25"), "STRASSE: set fans 50")
    logged = [each["move"] for each in cli("log", game, "--json").data["moves"]]
    assert logged == ["Zoë: set fans 25", "Straße: set fans 50"]


def test_a_file_cannot_steer_the_terminal(cli, game):
    game.write_text(game.read_text("utf-8").replace("Janis: collect", "\\u001b[2J"), encoding="utf-8")
    assert "�[2J" in cli("log", game).out


def test_a_reader_that_stops_early_is_no_failure(game, money):
    read, write = os.pipe()
    os.close(read)
    command = [sys.executable, "-m", "companion", "move", game, "Janis: gain money:1"]
    done = subprocess.run(command, stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (done.returncode, done.stderr, money(game)[0]) == (0, b"", 26)


def test_output_that_cannot_be_written_says_that_the_move_is_saved(cli, game, money, monkeypatch, wording):
    class FullDisk(io.StringIO):
        def write(self, text):
            if text:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(text)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", FullDisk())
        failed = cli("move", game, "Janis: gain money:1", "--json")
    assert (failed.data["code"], money(game)[0]) == ("unwritable", 26)
    wording(failed.data["message"])
