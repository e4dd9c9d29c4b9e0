from companion.fest.refresh import REFRESH
from tests.checks import each
from tests.fest.facts import mentions


def test_janis_builds_a_wc_and_surrounds_an_obstruction(fest):
    game = fest(rows={"tracks.amenities.benefits": "- - - - - - - -"})
    game.play("build wc cost=10 amenity sponsor=1 vp=2 gives=amenities/attendance", "take amenities")
    janis = game.player("Janis")
    assert (janis.money, janis.amenities, janis.sponsors, janis.venue) == (10, 2, 1, 2)
    assert janis.constructions["wc"] == 1


def test_simone_builds_a_stage_and_the_others_collect_their_ticket_price(fest):
    game = fest(
        "Tarja: set ticket 1; Stevie: set ticket 5; Simone: set ticket 7; set faders.construction 3",
        players=("Simone", "Tarja", "Stevie"),
    )
    game.play("stage 3")
    (receipt,) = game.game.entered
    money = [(each.player, each.before, each.after) for each in receipt.changes if each.figure == "money"]
    assert money[:3] == [("Simone", 20, 22), ("Tarja", 21, 24), ("Stevie", 22, 27)]
    assert receipt.outcome == REFRESH and len(receipt.find("refill construction")) == 1
    assert game.player("Simone").boards == [1, 3]
    assert each(game, "money") == [20 + 2 + (1 + 7), 21 + 3 + (1 + 3), 22 + 5 + (1 + 5)]


def test_a_stage_takes_what_the_venue_grants(fest):
    assert fest("stage 2 gives=sponsor:2").player("Janis").sponsors == 2


def test_one_stage_more_than_the_game_has_only_warns(fest):
    game = fest("Simone: set boards 3,3,3,3,3")
    game.play("stage 3", "stage 3")
    sixth, seventh = (receipt.texts("warn") for receipt in game.game.entered)
    assert sixth == [] and mentions(seventh[0], 6)
