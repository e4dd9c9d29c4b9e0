import pytest

from companion.core.errors import Unreadable
from companion.fest.scorepad import scores_of
from tests.checks import refusal


def scores(game):
    return scores_of(game.game.table)


@pytest.mark.parametrize(
    ("cell", "vp"),
    [
        ("venue 8+5-3", 10),
        ("venue 8 5 -3", 10),
        ("venue 8, 5, -3", 10),
        ("venue 2x4+2", 10),
        ("venue 2X4+2", 10),
        ("venue 8 − 2×3", 2),
        ("stages -2", -2),
        ("stages 3:4 1:0", 10 - 2),
        ("stages 7vp", 7),
        ("tracks 10", 10),
        ("tracks 14 7 10", 7),
        ("projects 6+1", 7),
        ("projects food Food green art", 6 + 1),
        ('projects "street food", art', 3),
        ("money 23", 4),
        ("money 20+9", 5),
        ("money 7 VP", 7),
        ("lineup 17", 17),
        ("lineup.metal 9", 9),
        ("lineup.metal 3x4", 12),
        ("lineup.metal 2x4+2", 10),
        ("lineup.punk 3x", 15),
        ("lineup.punk @1,3,3", 10),
        ("lineup.punk @1 @2", 10),
    ],
)
def test_what_a_cell_is_worth(fest, cell, vp):
    assert scores(fest("worth punk 5", f"Janis: score {cell}", depth="scorepad"))[0].total == vp


@pytest.mark.parametrize(
    "cell",
    [
        *("venue lots", "venue 8+", "venue 1.5", "venue 9999+1", "tracks 7 10", "money -5", "artists 3vp"),
        *("stages 4:1", "stages 1:5", "lineup.metal @5", "lineup.polka 3"),
    ],
)
def test_what_a_cell_does_not_take(fest, cell):
    with pytest.raises(Unreadable):
        fest(f"Janis: score {cell}", depth="scorepad")


def test_one_players_vp_for_a_genre_serves_the_others(fest):
    game = fest("Janis: score lineup.metal 2x", depth="scorepad", box={})
    assert [lacking.key for lacking in scores(game)[0].lacking.values()] == ["genres.metal"]
    game.play("Simone: score lineup.metal 1x4")
    assert [score.total for score in scores(game)] == [8, 4, 0]


def test_a_cell_stands_in_for_the_game_until_it_is_cleared(fest):
    game = fest("build wc cost=0 vp=3", "Janis: score venue 5")
    assert scores(game)[0].categories["venue"] == 5
    game.play("Janis: score venue -")
    assert scores(game)[0].categories["venue"] == 3


def test_a_full_game_is_not_finished_before_its_end(fest):
    refusal(fest(), "finish", "end")
