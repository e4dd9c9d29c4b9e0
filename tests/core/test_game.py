"""Editing the past, undo and redo."""

from dataclasses import replace

import pytest

from companion.core.errors import Refused, Unreadable
from companion.fest.moves import COLLECT, VERBS


def money(game):
    return [player["money"] for player in game.view()["players"]]


def test_an_edit_flags_the_move_that_it_breaks_and_keeps_the_rest(fest):
    game = fest("Janis: gain money:9", "build wc cost=25", "Simone: gain money:1").game.edit(1, None)
    assert (game.replay.flagged, money(game)) == ([1], [0, 22, 22])
    assert (game.undo().replay.flagged, money(game.undo())) == ([], [4, 22, 22])


def test_a_line_that_fails_half_way_does_nothing(fest):
    game = fest(box={**fest().game.box.data, "hype": ["-"], "tracks": {}}).game
    game = game.but(lines=("Janis: gain money:1", *["Janis: gain money:5,ticket"] * 60, "Janis: gain money:2"))
    assert (game.replay.flagged, money(game)[0]) == (list(range(2, 62)), 23)
    assert game.table_before(55).state.players[0].money == 21


def test_a_mistake_in_a_rule_flags_its_move_and_leaves_the_game_open(fest, monkeypatch):
    game = fest("collect", "Janis: gain money:1").game
    monkeypatch.setitem(VERBS["full"], "collect", replace(COLLECT, apply=lambda play: 1 // 0))
    game = replace(game, earlier=[])
    assert (game.replay.flagged, money(game)[0]) == ([1], 21)
    assert game.edit(1, None).replay.flagged == []


def test_undo_takes_back_moves_edits_and_answers_in_the_order_they_were_made(fest):
    game = fest("Janis: gain money:1").game.edit(1, "Janis: gain money:2").enter(["Janis: gain money:4"])
    game = game.answer({("setup", "1", "money"): 10}).rewind(1)
    seen = [money(game)[0]] + [money(game := game.undo())[0] for _ in range(5)]
    assert seen == [12, 16, 26, 22, 21, 20]
    with pytest.raises(Refused):
        game.undo()
    seen = [money(game := game.redo())[0] for _ in range(5)]
    assert seen == [21, 22, 26, 16, 12]


def test_a_new_move_ends_redo(fest):
    with pytest.raises(Refused):
        fest("collect").game.undo().enter(["stage 1"]).redo()


def test_a_house_rule_changes_in_the_middle_of_a_game(hair):
    game = hair().game.answer({("rules", "emergency"): "off"})
    assert (game.house, game.undo().house) == ({"emergency": "off"}, {"emergency": "on"})


@pytest.mark.parametrize("number", [0, -1, 2])
def test_moves_are_numbered_from_1(fest, number):
    with pytest.raises(Unreadable):
        fest("collect").game.edit(number, None)
