from companion.fest.rules import verdict
from tests.checks import refusal
from tests.fest.facts import mentions


def points(game):
    return {score.name: score.categories["objectives"] for score in verdict(game.game.table).scores}


def test_janis_completes_two_speed_objectives_in_a_turn(fest):
    game = fest("objective a speed 8,5; objective b speed 10,6", "collect; claim a; claim b", "collect; claim a")
    assert points(game) == {"Janis": 18, "Simone": 5, "Tarja": 0}


def test_a_claim_is_open_until_the_next_turns_first_move(fest):
    game = fest("objective a speed 8,5; objective b speed 8,5", "collect", "Janis: claim a")
    refusal(game, "Tarja: claim a", "objectives")
    game.play("fader artist")
    refusal(game, "Janis: claim b", "objectives")


def test_one_marker_each_and_none_without_a_place(fest):
    game = fest("objective a speed 8,5", "collect; claim a")
    assert mentions(refusal(game, "Janis: claim a", "objectives"), "Janis", "A")
    game.play("collect; claim a")
    assert not mentions(refusal(game, "Tarja: claim a", "objectives"), "Tarja"), "the card is full, and it is her turn"


def test_the_two_kinds_are_not_mixed_up(fest):
    game = fest("objective a speed 8,5; objective b end 8,5")
    refusal(game, "Janis: count a 2", "objectives")
    refusal(game, "Janis: claim b", "objectives")


def test_simone_and_joan_share_first_place_and_tarja_is_second(fest):
    game = fest("objective far end 9,6,3,1", players=("Simone", "Joan", "Tarja", "Stevie"))
    game.play("Simone: count far 5; Joan: count far 5; Tarja: count far 4; Stevie: count far 2")
    assert points(game) == {"Simone": 9, "Joan": 9, "Tarja": 6, "Stevie": 3}


def test_a_count_of_0_or_none_places_no_marker(fest):
    game = fest("objective far end 9,6,3", "Janis: count far 0; Simone: count far 1")
    assert points(game) == {"Janis": 0, "Simone": 9, "Tarja": 0}


def test_a_player_below_the_last_place_gets_nothing(fest):
    game = fest("objective far end 9,6", "Janis: count far 1; Simone: count far 2; Tarja: count far 3")
    assert points(game) == {"Janis": 0, "Simone": 6, "Tarja": 9}
