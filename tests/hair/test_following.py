"""What was worked out follows its cause, when that is corrected, mended or undone."""

import pytest

from companion.core.errors import Ambiguous
from tests.checks import each, owed
from tests.hair.reading import score_of

FLYERS_PHASE = ("set flyers.1 Axl,Axl,Lita", "set phase drama", "next")
DUO = ("Axl", "Lita")


@pytest.mark.parametrize(
    ("change", "owing"),
    [
        ("set flyers.1 Lita,Lita,Axl", ["Lita"]),
        ("set flyers.1 Axl,Axl,Axl", None),
        ("Axl: unpost 1", []),
        ("Axl: unpost 1; unpost 1", ["Lita"]),
    ],
)
@pytest.mark.parametrize("taken", ["", "Axl: take fans", "Axl: take awesome"])
def test_a_flyer_reward_follows_the_flyers(bands, taken, change, owing):
    game = bands(*FLYERS_PHASE, *filter(None, [taken]))
    before = owed(game), each(game, "fans"), each(game, "awesome")
    game.play(change)
    after = owed(game), each(game, "fans"), each(game, "awesome")
    assert after == (before if owing is None else ([(name, "choice", 1) for name in owing], [0, 0, 0], [0, 0, 0]))


def test_a_reward_that_goes_takes_its_milestone_along(bands):
    game = bands("set fans 275", *FLYERS_PHASE, "take fans", "set flyers.1 Lita")
    assert (game.player("Axl").fans, game.player("Axl").awesome) == (275, 0)


def test_flyers_that_are_corrected_after_the_signing_take_it_back(bands):
    game = bands("set awesome 30; set fans 225; set kickass yes", *FLYERS_PHASE, "take fans", "next")
    game.play("set flyers.1 Lita")
    assert (game.game.result, game.player("Axl").fans, owed(game)) == (None, 225, [("Lita", "choice", 1)])


def test_a_reward_is_paid_once_though_its_phase_is_undone_and_begun_again(bands):
    game = bands(*FLYERS_PHASE, "Axl: take fans")
    game.game = game.game.edit(game.game.lines.index("next") + 1, None)
    game.play("next")
    assert (game.player("Axl").fans, owed(game), game.view["flagged"]) == (25, [], [])
    game.play("set phase drama", "next")
    assert owed(game) == []


def test_a_reward_whose_majority_is_mended_away_is_not_paid(bands):
    game = bands(*FLYERS_PHASE, "Axl: take fans")
    game.game = game.game.edit(4, "set flyers.1 Lita")
    assert (each(game, "fans"), owed(game), game.view["flagged"]) == ([0, 0, 0], [("Lita", "choice", 1)], [7])


def test_a_band_that_leaves_keeps_a_reward_that_it_took_and_passes_on_one_that_it_did_not(bands):
    game = bands(*FLYERS_PHASE, "take fans", "Axl: leave")
    assert (each(game, "fans"), owed(game)) == ([25, 0, 0], [])
    game = bands(*FLYERS_PHASE, "Axl: leave")
    assert owed(game) == [("Lita", "choice", 1)]
    game.play("Axl: rejoin")
    assert owed(game) == [("Axl", "choice", 1)]


@pytest.mark.parametrize(("uncovers", "tops"), [("Lita", ["Axl", "Joan", "Lita"]), ("-", ["Axl", "Joan"])])
def test_which_of_two_flyers_comes_down_is_asked(bands, uncovers, tops):
    game = bands("set flyers.1 Axl,Lita,Joan", "gain flyers:1", "post 1:Lita")
    with pytest.raises(Ambiguous):
        game.play("Axl: unpost 1")
    game.play(f"Axl: unpost 1 uncovers={uncovers}")
    assert (game.view["flyers"]["1"], game.game.format) == (tops, 3)


@pytest.mark.parametrize("songs", ["set songs -", "song 4 type=anthem", "album anthem=5; song 4 type=anthem"])
@pytest.mark.parametrize("loss", ["lose song", "gain drama; drama suffered loses=song"])
def test_a_discarded_song_takes_away_an_album_that_was_set(bands, songs, loss):
    game = bands(f"Axl: {songs}", "Axl: set album yes", f"Axl: {loss}")
    assert game.player("Axl").album is False


def test_an_album_stays_when_a_song_goes_that_its_card_does_not_take(bands):
    assert bands("Axl: album anthem=5; set songs hit:ballad; set album yes; lose song").player("Axl").album


def test_the_table_can_deny_an_album_until_the_next_song(bands):
    game = bands("Axl: album anthem=5; set songs " + ",".join(["hit:anthem"] * 5), "set album no")
    assert not game.player("Axl").album
    game.play("song 1 type=anthem")
    assert game.player("Axl").album


BY_RATINGS = "Axl: band singer=0/1/0 guitar=1/1/1 bass=1/1/1 drums=1/1/1"


@pytest.mark.parametrize(("answer", "left", "score"), [(0, [], 5), (1, ["Riffs"], 7)])
def test_whose_talent_it_was_is_asked_when_a_rocker_leaves(hair, answer, left, score):
    game = hair(
        BY_RATINGS,
        "Axl: talent Riffs",
        "Lita: band 4 4 4",
        players=DUO,
        rows={"talents.Riffs": "at=song gives=bonus:2"},
    )
    with pytest.raises(Ambiguous) as asked:
        game.play("Axl: replace singer 1/1/1")
    game.play(asked.value.choices[answer][1])
    assert (game.player("Axl").talents, game.game.format) == (left, 3)
    assert score_of(game, "song 2 type=anthem") == score  # 2, SONGWRITING 2 and the first space


def test_it_is_not_asked_of_a_rocker_whose_talent_is_known(hair):
    game = hair(BY_RATINGS, "Axl: talent A at=song rocker=singer; talent B at=song; replace singer 1/1/1")
    assert (game.player("Axl").talents, game.game.format) == (["B"], 1)


ALL_PLACED = ["gear 1 merch", "gear 2 roadie", "song 1 type=anthem", "song 2 type=anthem", "practice 1", "practice 2"]


def test_the_fourth_die_follows_the_dice(bands):
    game = bands(*ALL_PLACED, players=DUO)
    assert game.view["turn"] == "Axl"
    game.play("Axl: set placed 5,1,1")
    assert game.view["turn"] == "Lita"
    game.play("pass")
    assert game.view["phase"] == "drama"


@pytest.mark.parametrize(
    ("lines", "awesome"),
    [
        ("gain fans:300; set fans 275", 0),
        ("gain fans:300; set fans 275; set fans 300", 2),
        ("gain fans:300; set fans 275; gain fans:25", 2),
        ("gain fans:300; set awesome 7; set fans 275", 7),
        ("gain fans:300; set round 2; set fans 275", 2),
        ("gain rock:5; set picks.rock 8", 0),
        ("gain rock:5; set picks.rock 8; set picks.rock 9", 1),
        ("gain rock:5; set picks.rock 4; set picks.hotness 9", 1),
        ("gain rock:5; set picks.hotness 9; set picks.rock 4", 1),
        ("gain rock:5; set picks.hotness 9; set picks.rock 4; set picks.hotness 4", 0),
        ("song 6 type=anthem; set songs -", 0),
        ("song 6 type=anthem; set songs hit:anthem", 4),
        ("song 6 type=anthem; set songs b-side:ballad,rockin:anthem", 2),
    ],
)
def test_this_rounds_awesome_follows_a_correction_of_what_earned_it(bands, lines, awesome):
    assert bands(f"Axl: {lines}").player("Axl").awesome == awesome


def test_a_drama_card_follows_a_mend_of_the_die_that_it_went_by(bands):
    dodged = bands("practice 6", "Axl: drama dodged at=song").game
    assert dodged.edit(4, "Axl: song 6 type=anthem").replay.flagged == [5]
    game = bands("set fans 50", "song 6 type=anthem", "Axl: drama at=song loses=fans:25")
    game.game = game.game.edit(5, "Axl: practice 6")
    assert game.player("Axl").fans == 50
