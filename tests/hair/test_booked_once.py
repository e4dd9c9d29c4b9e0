"""What the rulebook gives once is booked once, and what it takes away is taken."""

import json

import pytest

from companion.core.errors import Ambiguous
from tests.checks import owed, refusal

DUO = ("Axl", "Lita")
END_ROUND = "set phase flyers; next"
ROCKERS = "Axl: band singer=1/1/1 guitar=1/1/2 bass=0/0/1 drums=1/1/0"
CARDS = {"drama.Tape": "at=song loses=song", "drama.Van": "at=any loses=volume:1"}


def test_a_milestone_that_stood_at_the_end_of_a_round_never_pays_again(hair):
    game = hair("Axl: set awesome 28; set fans 300; next", "Axl: set fans 275; next", depth="check")
    game.play("Axl: reward fans")
    assert (game.player("Axl").awesome, game.player("Axl").fans, game.game.format) == (28, 300, 3)


def test_a_typo_that_is_corrected_within_the_round_has_reached_no_milestone(hair):
    game = hair("Axl: set awesome 28; set fans 300; set fans 275; next", "Axl: reward fans", depth="check")
    assert (game.player("Axl").awesome, game.game.format) == (30, 2)


@pytest.mark.parametrize(("reached", "awesome"), [("gain fans:300", 2), ("set fans 300", 0)])
def test_a_whole_game_pays_a_milestone_once_too(bands, reached, awesome):
    game = bands(f"Axl: {reached}", END_ROUND, "Axl: set fans 275", "Axl: gain fans:25")
    assert game.player("Axl").awesome == awesome


def test_a_stored_correction_of_the_fans_replays_as_it_did(hair):
    lines = ("Axl: set awesome 28", "Axl: set fans 300", "next", "Axl: set fans 275", "Axl: reward fans")
    assert hair(depth="check").game.but(lines=lines).view()["players"][0]["awesome"] == 30


def meanings(game, line):
    with pytest.raises(Ambiguous) as raised:
        game.play(line)
    return [meant for _, meant in raised.value.choices]


def test_a_replacement_asks_whose_a_loose_asset_was(hair):
    game = hair(f"{ROCKERS} assets=fans:25", "Lita: band 5 5 5", players=DUO)
    _, none = meanings(game, "Axl: replace drums 1/1/1")
    game.play(none, "Axl: replace drums 2/1/1")  # the second drummer came later
    assert game.player("Axl").fans == 25
    fans, _ = meanings(game, "Axl: replace bass 1/1/1")
    game.play(fans, "Axl: replace singer 2/2/2")  # no Asset is left to ask about
    assert game.player("Axl").fans == 0


def test_a_loose_gear_asset_is_any_one_token(hair):
    game = hair(f"{ROCKERS} assets=gear:merch,volume:2", "Lita: band 5 5 5", players=DUO)
    gear, _, _ = meanings(game, "Axl: replace bass 1/1/1")
    game.play(gear)
    assert owed(game) == [("Axl", "drop", 1)]
    assert len(meanings(game, "Axl: replace drums 1/1/1")) == 2


def test_a_stored_replacement_keeps_a_loose_asset(hair):
    game = hair(f"{ROCKERS} assets=fans:25", "Lita: band 5 5 5", players=DUO).game
    books = game.but(lines=(*game.lines, "Axl: replace bass 1/1/1")).view()
    assert (books["players"][0]["fans"], books["flagged"]) == (25, [])


@pytest.fixture
def wrote(bands):
    return bands("song 4 type=anthem", "set phase drama", "Axl: set drama 1; set fans 100", rows=CARDS)


@pytest.mark.parametrize("verdict", ["dodged card=Tape", "dodged card=Van", "suffered at=party loses=fans:50"])
def test_a_verdict_that_the_cards_condition_contradicts_is_refused(wrote, verdict):
    line = f"Axl: drama {verdict}"
    refusal(wrote, line, "drama")
    assert wrote.game.but(lines=(*wrote.game.lines, line)).replay.flagged == []
    wrote.play(f"! {line}")


@pytest.mark.parametrize("verdict", ["suffered card=Tape", "suffered loses=fans:50", "dodged card=Unheard"])
def test_a_verdict_that_may_be_right_is_taken(wrote, verdict):
    wrote.play(f"Axl: drama {verdict}")


def test_a_dodged_card_is_looked_up_in_the_users_box(cli, home, tmp_path):
    path = tmp_path / "night.toml"
    cli("box", "set", "hair", "drama.Van", "at=any", "loses=volume:1")
    cli("new", "hair", *DUO, "--file", path)
    cli("move", path, "Axl: band 4 4 4", "Lita: band 4 4 4", "set phase drama", "Axl: gain drama")
    refused = cli("move", path, "Axl: drama dodged card=Van", "--json")
    assert (refused.status, json.loads(refused.err)["rule"]) == (1, "drama")


SHOW = "Lita: perform spacewood 4 rating=6 headliner"


@pytest.mark.parametrize(
    ("first", "second", "is_asked"),
    [
        (SHOW, SHOW, True),
        (SHOW, "Lita: perform 3 result=rocked reward=awesome:4", True),
        (SHOW, "Lita: perform 1 result=rocked reward=awesome:2", False),
        (SHOW, SHOW.replace("Lita", "Axl"), False),
        (f"{SHOW}; next", SHOW, False),
        ("Lita: write 4 first rating=3", "Lita: write 4 first", True),
        ("Lita: write 4 rating=3", "Lita: write 4", False),
    ],
)
def test_a_second_die_where_a_band_has_only_one_is_asked_about(hair, first, second, is_asked):
    assert bool(hair(first, second, depth="check").game.entered[-1].surprises) is is_asked


def test_a_talent_that_the_band_has_is_asked_about(bands):
    game = bands("Axl: talent Riffs", "Lita: talent Riffs", rows={"talents.Riffs": "at=song gives=bonus:2"})
    assert not game.game.surprises
    game.play("Axl: talent riffs")
    assert game.game.surprises
