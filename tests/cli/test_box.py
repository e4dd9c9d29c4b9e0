"""The user's box, and how a game comes by its values."""

import json
import shlex
import sys
import tomllib

import pytest

from tests.support import EXAMPLES, GENRES, PLAYERS, sample_moves


def new(cli, game):
    genres = ["--genres", ",".join(GENRES[:5])] * (game == "fest")
    return cli("new", game, *PLAYERS[game], *genres).out.strip()


def answer(printed, key):
    for part in key.split("."):
        printed = printed[part]
    if isinstance(printed, dict):
        return [f"{name}={','.join(each) if isinstance(each, list) else each}" for name, each in printed.items()]
    return printed if isinstance(printed, list) else [printed]


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_an_empty_box_is_asked_for_each_row_once_and_the_second_game_asks_nothing(cli, game):
    printed = tomllib.loads((EXAMPLES / f"{game}-box.toml").read_text(encoding="utf-8"))
    wanted = json.loads((EXAMPLES / f"{game}-game.json").read_text(encoding="utf-8"))
    first, asked = new(cli, game), []
    for command in (["move", first, *sample_moves(game)], [game, "score" if game == "fest" else "win", first]):
        while (done := cli(*command, "--json")).status:
            assert (done.status, done.data["key"] in asked) == (3, False), done.err
            asked.append(done.data["key"])
            assert cli("box", "set", game, asked[-1], *answer(printed, asked[-1])).status == 0
    assert done.data["winners"] == wanted["score" if game == "fest" else "win"]["winners"]
    second = cli("move", new(cli, game), *sample_moves(game), "--json").data
    assert (second["result"]["winners"], second["invented"]) == (done.data["winners"], False)


def test_what_the_box_cannot_tell_is_null_and_listed(cli):
    game = new(cli, "fest")
    shown = cli("show", game, "--json").data
    assert (shown["players"][0]["money"], shown["turns_left"]["min"], shown["needs"][0]) == (None, None, "setup.1")
    assert "companion box set fest setup.1 money=… stage=… projects=…" in cli("move", game, "collect").err


def test_a_game_keeps_its_own_values_when_the_box_changes(cli, money):
    cli("box", "set", "fest", "setup.1", 20, 1, 1)
    game = new(cli, "fest")
    cli("box", "set", "fest", "setup.1.money", 30)
    assert money(game)[0] == 20
    cli("box", "set", "fest", "setup.1.money", 25, "--file", game)
    assert money(game)[0] == 25


def test_an_answer_that_is_taken_back_is_asked_for_again(cli):
    game = new(cli, "fest")
    cli("box", "set", "fest", "master", 50, "--file", game)
    cli("undo", game)
    assert "master" in cli("box", "show", "fest", "--json").data["missing"]
    cli("redo", game)
    assert cli("box", "show", "fest", "--json").data["master"] == 50


def test_undo_in_an_invented_game_puts_no_invented_value_in_the_users_box(cli, game):
    cli("box", "set", "fest", "master", 7, "--file", game)
    cli("undo", game)
    assert cli("box", "show", "fest", "--json").data["master"] == 7


def test_a_row_that_a_move_can_do_without_is_used_once_the_box_has_it(cli):
    game = new(cli, "hair")
    cli("move", game, *(f"{name}: band 3 3 3" for name in PLAYERS["hair"]), "practice 1")
    cli("box", "set", "hair", "spaces.3", 1, 1, 1, 1)
    assert cli("move", game, "practice 2").status == 1


def test_negative_values_and_mistyped_options(cli, wording):
    rows = cli("box", "set", "fest", "lineups.1.vp", -2, 0, 1, 3, 5, "--json").data["rows"]
    assert rows == {"lineups.1.vp": [-2, 0, 1, 3, 5]}
    wording(cli("box", "set", "fest", "master", 5, "--fiel", "x").err)


def test_a_row_that_does_not_fit_needs_force(cli, wording):
    cli("box", "set", "fest", "tracks.ticket.values", 1, 2, 3)
    assert cli("box", "set", "fest", "tracks.ticket.vp", 0, 1).status == 2
    assert cli("box", "set", "fest", "tracks.ticket.vp", 0, 1, "--force").status == 0
    wording(*(line for line in cli("box", "show").out.splitlines() if line.startswith("Check")))


def test_export_and_import_keep_unknown_keys(cli, home, tmp_path):
    (tmp_path / "in.toml").write_text('game = "fest"\nbought = 2026-01-02\nmaster = 4')
    assert cli("box", "import", tmp_path / "in.toml", "--json").data["unknown"] == ["bought"]
    cli("box", "set", "fest", "master", 5)
    assert cli("box", "show", "fest", "--json").data["bought"] == "2026-01-02"
    assert cli("box", "export", "fest", tmp_path / "in.toml").status == 0
    assert "bought = 2026-01-02\nmaster = 5" in (tmp_path / "in.toml").read_text()


def test_an_export_replaces_no_game_and_no_box_of_the_other_game(cli, game, tmp_path):
    cli("box", "export", "hair", tmp_path / "hair.toml")
    for path in (game, tmp_path / "hair.toml"):
        before = path.read_bytes()
        assert (cli("box", "export", "fest", path).status, path.read_bytes()) == (2, before)


def test_edit_checks_the_draft_and_goes_on_with_it(cli, monkeypatch, wording):
    def editing(old, new):
        script = (
            f"import sys, pathlib; p = pathlib.Path(sys.argv[1]); p.write_bytes(p.read_bytes().replace({old}, {new}))"
        )
        monkeypatch.setenv("VISUAL", f'{shlex.quote(sys.executable)} -c "{script}"')
        return cli("box", "edit", "fest")

    wording(editing(b"# master =", b"master = 99").err)
    assert editing(b"master = 99", b"master = 9").status == 0
    assert cli("box", "show", "fest", "--json").data["master"] == 9


def test_an_editor_that_fails_leaves_no_stale_draft(cli, home, monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor")
    assert "EDITOR" in cli("box", "edit", "fest").err
    assert not list(home.box("fest").parent.glob("*.toml"))


def test_a_printed_number_far_out_is_kept_and_pointed_out(cli):
    far, near = (cli("box", "set", "fest", "tracks.ticket.vp", 0, 1, 2, last).out.splitlines() for last in (300, 30))
    assert (len(far), "300" in far[1], len(near)) == (2, True, 1)


def test_a_card_is_shown_under_its_printed_name_with_the_keys_to_type(cli, wording):
    cli("box", "set", "hair", "gear.street-team.at", "print")
    wording(*cli("box", "show", "hair").out.splitlines()[:-1])
