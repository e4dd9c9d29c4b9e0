"""Files of format 1 open whole in every release. Never regenerate these fixtures: add a folder for a new format."""

import json
import shutil
import tomllib

import pytest

from tests.support import EXAMPLES, ROOT, sample_box

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
GAMES = ("fest-full", "fest-faders", "fest-scorepad", "hair-full", "hair-check")


@pytest.fixture
def saved(tmp_path):
    return lambda name: shutil.copy(FIXTURES / f"{name}.toml", tmp_path)


def figures(game, name):
    return json.loads((EXAMPLES / f"{game}-game.json").read_text(encoding="utf-8"))[name]


def part(found, wanted):
    """What was found, without the keys that are not wanted."""
    if isinstance(wanted, dict):
        return {key: part(found[key], value) for key, value in wanted.items()}
    if isinstance(wanted, list) and len(found) == len(wanted):
        return [part(*pair) for pair in zip(found, wanted, strict=True)]
    return found


def totals(scores):
    return [(each["name"], each["place"], each["total"]) for each in scores]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_opens_whole_and_replays_to_its_stored_result(cli, saved, name):
    stored = tomllib.loads((FIXTURES / f"{name}.toml").read_text(encoding="utf-8"))
    shown = cli("show", saved(name), "--json").data
    assert (shown["moves"], shown["flagged"], shown["needs"]) == (len(stored["moves"]), [], [])
    assert shown["result"] == shown["stored_result"] == stored.get("result")
    assert shown["rules"].items() >= stored["rules"].items()


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_a_full_game_has_the_figures_of_the_example(cli, saved, game):
    wanted = figures(game, "show")
    assert part(cli("show", saved(f"{game}-full"), "--json").data, wanted) == wanted


@pytest.mark.parametrize(("game", "command"), [("fest", "score"), ("hair", "win")])
def test_a_full_game_has_the_winner_of_the_example(cli, saved, game, command):
    wanted = figures(game, command)
    assert part(cli(game, command, saved(f"{game}-full"), "--json").data, wanted) == wanted


def test_stored_edits_can_be_redone_and_undone(cli, saved):
    game = saved("fest-full")
    assert cli("redo", game, "--json").data["moves"] == 51
    assert cli("undo", game, "--json").data["moves"] == 52
    cli("undo", game)
    assert cli("log", game, "--json").data["moves"][-1]["move"] == "Tarja: count b2 0"


def test_the_faders_with_a_stored_move_and_answer(cli, saved):
    game = saved("fest-faders")
    shown = cli("show", game, "--json").data
    assert (shown["master"], shown["faders"]) == (1, {"construction": 0, "artist": 1, "project": 1})
    assert shown["turns_left"] == {"min": 2, "max": 4}  # 1, and 1 + 1 + 0 + 1, each run on to the second seat
    assert cli("redo", game, "--json").data["master"] == 2
    cli("undo", game)
    cli("undo", game)
    assert cli("box", "show", "--file", game, "--json").data["master"] == 3


def test_the_scorepad(cli, saved):
    scored = cli("fest", "score", saved("fest-scorepad"), "--json").data
    # 1×3 + 10 + 5 + 9 + 6 + 1 + 1, and 2×3 + 7 + 13 + 4 + 3 − 2 + 4; 6 artists beat 5
    assert totals(scored["scores"]) == [("Зоя", 1, 35), ("Mary Ann", 2, 35)]
    assert scored["decided_by"] == "artists"


def test_the_win_check(cli, saved):
    check = cli("hair", "win", saved("hair-check"), "--json").data
    assert (check["winners"], check["decided_by"]) == (["Axl"], "awesome")  # a cashed Groupie makes it 31 to 30


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_a_box_opens_whole(cli, game):
    stored = tomllib.loads((FIXTURES / f"{game}-box.toml").read_text(encoding="utf-8"))
    imported = cli("box", "import", FIXTURES / f"{game}-box.toml", "--json").data
    assert (imported["unknown"], imported["rows"]) == ([], len(sample_box(game).rows))
    assert tomllib.loads(cli("box", "export", game).out) == stored


def test_the_sheet(cli):
    scored = cli("fest", "score", FIXTURES / "fest-sheet.toml", "--box", FIXTURES / "fest-box.toml", "--json").data
    assert totals(scored["scores"]) == [("Simone", 1, 66), ("Janis", 2, 66), ("Tarja", 3, 49)]
    assert (scored["decided_by"], scored["scores"][0]["lineup"]) == ("artists", 18)
