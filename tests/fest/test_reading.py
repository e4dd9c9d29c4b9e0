"""Text on a pad or a sheet is read as it was meant, or the user is told. Sets pay 1, 3 and 6 in the sample box."""

import pytest

from companion.core.errors import Unreadable
from companion.fest.ranking import judge
from companion.fest.score_text import say_lone_word
from companion.fest.scorepad import scores_of
from companion.fest.sheet import read_sheet
from tests.support import sample_box

BOX = sample_box("fest")


@pytest.fixture
def pad(fest):
    return fest(depth="scorepad")


def total(game):
    return scores_of(game.game.table)[0].total


def scored(**keys):
    empty = dict.fromkeys(("lineup", "tracks", "objectives", "venue", "projects", "stages", "money"), 0)
    return judge(read_sheet({"genres": {"punk": 5}, "players": [{"name": "Ann", **empty, **keys}]}, BOX))


@pytest.mark.parametrize(
    "text", ["12,5", "12.5", "12,50", "3+12,5", "12,5 7", "2x3,5", "12,5vp", "1,000", "1.000", "1 000", "1,000,000"]
)
def test_a_comma_inside_one_number_does_not_add(pad, text):
    for row in ("venue", "tracks", "objectives", "projects", "stages", "money", "lineup.punk", "artists"):
        with pytest.raises(Unreadable):
            pad.play(f"Janis: score {row} {text}")


@pytest.mark.parametrize(
    ("cell", "vp"),
    [
        ("venue 12", 12),
        ("venue 12,0", 12),
        ("venue 12.00", 12),
        ("venue 8+5-3", 10),
        ("venue 8 5 -3", 10),
        ("venue 12, 5", 17),
        ("venue 8,5,3", 16),
        ("stages -2 7", 5),
        ("stages 3:4,1:0", 8),
        ("money 20+9", 5),
        ("money 2+1vp", 3),
        ("tracks 10,7,14", 7),
        ("lineup.punk 2x3", 6),
        ("projects food, food, art", 4),
        ('projects "street food" art', 3),
    ],
)
def test_the_receipt_says_how_a_cell_was_read(pad, snapshot, cell, vp):
    assert pad.play(f"Janis: score {cell}") == snapshot
    assert total(pad) == vp


@pytest.mark.parametrize(
    "text",
    [
        '"food, food, art"',
        '"food food art"',
        "food+art",
        "food/art",
        "food x2",
        "food 2",
        "food:2",
        "food and art",
        "street food, art",
        "none",
        "?",
    ],
)
def test_what_is_no_category_is_refused_in_a_cell(pad, text):
    with pytest.raises(Unreadable):
        pad.play(f"Janis: score projects {text}")


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("score projects l2", True),
        ("score projects art fod", True),
        ("score projects food", False),
        ("score projects art green", False),
        ('score projects "category 1" "category 2"', False),
    ],
)
def test_a_doubtful_category_is_asked_about(pad, line, asked):
    pad.play("Simone: score projects food media", f"Janis: {line}")
    assert bool(pad.game.entered[-1].surprises) == asked


def test_a_projects_category_that_is_nearly_another_is_asked_about(fest):
    game = fest("project food cost=1", "project fod cost=1", "project Food cost=1")
    assert [len(each.surprises) for each in game.game.entered] == [0, 1, 0]


@pytest.mark.parametrize(("cell", "vp"), [("venue 12,5", 17), ("venue 1,000", 1), ('projects "food, food, art"', 1)])
def test_a_stored_cell_replays_as_it_did(pad, cell, vp):
    pad.game = pad.game.but(lines=(f"Janis: score {cell}",))
    pad.play("Simone: score venue 1")
    assert (total(pad), pad.view["flagged"]) == (vp, [])


@pytest.mark.parametrize(
    ("keys", "vp"),
    [
        ({"projects": ["food, food, art"]}, 4),
        ({"projects": ["food;art", "food,"]}, 4),
        ({"projects": ["3x2"]}, 6),
        ({"venue": "8, 5"}, 13),
        ({"venue": "12,0"}, 12),
        ({"projects": ["street food", "art"]}, 3),
    ],
)
def test_a_sheet_is_read_as_it_was_meant(keys, vp):
    verdict = scored(**keys)
    assert (verdict.scores[0].total, verdict.warnings, verdict.surprises) == (vp, [], [])


@pytest.mark.parametrize(
    "keys",
    [
        *(
            {"projects": [item]}
            for item in ("food food art", "food+food", "2 food", "food x2", "12,5", "7vp", "none", "?")
        ),
        {"projects": ["food art"]},
        {"projects": ["food/art", "green"]},
        {"projects": ["food art", "food", "art"]},
        {"projects": ["food", "7"]},
        {"venue": "12,5"},
        {"venue": ["12,5"]},
        {"venue": "1 000"},
        {"venue": "1,000"},
        {"lineup": ["punk 4, punk 2"]},
        {"lineup": ["punk 1 2"]},
        {"lineup": ["punk 1,2"]},
    ],
    ids=str,
)
def test_what_a_sheet_does_not_take(keys):
    with pytest.raises(Unreadable):
        scored(**keys)


@pytest.mark.parametrize(
    "projects", [["🍔", "🍔", "🎨"], ["one", "one", "two"], ["Box 2", "Box 2", "box3"], ["food，food、art"]]
)
def test_any_three_names_of_which_two_are_alike_score_a_pair_and_a_single(projects):
    assert scored(projects=projects).result.standings[0].total == 3 + 1


@pytest.mark.parametrize("word", ["ten", "tbd", "1O", "food-food-art"])
def test_a_lone_unknown_word_on_a_sheet_is_pointed_out(word):
    assert say_lone_word(word) in scored(projects=[word]).surprises


@pytest.mark.parametrize(
    ("depth", "lines", "said"),
    [
        ("scorepad", ["Janis: score projects seven"], "'seven'"),
        ("scorepad", ["Janis: score venue 12", "Janis: score venue +5"], "12+5"),
        ("full", ['project "food, food" 1'], "'food, food'"),
        ("full", ["Janis: set money +2"], "20"),
    ],
)
def test_what_may_be_meant_another_way_is_asked_about(fest, depth, lines, said):
    assert said in " ".join(fest(depth=depth).game.enter(lines).entered[-1].surprises)
