"""No winner is named from a figure that is missing or impossible."""

import csv
import json

import pytest

from companion.core.errors import Ambiguous
from tests.checks import each, refusal
from tests.conversation.saved_games import saved

AXL = "Axl: set awesome 31; set fans 250; set album yes"
DUO = ("Axl", "Lita")
SIGNS = "A awesome=31 fans=250 album"


def test_a_band_with_no_figures_has_a_place_and_no_figure_in_the_result(hair):
    game = hair(AXL, "Joan: set awesome 0", "next", depth="check")
    assert game.game.result.winners == ("Axl",)
    assert [(each.name, each.place, each.categories) for each in game.game.result.standings] == [
        ("Axl", 1, {"requirements": 3, "awesome": 31, "fans": 250}),
        ("Lita", 2, {}),
        ("Joan", 2, {"awesome": 0}),
    ]
    assert [each.total for each in game.game.result.standings] == [31, None, 0]
    assert each(game, "not_given") == [[], ["awesome", "fans"], ["fans"]]


def test_a_band_with_no_figures_is_not_placed_behind_one_with_few(hair):
    game = hair(AXL, "Joan: set awesome 5; set fans 25", "next", depth="check")
    assert [each.place for each in game.game.result.standings] == [1, 2, 2]


@pytest.mark.parametrize(
    "lita",
    [
        "set album yes; set kickass yes",
        "set fans 300; set album yes",  # with 32 Awesome she would win
        "set awesome 31; set album yes; set kickass yes",  # level, and the Fans would decide
    ],
)
def test_a_signing_that_a_missing_figure_could_change_is_refused_unless_forced(hair, lita):
    game = hair(AXL, f"Lita: {lita}", depth="check")
    assert "Lita's" in refusal(game, "next", "deal")
    game.play("! next")
    assert game.game.result.winners == ("Axl",)


SONG = "write 6 rating=6"  # a Hit, for 4 Awesome


@pytest.mark.parametrize(
    "lita",
    [
        "set awesome 35; set album yes; reward fans",
        "reward fans; set awesome 35; set album yes",
        f"set fans 250; set album yes; {SONG}",
        "set fans 275; set album yes; reward fans",  # the milestone pays Awesome
        f"set album yes; set kickass yes; {SONG}; reward fans",  # her first gains, with Axl at the finish
    ],
)
def test_a_gain_does_not_make_a_figure_known(hair, lita):
    game = hair(AXL, f"Lita: {lita}", players=DUO, depth="check")
    assert "Lita's" in refusal(game, "next", "deal")
    game.play("! next")
    assert "requirements" not in game.game.result.standings[1].categories


def test_gains_that_are_booked_from_the_start_are_the_figures(hair):
    game = hair(f"Lita: {SONG}; reward fans; set album yes", "next", AXL, "next", players=DUO, depth="check")
    assert game.game.result.standings[1].categories == {"requirements": 1, "awesome": 4, "fans": 25}


def test_gains_that_meet_a_requirement_leave_nothing_to_decide(hair):
    rewards = ["Axl: reward fans; reward fans; next"] * 5
    game = hair(*rewards, "Axl: set awesome 30; set album yes; next", players=DUO, depth="check")
    assert game.game.result.winners == ("Axl",)


def test_a_stored_signing_on_a_figure_with_only_gains_is_not_flagged(hair):
    game = hair(AXL, "Lita: set awesome 35; set album yes; reward fans", players=DUO, depth="check").game
    stored = game.but(lines=(*game.lines, "next"))
    assert (stored.result.winners, stored.replay.flagged) == (("Axl",), [])


def test_a_mend_that_takes_a_deciding_figure_away_flags_the_signing(hair):
    game = hair(AXL, "Lita: set awesome 35; set fans 300; set album yes", "next", depth="check").game
    assert game.edit(4, None).replay.flagged == [6]


@pytest.mark.parametrize(
    ("bands", "status", "found"),
    [
        ([SIGNS, "B"], 0, ["A"]),
        ([SIGNS, "B awesome=29 album"], 0, ["A"]),  # no Fans could give B a third requirement
        (["A awesome=31 album kickass", "B"], 0, ["A"]),
        ([SIGNS, "B fans=275 kickass"], 3, "B.awesome"),
        (["A awesome=31 album kickass", "B awesome=31 album kickass"], 3, "A.fans"),
        (["A fans=250 album", "B"], 3, "A.awesome"),
        (["A groupies=9 awesome=22 fans=250 album", "B"], 1, None),
        ([f"{SIGNS} groupies=4", "B groupies=1"], 1, None),
        ([f"{SIGNS} groupies=3", "B groupies=1", "C"], 0, ["A"]),
        ([f"{SIGNS} groupies=3", "B", "C", "D"], 1, None),
        ([f"{SIGNS} groupies=4", "B"], 0, ["A"]),
    ],
)
def test_the_one_off_win_check(cli, bands, status, found):
    done = cli("hair", "win", *bands, "--json")
    assert done.status == status
    assert (json.loads(done.err)["key"] if status else done.data["winners"]) == found


@pytest.mark.parametrize(
    ("players", "lines"),
    [
        (DUO, ["Axl: set groupies 3"]),
        (DUO, ["Lita: set groupies 1", "Axl: set groupies 2"]),
        (None, ["Axl: set groupies 5"]),
    ],
)
def test_more_groupies_than_are_in_play_are_refused(hair, players, lines):
    game = hair(*lines[:-1], players=players, depth="check")
    refusal(game, lines[-1], "groupie")
    game.play(f"! {lines[-1]}")


def test_last_rounds_count_of_groupies_does_not_stand_in_the_way(hair):
    game = hair("Lita: set groupies 2", "next", "Axl: set groupies 2", players=DUO, depth="check")
    assert each(game, "groupies")[0] == 2


def test_groupies_that_cannot_all_be_there_are_not_cashed_in_the_win_check(bands):
    game = bands("Axl: gain groupie,groupie", "set phase flyers")
    refusal(game, "Axl: gain groupie,groupie", "groupie")
    refusal(game, "Axl: cash", "groupie")
    game.play("Lita: set groupies 0", "Axl: cash")


def test_an_album_card_that_is_known_in_part_completes_no_album(bands):
    game = bands("set album_needs.anthem 1; set songs hit:anthem")
    assert not game.player("Axl").album


def test_a_song_of_no_known_type_that_could_complete_the_album_stops_the_check(bands):
    game = bands(
        "Axl: album anthem=5; set awesome 30; set fans 250; set songs hit:anthem,hit:anthem,hit:anthem,hit:anthem,hit"
    )
    refusal(game, "set phase flyers; next", "album")


def test_next_names_the_bands_that_still_hold_drama_cards_once(bands):
    game = bands("Lita: gain drama", "set phase drama")
    for warnings in (1, 0):
        game.play("next")
        assert len([text for text in game.game.entered[0].texts("warn") if "Lita" in text]) == warnings


def test_a_token_with_two_ways_is_asked_about(bands):
    game = bands("gain gear:amp", rows={"gear.amp": "at=song gives=bonus:2/volume:1"})
    with pytest.raises(Ambiguous):
        game.play("song 4 use=amp")


def test_a_figure_that_nobody_gave_is_in_no_mean_and_no_export(cli, home):
    for lita in ([], ["Lita: set awesome 20; set fans 100"]):
        saved(home, "hair", [AXL, *lita, "next"], "check", DUO, empty_box=True)
    (lita,) = [each for each in cli("stats", "--json").data["hair"]["players"] if each["name"] == "Lita"]
    assert (lita["plays"], lita["mean"]["awesome"], lita["mean"]["fans"]) == (2, 20, 100)
    rows = csv.DictReader(cli("export", "csv").out.lstrip("\ufeff").splitlines())
    assert sorted((row["total"], row["fans"]) for row in rows if row["player"] == "Lita") == [("", ""), ("20", "100")]
