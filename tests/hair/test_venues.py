import pytest

from tests.checks import asked, each, refusal
from tests.hair.reading import score_of


@pytest.mark.parametrize(("spend", "awesome", "fans", "met"), [(0, 4, 0, []), (4, 5, 25, ["kickass"])])
def test_blackies_12_becomes_14_for_4_volume(bands, spend, awesome, fans, met):
    game = bands(players=("Blackie", "Lita"), box={})
    game.play("set volume 8; set picks.rock 8; set stickers 1,2; set flyers.3 Blackie,Lita,Blackie")
    assert score_of(game, f"show spacewood 6 pay spend={spend}") == 12 + spend // 2
    band = game.player("Blackie")
    assert (band.volume, band.awesome, band.fans, band.met, band.drama) == (4 - spend, 1 + awesome, fans, met, 1)


@pytest.mark.parametrize(
    ("card", "score", "awesome", "fans"),
    [
        *[("bourbon-bar", *row) for row in ((7, 1, 0), (8, 2, 0), (11, 2, 0), (12, 2, 25))],
        *[("spacewood", *row) for row in ((9, 1, 0), (10, 4, 0), (13, 4, 0), (14, 5, 25))],
    ],
)
def test_the_rulebooks_charts(bands, card, score, awesome, fans):
    game = bands("set stickers 1,2; set volume 4", box={}, rows={"shows.bourbon-bar": "level=1 tests=hotness"})
    game.play(f"show {card} 1 pay bonus={score - 3}")
    assert (game.player("Axl").awesome, game.player("Axl").fans) == (1 + awesome, fans)
    assert game.player("Axl").kickass == (score == 14)


@pytest.mark.parametrize(
    ("has", "pay", "volume"), [("fans 50", "", 2), ("songs b-side:anthem", "", 2), ("fans 25", "pay", 0)]
)
def test_the_bourbon_bar_takes_50_fans_or_a_song_or_2_volume(bands, has, pay, volume):
    refusal(bands("set fans 25"), "show bourbon-bar 1", "pay-to-play")
    axl = bands(f"set {has}", f"show bourbon-bar 1 {pay}").player("Axl")
    assert (axl.volume, axl.stickers) == (volume, [1])


def test_a_fee_must_be_the_cards_own(bands):
    assert "2" in refusal(bands(), "show bourbon-bar 1 fee=1", "pay-to-play")
    assert bands("show bourbon-bar 1 fee=2").player("Axl").volume == 0


def test_a_band_works_its_way_up_even_by_sucking(bands):
    game = bands("set fans 200")
    refusal(game, "show velvet-hall 1", "sticker")
    game.play("show bourbon-bar 1", "set turn Axl")
    refusal(game, "show spacewood 1", "sticker")
    game.play("show velvet-hall 1", "set turn Axl", "show spacewood 1")
    assert game.player("Axl").stickers == [1, 2, 3]


def test_the_first_space_headlines_and_a_stacked_die_shares_it(bands):
    game = bands("show bourbon-bar 1 pay", "show bourbon-bar 1 pay")
    refusal(game, "show bourbon-bar 1 pay", "full")
    game.play("show bourbon-bar 1 pay stack")
    assert each(game, "awesome") == [2, 1, 2]


def test_a_band_cannot_open_for_itself_even_with_a_groupie(bands):
    game = bands("set fans 50", "show bourbon-bar 1", "set turn Axl")
    refusal(game, "show bourbon-bar 1", "show")
    game.play("set turn Lita", "show bourbon-bar 1 pay", "set turn Axl")
    refusal(game, "show bourbon-bar 1 groupie", "show")


def test_a_venue_shows_one_card_all_round(bands):
    game = bands("show bourbon-bar 1 pay")
    refusal(game, "show tin-roof 1 pay", "show")
    game.play("set phase flyers; next", "show tin-roof 1 pay")
    assert game.player("Lita").stickers == [1]


@pytest.mark.parametrize(("card", "awesome", "fans"), [("bourbon-bar", 2, 75), ("spacewood", 2 + 2, 0)])
def test_the_setlist_pays_for_each_song_even_if_the_show_sucked(bands, card, awesome, fans):
    game = bands("set stickers 1,2; set songs hit:anthem,hit:ballad,hit:scorcher,b-side:ballad", f"show {card} 1")
    assert (game.player("Axl").awesome, game.player("Axl").fans) == (awesome, fans)


def test_a_slash_is_a_choice(bands):
    game = bands("show tin-roof 5 pay")
    assert game.view["owed"][0]["options"] == ["awesome:2", "fans:25"]


def test_what_the_rulebook_leaves_out_of_a_show_is_asked_for(bands):
    game = bands("set stickers 1,2", box={})
    assert asked(game.play, "show bourbon-bar 1 pay") == "shows.bourbon-bar.level"
    assert asked(game.play, "show spacewood 1") == "shows.spacewood.play"
    assert asked(game.play, "show roxy 1") == "shows.roxy"


def test_in_a_hurry_the_result_and_reward_will_do(bands):
    game = bands("set stickers 1,2", "show 3 5 result=kicked-ass reward=awesome:5+fans:50 fee=2", box={})
    axl = game.player("Axl")
    assert (axl.awesome, axl.fans, axl.volume, axl.met) == (6, 50, 0, ["kickass"])
