import pytest

from companion.core.errors import Unreadable
from tests.checks import asked, each, owed, refusal

REBEL_YELLOW = "Axl: band singer=1/1/1 guitar=1/1/2 bass=3/1/1 drums=1/1/0+gear:pyro"


@pytest.mark.parametrize(("players", "groupies"), [("AB", 0), ("ABC", 1), ("ABCD", 0)])
def test_all_start_with_2_volume_and_three_with_a_groupie(hair, players, groupies):
    game = hair(players=players)
    assert (set(each(game, "volume")), set(each(game, "groupies"))) == ({2}, {groupies})
    assert ("7" in game.view["flyers"]) == (len(players) == 4)


@pytest.mark.parametrize("players", ["A", "ABCDE"])
def test_two_to_four_play(hair, players):
    with pytest.raises(Unreadable, match=r"2\D+4"):
        hair(players=players)


def test_rebel_yellow(hair):
    game = hair(REBEL_YELLOW, rows={"gear.pyro": "at=show gives=bonus:3"})
    game.play(
        'Axl: talent "Early To Practice" at=practice rocker=singer',
        'Axl: talent "Manager Hookup" at=any rocker=drums once; hire "The Chuckster"',
    )
    axl = game.player("Axl")
    assert (list(axl.picks.values()), list(axl.ratings.values()), axl.awesome) == ([6, 4, 4], [3, 2, 2], 0)
    assert (axl.gear, axl.talents, axl.manager) == (["pyro"], ["Early To Practice", "Manager Hookup"], "The Chuckster")


def test_the_rulebook_does_not_say_what_pyro_does(hair):
    assert asked(hair(box={}).play, REBEL_YELLOW) == "gear.pyro"


def test_assets_come_at_once(hair):
    axl = hair("Axl: band singer=0/0/1+fans:25 guitar=0/1/0+volume:3 bass=1/1/1 drums=1/1/1").player("Axl")
    assert (axl.fans, axl.volume) == (25, 5)


@pytest.mark.parametrize(
    ("picks", "ratings", "awesome"), [("0 1 2", [0, 1, 1], 0), ("7 8 3", [4, 4, 2], 0), ("9 12 8", [5, 6, 4], 2)]
)
def test_two_picks_make_a_rating_and_the_ninth_passes_the_white_line(hair, picks, ratings, awesome):
    axl = hair(f"Axl: band {picks}").player("Axl")
    assert (list(axl.ratings.values()), axl.awesome) == (ratings, awesome)


def test_play_starts_when_all_bands_are_in(hair):
    game = hair("Axl: band 4 4 4", "Lita: band 4 4 4")
    refusal(game, "practice 1", "round")
    refusal(game, "Axl: band 5 5 5", "auditions")
    game.play("Joan: band 4 4 4")
    assert (game.view["phase"], game.view["turn"], owed(game)) == ("dice", "Axl", [])


def test_the_manager_costs_volume_once_a_round(bands):
    game = bands()
    refusal(game, "manager 3", "volume")
    game.play("manager 1")
    refusal(game, "manager 1", "manager")
    game.play("set phase flyers; next", "Axl: manager 1")
    assert game.player("Axl").volume == 0


def test_a_talent_is_pointed_out_where_it_works_and_a_trash_can_works_once(bands):
    game = bands("Axl: talent Shred at=practice; Lita: talent Shred at=practice; Joan: talent Favour at=any once")
    assert "Shred" in game.play("practice 1")
    assert "Shred" not in game.play("song 1 type=anthem")
    game.play("practice 1 use=Favour")
    assert each(game, "talents") == [["Shred"], ["Shred"], []]
