import json
import re
import sys

from companion.store.games import copy_game


def test_an_empty_data_folder(cli, wording):
    assert cli("history", "--json").data["games"] == []
    wording(cli("history").out, cli("stats").out)
    assert cli("export", "csv").out.count("\n") == 1
    assert cli("export", "bgstats", "--qr").status == 1


def test_history_and_stats(cli, home, pad, check, wording):
    path = pad({"A": 2, "B": 3}, on="2024-05-03T20:00+00:00", box={"invented": True})
    check({"Axl": (30, 250), "Lita": (30, 250)}, on="2024-05-02T20:00+00:00")
    (home.games / "torn.toml").write_text("players = [")
    won, tied = cli("history", "--json").data["games"]
    expected = {"file": str(path), "game": "fest", "date": "2024-05-03", "players": ["A", "B"], "winners": ["B"]}
    assert expected.items() <= won.items()
    assert (tied["finished"], tied["winners"]) == (True, [])
    wording(cli("history").out)
    assert cli("stats", "--json").data["hair"]["plays"] == 1
    assert "Lita" in cli("stats").out


def test_named_games_that_do_not_count_are_left_out(cli, home, pad, save, fest, wording):
    path, unfinished = pad({"A": 2, "B": 3}), save(fest())
    done = cli("export", "bgstats", path, path, unfinished, copy_game(home, path))
    assert len(json.loads(done.out)["plays"]) == 1
    wording(done.err)
    assert cli("export", "csv", unfinished).status == 1


def test_a_result_that_needs_a_value_exits_3(cli, save, fest):
    path = save(fest("A: score lineup.punk 2x", "finish", players="AB", depth="scorepad", box={}))
    failed = cli("export", "csv", path, "--json")
    assert (failed.status, failed.data["key"]) == (3, "genres.punk")


def test_output_goes_to_a_file_but_never_over_a_game(cli, pad, tmp_path):
    path = pad({"Zoë": 2, "B": 3})
    assert cli("export", "csv", "--output", tmp_path / "out.csv").out == ""
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfgame,")
    assert cli("recap", path, "--html", "--output", tmp_path / "out.html").status == 0
    assert "Zoë" in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert cli("recap", path, "--output", path).status == 2
    assert cli("recap", path, "--json").data["headline"] in cli("recap", path).out
    assert cli("recap", path, "--json").data["standings"][1]["name"] == "Zoë"


def test_links_are_for_every_game_and_the_code_for_the_latest(cli, pad):
    pad({"Old": 2, "B": 3}, on="2024-05-01T20:00+00:00")
    pad({"New": 2, "B": 3}, on="2024-05-02T20:00+00:00")
    assert len(cli("export", "bgstats", "--link").out.splitlines()) == 2
    *code, link = cli("export", "bgstats", "--qr", "--link").out.splitlines()
    assert "New" in link and set("".join(code)) == set(" ▀▄█")


def test_a_terminal_too_small_for_the_code_is_told(cli, pad, monkeypatch):
    pad({"A": 2, "B": 3})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    assert re.search(r"\d+×\d+", cli("export", "bgstats", "--qr").err)


def test_what_cannot_be_read_exits_2(cli, pad, tmp_path):
    assert cli("export", "csv", "--qr").status == 2
    assert cli("export", "csv", tmp_path / "gone.toml").status == 2
    assert cli("recap", pad({"A": 2, "B": 3}), "--html", "--json").status == 2
