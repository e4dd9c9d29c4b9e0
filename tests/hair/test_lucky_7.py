import pytest

from tests.checks import owed, refusal
from tests.hair.reading import score_of


@pytest.mark.parametrize(("die", "tokens"), [(1, 2), (2, 2), (3, 2), (4, 3), (5, 3), (6, 3)])
def test_the_chart_and_the_first_space(bands, die, tokens):
    game = bands(f"party {die}")
    assert owed(game) == [("Axl", "boosts", tokens + 1)]
    game.play("skip", f"party {die}")
    assert owed(game) == [("Lita", "boosts", tokens)]


def test_each_own_flyer_there_draws_one_more(bands):
    assert owed(bands("set flyers.7 A,B,A", "party 1", players="ABCD")) == [("A", "boosts", 2 + 1 + 2)]


def test_tokens_pay_at_once_and_a_groupie_is_kept(bands):
    game = bands("party 4", "boost volume:2,groupie,rock")
    refusal(game, "boost fans:25,fans:25", "boost")
    game.play("boost flyers:1")
    axl = game.player("Axl")
    assert (axl.volume, axl.groupies, axl.picks["rock"], owed(game)) == (4, 2, 5, [("Axl", "flyers", 1)])


def test_waiting_tokens_go_to_the_first_visitor_and_are_owed_without_found(bands):
    game = bands("set boosts.practice 2")
    refusal(game, "practice 1 found=rock,rock,rock", "boost")
    game.play("practice 1 found=fans:25")
    assert (game.player("Axl").fans, owed(game), game.view["boosts"]["practice"]) == (25, [("Axl", "boosts", 1)], 0)


def test_waiting_tokens_raise_the_score_and_pay_for_spending(bands):
    game = bands("set boosts.1 3")
    assert score_of(game, "show tin-roof 3 pay spend=2 found=rock,volume:2,flyers:1 post=1") == 3 + 3 + 1 + 1


def test_waiting_tokens_do_not_get_a_band_in(bands):
    game = bands("set boosts.1 1; Axl: set volume 0")
    refusal(game, "show bourbon-bar 3 found=fans:50", "pay-to-play")
    refusal(game, "show bourbon-bar 3 pay found=volume:2", "volume")
