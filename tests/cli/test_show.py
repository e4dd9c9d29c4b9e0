"""`show` as a table reads it, at every depth."""

import re
import shutil

import pytest
from rich.cells import cell_len

from companion.store.games import GameFile
from tests.support import ROOT, Scrap

LONG_NAMES = ("Bartholomew Fitzgerald-Montgomery III", "李" * 40, "山田太郎", "W" * 40, "Jo")


@pytest.fixture
def saved(home):
    return lambda *arguments, **options: GameFile.create(Scrap(*arguments, **options).game, home).path


TABLES = {
    "a festival in play": (
        "fest",
        "full",
        "objective a1 speed 8,5; objective b2 end 7,4",
        "Janis: book hip-hop cost=4 hype=0 stars=1 slot=2; claim a1",
        "Simone: build wc cost=3 vp=2 gives=book",
        "Tarja: set counts.b2 3; set ticket 2; set projects food",
    ),
    "the tracker has faders and no scores": ("fest", "faders", "fader artist"),
    "a finished scorepad says what a tie needs": ("fest", "scorepad", "finish"),
    "the sunset strip in play": (
        "hair",
        "full",
        "set phase dice; set tucked 3; set flyers.1 Lita,Lita,Joan; set boosts.song 2",
        "Joan: set songs hit:anthem; set stickers 2; set manager big-al; set rockers.bass 3/1/0; set picks.rock 5",
        "Axl: gear 6 street-team",
    ),
    "a win check shows who would sign": (
        "hair",
        "check",
        "Lita: set awesome 30; set fans 250; set album yes",
        "Joan: set volume 4",
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_how_it_looks(cli, saved, snapshot, name):
    game, depth, *lines = TABLES[name]
    assert cli("show", saved(game, *lines, depth=depth)).out == snapshot


def test_a_scorepad_marks_the_totals_that_are_not_whole(cli, saved):
    path = saved(
        "fest", "Simone: score venue 4; score money 12", "Tarja: score projects food", depth="scorepad", box={}
    )
    text = cli("show", path).out
    assert re.search(r" 0\? +6\? +0\?\n", text) and "project_sets" in text


@pytest.mark.parametrize(("game", "command"), [("fest", "score"), ("hair", "win")])
def test_a_finished_game_shows_what_the_sum_prints(cli, tmp_path, game, command):
    path = shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / f"{game}-full.toml", tmp_path)
    table, verdict = cli(game, command, path).out.split("\n\n")
    assert f"\n{table}\n\n{verdict.splitlines()[0]}\n" in cli("show", path).out


ALL_THREE = "set awesome 30; set fans 250; set album yes"


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["Axl: set awesome 99"], "the only band with 3 goals: Awesome, Album and Fans"),
        ([f"Axl: {ALL_THREE}", "Lita: set kickass yes"], "most goals: Axl 3, Lita 4"),
        ([f"Axl: {ALL_THREE}", "Lita: set awesome 31"], "level on 3 requirements, most Awesome: Axl 30, Lita 31"),
        (
            [f"Axl: {ALL_THREE}", "Lita: set fans 275"],
            "level on 3 requirements and 30 Awesome, most Fans: Axl 250, Lita 275",
        ),
    ],
)
def test_why_a_band_won(cli, saved, lines, why):
    path = saved("hair", f"Lita: {ALL_THREE}", *lines, "next", depth="check")
    assert cli("show", path, "--json").data["why_won"] == why
    assert f"Lita ({why})" in " ".join(cli("show", path).out.split())


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["Jo: score venue 4"], "most VP: Al 5, Jo 4"),
        (["Al: score artists 3", "Jo: score venue 5; score artists 2"], "level on 5 VP, most artists in the lineup"),
    ],
)
def test_why_a_festival_won(cli, saved, lines, why):
    path = saved("fest", "Al: score venue 5", *lines, "finish", players=("Jo", "Al"), depth="scorepad")
    assert cli("show", path, "--json").data["why_won"] == why
    assert f"Al ({why})\n" in cli("show", path).out


def test_nobody_has_won_a_game_in_play(cli, game):
    assert cli("show", game, "--json").data["why_won"] is None


@pytest.mark.parametrize("box", [None, {}], ids=["sample box", "empty box"])
@pytest.mark.parametrize(
    ("game", "depth", "count"),
    [("fest", "full", 5), ("fest", "faders", 5), ("fest", "scorepad", 5), ("hair", "full", 4), ("hair", "check", 4)],
)
def test_long_names_fit_in_80_columns_and_lose_no_letter(cli, saved, game, depth, count, box):
    text = cli("show", saved(game, players=LONG_NAMES[:count], depth=depth, box=box)).out
    assert max(map(cell_len, text.splitlines())) <= 80
    assert min(text.count("李"), text.count("W")) >= 40
