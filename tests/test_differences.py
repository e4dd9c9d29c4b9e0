"""What an edit, an undo or a redo says that it changes."""

from itertools import pairwise

import pytest

from companion.core.differences import differences
from tests.random_games import steps_of


def edited(game, number, line):
    return differences(game.game.table, game.game.edit(number, line).table)


def test_a_mended_cell_that_changes_the_winner(fest):
    game = fest("Ann: score venue 31", "Bob: score venue 300", "finish", players=("Ann", "Bob"), depth="scorepad")
    assert edited(game, 2, "Bob: score venue 30") == [
        "Winner: Bob → Ann",
        "Bob venue on the scorepad: 300 → 30",
        "Bob total: 300 → 30",
        "Ann place: 2nd → 1st",
        "Bob place: 1st → 2nd",
    ]
    assert edited(game, 3, None) == ["Winner: Bob → nobody yet"]


@pytest.mark.parametrize("depth", ["scorepad", "faders"])
@pytest.mark.parametrize(
    ("number", "line", "wanted"),
    [
        (1, "worth punk 3", ["VP for each Punk artist: 5 → 3", "Ann total: 18 → 14"]),
        (2, None, ["Ann Punk on the scorepad: 2x → none", "Ann total: 18 → 8"]),
        (3, "objective a end 9,5", ["objective A: end 8,5 → end 9,5", "Ann total: 18 → 19"]),
        (4, "Ann: count a 3", ["Ann count for A: 2 → 3"]),
        (5, "Bob: count a 4", ["Bob count for A: 1 → 4", "Ann total: 18 → 15", "Bob total: 5 → 8"]),
    ],
)
def test_every_kind_of_cell(fest, depth, number, line, wanted):
    lines = ("worth punk 5", "Ann: score lineup.punk 2x", "objective a end 8,5", "Ann: count a 2", "Bob: count a 1")
    game = fest(*lines, "Bob: score venue 0", players=("Ann", "Bob"), depth=depth)
    assert edited(game, number, line) == wanted


def test_a_whole_game_keeps_its_totals_hidden_until_it_is_over(fest):
    game = fest("Janis: set venue 3")
    assert edited(game, 1, "Janis: set venue 5") == ["Janis +2 venue VP"]
    game.play("set phase over")
    assert any(each.startswith("Janis total") for each in edited(game, 1, "Janis: set venue 5"))


def test_the_signing(hair):
    game = hair("Axl: set awesome 300; set fans 250; set album yes", "next", depth="check")
    assert edited(game, 1, "Axl: set awesome 30") == ["Axl -270 Awesome"]
    assert edited(game, 4, None) == ["Winner: Axl → nobody yet"]
    assert edited(game, 1, "Axl: set awesome 3")[0] == "Winner: Axl → nobody yet"


def test_what_is_owed(fest, hair):
    assert edited(fest("gain build"), 1, "gain book") == [
        "Janis no longer owes: free construction",
        "Janis now owes: free artist",
    ]
    assert edited(hair("Axl: gain flyers:2"), 1, "Axl: gain flyers:3") == [
        "Axl no longer owes: post 2 Flyers",
        "Axl now owes: post 3 Flyers",
    ]


@pytest.mark.parametrize(("name", "seed"), [("fest", 0), ("fest", 1), ("hair", 0)])
def test_whatever_show_prints_differently_is_a_difference(name, seed):
    for before, after in pairwise(steps_of(name, seed)):
        if {**before.view(), "moves": 0} != {**after.view(), "moves": 0} and "count" not in after.lines[-1]:
            assert differences(before.table, after.table), after.lines[-1]
        assert differences(after.table, after.table) == []
