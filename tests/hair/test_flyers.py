import pytest

from companion.core.errors import Ambiguous
from tests.checks import each, owed, refusal


@pytest.mark.parametrize(("die", "flyers"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_chart_and_the_first_space(bands, die, flyers):
    game = bands(f"print {die}")
    assert owed(game) == [("Axl", "flyers", flyers + 1)]
    game.play("skip", f"print {die}")
    assert owed(game) == [("Lita", "flyers", flyers)]


def test_ozzys_flyer_war(bands):
    game = bands("set flyers.1 Lita,Joan; set flyers.2 Lita,Joan", "print 3", players=("Ozzy", "Lita", "Joan"))
    refusal(game, "post 2:Lita", "flyer-war")
    game.play("post 1 2 2:Lita")
    assert game.view["flyers"] == {"1": ["Joan", "Lita", "Ozzy"], "2": ["Joan", "Ozzy", "Ozzy"], "3": []}
    assert game.view["turn"] == "Lita"


def test_whose_flyer_is_covered_is_asked_only_where_there_is_a_choice(bands):
    game = bands("set flyers.1 Lita,Joan,Axl; set flyers.2 Lita,Lita,Axl", "print 1")
    with pytest.raises(Ambiguous) as asked:
        game.play("post 1")
    assert [line for _, line in asked.value.choices] == ["Axl: post 1:Lita", "Axl: post 1:Joan"]
    game.play("post 2")
    assert game.view["flyers"]["2"] == ["Axl", "Axl", "Lita"]


@pytest.mark.parametrize("post", ["1", "2:Axl", "2:Joan"])
def test_only_a_rivals_top_flyer_can_be_covered(bands, post):
    refusal(bands("set flyers.1 Axl,Axl,Axl; set flyers.2 Axl,Lita,Lita", "print 1"), f"post {post}", "flyer-war")


def test_only_what_was_printed_is_posted_and_lucky_7_needs_four_players(bands):
    refusal(bands("print 1"), "post 1 2 3", "flyers")
    refusal(bands("print 1"), "post 7", "flyers")
    assert bands("print 1 post=7,7", players="ABCD").view["flyers"]["7"] == ["A", "A"]


def test_a_flyer_taken_down_uncovers_the_one_beneath(bands):
    game = bands("set flyers.1 Lita,Lita,Lita", "print 1 post=1,2", "Axl: unpost 1; unpost 2")
    assert game.view["flyers"] == {"1": ["Lita"] * 3, "2": [], "3": []}


def test_joan_has_two_majorities_randy_one_and_nuno_none(bands):
    game = bands(players=("Joan", "Randy", "Nuno"))
    game.play("set flyers.1 Joan,Joan,Nuno; set flyers.2 Randy,Randy,Joan; set flyers.3 Joan", "set phase drama; next")
    refusal(game, "next", "owed")
    game.play("Joan: take fans", "Joan: take fans", "take awesome", "next")
    assert (each(game, "fans"), each(game, "awesome")) == ([50, 0, 0], [0, 2, 0])
    game.play("set phase drama; next")
    assert [name for name, _, _ in owed(game)] == ["Joan", "Randy", "Joan"], "Flyers stay, and pay again"


def test_a_tie_pays_nobody(bands):
    game = bands("set flyers.1 A,B; set flyers.2 A,B,C; set flyers.7 D", "set phase drama; next", players="ABCD")
    assert owed(game) == [("D", "choice", 1)]
    tied = [note.text for note in game.game.entered[-1].notes if note.text.startswith("Nobody")]
    assert ["Venue I," in tied[0], "Venue II," in tied[1], len(tied)] == [True, True, 2]
