"""Each seat's own menu."""

from random import Random

import pytest

from companion.core.moves import Move
from companion.core.replay import attempt
from companion.fest.forms.menu import what_now
from companion.forms.menus import AskBox, Passed, Show
from tests.random_games import steps_of

OBJECTIVES = "objective a1 speed 8,5; objective a2 end 9,6; objective b1 speed 7; objective b2 end 7,4"


def prompts(game, passed=()):
    table = game.game.table
    return [what_now(table, passed, seat).prompt for seat in table.seats]


def labels(game, seat, passed=()):
    return [option.label for option in what_now(game.game.table, passed, seat).options[:-1]]


def first_pass(game, seat, passed=()):
    return what_now(game.game.table, passed, seat).options[0].value.question


def test_only_the_player_on_turn_can_act(fest):
    game = fest()
    assert prompts(game) == ["Round 1 · Janis, your turn", "Waiting for Janis", "Waiting for Janis"]
    assert labels(game, 0) == [
        "Build",
        "Stage",
        "Book",
        "Collect",
        "Project",
        "Sell",
        "Add speed objective",
        "Add end objective",
    ]
    assert labels(game, 1) == []
    game.play("collect", "collect", "collect")
    assert prompts(game)[0] == "Round 2 · Janis, your turn"
    assert what_now(game.game.table, ()).prompt == "Janis, your turn"


def test_anyone_can_answer_the_setup_cards(fest):
    table = fest(box={}).game.table
    assert [what_now(table, (), seat).options[0].value for seat in table.seats] == [AskBox("setup.1")] * 3


def test_each_settles_what_they_owe_while_the_turn_goes_on(fest):
    game = fest("Simone: gain build", "Tarja: gain amenities/attendance")
    assert labels(game, 0)[0] == "Build"
    assert labels(game, 1) == ["Free construction", "Can't: take the ticket price"]
    assert labels(game, 2) == ["+1 amenities", "+1 attendance"]


def test_the_others_are_told_what_the_player_on_turn_owes(fest):
    assert prompts(fest("stage 1 gives=build"))[1] == "Waiting for Janis: free construction"


def test_a_choice_that_brings_itself_back_is_a_new_question(fest):
    again = "- amenities/ticket amenities/ticket - - - - -"
    game = fest("gain amenities/ticket", rows={"tracks.amenities.benefits": again})
    asked = "Janis owes: choose 1 amenities or 1 ticket price"
    for ending in ("", " (2nd time)", " (3rd time)"):
        assert prompts(game)[0] == asked + ending
        game.play("take amenities")


def test_discards_come_in_any_order_and_the_next_turn_waits_for_them(fest):
    game = fest("sell 1")
    assert prompts(game) == [
        "Waiting for Simone and Tarja: discards after the sale",
        "Janis's sale in round 1 · Simone, discard how many projects, for 4 each?",
        "Janis's sale in round 1 · Tarja, discard how many projects, for 4 each?",
    ]
    assert prompts(game, {first_pass(game, 2)})[2] == "Waiting for Simone: discards after the sale"
    game.play("Simone: discard 1")
    assert prompts(game)[1] == "Waiting for Tarja: discards after the sale"
    assert prompts(game, {first_pass(game, 2)})[1] == "Round 1 · Simone, your turn"


def test_the_last_seats_sale_belongs_to_the_round_that_it_ended(fest):
    assert prompts(fest("collect", "collect", "sell 0"))[0].startswith("Tarja's sale in round 1 · ")


def test_a_player_who_owes_cannot_begin_the_turn_over_open_discards(fest):
    game = fest("sell 1", "Simone: discard 0", "Simone: gain build")
    assert "Collect" not in labels(game, 1)
    assert "Collect" in labels(game, 1, {first_pass(game, 2)})


def test_a_kept_hand_is_not_asked_about_again_after_the_sellers_refresh(fest):
    game = fest("sell 0", rows={"faders.3.project": "amenities/attendance"})
    passed = {first_pass(game, 1), first_pass(game, 2)}
    game.play("take amenities")
    assert game.view["master"] == 1
    assert passed == {"discard 1 1 0 0 0", "discard 2 1 0 0 0"}
    assert prompts(game, passed)[1] == "Round 1 · Simone, your turn"


def test_the_player_who_has_just_acted_can_still_claim(fest):
    game = fest(OBJECTIVES, "collect")
    assert (prompts(game)[0], labels(game, 0)) == ("Waiting for Simone", ["Janis claims…"])
    assert [label for label in labels(game, 1) if "claims" in label] == ["Simone claims…"]
    assert labels(game, 2) == []


def test_each_goes_through_their_own_checklist(fest):
    game = fest(OBJECTIVES, "set master 5; set turn Tarja", "collect")
    assert prompts(game) == [
        "Checklist: Janis's count for the objective A2?",
        "Checklist: Simone's count for the objective A2?",
        "Checklist: are all objectives in? So far: A1, A2, B1, B2",  # only Tarja can give up her last claim
    ]
    game.play("Simone: count a2 1; count b2 1")
    assert prompts(game)[1] == "Checklist: do Simone's constructions show 0 VP?"
    passed = {first_pass(game, 1)}
    assert prompts(game, passed)[1] == "Waiting for Janis and Tarja: the end checklist"
    game.play("Janis: count a2 1; count b2 1", "Tarja: count a2 1; count b2 1")
    passed |= {"objectives", "venue 0 0", "venue 2 0"}
    assert prompts(game, passed) == ["All is counted"] * 3


def test_with_no_claim_open_anyone_can_say_that_the_objectives_are_in(fest):
    assert prompts(fest("set phase over")) == ["Checklist: are all objectives in? So far: none"] * 3


def test_the_scorepad_waits_for_a_discard_after_the_last_turn(fest):
    game = fest("set master 5; set turn Tarja", "sell 0", "Janis: discard 0")
    passed = {"objectives", "venue 0 0", "venue 1 0", "venue 2 0"}
    assert prompts(game, passed)[0] == "Waiting for Simone: the end checklist"


def check_seats(table, passed):
    """Every seat's menu, none of which may move for another, break a rule, or close another's discard."""
    menus = [what_now(table, passed, seat) for seat in table.seats]
    is_discard_open = any("discard how many" in menu.prompt for menu in menus)
    assert not all(menu.prompt.startswith("Waiting") for menu in menus)
    for name, menu in zip(table.setup.players, menus, strict=True):
        for move in (option.value for option in menu.options if isinstance(option.value, Move)):
            assert move.player == name or move.verb.name == "objective"
            if move.verb.action and not move.values.get("free"):
                assert not is_discard_open
                assert name == table.name(table.state.turn)
            if move.is_complete:
                receipt = attempt(table, move)
                assert (receipt.error, receipt.breaches) == (None, [])
    return menus


@pytest.mark.parametrize("seed", range(4))
def test_every_seats_menu_at_every_move_of_a_random_game(seed):
    for game in steps_of("fest", seed):
        check_seats(game.table, ())


@pytest.mark.parametrize("seed", range(4))
def test_seats_that_answer_in_any_order_reach_the_scorepad(seed):
    dice, game, passed = Random(seed), steps_of("fest", seed)[4], set()
    for _ in range(1000):
        menus = check_seats(game.table, passed)
        if all(menu.options[0].value == Show("scorepad") for menu in menus):
            break
        seat = dice.choice([seat for seat, menu in enumerate(menus) if not menu.prompt.startswith("Waiting")])
        deeds = [option.value for option in menus[seat].options]
        moves = [deed for deed in deeds if isinstance(deed, Move)]
        answers = [deed for deed in deeds if isinstance(deed, Passed)] + [move for move in moves if move.is_complete]
        answers += [move.but(count=0) for move in moves if move.verb.name == "sell"]
        answer = dice.choice(answers)
        if isinstance(answer, Passed):
            passed.add(answer.question)
        else:
            game = game.enter([str(answer)])
        assert what_now(game.table, passed, seat).prompt != menus[seat].prompt
    else:
        pytest.fail("The game never came to its scorepad.")
    assert what_now(game.table, passed).prompt == "All is counted"
