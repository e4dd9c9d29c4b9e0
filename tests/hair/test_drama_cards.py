"""Drama as a whole card: its condition, and all its effects."""

import pytest

from companion.core.errors import Unreadable
from companion.hair.story import tell
from tests.checks import asked, owed, refusal
from tests.hair.reading import notes

CARDS = {
    'drama."Bar Brawl"': "at=party loses=fans:50+awesome:1 gives=volume:1",
    "drama.UFO": "at=any loses=rocker:drums",
}
PARTY, SHOW = "party 1; skip", "show tin-roof 1 pay"


@pytest.fixture
def revealed(bands):
    """The Drama phase, with one card for Axl."""
    return lambda *lines: bands(*lines, "set phase drama", "Axl: set drama 1", rows=CARDS)


@pytest.mark.parametrize(
    ("deeds", "condition", "verdict"),
    [
        ([PARTY], "party", "suffered"),
        ([PARTY], "show", "dodged"),
        ([PARTY], "party+show", "dodged"),
        ([SHOW, "set turn Axl", PARTY], "party+show", "suffered"),
        ([SHOW], "show", "suffered"),
        ([SHOW], "1", "suffered"),
        ([SHOW], "2", "dodged"),
        (["practice 1", PARTY], "party", "dodged"),
        ([PARTY, "set phase flyers; next"], "party", "dodged"),
        ([], "any", "suffered"),
    ],
)
def test_a_card_hits_a_band_that_did_the_thing_in_this_round(revealed, deeds, condition, verdict):
    game = revealed(*deeds, "Axl: set fans 100")
    game.play(f"Axl: drama at={condition} loses=fans:25")
    assert game.game.entered[0].outcome == verdict
    assert game.player("Axl").fans == (75 if verdict == "suffered" else 100)


@pytest.mark.parametrize(
    ("deed", "line", "books"),
    [
        (PARTY, 'Axl: drama "bar brawl"', (50, 2, 3)),
        ("gear 1 merch", 'Axl: drama "Bar Brawl"', (100, 3, 2)),
        ("gear 1 merch", '! Axl: drama suffered card="Bar Brawl"', (50, 2, 3)),
        (PARTY, '! Axl: drama dodged card="Bar Brawl"', (100, 3, 2)),
        (PARTY, "Axl: drama suffered", (100, 3, 2)),
    ],
)
def test_a_card_by_name_books_all_its_effects_and_a_forced_verdict_stands(revealed, deed, line, books):
    game = revealed(deed, "Axl: set fans 100; set awesome 3")
    game.play(line)
    axl = game.player("Axl")
    assert (axl.fans, axl.awesome, axl.volume) == books
    refusal(game, "Axl: drama UFO", "drama")


@pytest.mark.parametrize(
    ("effects", "books"),
    [
        ("loses=fans:50+awesome:1+song+gear+talent+flyers:1", (0, 0, 2)),
        ("loses=fans:50/volume:2", (25, 0, 0)),
        ("loses=song/fans:50", (0, 0, 2)),
        ("loses=song/awesome:2", (25, 0, 2)),
        ("loses=song/awesome:2 gives=volume:3", (25, 0, 5)),
    ],
)
def test_a_band_loses_what_it_can_and_takes_the_outcome_that_is_possible(revealed, effects, books):
    game = revealed("set fans 25")
    game.play(f"Axl: drama at=any {effects}")
    axl = game.player("Axl")
    assert ((axl.fans, axl.awesome, axl.volume), owed(game)) == (books, [])


def test_a_choice_between_possible_outcomes_is_owed_before_the_phase_ends(revealed, snapshot):
    game = revealed("set fans 25")
    game.play("Axl: drama at=any loses=fans:25/volume:2/song")
    refusal(game, "next", "owed")
    assert game.view["owed"][0]["options"] == ["lose-fans:25", "lose-volume:2"]
    game.play("take lose-volume")
    assert game.game.entered[0].headline == snapshot
    assert (game.player("Axl").fans, game.player("Axl").volume, owed(game)) == (25, 0, [])


def test_losing_the_latest_song_undoes_its_awesome_and_the_album(revealed):
    album = "Axl: album anthem=4 ballad=1; set songs hit:anthem,hit:anthem,hit:anthem,hit:anthem"
    game = revealed(album, "song 6 type=ballad")
    assert (game.player("Axl").awesome, game.player("Axl").met) == (2, ["album"])
    game.play("Axl: drama at=song loses=song")
    assert (game.player("Axl").awesome, game.player("Axl").met) == (0, [])


def test_a_named_rocker_must_be_the_one_who_is_replaced(revealed):
    game = revealed()
    game.play("Axl: drama UFO; replace bass 1/1/1 was=1/1/1")
    assert owed(game) == [("Axl", "drums", 1)]


def test_the_emergency_call_discards_the_card_without_its_effects(revealed):
    game = revealed()
    game.play("Axl: emergency")
    assert (game.player("Axl").emergency, owed(game)) == (False, [])
    refusal(game, "Axl: drama UFO", "drama")


def test_a_card_needs_a_known_title_a_condition_or_a_verdict(revealed):
    assert asked(revealed().play, "Axl: drama Flood") == "drama.Flood"
    with pytest.raises(Unreadable) as raised:
        revealed().play("Axl: drama loses=fans:25")
    assert "drama dodged" in raised.value.notation


def test_a_card_that_is_dodged_while_dice_are_left_brings_a_warning(bands, revealed):
    for game, warnings in ((bands("gain drama"), 1), (revealed(), 0)):
        game.play("Axl: drama at=party loses=fans:25")
        assert len(notes(game, "warn")) == warnings


@pytest.mark.parametrize("gain", ["anthem", "kickass"])
def test_the_story_tells_a_forced_choice_that_no_card_prints(bands, gain, snapshot):
    game = bands(f"! Axl: take lose-volume:1+{gain}").game
    assert [line.text for line in tell(game).stories[0].lines] == snapshot
