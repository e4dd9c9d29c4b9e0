"""A figure that nobody gave enters no mean, record or comparison."""

from pathlib import Path

import pytest

from companion.core.blocks import ColumnChart
from companion.core.result import Result, Standing
from companion.games import GAMES
from companion.playlog.stats import TitleStats
from companion.store.index import index
from tests.playlog.figures import stats
from tests.playlog.test_patterns import lasting
from tests.support import sample_moves

SCORES = ("Janis: score lineup 3", "Simone: score lineup 2", "finish")
TEN_TURNS = ["fader construction", "fader artist"] * 5
"""Two faders of three spaces each: the master fader moves in the 5th and 6th turn, and next in the 11th."""


def lengths(home):
    fest = stats(home)["fest"]
    return [each.median for each in fest.rounds], [each.median for each in fest.minutes]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([*TEN_TURNS, *TEN_TURNS[:2]], ([6], [45])),
        (["set master 0; set turn Janis", *TEN_TURNS, *TEN_TURNS[:2]], ([6], [45])),
        ([*TEN_TURNS, "set faders.artist 1; set faders.project 1", *TEN_TURNS[:2]], ([6], [45])),
        (["set master 2; set faders.construction 2", *TEN_TURNS[:2]], ([], [])),
        ([*TEN_TURNS[:8], "set faders.construction 2; set faders.artist 2", *TEN_TURNS[:2]], ([], [])),
        ([*TEN_TURNS, "! Simone: fader artist"], ([], [])),
    ],
    ids=["whole", "confirmed", "another fader", "joined late", "a round missed", "a turn passed over"],
)
def test_a_tracker_has_a_length_only_if_every_turn_was_entered(home, save, fest, turns, expected):
    game = fest(*turns, *SCORES, depth="faders", players=("Janis", "Simone"), rows={"master": "3"})
    assert game.game.table.state.master == 3
    save(game, **lasting(45))
    assert lengths(home) == expected


def test_a_whole_game_that_was_joined_late_has_no_length(home, save, fest):
    objectives = [f"objective {name} speed 5" for name in "abcd"]
    save(fest(*sample_moves("fest")), **lasting(90))
    save(fest(*objectives, "set master 4; set faders.artist 3", *["collect"] * 3), **lasting(15))
    assert [entry.counts for entry in index(home).entries] == [True, True]
    assert lengths(home) == ([9], [90])


@pytest.fixture
def two_checks(home, check):
    """Lita has 20 Awesome in one game. In the other only Axl's figures were given."""
    check({"Axl": (30, 250), "Lita": (20, 100), "Joan": (10, 50)})
    (given,) = index(home).entries
    axl = given.result.standings[0]
    unknown = Result(("Axl",), "alone", (axl, Standing("Lita", 2, None, {}), Standing("Doro", 2, None, {})))
    other = given._replace(path=Path("other"), play_id="other", result=unknown)
    return TitleStats(GAMES["hair"], [other, given])


def test_a_band_without_figures_has_a_play_but_no_mean(two_checks):
    players = {each.name: each for each in two_checks.players}
    assert (players["Lita"].plays, players["Lita"].mean["awesome"]) == (2, 20)
    assert (players["Doro"].plays, players["Doro"].mean, players["Doro"].best) == (1, {}, {})
    assert two_checks.data("Axl")["player"].rivals_mean["awesome"] == 15


def test_bands_without_figures_are_compared_only_with_the_winner(two_checks):
    pairs = {each.players: each.ahead for each in two_checks.data()["head_to_head"]}
    assert pairs == {
        ("Axl", "Lita"): (2, 0),
        ("Axl", "Doro"): (1, 0),
        ("Axl", "Joan"): (1, 0),
        ("Lita", "Joan"): (1, 0),
    }


def test_a_band_without_figures_has_not_failed_a_requirement(two_checks):
    assert {each.other_bands for each in two_checks.data()["requirements"]} == {2}


@pytest.mark.parametrize(("name", "charted"), [("Lita", [[20]]), ("Doro", [])])
def test_the_form_chart_has_only_the_figures_that_were_given(two_checks, name, charted):
    charts = [block for block in two_checks.player_page(name) if isinstance(block, ColumnChart)]
    assert [[column.value for column in chart.columns] for chart in charts] == charted
