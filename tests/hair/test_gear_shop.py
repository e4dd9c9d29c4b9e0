import pytest

from tests.checks import asked, owed, refusal
from tests.hair.reading import score_of


def test_the_shop_has_three_spaces(bands):
    refusal(bands("gear 1 merch", "gear 1 roadie", "gear 1 synergy", box={}), "gear 1 producer", "full")


def test_a_fourth_token_owes_a_drop(bands):
    game = bands("gain gear:merch,gear:roadie,gear:synergy", "gear 1 producer")
    assert owed(game) == [("Axl", "drop", 1)]
    refusal(game, "skip", "gear")
    game.play("drop roadie")
    assert (game.player("Axl").gear, game.view["turn"]) == (["merch", "synergy", "producer"], "Lita")


def test_every_copy_of_synergy_adds_a_volume(bands):
    assert bands("set gear synergy,synergy,body-guard", "practice 1", box={}).player("Axl").volume == 2 + 4 + 2


def test_the_street_team_adds_a_flyer(bands):
    assert owed(bands("set gear street-team", "print 1", box={})) == [("Axl", "flyers", 3)]


def test_the_body_guard_adds_an_awesome(bands):
    assert bands("set gear body-guard", "party 1", box={}).player("Axl").awesome == 1


@pytest.mark.parametrize(("use", "quality", "gear"), [("", "b-side", ["producer"]), ("use=producer", "hit", [])])
def test_the_producer_adds_4_once_and_only_when_named(bands, use, quality, gear):
    axl = bands("set gear producer", f"song 5 type=anthem {use}", box={}).player("Axl")
    assert (axl.songs[0]["quality"], axl.gear, axl.picks["songwriting"]) == (quality, gear, 4)


@pytest.mark.parametrize(("card", "score"), [("tin-roof", 3 + 2 + 2), ("bourbon-bar", 3 + 2)])
def test_custom_instruments_count_only_where_rock_is_tested(bands, card, score):
    game = bands("set gear custom-instruments")
    assert score_of(game, f"show {card} 3 pay") == score
    assert game.player("Axl").picks["rock"] == 4


def test_merch_is_sold_after_the_show(bands):
    game = bands("set gear merch")
    refusal(game, "show bourbon-bar 1 use=merch", "pay-to-play")
    game.play("show bourbon-bar 1 use=merch pay")
    assert (game.player("Axl").fans, game.player("Axl").gear) == (50, [])


def test_gear_is_used_only_where_it_works(bands):
    refusal(bands("set gear producer"), "practice 1 use=producer", "gear")


def test_gear_that_the_rulebook_does_not_describe_is_asked_for(bands):
    assert asked(bands(box={}).play, "gear 1 keg") == "gear.keg"
    assert owed(bands("gain gear:keg", "party 1 use=keg")) == [("Axl", "boosts", 2 + 1 + 2)]
