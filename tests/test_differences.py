"""What an edit, an undo or a redo says that it changes."""

from itertools import pairwise

import pytest

from companion.core.differences import differences
from tests.random_games import steps_of


def edited(game, number, line):
    return differences(game.game.table, game.game.edit(number, line).table)


def test_a_mended_cell_that_changes_the_winner(fest, snapshot):
    game = fest("Ann: score venue 31", "Bob: score venue 300", "finish", players=("Ann", "Bob"), depth="scorepad")
    assert edited(game, 2, "Bob: score venue 30") == snapshot
    assert edited(game, 3, None) == snapshot


def test_every_kind_of_cell_at_both_depths(fest, snapshot):
    lines = ("worth punk 5", "Ann: score lineup.punk 2x", "objective a end 8,5", "Ann: count a 2", "Bob: count a 1")
    edits = ("worth punk 3", None, "objective a end 9,5", "Ann: count a 3", "Bob: count a 4")

    def said_at(depth):
        game = fest(*lines, "Bob: score venue 0", players=("Ann", "Bob"), depth=depth)
        return [edited(game, number, line) for number, line in enumerate(edits, 1)]

    assert said_at("scorepad") == snapshot
    assert said_at("faders") == said_at("scorepad")


def test_a_whole_game_keeps_its_totals_hidden_until_it_is_over(fest, snapshot):
    game = fest("Janis: set venue 3")
    assert edited(game, 1, "Janis: set venue 5") == snapshot
    game.play("set phase over")
    assert edited(game, 1, "Janis: set venue 5") == snapshot


def test_the_signing(hair, snapshot):
    game = hair("Axl: set awesome 300; set fans 250; set album yes", "next", depth="check")
    assert edited(game, 1, "Axl: set awesome 30") == snapshot
    assert edited(game, 4, None) == snapshot
    assert edited(game, 1, "Axl: set awesome 3") == snapshot


def test_what_is_owed(fest, hair, snapshot):
    assert edited(fest("gain build"), 1, "gain book") == snapshot
    assert edited(hair("Axl: gain flyers:2"), 1, "Axl: gain flyers:3") == snapshot


@pytest.mark.parametrize(("name", "seed"), [("fest", 0), ("fest", 1), ("hair", 0)])
def test_whatever_show_prints_differently_is_a_difference(name, seed):
    for before, after in pairwise(steps_of(name, seed)):
        if {**before.view(), "moves": 0} != {**after.view(), "moves": 0} and "count" not in after.lines[-1]:
            assert differences(before.table, after.table), after.lines[-1]
        assert differences(after.table, after.table) == []
