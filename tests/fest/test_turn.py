import pytest

from companion.core.errors import Ambiguous
from tests.checks import each, owed, refusal
from tests.fest.facts import mentions

CHOICE_FIRST = {"faders.3.construction": "amenities/attendance - -"}


def test_turns_go_clockwise_and_each_action_moves_its_fader(fest):
    game = fest("build wc cost=1", "collect")
    assert game.view["turn"] == "Tarja"
    game.play("stage 1")
    assert (game.view["turn"], game.view["faders"]) == ("Janis", {"construction": 2, "artist": 1, "project": 0})


def test_nobody_acts_out_of_turn(fest):
    assert mentions(refusal(fest(), "Simone: collect", "turn"), "Janis", "Simone")


def test_a_moved_fader_allows_only_its_own_actions(fest):
    game = fest("fader artist")
    refusal(game, "build wc cost=1", "turn")
    refusal(game, "fader artist", "turn")
    game.play("collect")
    assert game.view["faders"]["artist"] == 1


def test_the_faders_benefit_counts_towards_the_price(fest):
    game = fest("set faders.construction 2; Janis: set money 8")
    assert mentions(refusal(game, "build wc cost=11", "money"), "Janis", 10, 11)
    game.play("build wc cost=10")
    assert game.player("Janis").money == 0


def test_money_stops_at_50_after_each_gain(fest):
    game = fest("set faders.construction 2; Janis: set money 49", "build wc cost=10")
    assert game.player("Janis").money == 40


def test_the_action_may_come_while_the_faders_choice_is_owed(fest):
    game = fest("fader construction", "build wc cost=1", rows=CHOICE_FIRST)
    assert (game.view["turn"], owed(game)) == ("Janis", [("Janis", "choice", 1)])
    refusal(game, "Simone: collect", "owed")
    game.play("take attendance")
    assert game.view["turn"] == "Simone"


def test_bookkeeping_between_two_turns_must_say_whose_it_is(fest):
    game = fest("build wc cost=1; gain money:3")
    assert each(game, "money") == [22, 21, 22]
    with pytest.raises(Ambiguous):
        game.play("gain money:3")


def test_a_forced_payment_stops_at_0_and_is_not_flagged(fest):
    game = fest("! build wc cost=30")
    assert (game.player("Janis").money, game.view["flagged"]) == (0, [])


def test_a_forced_action_closes_the_open_turn_and_takes_the_next(fest):
    game = fest("set faders.project 4; Janis: set sponsors 3", "project art cost=5 gives=build")
    game.play("! Tarja: build wc cost=2")
    assert (game.view["turn"], game.view["master"], owed(game)) == ("Janis", 1, [])
    assert each(game, "money") == [20 - 5 + 3, 21, 22 - 2]
