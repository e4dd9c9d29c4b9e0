import pytest

from tests.checks import owed, refusal
from tests.hair.reading import notes, score_of


@pytest.mark.parametrize(("spend", "quality", "awesome"), [(0, "b-side", 0), (2, "rockin", 2)])
def test_robs_8_becomes_9_for_2_volume(bands, spend, quality, awesome):
    game = bands("set picks.songwriting 6", players=("Rob", "Lita"))
    assert score_of(game, f"song 4 type=anthem spend={spend}") == 8 + spend // 2
    rob = game.player("Rob")
    assert (rob.songs[0]["quality"], rob.awesome, rob.volume) == (quality, awesome, 2 - spend)


@pytest.mark.parametrize(
    ("die", "quality", "awesome"), [(2, "b-side", 0), (3, "rockin", 2), (5, "rockin", 2), (6, "hit", 4)]
)
def test_the_chart_on_a_later_space(bands, die, quality, awesome):
    lita = bands("Lita: set picks.songwriting 12", "song 1 type=anthem", f"song {die} type=ballad").player("Lita")
    assert (lita.songs, lita.awesome) == ([{"quality": quality, "type": "ballad"}], awesome)


def test_the_receipt_says_what_more_volume_would_buy_if_the_band_has_it(bands):
    for volume, buys in ((4, {"rockin": 4}), (3, {})):
        game = bands(f"set volume {volume}", "song 4 type=anthem")
        assert (game.game.entered[-1].buys, len(notes(game, "tip"))) == (buys, len(buys))


def test_bobbi_searches_for_the_ballad_that_completes_thunderbones_album(bands):
    game = bands("Bobbi: album name=thunderbone; set picks.songwriting 12", players=("Bobbi", "Lita"), box={})
    game.play("set songs b-side:scorcher,hit:scorcher,rockin:anthem,b-side:anthem,hit:anthem")
    assert game.player("Bobbi").met == []
    game.play("song 5 type=ballad search")
    bobbi = game.player("Bobbi")
    assert (bobbi.volume, bobbi.songs[-1]["quality"], bobbi.met) == (0, "hit", ["album"])


def test_searching_and_spending_both_cost(bands):
    refusal(bands(), "song 1 type=anthem search spend=2", "volume")


def test_the_type_is_owed_and_goes_to_the_new_song(bands):
    game = bands("song 1")
    assert owed(game) == [("Axl", "choice", 1)]
    game.play("skip", "set turn Axl", "song 2", "take ballad")
    assert [song["type"] for song in game.player("Axl").songs] == [None, "ballad"]


def test_an_album_has_five_songs(bands):
    refusal(bands(), "Axl: album anthem=2 ballad=2", "album")


def test_a_song_from_a_card_pays_no_awesome(bands):
    axl = bands("gain song:hit:anthem").player("Axl")
    assert (len(axl.songs), axl.awesome) == (1, 0)
