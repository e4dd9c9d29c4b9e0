from companion.hair.forms.menu import what_now
from tests.checks import each, refusal
from tests.forms.answering import answer

END_ROUND = "set phase drama; next; next"
HAS_A_DEAL = "set awesome {}; set fans 250; set kickass yes"


def test_a_band_that_leaves_is_passed_over_and_has_no_fourth_die(bands):
    game = bands("practice 1", "Lita: leave")
    turns = []
    for line in ("print 2", "party 3", "print 2", "party 3", "print 2"):
        turns.append(game.view["turn"])
        game.play(f"! {line}")
        while game.view["owed"]:
            game.play("! skip")
    assert turns == ["Joan", "Axl", "Joan", "Axl", "Joan"]
    assert (game.view["turn"], game.game.table.state.fourth) == ("Joan", (2,))  # 6 against Axl's 7
    assert (each(game, "left"), game.game.format) == ([False, True, False], 2)


def test_the_guitar_skips_the_empty_seat(bands):
    assert [bands("Axl: leave").view[key] for key in ("start", "turn")] == ["Lita", "Lita"]
    assert bands("practice 1", "Lita: leave", END_ROUND).view["start"] == "Joan"
    assert bands("practice 1", "Axl: leave", END_ROUND).view["start"] == "Lita"


def test_its_flyers_stay_and_count_in_no_majority(bands):
    game = bands("set flyers.1 Lita,Lita,Axl", "Lita: leave", "set phase drama; next")
    assert game.view["flyers"]["1"] == ["Axl", "Lita", "Lita"]
    assert [owed["player"] for owed in game.view["owed"]] == ["Axl"]


def test_it_cannot_sign_and_comes_last(bands):
    game = bands("Lita: " + HAS_A_DEAL.format(40), "Lita: leave", END_ROUND)
    assert game.game.result is None
    game.play("Joan: " + HAS_A_DEAL.format(30), END_ROUND)
    assert [each.name for each in game.game.result.standings] == ["Joan", "Axl", "Lita"]


def test_it_makes_no_move_until_it_is_back(bands):
    game = bands("Lita: leave")
    refusal(game, "Lita: cash", "leaving")
    assert what_now(game.game.table, (), 1).id == "absent Lita"
    assert what_now(game.game.table, {"manager Axl", "album Axl"}).id == "manager Joan"
    game.play("Lita: rejoin", "practice 1")
    assert game.view["turn"] == "Lita"


def test_two_bands_must_remain(bands):
    refusal(bands("Lita: leave"), "Axl: leave", "leaving")


def test_the_auditions_do_not_wait_for_someone_who_has_left(hair):
    game = hair("Lita: band 4 4 4", "Joan: band 4 4 4", "Axl: leave")
    assert (game.view["phase"], game.view["turn"]) == ("dice", "Lita")


def test_it_is_offered_no_drama_effect_and_no_cashing(bands):
    game = bands("Axl: " + HAS_A_DEAL.format(29), "Lita: leave", "set phase drama")
    another_effect = what_now(game.game.table, ()).options[1].value
    assert answer(another_effect.start()).ids == ["Axl", "Joan"]
    game.play("next")
    ids = [option.id for option in what_now(game.game.table, ()).options]
    assert ids[:3] == ["cash Axl 1", "cash Joan 1", "next"]
