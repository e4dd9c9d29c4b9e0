from tests.checks import each, refusal


def test_stevie_completes_the_fairground(fest):
    game = fest("set faders.project 2; set projects fun; set hype 2", players=("Stevie", "Janis", "Tarja"))
    game.play("project fun cost=14 fee=1 gives=build,hype:1/hype:2", "build wc amenity free", "take hype:2")
    stevie = game.player("Stevie")
    assert (stevie.money, stevie.amenities, stevie.hype, stevie.attendance) == (20 + 3 - 18, 1, 4, 1)
    assert (stevie.projects, game.view["turn"]) == (["fun", "fun"], "Janis")


def test_every_project_of_the_category_adds_3_however_it_is_spelled(fest):
    game = fest("set projects Art,food,art", "project ART cost=4")
    assert game.player("Janis").money == 20 - (4 + 3 + 3)


def test_the_whole_price_must_be_in_hand_before_the_benefits(fest):
    game = fest("set money 9")
    refusal(game, "project art cost=10 gives=money:5", "money")
    game.play("project art cost=10 fee=-1")
    assert game.player("Janis").money == 0


def test_a_project_from_the_hand_has_no_fee_and_must_be_there(fest):
    game = fest("set faders.project 1")
    refusal(game, "project art cost=1 hand fee=1", "projects")
    game.play("project art cost=1 hand", "Simone: set hand 0")
    assert game.player("Janis").hand == 0
    refusal(game, "project art cost=1 hand", "projects")


def test_janis_sells_three_and_tarja_two(fest):
    game = fest("set faders.project 1; Janis: set hand 3; Tarja: set hand 2", "sell 3 fee=-2", "Tarja: discard 2")
    assert each(game, "money") == [20 + 2 + 15, 21, 22 + 8]
    assert each(game, "hand") == [1, 1, 0]


def test_the_fee_is_paid_before_the_sale(fest):
    refusal(fest("set money 1"), "sell 1 fee=2", "money")


def test_the_card_just_taken_can_be_sold_but_no_more(fest):
    game = fest("set faders.project 1")
    refusal(game, "sell 3", "selling")
    game.play("sell 2")
    refusal(game, "Simone: discard 2", "selling")


def test_the_others_discard_once_and_only_until_the_next_turn_begins(fest):
    game = fest("Simone: set hand 2")
    refusal(game, "Simone: discard 1", "selling")
    game.play("sell 0", "Simone: discard 1")
    refusal(game, "Simone: discard 1", "selling")
    refusal(game, "Janis: discard 1", "selling")
    game.play("fader artist")
    refusal(game, "Tarja: discard 1", "selling")


def test_the_others_may_discard_after_the_last_turn(fest):
    game = fest("set master 5; set turn Tarja", "sell 0", "Janis: discard 1")
    assert (game.view["phase"], game.player("Janis").money) == ("over", 24)
