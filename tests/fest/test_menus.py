"""Each seat's own menu."""

from random import Random

import pytest

from companion.core.moves import Move
from companion.core.replay import attempt
from companion.fest.benefits import say_owed
from companion.fest.forms.menu import what_now
from companion.forms.menus import AskBox, DismissQuestion, OpenPage
from tests.fest.facts import mentions
from tests.random_games import steps_of

OBJECTIVES = "objective a1 speed 8,5; objective a2 end 9,6; objective b1 speed 7; objective b2 end 7,4"


def menus_of(game, passed=()):
    return [what_now(game.game.table, passed, seat) for seat in game.game.table.seats]


def questions(game, passed=()):
    """Return each seat's question by its id or, for a seat that waits, the players that it waits for."""
    return [menu.waits_for or menu.id for menu in menus_of(game, passed)]


def prompts(game):
    return [menu.prompt for menu in menus_of(game)]


def ids(game, seat, passed=()):
    return [option.id for option in what_now(game.game.table, passed, seat).options[:-1]]


def first_pass(game, seat, passed=()):
    return what_now(game.game.table, passed, seat).options[0].value.question


def test_only_the_player_on_turn_can_act(fest):
    game = fest()
    assert questions(game) == ["turn Janis", ("Janis",), ("Janis",)]
    actions = ["build", "stage", "book", "collect", "project", "sell"]
    assert (ids(game, 0), ids(game, 1)) == (actions, ["objective A2"])
    game.play("collect", "collect", "collect")
    assert mentions(prompts(game)[0], 2, "Janis"), "the round tells one turn's question from the next"
    assert what_now(game.game.table, ()).id == "turn Janis"


def test_each_seat_is_asked_for_its_own_setup_card(fest):
    table = fest(box={}).game.table
    assert [what_now(table, (), seat).options[0].value for seat in table.seats] == [
        AskBox(f"setup.{card}") for card in (1, 2, 3)
    ]


def test_each_settles_what_they_owe_while_the_turn_goes_on(fest):
    game = fest("Simone: gain build", "Tarja: gain amenities/attendance")
    assert ids(game, 0)[0] == "build"
    assert ids(game, 1) == ["build free", "skip build"]
    assert ids(game, 2) == ["take amenities", "take attendance"]


def test_the_others_are_told_what_the_player_on_turn_owes(fest):
    game = fest("stage 1 gives=build")
    assert mentions(prompts(game)[1], "Janis", say_owed(*game.game.table.state.owed))


def test_a_choice_that_brings_itself_back_is_a_new_question(fest):
    again = "- amenities/ticket amenities/ticket - - - - -"
    game = fest("gain amenities/ticket", rows={"tracks.amenities.benefits": again})
    seen = set()
    for _ in range(3):
        assert ids(game, 0)[:2] == ["take amenities", "take ticket"]
        seen.add(prompts(game)[0])
        game.play("take amenities")
    assert len(seen) == 3


def test_discards_come_in_any_order_and_the_next_turn_waits_for_them(fest):
    game = fest("sell 1")
    assert questions(game) == [("Simone", "Tarja"), "discard Simone", "discard Tarja"]
    assert mentions(prompts(game)[1], "Janis", 1, "Simone", 4)
    assert questions(game, {first_pass(game, 2)})[2] == ("Simone",)
    game.play("Simone: discard 1")
    assert questions(game)[1] == ("Tarja",)
    assert questions(game, {first_pass(game, 2)})[1] == "turn Simone"


def test_the_last_seats_sale_belongs_to_the_round_that_it_ended(fest):
    assert mentions(prompts(fest("collect", "collect", "sell 0"))[0], "Tarja", 1, "Janis")


def test_a_player_who_owes_cannot_begin_the_turn_over_open_discards(fest):
    game = fest("sell 1", "Simone: discard 0", "Simone: gain build")
    assert "collect" not in ids(game, 1)
    assert "collect" in ids(game, 1, {first_pass(game, 2)})


def test_a_kept_hand_is_not_asked_about_again_after_the_sellers_refresh(fest):
    game = fest("sell 0", rows={"faders.3.project": "amenities/attendance"})
    passed = {first_pass(game, 1), first_pass(game, 2)}
    game.play("take amenities")
    assert game.view["master"] == 1
    assert passed == {"discard 1 1 0 0 0", "discard 2 1 0 0 0"}
    assert questions(game, passed)[1] == "turn Simone"


def test_the_player_who_has_just_acted_can_still_claim(fest):
    game = fest(OBJECTIVES, "collect")
    assert (questions(game)[0], ids(game, 0)) == (("Simone",), ["Janis: claim"])
    assert [each for each in ids(game, 1) if each.endswith("claim")] == ["Simone: claim"]
    assert ids(game, 2) == []


def test_each_goes_through_their_own_checklist(fest):
    game = fest(OBJECTIVES, "set master 5; set turn Tarja", "collect")
    assert questions(game) == ["count Janis a2", "count Simone a2", "objectives"]  # only Tarja can give up her claim
    game.play("Simone: count a2 1; count b2 1")
    assert questions(game)[1] == "venue Simone"
    passed = {first_pass(game, 1)}
    assert questions(game, passed)[1] == ("Janis", "Tarja")
    game.play("Janis: count a2 1; count b2 1", "Tarja: count a2 1; count b2 1")
    passed |= {"objectives", "venue 0 0", "venue 2 0"}
    assert questions(game, passed) == ["all_counted"] * 3


def test_with_no_claim_open_anyone_can_say_that_the_objectives_are_in(fest):
    assert questions(fest("set phase over")) == ["objectives"] * 3


def test_the_scorepad_waits_for_a_discard_after_the_last_turn(fest):
    game = fest("set master 5; set turn Tarja", "sell 0", "Janis: discard 0")
    passed = {"objectives", "venue 0 0", "venue 1 0", "venue 2 0"}
    assert questions(game, passed)[0] == ("Simone",)


def check_seats(table, passed):
    """Every seat's menu, none of which may move for another, break a rule, or close another's discard."""
    menus = [what_now(table, passed, seat) for seat in table.seats]
    is_discard_open = any(menu.id.startswith("discard") for menu in menus)
    assert not all(menu.waits_for for menu in menus)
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
        if all(menu.options[0].value == OpenPage("scorepad") for menu in menus):
            break
        seat = dice.choice([seat for seat, menu in enumerate(menus) if not menu.waits_for])
        deeds = [option.value for option in menus[seat].options]
        moves = [deed for deed in deeds if isinstance(deed, Move)]
        answers = [deed for deed in deeds if isinstance(deed, DismissQuestion)] + [
            move for move in moves if move.is_complete
        ]
        answers += [move.but(count=0) for move in moves if move.verb.name == "sell"]
        answer = dice.choice(answers)
        if isinstance(answer, DismissQuestion):
            passed.add(answer.question)
        else:
            game = game.enter([str(answer)])
        assert what_now(game.table, passed, seat).prompt != menus[seat].prompt
    else:
        pytest.fail("The game never came to its scorepad.")
    assert what_now(game.table, passed).id == "all_counted"
