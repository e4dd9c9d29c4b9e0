"""A sheet names no winner from figures that are missing, misplaced or impossible."""

import pytest

from companion.fest.scoring import CATEGORIES
from tests.fest.facts import mentions


@pytest.mark.parametrize("tracks", [[10, 7, 14], ["10", "7", "14"], "10 7 14", "10, 7, 14", [7], 7])
def test_only_the_lowest_track_scores(score, tracks):
    scored = score({"tracks": tracks}).data
    assert (scored["winners"], scored["scores"][1]["tracks"], scored["warnings"]) == (["Bob"], 7, [])


@pytest.mark.parametrize(
    ("ann", "named"),
    [
        ({"tracks": "10+7+14"}, "tracks"),
        ({"tracks": [10, 7]}, "tracks"),
        ({"money": 75}, "75"),
        ({"money": [40, 20]}, "60"),
        ({"money": -5}, "money"),
        ({"lineup": -5}, "-5"),
        ({"lineup": {"punk": 5}}, "5 Punk"),
        ({"lineup": {"polka": 1}}, "polka"),
        ({"lineup": {"punk": 3}, "stages": {"1": [2]}}, "Ann 3 2"),
        ({"lineup": ["punk 2", "punk 2"], "stages": {"1": [2]}}, "Ann 2 2 1"),
        ({"stages": {"1": [5]}}, "stages"),
        ({"projects": ["food", "fod"]}, "fod"),
        ({"name": "BOB"}, "BOB"),
        ({"speed_objectives": 8}, "speed_objectives"),
        ({"bonus": "8 points"}, "bonus"),
        ({"more_projects": ["food"]}, "more_projects"),
        ({"lineup": {"punk": 3}, "artists": 1}, "artists"),
        ({"objectives": [8, 5], "completed": 1}, "completed"),
        ({"objectives": [], "completed": 1}, "completed"),
        ({"completed": 5}, "Ann 5 4"),
        ({"tracks": {"amenities": 3, "attendance": 5, "ticket": 6}, "attendance": 8}, "attendance"),
        ({"tracks": {"amenities": 3, "attendance": 5, "ticket": 6}, "amenities": 2}, "amenities"),
    ],
    ids=str,
)
def test_a_figure_that_cannot_count_is_refused_by_name(score, ann, named):
    refused = score(ann)
    assert (refused.status, mentions(refused.data["message"], *named.split())) == (2, True)


@pytest.mark.parametrize("top", [{"bonus": 8}, {"stages": 8}, {"Cy": {"venue": 30}}], ids=str)
def test_figures_outside_any_player_are_refused(score, top):
    assert score({}, **top).status == 2


def test_a_key_that_holds_no_points_is_passed_over(score):
    scored = score({"colour": "red", "started": True}, date="2025-03-01", note="our 2nd game").data
    assert (scored["winners"], len(scored["warnings"])) == (["Bob"], 4)


@pytest.mark.parametrize("category", CATEGORIES)
def test_a_category_that_is_left_out_is_missing(score, category):
    missing = score({category: None})
    assert (missing.status, missing.data["key"]) == (3, category)


def test_every_player_needs_a_count_for_an_end_objective(score):
    missing = score({"counts": {"a2": 1}}, objectives={"a2": [9, 6]})
    assert (missing.status, missing.data["key"]) == (3, "counts")
